"""The jobs that run benchmarks on the model of one row."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd

from msa_debias import pipeline
from msa_debias.benchmarks.rows import STEREOSET, Rows, load_measures, save_measures
from msa_debias.benchmarks.stereotypes.association.benchmark import Associations
from msa_debias.benchmarks.stereotypes.stereoset import StereoSet, summarise
from msa_debias.core.diagnostics import Diagnostics
from msa_debias.core.eraser import Eraser
from msa_debias.core.files import StrPath
from msa_debias.core.names import CAUSAL, PUBLISHED, QueryProtocol
from msa_debias.core.plugin import Described
from msa_debias.core.progress import progress
from msa_debias.core.storage import save_frame
from msa_debias.debias.methods.random_directions import random_basis
from msa_debias.debias.outcomes import Wrapped
from msa_debias.models.loading import Runtime
from msa_debias.models.model import Model
from msa_debias.models.scorer import Scorer
from msa_debias.models.states import MaskStates, StateFiles, StateMemo, fixed_store, unstored


@dataclass(frozen=True)
class ControlSettings:
    """Which random erasers are drawn, and how they are scored."""

    shares: Sequence[float]
    """The ranks to try, as shares of the model's width."""
    draws: int
    average_over: str
    keep_mean: bool


def score(
    model: str,
    triplets: str,
    scores: str,
    published: str,
    protocol: QueryProtocol,
    runtime: Runtime,
    wrapper: Described | None,
    eraser: str | None = None,
    states: str | None = None,
) -> None:
    """Score a model on StereoSet, with the run's query protocol and with that of its authors.

    The second set of scores is for comparison with the values reported in the thesis. It is cheap
    for a masked model, whose two protocols share most queries. A causal model's protocols share
    none, and the thesis reports no such model, so there that file has no rows.
    """
    benchmark = StereoSet(files=[triplets]).ready()
    if states is not None:
        Path(states).mkdir(parents=True, exist_ok=True)
    loaded = runtime.load_model(model)
    memo = StateMemo()

    def score_with(protocol: QueryProtocol) -> Rows:
        file = Path(states, f"{protocol}.safetensors") if states else None
        scorer = _scorer(loaded, eraser, file, protocol, memo)
        return pipeline.run_benchmarks([benchmark], _wrapped(scorer, wrapper))[STEREOSET]

    rows = score_with(protocol)
    rows.save(scores, STEREOSET)
    if protocol != PUBLISHED and loaded.FAMILY == CAUSAL:
        rows = Rows(rows.table[:0], replace(rows.scoring, protocol=PUBLISHED))
    elif protocol != PUBLISHED:
        rows = score_with(PUBLISHED)
    rows.save(published, STEREOSET)


def measure(
    model: str,
    scores: str,
    suite: Sequence[Described],
    protocol: QueryProtocol,
    runtime: Runtime,
    wrapper: Described | None,
    eraser: str | None = None,
    states: str | None = None,
    known: Sequence[str] = (),
) -> None:
    """Run a suite of benchmarks. `scores` and `states` are folders with a file per benchmark.

    A benchmark is not run again if a folder in `known` has its rows.
    """
    benchmarks = [described.build().ready() for described in suite]
    loaded = runtime.load_model(model)
    if states is not None:
        Path(states).mkdir(parents=True, exist_ok=True)
    measures: dict[str, Rows] = {}
    known_rows = load_measures(*known)
    for benchmark in benchmarks:
        if benchmark.name in known_rows:
            measures[benchmark.name] = known_rows[benchmark.name]
            continue
        file = Path(states, f"{benchmark.name}.safetensors") if states else None
        scorer = _scorer(loaded, eraser, file, protocol)
        measures |= pipeline.run_benchmarks([benchmark], _wrapped(scorer, wrapper))
    save_measures(scores, measures)


def controls(
    model: str,
    triplets: str,
    stereoset: str,
    states: str,
    diagnostics: Sequence[str],
    out: str,
    settings: ControlSettings,
    protocol: QueryProtocol,
    runtime: Runtime,
) -> None:
    """Score erasers of random directions, at the fitted erasers' ranks and at `settings.shares`.

    The folders `stereoset` and `states` hold the original model's hidden states on the triplets
    and on the held-out sentences, so only its head runs.
    """
    from msa_debias.models.language.model_scorer import perplexity

    loaded = runtime.load_language_model(model)
    benchmark = StereoSet(files=[triplets])
    triplet_states = MaskStates.load(Path(stereoset, f"{protocol}.safetensors"))
    held_out = MaskStates.load(Path(states, "perplexity.safetensors"))
    ranks = {Diagnostics.load(path).rank or 0 for path in diagnostics}
    ranks |= {round(share * loaded.width) for share in settings.shares}
    rows = []
    draws = list(itertools.product(sorted(ranks), range(settings.draws)))
    for rank, draw in progress(draws, "Random controls", "erasers"):
        generator = np.random.default_rng([draw, rank])
        eraser = Eraser.removing(random_basis(loaded.width, rank, generator))
        if settings.keep_mean:
            eraser = eraser.keeping(held_out.states.mean(axis=0))
        scores = pipeline.run_benchmarks(
            [benchmark], loaded.scorer(eraser, fixed_store(triplet_states))
        )
        metrics = summarise(scores[STEREOSET].table, average_over=settings.average_over)
        overall = metrics.iloc[0]["lms":"icat_nadeem"]
        erased_perplexity = perplexity(loaded, held_out, eraser)
        rows.append({"rank": rank, "draw": draw, **overall, "perplexity": erased_perplexity})
    save_frame(out, "controls", pd.DataFrame(rows))


def associate(
    model: str, stimuli: str, out: str, encodings: Sequence[str], runtime: Runtime
) -> None:
    """Run a study's association tests on a model."""
    benchmark = Associations(
        Associations.Settings.model_validate({"encodings": encodings}), [stimuli]
    )
    measures = pipeline.run_benchmarks([benchmark], runtime.load_model(model).scorer())
    save_frame(out, "associations", measures[benchmark.name].table)


def _scorer(
    model: Model,
    eraser: str | None,
    states: StrPath | None,
    protocol: QueryProtocol,
    memo: StateMemo | None = None,
) -> Scorer:
    """Return the scorer for one run of one benchmark.

    Without an eraser it writes its hidden states to the file `states`. With one it reads the
    original model's states from there.
    """
    store = unstored if states is None else StateFiles(states, writing=eraser is None)
    return model.scorer(None if eraser is None else Eraser.load(eraser), store, protocol, memo)


def _wrapped(scorer: Scorer, wrapper: Described | None) -> Scorer:
    return scorer if wrapper is None else Wrapped(wrapper.build(), scorer)
