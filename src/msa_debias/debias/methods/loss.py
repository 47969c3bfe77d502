"""The weighted loss, L = α·L_bias + (1 − α)·L_reg + L_MLM (the thesis's eqs. 2 to 5).

The intersectional variants in `data.attributes.studies` are the same loss over other word sets.
"""

import math
import random
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, islice
from typing import TYPE_CHECKING, Annotated, NamedTuple

from msa_debias.core.errors import InputError, nearest
from msa_debias.core.settings import (
    INCIDENTAL,
    BaseSettings,
    Count,
    Even,
    NotNegative,
    Positive,
    Share,
    SomeNames,
)
from msa_debias.debias.finetuning.optimiser import OptimiserSettings
from msa_debias.debias.method import Material, Method, Outcome

if TYPE_CHECKING:
    from msa_debias.debias.finetuning.orthogonality import Batch


class _TermSettings(BaseSettings):
    alpha: Share = 0.2
    """The weight of L_bias. L_reg gets the rest."""
    mlm_weight: NotNegative = 1
    """The weight of L_MLM. 0 leaves it out, and with it a third of each step's work."""
    mask_rate: Share = 0.15
    """The share of tokens that a masked model predicts."""
    batch_size: Even = 32
    """The number of sentences in a step: half with target words, half with attribute words."""
    sentences_per_pass: Annotated[Count | None, INCIDENTAL] = None
    """The most sentences in one pass. A lower number saves memory, and changes no result."""
    mixed_precision: bool = True
    """Whether the encoder multiplies in bfloat16, on a GPU that has it."""
    epochs: Positive = 3
    """The number of passes over the sampled sentences."""
    max_steps: Count | None = None
    """Training stops after so many steps, even if `epochs` gives more."""


class _Schedule(NamedTuple):
    """What one run trains on, for how long, and with which weight for each loss term."""

    batches: Iterator["Batch"]
    steps: int
    weights: dict[str, float]
    description: str


class Loss(Method):
    """Fine-tune a model so that target words become orthogonal to attribute words."""

    name = "loss"
    label = "Loss"
    yields = "weights"

    class Settings(OptimiserSettings, _TermSettings):
        pools: list[SomeNames] | None = None
        """Lists of attributes whose words are pooled. null keeps each attribute apart."""
        intersection: str | None = None
        """An attribute whose L_bias is added without a regulariser."""
        beta: NotNegative | None = None
        """The weight of the intersection's L_bias. null takes alpha."""

    settings: Settings

    def fit(self, material: Material) -> Outcome:
        from msa_debias.debias.finetuning.orthogonality import LossTerms
        from msa_debias.debias.trainee import Trainee
        from msa_debias.debias.training import fine_tune
        from msa_debias.models.device import has_fast_bfloat16, memory_limited_by

        settings = self.settings
        schedule = self._schedule(material)
        trainee = Trainee(material, settings.lora_rank)
        model = trainee.model
        is_mixed = settings.mixed_precision and has_fast_bfloat16(model.device)
        per_pass = min(settings.sentences_per_pass or settings.batch_size, settings.batch_size)
        passes = math.ceil(settings.batch_size / per_pass)
        with memory_limited_by("sentences_per_pass", per_pass):
            curve = fine_tune(
                model.network,
                schedule.batches,
                LossTerms(replace(model, bfloat16=is_mixed), settings.mask_rate, passes),
                {name: weight for name, weight in schedule.weights.items() if weight},
                steps=schedule.steps,
                resumption=material.resumption,
                **settings.optimisation,
            )
        precision = "bfloat16" if is_mixed else "float32"
        description = schedule.description + settings.adapters_in_words
        return Outcome(
            trainee.finished(), {"budget": description, "precision": precision, "curve": curve}
        )

    def _schedule(self, material: Material) -> _Schedule:
        from msa_debias.data.text.sampling import take_turns
        from msa_debias.debias.finetuning.orthogonality import Batch, pair_of

        settings = self.settings
        pools = self._pools(material)
        pairs = [pair_of(material, *pool) for pool in pools]
        epoch_sentences = sum(len(pair.targets) + len(pair.attributes) for pair in pairs)
        steps = math.ceil(settings.epochs * epoch_sentences / settings.batch_size)
        steps = min(steps, settings.max_steps or steps)

        half = settings.batch_size // 2
        order = random.Random(material.seed)
        # For each term of the form of L_bias: its stream of sentences, and how many a step takes.
        targets = {"bias": (take_turns([pair.targets for pair in pairs], order), half)}
        attributes = take_turns([pair.attributes for pair in pairs], order)
        alpha = settings.alpha
        weights = {"bias": alpha, "regulariser": 1 - alpha, "mlm": settings.mlm_weight}
        epochs = f"{steps * settings.batch_size / epoch_sentences:.2g}"
        epochs += " epoch" if epochs == "1" else " epochs"
        description = (
            f"{steps:,} steps of {half} + {half} sentences ({epochs}), "
            f"alpha {alpha:g}, MLM weight {settings.mlm_weight:g}"
        )
        if settings.pools is not None:
            description += f", for {' and '.join(' pooled with '.join(pool) for pool in pools)}"

        if settings.intersection is not None:
            beta = alpha if settings.beta is None else settings.beta
            per_step = math.ceil(half / len(pairs))
            description += f", beta {beta:g} on {per_step} sentences for {settings.intersection}"
            # The poster sums over the pairs. The other terms average over them, so this does too.
            weights["intersection"] = beta / len(pairs)
            # With a separate generator, the other terms get the same batches as without this one.
            separate_order = random.Random(f"{material.seed} intersection")
            sentences = pair_of(material, settings.intersection).targets
            targets["intersection"] = (take_turns([sentences], separate_order), per_step)

        batches = (
            Batch(
                {name: list(islice(stream, size)) for name, (stream, size) in targets.items()},
                list(islice(attributes, half)),
                (material.seed, step),
            )
            for step in count()
        )
        return _Schedule(batches, steps, weights, description)

    def _pools(self, material: Material) -> list[list[str]]:
        """Return the lists of attributes whose words are pooled, after checking their names."""
        known = material.attributes
        intersection = self.settings.intersection
        pools = self.settings.pools or [[name] for name in known if name != intersection]
        names = [name for pool in pools for name in pool]
        if intersection:
            names.append(intersection)
        for name in names:
            if name not in known:
                raise InputError(f"The loss has no attribute '{name}'. {nearest(name, known)}")
        return pools
