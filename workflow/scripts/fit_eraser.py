from importlib import import_module

from job import snakemake_job
from material import load_material

from msa_debias.debias.eraser import Eraser
from msa_debias.storage import save_record

with snakemake_job() as job:
    material = load_material(job, device="cpu")
    settings = dict(job.params.row["settings"])
    if job.input.get("match"):
        settings["match"] = Eraser.load(job.input.match)
    outcome = import_module(job.params.module).debias(material, **settings)
    outcome.product.save(job.output.product)
    record = {**job.params.row, "device": "cpu", **outcome.diagnostics}
    save_record(job.output.diagnostics, "diagnostics", record)
