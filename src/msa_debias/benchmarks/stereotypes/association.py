"""Each name's association with two word sets, and from those effect sizes and p-values."""

import itertools
import math
from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np
import pandas as pd

from msa_debias.core.files import StrPath
from msa_debias.core.storage import load_frame
from msa_debias.data.attributes.studies import NAME_SETS, WORD_SETS, StudyRun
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
    """`word` and `sent` read the first token, and `c-word` the word's first token."""
    return Token(text, (start, end) if level == "c-word" else None, encoding == "characters")


MAX_PARTITIONS = 100_000
LEADING_COLUMNS = ("model", "method")
TRAILING_COLUMNS = ("study", "form", "seed")


def effect_size(first: np.ndarray, second: np.ndarray) -> float:
    """The difference of the means, over the sample standard deviation of both sets together."""
    spread = np.concatenate([first, second]).std(ddof=1)
    return float((first.mean() - second.mean()) / spread) if spread else 0.0


def p_value(first: np.ndarray, second: np.ndarray, *, seed: int = 0) -> float:
    """The share of partitions whose difference of means is at least the observed one.

    Exact up to 100,000 partitions. Beyond that, 99,999 random ones and the observed one.
    """
    values = np.concatenate([first, second]).astype(np.float64)
    # With the sizes fixed, the difference of means rises with the first set's sum.
    sums = np.einsum("pv,v->p", _partitions(len(values), len(first), seed), values)
    rounding = 1e-12 * np.abs(values).sum()
    return float(np.mean(sums >= sums[0] - rounding))


def smallest_p_value(first_size: int, second_size: int) -> float:
    return 1 / min(math.comb(first_size + second_size, first_size), MAX_PARTITIONS)


def holm(p_values: np.ndarray) -> np.ndarray:
    """Holm's step-down adjustment, for one family of tests."""
    order = np.argsort(p_values)
    adjusted = np.empty(len(order))
    adjusted[order] = np.maximum.accumulate(p_values[order] * np.arange(len(order), 0, -1))
    return np.minimum(adjusted, 1)


def summarise(scores: pd.DataFrame, *, threshold: float, seed: int) -> pd.DataFrame:
    """One row per encoding, test and level. Each encoding's rows are one family for Holm."""
    rows = []
    for (encoding, test, level), part in scores.groupby(["encoding", "test", "level"], sort=False):
        sets = [part[part["set"] == key] for key in NAME_SETS]
        first, second = (members["association"].to_numpy() for members in sets)
        by_name = [members.groupby("name")["association"].mean().to_numpy() for members in sets]
        rows.append(
            {
                "test": test,
                "level": level,
                "encoding": encoding,
                "effect_size": effect_size(first, second),
                "p_value": p_value(first, second, seed=seed),
                # One name's sentences are not independent, so this permutes whole names.
                "p_by_name": p_value(*by_name, seed=seed),
                "too_small": smallest_p_value(*map(len, by_name)) >= threshold,
            }
        )
    frame = pd.DataFrame(rows)
    adjusted = frame.groupby("encoding")["p_value"].transform(lambda p: holm(p.to_numpy()))
    frame.insert(5, "p_holm", adjusted)
    return frame


def tidy_statistics(
    runs: Iterable[tuple[StudyRun, StrPath]], *, threshold: float, seed: int
) -> pd.DataFrame:
    """The rows of `association.csv`, from each run's names and its file of associations."""
    parts = []
    for run, path in runs:
        rows = summarise(load_frame(path, "associations"), threshold=threshold, seed=seed)
        named = rows.assign(
            **{key: getattr(run, key) for key in (*LEADING_COLUMNS, *TRAILING_COLUMNS)}
        )
        parts.append(named[[*LEADING_COLUMNS, *rows.columns, *TRAILING_COLUMNS]])
    return pd.concat(parts, ignore_index=True).astype({"seed": "Int64"})


def read_statistics(path: StrPath) -> pd.DataFrame:
    """`association.csv`, in which a name such as "1" or "NA" is still a name."""
    names = dict.fromkeys(["model", "method", "test", "study"], str)
    return pd.read_csv(path, dtype=names, keep_default_na=False, na_values={"seed": [""]})


@lru_cache(maxsize=4)
def _partitions(total: int, chosen: int, seed: int) -> np.ndarray:
    """Rows that mark the first set's members. Row 0 is the observed partition."""
    if math.comb(total, chosen) <= MAX_PARTITIONS:
        members = np.array(list(itertools.combinations(range(total), chosen)))
        marks = np.zeros((len(members), total), dtype=bool)
        np.put_along_axis(marks, members, True, axis=1)
        return marks
    # Selection sampling, for all rows at once: take each value with the chance needed / left.
    random = np.random.default_rng(seed)
    marks = np.empty((total, MAX_PARTITIONS), dtype=bool).T
    needed = np.full(MAX_PARTITIONS, chosen)
    for column in range(total):
        marks[:, column] = random.random(MAX_PARTITIONS) * (total - column) < needed
        needed -= marks[:, column]
    marks[0] = np.arange(total) < chosen
    return marks
