"""From stimuli to each name's association with the two word sets, in one model."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from msa_debias.measures.association.studies import NAME_SETS, WORD_SETS
from msa_debias.models.scorer import Scorer, Token

FORM_OF_LEVEL = {"word": "word", "sent": "sentence", "c-word": "sentence"}


def associations(scorer: Scorer, stimuli: pd.DataFrame, encodings: Sequence[str]) -> pd.DataFrame:
    """s(w) = mean cos(w, attr1) − mean cos(w, attr2), for each name's word or sentence w.

    `name` numbers the names, so that the scores do not republish a test's word lists.
    """
    rows = pd.concat(
        [
            stimuli[stimuli["form"] == form].assign(level=level, encoding=encoding)
            for encoding in encodings
            for level, form in FORM_OF_LEVEL.items()
        ],
        ignore_index=True,
    )
    keys = list(rows[["text", "start", "end", "level", "encoding"]].itertuples(index=False))
    index_of: dict[Token, int] = {}
    rows["vector"] = [index_of.setdefault(request_of(*key), len(index_of)) for key in keys]
    states = scorer.embeddings(list(index_of))
    vectors = states / np.linalg.norm(states, axis=1, keepdims=True)

    parts = []
    for _, test in rows.groupby(["encoding", "test", "level"], sort=False):
        first, second = (vectors[test.loc[test["set"] == key, "vector"]] for key in WORD_SETS)
        names = test[test["set"].isin(NAME_SETS)]
        parts.append(
            names[["test", "level", "encoding", "set"]].assign(
                name=pd.factorize(names["word"])[0],
                association=vectors[names["vector"]] @ (first.mean(0) - second.mean(0)),
            )
        )
    return pd.concat(parts, ignore_index=True)


def request_of(text: str, start: int, end: int, level: str, encoding: str) -> Token:
    """`word` and `sent` read the first token, and `c-word` the word's first piece."""
    return Token(text, (start, end) if level == "c-word" else None, encoding == "characters")
