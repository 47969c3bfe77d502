"""Fine-tune a network on a weighted sum of loss terms, and record each term and its gradient."""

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
"""The loss terms of each forward pass. A generator keeps only one pass's graph in memory."""

_GRADIENT_NORM = "gradient"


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
    """Train a network in place with AdamW, with a linear warm-up and a linear decay.

    A resumed run draws the earlier batches again and skips them. So every random choice must be
    made in `batches`, and none in `terms_of`.

    Args:
        network: Its parameters that require gradients are trained.
        batches: At least `steps` batches, of any type.
        terms_of: Takes a batch and the names of the loss terms that are wanted. For each forward
            pass, it yields a mapping from names to scalar tensors. The passes' values are added.
        weights: The weight of each loss term, by its name.
        steps: The number of updates.
        resumption: Where and how often to save the state. If the file exists, training carries on
            from it. Pass `material.resumption`.
        **optimisation: Any fields of `OptimiserSettings`, such as `learning_rate`.

    Returns:
        One dictionary for each step, with the `step`, each unweighted loss term before the update,
        and the norm of the `gradient`. Every `gradient_log_every` steps and at the last one, it
        also has the norm of each weighted term's gradient, as `<name>_gradient`.

    Raises:
        InputError: If a keyword is unknown, or if a loss or a gradient is NaN or infinite.
        SystemExit: After SIGTERM, once the state is saved. This needs a `resumption`.

    Example:
        >>> from itertools import repeat
        >>> network = torch.nn.Linear(2, 1)
        >>> def terms_of(batch, names):
        ...     yield {"error": (network(batch) - 5).square().mean()}
        >>> batches = repeat(torch.ones(4, 2))
        >>> curve = fine_tune(network, batches, terms_of, {"error": 1}, steps=9, learning_rate=0.1)
        >>> curve[-1]["error"] < curve[0]["error"]
        True
    """
    parameters = [parameter for parameter in network.parameters() if parameter.requires_grad]
    settings = OptimiserSettings.given(**optimisation)
    optimiser = torch.optim.AdamW(
        parameters, settings.learning_rate, weight_decay=settings.weight_decay, fused=True
    )
    on_cpu = parameters[0].is_cpu
    with Checkpoints(resumption, network, optimiser) as checkpoints:
        curve = checkpoints.restore()
        remaining = islice(batches, len(curve), None)
        pending: list[dict[str, Tensor]] = []
        for step in progress(range(len(curve), steps), "Training", "steps"):
            batch = next(remaining)
            is_last = step == steps - 1
            is_logged = is_last or step % settings.gradient_log_every == 0
            with quick_products(parameters[0].device):
                if is_logged:
                    passes = {name: terms_of(batch, [name]) for name in weights}
                    record = _backward_by_term(passes, weights, parameters)
                else:
                    record = _backward(terms_of(batch, weights), weights)
            record[_GRADIENT_NORM] = torch.nn.utils.clip_grad_norm_(parameters, settings.clip_norm)
            rate_share = min((step + 1) / max(settings.warmup_steps, 1), 1 - step / steps)
            optimiser.param_groups[0]["lr"] = settings.learning_rate * rate_share
            optimiser.step()
            optimiser.zero_grad()

            # Reading a value makes the CPU wait for the GPU, so that is done only now and then.
            pending.append(record)
            is_saved = checkpoints.is_due() and not is_last
            if on_cpu or is_logged or is_saved:
                _move_to_curve(pending, curve)
            if is_saved:
                checkpoints.save(curve)
    return curve


def _backward(passes: Passes, weights: Mapping[str, float]) -> dict[str, Tensor]:
    """Accumulate the gradient of the weighted loss, and return the unweighted terms."""
    record: dict[str, Tensor] = {}
    for losses in passes:
        torch.stack([weights[name] * loss for name, loss in losses.items()]).sum().backward()
        for name, loss in losses.items():
            record[name] = loss.detach() + record.get(name, 0)
    return record


def _backward_by_term(
    passes: Mapping[str, Passes], weights: Mapping[str, float], parameters: list[torch.nn.Parameter]
) -> dict[str, Tensor]:
    """Accumulate the same gradient as `_backward`, but term by term, to record each one's norm."""
    record: dict[str, Tensor] = {}
    sums: dict[Tensor, Tensor] = {}
    for name, term_passes in passes.items():
        record |= _backward(term_passes, weights)
        gradients = {
            parameter: parameter.grad for parameter in parameters if parameter.grad is not None
        }
        record[f"{name}_gradient"] = torch.nn.utils.get_total_norm(gradients.values())
        for parameter, gradient in gradients.items():
            sums[parameter] = gradient.add_(sums.get(parameter, 0))
            parameter.grad = None
    for trained, gradient in sums.items():
        trained.grad = gradient
    return record


def _move_to_curve(unread: list[dict[str, Tensor]], curve: Curve) -> None:
    """Move the unread records to the curve. Raise an `InputError` if a value is not finite."""
    for record in unread:
        step = len(curve)
        values = {name: value.item() for name, value in record.items()}
        for name, value in values.items():
            if not math.isfinite(value):
                is_gradient = name.endswith(_GRADIENT_NORM)
                what = "The loss's gradient" if is_gradient else f"The {name} loss"
                hint = "Lower the method's `learning_rate`" if step else "Check the model's weights"
                raise InputError(
                    f"{what} is NaN or infinite at step {step}, so no model was saved. {hint}."
                )
        curve.append({"step": step, **values})
    unread.clear()


def evaluate(model: LanguageModel, losses: Mapping[str, LossTerm]) -> dict[str, Tensor]:
    """Return each loss term's mean over its sentences, from one forward pass for all terms."""
    starts = np.cumsum([0, *(len(loss.tokens.ids) for loss in losses.values())])
    at = [start + loss.at for start, loss in zip(starts, losses.values(), strict=False)]
    tokens = Tokens.joined([loss.tokens for loss in losses.values()])
    states = model.states(tokens, np.concatenate(at), every_layer=True)
    states_by_term = torch.split(states, [len(positions) for positions in at], dim=1)
    return {
        name: loss.total(term_states) / len(loss.tokens.lengths)
        for (name, loss), term_states in zip(losses.items(), states_by_term, strict=True)
    }


_SeededSentences = Sequence[tuple[str, Sequence[int]]]
"""A batch of sentences, each with the seed that chooses its masked tokens."""


def pretrain(
    model: LanguageModel,
    batches: Iterable[_SeededSentences],
    material: Material,
    settings: PretrainingSettings,
) -> Curve:
    """Continue the model's pretraining on the given sentences, and return the loss curve."""

    def losses(batch: _SeededSentences, _: Collection[str]) -> Iterator[dict[str, Tensor]]:
        texts, seeds = zip(*batch, strict=True)
        # Dropout is seeded by the batch, so that a resumed run draws the same.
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
