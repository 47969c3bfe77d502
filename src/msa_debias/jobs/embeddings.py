"""Embed the sampled words."""

from msa_debias.core.storage import load_frame
from msa_debias.debias import embeddings
from msa_debias.jobs.runtime import Runtime


def embed(model: str, mentions: str, out: str, runtime: Runtime) -> None:
    embeddings.embed(runtime.load_model(model), load_frame(mentions, "mentions")).save(out)
