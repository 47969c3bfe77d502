"""The table of the words that a run's methods were fitted on, as in the thesis's Appendix B."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import pandas as pd

from msa_debias.data.attributes.wordlists import Attribute
from msa_debias.data.counterfactuals.classes import TermClass
from msa_debias.reporting.table import Cell, Column, Row, Table

HEADINGS = ("Attribute", "Role", "Group")
ROLES = {
    "attribute": "Attribute words refer to the attribute, and most name one of its groups.",
    "target": "Target words should say nothing about the group.",
    "excluded": "No word counts inside an excluded phrase.",
    "exchanged": "Exchanged terms are put in one another's place.",
}


class WordList(NamedTuple):
    attribute: str
    role: str
    group: str
    words: Sequence[str]


def word_lists(
    attributes: Iterable[Attribute], classes: Iterable[TermClass], note: str | None
) -> Table:
    """Make the table, with a row for each list. Its CSV has a row for each word."""
    sections = [*map(_lists_of_attribute, attributes), *map(_lists_of_class, classes)]
    filled = [[listed for listed in section if listed.words] for section in sections]
    lists = [listed for section in filled for listed in section]
    roles = {listed.role for listed in lists}
    return Table(
        "wordlists",
        "Word lists used for debiasing",
        [Column(name, numeric=False) for name in (*HEADINGS, "Words")],
        [list(map(_row, section)) for section in filled],
        [*filter(None, [note]), " ".join(text for role, text in ROLES.items() if role in roles)],
        pd.DataFrame(lists, columns=[*HEADINGS, "Word"]).explode("Word"),
    )


def _row(listed: WordList) -> Row:
    return list(map(Cell, [listed.attribute, listed.role, listed.group, ", ".join(listed.words)]))


def _lists_of_attribute(attribute: Attribute) -> Iterator[WordList]:
    groups: dict[str, list[str]] = {}
    for word, group in attribute.group_of.items():
        groups.setdefault(group or "", []).append(word)
    for group in sorted(groups, key=lambda name: (not name, name)):
        yield WordList(attribute.name, "attribute", group, groups[group])
    yield WordList(attribute.name, "target", "", sorted(attribute.targets))
    yield WordList(attribute.name, "excluded", "", sorted(attribute.excluded))


def _lists_of_class(terms: TermClass) -> Iterator[WordList]:
    groups: dict[str, list[str]] = {}
    for term in ["/".join(pair) for pair in terms.pairs] or terms.terms:
        groups.setdefault(terms.group_of.get(term, ""), []).append(term)
    for group, words in groups.items():
        yield WordList(terms.name, "exchanged", group, words)
