"""Fit a method, and store its product and its diagnostics."""

import shutil
from pathlib import Path
from typing import Any

from msa_debias.core.eraser import Eraser
from msa_debias.core.files import fingerprint
from msa_debias.core.gpus import has_gpu
from msa_debias.core.storage import load_frame, save_record
from msa_debias.debias.embeddings import Embeddings
from msa_debias.debias.method import Material, Method, Resumption
from msa_debias.debias.outcomes import checked_fit
from msa_debias.jobs.plugins import Described, built
from msa_debias.jobs.runtime import Runtime
from msa_debias.sentences.counterfactuals import Counterfactuals


def train(
    product: str,
    diagnostics: str,
    method: Described,
    seed: int,
    checkpoints: str,
    runtime: Runtime,
    **files: str,
) -> None:
    """`checkpoints` is no output, as Snakemake deletes those of a job that fails."""
    # Named after all that decides the weights, so that only the same training resumes from it.
    name = fingerprint([method, seed, runtime.code, runtime.dtype], files.values())
    resumption = Resumption(Path(checkpoints, f"{name}.safetensors"), runtime.checkpoint_seconds)
    device = runtime.device()
    material = _material(
        files, device=device, seed=seed, resumption=resumption, loading=runtime.loading
    )
    _fit(method, material, product, diagnostics, device.type)
    shutil.rmtree(checkpoints, ignore_errors=True)


def fit_eraser(
    product: str, diagnostics: str, method: Described, seed: int, runtime: Runtime, **files: str
) -> None:
    # Most erasers need torch only on a GPU, and it takes seconds to import.
    device = runtime.device().type if runtime.has_gpu and has_gpu(quickly=True) else "cpu"
    material = _material(
        files, device=device, seed=seed, loading=runtime.loading, keep_mean=method["keep_mean"]
    )
    _fit(method, material, product, diagnostics, device)


def _fit(
    method: Described, material: Material, product: str, diagnostics: str, device: str
) -> None:
    fitter: Method = built(method)
    outcome = checked_fit(fitter, material)
    outcome.product.save(product)
    record = {"method": fitter.name, "settings": method["settings"], "device": device}
    save_record(diagnostics, "diagnostics", record | outcome.diagnostics)


def _material(files: dict[str, str], **fields: Any) -> Material:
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
        **{"embeddings": Embeddings.empty(), **parts}, checkpoint=files["model"], **fields
    )
