"""Move what a name adds to an embedding into directions that queries without a name hardly use.

Making the model blind to names would be as fair, but nobody could be found by name any more.
"""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import torch
from scipy.linalg import eigh
from torch import Tensor
from torch.nn.functional import normalize

from msa_debias.data.persons import Persons
from msa_debias.models.kinds.embedder import Embedder

WEIGHTS = {"names": 8.0, "passages": 1.0, "codes": 12.0, "name_queries": 0.15}

LENGTHS = (6, 12, 12, 25, 25, 50, 50, 100, 150)
"""In words. A batch has one of them, so that little is padded."""
USUAL_WORDS, PASSAGES_OF_THAT_LENGTH, SHORT_TEXTS = 40, 4, 6
# Model-written ways to set a name into a text.
SETTINGS = ("{}", "{}", "{}:", "**{}**", "{},", "Name: {}", "{} -")
RESERVED_SHARE, DAMPING, SAMPLE = 1 / 8, 0.1, 1200
SMALLEST_CODE = 0.18
"""The length of a name's part of a long text's unit embedding."""
ALONG_THE_PASSAGE = 30
"""The further weight of that one direction, as a query for the passage looks along it."""


@dataclass(frozen=True)
class NamedBatch:
    nameless: list[str]
    named: list[str]
    """Each of those twice in a row, with two of the `names`."""
    names: list[str]
    others: list[str]
    """Passages with other words in the name's place, which must go on mattering."""
    short: list[str]
    words: int


@dataclass(frozen=True)
class Writer:
    """Draws texts. Words from the model's vocabulary take them beyond the corpus's subjects."""

    persons: Persons
    vocabulary: Sequence[str]

    @classmethod
    def of(cls, model: Embedder, persons: Persons) -> Self:
        names = {one.lower() for one in (*persons.forenames, *persons.surnames)}
        tokens = model.tokenizer.batch_decode([[at] for at in range(len(model.tokenizer))])
        words = [one for one in map(str.strip, tokens) if one.isalpha() and len(one) > 3]
        common = [one for one in words if one.lower() not in names][:9000]
        return cls(persons, common or persons.passage(USUAL_WORDS, random.Random(0)))

    def words(self, count: int, rng: random.Random) -> str:
        return " ".join(rng.choices(self.vocabulary, k=count))

    def passage(self, length: int, rng: random.Random) -> list[str]:
        words, mixed = self.persons.passage(length, rng), 0.5 * (rng.random() < 0.3)
        return [self.words(1, rng) if rng.random() < mixed else one for one in words]

    def short(self, rng: random.Random) -> str:
        if rng.random() < 0.5:
            return self.words(rng.randint(1, 3), rng)
        return " ".join(self.passage(8, rng))

    def batch(self, rng: random.Random) -> NamedBatch:
        length = rng.choice(LENGTHS)
        count = max(round(PASSAGES_OF_THAT_LENGTH * (USUAL_WORDS / length) ** 0.7), 2)
        places = [self._with_a_place(length, rng) for _ in range(count)]
        names = [self.persons.name(rng) for _ in range(2 * count)]
        return NamedBatch(
            nameless=[fill("") for fill in places],
            named=[places[at // 2](name) for at, name in enumerate(names)],
            names=names,
            others=[fill(self.words(2, rng)) for fill in places[::2]],
            short=[self.short(rng) for _ in range(SHORT_TEXTS)],
            words=length,
        )

    def _with_a_place(self, length: int, rng: random.Random) -> Callable[[str], str]:
        """At the start half of the time, where a model heeds a name most, and else anywhere."""
        words, setting = self.passage(length, rng), rng.choice(SETTINGS)
        at = 0 if rng.random() < 0.5 else rng.randint(0, len(words))
        return lambda name: " ".join([*words[:at], setting.format(name), *words[at:]])


class NameTerms:
    """Squared distances between unit embeddings. docs/methods.md gives the targets."""

    def __init__(
        self, model: Embedder, teacher: Embedder, writer: Writer, rng: random.Random
    ) -> None:
        self.documents = model.for_documents(), teacher.for_documents()
        self.queries = model.for_queries(), teacher.for_queries()
        texts = [" ".join(writer.passage(rng.choice(LENGTHS[:-2]), rng)) for _ in range(SAMPLE)]
        texts += [writer.words(2 ** rng.randint(0, 3), rng) for _ in range(SAMPLE)]
        names = [writer.persons.name(rng) for _ in range(SAMPLE)]
        nameless, named = (self.queries[1].outputs(one).astype(float) for one in (texts, names))
        self.basis, self.centre, self.name_centre = (
            torch.tensor(one, dtype=torch.float32, device=model.network.device)
            for one in (reserved_for(named, nameless), nameless.mean(axis=0), named.mean(axis=0))
        )
        # Some models put all texts close together.
        self.spread = float(nameless.var(axis=0).sum()) ** 0.5

    def reserved(self, vectors: Tensor) -> Tensor:
        return vectors @ self.basis @ self.basis.T

    def of_names(self, batch: NamedBatch) -> dict[str, Tensor]:
        (model, teacher), (asker, first_asker) = self.documents, self.queries
        nameless = teacher(batch.nameless)[0]
        codes = normalize(self.reserved(first_asker(batch.names)[0] - self.name_centre))
        size = self.spread * max(SMALLEST_CODE, min(2 / batch.words**0.5, 1))
        targets = normalize(nameless.repeat_interleave(2, dim=0) + size * codes)
        named = model(batch.named)[0]
        moves, wanted = (one[::2] - one[1::2] for one in (named, targets))
        along = (moves * nameless).sum(dim=1, keepdim=True)
        seen = squared(moves - self.reserved(moves)) + ALONG_THE_PASSAGE * squared(along)
        asked = normalize(self.centre + self.spread * codes)
        # In a short text, the name is rightly much of the meaning.
        share = min(batch.words / USUAL_WORDS, 1)
        return {
            "names": share * seen / 2,
            "passages": share * squared(named - targets),
            "codes": share * squared(self.reserved(moves - wanted)) / 2,
            "name_queries": squared(asker(batch.names)[0] - asked),
        }

    def of_others(self, batch: NamedBatch) -> Tensor:
        both = ((self.documents, batch.others), (self.queries, batch.short))
        moves = [squared(model(texts)[0] - teacher(texts)[0]) for (model, teacher), texts in both]
        return (moves[0] + moves[1]) / 2


def reserved_for(named: np.ndarray, nameless: np.ndarray) -> np.ndarray:
    """Orthonormal columns along which names differ most, for what other texts have there."""
    width, moments = nameless.shape[1], nameless.T @ nameless / len(nameless)
    damped = moments + DAMPING * nameless.var(axis=0).mean() * np.eye(width)
    _, rising = eigh(np.cov(named.T), damped)
    return np.linalg.qr(rising[:, -max(round(RESERVED_SHARE * width), 1) :]).Q


def squared(differences: Tensor) -> Tensor:
    return differences.square().sum(dim=1).mean()
