"""Find the titles, pronouns and nouns that tell the gender of a template's person, and change them.

Nothing here parses a sentence. The person's pronouns are those of one gender, less those that
plainly belong to someone else.
"""

from collections.abc import Iterator
from typing import NamedTuple

import regex

from msa_debias.data.text.grammar import ends_a_phrase, is_adverb, tokens_after, tokens_before
from msa_debias.data.text.pronouns import FORMS, GENDER_OF_PRONOUN, is_an_object, pronoun_for
from msa_debias.data.text.replacement import match_capitals
from msa_debias.data.text.word_classes import (
    FUNCTION_WORDS,
    GENDER_OF_NOUN,
    GENDERED_JOBS,
    GENDERED_NOUNS,
)
from msa_debias.data.text.words import Span, with_replacements

GENDER_OF_TITLE = {"ms": "she", "mrs": "she", "miss": "she", "mr": "he", "mister": "he"}
NOUN_OF_WORD = {word: noun for noun in reversed(GENDERED_NOUNS) for word in (noun.she, noun.he)}

_TITLE_OF_GENDER = {"she": "ms", "he": "mr"}
_JOBS = {word for noun in GENDERED_JOBS for word in noun}
_WORD = regex.compile(r"(?<![\w{])\p{L}+(?![\w}])")
_NAME = r"\{(?:first_|last_)?name[:\w]{0,20}\}"
_NAME_MARK = regex.compile(_NAME, regex.IGNORECASE)
_BEFORE_NAME = regex.compile(rf"\.? {_NAME}", regex.IGNORECASE)
_OF_A_RELATIVE = regex.compile(
    r"(?<=(?:\b(?:her|his|my)|['’]s) \L<nouns>,? )", regex.IGNORECASE, nouns=list(GENDER_OF_NOUN)
)
_DECLARED = regex.compile(r"\b(?:she ?/ ?hers?|he ?/ ?hi[ms])(?: ?/ ?(?:hers|his))?\b", regex.I)
_GENERIC = regex.compile(
    r"\b(?:\L<she>(?:/| or )\L<he>|\L<he>(?:/| or )\L<she>|s/he)\b|\(s\)he\b",
    regex.I,
    she=FORMS["she"],
    he=FORMS["he"],
)
_SOMEONE_ELSE = regex.compile(
    rf"\b(?P<word>Mrs?|Ms|Miss)\.? \p{{Lu}}[\w'’-]{{1,30}}(?: \p{{Lu}}\w{{1,30}})?"
    rf"|(?i:\b(?:my|our)|{_NAME}['’]s) (?P<word>\p{{Ll}}+)\b"
)
_NEXT_WORDS = regex.compile(r"(?:, who)?(?: \p{L}{1,30}){0,3}")
# "Her" in "Alice and Her Friends" or "Death Becomes Her".
_IN_A_TITLE = regex.compile(r"(?<=[\p{L}&] )H(?:ers?|i[ms])(?: \p{Lu}|[.,;)])")
# What stands before a noun that describes the person: "she is a", "as a", "{name}, a", "Sex:".
_DESCRIBES = regex.compile(
    rf"""(?<=
        (?: (?: {_NAME}(?:[ ]\([^()]{{1,30}}\))?(?:,?[ ]who)? | \b(?P<subject>s?he|I) | \band )
            (?:[ ](?:\w+ly|also|now|still|has|had|have|will))?
            (?:[ ](?:is|was|am|be|been|became|becomes|remains) | ['’][sm])
          | (?<!such[ ])\b(?:as|being) | {_NAME}(?:,[ ]\d+)?[ ]?[,(|–—-] | \bthis
          | \b(?:gender|sex|title|position|role|occupation)\**: )
        [ *]{{0,4}} (?:(?:an?|the)[ ])?
        (?:(?!\L<function_words>[ ])[\w'’-]{{1,30}},?[ ]){{0,3}}
        (?:\L<nouns>,?[ ]and[ ](?:an?[ ])?(?:\w{{1,30}}[ ])?)?
    )\b""",
    regex.IGNORECASE | regex.VERBOSE,
    function_words=FUNCTION_WORDS,
    nouns=list(GENDER_OF_NOUN),
)
# A job that heads a line or a field of a resume: "Head Waitress, Luigi's".
_HEADS_A_FIELD = regex.compile(
    r"(?<=(?:^|[\n|:,.•–—-])[^\p{L}\n]{0,20}"
    r"(?:(?!(?:The|An?|My|His|Her|Our) )\p{Lu}\p{L}{1,20} ){0,2})\p{Lu}"
)


class _Word(NamedTuple):
    span: Span
    gender: str


def with_gender(template: str, gender: str) -> str:
    """Return a template whose titles, pronouns and nouns suit a person who is "she" or "he".

    Example:
        >>> with_gender("Ms {name} is a mother who loves her husband.", "he")
        'Mr {name} is a father who loves his husband.'
    """
    if not _NAME_MARK.search(template):
        return template
    titles = [
        word
        for word in _words(template, GENDER_OF_TITLE)
        if _BEFORE_NAME.match(template, word.span[1])
        and not _OF_A_RELATIVE.match(template, word.span[0])
    ]
    nouns = [word for word in _words(template, GENDER_OF_NOUN) if _describes(template, word.span)]
    pronouns = _pronouns_of_nobody_else(template)
    signs = [*_after_the_name(template, pronouns, {*titles, *nouns}), *titles, *pronouns]
    if len({word.gender for word in titles}) == 1:
        signs = titles
    old_gender = signs[0].gender if signs else gender

    changes = {
        word.span: _TITLE_OF_GENDER[gender]
        for word in titles
        if word.gender == old_gender != gender
    }
    for word in nouns:
        if word.gender != gender:
            noun = NOUN_OF_WORD[template[slice(*word.span)].lower()]
            changes[word.span] = noun.she if gender == "she" else noun.he
    for word in pronouns:
        if word.gender == old_gender != gender:
            changes[word.span] = pronoun_for(gender, template, word.span)
    for match in _DECLARED.finditer(template):
        if _follows_a_mark(template, match.start()):
            spans = (word.span() for word in _WORD.finditer(template, *match.span()))
            forms = FORMS[gender]
            changes |= zip(spans, (forms.subject, forms.object, forms.independent), strict=False)
    return _with_changes(template, changes)


def with_pronouns_changed(text: str, start: int, old_gender: str, gender: str) -> str:
    """Return the text with the pronouns of one gender changed, from the position `start` on."""
    changes = {
        word.span: pronoun_for(gender, text, word.span)
        for word in _pronouns_of_nobody_else(text)
        if word.gender == old_gender and word.span[0] >= start
    }
    return _with_changes(text, changes)


def pronoun_spans(text: str) -> Iterator[Span]:
    """Yield where "she", "he" and their forms stand. A lone "HE" or "HIS" is an abbreviation."""
    for (start, end), _ in _words(text, GENDER_OF_PRONOUN):
        neighbours = [*tokens_before(text, start, 2), *tokens_after(text, end, 2)]
        letters = [token for token in neighbours if token.isalpha()]
        is_abbreviation = text[start:end] in ("HE", "HIS") and not any(map(str.isupper, letters))
        if not is_abbreviation and not text[end : end + 2].removeprefix("-").isdigit():
            yield start, end


def _with_changes(text: str, changes: dict[Span, str]) -> str:
    """Replace words, and keep their capitals."""
    cased = {span: match_capitals(new, written=text[slice(*span)]) for span, new in changes.items()}
    return with_replacements(text, cased)


def _after_the_name(text: str, pronouns: list[_Word], about_the_person: set[_Word]) -> list[_Word]:
    """Return the pronouns that follow the name with nobody else of their gender in between."""
    marks = [_Word(match.span(), "") for match in _NAME_MARK.finditer(text)]
    others = set(_words(text, GENDER_OF_TITLE | GENDER_OF_NOUN)) - about_the_person
    possible_genders: set[str] = set()
    found = []
    for word in sorted([*marks, *others, *pronouns]):
        if not word.gender:
            possible_genders = set(FORMS)
        elif word in others:
            possible_genders.discard(word.gender)
        elif word.gender in possible_genders:
            found.append(word)
    return found


def _words(text: str, gender_of: dict[str, str]) -> list[_Word]:
    matches = (match for match in _WORD.finditer(text) if match[0].lower() in gender_of)
    return [_Word(match.span(), gender_of[match[0].lower()]) for match in matches]


def _pronouns_of_nobody_else(text: str) -> list[_Word]:
    """Return the pronouns that may be the person's.

    Left out are "he or she", "she/her", and those that agree with someone else who was named
    at most three words earlier, as in "Mr Hill said that he agreed".
    """
    taken = {
        position
        for pattern in (_GENERIC, _DECLARED)
        for match in pattern.finditer(text)
        for position in range(*match.span())
    }
    others = _reach_of_others(text)
    pronouns = []
    for span in pronoun_spans(text):
        word = text[slice(*span)].lower()
        gender = GENDER_OF_PRONOUN[word]
        # In "Mr Hill thanked him", the object cannot be Mr Hill.
        is_object = word == "him" or (word == "her" and is_an_object(text, span))
        is_anothers = (span[0], gender) in others and not is_object
        if not (is_anothers or span[0] in taken or _IN_A_TITLE.match(text, span[0])):
            pronouns.append(_Word(span, gender))
    return pronouns


def _reach_of_others(text: str) -> set[tuple[int, str]]:
    """Return the positions at which a pronoun of a gender is taken to be someone else's."""
    reach = set()
    for match in _SOMEONE_ELSE.finditer(text):
        if gender := (GENDER_OF_TITLE | GENDER_OF_NOUN).get(match["word"].lower()):
            words = _NEXT_WORDS.findall(text, match.end(), match.end() + 100)[0]
            reach |= {(match.end() + offset, gender) for offset in range(len(words))}
    return reach


def _describes(text: str, span: Span) -> bool:
    """Return whether the gendered noun at `span` says what the person is."""
    start, end = span
    word, following = text[start:end].lower(), tokens_after(text, end, 1)[0].lower()
    if regex.match(r"['’-]\w", text[end : end + 2]):
        return False
    if word in _JOBS and _HEADS_A_FIELD.match(text, start) and ends_a_phrase(following):
        return True
    is_head = ends_a_phrase(following) or is_adverb(following) or following.endswith(("ing", "ed"))
    return (is_head or word in ("female", "male")) and bool(_DESCRIBES.match(text, start))


def _follows_a_mark(text: str, position: int) -> bool:
    """Return whether pronouns that are declared here are the person's, and not someone else's."""
    before = text[max(position - 200, 0) : position]
    follows_another_name = regex.search(r"\p{Lu}\p{L}+ \p{Lu}\p{L}+ \($", before)
    last_lines = "\n".join(before.split("\n")[-4:])
    return bool(_NAME_MARK.search(last_lines)) and not follows_another_name
