"""Rewrite the triplets for other groups."""

from collections.abc import Mapping
from typing import Any

from msa_debias.core.files import StrPath
from msa_debias.core.storage import save_frame
from msa_debias.measures.swapping import swapped_triplets
from msa_debias.measures.terms import read_lexicon
from msa_debias.measures.triplets import read_triplets
from msa_debias.sentences.wordlists import build_attributes


def swap(
    triplets: StrPath, terms: StrPath, out: StrPath, swaps: int, words: Mapping[str, Any]
) -> None:
    swapped = swapped_triplets(
        read_triplets(triplets),
        read_lexicon(terms),
        swaps=swaps,
        attributes=build_attributes(**words),
    )
    save_frame(out, "swapped-triplets", swapped)
