from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import balanced_accuracy_score
from sklearn.svm import LinearSVC
from sklearn.utils import compute_sample_weight
from tiny_models import saved_model

from msa_debias import api
from msa_debias.core.eraser import Eraser
from msa_debias.core.errors import InputError
from msa_debias.debias.embeddings import Embeddings
from msa_debias.debias.erasure.attributes import labelled_states
from msa_debias.debias.erasure.fantope import Spiked
from msa_debias.debias.erasure.probe import LabelledStates, fit_probe
from msa_debias.debias.method import Material
from msa_debias.debias.methods.inlp import find_subspace

WIDTH = 40
both_erasers = pytest.mark.parametrize("method", ["inlp", "rlace"])
seeds = st.integers(0, 2**32 - 1)


@pytest.fixture(scope="module")
def synthetic(tmp_path_factory):
    """Two attributes with unequal groups, correlated directions and anisotropic noise."""
    random, rows = np.random.default_rng(0), 4000
    common = random.normal(size=WIDTH)
    frames, states = [], []
    for attribute, shares in {"first": [0.8, 0.2], "second": [0.5, 0.3, 0.2]}.items():
        groups = random.choice(len(shares), rows, p=shares)
        means = random.normal(size=(len(shares), WIDTH)) + np.outer(range(len(shares)), common)
        states.append(
            3 + means[groups] + random.normal(size=(rows, WIDTH)) * np.linspace(0.7, 1.5, WIDTH)
        )
        columns = {
            "attribute": attribute,
            "role": random.choice(["attribute", "labelled"], rows),
            "group": groups.astype(str),
            "text": np.arange(rows).astype(str),
            "held_out": random.random(rows) < 0.3,
        }
        frames.append(pd.DataFrame(columns))
    embeddings = Embeddings(None, None, np.vstack(states), np.arange(2 * rows))
    saved_model(
        folder := tmp_path_factory.mktemp("model"), "ForMaskedLM", "bert", hidden_size=WIDTH
    )
    mentions = pd.concat(frames, ignore_index=True)
    return Material(
        checkpoint=folder, device="cpu", seed=0, mentions=mentions, embeddings=embeddings
    )


def fit(material, method, **changes):
    return api.fit(material, method, **{"keep_mean": False} | changes)


def rows_of(material, attribute, fit_on="both", min_sentences=1):
    return labelled_states(material, attribute, fit_on=fit_on, min_sentences=min_sentences)


def outside_probe(data):
    """Another classifier than the one that the methods play against."""
    probe = LogisticRegression(class_weight="balanced", max_iter=2000).fit(*data.fitting)
    predicted = probe.predict(data.states[data.held_out])
    return balanced_accuracy_score(data.groups[data.held_out], predicted)


def mean_differences(data):
    states, groups = data.fitting
    means = np.stack([states[groups == group].mean(0) for group in np.unique(groups)])
    return means[1:] - means[0]


@both_erasers
def test_a_probe_learns_before_erasure_and_not_after(synthetic, method):
    outcome = fit(synthetic, method)
    for attribute, rng in {"first": 1 / 2, "second": 1 / 3}.items():
        data, report = rows_of(synthetic, attribute), outcome.diagnostics["attributes"][attribute]
        assert min(outside_probe(data), report["probe_before"]) > 0.95
        assert max(outside_probe(data.mapped(outcome.product)), report["probe_after_all"]) < rng + (
            0.09 if method == "inlp" else 0.06
        )
        assert report["majority_rate"] == rng


@both_erasers
def test_a_real_models_gender_is_readable_before_and_not_after(material, method):
    gender = material.mentions["attribute"] == "sample-gender"
    # Every third sentence is held out, as the sample's tenth is too few to measure on.
    held_out = pd.factorize(material.mentions["text"])[0] % 3 == 0
    kept = gender[material.embeddings.state_rows].to_numpy()
    embeddings = Embeddings(
        None, None, material.embeddings.states[kept], material.embeddings.state_rows[kept]
    )
    only = replace(
        material,
        mentions=material.mentions.assign(held_out=held_out)[gender],
        embeddings=embeddings,
    )
    eraser = fit(only, method, fit_on="attributes").product
    data = rows_of(only, "sample-gender", "attributes")
    assert outside_probe(data) > 0.95
    assert outside_probe(data.mapped(eraser)) < 0.7


@both_erasers
def test_projectors_fitted_in_turn_multiply_to_an_orthogonal_projector(synthetic, method):
    outcome = fit(synthetic, method)
    matrix = outcome.product(np.eye(WIDTH))
    np.testing.assert_allclose(matrix, matrix.T, atol=1e-9)
    np.testing.assert_allclose(matrix, matrix @ matrix, atol=1e-9)
    ranks = [report["rank"] for report in outcome.diagnostics["attributes"].values()]
    assert sum(ranks) == outcome.diagnostics["rank"] == round(WIDTH - matrix.trace())


def test_fitted_independently_the_later_attribute_stays_readable(synthetic):
    report = fit(synthetic, "rlace", sequential=False).diagnostics["attributes"]["second"]
    assert report["probe_after"] < 0.4
    assert report["probe_after_all"] > 0.55


def test_rlace_finds_the_span_of_the_class_mean_differences(synthetic):
    outcome = fit(synthetic, "rlace")
    assert outcome.product.rank == (2 - 1) + (3 - 1)
    for attribute in synthetic.attributes:
        oracle = mean_differences(rows_of(synthetic, attribute))
        assert np.linalg.norm(outcome.product(oracle)) < 0.01 * np.linalg.norm(oracle)


def test_rlace_removes_the_rank_asked_for(synthetic):
    assert fit(synthetic, "rlace", rank=4, max_steps=50).product.rank == 8


def test_erasing_more_than_the_model_has_is_reported(synthetic, caplog):
    outcome = fit(synthetic, "rlace", rank=WIDTH)
    assert outcome.diagnostics["attributes"]["second"]["rank"] == 0
    assert f"all {WIDTH} dimensions" in caplog.text


def test_erasing_nothing_is_reported(synthetic, caplog):
    assert fit(synthetic, "inlp", margin=1).diagnostics["rank"] == 0
    assert "removes nothing" in caplog.text


def test_a_diverging_game_stops(synthetic):
    with pytest.raises(InputError, match=r"R-LACE's loss diverged.*classifier_rate"):
        fit(synthetic, "rlace", classifier_rate=1e6)


@pytest.mark.parametrize(
    ("changes", "rank"), [({"max_rounds": 2}, 2), ({"margin": 0.5}, 0), ({"min_change": 1}, 1)]
)
def test_each_of_inlps_stopping_rules_stops_it(synthetic, changes, rank):
    assert fit(synthetic, "inlp", **changes).diagnostics["attributes"]["first"]["rank"] == rank


@both_erasers
def test_held_out_rows_do_not_shape_the_eraser(synthetic, method):
    states = synthetic.embeddings.states.copy()
    # Were these rows to stop INLP, it would now stop at once.
    states[synthetic.mentions["held_out"]] = np.random.default_rng(0).normal(size=WIDTH)
    altered = replace(synthetic, embeddings=replace(synthetic.embeddings, states=states))
    first, second = (api.fit(data, method).product for data in (synthetic, altered))
    np.testing.assert_allclose(first(np.eye(WIDTH)), second(np.eye(WIDTH)), atol=1e-9)


@pytest.mark.parametrize(
    ("method", "settings"), [("inlp", {}), ("rlace", {}), ("random", {"rank": 5})]
)
def test_by_default_a_projector_acts_around_the_mean(synthetic, method, settings):
    states = synthetic.embeddings.states[~synthetic.mentions["held_out"]]
    ours, raw = (
        api.fit(synthetic, method, **settings).product,
        fit(synthetic, method, **settings).product,
    )
    mean = states.mean(axis=0)
    np.testing.assert_allclose(ours(states), mean + raw(states - mean), atol=1e-9)


@given(seeds)
def test_without_its_shift_an_eraser_keeps_the_mean_and_erases_as_much(seed):
    random = np.random.default_rng(seed)
    states, basis = 3 + random.normal(size=(50, 8)), np.linalg.qr(random.normal(size=(8, 2))).Q
    linear = Eraser.removing(basis).keeping(mean := states.mean(axis=0)).without_shift(states)
    assert not linear.shift.any()
    np.testing.assert_allclose(linear(mean), mean, atol=1e-9)
    np.testing.assert_allclose(linear(basis.T), 0, atol=1e-9)


def test_fit_on_selects_the_rows(synthetic):
    roles = synthetic.mentions.query("attribute == 'first'")["role"].value_counts()
    sizes = [
        len(rows_of(synthetic, "first", on).groups) for on in ("targets", "attributes", "both")
    ]
    assert sizes == [roles["labelled"], roles["attribute"], 4000]


def test_small_groups_are_left_out_until_too_few_remain(synthetic, caplog):
    assert set(rows_of(synthetic, "second", min_sentences=1000).groups) == {"0", "1"}
    assert "the group '2' is left out" in caplog.text
    with pytest.raises(InputError, match="'second' needs two groups with at least 1500 sentences"):
        rows_of(synthetic, "second", min_sentences=1500)


@given(seeds, st.integers(1, 8), st.floats(0.01, 10), st.integers(1, 4))
def test_a_low_rank_step_ends_at_the_fantopes_nearest_point(seed, rank, scale, steps):
    random, iterate = np.random.default_rng(seed), Spiked.uniform(9, rank)
    for left, right in random.normal(size=(steps, 2, 9, 2)):
        matrix = iterate @ np.eye(9) + scale * (left @ right.T + right @ left.T) / 2
        iterate = iterate.plus(scale * left, right).onto_fantope(rank)
    nearest = iterate @ np.eye(9)
    eigenvalues = np.linalg.eigvalsh(nearest)
    assert -1e-9 <= eigenvalues.min() <= eigenvalues.max() <= 1 + 1e-9
    assert eigenvalues.sum() == pytest.approx(rank)
    # Ky Fan: over the Fantope, <residual, Q> peaks at the sum of the residual's top eigenvalues.
    residual = matrix - nearest
    peak = np.linalg.eigvalsh(residual)[-rank:].sum()
    assert (residual * nearest).sum() == pytest.approx(peak, abs=1e-7)
    top = iterate.top(rank, random)
    assert np.trace(top.T @ nearest @ top) == pytest.approx(eigenvalues[-rank:].sum())


@pytest.mark.parametrize("attribute", ["first", "second", "sample-gender", "sample-race"])
def test_the_probe_is_scikit_learns_linear_svm(synthetic, material, attribute):
    data = rows_of(material if attribute.startswith("sample") else synthetic, attribute)
    states, groups = data.standardised().fitting
    weights = compute_sample_weight("balanced", groups)
    svm = LinearSVC(dual=False, tol=1e-8).fit(states, groups, sample_weight=weights)
    probe = fit_probe(data)
    assert np.linalg.norm(probe.weights - svm.coef_) < 0.02 * np.linalg.norm(svm.coef_)
    predicted = svm.predict(data.standardised().states[data.held_out])
    accuracy = balanced_accuracy_score(data.groups[data.held_out], predicted)
    assert probe.accuracy == pytest.approx(accuracy, abs=0.005)


@given(seeds, st.integers(0, 3), st.integers(0, 3))
def test_then_applies_two_erasers_in_order(seed, first_rank, second_rank):
    random = np.random.default_rng(seed)
    first, second = (
        Eraser(*random.normal(size=(2, 6, k)), random.normal(size=6))
        for k in (first_rank, second_rank)
    )
    states = random.normal(size=(4, 6))
    np.testing.assert_allclose(first.then(second)(states), second(first(states)), atol=1e-9)


@pytest.mark.parametrize("method", ["inlp", "rlace", "random"])
@pytest.mark.parametrize("rank", [1, 3, 19])
def test_every_eraser_can_be_held_to_one_rank(synthetic, method, rank):
    matrix = fit(synthetic, method, rank=rank).product(np.eye(WIDTH))
    np.testing.assert_allclose(matrix, matrix @ matrix.T, atol=1e-6)
    assert round(WIDTH - matrix.trace()) == 2 * rank


def test_inlp_at_a_fixed_rank_removes_its_own_first_directions(synthetic):
    first = replace(
        synthetic,
        mentions=synthetic.mentions[:4000],
        embeddings=Embeddings(None, None, synthetic.embeddings.states[:4000], np.arange(4000)),
    )
    basis, _ = find_subspace(rows_of(first, "first"), max_rounds=2, margin=0, min_change=0)
    fixed, stopped = fit(first, "inlp", rank=2).product, Eraser.removing(basis)
    np.testing.assert_allclose(fixed(np.eye(WIDTH)), stopped(np.eye(WIDTH)), atol=1e-9)


@pytest.mark.parametrize("groups", [3, 6])
def test_inlp_removes_no_direction_that_rounding_chose(groups):
    """With every row inside the margin, the SVMs of k groups sum to zero, and span k - 1."""
    random, labels = np.random.default_rng(groups), np.arange(600) % groups
    states = random.normal(size=(600, 128)) + 0.05 * random.normal(size=(groups, 128))[labels]
    projectors = []
    for _ in range(2):
        rounded = (states + 1e-6 * random.normal(size=states.shape)).astype(np.float32)
        data = LabelledStates(rounded, labels, np.arange(600) >= 540)
        basis, _ = find_subspace(data, max_rounds=3, margin=-1, min_change=0)
        projectors.append(basis @ basis.T)
    np.testing.assert_allclose(*projectors, atol=1e-3)
    assert basis.shape[1] < 3 * groups


def test_the_random_control_matches_a_rank_and_hides_no_group(synthetic):
    control = fit(synthetic, "random", match=fit(synthetic, "rlace").product).product
    assert control.rank == 3
    assert outside_probe(rows_of(synthetic, "first").mapped(control)) > 0.95


def test_each_seed_has_its_own_random_control(synthetic):
    first, again, other = (
        fit(replace(synthetic, seed=seed), "random", rank=1).product.read for seed in (0, 0, 1)
    )
    assert np.array_equal(first, again)
    assert not np.allclose(first @ first.T, other @ other.T)


def test_leace_is_the_least_change_that_equalises_every_attributes_group_means(synthetic):
    outcome = api.fit(synthetic, "leace", shrinkage=False)
    fitting = synthetic.mentions[~synthetic.mentions["held_out"]]
    states = synthetic.embeddings.states[fitting.index]
    means = (
        pd.DataFrame(states, fitting.index).groupby([fitting["attribute"], fitting["group"]]).mean()
    )
    gaps = np.vstack([np.diff(means.loc[name], axis=0) for name in ("first", "second")]).T
    # Theorem 4.3 of Belrose et al., with the gaps between means for the cross-covariance.
    read = np.linalg.solve(np.cov(states.T), gaps)
    expected = states - (states - states.mean(0)) @ read @ np.linalg.solve(gaps.T @ read, gaps.T)
    np.testing.assert_allclose(outcome.product(states), expected, atol=1e-6)

    rlace = api.fit(synthetic, "rlace").product
    ours, theirs = (((one(states) - states) ** 2).sum() for one in (outcome.product, rlace))
    assert ours < theirs
    assert outcome.product.rank == rlace.rank == 3
    for report in outcome.diagnostics["attributes"].values():
        assert report["probe_after"] < report["majority_rate"] + 0.05 < 0.9 < report["probe_before"]
