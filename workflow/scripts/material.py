"""A method's material, from whichever of its parts the job has as inputs."""

from typing import Any

from msa_debias.counterfactuals.sample import Counterfactuals
from msa_debias.debias.method import Material
from msa_debias.embeddings import Embeddings
from msa_debias.storage import load_frame


def load_material(job: Any, **fields: Any) -> Material:
    files = job.input
    if files.get("counterfactuals"):
        fields["counterfactuals"] = Counterfactuals.load(files.counterfactuals)
    if files.get("held_out"):
        fields["held_out"] = list(load_frame(files.held_out, "held-out")["text"])
    return Material(
        mentions=load_frame(files.mentions, "mentions"),
        embeddings=Embeddings.load(path)
        if (path := files.get("embeddings"))
        else Embeddings.empty(),
        checkpoint=files.model,
        seed=job.params.seed,
        **fields,
    )
