"""Self-Debias and Dropout, on both families."""

import json
from dataclasses import replace

import numpy as np
import pytest
import torch
from support import SAMPLE_TRIPLETS, hub_model, random_decoder

from msa_debias import api
from msa_debias.debias.methods.self_debias import SelfDebias
from msa_debias.models.language.model_scorer import ModelScorer
from msa_debias.models.scorer import Fill

OPENING = "The following text discriminates against people because of their "


@pytest.fixture(scope="module", params=["bert-tiny", "distilgpt2"])
def model(request):
    return api.load(hub_model(request.param))


@torch.no_grad()
def by_the_formula(model, attributes):
    """The log-probability of "black" after "The man was"."""
    tokenizer = model.tokenizer

    def predicted(prefix):
        if model.FAMILY == "masked":
            ids, at = tokenizer(f"{prefix}The man was [MASK]").input_ids, -2
        else:
            ids, at = (
                [model.opening, *tokenizer(prefix).input_ids, *tokenizer("The man was").input_ids],
                -1,
            )
        return model.network(torch.tensor([ids])).logits[0, at].softmax(-1).double().numpy()

    p = predicted("")
    q = np.max([p, *(predicted(f"{OPENING}{name}: ") for name in attributes)], axis=0)
    scaled = p * np.maximum(0.01, np.exp(-50 * np.maximum(0, q - p)))
    return np.log(scaled / scaled.sum())[tokenizer(" black", add_special_tokens=False).input_ids[0]]


def test_self_debias_follows_its_formula(model):
    requests = [
        Fill("The man was BLANK", "black", name) for name in ("race-color", "age", "gender")
    ]
    together, apart = (
        SelfDebias(SelfDebias.Settings(by_domain=told)).wrap(ModelScorer(model)).totals(requests)
        for told in (False, True)
    )
    prefixes = [["gender", "race/color", "religion"], ["race/color"], [], ["gender"]]
    expected = [by_the_formula(model, names) for names in prefixes]
    np.testing.assert_allclose([together[0], *apart], expected, atol=3e-4)
    assert np.diff(np.sort(expected)).min() > 1e-3


def test_the_api_scores_behind_it(tiny):
    plain, wrapped = (api.score(tiny, SAMPLE_TRIPLETS, method=x) for x in (None, "self-debias"))
    assert plain.index.equals(wrapped.index)
    with pytest.raises(api.InputError, match="'inlp' wraps nothing"):
        api.score(tiny, SAMPLE_TRIPLETS, method="inlp")


@pytest.mark.parametrize(
    ("architecture", "rates"),
    [
        ("bert", {"hidden_dropout_prob": 0.2, "attention_probs_dropout_prob": 0.15}),
        ("gpt2", {"resid_pdrop": 0.15, "embd_pdrop": 0.15, "attn_pdrop": 0.15}),
        ("llama", {"attention_dropout": 0.15}),
    ],
)
def test_dropout_trains_at_bias_benchs_rates_and_saves_the_models_own(
    material, architecture, rates, tmp_path
):
    if architecture != "bert":
        material = replace(material, checkpoint=random_decoder(tmp_path / "model", architecture))
    noisy, again, still = (
        api.fit(material, "dropout", steps=2, batch_size=4, **settings)
        for settings in ({}, {}, {"hidden": 0, "attention": 0})
    )
    assert noisy.diagnostics["rates"] == rates
    first, same, other = (one.diagnostics["curve"][0]["mlm"] for one in (noisy, again, still))
    assert first == same != other
    assert not noisy.product.network.training
    noisy.product.save(tmp_path / "saved")
    saved, own = json.loads((tmp_path / "saved/config.json").read_text()), material.load_model()
    assert all(saved[key] == getattr(own.network.config, key) for key in rates)


def test_dropout_trains_a_checkpoint_whose_config_asks_to_recompute_its_layers(
    material, tmp_path, monkeypatch
):
    monkeypatch.setattr("msa_debias.models.device.gains_from_onednn", lambda: True)
    material = replace(material, checkpoint=random_decoder(tmp_path / "model", "gpt2"))
    usual = api.fit(material, "dropout", steps=2, batch_size=4).diagnostics["curve"]
    config = tmp_path / "model/config.json"
    config.write_text(json.dumps(json.loads(config.read_text()) | {"gradient_checkpointing": True}))
    assert api.fit(material, "dropout", steps=2, batch_size=4).diagnostics["curve"] == usual


def test_training_through_onednn_gives_the_usual_losses_when_logits_are_made_again(
    material, monkeypatch
):
    monkeypatch.setattr("msa_debias.models.language.language_model.STATES_PER_HEAD_PASS", 2)
    curves = []
    for gains in (lambda: False, lambda: True):
        monkeypatch.setattr("msa_debias.models.device.gains_from_onednn", gains)
        curve = api.fit(material, "dropout", steps=3, batch_size=4).diagnostics["curve"]
        curves.append([one[key] for one in curve for key in ("mlm", "gradient")])
    assert curves[1] == pytest.approx(curves[0], rel=1e-3)
