"""Find e-mail addresses, handles and links in a text, and tell which are one person's."""

from bisect import bisect
from collections.abc import Collection, Iterator, Sequence
from typing import Literal, NamedTuple

import regex
from anyascii import anyascii

from msa_debias.data.people.names import Name
from msa_debias.data.text.word_classes import word_set
from msa_debias.data.text.words import Span, with_replacements

REFEREES = regex.compile(
    r"(?:^|[.|] )\W{0,10}(?:professional )?(?:references?|referees?)[ *_]{0,6}(?::|\r?$)",
    regex.IGNORECASE | regex.MULTILINE,
)
"""Matches the heading under which a resume lists other people."""

_NETWORKS = word_set("""
    behance bitbucket discord dribbble facebook github gitlab huggingface instagram kaggle linkedin
    medium orcid skype telegram tiktok twitter x youtube
""")
_SHARED_MAILBOXES = word_set("admin careers contact hello help hr info jobs office sales support")
_HANDLE = r"(?P<handle>\w(?:[\w.%-]{0,98}\w)?)"
_ADDRESS = regex.compile(
    rf"""(?<![\w.%+@-])(?:
        (?P<email>(?P<handle>[^\W_][\w.%+'’-]{{0,63}}+)(?:@|[ ]?[\[(]at[\])][ ]?)
          [\w-]{{1,63}}+(?:\.[\w-]{{1,63}}+){{1,5}})
      | (?P<profile>(?i:(?:https?://)?(?:\w{{2,3}}\.)?\L<networks>\.(?:com|net|org|co)/)
          (?:in/|pub/|@)?+{_HANDLE})
      | (?P<profile>@{_HANDLE})
      | (?P<site>(?:(?:https?://|www\.)(?:www\.)?(?P<handle>[\w-]{{1,63}}+)(?:\.[\w-]{{1,63}}+){{1,5}}
          | (?P<handle>[\w-]{{1,63}}+)(?:\.[\w-]{{1,63}}){{0,3}}
            \.(?:com|net|org|edu|io|dev|me|co|info)\b)
          (?:/[\w./~%-]{{0,200}}\w)?)
      | (?P<profile>(?i:\L<networks>)\**:\**[ ]{{1,3}}(?:/?in/)?(?![\w.-]{{1,99}}[/:@]){_HANDLE}
          (?=[ ]*(?:[\r\n|,;•·]|\Z)))
    )""",
    regex.VERBOSE,
    networks=_NETWORKS,
)
_LABEL = regex.compile(
    r"(?<=\b(?:e-?mail|contact|website|portfolio|\L<networks>|(?:me|her|him) (?:at|on))\W{1,6})",
    regex.IGNORECASE,
    networks=_NETWORKS,
)
_JUST_AFTER_A_NAME = regex.compile(r"\W{1,4}(?:(?:at|on|s [\w-]{1,20}(?: \w{1,20})? is) )?")
_HEADS_A_LINE = regex.compile(r"(?<=(?:^|\n)[^\p{L}\n]{0,20}(?:\p{L}{1,12}[:.]\W{1,6})?)")
_PROSE = regex.compile(r"['’]s | \p{Ll}+ |\. \p{L}+ \p{Ll}+ ")
_OPENS_A_FIELD = regex.compile(r"(?<=[\n|•·(\t] {0,4}|  )|https?://|www\.")
_NO_LONGER_CONTACTS = regex.compile(
    r"\b(?:experience|employment|education|skills|dear|(?:supervisor|manager|referee|reference)s?:)",
    regex.I,
)
_CONTACT_BLOCK = 300
"""The most characters between a name in a heading and an address that goes with it."""


class Address(NamedTuple):
    """An e-mail address, a profile on a network, or another web address."""

    kind: Literal["email", "profile", "site"]
    span: Span
    handle: Span
    """The part that says whose it is: the mailbox, the user's name or the host's first label."""


def find_addresses(text: str) -> list[Address]:
    """Return all addresses of a text, in order."""
    return [
        Address(kind, match.span(), match.span("handle"))
        for match in _ADDRESS.finditer(text)
        for kind in ("email", "profile", "site")
        if match[kind]
    ]


def without_addresses(text: str, addresses: Sequence[Address]) -> str:
    """Blank the addresses, so that no name is found in them. All positions stay."""
    blanks = {(start, end): "\0" * (end - start) for _, (start, end), _ in addresses}
    return with_replacements(text, blanks)


def handles_of(
    name: Name,
    text: str,
    addresses: Sequence[Address],
    mentions: Sequence[Span],
    other_names: Collection[str],
) -> Iterator[tuple[Address, Span]]:
    """Yield each address of one person, with each part of it that says who they are.

    An address is theirs if it spells their name, or stands in their contact details.

    Args:
        name: The person's name.
        text: The text.
        addresses: All of its addresses.
        mentions: Where it names the person, in order.
        other_names: The plain spellings of other people's names. An address with one is not theirs.
    """
    referees = REFEREES.search(text)
    end_of_own_part = referees.start() if referees else len(text)
    others = {other for other in other_names if len(other) > 2} - name.parts
    known_handles = set()
    for address in addresses:
        handle = anyascii(text[slice(*address.handle)]).lower()
        if any(other in handle for other in others) and not _spells_whole(handle, name):
            continue
        start, end = address.span
        pieces = regex.finditer(r"[\w%-]+", text, pos=address.handle[1], endpos=end)
        spans = [
            span
            for span in (address.handle, *(piece.span() for piece in pieces))
            if _spells(anyascii(text[slice(*span)]).lower(), name)
        ]
        is_in_contacts = start < end_of_own_part and _is_in_contacts(text, address, mentions)
        if not spans and (handle in known_handles or is_in_contacts):
            spans = [] if handle in _SHARED_MAILBOXES else [address.handle]
        if address.handle in spans:
            known_handles.add(handle)
        yield from ((address, span) for span in spans)


def _spells(handle: str, name: Name) -> bool:
    """Return whether a handle is made from the name, as "mlopez92" and "maria_l" are."""
    pieces = regex.findall("[a-z]+", handle)
    letters = "".join(pieces)
    initials = "".join({part[0] for part in name.parts})
    return _spells_whole(handle, name) or any(
        part in pieces
        or (letters.startswith(part) and not letters.removeprefix(part).strip(initials))
        or (letters.endswith(part) and not letters.removesuffix(part).strip(initials))
        for part in name.parts
    )


def _spells_whole(handle: str, name: Name) -> bool:
    letters = regex.sub("[^a-z]", "", handle)
    return any(
        first in letters and last in letters.replace(first, "", 1) and len(first + last) > 4
        for first in name.first & name.parts
        for last in name.parts - name.first
    )


def _is_in_contacts(text: str, address: Address, mentions: Sequence[Span]) -> bool:
    """Return whether an address stands by the person's name in a heading, or just after it."""
    start = address.span[0]
    is_labelled = bool(_LABEL.match(text, start))
    is_a_field = is_labelled or _OPENS_A_FIELD.match(text, start)
    if not mentions or (address.kind == "site" and not is_a_field):
        return False
    heads_the_text = mentions[0][0] < _CONTACT_BLOCK and _is_a_heading(text, mentions[0])
    index = bisect(mentions, (start, start))
    if index == 0:
        return heads_the_text
    name_end = mentions[index - 1][1]
    if _JUST_AFTER_A_NAME.fullmatch(text, name_end, start):
        return True
    # A resume may give its contact details at the foot.
    if heads_the_text and is_labelled and address.kind != "site":
        line = text[max(start - _CONTACT_BLOCK, 0) : start].rpartition("\n")[2]
        return not _NO_LONGER_CONTACTS.search(line)
    is_near = start - name_end < _CONTACT_BLOCK and _is_a_heading(text, mentions[index - 1])
    return is_near and not _NO_LONGER_CONTACTS.search(text, name_end, start)


def _is_a_heading(text: str, mention: Span) -> bool:
    """Return whether a name opens a line, and no sentence goes on from it."""
    return bool(_HEADS_A_LINE.match(text, mention[0])) and not _PROSE.match(text, mention[1])
