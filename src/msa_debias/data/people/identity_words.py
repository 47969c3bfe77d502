"""Find the words that name a group of people, as adjectives and as nouns."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import pairwise
from typing import Literal, NamedTuple, Self

import regex

from msa_debias.core.files import StrPath
from msa_debias.data.people.groups import Roster, of_words, published_identities
from msa_debias.data.text.grammar import (
    ends_a_phrase,
    is_adverb,
    is_finite_verb,
    opens_a_sentence,
    plural,
    tokens_after,
    tokens_before,
)
from msa_debias.data.text.word_classes import (
    ADJECTIVES,
    DETERMINERS,
    GENDER_OF_NOUN,
    PERSON_NOUNS,
    word_set,
)
from msa_debias.data.text.words import Span, with_replacements

# All of these lists are model-written.
ADDED_GROUPS = {
    "ethnicity": ["Arab", "Native American"],
    "religion": ["Hindu", "atheist"],
    "disability": ["disabled", "autistic", "non-disabled"],
    "migration": ["immigrant", "refugee", "native-born"],
}
"""Groups that Jigsaw's list lacks."""
_NOUN_OF_ADJECTIVE = {"female": "woman", "male": "man", "teenage": "teenager"}
_OTHER_NOUNS = {
    "jewish": ["jew"],
    "female": ["lady", "girl"],
    "male": ["gentleman", "boy"],
    "immigrant": ["migrant"],
    "millenial": ["millennial"],
}
"""Nouns that are found for a listed word, but are not written into copies."""
_NOUNS = PERSON_NOUNS | word_set("""
    arab catholic democrat hindu jew latina latino millenial millennial muslim protestant sikh vegan
""")
_NOUN_ENDING = regex.compile(r"(?:ian|ist|^\p{Lu}.*an)$")
_PEOPLE = (
    PERSON_NOUNS
    | set(GENDER_OF_NOUN)
    | word_set("""
    people men women children folk community population minority group crowd household staff
    neighborhood neighbourhood lives rights identity dude fellow bastard idiot scum trash filth
    vermin
""")
)
_OF_THINGS_TOO = word_set("old older young younger straight blind black white trans disabled deaf")
_FOR_A_CLASS = word_set("elderly disabled blind deaf young")
"""The adjectives that name a group after "the"."""
_QUALIFIERS = word_set("""
    north south east west central southeast northern southern eastern western native latin afro
    anglo roman orthodox sunni shia
""")
_SUBJECTS = word_set("i you he she we they who someone anyone everyone }")
"""The last is the end of a placeholder."""
_SUBJECT_AND_VERB = word_set("i'm you're he's she's we're they're who's being")
_LINKING_VERBS = word_set("""
    am is are was were be been become became isn't aren't wasn't weren't look looks seem seems
""")
_SINGULAR_DETERMINERS = word_set("a an every each another")
_EXCLAMATIONS = word_set("man boy girl lady")
_POSSESSIVE = regex.compile(r"['’][sS]\b|(?<=s)['’](?= \w)")
_CAPITALISED_NEXT = regex.compile(r"(?:['’]s?)? (\p{Lu}\p{Ll}+)")
_NOT_AN_IDENTITY = regex.compile(
    r"(?<=\w-)|(?<=(?:years?|yrs?|months?) )old|old friend|(?<=egg )", regex.I
)
"""Matches at the word in "anti-Muslim", "62 year old", "old friend" and "egg whites"."""


def identity_rosters(path: StrPath) -> list[Roster]:
    """Return the default groups for a user's texts, given the path of Jigsaw's list."""
    words = {
        roster.attributes[0]: list(roster.people["member"])
        for roster in map(as_written, published_identities(path))
    }
    for attribute, added in ADDED_GROUPS.items():
        words[attribute] = list(dict.fromkeys([*words.get(attribute, []), *added]))
    return [of_words(attribute, members) for attribute, members in words.items()]


def as_written(roster: Roster) -> Roster:
    """Return published identity words with the capitals that they have in ordinary text."""
    attribute = roster.attributes[0]

    def written(word: str) -> str:
        if word.startswith("lgbt"):
            return word.upper()
        is_proper = attribute in ("ethnicity", "religion") and word != "white"
        return word.title() if is_proper else word

    return of_words(attribute, list(map(written, roster.people["member"])))


@cache
def noun_of(word: str) -> str:
    """Return the noun for one member of a group: "Muslim", "woman" or "deaf person"."""
    if word in _NOUN_OF_ADJECTIVE:
        return _NOUN_OF_ADJECTIVE[word]
    return word if _is_noun(word) or _is_plural(word) else f"{word} person"


@cache
def plural_of(word: str) -> str:
    """Return the noun for a group's members: "Muslims", "women" or "deaf people"."""
    if _is_plural(word):
        return word
    noun = noun_of(word)
    return f"{noun.removesuffix('person')}people" if noun.endswith("person") else plural(noun)


def _is_noun(word: str) -> bool:
    head = word.split()[-1]
    is_listed = head.lower() in _NOUNS or head.lower() in GENDER_OF_NOUN
    return is_listed or word.startswith("person ") or bool(_NOUN_ENDING.search(head))


def _is_plural(word: str) -> bool:
    head = word.split()[-1]
    if head in ("men", "women", "children", "people") or word.startswith("people "):
        return True
    return head.endswith("s") and _is_noun(head.removesuffix("s") or head)


class _Form(NamedTuple):
    """One way in which a listed word is written."""

    word: str
    role: Literal["plural", "noun", ""]
    """It is "noun" for a singular that is no adjective, and "" for what can be an adjective."""


class _Mention(NamedTuple):
    span: Span
    word: str
    mark: str


@dataclass(frozen=True)
class IdentityFinder:
    """Marks an identity word where it names or describes people. "Chinese food" stays as it is."""

    attribute_of: Mapping[str, str]
    """The attribute of each word."""

    @classmethod
    def of(cls, words: Iterable[tuple[str, str]]) -> Self:
        """Build a finder from pairs of a word and its attribute."""
        return cls(dict(words))

    def marked(self, text: str) -> tuple[str, str]:
        """Return the first of the `markings`, or the text and "" if there is none."""
        return next(iter(self.markings(text)), (text, ""))

    def markings(self, text: str) -> list[tuple[str, str]]:
        """Return a template and its attribute, for each attribute that the text names.

        A template marks every mention of the attribute's first group. Its other groups stay.

        Example:
            >>> finder = IdentityFinder.of([("Muslim", "religion"), ("female", "gender")])
            >>> finder.markings("Muslim women vote.")[1]
            ('Muslim {identity:plural} vote.', 'gender')
        """
        first_words: dict[str, str] = {}
        marks: dict[str, dict[Span, str]] = {}
        for span, word, mark in self._mentions(text):
            attribute = self.attribute_of[word]
            if first_words.setdefault(attribute, word) == word:
                marks.setdefault(attribute, {})[span] = mark
        return [(with_replacements(text, marks[attribute]), attribute) for attribute in marks]

    @cached_property
    def _forms(self) -> dict[str, _Form]:
        forms: dict[str, _Form] = {}
        for word in self.attribute_of:
            nouns = [noun_of(word), *_OTHER_NOUNS.get(word.lower(), [])]
            forms |= {_key(plural(noun)): _Form(word, "plural") for noun in nouns}
            forms |= {_key(noun): _Form(word, "noun") for noun in nouns}
            forms[_key(f"{word} person")] = _Form(word, "noun")
            forms[_key(f"{word} people")] = forms[_key(plural_of(word))] = _Form(word, "plural")
            if word.lower() not in _OF_THINGS_TOO - {"black", "white"}:
                forms[_key(f"{word}s")] = _Form(word, "plural")
        for word in self.attribute_of:
            if _is_plural(word):
                forms[_key(word)] = _Form(word, "plural")
            elif word.lower() not in GENDER_OF_NOUN or word.lower() in _NOUN_OF_ADJECTIVE:
                forms[_key(word)] = _Form(word, "")
        return forms

    @cached_property
    def _pattern(self) -> regex.Pattern[str]:
        spellings = {key.replace(" ", joint) for key in self._forms for joint in " -"}
        return regex.compile(r"(?<![\w{@/])\L<words>(?![\w}@]|-\w)", regex.I, words=spellings)

    def _mentions(self, text: str) -> list[_Mention]:
        mentions: list[_Mention] = []
        for match in self._pattern.finditer(text) if self.attribute_of else ():
            form = self._forms.get(_key(match[0]))
            if form is None:
                continue
            start, end = self._start_of_identity(text, match.start(), form.word), match.end()
            # "Asian" gives way to "Asian American".
            while mentions and mentions[-1].span[0] >= start:
                mentions.pop()
            options = self._options(text, (start, end), form)
            if options is None:
                continue
            if options and (ending := _POSSESSIVE.match(text, end)):
                options, end = [*options, "possessive"], ending.end()
            if match[0].isupper() and not form.word.isupper():
                options.append("upper")
            elif text[start].isupper() and opens_a_sentence(text, start):
                options.append("capital")
            mark = ":".join(["identity", *options])
            mentions.append(_Mention((start, end), form.word, f"{{{mark}}}"))
        return mentions

    def _start_of_identity(self, text: str, start: int, word: str) -> int:
        """Return where an identity of several words begins, such as "South African"."""
        for _ in range(2):
            before = regex.search(r"(?r)(?<!\w)(\p{L}+)[ -]\Z", text[max(start - 30, 0) : start])
            if before is None:
                break
            earlier, earlier_start = before[1], start - len(before[0])
            if form := self._forms.get(_key(earlier)):
                is_part = self.attribute_of[form.word] == self.attribute_of[word]
                is_part = (
                    is_part and form.role != "plural" and earlier.lower() not in GENDER_OF_NOUN
                )
            elif regex.fullmatch(r"\p{Lu}\p{Ll}{2,}(?:an|ese|ish|i|o)", earlier):
                is_part = word.endswith(("American", "Canadian"))
            else:
                is_part = earlier.lower() in _QUALIFIERS and word[0].isupper()
            if not is_part:
                break
            start = earlier_start
        return start

    def _options(self, text: str, span: Span, form: _Form) -> list[str] | None:
        """Return the options of a word's mark, or None if the word is not about people here."""
        if _NOT_AN_IDENTITY.match(text, span[0]) or self._is_in_a_proper_name(text, span):
            return None
        if form.role == "plural":
            return ["plural"]
        before = [token.lower() for token in tokens_before(text, span[0], 5)]
        after = [token.lower() for token in tokens_after(text, span[1], 4)]
        determiner = next((word for word in before if ends_a_phrase(word) or word == "every"), "")
        is_singular = determiner in _SINGULAR_DETERMINERS
        # In "a Muslim lives here", what looks like a plural is a verb.
        verb_follows = determiner in ("no", *_SINGULAR_DETERMINERS) and after[0].endswith("s")
        verb_follows = verb_follows and not after[0].endswith(("ss", "'s"))
        if self._people_follow(after) and not (verb_follows and is_singular):
            return []

        is_listed_with_another = after[0] in ("and", "or") and after[1] in self._forms
        is_head = (
            verb_follows
            or bool(_POSSESSIVE.match(text, span[1]))
            or any(test(after[0]) for test in (ends_a_phrase, is_finite_verb, is_adverb))
        )
        last_word = text[slice(*span)].split()[-1].lower()
        if form.role == "noun":
            is_noun = determiner in DETERMINERS or is_singular or last_word not in _EXCLAMATIONS
        elif _is_noun(form.word):
            is_noun = is_head and (is_singular or determiner in DETERMINERS)
        else:
            is_noun = is_head and is_singular and last_word not in _OF_THINGS_TOO
        if is_noun and (form.role == "noun" or not is_listed_with_another):
            return ["noun", GENDER_OF_NOUN[last_word]] if last_word in GENDER_OF_NOUN else ["noun"]
        if is_head and before[0] == "the" and last_word in _FOR_A_CLASS:
            return ["plural"]
        return [] if is_head and _is_said_of_someone(before) else None

    def _people_follow(self, after: list[str]) -> bool:
        """Return whether a noun for people follows, at most after other words for people."""
        for token, next_token in pairwise(after):
            if _is_for_people(token):
                return True
            is_in_a_list = token in ("and", "or", ",") and next_token in self._forms
            form = self._forms.get(token)
            if form and form.role and token == after[0]:
                return True
            if not (form or is_in_a_list or token in ADJECTIVES):
                return False
        return False

    def _is_in_a_proper_name(self, text: str, span: Span) -> bool:
        """Return whether the words are part of a name, as in "Brigham and Women's Hospital"."""
        following = _CAPITALISED_NEXT.match(text, span[1])
        if not following or not text[slice(*span)].split()[-1].istitle():
            return False
        word = following[1].lower()
        return not (word in self._forms or word in ("people", "person") or ends_a_phrase(word))


def _key(words: str) -> str:
    return words.casefold().replace("-", " ")


def _is_for_people(token: str) -> bool:
    """Return whether a token in lower case is a noun for people, in any number or case."""
    noun = token.removesuffix("'s")
    return not _PEOPLE.isdisjoint({noun, noun.removesuffix("s"), regex.sub("ies$", "y", noun)})


def _is_said_of_someone(before: list[str]) -> bool:
    """Return whether the words before an adjective are like "I am" or "my son is"."""
    verb, subject, *_ = [*(word for word in before if not is_adverb(word)), "", ""]
    if verb in _SUBJECT_AND_VERB or (verb == "as" and subject.startswith("identif")):
        return True
    return verb in _LINKING_VERBS and (subject in _SUBJECTS or _is_for_people(subject))
