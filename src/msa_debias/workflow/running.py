"""Run one job: open its log, claim its GPU, call its function and record its outputs."""

import logging
import pickle
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from types import ModuleType
from typing import Any

from msa_debias.core.allocator import reuse_freed_memory
from msa_debias.core.errors import InputError
from msa_debias.core.gpus import claim_gpu
from msa_debias.models.loading import Runtime
from msa_debias.workflow.records.job import Job
from msa_debias.workflow.records.store import Records

log = logging.getLogger("msa_debias")


def run(script: Any, stage: ModuleType) -> None:
    """Run a job and record its outputs. `script` is the object that Snakemake gives a script.

    The job's function is in the module `stage`. Its parameters are filled by name, from the rule's
    wildcards, inputs, outputs and `call` arguments. It can also ask for `inputs`, `this_run`,
    `fingerprint` and `checkpoint_seconds`, and for `runtime` if the call has `loading`.
    """
    reuse_freed_memory()
    job = Job.from_snakemake(script, pickle.loads(script.params.call["call"]))
    config = script.config
    records = Records(job.call.run.results)
    has_gpu = bool(script.resources.get("gpu")) or "gpu" in script.resources.get("gres", "")
    gpus = claim_gpu(".snakemake/gpus", config["gpus_per_model"]) if has_gpu else nullcontext()
    offered = {**job.wildcards, **job.inputs, **job.outputs, **job.call.arguments}
    # These settings change no result beyond rounding, so they are kept out of the call's recipe.
    if offered.get("loading") is not None:
        loading = replace(
            offered["loading"],
            spread=config["gpus_per_model"] > 1,
            tokens_per_batch=config["tokens_per_batch"],
        )
        offered["runtime"] = Runtime(has_gpu, loading, job.threads, config["expects_gpu"])
    with _logged(script.log[0]), gpus:
        # A job that is killed must not leave new outputs beside old records.
        records.delete(job.output_files.values())
        recipe = job.recipe(records)
        job.verify_checksums(recipe)
        offered |= {
            "inputs": job.inputs,
            "this_run": job.call.run,
            "fingerprint": recipe.fingerprint,
            "checkpoint_seconds": config["checkpoint_seconds"],
        }
        function = getattr(stage, job.call.function.__name__)
        function(**job.select_arguments(offered))
        job.record(recipe, records)


@contextmanager
def _logged(path: str) -> Iterator[None]:
    """Log to the screen and to a file, and exit with a short message on an `InputError`.

    Only the file gets debug messages, such as the traceback of a plugin's fault.
    """
    screen = logging.StreamHandler()
    file = logging.FileHandler(path, mode="w", encoding="utf-8")
    screen.setLevel(logging.INFO)
    log.setLevel(logging.DEBUG)
    log.handlers = [screen, file]
    try:
        yield
    except InputError as error:
        log.error("Error: %s", error)
        sys.exit(1)
    except Exception:
        log.exception("Unexpected error")
        sys.exit(1)
