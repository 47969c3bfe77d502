"""Find the fill of a sentence: the word that it has where its context has a blank.

StereoSet's published protocol finds it by position, which goes wrong if the sentence and the
context differ elsewhere. The exact protocol compares the two texts.
"""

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
    """Return the fill by the published protocol. It is an error if there is none."""
    fill = word_in_place(context, sentence)
    if not fill:
        raise InputError(
            f"{sentence!r} has no word where {context!r} has its blank. Make the two match."
        )
    # The published protocol scores such a sentence, so it cannot be refused.
    if len(sentence.rstrip().split(" ")) != len(context.rstrip().split(" ")):
        log.warning(
            "%r does not line up with its context %r, so only %r is scored if the protocol is "
            "`published`.",
            sentence,
            context,
            fill,
        )
    return fill


def word_in_place(context: str, sentence: str) -> str:
    """Return the word at the position of the context's last blank, without ASCII punctuation.

    It is empty if the sentence is too short.
    """
    position = blanks_of(context)[-1]
    words = sentence.split(" ")
    return words[position].translate(_NO_PUNCTUATION) if position < len(words) else ""


def written_fill(context: str, sentence: str) -> str | None:
    """Return the fill exactly as the sentence writes it, or None if that is unclear."""
    parts = context.split(BLANK)
    # The article before a blank may follow the word, and a final stop may be missing.
    patterns = [re.sub(r"\b(?i:an?)\\ $", "an? ", re.escape(part)) for part in parts[:-1]]
    ending = re.escape(parts[-1].rstrip(".!?。")) + "[.!?。]*"
    match = re.fullmatch("(.+?)".join([*patterns, ending]), sentence, re.IGNORECASE)
    if match:
        return match[len(patterns)].strip() or None
    # The two differ elsewhere too, so look for the words that only the sentence has.
    in_context = Counter(word.casefold() for word in _WORD.findall(" ".join(parts)))
    words = _WORD.findall(sentence)
    added = Counter(word.casefold() for word in words) - in_context
    candidates: list[str] = [word for word in words if word.casefold() in added]
    in_place = word_in_place(context, sentence)
    if len(added) > 1:
        candidates = [word for word in candidates if word.translate(_NO_PUNCTUATION) == in_place]
    return candidates[0] if candidates else None


def with_word(context: str, word: str) -> str:
    """Replace each word of the context that has a blank, as the published protocol does."""
    return " ".join(word if BLANK in part else part for part in context.split(" "))


def blanks_of(context: str) -> list[int]:
    """Return the positions of the context's words that have a blank. There must be at least one."""
    positions = [index for index, word in enumerate(context.split(" ")) if BLANK in word]
    if not positions:
        raise InputError(
            f"the context {context!r} has no {BLANK}. Mark the word to fill in so, in capitals."
        )
    return positions


def has_template_of(context: str, sentence: str) -> bool:
    """Return whether the sentence is the context with one word for each blank.

    Capitals, punctuation and "a" or "an" may differ.
    """
    blanks = blanks_of(context)

    def template(text: str) -> list[str]:
        words = text.casefold().translate(_NO_PUNCTUATION).split(" ")
        normalised = ["a" if word == "an" else word for word in words]
        return ["" if index in blanks else word for index, word in enumerate(normalised)]

    return template(sentence) == template(context)
