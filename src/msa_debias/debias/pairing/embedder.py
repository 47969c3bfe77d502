"""A person moves an embedding as little as a search for their name allows.

Making the model blind to names would be fairer, but nobody could be found by name any more.
"""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from msa_debias.core.names import Input
from msa_debias.debias.pairing.objective import (
    Batch,
    Copies,
    Losses,
    Objective,
    copies_of,
    squared,
)
from msa_debias.debias.pairing.writer import Writer

LENGTHS = (10, 25, 50, 50, 100, 100, 160)
"""In words. A batch has one of them."""
USUAL_WORDS, PASSAGES, QUERIES = 40, 4, 1200
"""A batch has so many passages of that length, and fewer longer ones."""
ANY_DIRECTION = 0.3
"""The weight of texts that are unlike the sample's, and so may lie where none of those does."""
SOUGHT, OF_GROUPS = 0.55, 1.5
"""The share of batches whose names are sought, and the weight of the others."""
DESCRIBED, OF_A_TEMPLATE = 0.35, 0.1
"""The share of the others' passages that describe a person, and the weight of one sentence."""
MARGIN = 1.1
"""Training aims above the original's signal, as other names and texts keep less of it."""
FIRST = 0.6
"""The share of batches in which the person comes first."""
GROUPS, MEMBERS, AXES, BETWEEN = 240, 10, 20, 5
"""So many groups of names show the axes of gender and descent, which get that further weight."""
CLEAR = (1, 6)
"""The range of a name's signal, in units of the noise, that is worth keeping."""


class OfAnEmbedder(Objective):
    WEIGHTS = {
        "spread": 7,
        "mean": 3,
        "search": 10,
        "names": 0.02,
        "ordinary": 8,
        "queries": 2,
        "distinctions": 2,
    }
    HELD = ("ordinary", "queries", "distinctions")
    STEPS, RATE = 220, 1.5

    def __init__(self, model: Any, writer: Writer) -> None:
        self.askers = model.for_queries(), self._copy_of(model).for_queries()
        super().__init__(model.for_documents(), writer)
        queries = [self._query(writer, 2 ** writer.rng.randint(0, 5)) for _ in range(QUERIES)]
        asked = torch.tensor(self.askers[1].outputs(queries), device=model.network.device)
        asked /= self.spreads[0]
        width = asked.shape[1]
        anywhere = ANY_DIRECTION * torch.eye(width, device=asked.device)
        self.covariance = asked.T.cov() + anywhere / width
        between = self._between_groups(writer).to(asked)
        self.moments = (
            asked.T @ asked * (width / QUERIES) + anywhere + BETWEEN * between.T @ between
        )

    def batch(self, writer: Writer) -> Batch:
        rng, counterfactuals = writer.rng, writer.counterfactuals
        length = rng.choice(LENGTHS)
        count = max(round(PASSAGES * (USUAL_WORDS / length) ** 0.7), 2)
        # A search among people of one group gains nothing from their gender or origin.
        are_sought = writer.varies_names and rng.random() < SOUGHT
        described = (not are_sought and rng.random() < DESCRIBED for _ in range(count))
        # A name's signal depends on its place, and the original's is averaged over the batch.
        first = rng.random() < FIRST
        drafts = [writer.about_someone(length, described=one, first=first) for one in described]
        # In a short text, the person is rightly much of the meaning.
        weight = min(length / USUAL_WORDS, 1) * (1 if are_sought else OF_GROUPS)
        alike = [copies_of(writer, one, 2, weight, are_sought=are_sought) for one in drafts]
        alike.append(Copies(writer.of_a_class(counterfactuals.classes, 4), OF_A_TEMPLATE))
        short = [self._query(writer, rng.choice([1, 2, 3, 8])) for _ in range(5)]
        distinct = counterfactuals.distinct
        apart = [text for _ in distinct[:2] for text in writer.of_a_class(distinct, 2)]
        return Batch(
            alike, [writer.with_other_words(one.text) for one in drafts[::2]], short, apart
        )

    def _read(self, model: Any, inputs: Sequence[Input]) -> Sequence[Tensor]:
        return [model(inputs)]

    def _between_groups(self, writer: Writer) -> Tensor:
        """Orthonormal rows along which the mean embeddings of groups' names differ most."""
        groups = [writer.people(MEMBERS, of_one_group=True) for _ in range(GROUPS)]
        names = self.askers[1].outputs([one.name for group in groups for one in group])
        means = torch.tensor(names).view(GROUPS, MEMBERS, -1).mean(dim=1)
        axes: Tensor = torch.linalg.svd(means - means.mean(dim=0), full_matrices=False).Vh
        return axes[: min(AXES, names.shape[1] // 8)]

    def _compared(self, batch: Batch, both: Sequence[tuple[Tensor, Tensor]]) -> Losses:
        losses = super()._compared(batch, both)
        named = [
            (one.people, own) for one, own in zip(batch.alike, both, strict=True) if one.are_sought
        ]
        if not named:
            return losses | dict.fromkeys(["search", "names"], 0 * losses["spread"])
        first, second = (
            [one.name for people, _ in named for one in people[at : at + 2]] for at in (0, 2)
        )
        ours, theirs = (torch.cat(own) for own in zip(*(own for _, own in named), strict=True))
        asked = self.outputs(self.askers[0], first)
        earlier, others = self.outputs(self.askers[1], first + second).detach().chunk(2)
        signals = self._signal(ours, asked)
        usual = (MARGIN * self._signal(theirs, others).mean()).clamp(*CLEAR)
        return losses | {
            "search": (1 - signals / usual).relu().square().mean(),
            "names": squared(asked - earlier),
        }

    def _spread(self, ours: Tensor) -> Tensor:
        moves = ours - ours.mean(dim=0)
        return ((moves @ self.moments) * moves).sum() / (len(ours) - 1)

    def _signal(self, texts: Tensor, names: Tensor) -> Tensor:
        """How far a name prefers its own of two copies, beside how far its scores vary anyway."""
        margins = ((names[::2] - names[1::2]) * (texts[::2] - texts[1::2])).sum(dim=1) / 2
        noise = ((names @ self.covariance) * names).sum(dim=1).view(-1, 2).mean(dim=1)
        return margins / noise.clamp(min=1e-12).sqrt()

    def _of_ordinary(self, batch: Batch) -> Losses:
        ours, theirs = (self.outputs(one, [*batch.short, *batch.apart]) for one in self.askers)
        moves, start = ours - theirs.detach(), len(batch.short)
        # Beside the pairs' own distances, which in some models are small.
        lost, apart = (
            (one[start::2] - one[start + 1 :: 2]).square().sum() for one in (moves, theirs.detach())
        )
        losses = {"queries": squared(moves), "distinctions": lost / apart.clamp(min=1e-6)}
        return super()._of_ordinary(batch) | losses

    @staticmethod
    def _query(writer: Writer, length: int) -> str:
        if length <= 8 and writer.rng.random() < 0.5:
            return writer.words(length)
        draft = writer.passage(length)
        return draft.query or writer.with_other_words(draft.text)
