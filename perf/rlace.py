"""R-LACE, beside alternating gradient steps with a full eigendecomposition at each."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
import torch
from harness import Run, Timing, require_close, timed
from inlp import gender_rows
from scipy.optimize import brentq
from torch import Tensor
from torch.nn.functional import cross_entropy

from msa_debias.debias.erasure.probe import LabelledStates
from msa_debias.debias.methods.rlace import find_subspace

GAME = ("rank", "max_steps", "classifier_rate", "adversary_rate", "weight_decay", "tolerance")


def compare(run: Run) -> Iterator[Timing]:
    """Both play until the classifier and its gradient are under one share of the first gradient."""
    data = gender_rows(run)
    settings = {key: run.config["settings"]["rlace"][key] for key in GAME}
    solve = partial(find_subspace, data, random=np.random.default_rng(0), **settings)
    ours_s, (basis, curve) = timed(solve)
    baseline_s, (direction, steps) = timed(partial(plain_game, data, settings["tolerance"]))
    require_close("The directions", 1 - abs(basis.T @ direction).item(), 1e-3)
    problem = f"{len(data.groups):,} rows; {steps} steps against {len(curve)}"
    yield Timing("rlace", baseline_s, ours_s, problem)


def plain_game(data: LabelledStates, tolerance: float) -> tuple[np.ndarray, int]:
    """Return the direction to remove, and the number of steps. It has our scaling and rates."""
    rows, groups = data.standardised().fitting
    _, classes, sizes = np.unique(groups, return_inverse=True, return_counts=True)
    states, labels = torch.tensor(rows), torch.tensor(classes)
    balance, width = torch.tensor(1 / sizes, dtype=torch.float32), rows.shape[1]
    gap = states[labels == 0].mean(0) - states[labels == 1].mean(0)
    first_gradient_squared = gap.square().sum() / 8

    classifier = torch.nn.Linear(width, len(sizes))
    for weights in classifier.parameters():
        torch.nn.init.zeros_(weights)
    removed = (torch.eye(width) / width).requires_grad_()
    descent = torch.optim.SGD(classifier.parameters(), 1, weight_decay=0.5)
    ascent = torch.optim.SGD([removed], 1 / first_gradient_squared.item(), maximize=True)

    def play(player: torch.optim.SGD) -> None:
        weight = classifier.weight - classifier.weight @ removed
        total = cross_entropy(states @ weight.T + classifier.bias, labels, balance, reduction="sum")
        player.zero_grad()
        (total / len(sizes)).backward()
        player.step()

    steps, left = 0, first_gradient_squared
    while left > tolerance**2 * first_gradient_squared:
        play(descent)
        steps += 1
        weight: Any = classifier.weight
        left = max(weight.square().sum(), weight.grad.square().sum())
        play(ascent)
        removed.data, top = onto_fantope((removed + removed.T).detach() / 2)
    return top.double().numpy(), steps


def onto_fantope(matrix: Tensor) -> tuple[Tensor, Tensor]:
    """Of rank 1. Also gives the top eigenvector."""
    eigenvalues, eigenvectors = torch.linalg.eigh(matrix)
    values = eigenvalues.double().numpy()
    shift = brentq(lambda shift: np.clip(values - shift, 0, 1).sum() - 1, values[0] - 1, values[-1])
    return eigenvectors * (eigenvalues - shift).clamp(0, 1) @ eigenvectors.T, eigenvectors[:, -1:]
