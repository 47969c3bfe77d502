"""From stimuli to each name's association with the two word sets, in one model."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from msa_debias.errors import InputError
from msa_debias.models.batching import states_at
from msa_debias.models.masked_lm import MaskedLM
from msa_debias.models.tokens import Tokens
from msa_debias.studies import NAME_SETS, WORD_SETS

FORM_OF_LEVEL = {"word": "word", "sent": "sentence", "c-word": "sentence"}

Query = tuple[tuple[int, ...], int]
"""Token ids, and the position whose last-layer state is read."""


def associations(model: MaskedLM, stimuli: pd.DataFrame, encodings: Sequence[str]) -> pd.DataFrame:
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
    index_of: dict[Query, int] = {}
    query_of = {key: query(model.tokenizer, *key) for key in dict.fromkeys(keys)}
    rows["vector"] = [index_of.setdefault(query_of[key], len(index_of)) for key in keys]
    vectors = _unit_states(model, list(index_of))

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


def query(tokenizer: Any, text: str, start: int, end: int, level: str, encoding: str) -> Query:
    """`word` and `sent` read the first token, and `c-word` the word's first piece.

    The encoding `characters` is Tan & Celis's: it spells the pieces out, "##" included, and at the
    c-word level keeps them whole but drops the final period and the closing token.
    """
    encoded = tokenizer(text, return_offsets_mapping=True)
    ids, offsets = encoded["input_ids"], encoded["offset_mapping"]
    if level != "c-word":
        if encoding == "characters":
            letters = list("".join(tokenizer.tokenize(text)))
            ids = [ids[0], *tokenizer.convert_tokens_to_ids(letters), ids[-1]]
        return tuple(ids), 0
    pieces = [index for index, (first, last) in enumerate(offsets) if first < end and last > start]
    if not pieces:
        raise InputError(f"{text[start:end]!r} has no word piece in {text!r}. Use a real word.")
    if encoding == "characters":
        ends_in_period = text.endswith(".") and pieces[-1] < len(ids) - 2
        ids = ids[: -2 if ends_in_period else -1]
    return tuple(ids), pieces[0]


def _unit_states(model: MaskedLM, queries: Sequence[Query]) -> np.ndarray:
    lengths = [len(ids) for ids, _ in queries]
    if max(lengths) > model.max_tokens:
        opening = model.tokenizer.decode(queries[lengths.index(max(lengths))][0][:20])
        raise InputError(
            f"The test sentence that starts {opening!r} is longer than the model's "
            f"{model.max_tokens} tokens. Shorten it."
        )
    tokens = Tokens.of_ids([ids for ids, _ in queries])
    at = tokens.starts + [position for _, position in queries]
    states = states_at(model, tokens, at, "Association tests").astype(np.float64)
    unit: np.ndarray = states / np.linalg.norm(states, axis=1, keepdims=True)
    return unit
