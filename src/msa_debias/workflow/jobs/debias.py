"""The jobs that train new weights, choose their strength, or fit an eraser."""

import shutil
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from msa_debias import pipeline
from msa_debias.benchmarks.rows import Rows, load_measures, save_measures
from msa_debias.core.diagnostics import Diagnostics
from msa_debias.core.eraser import Eraser
from msa_debias.core.gpus import has_gpu
from msa_debias.core.names import QueryProtocol
from msa_debias.core.plugin import Described
from msa_debias.core.storage import load_frame
from msa_debias.data.counterfactuals.sample import Counterfactuals
from msa_debias.debias.embeddings import Embeddings
from msa_debias.debias.method import Material, Resumption
from msa_debias.debias.outcomes import diagnostics_of, settings_in_words
from msa_debias.models.loading import Runtime
from msa_debias.models.tagger import load_tagger
from msa_debias.workflow.call import Run
from msa_debias.workflow.config.entries import CheckpointRow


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
    """Train new weights, and save them with their diagnostics.

    The state from which training resumes is not an output of the rule, because Snakemake deletes
    the outputs of a failed job.
    """
    folder = Path(this_run.results, "checkpoints", *Path(product).parts[-2:])
    # The file is named after the job's recipe, so that only the same training resumes from it.
    resumption = Resumption(folder / f"{fingerprint}.safetensors", checkpoint_seconds)
    material = _material(inputs, runtime.device().type, seed, runtime)
    _fit(method, replace(material, resumption=resumption), product, diagnostics)
    shutil.rmtree(folder, ignore_errors=True)


def choose_strength(
    model: str,
    trained: str,
    training: str,
    baselines: Sequence[str],
    product: str,
    diagnostics: str,
    rows: str,
    strength: float | Sequence[float],
    guards: Sequence[Described],
    probes: Sequence[Described],
    tolerances: Mapping[str, float],
    protocol: QueryProtocol,
    runtime: Runtime,
    this_run: Run,
    fingerprint: str,
) -> None:
    """Write the model at the chosen strength, its diagnostics, and the benchmarks' `rows` there.

    If no strength passes, the row keeps the original's weights, so that the tables can still be
    made and can say so. Such a row is not exported.
    """
    folder = Path(this_run.results, "checkpoints", *Path(product).parts[-2:])
    # As in training, only a job with the same recipe resumes from what is kept there.
    models = pipeline.ScaledModels(
        Path(model), Path(trained), folder / fingerprint, runtime, protocol
    )
    guarding = [described.build().ready() for described in guards]
    probing = [described.build().ready() for described in probes]
    original = load_measures(*baselines)
    choice = pipeline.choose_strength(
        strength, guarding, original, models.measure, tolerances, runtime.loading.kind, probing
    )
    measures: dict[str, Rows] = {}
    for benchmark in [*guarding, *probing]:
        measures |= models.measure(choice.strength, benchmark)
    models.unload()
    save_measures(rows, measures)
    models.write(choice.strength, Path(product))
    choice.added_to(Diagnostics.load(training)).save(diagnostics)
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
    """Fit an eraser, and save it with its diagnostics."""
    # Most erasers need torch only on a GPU, and it takes seconds to import.
    device = runtime.device().type if runtime.has_gpu and has_gpu(quickly=True) else "cpu"
    material = replace(_material(inputs, device, seed, runtime), keep_mean=keep_mean)
    _fit(method, material, product, diagnostics)


def describe_row(out: str, method: Described | None, checkpoint: CheckpointRow | None) -> None:
    """Write the diagnostics of a row that is not fitted: a wrapper or an outside checkpoint."""
    if method is not None:
        built = method.build()
        description = f"applied while scoring, with {settings_in_words(built)}"
        diagnostics_of(built, {"budget": description}).save(out)
    elif checkpoint is not None:
        if checkpoint.folder:
            place = Path(checkpoint.folder).name
        else:
            place = f"{checkpoint.repository} at {checkpoint.revision}"
        description = f"the checkpoint {place}, made elsewhere and only scored here"
        fields = {
            "method": None,
            "settings": {},
            "checkpoint": checkpoint.model_dump(),
            "budget": description,
        }
        Diagnostics.model_validate(fields).save(out)


def _material(files: Mapping[str, str], device: str, seed: int, runtime: Runtime) -> Material:
    """Load the job's input files into the `Material` that a method is fitted on."""
    loaders: dict[str, Any] = {
        "embeddings": Embeddings.load,
        "counterfactuals": Counterfactuals.load,
        "held_out": lambda path: list(load_frame(path, "held-out")["text"]),
        "match": Eraser.load,
        "mentions": lambda path: load_frame(path, "mentions"),
        "tagger": lambda path: load_tagger(device=device, folder=path),
    }
    parts = {name: load(files[name]) for name, load in loaders.items() if files[name]}
    return Material(
        checkpoint=files["model"], device=device, seed=seed, loading=runtime.loading, **parts
    )


def _fit(described: Described, material: Material, product: str, diagnostics: str) -> None:
    """Fit a method, and save its product (weights or an eraser) and its diagnostics."""
    method = described.build()
    outcome = pipeline.fit(method, material)
    outcome.product.save(product)
    diagnostics_of(method, {"device": material.device, **outcome.diagnostics}).save(diagnostics)
