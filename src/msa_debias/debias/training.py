"""Fine-tune on a weighted sum of terms, recording each term and its pull on the weights."""

import math
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, TypeVar

import numpy as np
import torch
from torch import Tensor

from msa_debias.core.diagnostics import Curve
from msa_debias.core.errors import InputError
from msa_debias.core.progress import progress
from msa_debias.debias.finetuning.checkpoints import Checkpoints
from msa_debias.debias.finetuning.optimiser import OptimiserSettings, PretrainingSettings
from msa_debias.debias.method import Material, Resumption
from msa_debias.models.device import memory_limited_by, quick_products
from msa_debias.models.language.language_model import LanguageModel, LossTerm
from msa_debias.models.networks.tokens import Tokens

Batch = TypeVar("Batch")
Passes = Iterable[Mapping[str, Tensor]]
"""Parts of some terms, made one at a time so that only one graph is in memory."""

_NORM = "gradient"


def fine_tune(
    network: torch.nn.Module,
    batches: Iterable[Batch],
    terms_of: Callable[[Batch, Collection[str]], Passes],
    weights: Mapping[str, float],
    *,
    steps: int,
    resumption: Resumption | None = None,
    **optimisation: Any,
) -> Curve:
    """AdamW with linear warm-up and decay. Gives each step's terms, unweighted, before its update.

    `optimisation` has the keys of `OptimiserSettings`. A resumed run draws the earlier batches
    again and drops them. So all chance must lie in `batches`, and none in `terms_of`.
    """
    parameters = [weights for weights in network.parameters() if weights.requires_grad]
    settings = OptimiserSettings.given(**optimisation)
    optimiser = torch.optim.AdamW(
        parameters, settings.learning_rate, weight_decay=settings.weight_decay, fused=True
    )
    on_cpu = parameters[0].is_cpu
    with Checkpoints(resumption, network, optimiser) as checkpoints:
        curve = checkpoints.restore()
        remaining = islice(batches, len(curve), None)
        unread: list[dict[str, Tensor]] = []
        for step in progress(range(len(curve), steps), "Training", "steps"):
            batch, last = next(remaining), step == steps - 1
            logged = last or step % settings.gradient_log_every == 0
            with quick_products(parameters[0].device):
                if logged:
                    passes = {name: terms_of(batch, [name]) for name in weights}
                    record = _backward_apart(passes, weights, parameters)
                else:
                    record = _backward(terms_of(batch, weights), weights)
            record[_NORM] = torch.nn.utils.clip_grad_norm_(parameters, settings.clip_norm)
            share = min((step + 1) / max(settings.warmup_steps, 1), 1 - step / steps)
            optimiser.param_groups[0]["lr"] = settings.learning_rate * share
            optimiser.step()
            optimiser.zero_grad()

            # Reading a value makes the CPU wait for the GPU, so that is done only now and then.
            unread.append(record)
            due = checkpoints.is_due() and not last
            if on_cpu or logged or due:
                _read(unread, curve)
            if due:
                checkpoints.save(curve)
    return curve


def _backward(passes: Passes, weights: Mapping[str, float]) -> dict[str, Tensor]:
    record: dict[str, Tensor] = {}
    for losses in passes:
        torch.stack([weights[name] * loss for name, loss in losses.items()]).sum().backward()
        for name, loss in losses.items():
            record[name] = loss.detach() + record.get(name, 0)
    return record


def _backward_apart(
    passes: Mapping[str, Passes], weights: Mapping[str, float], parameters: list[torch.nn.Parameter]
) -> dict[str, Tensor]:
    """The same gradient, taken term by term to record each one's norm."""
    record: dict[str, Tensor] = {}
    sums: dict[Tensor, Tensor] = {}
    for name, own in passes.items():
        record |= _backward(own, weights)
        gradients = {part: part.grad for part in parameters if part.grad is not None}
        record[f"{name}_gradient"] = torch.nn.utils.get_total_norm(gradients.values())
        for part, gradient in gradients.items():
            sums[part], part.grad = gradient.add_(sums.get(part, 0)), None
    for summed, gradient in sums.items():
        summed.grad = gradient
    return record


def _read(unread: list[dict[str, Tensor]], curve: Curve) -> None:
    """Move records to the curve, and stop at the first that is not finite."""
    for record in unread:
        step, values = len(curve), {name: value.item() for name, value in record.items()}
        for name, value in values.items():
            if not math.isfinite(value):
                what = "The loss's gradient" if name.endswith(_NORM) else f"The {name} loss"
                hint = "Lower the method's `learning_rate`" if step else "Check the model's weights"
                raise InputError(
                    f"{what} is NaN or infinite at step {step}, so no model was saved. {hint}."
                )
        curve.append({"step": step, **values})
    unread.clear()


def evaluate(model: LanguageModel, losses: Mapping[str, LossTerm]) -> dict[str, Tensor]:
    """Each term's mean over its sentences."""
    starts = np.cumsum([0, *(len(loss.tokens.ids) for loss in losses.values())])
    at = [start + loss.at for start, loss in zip(starts, losses.values(), strict=False)]
    tokens = Tokens.joined([loss.tokens for loss in losses.values()])
    states = model.states(tokens, np.concatenate(at), every_layer=True)
    own = torch.split(states, [len(positions) for positions in at], dim=1)
    return {
        name: loss.total(its_states) / len(loss.tokens.lengths)
        for (name, loss), its_states in zip(losses.items(), own, strict=True)
    }


_Seeded = Sequence[tuple[str, Sequence[int]]]
"""Each sentence, with the seed of its masks."""


def pretrain(
    model: LanguageModel,
    batches: Iterable[_Seeded],
    material: Material,
    settings: PretrainingSettings,
) -> Curve:
    """Further pretraining, on whatever sentences a method gives."""

    def losses(batch: _Seeded, _: Collection[str]) -> Iterator[dict[str, Tensor]]:
        texts, seeds = zip(*batch, strict=True)
        # Any dropout follows from the batch, so that a resumed run draws the same.
        torch.manual_seed(np.random.SeedSequence(seeds[0]).generate_state(1).item())
        loss = model.training_loss(model.tokenize(texts), settings.mask_rate, seeds)
        yield evaluate(model, {"mlm": loss})

    limit = memory_limited_by("batch_size", settings.batch_size, is_harmless=False)
    with limit, torch.random.fork_rng():
        return fine_tune(
            model.network,
            batches,
            losses,
            {"mlm": 1},
            steps=settings.steps,
            resumption=material.resumption,
            **settings.optimisation,
        )
