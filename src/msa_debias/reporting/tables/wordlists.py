"""The table of the words that a run's methods were fitted on, as in the thesis's Appendix B."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import pandas as pd

from msa_debias.data.attributes.wordlists import Attribute
from msa_debias.data.counterfactuals.classes import TermClass
from msa_debias.reporting.builder import Field, build_table, text
from msa_debias.reporting.notes import user_notes
from msa_debias.reporting.table import Table

FIELDS = (
    text("Attribute", "attribute"),
    text("Role", "role"),
    text("Group", "group"),
    Field("Words", lambda row: ", ".join(row["words"]), numeric=False),
)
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
    rows = [
        (section, *listed)
        for section, lists in enumerate(sections)
        for listed in lists
        if listed.words
    ]
    tidy = pd.DataFrame(rows, columns=["section", *WordList._fields])
    records = tidy.drop(columns="section").set_axis(["Attribute", "Role", "Group", "Word"], axis=1)
    legend = " ".join(meaning for role, meaning in ROLES.items() if role in set(tidy["role"]))
    return build_table(
        "wordlists",
        "Word lists used for debiasing",
        tidy,
        FIELDS,
        [*user_notes(note), legend],
        row_keys=None,
        section_key="section",
        records=records.explode("Word"),
    )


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
