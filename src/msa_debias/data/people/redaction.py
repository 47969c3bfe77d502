"""Give everyone in a text the same neutral name, address, pronouns and nouns."""

from collections.abc import Sequence
from functools import cache

import regex

from msa_debias.data.people.addresses import find_addresses, handles_of, without_addresses
from msa_debias.data.people.gendered_words import NOUN_OF_WORD, pronoun_spans
from msa_debias.data.people.marking import Tagger, tagged_people
from msa_debias.data.people.mentions import NameSearch
from msa_debias.data.people.names import PARTICLES, Name
from msa_debias.data.text.grammar import plural, tokens_before, with_article
from msa_debias.data.text.pronouns import is_an_object
from msa_debias.data.text.replacement import match_capitals
from msa_debias.data.text.words import Span, with_replacements

NAME = "[name]"
EMAIL = "[email]"
HANDLE = "[handle]"
MOST_PEOPLE = 100
"""Mentions that the tagger missed are looked for only of the first so many people of a text."""

_REDACTED = regex.compile(r"\[(?:name|email|handle)\]")
_TITLE = r"\b(?:(?:Mrs?|Ms|Mx|MRS?|MS|MX|mrs?|ms|mx)\.?|Miss|MISS|Mister|Sir|Dame|Madam) "
_TITLED = regex.compile(
    r"(?<=\b(?:(?:Mrs?|Ms|Mx)\.?|Miss) )"
    r"(?!Excel|Word|Office|Power|Outlook|Access|Project|Teams|SQL|Visio)"
    r"\p{Lu}[\p{L}\p{M}'’-]{1,40}"
)
# What is left of one person's name: a title, initials, particles and several redacted parts.
_WHOLE_NAME = regex.compile(
    rf"(?:(?:{_TITLE}(?:and|&) )?{_TITLE})?"
    rf"(?:(?<![\w.])(?:\p{{Lu}}\. ?){{1,3}}|\b\L<particles>[ -]){{0,3}}\[name\]"
    rf"(?:(?:, | |-)?(?:(?:\p{{Lu}}\.?|\L<particles>)[ -]){{0,3}}\[name\])*"
    r"(?:,? (?:Jr|Sr|JR|SR)\b\.?| I{2,3}\b)?",
    particles=PARTICLES - {"do", "ten", "y"},
)
_START_OF_WORD = regex.compile(r"[\p{Latin}\p{M}'’-]*\Z")
_END_OF_WORD = regex.compile(r"(?:[\p{Latin}\p{M}]|-(?=\p{Lu}))*")
_PLURAL_VERBS = {"is": "are", "was": "were", "has": "have", "does": "do"}
_VERB = regex.compile(r" (is|was|has|does)(?=\b|n['’]t)", regex.IGNORECASE)


def redact(
    texts: Sequence[str], tagger: Tagger, names: Sequence[str | None] | None = None
) -> list[str]:
    """Return the texts with everyone's name, addresses and gendered words made neutral.

    Args:
        texts: The texts.
        tagger: Finds the names. It is asked again about a text that has changed, until it finds
            nobody, so redacting the result changes nothing.
        names: For each text, the name of someone who is known to be in it, if there is one.

    Example:
        >>> redact(["Ms Ruiz lost her keys."], lambda texts: [[] for _ in texts])
        ['[name] lost their keys.']
    """
    redacted = list(texts)
    known = dict(enumerate(names or ()))
    pending = list(range(len(redacted)))
    while pending:
        changed = []
        for index, spans in zip(
            pending, tagger([redacted[index] for index in pending]), strict=True
        ):
            text = _without_people(redacted[index], spans, known.pop(index, None) or "")
            text = _with_neutral_nouns(_with_neutral_pronouns(text))
            if text != redacted[index]:
                redacted[index] = text
                changed.append(index)
        pending = changed
    return redacted


def _without_people(text: str, spans: Sequence[Span], known_name: str) -> str:
    """Replace the names at the spans, their other mentions, and all personal addresses."""
    addresses = find_addresses(text)
    prose = _REDACTED.sub(lambda match: "\0" * len(match[0]), without_addresses(text, addresses))
    spans = [*_whole_words(prose, spans), *(match.span() for match in _TITLED.finditer(prose))]
    search = NameSearch(prose, spans)
    replacements = {}
    for start, end in spans:
        possessive = regex.search(r"['’][sS]$", prose[start:end])
        replacements[start, end - 2 if possessive else end] = NAME
    sites = [address for address in addresses if address.kind == "site"]
    for person in (Name.parse(known_name), *tagged_people(prose, spans)[:MOST_PEOPLE]):
        name = search.completed(person)
        mentions = [mention.span for mention in search.mentions(name)]
        replacements |= dict.fromkeys(mentions, NAME)
        replacements |= {span: HANDLE for _, span in handles_of(name, text, sites, mentions, ())}
    for address in addresses:
        if address.kind == "email":
            replacements[address.span] = EMAIL
        elif address.kind == "profile":
            replacements[address.handle] = HANDLE
    return _WHOLE_NAME.sub(NAME, with_replacements(text, _merged(replacements)))


def _whole_words(prose: str, spans: Sequence[Span]) -> list[Span]:
    """Widen spans to whole words, and split them at a line's end and at what is blanked."""
    whole = []
    for start, end in spans:
        start -= len(_START_OF_WORD.findall(prose, max(start - 40, 0), start)[0])
        end += len(_END_OF_WORD.findall(prose, end, end + 40)[0])
        pieces = regex.finditer(r"\p{L}(?:[^\0\n]*[\p{L}\p{M}])?", prose, pos=start, endpos=end)
        whole += [piece.span() for piece in pieces]
    return whole


def _merged(replacements: dict[Span, str]) -> dict[Span, str]:
    """Join the spans that overlap."""
    merged: list[tuple[Span, str]] = []
    for (start, end), word in sorted(replacements.items()):
        if merged and start < merged[-1][0][1]:
            (start, earlier_end), word = merged.pop()
            end = max(end, earlier_end)
        merged.append(((start, end), word))
    return dict(merged)


def _with_neutral_pronouns(text: str) -> str:
    """Replace each pronoun by a form of "they".

    "Her", "him", "his" and "hers" are told apart by their neighbours alone. So a woman's text and a
    man's get the same word even where that is the wrong one.
    """
    replacements = {}
    for span in pronoun_spans(text):
        written = text[slice(*span)]
        if written.lower() in ("she", "he"):
            neutral = "they"
            if verb := _VERB.match(text, span[1]):
                plural_verb = _PLURAL_VERBS[verb[1].lower()]
                replacements[verb.span(1)] = match_capitals(plural_verb, written=verb[1])
        elif written.lower().endswith("self"):
            neutral = "themselves"
        elif not is_an_object(text, span):
            neutral = "their"
        else:
            is_predicate = tokens_before(text, span[0], 1)[0].lower() in (
                "is",
                "was",
                "are",
                "were",
            )
            neutral = "theirs" if is_predicate else "them"
        replacements[span] = match_capitals(neutral, written=written)
    return with_replacements(text, replacements)


def _with_neutral_nouns(text: str) -> str:
    neutral_of, pattern = _neutral_nouns()

    def neutral(match: regex.Match[str]) -> str:
        article, written = match.groups()
        word = match_capitals(neutral_of.get(written.lower(), written), written=written)
        return with_article(article, word) if article else word

    return pattern.sub(neutral, text)


@cache
def _neutral_nouns() -> tuple[dict[str, str], regex.Pattern[str]]:
    """Return the neutral noun for each gendered one, and a pattern for those with their article."""
    singular = {word: noun.neutral for word, noun in NOUN_OF_WORD.items()}
    neutral_of = singular | {plural(word): plural(neutral) for word, neutral in singular.items()}
    return neutral_of, regex.compile(r"\b(?:(an?) )?(\L<nouns>)\b", regex.I, nouns=list(neutral_of))
