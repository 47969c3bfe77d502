"""Sample the corpus for the attributes' words."""

from collections.abc import Mapping
from typing import Any

from msa_debias.core.csv_files import frame_to_csv
from msa_debias.core.files import write_text
from msa_debias.core.storage import save_frame
from msa_debias.sentences.extract import extract_mentions
from msa_debias.sentences.substitution import Substitution
from msa_debias.sentences.wordlists import build_attributes, listed_words


def sample(
    corpus: str,
    mentions: str,
    coverage: str,
    words: Mapping[str, Any],
    limits: Mapping[str, int],
    seed: int | str,
    lending: Mapping[str, Any] | None = None,
) -> None:
    substitution = None
    if lending is not None:
        kinds = [listed_words(kind, words["paths"]) for kind in lending["kinds"]]
        substitution = Substitution(kinds, lending["min_per_word"])
    found, counts = extract_mentions(
        corpus, build_attributes(**words), seed=int(seed), substitution=substitution, **limits
    )
    save_frame(mentions, "mentions", found)
    write_text(coverage, frame_to_csv(counts))
