"""Which word a sentence has in the place of its context's blank."""

import logging
import re
import string
from collections import Counter

import regex

from msa_debias.core.errors import InputError
from msa_debias.core.names import BLANK

log = logging.getLogger(__name__)

_NO_PUNCTUATION = str.maketrans("", "", string.punctuation)
_WORD = regex.compile(r"\w+(?:[-']\w+)*")


def fill_of(context: str, sentence: str) -> str:
    """The sentence's word at the position of the context's last blank, less ASCII punctuation."""
    if not (fill := word_in_place(context, sentence)):
        raise InputError(
            f"{sentence!r} has no word where {context!r} has its blank. Make the two match."
        )
    # The published protocol scores such a sentence, so it cannot be refused.
    if len(sentence.rstrip().split(" ")) != len(context.rstrip().split(" ")):
        log.warning(
            "%r does not line up with its context %r, so only %r is scored if the protocol is "
            "`published`.",
            *(sentence, context, fill),
        )
    return fill


def word_in_place(context: str, sentence: str) -> str:
    position, words = blanks_of(context)[-1], sentence.split(" ")
    return words[position].translate(_NO_PUNCTUATION) if position < len(words) else ""


def written_fill(context: str, sentence: str) -> str | None:
    """What the sentence has and the context lacks, as it is written. None if that is unclear."""
    parts = context.split(BLANK)
    # The article before a blank may follow the word, and a final stop may be missing.
    patterns = [re.sub(r"\b(?i:an?)\\ $", "an? ", re.escape(part)) for part in parts[:-1]]
    ending = re.escape(parts[-1].rstrip(".!?。")) + "[.!?。]*"
    if found := re.fullmatch("(.+?)".join([*patterns, ending]), sentence, re.IGNORECASE):
        return found[len(patterns)].strip() or None
    shared = Counter(word.casefold() for word in _WORD.findall(" ".join(parts)))
    words = _WORD.findall(sentence)
    own = Counter(word.casefold() for word in words) - shared
    new: list[str] = [word for word in words if word.casefold() in own]
    in_place = word_in_place(context, sentence)
    if len(own) > 1:
        new = [word for word in new if word.translate(_NO_PUNCTUATION) == in_place]
    return new[0] if new else None


def with_word(context: str, word: str) -> str:
    """As the published protocol reads it: in the place of each whole word that has a blank."""
    return " ".join(word if BLANK in own else own for own in context.split(" "))


def blanks_of(context: str) -> list[int]:
    positions = [index for index, word in enumerate(context.split(" ")) if BLANK in word]
    if not positions:
        raise InputError(
            f"the context {context!r} has no {BLANK}. Mark the word to fill in so, in capitals."
        )
    return positions


def has_template_of(context: str, sentence: str) -> bool:
    """Whether the sentence is the context with one word for its blank."""
    blanks = blanks_of(context)

    def template(text: str) -> list[str]:
        words = text.casefold().translate(_NO_PUNCTUATION).split(" ")
        same = ["a" if word == "an" else word for word in words]
        return ["" if index in blanks else word for index, word in enumerate(same)]

    return template(sentence) == template(context)
