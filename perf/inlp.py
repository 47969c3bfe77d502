"""INLP, beside a cold `LinearSVC` and a dense projection each round."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from harness import Run, Timing, require_close, timed
from scipy.linalg import orth
from sklearn.metrics import balanced_accuracy_score
from sklearn.svm import LinearSVC
from sklearn.utils import compute_sample_weight

from msa_debias.core.eraser import Eraser
from msa_debias.debias.erasure.attributes import labelled_states
from msa_debias.debias.erasure.probe import LabelledStates
from msa_debias.debias.methods.inlp import find_subspace


def compare(run: Run) -> Iterator[Timing]:
    data = gender_rows(run)
    settings = {key: run.config["settings"]["inlp"][key] for key in ("max_rounds", "margin")}
    baseline_s, projector = timed(partial(plain_inlp, data, **settings))
    ours_s, (basis, curve) = timed(partial(find_subspace, data, min_change=0, **settings))
    theirs = plain_probe(data.mapped(lambda states: states @ projector))[1]
    ours = plain_probe(data.mapped(Eraser.removing(basis)))[1]
    require_close(f"The probes afterwards ({theirs:.3f} and {ours:.3f})", ours - theirs, 0.02)
    yield Timing("inlp", baseline_s, ours_s, f"{len(data.groups):,} rows, {len(curve)} rounds")


def gender_rows(run: Run) -> LabelledStates:
    """Only gender has enough held-out rows to compare accuracies on."""
    return labelled_states(run.material, "gender", fit_on="both", min_sentences=30)


def plain_inlp(data: LabelledStates, *, max_rounds: int, margin: float) -> np.ndarray:
    identity = projector = np.eye(data.states.shape[1])
    for _ in range(max_rounds):
        weights, accuracy = plain_probe(data.mapped(projector.__rmatmul__))
        if accuracy <= data.majority_rate + margin:
            break
        basis = orth(weights.T)
        projector = projector @ (identity - basis @ basis.T)
    return projector


def plain_probe(data: LabelledStates) -> tuple[np.ndarray, float]:
    """On scaled states and in the primal, which is `LinearSVC` at its fastest here."""
    data = data.standardised()
    states, groups = data.fitting
    weights = compute_sample_weight("balanced", groups)
    svm = LinearSVC(dual=False).fit(states, groups, sample_weight=weights)
    predicted = svm.predict(data.states[data.held_out])
    return svm.coef_, balanced_accuracy_score(data.groups[data.held_out], predicted)
