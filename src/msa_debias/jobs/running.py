"""Run a rule's function: with its log, checksums and GPU, and short messages for users' faults."""

import inspect
import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from importlib import import_module
from typing import Any

from msa_debias.core import lineage
from msa_debias.core.errors import InputError
from msa_debias.core.gpus import claim_gpu
from msa_debias.download.checksums import verify
from msa_debias.jobs.runtime import Runtime

log = logging.getLogger("msa_debias")


def run(job: Any) -> None:
    """`job` is the object that Snakemake gives a script. Its param `job` names the function.

    An input without a name, or whose name starts with `watched`, is no argument.
    """
    named = [*job.input.items(), *job.output.items(), *job.params.items()]
    arguments = {name: value for name, value in named if not name.startswith("watched")}
    task = arguments.pop("job")
    has_gpu = bool(job.resources.get("gpu")) or "gpu" in job.resources.get("gres", "")
    gpus = claim_gpu(".snakemake/gpus", job.config["gpus_per_model"]) if has_gpu else nullcontext()
    with _logged(job.log[0]), gpus:
        inputs, results = list(map(str, job.input)), task["results"]
        read = lineage.read_by(inputs, results)
        # A file can change after its download.
        for path in task["checksums"].keys() & set(inputs):
            verify(path, task["checksums"][path], known=read)
        module, _, name = task["function"].partition(".")
        function = getattr(import_module(f"msa_debias.jobs.{module}"), name)
        if "runtime" in inspect.signature(function).parameters:
            keys = ("tokens_per_batch", "checkpoint_seconds", "expects_gpu")
            limits = {key: job.config[key] for key in keys}
            limits |= {"dtype": arguments.pop("dtype"), "spread": job.config["gpus_per_model"] > 1}
            arguments["runtime"] = Runtime(has_gpu, job.threads, code=task["code"], **limits)
        function(**arguments)
        lineage.record(job.output, inputs, read, results)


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
