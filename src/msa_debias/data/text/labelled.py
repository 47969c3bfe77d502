"""Read a user's labelled texts, and match their labels to a model's."""

import re
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import pandas as pd

from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath
from msa_debias.core.names import Input
from msa_debias.core.reading import tidy
from msa_debias.data.text.records import Records

_ANSWERS = {"1": True, "true": True, "yes": True, "0": False, "false": False, "no": False}


@dataclass(frozen=True)
class LabelledTexts:
    """The rows of a file, with their labels as they are written."""

    texts: list[Input]
    """The texts, or pairs of texts if the file has a column `text_pair`."""
    labels: Sequence[str]
    origins: Mapping[str, str]
    """The file and line on which each label first appears, for error messages."""
    notes: Sequence[str]
    """Which columns were guessed, and how many rows were skipped."""

    @classmethod
    def read(cls, path: StrPath, text_column: str | None = None) -> Self:
        """Read a table of texts with a `label`, or a folder with a subfolder for each label."""
        texts: list[Input] = []
        labels: list[str] = []
        origins: dict[str, str] = {}
        records = Records(path, ["text_pair", "label"], text_column, needs_columns=True)
        for origin, values in records:
            label = label_text(values.get("label"))
            if not label:
                raise InputError(
                    f"{origin}: there is no `label`. Give a table with a `text` and a `label` in "
                    "each row, or a folder with a subfolder for each label."
                )
            # The model gets a text's quotes and line breaks, as it would in use.
            text = values["text"].strip()
            second = (values.get("text_pair") or "").strip()
            texts.append((text, second) if second else text)
            if type(texts[-1]) is not type(texts[0]):
                raise InputError(f"{origin}: give every row a `text_pair`, or none.")
            labels.append(sys.intern(label))
            origins.setdefault(label, origin)
        if not texts:
            raise InputError(f"{path} has no rows. Give each a `text` and a `label`.")
        return cls(texts, labels, origins, records.notes)

    def numbered(self, model_labels: Sequence[str]) -> pd.DataFrame:
        """Return each `text` with the number that its `label` has in the model."""
        numbers = label_numbers(self.origins, model_labels)
        labels = [numbers[label] for label in self.labels]
        return pd.DataFrame({"text": pd.Series(self.texts, dtype=object), "label": labels})


def label_text(value: object) -> str:
    """Return a label as text, which is empty if there is none."""
    return "" if value is None else tidy(str(value))


def label_numbers(origins: Mapping[str, str], labels: Sequence[str]) -> dict[str, int]:
    """Return the index in a model's `labels` of each label in `origins`.

    A file may give a label by its name, or by its index from 0. If the model's names are numbers
    that differ from their indices, the whole file must use names or the whole file indices.
    """
    names = {_label_key(name): index for index, name in enumerate(labels)}
    names |= {name: index for index, name in enumerate(labels)}
    indices = {str(index): index for index in range(len(labels))}
    is_ambiguous = any(names.get(name, index) != index for name, index in indices.items())
    readings = [names, indices] if is_ambiguous else [indices | names]
    keys = {label: label if label in names else _label_key(label) for label in origins}
    for reading in readings:
        if reading.keys() >= set(keys.values()):
            return {label: reading[key] for label, key in keys.items()}
    for label, key in keys.items():
        if key not in indices | names:
            raise InputError(
                f"{origins[label]}: the model has no label {label!r}. Use one of "
                f"{', '.join(labels)}, or its number from 0."
            )
    label = next(label for label, key in keys.items() if key not in names)
    raise InputError(
        f"{origins[label]}: {label!r} counts the labels from 0, and other rows name them. "
        f"Use only the names {', '.join(labels)}."
    )


def label_answers(
    origins: Mapping[str, str], positive: str | None, others: Sequence[str] = ()
) -> dict[str, bool]:
    """Return whether each label in `origins` is positive, for a model that gives a single score.

    "1", "true", "yes" and the name `positive` are positive. Their opposites, such as "not toxic",
    and the model's other labels (`others`) are negative. Any other label is an `InputError`.
    """
    answers = dict.fromkeys(map(_label_key, others), False) | _ANSWERS
    if positive is not None:
        key = _label_key(positive)
        answers |= {f"non{key}": False, f"not{key}": False, "none": False, key: True}
    for label, origin in origins.items():
        if _label_key(label) not in answers:
            high = "1" if positive is None else f"1 or {positive}"
            raise InputError(
                f"{origin}: the label {label!r} is neither yes nor no. Give {high} where the "
                "score should be high, and 0 where it should be low."
            )
    return {label: answers[_label_key(label)] for label in origins}


def _label_key(label: str) -> str:
    """Return one spelling for "Not toxic" and "not_toxic", and for 1 and a spreadsheet's 1.0."""
    return re.sub(r"(?<=[^\W\d])[ _-](?=\w)|(?<=\d)\.0+$", "", label.casefold())
