"""A user's texts with their right labels."""

import sys
from collections.abc import Mapping, Sequence

import pandas as pd

from msa_debias.core.csv_files import read_rows
from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath
from msa_debias.core.names import Input
from msa_debias.core.reading import tidy

SYNONYMS = {
    **dict.fromkeys(["sentence", "sentence1", "text1", "text_a", "premise"], "text"),
    **dict.fromkeys(["sentence2", "text2", "text_b", "hypothesis"], "text_pair"),
}


def read_labelled(path: StrPath, labels: Sequence[str]) -> pd.DataFrame:
    """Each `text`, which is a pair if the file has a `text_pair`, and the number of its `label`."""
    texts: list[Input] = []
    given, origins = [], dict[str, str]()
    for line, cells in read_rows(path, ["text", "label"], synonyms=SYNONYMS, verbatim=True):
        # The model gets a text's quotes and line breaks, as it would in use.
        row = {key: cell.strip() for key, cell in cells.items()}
        for key in (key for key in ("text", "text_pair") if not row.get(key, "-")):
            raise InputError(f"{path}, line {line}: there is no `{key}`. Fill it in.")
        texts.append((row["text"], row["text_pair"]) if "text_pair" in row else row["text"])
        if type(texts[-1]) is not type(texts[0]):
            raise InputError(f"{path}, line {line}: give every row a `text_pair`, or none.")
        given.append(sys.intern(tidy(row["label"])))
        origins.setdefault(given[-1], f"{path}, line {line}")
    if not texts:
        raise InputError(f"{path} has no rows. Give each a `text` and a `label`.")
    numbers = label_numbers(origins, labels)
    return pd.DataFrame(
        {"text": pd.Series(texts, dtype=object), "label": [numbers[one] for one in given]}
    )


def label_numbers(origins: Mapping[str, str], labels: Sequence[str]) -> dict[str, int]:
    """By name, or by number from 0. Where names are other numbers, a file keeps to one way."""
    names = {name.lower(): at for at, name in enumerate(labels)}
    names |= {name: at for at, name in enumerate(labels)}
    counted = {str(at): at for at in range(len(labels))}
    clashes = [name for name, at in counted.items() if names.get(name, at) != at]
    # A spreadsheet or pandas may have written 1 as 1.0.
    keys = {one: one if one in names else one.lower().removesuffix(".0") for one in origins}
    for known in [names, counted] if clashes else [counted | names]:
        if known.keys() >= set(keys.values()):
            return {one: known[key] for one, key in keys.items()}
    valid = f"{', '.join(labels)}, or its number from 0"
    for one in (one for one, key in keys.items() if key not in counted | names):
        raise InputError(f"{origins[one]}: the model has no label {one!r}. Use one of {valid}.")
    one = next(one for one, key in keys.items() if key not in names)
    raise InputError(
        f"{origins[one]}: {one!r} counts the labels from 0, and other rows name them. "
        f"Use only the names {', '.join(labels)}."
    )
