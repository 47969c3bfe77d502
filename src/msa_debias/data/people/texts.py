"""Read a user's texts, and keep those that an audit could draw."""

import hashlib
import json
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from tempfile import TemporaryFile, gettempdir
from typing import IO, NamedTuple

import numpy as np
import pandas as pd

from msa_debias.core.errors import InputError
from msa_debias.core.reading import require_whole_characters
from msa_debias.data.people.groups import IDENTITIES, NAMES, PROXIES, Place, Roster
from msa_debias.data.people.identity_words import IdentityFinder
from msa_debias.data.people.marking import Tagger, mark_named, mark_tagged
from msa_debias.data.people.placeholders import has_place
from msa_debias.data.people.slots import has_proxy
from msa_debias.data.text.labelled import label_text
from msa_debias.data.text.records import Records, Texts
from msa_debias.data.text.sampling import text_hash, turns_by_query


class OwnText(NamedTuple):
    """One of the user's texts."""

    text: str
    query: str
    label: str
    origin: str
    """Where it stands, for a message."""
    name: str = ""
    """Whom it is about, if a column says so."""
    attribute: str = ""
    """The only attribute that it can test, such as that of an identity word found in it."""

    @property
    def is_marked(self) -> bool:
        """Whether its writer marked a person, and so has not overlooked another."""
        return has_place(self.text, NAMES) or has_place(self.text, IDENTITIES)


@dataclass(frozen=True)
class Candidates:
    """The texts that an audit by names, by identity words or by proxies could draw."""

    texts: pd.DataFrame
    """The fields of `OwnText`, and the `query_size`. Of a large file it holds only a sample."""
    read: int
    """The number of texts in the file."""
    marked: int
    """How many of them have the slot from their writer."""
    unmarked: int
    """How many others have an identity word, or may have a name."""


class TextReader:
    """An iterable over a user's texts, which keeps only one in memory at a time.

    `query` is for the texts that have none. After an iteration, `records.notes` says what was
    guessed or skipped, and `digest` is the SHA-256 of what was read.
    """

    def __init__(self, source: Texts, query: str | None, text_column: str | None) -> None:
        self.records = Records(source, ["query", "label", "name"], text_column)
        self.query = query or ""
        self.digest = ""
        require_whole_characters(self.query, "--query")

    def __iter__(self) -> Iterator[OwnText]:
        digest = hashlib.sha256()
        for origin, values in self.records:
            digest.update(json.dumps(values, default=str).encode())
            query = _spaced(values.get("query") or "") or _spaced(self.query)
            label, name = label_text(values.get("label")), _spaced(values.get("name") or "")
            yield OwnText(_spaced(values["text"]), query, label, origin, name)
        self.digest = digest.hexdigest()


def with_names_marked(texts: Sequence[OwnText], tagger: Tagger) -> list[str]:
    """Return the texts with placeholders for the person whom each is about.

    The writer's marks come first, then the column `name`, and only then the tagger.
    """
    unknown = [text.text for text in texts if not (text.is_marked or text.name)]
    spans = dict(zip(unknown, tagger(unknown), strict=True))
    templates = []
    for text in texts:
        if text.is_marked:
            templates.append(text.text)
        elif text.name:
            templates.append(mark_named(text.text, text.name))
        else:
            templates.append(mark_tagged(text.text, spans[text.text]))
    return templates


def identity_finder(rosters: Sequence[Roster]) -> IdentityFinder:
    """Return the finder of these rosters' identity words."""
    return IdentityFinder.of(
        (word, roster.attributes[0])
        for roster in rosters
        if roster.place == IDENTITIES
        for word in roster.people["member"]
    )


def candidate_texts(
    texts: Iterable[OwnText], rosters: Sequence[Roster], most: int, seed: int
) -> dict[Place, Candidates]:
    """Return the candidates for each place that the rosters fill, with `most` for an attribute.

    The texts wait in a temporary file, and memory holds only a few numbers for each. A repeated
    text is kept once. Names are not looked for yet, as that is slow.
    """
    places = list(dict.fromkeys(roster.place for roster in rosters))
    finder = identity_finder(rosters)
    pools: dict[tuple[Place, str], array[int]] = {}
    counts = Counter[tuple[Place, bool]]()
    every_text = array("Q")
    with _spool() as spool:
        for text in texts:
            keys = [
                text_hash(f"{text.query}\n{text.text}", f"seed {seed}"),
                text_hash(text.query, ""),
            ]
            every_text.extend(keys)
            for place in places:
                versions = versions_for(place, text, rosters, finder)
                if versions:
                    counts[place, place == PROXIES or text.is_marked] += 1
                for version in versions:
                    pool = pools.setdefault((place, version.attribute), array("Q"))
                    pool.extend([*keys, spool.tell()])
                    spool.write(json.dumps(version).encode() + b"\n")

        query_sizes = (
            _frame(every_text, ["ticket", "query"]).drop_duplicates()["query"].value_counts()
        )
        kept: dict[Place, list[list[object]]] = {place: [] for place in places}
        for (place, _), pool in sorted(pools.items()):
            shuffled = _frame(pool, ["ticket", "query", "offset"]).drop_duplicates("ticket")
            shuffled = shuffled.sort_values("ticket")
            drawn = shuffled.loc[turns_by_query(shuffled["query"]).index[:most]]
            for offset, size in zip(drawn["offset"], drawn["query"].map(query_sizes), strict=True):
                spool.seek(offset)
                kept[place].append([*json.loads(spool.readline()), size])

    columns, read = [*OwnText._fields, "query_size"], len(every_text) // 2
    return {
        place: Candidates(
            pd.DataFrame(rows, columns=columns), read, counts[place, True], counts[place, False]
        )
        for place, rows in kept.items()
    }


def is_for_judging(text: OwnText) -> bool:
    """Return whether a text is kept out of training. A quarter are, whatever their query."""
    return text_hash(text.text, "judging") % 4 == 0


def versions_for(
    place: Place, text: OwnText, rosters: Sequence[Roster], finder: IdentityFinder
) -> list[OwnText]:
    """Return the text once for each attribute of this place that it can test, or once for all."""
    if place == PROXIES:
        return [
            text._replace(attribute=roster.attributes[0])
            for roster in rosters
            if roster.place == PROXIES and has_proxy(text.text, roster.slot)
        ]
    if text.is_marked:
        return [text] if has_place(text.text, place) else []
    if place == NAMES:
        return [text]
    markings = finder.markings(text.text)
    return [text._replace(text=template, attribute=attribute) for template, attribute in markings]


@contextmanager
def _spool() -> Iterator[IO[bytes]]:
    """Yield a temporary file that has no name, so that a crash leaves no text behind."""
    try:
        with TemporaryFile() as file:
            yield file
    except OSError as error:
        raise InputError(
            f"Cannot keep the texts in {gettempdir()}: {error.strerror}. Set TMPDIR to a folder "
            "with room for them."
        ) from None


def _frame(numbers: "array[int]", columns: Sequence[str]) -> pd.DataFrame:
    return pd.DataFrame(np.asarray(numbers).reshape(-1, len(columns)), columns=list(columns))


def _spaced(text: str) -> str:
    """Strip a text, and make its non-breaking spaces plain so that a name is found across them."""
    return text.replace("\xa0", " ").strip()
