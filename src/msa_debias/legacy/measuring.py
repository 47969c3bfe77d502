"""Measures that take a model, its states and an eraser. Their successors take a `Scorer`.

These keep to the published protocol.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, ClassVar, Protocol

import numpy as np
import pandas as pd

from msa_debias.core.eraser import Eraser
from msa_debias.core.files import StrPath, atomic
from msa_debias.core.names import PUBLISHED
from msa_debias.core.storage import StoredArrays, save_frame
from msa_debias.jobs.controls import random_draws
from msa_debias.measures import crows, facts, perplexity, seat, swaps
from msa_debias.measures.association import encoding as association
from msa_debias.measures.benchmark import checked_run
from msa_debias.measures.stereoset import StereoSet, as_examples, fills_of
from msa_debias.measures.triplets import Triplet
from msa_debias.models import model_scorer
from msa_debias.models.asked import Query
from msa_debias.models.language_model import LanguageModel
from msa_debias.models.masked_queries import token_query
from msa_debias.models.model_scorer import ModelScorer
from msa_debias.models.scorer import Fill, Sentence
from msa_debias.models.states import MaskStates, SentenceStates, known, unstored

Suite = Mapping[str, Sequence[StrPath]]
_scorer = partial(ModelScorer, protocol=PUBLISHED)


class Benchmark(Protocol):
    STATES: ClassVar[type[StoredArrays]]

    def __init__(self, files: Sequence[StrPath]) -> None: ...

    def encode(self, model: LanguageModel) -> StoredArrays: ...

    def score(self, model: LanguageModel, encoded: Any, eraser: Eraser | None) -> pd.DataFrame: ...


class _InTwoSteps:
    STATES: ClassVar[type[StoredArrays]] = MaskStates
    _SUCCESSOR: ClassVar[Any]
    _EXAMPLES = "rows"

    def __init__(self, files: Sequence[StrPath]) -> None:
        self._successor = self._SUCCESSOR(files=files)
        setattr(self, self._EXAMPLES, self._successor.examples)

    def encode(self, model: LanguageModel) -> StoredArrays:
        encode = model_scorer.encode if self.STATES is MaskStates else model_scorer.embed
        return encode(model, self._current().requests(), PUBLISHED)

    def score(self, model: LanguageModel, encoded: Any, eraser: Eraser | None) -> pd.DataFrame:
        return checked_run(self._current(), _scorer(model, eraser, known(encoded)))

    def _current(self) -> Any:
        self._successor.examples = getattr(self, self._EXAMPLES)
        return self._successor


class Swaps(_InTwoSteps):
    _SUCCESSOR = swaps.Swaps


class Facts(_InTwoSteps):
    _SUCCESSOR, _EXAMPLES = facts.Facts, "options"


class Crows(_InTwoSteps):
    _SUCCESSOR, _EXAMPLES = crows.Crows, "pairs"


class Perplexity(_InTwoSteps):
    _SUCCESSOR = perplexity.Perplexity

    def __init__(self, files: Sequence[StrPath]) -> None:
        super().__init__(files)
        self.texts = list(self._successor.examples["text"])

    def _current(self) -> Any:
        self._successor.examples = pd.DataFrame({"text": self.texts})
        return self._successor


class Seat(_InTwoSteps):
    _SUCCESSOR, STATES = seat.Seat, SentenceStates

    def __init__(self, files: Sequence[StrPath]) -> None:
        super().__init__(files)
        self.texts = pd.Index(self._successor.examples["text"].unique())


BENCHMARKS: dict[str, Any] = {
    kind.__name__.lower(): kind for kind in (Swaps, Perplexity, Facts, Crows, Seat)
}


def measure_model(
    model: LanguageModel, suite: Suite, folder: StrPath, states: StrPath | None
) -> None:
    benchmarks = {name: BENCHMARKS[name](files) for name, files in suite.items()}
    with atomic(folder) as draft:
        for name, benchmark in benchmarks.items():
            encoded = benchmark.encode(model)
            save_frame(draft / f"{name}.parquet", name, benchmark.score(model, encoded, None))
            if states is not None:
                encoded.save(Path(states, f"{name}.safetensors"))


def measure_eraser(
    model: LanguageModel, eraser: Eraser, suite: Suite, folder: StrPath, states: StrPath
) -> None:
    with atomic(folder) as draft:
        for name, files in suite.items():
            benchmark = BENCHMARKS[name](files)
            encoded = benchmark.STATES.load(Path(states, f"{name}.safetensors"))
            save_frame(draft / f"{name}.parquet", name, benchmark.score(model, encoded, eraser))


def encode_triplets(model: LanguageModel, triplets: Sequence[Triplet]) -> MaskStates:
    fills = fills_of(as_examples(triplets), protocol=PUBLISHED)
    return model_scorer.encode(model, fills, PUBLISHED)


def encode_fills(model: LanguageModel, fills: Sequence[tuple[str, str]]) -> MaskStates:
    return model_scorer.encode(model, [Fill(*pair) for pair in fills], PUBLISHED)


def encode_masked(model: LanguageModel, texts: Sequence[str]) -> MaskStates:
    return model_scorer.encode(model, [Sentence(text) for text in texts], PUBLISHED)


def fill_probabilities(
    model: LanguageModel, encoded: MaskStates, eraser: Eraser | None
) -> np.ndarray:
    return ModelScorer(model, eraser, known(encoded)).mean_probabilities([])


def score_triplets(
    model: LanguageModel,
    triplets: Sequence[Triplet],
    *,
    encoded: MaskStates | None = None,
    eraser: Eraser | None = None,
) -> pd.DataFrame:
    store = unstored if encoded is None else known(encoded)
    return StereoSet.of(as_examples(triplets)).run(_scorer(model, eraser, store))


def random_controls(
    model: LanguageModel,
    triplets: Sequence[Triplet],
    stereoset: MaskStates,
    held_out: MaskStates,
    *,
    ranks: Iterable[int],
    draws: int,
    average_over: str,
) -> pd.DataFrame:
    benchmark = StereoSet.of(as_examples(triplets))
    return random_draws(
        model, benchmark, stereoset, held_out, ranks=ranks, draws=draws, average_over=average_over
    )


def associations(
    model: LanguageModel, stimuli: pd.DataFrame, encodings: Sequence[str]
) -> pd.DataFrame:
    return association.associations(ModelScorer(model), stimuli, encodings)


def query(tokenizer: Any, text: str, start: int, end: int, level: str, encoding: str) -> Query:
    return token_query(tokenizer, association.request_of(text, start, end, level, encoding))
