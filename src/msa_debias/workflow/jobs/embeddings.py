"""The job that embeds the sampled words with the pretrained model."""

from msa_debias.core.storage import load_frame
from msa_debias.debias.embeddings import embed
from msa_debias.models.loading import Runtime


def embed_words(model: str, mentions: str, out: str, runtime: Runtime) -> None:
    """Save the pretrained model's embeddings of the words in the sampled sentences."""
    embed(runtime.load_language_model(model), load_frame(mentions, "mentions")).save(out)
