"""The jobs that fit a method, run benchmarks or write a model. They import torch when they run."""

import itertools
import shutil
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from msa_debias import pipeline
from msa_debias.benchmarks.rows import STEREOSET, Rows, save_measures
from msa_debias.benchmarks.stereotypes.association.benchmark import Associations
from msa_debias.benchmarks.stereotypes.stereoset import StereoSet, summarise
from msa_debias.core.diagnostics import Diagnostics
from msa_debias.core.eraser import Eraser
from msa_debias.core.files import StrPath
from msa_debias.core.gpus import has_gpu
from msa_debias.core.names import CAUSAL, PUBLISHED, QueryProtocol
from msa_debias.core.plugin import Described
from msa_debias.core.progress import progress
from msa_debias.core.storage import load_frame, save_frame
from msa_debias.data.counterfactuals.sample import Counterfactuals
from msa_debias.debias.embeddings import Embeddings, embed
from msa_debias.debias.method import Material, Resumption
from msa_debias.debias.methods.random_directions import random_basis
from msa_debias.debias.outcomes import Wrapped, diagnostics_of, settings_in_words
from msa_debias.models.loading import Runtime
from msa_debias.models.model import Model
from msa_debias.models.scorer import Scorer
from msa_debias.models.states import MaskStates, StateFiles, StateMemo, known, unstored
from msa_debias.reporting.card import row_card
from msa_debias.reporting.licence import licence_of
from msa_debias.reporting.results import Design, load_results
from msa_debias.workflow.entries import Checkpoint, CheckpointRow
from msa_debias.workflow.params import Run


@dataclass(frozen=True)
class ControlSettings:
    shares: Sequence[float]
    """Of the width."""
    draws: int
    average_over: str
    keep_mean: bool


def embed_words(model: str, mentions: str, out: str, runtime: Runtime) -> None:
    embed(runtime.load_language_model(model), load_frame(mentions, "mentions")).save(out)


def train(
    inputs: Mapping[str, str],
    product: str,
    diagnostics: str,
    method: Described,
    seed: int,
    runtime: Runtime,
    this_run: Run,
    fingerprint: str,
    checkpoint_seconds: float,
) -> None:
    """Train new weights. The saved state is no output, as Snakemake deletes a failed job's."""
    folder = Path(this_run.results, "checkpoints", *Path(product).parts[-2:])
    # Named after the job's recipe, so that only the same training resumes from it.
    resumption = Resumption(folder / f"{fingerprint}.safetensors", checkpoint_seconds)
    material = _material(inputs, runtime.device().type, seed, runtime)
    _fit(method, replace(material, resumption=resumption), product, diagnostics)
    shutil.rmtree(folder, ignore_errors=True)


def fit_eraser(
    inputs: Mapping[str, str],
    product: str,
    diagnostics: str,
    method: Described,
    seed: int,
    keep_mean: bool,
    runtime: Runtime,
) -> None:
    # Most erasers need torch only on a GPU, and it takes seconds to import.
    device = runtime.device().type if runtime.has_gpu and has_gpu(quickly=True) else "cpu"
    material = replace(_material(inputs, device, seed, runtime), keep_mean=keep_mean)
    _fit(method, material, product, diagnostics)


def _material(files: Mapping[str, str], device: str, seed: int, runtime: Runtime) -> Material:
    """From whichever of its parts the job has as inputs."""
    loaders: dict[str, Any] = {
        "embeddings": Embeddings.load,
        "counterfactuals": Counterfactuals.load,
        "held_out": lambda path: list(load_frame(path, "held-out")["text"]),
        "match": Eraser.load,
        "mentions": lambda path: load_frame(path, "mentions"),
    }
    parts = {name: load(files[name]) for name, load in loaders.items() if name in files}
    return Material(
        checkpoint=files["model"], device=device, seed=seed, loading=runtime.loading, **parts
    )


def _fit(described: Described, material: Material, product: str, diagnostics: str) -> None:
    outcome = pipeline.fit(method := described.build(), material)
    outcome.product.save(product)
    diagnostics_of(method, {"device": material.device, **outcome.diagnostics}).save(diagnostics)


def describe_row(out: str, method: Described | None, checkpoint: CheckpointRow | None) -> None:
    """The diagnostics of a row that no job fits."""
    if method is not None:
        description = f"applied while scoring, with {settings_in_words(built := method.build())}"
        diagnostics_of(built, {"budget": description}).save(out)
    elif checkpoint is not None:
        folder, name = checkpoint.folder, f"{checkpoint.repository} at {checkpoint.revision}"
        place = Path(folder).name if folder else name
        description = f"the checkpoint {place}, made elsewhere and only scored here"
        fields = {
            "method": None,
            "settings": {},
            "checkpoint": checkpoint.model_dump(),
            "budget": description,
        }
        Diagnostics.model_validate(fields).save(out)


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
    """`published` is for comparison with printed values. A masked model's protocols share most
    queries. A causal model's share none and the thesis prints none, so there it has no rows.
    """
    benchmark = StereoSet(files=[triplets]).ready()
    if states is not None:
        Path(states).mkdir(parents=True, exist_ok=True)
    loaded, memo = runtime.load_model(model), StateMemo()

    def rows_by(protocol: QueryProtocol) -> Rows:
        file = states and Path(states, f"{protocol}.safetensors")
        scorer = _scorer(loaded, eraser, file, protocol, memo)
        return pipeline.run_benchmarks([benchmark], _wrapped(scorer, wrapper))[STEREOSET]

    (rows := rows_by(protocol)).save(scores, STEREOSET)
    if protocol != PUBLISHED and loaded.FAMILY == CAUSAL:
        rows = Rows(rows.table[:0], replace(rows.scoring, protocol=PUBLISHED))
    elif protocol != PUBLISHED:
        rows = rows_by(PUBLISHED)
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
) -> None:
    """`scores` and `states` are folders, with a file for each benchmark."""
    benchmarks = [described.build().ready() for described in suite]
    loaded, measures = runtime.load_model(model), dict[str, Rows]()
    if states is not None:
        Path(states).mkdir(parents=True, exist_ok=True)
    for benchmark in benchmarks:
        scorer = _scorer(
            loaded, eraser, states and Path(states, f"{benchmark.name}.safetensors"), protocol
        )
        measures |= pipeline.run_benchmarks([benchmark], _wrapped(scorer, wrapper))
    save_measures(scores, measures)


def _scorer(
    model: Model,
    eraser: str | None,
    states: StrPath | None,
    protocol: QueryProtocol,
    memo: StateMemo | None = None,
) -> Scorer:
    """For one run of one benchmark. It writes its `states`, or behind an eraser reads them."""
    store = unstored if states is None else StateFiles(states, writing=eraser is None)
    return model.scorer(None if eraser is None else Eraser.load(eraser), store, protocol, memo)


def _wrapped(scorer: Scorer, wrapper: Described | None) -> Scorer:
    return scorer if wrapper is None else Wrapped(wrapper.build(), scorer)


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
    """What removing random directions does, at the fitted erasers' ranks and at further ones."""
    from msa_debias.models.language.model_scorer import perplexity

    loaded, benchmark = runtime.load_language_model(model), StereoSet(files=[triplets])
    of_triplets, held_out = (
        MaskStates.load(Path(stereoset, f"{protocol}.safetensors")),
        MaskStates.load(Path(states, "perplexity.safetensors")),
    )
    ranks = {Diagnostics.load(path).rank or 0 for path in diagnostics}
    ranks |= {round(share * loaded.width) for share in settings.shares}
    rows = []
    for rank, draw in progress(
        list(itertools.product(sorted(ranks), range(settings.draws))), "Random controls", "erasers"
    ):
        eraser = Eraser.removing(
            random_basis(loaded.width, rank, np.random.default_rng([draw, rank]))
        )
        if settings.keep_mean:
            eraser = eraser.keeping(held_out.states.mean(axis=0))
        scores = pipeline.run_benchmarks([benchmark], loaded.scorer(eraser, known(of_triplets)))
        metrics = summarise(scores[STEREOSET].table, average_over=settings.average_over)
        overall, damage = metrics.iloc[0]["lms":"icat_nadeem"], perplexity(loaded, held_out, eraser)
        rows.append({"rank": rank, "draw": draw, **overall, "perplexity": damage})
    save_frame(out, "controls", pd.DataFrame(rows))


def associate(
    model: str, stimuli: str, out: str, encodings: Sequence[str], runtime: Runtime
) -> None:
    benchmark = Associations(
        Associations.Settings.model_validate({"encodings": encodings}), [stimuli]
    )
    measures = pipeline.run_benchmarks([benchmark], runtime.load_model(model).scorer())
    save_frame(out, "associations", measures[benchmark.name].table)


def export_row(
    model: str,
    out: str,
    design: Design,
    checkpoint: Checkpoint,
    runtime: Runtime,
    eraser: str | None = None,
) -> None:
    from msa_debias.models.export import export

    loaded, results = runtime.load_model(model), load_results(design)

    def card(has_head_eraser: bool) -> str:
        origin = (checkpoint.repository, checkpoint.revision)
        return row_card(
            results,
            loaded.usage(model),
            *origin,
            has_head_eraser=has_head_eraser,
            licence=licence_of(model),
        )

    export(loaded, out, eraser=None if eraser is None else Eraser.load(eraser), card=card)
