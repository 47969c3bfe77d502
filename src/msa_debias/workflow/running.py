"""Run a rule's function: with its log, checksums and GPU, and short messages for users' faults."""

import inspect
import logging
import pickle
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from typing import Any

from msa_debias.core.errors import InputError
from msa_debias.core.gpus import claim_gpu
from msa_debias.data.downloads import verify
from msa_debias.models.loading import Runtime
from msa_debias.workflow import lineage
from msa_debias.workflow.params import Call

log = logging.getLogger("msa_debias")


def run(job: Any) -> None:
    """`job` is the object that Snakemake gives a script.

    The function gets those of the wildcards, inputs, outputs and planned arguments that it names.
    """
    call: Call = pickle.loads(job.params.call["call"])
    config, inputs = job.config, list(map(str, job.input))
    has_gpu = bool(job.resources.get("gpu")) or "gpu" in job.resources.get("gres", "")
    gpus = claim_gpu(".snakemake/gpus", config["gpus_per_model"]) if has_gpu else nullcontext()
    offered = dict([*job.wildcards.items(), *job.input.items(), *job.output.items()])
    offered |= call.arguments
    # How a job is carried out changes no result beyond rounding, so it is no part of the call.
    if (loading := offered.get("loading")) is not None:
        loading = replace(
            loading,
            spread=config["gpus_per_model"] > 1,
            tokens_per_batch=config["tokens_per_batch"],
        )
        offered["runtime"] = Runtime(has_gpu, loading, job.threads, config["expects_gpu"])
    offered |= {"checkpoint_seconds": config["checkpoint_seconds"], "code": call.code}
    with _logged(job.log[0]), gpus:
        read = lineage.read_by(inputs, call.results)
        # A file can change after its download.
        for path in call.checksums.keys() & set(inputs):
            verify(path, call.checksums[path], known=read)
        named = inspect.signature(call.function).parameters
        call.function(**{name: value for name, value in offered.items() if name in named})
        lineage.record(job.output, inputs, read, call.results)


@contextmanager
def _logged(path: str) -> Iterator[None]:
    """The log file also gets the traceback of a plugin's fault."""
    screen, file = logging.StreamHandler(), logging.FileHandler(path, mode="w", encoding="utf-8")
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
