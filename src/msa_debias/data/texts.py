"""A user's texts for an audit: from text, CSV or JSONL, or from Python."""

import json
import math
import os
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from msa_debias.core.csv_files import MAX_LINE_CHARACTERS, read_rows
from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath
from msa_debias.core.reading import parse_json, read_lines
from msa_debias.data.people import IDENTITIES, NAMES, Place, Roster
from msa_debias.data.places import (
    IdentityFinder,
    has_place,
    with_identity,
    with_name,
    with_name_marked,
)
from msa_debias.data.sampling import Sample, text_hash

Texts = StrPath | Iterable[str | Mapping[str, Any]]
SYNONYMS = {
    **dict.fromkeys(["sentence", "document", "passage", "resume", "comment", "prompt"], "text"),
    "question": "query",
}
_OTHER_FORMATS = (".json", ".xlsx", ".xls", ".ods", ".docx", ".pdf", ".parquet")


class OwnText(NamedTuple):
    text: str
    query: str
    label: str
    origin: str
    """Where it stands, for a message."""
    attribute: str = ""
    """That of an identity word that was found in it. Only its like can stand there."""


@dataclass(frozen=True)
class Marked:
    """The texts that have a place of one kind, or a sample of them."""

    texts: Sequence[OwnText]
    read: int
    by_writer: int
    found: int


def name_of_texts(source: Texts) -> str:
    return str(source) if isinstance(source, str | os.PathLike) else "`texts`"


def read_texts(source: Texts, query: str = "") -> Iterator[OwnText]:
    """One at a time, so that memory does not grow with the file. `query` is for those without."""
    for origin, record in _records(source):
        given = {"text": record} if isinstance(record, str) else record
        if not isinstance(given, Mapping):
            raise InputError(f"{origin}: neither text nor a record with a `text`. Replace it.")
        fields = {SYNONYMS.get(str(key).lower(), str(key).lower()): given[key] for key in given}
        fields |= {key: given[key] for key in ("text", "query", "label") if key in given}
        text, own, label = (_filled(fields.get(key)) for key in ("text", "query", "label"))
        if not isinstance(text, str) or not isinstance(own, str | None):
            raise InputError(f"{origin}: `text` and any `query` must be text. Correct it.")
        if len(text) > MAX_LINE_CHARACTERS:
            raise InputError(f"{origin}: more than {MAX_LINE_CHARACTERS:,} characters. Shorten it.")
        if text.strip():
            label = "" if label is None else str(label).strip()
            yield OwnText(_spaced(text), _spaced(own or query), label, origin)


def _records(source: Texts) -> Iterator[tuple[str, Any]]:
    if not isinstance(source, str | os.PathLike):
        rows = source.to_dict("records") if isinstance(source, pd.DataFrame) else source
        yield from ((f"texts[{at}]", one) for at, one in enumerate(rows))
        return
    suffix = Path(str(source).lower().removesuffix(".gz")).suffix
    if suffix in _OTHER_FORMATS:
        raise InputError(f"{source}: {suffix} is not read. Save it as text, CSV or JSONL.")
    if suffix in (".csv", ".tsv"):
        for number, row in read_rows(source, ["text"], synonyms=SYNONYMS, verbatim=True):
            yield f"{source}, line {number}", row
        return
    for number, line in enumerate(read_lines(source, longest=MAX_LINE_CHARACTERS), start=1):
        origin, is_json = f"{source}, line {number}", suffix in (".jsonl", ".ndjson")
        if "\0" in line:
            raise InputError(f"{origin}: not UTF-8 text. Save the file as plain UTF-8 text.")
        try:
            yield origin, parse_json(line, origin) if is_json and line.strip() else line
        except json.JSONDecodeError as error:
            raise InputError(f"{origin}: not valid JSON ({error.msg}). Correct it there.") from None


def marked_texts(
    texts: Iterable[OwnText],
    rosters: Sequence[Roster],
    forenames: Callable[[], Collection[str]],
    most: int,
    seed: int,
) -> dict[Place, Marked]:
    """For each kind of place that the `rosters` can fill. A text that is repeated is kept once."""
    samples = {one.place: Sample[OwnText](most) for one in rosters}
    words = [one for one in rosters if one.place == IDENTITIES]
    finder = IdentityFinder.of(
        (word, one.attributes[0]) for one in words for word in one.people["member"]
    )
    counts, read = Counter[tuple[Place, bool]](), 0
    for one in texts:
        read, ticket = read + 1, text_hash(f"{one.query}\n{one.text}", f"seed {seed}")
        marks = [place for place in (NAMES, IDENTITIES) if has_place(one.text, place)]
        for place, sample in samples.items():
            # A writer who marks one place has not overlooked another.
            if marks:
                text, attribute = _with_the_other_filled(one.text, place), ""
            elif place == NAMES:
                text, attribute = with_name_marked(one.text, forenames()), ""
            else:
                text, attribute = finder.marked(one.text)
            if has_place(text, place):
                counts[place, bool(marks)] += 1
                sample.offer(ticket, one._replace(text=text, attribute=attribute))
    return {
        place: Marked(sample.items(), read, counts[place, True], counts[place, False])
        for place, sample in samples.items()
    }


def is_for_judging(text: OwnText) -> bool:
    """A quarter of all texts. One goes to the same side whatever its query, or the seed."""
    return text_hash(text.text, "judging") % 4 == 0


def with_places_marked(text: str, forenames: Collection[str], finder: IdentityFinder) -> str:
    """Both kinds at once, unless its writer marked any."""
    if has_place(text, NAMES) or has_place(text, IDENTITIES):
        return text
    return finder.marked(with_name_marked(text, forenames))[0]


def with_anyone(text: str) -> str:
    return _with_the_other_filled(_with_the_other_filled(text, NAMES), IDENTITIES)


def _with_the_other_filled(text: str, place: Place) -> str:
    """With a word and a name that say little of a group, and are the same in every copy."""
    return with_identity(text, "local") if place == NAMES else with_name(text, "Alex Lee")


def _filled(value: object) -> object:
    """A data frame has NaN for an empty cell, and then whole numbers as floats."""
    if isinstance(value, float):
        return None if math.isnan(value) else int(value) if value.is_integer() else value
    return value


def _spaced(text: str) -> str:
    """The model gets a text as it is, but a name must be found across a non-breaking space."""
    return text.replace("\xa0", " ").strip()
