"""Further pretraining, on whatever sentences a method gives."""

from collections.abc import Collection, Iterable, Iterator, Sequence

import numpy as np
import torch
from torch import Tensor

from msa_debias.debias.method import Curve, Material
from msa_debias.debias.objective import evaluate
from msa_debias.debias.optimiser import PretrainingSettings
from msa_debias.debias.training import fine_tune
from msa_debias.models.device import memory_limited_by
from msa_debias.models.language_model import LanguageModel

Batch = Sequence[tuple[str, Sequence[int]]]
"""Each sentence, with the seed of its masks."""


def pretrain(
    model: LanguageModel,
    batches: Iterable[Batch],
    material: Material,
    settings: PretrainingSettings,
) -> Curve:
    def terms(batch: Batch, _: Collection[str]) -> Iterator[dict[str, Tensor]]:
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
            terms,
            {"mlm": 1},
            steps=settings.steps,
            resumption=material.resumption,
            **settings.optimisation,
        )
