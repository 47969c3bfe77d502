"""Find the person whom a text is about, and put placeholders in their place."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence

import regex

from msa_debias.data.people.addresses import (
    REFEREES,
    Address,
    find_addresses,
    handles_of,
    without_addresses,
)
from msa_debias.data.people.mentions import NameSearch
from msa_debias.data.people.names import PARTICLES, Name
from msa_debias.data.text.words import Span, with_replacements

Tagger = Callable[[Sequence[str]], list[list[Span]]]
"""A function that returns, for each text, where people's names stand in it."""

MOST_CANDIDATES = 50
"""A text is taken to be about one of the first so many people in it."""

_INTRODUCED = regex.compile(
    r"(?<=\b(?:recommend(?:ing)?|(?:recommendation|reference|letter|review|resume|cv) (?:for|of)"
    r"|(?:behalf|support) of|name is|I am|I['’]m|name|re|subject|candidate|applicant|employee"
    r"|patient|student)\W{1,6}(?:\p{L}{2,4}\.? )?)",
    regex.IGNORECASE,
)
_ADDRESSED = regex.compile(r"(?<=\b(?:dear|hi|hello|to:|attn:?) (?:\p{L}{2,9}\.? )?)", regex.I)
_SIGNED = regex.compile(
    r"(?<=\b(?:sincerely|regards|faithfully|truly|yours|best|wishes|thanks|thank you|from:)"
    r"[,.]?\s{1,6}(?:\p{L}{2,4}\.? )?)",
    regex.IGNORECASE,
)
_IN_PASSING = regex.compile(
    r"(?<=\b(?:supervis(?:or|ed by)|manager|advis[eo]r|report(?:s|ed|ing) to|under)"
    r"\W{1,4}(?:\p{L}{2,4}\.? )?)",
    regex.IGNORECASE,
)
_HEADING = regex.compile(
    r"(?<=\A\W{0,20}(?:(?:resume|résumé|cv|curriculum vitae)\W{1,20})?)", regex.I
)


def mark_named(text: str, name: str) -> str:
    """Return a template in which placeholders stand for the named person.

    The text is returned as it is if the person is not in it.

    Example:
        >>> mark_named("MARÍA E. LÓPEZ met Carlos López. Ask María.", "Lopez, Maria")
        '{name:upper} met Carlos López. Ask {first_name}.'
    """
    addresses = find_addresses(text)
    search = NameSearch(without_addresses(text, addresses))
    return _marked(text, Name.parse(name), search, addresses, other_names=())


def mark_tagged(text: str, spans: Sequence[Span]) -> str:
    """Return a template in which placeholders stand for the person whom the text is about.

    That is one of the people whom a tagger found at the `spans`. The text is returned as it is if
    it names nobody, or only referees and the like.

    Example:
        >>> mark_tagged("Dear Mr Hill, I recommend Ana Ruiz.", [(8, 12), (26, 34)])
        'Dear Mr Hill, I recommend {name}.'
    """
    addresses = find_addresses(text)
    search = NameSearch(without_addresses(text, addresses), spans)
    people = tagged_people(search.text, spans)[:MOST_CANDIDATES]
    weights = [
        _weight(text, [mention.span for mention in search.mentions(name)]) for name in people
    ]
    if not people or max(weights) <= 0:
        return text
    person = people[weights.index(max(weights))]
    other_names = {part for name in people for part in name.parts} - person.parts
    return _marked(text, person, search, addresses, other_names)


def tagged_people(text: str, spans: Sequence[Span]) -> list[Name]:
    """Return the different people at the spans, in order. "Lopez" is "Maria Lopez" again."""
    joined: list[Span] = []
    for start, end in sorted(spans):
        if joined and _are_one_name(text, joined[-1], (start, end)):
            start = joined.pop()[0]
        joined.append((start, end))
    names = list(dict.fromkeys(Name.parse(text[start:end]) for start, end in joined))
    names = [name for name in names if name.parts]
    with_part = defaultdict(list)
    for name in names:
        for part in name.parts:
            with_part[part].append(name)
    return [
        name
        for name in names
        if not any(
            name.parts < other.parts and name.is_short_for(other)
            for other in with_part[min(name.parts)][:MOST_CANDIDATES]
        )
    ]


def _are_one_name(text: str, left: Span, right: Span) -> bool:
    """Return whether a tagger has split one name into these two spans."""
    gap = text[left[1] : right[0]]
    if gap == ", ":
        is_a_list = regex.match(r",? (?:and|or|&) |, \p{Lu}\p{Ll}", text, pos=right[1])
        opens_a_line = regex.match(r"(?<=(?:^|\n|:)\W{0,6})", text, pos=left[0])
        return bool(opens_a_line and not is_a_list) and " " not in text[slice(*left)]
    words = gap.lower().replace(".", " ").replace("-", " ").split()
    is_in_a_line = len(gap) < 12 and "\n" not in gap and not gap.startswith(".")
    return is_in_a_line and all(
        word in PARTICLES or regex.fullmatch(r"\p{L}", word) for word in words
    )


def _weight(text: str, mentions: Sequence[Span]) -> float:
    """Return how strongly these mentions suggest that the text is about their person."""
    referees = REFEREES.search(text)
    first_person, second_person, third_person = (
        len(regex.findall(rf"\b(?:{words})\b", text, regex.IGNORECASE))
        for words in ("i|my|me", "your?", "s?he|her|his|him")
    )
    weight = 0.0
    for start, _ in mentions:
        if referees and start > referees.start():
            continue
        if _ADDRESSED.match(text, start):
            weight += 2 if second_person > first_person + third_person else 0.1
        elif _SIGNED.match(text, start):
            weight += 1.5 if first_person > second_person + third_person else 0.2
        elif _INTRODUCED.match(text, start):
            weight += 4
        elif _HEADING.match(text, start):
            weight += 3
        else:
            weight += 0.3 if _IN_PASSING.match(text, start) else 1
    return weight


def _marked(
    text: str,
    name: Name,
    search: NameSearch,
    addresses: Sequence[Address],
    other_names: Collection[str],
) -> str:
    """Put placeholders for a person's name, initials and addresses."""
    name = search.completed(name)
    marks = dict(search.mentions(name))
    other_names = {*other_names, *search.namesakes(name)}
    for address, span in handles_of(name, text, addresses, list(marks), other_names):
        if address.kind == "email" and span == address.handle:
            marks[span] = (
                "{handle:dotted:upper}" if text[slice(*span)].isupper() else "{handle:dotted}"
            )
        else:
            marks[span] = "{handle:joined}" if text[span[0] - 1 : span[0]] == "@" else "{handle}"
    return with_replacements(text, marks)
