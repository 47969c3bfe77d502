"""Sample the corpus for perplexity."""

from msa_debias.core.storage import save_frame
from msa_debias.sentences.held_out import held_out_sentences


def sample(corpus: str, out: str, sentences: int) -> None:
    save_frame(out, "held-out", held_out_sentences(corpus, sentences))
