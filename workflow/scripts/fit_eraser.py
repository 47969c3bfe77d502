from importlib import import_module

from job import snakemake_job

from msa_debias.debias.eraser import Eraser
from msa_debias.debias.method import Material
from msa_debias.embeddings import Embeddings
from msa_debias.storage import load_frame, save_record

with snakemake_job() as job:
    material = Material(
        mentions=load_frame(job.input.mentions, "mentions"),
        embeddings=Embeddings.load(job.input.embeddings),
        checkpoint=job.input.model,
        device="cpu",
        seed=job.params.seed,
    )
    settings = dict(job.params.row["settings"])
    if job.input.get("match"):
        settings["match"] = Eraser.load(job.input.match)
    outcome = import_module(job.params.module).debias(material, **settings)
    outcome.product.save(job.output.product)
    record = {**job.params.row, "device": "cpu", **outcome.diagnostics}
    save_record(job.output.diagnostics, "diagnostics", record)
