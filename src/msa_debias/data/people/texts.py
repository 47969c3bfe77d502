"""A user's texts for an audit, with the places of people marked."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from msa_debias.core.reading import require_whole_characters
from msa_debias.data.people.groups import IDENTITIES, NAMES, Place, Roster
from msa_debias.data.people.placeholders import (
    IdentityFinder,
    has_place,
    with_identity,
    with_name,
    with_name_marked,
)
from msa_debias.data.text.labelled import label_text
from msa_debias.data.text.records import Records, Texts
from msa_debias.data.text.sampling import Sample, text_hash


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


class TextReader:
    """An iterable over a user's texts, which keeps only one in memory at a time.

    `query` is for the texts that have none. After an iteration, `records.notes` says what was
    guessed or skipped.
    """

    def __init__(self, source: Texts, query: str | None, text_column: str | None) -> None:
        self.records = Records(source, ["query", "label"], text_column)
        self.query = query or ""
        require_whole_characters(self.query, "--query")

    def __iter__(self) -> Iterator[OwnText]:
        for origin, values in self.records:
            query = _spaced(values.get("query") or "") or _spaced(self.query)
            yield OwnText(_spaced(values["text"]), query, label_text(values.get("label")), origin)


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


def _spaced(text: str) -> str:
    """The model gets a text as it is, but a name must be found across a non-breaking space."""
    return text.replace("\xa0", " ").strip()
