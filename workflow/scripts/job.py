"""What every script shares: its log, checksums and GPU, and short messages for users' faults."""

import gc
import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

from msa_debias.download.checksums import verify
from msa_debias.errors import InputError
from msa_debias.gpus import claim_gpu

# Importing torch makes millions of lasting objects. Searching them for garbage, during the import
# and again at exit, would cost each job about two seconds.
gc.set_threshold(100_000)


@contextmanager
def snakemake_job() -> Iterator[Any]:
    job = sys.modules["__main__"].snakemake
    log = logging.getLogger("msa_debias")
    log.setLevel(logging.INFO)
    log.addHandler(logging.StreamHandler())
    log.addHandler(logging.FileHandler(job.log[0], mode="w", encoding="utf-8"))
    try:
        with claim_gpu(".snakemake/gpus") if job.resources.get("gpu") else nullcontext():
            for path, checksum in job.params.get("pins", {}).items():
                verify(path, checksum)
            yield job
    except InputError as error:
        log.error("Error: %s", error)
        sys.exit(1)
    except Exception:
        log.exception("Unexpected error")
        sys.exit(1)
    gc.freeze()


def load_model(job: Any) -> Any:
    """The job's model, on the device that the job was granted."""
    # Imported late: most jobs need no torch.
    from msa_debias.models.device import choose_device
    from msa_debias.models.masked_lm import MaskedLM

    device = choose_device(gpu_granted=bool(job.resources.get("gpu")), threads=job.threads)
    return MaskedLM.load(job.input.model, device, tokens_per_batch=job.config["tokens_per_batch"])
