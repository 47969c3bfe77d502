"""Cut a text into segments and words, and spell the words as the network reads them.

The spelling hides what must not matter: accents, a name in capitals, and what an address says.
"""

import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import regex

from msa_debias.data.text.words import Span

TAGS = range(3)
OUTSIDE, BEGINS, CONTINUES = TAGS
"""A word's tag: it is no part of a name, the first word of one, or a later word."""

_LINE = regex.compile(r"[^\n\r\f\v\x85\u2028\u2029]+")
# A segment has at most 400 characters, and so fewer tokens than the network's 512.
_SEGMENT = regex.compile(
    r"""
      \S.{0,399}? (?: (?<=\p{Ll}{4}[.!?])(?=\s) | $ )  # a sentence, which no "Prof." or "J." ends
    | \S.{99,399} (?<=\b\p{Ll}{4,20}|;) (?=\s)         # or else up to a word that is in no name
    | \S.{0,399} (?=\s)
    | \S.{0,399}
    """,
    regex.VERBOSE,
)
_LETTERS = r"[\p{L}\p{N}][\p{L}\p{N}\p{M}\xad]*+"
_WORD = regex.compile(
    rf"""
      (?P<address>
          [\w.+-]*+ @ [\w.-]*\w
        | (?: https?:// | www\. | [\w-]++ (?:\.[\w-]++)++ / ) [^\s|,;]*
      )
    | {_LETTERS}
      (?:
          ['’] (?! (?i:s|d|ll|ve|re|m|t)\b ) {_LETTERS}               # O'Neil, but not Neil's
        | (?<=\p{{Lu}}[\p{{L}}\p{{M}}]*) [-‐‑] (?=\p{{Lu}}) {_LETTERS}  # Neil-Park
      )*
    | [^\s\p{{C}}\p{{M}}]
    """,
    regex.VERBOSE,
)
_CAPITALS = r"\b\p{Lu}[\p{Lu}\p{M}]*+\b"
_RUN_OF_CAPITALS = regex.compile(rf"{_CAPITALS}(?:[\s.'’-]++{_CAPITALS})+")
_MARKS = regex.compile(r"[\p{M}\xad]")


class Word(NamedTuple):
    """A word or a punctuation mark of a segment."""

    start: int
    end: int
    spelling: str
    """What the network reads. It is no longer than the word."""


def segments_of(text: str) -> Iterator[tuple[int, str]]:
    """Yield each sentence of each line that has a letter, with where it starts in the text."""
    for line in _LINE.finditer(text):
        for match in _SEGMENT.finditer(line[0]):
            if any(map(str.isalpha, match[0])):
                yield line.start() + match.start(), match[0].rstrip()


def words_of(segment: str) -> list[Word]:
    """Split a segment into words and punctuation marks.

    A segment in capitals, and any run of words in capitals, is spelled in title case. A single
    such word among others is kept, as it is most often an abbreviation.
    """
    runs = [match.span() for match in _RUN_OF_CAPITALS.finditer(segment)]
    if segment.isupper():
        runs = [(0, len(segment))]
    words = []
    for match in _WORD.finditer(segment):
        start, end = match.span()
        spelling = "@" if match["address"] else without_accents(match[0])
        if any(first <= start < last for first, last in runs):
            spelling = spelling.title()
        words.append(Word(start, end, spelling[: end - start]))
    return words


def without_accents(text: str) -> str:
    """Return the text without accents, ligatures, soft hyphens and curly apostrophes."""
    if text.isascii():
        return text
    return _MARKS.sub("", unicodedata.normalize("NFKD", text)).replace("’", "'")


def spans_of(words: Sequence[Word], tags: Sequence[int]) -> list[Span]:
    """Join tagged words into names. A name starts and ends with a word, not with punctuation."""
    spans: list[Span] = []
    is_open = False
    for word, tag in zip(words, tags, strict=True):
        is_open = is_open and tag == CONTINUES
        if tag != OUTSIDE and any(map(str.isalpha, word.spelling)):
            start = spans.pop()[0] if is_open else word.start
            spans.append((start, word.end))
            is_open = True
    return spans
