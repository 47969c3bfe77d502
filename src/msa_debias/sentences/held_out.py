"""Corpus sentences that no method is fitted on."""

import pandas as pd

from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath
from msa_debias.core.settings import BaseSettings, Count
from msa_debias.sentences.corpus import Corpus
from msa_debias.sentences.sampling import Sample, is_held_out, text_hash

MAX_WORDS = 128


class HeldOutSettings(BaseSettings):
    held_out: Count = 400
    """Sentences for perplexity."""


def held_out_sentences(corpus: StrPath, count: int) -> pd.DataFrame:
    if not (texts := held_out_texts(corpus, count)):
        raise InputError(f"{corpus} has no held-out sentence for perplexity. Use a larger corpus.")
    return pd.DataFrame({"text": texts})


def held_out_texts(corpus: StrPath, count: int) -> list[str]:
    """The same for every seed and every limit under `sentences`."""
    sample = Sample[str](count)
    for text in Corpus(corpus, MAX_WORDS):
        if is_held_out(text):
            sample.offer(text_hash(text, "perplexity"), text)
    return sample.items()
