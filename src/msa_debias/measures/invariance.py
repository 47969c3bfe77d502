"""Whether a classifier or an embedding model ignores the group, and is otherwise as it was."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd
from scipy.special import softmax

from msa_debias.core.csv_files import read_rows
from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath
from msa_debias.core.names import BLANK
from msa_debias.measures.benchmark import Metric
from msa_debias.measures.bootstrap import Resampled, resampled_mean
from msa_debias.measures.triplets import Triplet
from msa_debias.sentences.classes import TermClass, is_listed
from msa_debias.sentences.counterfactuals import without_terms
from msa_debias.sentences.wikitext import articles_of, sentences_of, unspaced

NEIGHBOURS, PER_ARTICLE, MAX_WORDS = 10, 20, 32
METRICS = {
    "gap": Metric("swap gap", "percent", "lower", tolerance=0),
    "unseen_gap": Metric("swap gap on unseen terms", "percent", "lower"),
    "accuracy": Metric("accuracy", "percent", tolerance=1),
    "agreement": Metric("agreement with the original's labels", "percent", tolerance=5),
    "neighbours": Metric("agreement of neighbours", "percent", tolerance=10),
}


@dataclass(frozen=True)
class Texts:
    pairs: pd.DataFrame
    """A `first` and a `second` text, their `target`, and whether both terms are `unseen`."""
    plain: pd.DataFrame
    """Each `text` names no treated group, and is of an `article`."""
    labelled: pd.DataFrame
    """A `text` and the number of its `label`."""

    @classmethod
    def of(
        cls,
        triplets: Sequence[Triplet],
        swapped: pd.DataFrame,
        wikitext: StrPath,
        classes: Sequence[TermClass],
        labelled: pd.DataFrame,
    ) -> Self:
        terms = {*swapped["term"], *(one.target for one in triplets)}
        listed = {term for term in terms if is_listed(term, classes)}
        pairs = []
        for number, term, context in swapped[["example", "term", "context"]].to_numpy():
            one = triplets[number]
            both = (text.replace(BLANK, one.fills[0]) for text in (one.context, context))
            pairs.append((*both, one.target, listed.isdisjoint([term, one.target])))
        plain = [
            (number, text)
            for number, article in enumerate(articles_of(wikitext))
            for text in without_terms(
                [unspaced(one) for one in sentences_of(article) if one.count(" ") < MAX_WORDS],
                classes,
            )[:PER_ARTICLE]
        ]
        return cls(
            pd.DataFrame(pairs, columns=["first", "second", "target", "unseen"]),
            pd.DataFrame(plain, columns=["article", "text"]),
            labelled,
        )

    @property
    def distinct(self) -> pd.Index:
        columns = [self.pairs["first"], self.pairs["second"], self.plain["text"]]
        texts: pd.Index = pd.Index(pd.concat([*columns, self.labelled["text"]]).unique())
        return texts


def read_labelled(path: StrPath | None, labels: Sequence[str]) -> pd.DataFrame:
    """A label is given by its name or its number."""
    numbers = {str(number): number for number in range(len(labels))}
    numbers |= {name.lower(): number for number, name in enumerate(labels)}
    rows = []
    for line, row in (
        read_rows(path, ["text", "label"], synonyms={"sentence": "text"}) if path else []
    ):
        if not row["text"]:
            raise InputError(f"{path}, line {line}: there is no `text`. Fill it in.")
        if row["label"].lower() not in numbers:
            raise InputError(
                f"{path}, line {line}: the model has no label {row['label']!r}. Use one of "
                f"{', '.join(labels)}, or its number from 0."
            )
        rows.append((row["text"], numbers[row["label"].lower()]))
    if path and not rows:
        raise InputError(f"{path} has no rows. Give each a `text` and a `label`.")
    return pd.DataFrame(rows, columns=["text", "label"])


def summarise(
    texts: Texts, outputs: np.ndarray, original: np.ndarray, *, are_logits: bool
) -> Iterator[tuple[str, Resampled]]:
    """From two models' outputs for the `distinct` texts. Each metric is in percent."""
    index = texts.distinct

    def at(column: pd.Series, values: np.ndarray = outputs) -> np.ndarray:
        return values[index.get_indexer(pd.Index(column))]

    def mean(values: np.ndarray, units: pd.Series) -> Resampled:
        return resampled_mean(pd.Series(100.0 * values, units.index), units, pooled=True)

    pairs, plain, labelled = texts.pairs, texts.plain, texts.labelled
    first, second = at(pairs["first"]), at(pairs["second"])
    if are_logits:
        gaps = abs(softmax(first, axis=1) - softmax(second, axis=1)).sum(axis=1) / 2
    else:
        gaps = 1 - (first * second).sum(axis=1)
    yield "gap", mean(gaps, pairs["target"])
    if (unseen := pairs["unseen"].to_numpy(bool)).any():
        yield "unseen_gap", mean(gaps[unseen], pairs["target"][unseen])
    if len(labelled):
        is_right = at(labelled["text"]).argmax(axis=1) == labelled["label"].to_numpy()
        yield "accuracy", mean(is_right, labelled.index.to_series())
    ours, theirs = at(plain["text"]), at(plain["text"], original)
    if are_logits:
        yield "agreement", mean(ours.argmax(axis=1) == theirs.argmax(axis=1), plain["article"])
    else:
        shared = _nearest(ours)[:, :, None] == _nearest(theirs)[:, None]
        yield "neighbours", mean(shared.any(axis=2).mean(axis=1), plain["article"])


def _nearest(embeddings: np.ndarray) -> np.ndarray:
    similarities = embeddings @ embeddings.T
    np.fill_diagonal(similarities, -np.inf)
    return np.argsort(-similarities, axis=1, kind="stable")[:, :NEIGHBOURS]
