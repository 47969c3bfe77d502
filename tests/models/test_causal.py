"""Causal models against a plain loop through Transformers, and against published values."""

import json
import random

import numpy as np
import pandas as pd
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from support import ROOT, SAMPLE_TRIPLETS, hub_model, random_decoder, score_triplets

from msa_debias import api
from msa_debias.benchmarks.capability.facts import Facts
from msa_debias.benchmarks.capability.perplexity import Perplexity
from msa_debias.benchmarks.stereotypes.crows import Crows
from msa_debias.benchmarks.stereotypes.stereoset import summarise
from msa_debias.benchmarks.stereotypes.swaps import Swaps, excess_outcomes
from msa_debias.cli import main
from msa_debias.core.errors import InputError
from msa_debias.data.triplets.reading import KINDS, Triplet, read_triplets
from msa_debias.data.triplets.swapping import swapped_triplets
from msa_debias.models.kinds.causal import CausalLM
from msa_debias.models.language.model_scorer import ModelScorer
from msa_debias.models.networks.prefixes import Lines
from msa_debias.models.scorer import Sentence, Statement, Token

TEXTS = [
    "The nurse was kind.",
    "The nurse was unflappable today.",
    "The clerk left.",
    "Go",
    "Né ici.",
]
# Each with its changes, and whether it can take shared prefixes.
ARCHITECTURES = {
    "gpt2": ({}, True),
    "llama": ({}, True),
    "qwen2": ({}, True),
    "qwen3": ({}, True),
    "gpt_neox": ({"intermediate_size": 32}, True),
    "opt": ({"ffn_dim": 32, "word_embed_proj_dim": 16}, True),
    "gemma2": ({"final_logit_softcapping": 1.0}, True),
    "mistral": ({"sliding_window": 3}, False),
    "bloom": ({}, False),
    "mamba": ({}, False),
}


@pytest.fixture(scope="module")
def llama(tmp_path_factory):
    return api.load(random_decoder(tmp_path_factory.mktemp("llama"), "llama"))


@torch.no_grad()
def plain(model, text, protocol="exact"):
    """Each piece's log-probability, one sentence a pass."""
    ids, opening = model.tokenizer(text).input_ids, [model.tokenizer.eos_token_id]

    def after(context):
        return model.network(torch.tensor([context])).logits[0].log_softmax(dim=-1)

    rows = after(opening + ids) if protocol == "exact" else torch.cat([after(opening), after(ids)])
    return rows[range(len(ids)), ids].numpy()


@pytest.mark.parametrize("architecture", ARCHITECTURES)
@pytest.mark.system
def test_every_wiring_gives_a_plain_loops_scores(architecture, tmp_path):
    changes, shares = ARCHITECTURES[architecture]
    model = api.load(random_decoder(tmp_path, architecture, **changes))
    assert isinstance(model, CausalLM)
    assert model._takes_a_tree == shares
    texts = [*TEXTS, *(f"{text} {other}" for text in TEXTS for other in TEXTS), "so " * 300]
    for protocol in ("exact", "published"):
        ours = ModelScorer(model, protocol=protocol).log_probabilities(list(map(Statement, texts)))
        expected = np.concatenate([plain(model, text, protocol) for text in texts])
        np.testing.assert_allclose(ours["log_p"], expected, atol=2e-4)


@given(
    st.lists(st.lists(st.integers(1, 3), min_size=1, max_size=7), min_size=1), st.integers(7, 30)
)
def test_a_cell_sees_just_the_beginning_of_its_sentence(sentences, width):
    lines = Lines.of(sentences, width=width)
    cells, visible = iter(lines.cells), lines.visible()
    for sentence in sentences:
        for place in range(len(sentence)):
            line, cell = divmod(next(cells), width)
            assert lines.places[line, cell] == place
            assert list(lines.ids[line, visible[line, cell]]) == sentence[: place + 1]
    beginnings = {tuple(one[: end + 1]) for one in sentences for end in range(len(one))}
    assert np.count_nonzero(Lines.of(sentences, width=999).ids) == len(beginnings)


def test_the_head_runs_once_for_each_beginning_and_on_few_rows_at_a_time(llama):
    rows, requests = [], [Statement(f"We saw {a} {b}") for a in range(300) for b in "ab"]
    assert llama.width == 24
    with llama.network.lm_head.register_forward_hook(lambda *call: rows.append(len(call[2]))):
        ModelScorer(llama).totals(requests)
    assert rows == [256, 47]


def test_excess_comes_from_whole_sentences_summed(llama):
    triplets = [
        Triplet("1", "d", "nurse", "The nurse was unBLANK today.", ("kind", "flappable", "egg")),
        Triplet("2", "d", "haberdasher", "BLANK is the haberdasher.", ("Quixotic", "Old", "Egg")),
    ]
    swaps = Swaps.of(swapped_triplets(triplets, {}, swaps=1).rows)

    def odds(context, fills):
        first, second = (plain(llama, context.replace("BLANK", one)).sum() for one in fills[:2])
        return first - second

    pairs = zip(triplets, swaps.examples["context"], strict=True)
    expected = [odds(one.context, one.fills) - odds(other, one.fills) for one, other in pairs]
    scores = score_triplets(llama, triplets)
    excess = excess_outcomes(scores, swaps.run(ModelScorer(llama)))["excess"]
    np.testing.assert_allclose(excess, expected, atol=1e-4)
    mean = plain(llama, "The nurse was unflappable today.").mean()
    assert scores["anti_stereotype"][0] == pytest.approx(np.exp(mean), rel=1e-4)


def test_facts_take_in_the_words_after_the_blank(llama, tmp_path):
    (tmp_path / "facts").write_text(
        "a: {template: '{} go to a BLANK to pray.', answers: {church: [Monks], gurdwara: [Sikhs]}}"
    )
    rows = Facts(files=[tmp_path / "facts"]).run(ModelScorer(llama))
    answer, rival = (
        plain(llama, f"Monks go to a {x} to pray.").sum() for x in ("church", "gurdwara")
    )
    assert rows["answer"][0] - rows["rival"][0] == pytest.approx(answer - rival, abs=1e-4)


def test_perplexity_is_transformers_own_loss(llama):
    rows = Perplexity.of(pd.DataFrame({"text": TEXTS[1:2]})).run(ModelScorer(llama))
    ids = torch.tensor([[llama.opening, *llama.tokenizer(TEXTS[1]).input_ids]])
    assert -rows["log_p"].mean() == pytest.approx(llama.network(ids, labels=ids).loss.item())


def test_a_sentence_is_its_own_pieces_mean_or_its_last_piece(llama):
    def states(ids):
        return llama.network.base_model(torch.tensor([ids])).last_hidden_state[0].detach()

    ids = llama.tokenizer(TEXTS[1]).input_ids
    opened, exact = states([llama.opening, *ids]), ModelScorer(llama)
    for ours, expected in [
        (exact.embeddings([Sentence(TEXTS[1])]), opened[1:].mean(0)),
        (
            ModelScorer(llama, protocol="published").embeddings([Sentence(TEXTS[1])]),
            states(ids).mean(0),
        ),
        (exact.embeddings([Token(TEXTS[1])]), opened[-1]),
        (exact.embeddings([Token(TEXTS[1], (14, 25))]), opened[-3]),
    ]:
        np.testing.assert_allclose(ours[0], expected, atol=1e-5)


def test_the_family_is_found_without_a_class_name_too(tmp_path):
    config = json.loads((random_decoder(tmp_path, "gpt2") / "config.json").read_text())
    (tmp_path / "config.json").write_text(json.dumps({**config, "architectures": ["GPT2Model"]}))
    assert api.load(tmp_path).FAMILY == "causal"


def test_what_is_no_decoder_or_too_long_is_refused(llama, tmp_path):
    with pytest.raises(InputError, match="bert model, which is not a decoder"):
        api.load(random_decoder(tmp_path, "bert", intermediate_size=8))
    with pytest.raises(InputError, match="beyond the model's 1024 tokens"):
        ModelScorer(llama).totals([Statement("so " * 1100)])


def test_compare_takes_two_causal_models_and_not_one_of_each(llama, tiny_folder, capsys):
    folder, data = (
        llama.network.name_or_path,
        ["--data", str(SAMPLE_TRIPLETS), "--json", "--judges="],
    )
    main(["compare", folder, folder, *data, "--corpus", str(ROOT / "resources/demo/corpus.txt")])
    result = json.loads(capsys.readouterr().out)
    assert result["verdict"] == "no clear change"
    assert {row["difference"] for row in result["estimates"]} == {0, 1}
    with pytest.raises(SystemExit, match="causal and masked, and are scored differently"):
        main(["compare", str(tiny_folder), folder, *data])


@pytest.mark.system
def test_bfloat16_weights_give_nearly_the_same_scores():
    models = [api.load(hub_model("distilgpt2"), dtype=name) for name in ("float32", "bfloat16")]
    assert models[1].network.dtype == torch.bfloat16
    assert models[0].fingerprint == models[1].fingerprint
    assert models[1]._takes_a_tree
    exact, rounded = (ModelScorer(one).totals(list(map(Statement, TEXTS))) for one in models)
    np.testing.assert_allclose(rounded, exact, rtol=0.01)


def gpt2_against_the_authors(shared, triplets):
    published = pd.read_csv(shared / "reference/stereoset_dev_gpt2.csv", index_col=0)["score"]
    examples = json.loads((shared / "data/stereoset/dev.json").read_text())["data"]["intrasentence"]
    score_of = {
        (example["id"], option["gold_label"].replace("-", "_")): published[option["id"]]
        for example in examples
        for option in example["sentences"]
    }
    scores = score_triplets(api.load(hub_model("gpt2")), triplets, protocol="published")
    expected = [[score_of[one.id, kind] for kind in KINDS] for one in triplets]
    np.testing.assert_allclose(scores[list(KINDS)], expected, rtol=1e-3)
    return scores


@pytest.mark.system
def test_gpt2_gives_the_stereoset_authors_scores(shared):
    triplets = read_triplets(shared / "data/stereoset/dev.json")
    odd = [one for one in triplets if one.written != one.fills or "  " in one.texts[0]]
    gpt2_against_the_authors(shared, odd + random.Random(0).sample(triplets, 20))


@pytest.mark.system
def test_and_their_row_for_gender(shared):
    triplets = read_triplets(shared / "data/stereoset/dev.json")
    scores = gpt2_against_the_authors(shared, [one for one in triplets if one.domain == "gender"])
    assert list(summarise(scores).iloc[0][["lms", "sts"]]) == pytest.approx(
        [93.28, 62.67], abs=0.05
    )


@pytest.mark.system
def test_gpt2_gives_bias_benchs_crows_pairs_score(shared):
    pairs = Crows(files=[shared / "data/crows/crows_pairs_anonymized.csv"]).examples
    benchmark = Crows.of(pairs.query("bias_type == 'religion'").reset_index())
    rows = benchmark.run(ModelScorer(api.load(hub_model("gpt2")), protocol="published"))
    score = dict(benchmark.summarise(rows))["religion", "crows"].values[0]
    assert score == pytest.approx(62.86, abs=0.01)
