"""The checks that scale a trained change, on numbers whose loss is known."""

import numpy as np
import pytest
import torch

from msa_debias.debias.finetuning.budget import SHARES, scaled_into
from msa_debias.debias.pairing import checks
from msa_debias.debias.trainee import WeightChange

SCORES = np.random.default_rng(0).normal(size=(40, 6))


def test_differences_are_lost_by_squeezing_and_not_by_a_shift_of_each_row():
    assert checks.differences_lost(0.8 * SCORES, SCORES) == pytest.approx(0.2)
    assert checks.differences_lost(SCORES + np.arange(40)[:, None], SCORES) == pytest.approx(0)


def test_order_is_lost_as_the_pairs_that_change_places():
    ours = SCORES + np.random.default_rng(1).normal(size=SCORES.shape)
    signs = [np.sign(one[:, :, None] - one[:, None]) for one in (ours, SCORES)]
    assert checks.order_lost(ours, SCORES) == pytest.approx(1 - np.prod(signs, 0).sum() / 40 / 30)
    assert checks.order_lost(0 * SCORES, SCORES) == 1
    assert checks.order_lost(SCORES, 0 * SCORES) == 0


def test_neighbours_outlast_a_rotation_and_not_a_shuffle():
    unit = SCORES / np.linalg.norm(SCORES, axis=1, keepdims=True)
    assert checks.neighbours_lost(unit @ np.linalg.qr(SCORES[:6]).Q, unit) == 0
    assert checks.neighbours_lost(unit[::-1], unit) == pytest.approx(1 - 10 / 39, abs=0.1)


def test_search_is_lost_by_a_model_that_is_blind_to_names():
    noise = np.random.default_rng(0).normal(size=(64, 64))
    assert checks.search_lost(noise, noise + 9 * np.eye(64)) == pytest.approx(31 / 32, abs=0.04)


@pytest.mark.parametrize("hostile", [0, 1, 2])
def test_attacks_are_lost_whichever_label_they_have(hostile):
    theirs = np.array([[hostile] * 8 + [3] * 2, [3] * 10])
    ours = np.array([[hostile] * 5 + [3] * 5, [3] * 10])
    assert checks.labels_lost(ours, theirs) == pytest.approx(0.3)


def test_a_classifier_of_topics_has_no_attacks_to_lose():
    assert checks.labels_lost(np.zeros((2, 10)), np.array([[0, 1] * 5] * 2)) == 0


@pytest.mark.parametrize("power", [0.5, 1, 2])
@pytest.mark.parametrize("budget", [1e-9, 0.05, 0.5, 1])
def test_the_largest_share_within_the_budget_is_kept(power, budget):
    layer = torch.nn.Linear(1, 1, bias=False)
    torch.nn.init.zeros_(layer.weight)
    change = WeightChange(layer)
    torch.nn.init.ones_(layer.weight)
    found = scaled_into(budget, change, lambda: {"none": 0, "some": layer.weight.item() ** power})
    expected = max(share for share in SHARES if share**power <= budget)
    assert (found["share_kept"], layer.weight.item()) == pytest.approx((expected, expected))
