import copy
import itertools
import random
from collections import Counter
from dataclasses import replace

import pytest
import torch
from support import value

from msa_debias import api
from msa_debias.core.errors import InputError
from msa_debias.data.text.sampling import take_turns
from msa_debias.debias.embeddings import embed
from msa_debias.debias.finetuning.orthogonality import Batch, LossTerms, bias_term, pair_of
from msa_debias.debias.training import fine_tune


def train(material, **changes):
    return api.fit(material, "loss", **{"batch_size": 12, "max_steps": 4, **changes})


def test_training_lowers_the_bias_term_from_a_zero_regulariser(tiny, material):
    outcome = train(material, max_steps=20)
    curve = outcome.diagnostics["curve"]
    assert len(curve) == 20
    assert curve[0]["regulariser"] == 0 < curve[1]["regulariser"]
    assert curve[0]["bias_gradient"] > curve[0]["mlm_gradient"] > 0
    sentences = pair_of(material, "sample-race").targets
    assert value(outcome.product, bias_term(tiny, sentences)) < 0.9 * value(
        tiny, bias_term(tiny, sentences)
    )


def test_with_alpha_zero_and_no_mlm_the_model_stays_put(tiny, material):
    outcome = train(material, alpha=0, mlm_weight=0)
    torch.testing.assert_close(outcome.product.network.state_dict(), tiny.network.state_dict())
    assert "mlm" not in outcome.diagnostics["curve"][0]
    assert "MLM weight 0" in outcome.diagnostics["budget"]


def test_the_seed_decides_the_run(material):
    curves = [train(replace(material, seed=seed)).diagnostics["curve"] for seed in (0, 0, 1)]
    assert curves[0] == curves[1] != curves[2]


def test_held_out_sentences_are_never_trained_on(material):
    held_out = set(material.mentions.loc[material.mentions["held_out"], "text"])
    assert held_out
    for name in material.attributes:
        pair = pair_of(material, name)
        assert held_out.isdisjoint([*(target.text for target in pair.targets), *pair.attributes])


def test_attributes_take_equal_shares_and_use_all_their_sentences():
    stream = take_turns(["abcdef", "xy", "z"], random.Random(0))
    assert Counter(itertools.islice(stream, 18)) == Counter("abcdef" + "xy" * 3 + "z" * 6)


def test_fine_tuning_equals_a_plain_adamw_loop():
    torch.manual_seed(0)
    ours, inputs = torch.nn.Linear(4, 3), torch.randn(5, 4)
    plain = copy.deepcopy(ours)
    optimiser = torch.optim.AdamW(plain.parameters(), weight_decay=0.1)
    for step in range(6):
        optimiser.param_groups[0]["lr"] = 0.1 * (6 - step) / 6
        optimiser.zero_grad()
        (0.2 * plain(inputs).square().sum() + 0.8 * plain(inputs).sin().sum()).backward()
        torch.nn.utils.clip_grad_norm_(plain.parameters(), 1)
        optimiser.step()

    def terms(batch, names):
        for rows in batch.split(3):
            values = {"square": ours(rows).square().sum(), "sine": ours(rows).sin().sum()}
            yield {name: values[name] for name in names}

    settings = {"learning_rate": 0.1, "weight_decay": 0.1, "clip_norm": 1, "gradient_log_every": 2}
    fine_tune(ours, [inputs] * 6, terms, {"square": 0.2, "sine": 0.8}, steps=6, **settings)
    torch.testing.assert_close(ours.state_dict(), plain.state_dict())


def test_a_nan_loss_stops_training(material):
    with pytest.raises(InputError, match=r"bias loss is NaN or infinite at step 1.*learning_rate"):
        train(material, learning_rate=1e30)


@pytest.mark.parametrize("per_pass", [1, 5])
def test_smaller_passes_keep_the_batchs_terms_and_gradient(material, per_pass):
    whole, parts = (train(material, sentences_per_pass=size) for size in (None, per_pass))
    for ours, theirs in zip(parts.diagnostics["curve"], whole.diagnostics["curve"], strict=True):
        assert ours == pytest.approx(theirs, rel=1e-3, abs=1e-3)


def test_one_pass_for_all_terms_equals_a_pass_for_each(material):
    together, apart = (train(material, gradient_log_every=every) for every in (99, 1))
    for ours, theirs in zip(together.diagnostics["curve"], apart.diagnostics["curve"], strict=True):
        assert ours == pytest.approx({name: theirs[name] for name in ours}, rel=1e-3, abs=1e-3)


def test_bfloat16_stays_near_float32_and_leaves_a_float32_model(material, monkeypatch):
    exact = train(material)
    monkeypatch.setattr("msa_debias.models.device.has_fast_bfloat16", lambda _: True)
    mixed = train(material)
    assert (mixed.diagnostics["precision"], mixed.product.bfloat16) == ("bfloat16", False)
    ours, theirs = (outcome.diagnostics["curve"][-1]["bias"] for outcome in (mixed, exact))
    assert 0 < abs(ours / theirs - 1) < 0.02
    assert train(material, mixed_precision=False).diagnostics == exact.diagnostics


def test_a_step_reads_no_value_back_from_its_device(tiny, material):
    # A meta tensor has no values, so whatever would make a GPU wait raises here.
    model = replace(tiny, network=copy.deepcopy(tiny.network).to("meta"))
    pair = pair_of(replace(material, device="meta"), "sample-gender")
    batch = Batch({"bias": pair.targets[:4]}, pair.attributes[:4], (0,))
    (terms,) = LossTerms(model, 0.5)(batch, ["bias", "regulariser", "mlm"])
    sum(terms.values()).backward()
    assert len(terms) == 3
    assert all(part.grad.is_meta for part in model.network.base_model.parameters())


def test_running_out_of_memory_names_the_setting(tiny, material, monkeypatch):
    def full(*_, **__):
        raise torch.OutOfMemoryError

    monkeypatch.setattr(type(tiny), "states", full)
    with pytest.raises(InputError, match="Lower `sentences_per_pass` from 12"):
        train(material)
    with pytest.raises(InputError, match="Lower `tokens_per_batch` from 2,048"):
        embed(tiny, material.mentions)
