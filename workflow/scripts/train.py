import shutil
from importlib import import_module
from pathlib import Path

from job import snakemake_job
from material import load_material

from msa_debias.debias.method import Resumption
from msa_debias.files import fingerprint
from msa_debias.models.device import choose_device
from msa_debias.storage import save_record

with snakemake_job() as job:
    # Not an output, as Snakemake deletes those of a job that fails. Named after all that decides
    # the weights, so that only the same training resumes from it.
    checkpoints = Path(job.params.checkpoints)
    inputs = [path for key, path in job.input.items() if key != "model_files"]
    name = fingerprint([job.params.row, job.params.seed, job.params.code], inputs)
    material = load_material(
        job,
        device=choose_device(gpu_granted=job.resources.gpu > 0, threads=job.threads),
        resumption=Resumption(
            checkpoints / f"{name}.safetensors", job.config["checkpoint_seconds"]
        ),
    )
    outcome = import_module(job.params.module).debias(material, **job.params.row["settings"])
    outcome.product.save(job.output.product)
    record = {**job.params.row, "device": outcome.product.device.type, **outcome.diagnostics}
    save_record(job.output.diagnostics, "diagnostics", record)
    shutil.rmtree(checkpoints, ignore_errors=True)
