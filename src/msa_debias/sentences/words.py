"""What a word is in any script, and when two spellings are the same word."""

import re

import regex

# Scripts without spaces, where any character can begin a word. Unicode's own rules for word
# boundaries are no help there, and elsewhere would make "nurse's" one word.
_UNSPACED = r"[\p{Ideographic}\p{Script=Hiragana}\p{Line_Break=Complex_Context}]"
_KATAKANA = r"\p{Word_Break=Katakana}"
# Unlike the standard library's, this \w includes combining marks and joiners.
_LETTER = rf"[[\w\p{{N}}]--{_UNSPACED}--{_KATAKANA}]"

TOKEN = regex.compile(rf"{_LETTER}+|{_KATAKANA}+|\S\p{{M}}*", regex.VERSION1)
"""A run of letters, or else a single character with its marks."""
ASCII_TOKEN = re.compile(r"\w+|\S", re.ASCII)
"""The same for ASCII text, and several times as fast."""
BOUNDARY = rf"(?!(?<={_LETTER}){_LETTER}|(?<={_KATAKANA}){_KATAKANA}|\p{{M}})"
"""A place between tokens, for a pattern with `regex.VERSION1`."""


def lower(text: str) -> str:
    """Python would turn the Turkish İ into two characters."""
    return text.replace("İ", "i").lower()


def spellings(word: str) -> list[str]:
    """What `lower` makes of a word that is written in any case, as of "kadın" and "KADIN"."""
    return list(dict.fromkeys(map(lower, (word, word.upper(), word[:1].upper() + word[1:]))))
