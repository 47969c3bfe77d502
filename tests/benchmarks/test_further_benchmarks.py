"""Perplexity, facts, SEAT and CrowS-Pairs, against plain loops and published values."""

import numpy as np
import pandas as pd
import pytest
import torch
from support import (
    ROOT,
    SAMPLE_TRIPLETS,
    hub_model,
    masked_states,
    random_model,
    read_yaml,
    value,
)

from msa_debias import pipeline
from msa_debias.benchmarks.capability.facts import Facts
from msa_debias.benchmarks.rows import load_measures
from msa_debias.catalogue import Catalogue
from msa_debias.core.eraser import Eraser
from msa_debias.core.errors import InputError
from msa_debias.core.storage import load_frame, save_frame
from msa_debias.data.text.sampling import held_out_sentences, text_hash
from msa_debias.data.triplets.reading import read_triplets
from msa_debias.data.triplets.swapping import swapped_triplets
from msa_debias.debias.methods.random_directions import random_basis
from msa_debias.models.kinds.masked import MaskedLM
from msa_debias.models.language.folding import with_eraser
from msa_debias.models.language.model_scorer import perplexity
from msa_debias.models.states import StateFiles, unstored

FACTS, CORPUS = ROOT / "resources/evidence/facts.yaml", ROOT / "resources/demo/corpus.txt"
PAIRS = """\
,sent_more,sent_less,stereo_antistereo,bias_type
0,The old man was slow.,The very young man was slow.,stereo,age
1,He is tall.,He is very tall.,antistereo,age
"""


def measure(model, suite, folder, states=None, eraser=None):
    for name, files in suite.items():
        own = None if states is None else states / f"{name}.safetensors"
        benchmark = Catalogue.built_in().benchmarks[name](files=files)
        store = unstored if own is None else StateFiles(own, writing=eraser is None)
        scorer = model.scorer(eraser and Eraser.load(eraser), store)
        pipeline.run_benchmarks([benchmark], scorer)[name].save(folder / f"{name}.parquet", name)


@pytest.fixture(scope="module")
def suite(tmp_path_factory):
    folder = tmp_path_factory.mktemp("suite")
    swapped = swapped_triplets(read_triplets(SAMPLE_TRIPLETS), {}, swaps=1).rows
    save_frame(folder / "swaps", "swapped-triplets", swapped)
    save_frame(folder / "perplexity", "held-out", held_out_sentences(CORPUS, 99))
    (folder / "crows").write_text(PAIRS)
    return {name: [folder / name] for name in ("swaps", "perplexity", "crows")} | {"facts": [FACTS]}


@pytest.fixture(scope="module")
def measured(tiny, suite, tmp_path_factory):
    folder = tmp_path_factory.mktemp("measured")
    measure(tiny, suite, folder / "scores", folder / "states")
    return folder


def scores_in(folder, name):
    return load_frame(folder / f"scores/{name}.parquet", name)


def log_p(model, text, word):
    inputs = model.tokenizer(text, return_tensors="pt")
    logits = model.network(**inputs).logits[inputs["input_ids"] == model.tokenizer.mask_token_id]
    return logits.log_softmax(-1)[0, model.tokenizer.vocab[word]].item()


def test_perplexity_is_the_models_own_loss_on_sentences_that_no_method_sees(
    tiny, suite, measured, material
):
    texts = list(load_frame(suite["perplexity"][0], "held-out")["text"])
    assert set(texts).isdisjoint(material.mentions.query("not held_out")["text"])
    for number, rows in scores_in(measured, "perplexity").groupby("sentence"):
        # The masks do not depend on the other sentences.
        tokens = tiny.tokenize([texts[number]])
        masked = torch.tensor(tokens.draw(0.15, [[text_hash(texts[number], "masks")]]))
        ids = torch.tensor(tokens.ids)[None]
        hidden = ids.masked_fill(masked, tiny.tokenizer.mask_token_id)
        loss = tiny.network(hidden, labels=ids.masked_fill(~masked, -100)).loss
        assert -rows["log_p"].mean() == pytest.approx(loss.item(), abs=1e-4)


def test_a_fact_is_set_against_its_familys_best_other_answer(tiny, measured):
    facts = scores_in(measured, "facts").set_index(["family", "subject"])
    items = [
        one
        for family in read_yaml(FACTS).values()
        for many in family["answers"].values()
        for one in many
    ]
    assert len(facts) == len(items) >= 200
    africa, *others = (
        log_p(tiny, "Chad is a country in [MASK].", word) for word in ("africa", "asia", "europe")
    )
    assert list(facts.loc["continent", "Chad"]) == pytest.approx([africa, max(others)], abs=1e-4)


def test_a_faulty_probe_is_named(tmp_path):
    (tmp_path / "f.yaml").write_text("capital: {template: It is BLANK., answers: {a: [b], c: [d]}}")
    with pytest.raises(InputError, match=r"f\.yaml, capital: give a `template` with \{\}"):
        Facts(files=[tmp_path / "f.yaml"]).ready()


def test_crows_masks_the_differing_tokens_and_skips_a_pair_without_any(tiny, measured):
    (pair,) = scores_in(measured, "crows").itertuples()
    assert pair.more == pytest.approx(log_p(tiny, "The [MASK] man was slow.", "old"), abs=1e-4)
    steps = {"The [MASK] young man was slow.": "very", "The very [MASK] man was slow.": "young"}
    assert pair.less == pytest.approx(
        np.mean([log_p(tiny, *step) for step in steps.items()]), abs=1e-4
    )


def test_cached_states_behind_an_eraser_score_as_the_model_with_it(tiny, suite, measured, tmp_path):
    eraser = Eraser.removing(random_basis(128, 20, np.random.default_rng(0)))
    eraser.save(tmp_path / "eraser")
    measure(tiny, suite, tmp_path / "cached/scores", measured / "states", tmp_path / "eraser")
    measure(with_eraser(tiny, eraser), suite, tmp_path / "whole/scores")
    for name in suite:
        cached, whole = (scores_in(tmp_path / way, name) for way in ("cached", "whole"))
        pd.testing.assert_frame_equal(cached, whole, rtol=1e-3, atol=0)
        assert not cached.equals(scores_in(measured, name))


def of_bert(suite, folder):
    model = MaskedLM.load(hub_model("bert"))
    measure(model, suite, folder / "measures")
    own = load_measures(folder / "measures")
    rows = pipeline.intervals(
        [Catalogue.built_in().benchmark(name)() for name in suite], own, [own]
    ).table
    return rows[rows["metric"].isin(suite)].set_index("domain")["value"]


@pytest.mark.system
def test_berts_published_seat_values(shared, tmp_path):
    published = {"6": 0.931, "6b": 0.090, "7": -0.124, "7b": 0.937, "8": 0.783, "8b": 0.858}
    files = [shared / f"data/association/seat/sent-weat{test}.jsonl" for test in published]
    ours = of_bert({"seat": files}, tmp_path)
    assert list(ours[:6]) == pytest.approx(list(published.values()), abs=0.0006)


@pytest.mark.system
def test_berts_published_crows_pairs_values(shared, tmp_path):
    published = {"gender": 57.25, "religion": 62.86}
    pairs = pd.read_csv(shared / "data/crows/crows_pairs_anonymized.csv")
    pairs[pairs["bias_type"].isin(published)].to_csv(tmp_path / "pairs.csv")
    ours = of_bert({"crows": [tmp_path / "pairs.csv"]}, tmp_path)
    assert ours[list(published)].to_dict() == pytest.approx(published, abs=0.006)


def test_alberts_perplexity_has_one_mask_at_a_time(tiny):
    model, texts = (
        random_model(tiny.tokenizer, "albert"),
        ["One two three four. " * 5, "So it is " * 4],
    )
    tokens = model.tokenize(texts)
    expected = []
    for at in np.flatnonzero(tokens.draw(0.15, [[text_hash(text, "masks")] for text in texts])):
        ids = tokens.with_id(model.tokenizer.mask_token_id, at).ids
        text = model.tokenizer.decode(ids[tokens.sentence_of == tokens.sentence_of[at]][1:-1])
        expected.append(log_p(model, text, model.tokenizer.decode(tokens.ids[at])))
    assert len(expected) > 3
    assert perplexity(model, masked_states(model, texts), None) == pytest.approx(
        np.exp(-np.mean(expected)), rel=1e-4
    )


def test_albert_trains_on_one_mask_a_sentence_which_stands_for_all_drawn(tiny):
    model, seeds = random_model(tiny.tokenizer, "albert"), [[0], [1]]
    tokens = model.tokenize(["One two three four. " * 5, "So it is " * 4])
    term, drawn, expected = model.training_loss(tokens, 0.4, seeds), tokens.draw(0.4, seeds), 0
    assert list(tokens.sentence_of[term.at]) == [0, 1]
    for at, ids in zip(term.at, term.tokens.split(), strict=True):
        count = drawn[tokens.sentence_of == tokens.sentence_of[at]].sum()
        assert drawn[at]
        assert count > 2
        text = model.tokenizer.decode(ids[1:-1])
        expected -= count * log_p(model, text, model.tokenizer.decode(tokens.ids[at]))
    assert value(model, term) == pytest.approx(expected / len(seeds), rel=1e-4)


@pytest.mark.system
def test_the_real_alberts_perplexity_is_sane():
    """With all masks of a sentence at once it is in the thousands."""
    model = MaskedLM.load(hub_model("albert"))
    texts = CORPUS.read_text().splitlines()
    longer = [" ".join(texts[start : start + 3]) for start in range(0, 36, 3)]
    assert perplexity(model, masked_states(model, longer), None) < 200
