"""R-LACE, beside alternating gradient steps with a full eigendecomposition at each."""

import math
from collections.abc import Iterator
from functools import partial

import numpy as np
import torch
from harness import Run, Timing, require_close, timed
from inlp import gender_rows
from scipy.optimize import brentq
from torch import Tensor
from torch.nn.functional import cross_entropy

from msa_debias.core.eraser import Eraser
from msa_debias.debias.erasure.probe import LabelledStates, fit_probe
from msa_debias.debias.methods.rlace import find_subspace

GAME = ("rank", "max_steps", "classifier_rate", "adversary_rate", "weight_decay", "tolerance")
BATCH_SIZE, MARGIN, PATIENCE_SECONDS = 256, 0.02, 150


def compare(run: Run) -> Iterator[Timing]:
    data = gender_rows(run)
    settings = {key: run.config["settings"]["rlace"][key] for key in GAME}
    solve = partial(find_subspace, data, **settings)
    # Both are warmed up, as a first call can take twice as long.
    solve(random=np.random.default_rng(0))
    next(plain_game(data, batches=1))
    ours_s, (basis, curve) = timed(partial(solve, random=np.random.default_rng(0)))
    ours = probe_without(data, basis)
    for stage, batches in {
        "rlace": math.ceil(len(data.fitting[1]) / BATCH_SIZE),
        "rlace-full-batch": 1,
    }.items():
        game = plain_game(data, batches=batches)
        seconds, steps, theirs = 0.0, 0, 1.0
        # Only the steps are timed, and not the probes that tell the baseline when to stop.
        while theirs > ours + MARGIN and seconds < PATIENCE_SECONDS:
            epoch_s, basis = timed(game.__next__)
            seconds, steps = seconds + epoch_s, steps + batches
            theirs = probe_without(data, basis)
        require_close(
            f"The probes afterwards ({theirs:.3f} and {ours:.3f})", max(theirs - ours, 0), MARGIN
        )
        problem = f"{len(data.groups):,} rows; {steps} steps against {len(curve)}"
        yield Timing(stage, seconds, ours_s, problem)


def probe_without(data: LabelledStates, basis: np.ndarray) -> float:
    return fit_probe(data.mapped(Eraser.removing(basis))).accuracy


def plain_game(data: LabelledStates, *, batches: int) -> Iterator[np.ndarray]:
    """Gives the direction to remove after each epoch. It has our scaling and weight decay."""
    rate = 1 / batches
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
    descent = torch.optim.SGD(classifier.parameters(), rate, weight_decay=0.5)
    ascent = torch.optim.SGD([removed], rate / first_gradient_squared.item(), maximize=True)
    generator = torch.Generator().manual_seed(0)
    while True:
        for batch in torch.randperm(len(states), generator=generator).chunk(batches):
            for player in (descent, ascent):
                weight = classifier.weight - classifier.weight @ removed
                logits = states[batch] @ weight.T + classifier.bias
                total = cross_entropy(logits, labels[batch], balance, reduction="sum")
                player.zero_grad()
                (total * batches / len(sizes)).backward()
                player.step()
            removed.data, top = onto_fantope((removed + removed.T).detach() / 2)
        yield top.double().numpy()


def onto_fantope(matrix: Tensor) -> tuple[Tensor, Tensor]:
    """Of rank 1. Also gives the top eigenvector."""
    eigenvalues, eigenvectors = torch.linalg.eigh(matrix)
    values = eigenvalues.double().numpy()
    shift = brentq(lambda shift: np.clip(values - shift, 0, 1).sum() - 1, values[0] - 1, values[-1])
    return eigenvectors * (eigenvalues - shift).clamp(0, 1) @ eigenvectors.T, eigenvectors[:, -1:]
