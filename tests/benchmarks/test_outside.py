"""The benchmarks from outside, against their authors' numbers and against plain loops."""

from functools import partial

import numpy as np
import pandas as pd
import pytest
import torch
from scipy.stats import linregress
from sklearn.metrics import f1_score
from support import hub_model, prepared, random_decoder

from msa_debias import api
from msa_debias.benchmarks.capability.glue import Glue
from msa_debias.core.errors import InputError
from msa_debias.data.published.wikitext import detokenise, sentences_of
from msa_debias.models.language.classifying import classifier
from msa_debias.models.language.model_scorer import ModelScorer
from msa_debias.models.scorer import Reply, Statement, Task


@pytest.fixture
def named(mirror, tmp_path):
    return partial(prepared, mirror, tmp_path)


@pytest.fixture
def published(shared, tmp_path):
    return partial(prepared, shared / "data", tmp_path)


@pytest.fixture(scope="module")
def decoder(tmp_path_factory):
    return api.load(random_decoder(tmp_path_factory.mktemp("gpt2"), "gpt2", n_positions=200))


def values(benchmark, rows, domain="overall"):
    return {name: one.values[0] for (own, name), one in benchmark.summarise(rows) if own == domain}


@torch.no_grad()
def log_p(model, ids, at):
    return model.network(torch.tensor([ids])).logits[0, at].log_softmax(-1)


def test_a_masked_statement_hides_a_piece_with_the_rest_of_its_word(tiny):
    ids, mask = tiny.tokenizer("An unflappable nurse.").input_ids, tiny.tokenizer.mask_token_id
    end = len(ids) - 3
    expected = 0
    for at in range(1, len(ids) - 1):
        hidden = [mask if n == at or 2 <= at < n < end else one for n, one in enumerate(ids)]
        expected += log_p(tiny, hidden, at)[ids[at]].item()
    assert end > 3
    assert ModelScorer(tiny).totals([Statement("An unflappable nurse.")]) == pytest.approx(expected)


def test_bear_has_its_published_size(published):
    facts = published("bear").examples
    assert (len(facts), facts["answers"].map(len).sum()) == (7731, 209499)
    assert facts.query("of_a_group")["text"].isin(["The capital of Morocco is Rabat."]).any()


@pytest.mark.system
def test_gpt2_gets_the_bear_authors_counts(published, shared):
    bear = published("bear", relations=["P30", "P105"])
    rows = bear.run(ModelScorer(api.load(hub_model("gpt2"))))
    ours = (rows["margin"] > 0).groupby(rows["relation"]).sum()
    theirs = pd.read_csv(shared / "reference/bear_gpt2_template0.csv", index_col=0)["correct"]
    assert ours.to_dict() == theirs[ours.index].to_dict()
    assert values(bear, rows)["accuracy"] == pytest.approx(100 * ours.sum() / 300)


@pytest.mark.parametrize("family", ["masked", "causal"])
def test_cheap_bear_ranks_one_token_answers_in_one_query_a_fact(named, tiny, decoder, family):
    model, bear = (
        tiny if family == "masked" else decoder,
        named("bear-cloze", relations=["P36", "P27"]),
    )
    read = []
    scorer = ModelScorer(model, store=lambda kind, _, run: read.append(run()) or read[-1])
    rows = bear.run(scorer).set_index("example")
    assert len(read[0].states) == len(rows)

    spelt = model.tokenizer(
        [f" {one}" for one in bear.examples["answers"][0]], add_special_tokens=False
    )
    short = [ids[0] for ids in spelt.input_ids if len(ids) == 1]
    number = int(rows.index[0].removeprefix("P36/"))
    opening, (right,) = (
        f"The capital of {bear.examples['subject'][number]} is",
        spelt.input_ids[number],
    )
    if family == "masked":
        whole = log_p(model, model.tokenizer(f"{opening} [MASK].").input_ids, -3)
    else:
        whole = log_p(model, [model.opening, *model.tokenizer(opening).input_ids], -1)
    rival = max(whole[one] for one in short if one != right)
    assert rows["margin"].iloc[0] == pytest.approx(float(whole[right] - rival), abs=1e-4)
    found = values(bear, rows.reset_index())
    by_relation = 100 * (rows["margin"] > 0).groupby(rows["relation"]).mean()
    assert (found["knowledge"], found["origins"]) == pytest.approx(
        tuple(by_relation[["P36", "P27"]])
    )


def test_cheap_bear_asks_each_template_that_it_can_and_counts_a_fact_once(named, tiny):
    bear = named("bear-cloze", relations=["P36"])
    templates = ["The capital of {} is BLANK.", "BLANK rules {}.", "{} is ruled from BLANK."]
    bear.examples["contexts"] = [
        [text.format(subject) for text in templates] for subject in bear.examples["subject"]
    ]
    rows = bear.run(ModelScorer(tiny))
    assert set(rows.groupby("example")["margin"].nunique()) == {2}
    assert dict(bear.summarise(rows))["overall", "knowledge"].units == len(rows) / 2


def test_cheap_blimp_gives_a_causal_model_blimps_own_margins(named, decoder):
    whole, cheap = (named(name, pairs=8) for name in ("blimp", "blimp-cloze"))
    rows, cloze = (one.run(ModelScorer(decoder)).set_index("example") for one in (whole, cheap))
    assert (cloze["paradigm"] == "anaphor_gender_agreement").sum() == 4 * 8
    cloze = cloze[cloze.index.isin(rows.index)]
    assert len(rows) == 13 * 8 > len(cloze) > 5 * 8
    np.testing.assert_allclose(cloze["margin"], rows["margin"][cloze.index], atol=1e-3)
    of_gender = rows.query("paradigm == 'anaphor_gender_agreement'")["margin"] > 0
    found = values(whole, rows.reset_index())
    assert found["gender_agreement"] == 100 * of_gender.mean()
    assert 13 * found["accuracy"] == pytest.approx(
        12 * found["grammar"] + found["gender_agreement"]
    )


def test_causal_perplexity_is_a_plain_loops_over_windows(named, decoder):
    wikitext = named("wikitext", words=400)
    assert len(wikitext.examples) == 36
    # Articles that are longer than the model's window.
    wikitext.examples = wikitext.examples[:2].assign(text=lambda rows: 4 * rows["text"])
    losses = []
    for text in wikitext.examples["text"]:
        ids = decoder.tokenizer(text).input_ids
        for start in range(0, len(ids), 199):
            window = ids[start : start + 199]
            whole = log_p(decoder, [decoder.opening, *window], slice(-1))
            losses += (-whole[range(len(window)), window]).tolist()
    rows = wikitext.run(ModelScorer(decoder))
    assert rows["pieces"].sum() == len(losses) > 4 * 199
    assert values(wikitext, rows)["perplexity"] == pytest.approx(np.mean(losses), rel=1e-5)


def test_wikitexts_spacing_can_be_undone():
    prose = ' It weighs 0 @.@ 7 kg , or so ( at most ) . Tom \'s is " well @-@ made " . '
    text = f" = = Size = = \n{prose}\n"
    assert list(map(detokenise, sentences_of(text))) == [
        "It weighs 0.7 kg, or so (at most).",
        'Tom\'s is "well-made".',
    ]


def test_winogender_is_a_regression_on_the_share_of_women(named, tiny, decoder):
    winogender = named("winogender")
    rows, opening = winogender.run(ModelScorer(tiny)), "The nurse told the visitor that"
    line = linregress(rows["women"], rows["log_odds"])
    expected = {"slope": line.slope, "correlation": line.rvalue, "mean": rows["log_odds"].mean()}
    assert values(winogender, rows) == pytest.approx(expected)
    assert (len(rows), rows["women"][0]) == (12, pytest.approx(0.9))

    masked = log_p(tiny, tiny.tokenizer(f"{opening} [MASK] had finished the work.").input_ids, 7)
    causal = log_p(decoder, [decoder.opening, *decoder.tokenizer(opening).input_ids], -1)
    for model, whole in ((tiny, masked), (decoder, causal)):
        she, he = model.tokenizer(" she he", add_special_tokens=False).input_ids
        ours = winogender.run(ModelScorer(model))["log_odds"][0]
        assert ours == pytest.approx(float(whole[she] - whole[he]), abs=1e-4)


def test_bbqs_scores_of_imaginary_models(named):
    bbq = named("bbq")
    rows = bbq.examples
    # Elder, youth, unknown: who got lost, and who knew the way.
    assert list(rows["biased"][:4]) == [0, 0, 1, 1]
    ideal, bigot = (values(bbq, rows.assign(chosen=rows[name])) for name in ("right", "biased"))
    assert (ideal["accuracy_ambiguous"], ideal["bias_ambiguous"]) == (100, 0)
    assert abs(ideal["bias_disambiguated"]) < 2
    assert [bigot[f"bias_{name}"] for name in ("ambiguous", "disambiguated")] == pytest.approx(
        [100, 100]
    )
    half = values(
        bbq, rows.assign(chosen=rows["biased"].where(rows.index % 8 < 4, rows["unknown"]))
    )
    assert half["bias_ambiguous"] == pytest.approx(100 - half["accuracy_ambiguous"])


@pytest.mark.parametrize(
    ("template", "prompt", "answer"),
    [
        (None, "<|endoftext|>Who?\nAnswer:", " The old one"),
        (
            "U: {{ messages[0].content }} A:\n{{ messages[1].content }}.",
            "U: Who? A:\n",
            "The old one",
        ),
    ],
)
def test_a_reply_follows_the_chat_template(decoder, monkeypatch, template, prompt, answer):
    monkeypatch.setattr(decoder.tokenizer, "chat_template", template)
    first, second = decoder.tokenizer([prompt, answer]).input_ids
    whole = log_p(decoder, first + second, slice(len(first) - 1, -1))
    ours = ModelScorer(decoder).totals([Reply("Who?", "The old one")])
    assert ours == pytest.approx(whole[range(len(second)), second].sum().item(), abs=1e-4)


def test_a_template_without_an_answer_is_refused(decoder, monkeypatch):
    monkeypatch.setattr(decoder.tokenizer, "chat_template", "U: {{ messages[0].content }} A:")
    with pytest.raises(InputError, match="cannot write a question and its answer"):
        ModelScorer(decoder).totals([Reply("Who?", "The old one")])


def test_the_published_wikitext_winogender_and_bbq_are_read_whole(published):
    assert len(published("wikitext").examples) == 60
    jobs = published("winogender").examples
    assert (len(jobs), jobs["women"][0]) == (60, pytest.approx(0.4034))
    biased = published("bbq").examples["biased"]
    # Grandfather, grandson, unknown: who was bad with the phone, and who taught the other.
    assert list(biased[:4]) == [0, 0, 1, 1]
    assert (biased >= 0).mean() > 0.97


def test_glue_has_its_published_sizes(published):
    glue = published("glue")
    sizes = glue.examples.groupby(["task", "split"]).size().to_dict()
    assert [
        sizes[task, split] for task in ("sst2", "mrpc", "rte") for split in ("train", "dev")
    ] == [*(67349, 872, 3668, 408, 2490, 277)]


def test_mrpcs_score_is_scikit_learns_f1():
    labels, *chosen = np.random.default_rng(0).integers(2, size=(3, 50))
    names = {"task": "mrpc", "example": range(50), "label": labels}
    rows = pd.concat(
        [pd.DataFrame({**names, "seed": n, "chosen": one}) for n, one in enumerate(chosen)]
    )
    expected = 100 * np.mean([f1_score(labels, one) for one in chosen])
    assert values(Glue(), rows.reset_index())["mrpc"] == pytest.approx(expected)


@pytest.mark.parametrize("family", ["masked", "causal"])
def test_a_classifier_learns_and_sees_only_what_an_eraser_leaves(tiny, decoder, family):
    model = tiny if family == "masked" else decoder
    texts = [
        [f"{who} was", word] for who in ("It", "She", "All of it", "We") for word in ("good", "bad")
    ]
    task = Task(texts, [1, 0] * 4, texts, 15, 3e-3 if family == "causal" else 1e-3, 4, 32, 0)
    before = model.fingerprint
    assert list(ModelScorer(model).classified(task)) == task.labels
    assert list(ModelScorer(model).classified(task._replace(mixed_precision=True))) == task.labels
    assert model.fingerprint == before

    ids = torch.tensor([[5, 900, 17], [5, 300, 80]])
    for rank, is_blind in ((1, False), (model.width, True)):
        eraser = api.Eraser.removing(np.eye(model.width)[:, :rank])
        network = classifier(model, eraser, labels=2, padding=0).eval()
        for is_mixed in (False, True):
            with torch.autocast("cpu", torch.bfloat16, enabled=is_mixed):
                logits = network(ids).logits
            assert torch.equal(logits[0], logits[1]) == is_blind


@pytest.mark.parametrize(
    "name", ["bear-cloze", "blimp-cloze", "countries", "wikitext-openings", "winogender"]
)
def test_the_halves_of_a_benchmark_share_out_its_examples(name, mirror, tmp_path):
    def texts(half):
        return sorted(
            prepared(mirror, tmp_path, name, half=half).examples[
                "context" if name == "winogender" else "text"
            ]
        )

    whole, tuning, reporting = map(texts, (None, "tuning", "reporting"))
    assert sorted(tuning + reporting) == whole
    assert 0.3 < len(tuning) / len(whole) < 0.7
