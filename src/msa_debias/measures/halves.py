"""Split a benchmark by its target terms: one half to choose settings on, and one to report."""

import json
from collections.abc import Sequence

from msa_debias.core.files import StrPath, write_text
from msa_debias.measures.triplets import Triplet, as_example
from msa_debias.sentences.sampling import text_hash

HALVES = ("tuning", "reporting")


def half_of(target: str) -> str:
    return HALVES[text_hash(target.lower(), "half") % 2]


def write_half(path: StrPath, triplets: Sequence[Triplet], half: str) -> None:
    """In StereoSet's format."""
    examples = [as_example(triplet) for triplet in triplets if half_of(triplet.target) == half]
    write_text(path, json.dumps({"data": {"intrasentence": examples}}, ensure_ascii=False))
