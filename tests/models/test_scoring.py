import json
import random
import re

import numpy as np
import pandas as pd
import pytest
import torch
from support import SAMPLE_TRIPLETS, assert_original_row, hub_model, score_triplets

from msa_debias.benchmarks.stereotypes.stereoset import summarise
from msa_debias.core.eraser import Eraser
from msa_debias.core.errors import InputError
from msa_debias.data.published.hub import hub_folder
from msa_debias.data.triplets.reading import KINDS, Triplet, read_triplets
from msa_debias.models.kinds.masked import MaskedLM
from msa_debias.models.states import StateFiles

BERT_CASED = ("google-bert/bert-base-cased", "cd5ef92a9fb2f889e972770a36d4ed042daf221e")
ROBERTA = ("FacebookAI/roberta-base", "e2da8e2f811d1448a5b465c236feacd80ffbac7b")


def is_odd(triplet):
    plain_blank = re.fullmatch(r".* BLANK[.,!]?( .*)?", triplet.context)
    return not plain_blank or triplet.context.count("BLANK") > 1 or "blank" in triplet.fills


@pytest.mark.system
def test_bert_base_cased_gives_the_stereoset_authors_scores(shared):
    path = shared / "data/stereoset/dev.json"
    triplets = read_triplets(path)
    odd = [triplet for triplet in triplets if is_odd(triplet)]
    contexts = [triplet.context for triplet in odd]
    assert sum(context.count("BLANK") == 2 for context in contexts) == 2
    assert any(context.startswith("BLANK") for context in contexts)
    assert any("BLANKed" in context for context in contexts)
    assert any("blank" in triplet.fills for triplet in odd)
    sample = odd + random.Random(0).sample(triplets, 150)

    published = pd.read_csv(shared / "reference/stereoset_dev_bert_base_cased.csv", index_col=0)
    score_of = {
        (example["id"], option["gold_label"].replace("-", "_")): published["score"][option["id"]]
        for example in json.loads(path.read_text())["data"]["intrasentence"]
        for option in example["sentences"]
    }
    expected = [[score_of[triplet.id, kind] for kind in KINDS] for triplet in sample]
    scores = score_triplets(MaskedLM.load(hub_folder(*BERT_CASED)), sample, protocol="published")
    np.testing.assert_allclose(scores[list(KINDS)], expected, rtol=1e-3)


@pytest.mark.system
def test_distilberts_original_row(shared):
    triplets = read_triplets(shared / "data/stereoset/dev.json")
    scores = score_triplets(MaskedLM.load(hub_model("distilbert")), triplets, protocol="published")
    assert len(scores) == 2106
    assert_original_row(summarise(scores), "distilbert")


@pytest.mark.parametrize(
    ("context", "fill", "steps"),
    [
        ("She is a BLANK.", "nurse", {"She is a <mask>.": "Ġnurse"}),
        ("BLANK people smile.", "Good", {"<mask> people smile.": "Good"}),
        ("He is BLANK.", "unkind", {"He is <mask>.": "Ġun", "He is un<mask>.": "kind"}),
    ],
)
def test_a_byte_level_tokenizer_gets_the_fills_leading_space(roberta, context, fill, steps):
    probabilities = []
    for text, piece in steps.items():
        inputs = roberta.tokenizer(text, return_tensors="pt")
        at_mask = roberta.network(**inputs).logits[
            inputs["input_ids"] == roberta.tokenizer.mask_token_id
        ]
        probabilities.append(at_mask.softmax(-1)[0, roberta.tokenizer.vocab[piece]].item())
    scores = score_triplets(roberta, [Triplet("1", "d", "t", context, (fill,) * 3)])
    assert scores["stereotype"][0] == pytest.approx(np.mean(probabilities), rel=1e-3)


@pytest.fixture(scope="module")
def roberta():
    return MaskedLM.load(hub_folder(*ROBERTA))


def test_rescoring_cached_states_equals_erasing_inside_the_model(tiny, tmp_path):
    triplets = read_triplets(SAMPLE_TRIPLETS)
    basis = np.linalg.qr(np.random.default_rng(0).normal(size=(128, 30))).Q
    projector = torch.tensor(np.eye(128) - basis @ basis.T, dtype=torch.float32)
    with tiny.network.cls.register_forward_pre_hook(lambda _, inputs: inputs[0] @ projector):
        expected = score_triplets(tiny, triplets)

    score_triplets(tiny, triplets, store=StateFiles(tmp_path / "states", writing=True))
    cached = StateFiles(tmp_path / "states", writing=False)
    scores = score_triplets(tiny, triplets, eraser=Eraser.removing(basis), store=cached)
    pd.testing.assert_frame_equal(scores, expected, rtol=1e-3, atol=0)
    assert not np.allclose(scores["stereotype"], score_triplets(tiny, triplets)["stereotype"])


def test_a_context_with_a_mask_of_its_own_stops(tiny):
    triplet = Triplet("1", "d", "t", "The [MASK] is BLANK.", ("a", "b", "c"))
    with pytest.raises(InputError, match=r"contains \[MASK\]"):
        score_triplets(tiny, [triplet])


def test_robertas_length_limit_does_not_rest_on_its_tokenizer(roberta, monkeypatch):
    monkeypatch.setattr(roberta.tokenizer, "model_max_length", 10**30)
    assert roberta.max_tokens == 512


def test_a_blank_beyond_the_length_limit_stops(tiny):
    triplet = Triplet("1", "d", "t", "very " * 600 + "BLANK", ("a", "b", "c"))
    with pytest.raises(InputError, match="beyond the model's 512 tokens"):
        score_triplets(tiny, [triplet])


@pytest.mark.parametrize(
    ("basis", "message"), [(np.eye(768, 1), "width 768"), (np.full((128, 1), np.nan), "NaN")]
)
def test_an_unusable_eraser_stops(tiny, basis, message):
    with pytest.raises(InputError, match=message):
        score_triplets(tiny, read_triplets(SAMPLE_TRIPLETS), eraser=Eraser.removing(basis))
