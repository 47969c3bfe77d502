"""Counterfactual distillation, and its baselines CDA and SentenceDebias."""

from dataclasses import replace

import numpy as np
import pytest
import torch
from sklearn.decomposition import PCA
from support import hidden_states, masked_states, random_model

from msa_debias import api
from msa_debias.cli import main
from msa_debias.core.errors import InputError
from msa_debias.core.migrations import migrated_config
from msa_debias.debias.method import Resumption
from msa_debias.debias.trainee import Trainee
from msa_debias.models.language.model_scorer import perplexity

UNSEEN = ["Surely the {} will turn out [MASK].", "Nobody doubts that this {} prefers [MASK]."]


def log_p(model, text):
    inputs = model.tokenizer(text.replace("BLANK", "[MASK]"), return_tensors="pt")
    with torch.no_grad():
        logits = model.network(**inputs).logits[
            inputs["input_ids"] == model.tokenizer.mask_token_id
        ]
    return logits.double().log_softmax(-1).numpy()


@pytest.mark.system
def test_unseen_terms_in_unseen_frames_matter_less(tiny, material, monkeypatch):
    monkeypatch.setattr("msa_debias.debias.distill.fitting.DIRECTION_BATCHES", 4)
    settings = {"steps": 40, "learning_rate": 1e-3, "frames": 3}
    tuned = api.fit(material, "distill", **settings).product

    def dependence(model):
        terms = ["banker", "dentist", "poet", "soldier"]
        assert set(terms).isdisjoint(material.counterfactuals.classes[1].terms)
        rows = np.array([[log_p(model, text.format(term))[0] for term in terms] for text in UNSEEN])
        return rows.var(axis=1).mean()

    assert dependence(tuned) < 0.6 * dependence(tiny)
    assert all(weights.requires_grad for weights in tuned.network.parameters())


def test_a_trainee_can_train_attention_alone(material):
    network = Trainee(material, None, only_attention=True).model.network
    trained = [name for name, weights in network.named_parameters() if weights.requires_grad]
    assert trained
    assert all("attention" in name for name in trained)


def config_with(fixed_weights, methods, *, in_a_variant):
    settings = {"steps": 3, **fixed_weights}
    if in_a_variant:
        return {"methods": methods, "variants": {"v": {"method": "distill", "settings": settings}}}
    return {"methods": methods, "settings": {"distill": settings}}


@pytest.mark.parametrize("in_a_variant", [False, True])
def test_a_config_opens_if_its_retired_settings_have_their_defaults(in_a_variant):
    nulls = {"overshoot": None, "keep_weight": None, "damage_budget": 0.05, "reverse_frames": 1}
    stored, expected = (
        config_with(keys, ["distill", "v"], in_a_variant=in_a_variant) for keys in (nulls, {})
    )
    assert migrated_config(stored) == expected != stored


def test_a_config_with_fixed_weights_opens_if_it_does_not_run_distill():
    stored, expected = (
        config_with(keys, ["loss"], in_a_variant=False) for keys in ({"overshoot": 1}, {})
    )
    assert migrated_config(stored) == expected


@pytest.mark.parametrize(
    ("in_a_variant", "place"), [(False, "settings.distill"), (True, "variants.v.settings")]
)
def test_a_config_that_runs_fixed_weights_stops_with_the_upgrade_step(in_a_variant, place):
    stored = config_with({"overshoot": 0}, ["distill", "v"], in_a_variant=in_a_variant)
    with pytest.raises(InputError, match=f"{place}: .* Delete `overshoot`, and set `strength`"):
        migrated_config(stored)


def test_python_and_the_command_give_the_upgrade_step_too(material, tmp_path, capsys):
    step = "Delete `fact_margin`, and set `strength`"
    with pytest.raises(InputError, match=step):
        api.fit(material, "distill", fact_margin=2)
    arguments = [str(material.checkpoint), "--out", str(tmp_path / "out"), "--set", "fact_margin=2"]
    with pytest.raises(SystemExit) as stop:
        main(["debias", *arguments])
    assert step in f"{stop.value.code}{capsys.readouterr().err}"


def test_a_resumed_run_of_cda_gives_the_same_weights(material, tmp_path):
    material = replace(material, resumption=Resumption(tmp_path / "state", 0))
    whole, resumed = (api.fit(material, "cda", steps=3) for _ in range(2))
    assert whole.diagnostics == resumed.diagnostics
    weights = (one.product.network.state_dict() for one in (whole, resumed))
    torch.testing.assert_close(*weights, rtol=0, atol=0)


@pytest.mark.system
@pytest.mark.parametrize("architecture", ["albert", "distilbert", "modernbert"])
def test_other_architectures_train(tiny, material, tmp_path, architecture):
    random_model(tiny.tokenizer, architecture).save(tmp_path / "model")
    outcome = api.fit(
        replace(material, checkpoint=tmp_path / "model"), "distill", steps=2, frames=1
    )
    first, second = outcome.diagnostics["curve"]
    assert first["ordinary"] == pytest.approx(0, abs=1e-6)
    assert second["ordinary"] != first["ordinary"]


def test_cda_makes_rewritten_sentences_likelier(tiny, material):
    tuned = api.fit(material, "cda", steps=15, learning_rate=5e-4).product
    texts = [text for pairs in material.counterfactuals.exchanged.values() for _, text in pairs]
    before, after = (perplexity(one, masked_states(one, texts), None) for one in (tiny, tuned))
    assert after < 0.7 * before


def test_sentence_debias_removes_each_classs_principal_components(tiny, material):
    eraser = api.fit(material, "sentence-debias", rank=2, keep_mean=False).product
    assert eraser.rank == 4
    for pairs in material.counterfactuals.exchanged.values():
        means = np.array([[hidden_states(tiny, t)[-1].mean(0) for t in pair] for pair in pairs])
        centred = (means - means.mean(axis=1, keepdims=True)).reshape(-1, means.shape[2])
        left = np.linalg.norm(eraser(PCA(3, svd_solver="full").fit(centred).components_), axis=1)
        assert left[:2].max() < 1e-3 < 0.5 < left[2]


def test_missing_material_is_named(material):
    with pytest.raises(InputError, match="Give `prepare` some `classes`"):
        api.fit(replace(material, counterfactuals=None), "distill")
    empty = replace(material.counterfactuals, exchanged={"caste": []})
    with pytest.raises(InputError, match="No sentence of the corpus has a term of 'caste'"):
        api.fit(replace(material, counterfactuals=empty), "cda")
