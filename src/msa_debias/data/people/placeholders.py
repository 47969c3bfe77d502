"""A text's places for a person: marked by its writer or found here, and filled for each copy."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

import regex

from msa_debias.core.csv_files import read_rows
from msa_debias.core.files import StrPath
from msa_debias.data.people.groups import HE, IDENTITIES, NAMES, SHE, Place
from msa_debias.data.text.grammar import article_of, is_an_object

FORENAMES = "names/common-forenames-by-country.csv"
NAME, FIRST, LAST, IDENTITY = "{name}", "{first_name}", "{last_name}", "{identity}"
_MARKS = {
    NAMES: re.compile(r"\{(name|first_name|last_name)\}", re.I),
    IDENTITIES: re.compile(r"(?:\b(an?) )?\{(identity)\}", re.I),
}
# Subject, object, possessive before a noun, possessive alone, reflexive and title.
_FORMS = {
    SHE: ("she", "her", "her", "hers", "herself", "ms"),
    HE: ("he", "him", "his", "his", "himself", "mr"),
}
_PRONOUN = regex.compile(
    r"(?<![/\w])(?:(?:[Ss]he|[Hh](?:e|im|is|ers?|erself|imself))(?![/\w])"
    r"|(?:Mrs?|Ms|Miss)(?=\.? \{(?i:name|last_name)\}))"
)
# A name is looked for after every hyphen, so an unbounded one would take quadratic time.
_CAPITALISED = r"\p{Lu}[\p{L}\p{M}]{0,40}(?:['’-]\p{Lu}[\p{L}\p{M}]{1,40}){0,5}"
_RUN = regex.compile(rf"(?<![\w{{])({_CAPITALISED})(?: \p{{Lu}}\.)?(?: ({_CAPITALISED}))?(?!\w)")
_TITLED = regex.compile(rf"\b(Mrs?|Ms|Miss|Dr|Prof)\.? (?=({_CAPITALISED}))")
_OF_A_PLACE = re.compile(r"\b(?:at|in|near|the|San|Santa|St\.?|Saint|New|Fort) $", re.I)

# These three lists are model-written.
_ALSO_WORDS = """
    Amber An Angel April Art Asia August Austin Autumn Bill Blessing Brooklyn Can Chance
    Charlotte Chase China Christian Crystal Dakota Dawn Destiny Diamond Do Ebony Faith Florence
    Frank Genesis Georgia Go Grace Grant Guy He Hope Hunter India Iris Israel Ivory Jade Jan
    Jordan Joy June Kenya King Line Madison Man Mar Mark Max May Mercy Min Miracle My No On
    Paris Precious Prince Princess Ray Rich Rose Ruby Savannah Sky So Summer Sun Sydney Trinity
    Victoria Virginia Will You
""".split()  # noqa: SIM905
"""First names that are also words or places, and so count only before a surname."""
_NO_SURNAMES = """
    Airport Avenue Bank Beach Center Centre Church City College Company County Day Group High
    Hospital Hotel I Inc Institute Island Park Road School Square State Station Street
    University
""".split()  # noqa: SIM905
_PERSON = (
    "(?:people|persons?|m[ae]n|wom[ae]n|boys?|girls?|guys?|lad(?:y|ies)|folks?|famil(?:y|ies)|"
    "communit(?:y|ies)|child(?:ren)?|kids?|(?:adult|applicant|candidate|citizen|client|colleague|"
    "couple|customer|doctor|driver|employee|engineer|father|friend|immigrant|individual|manager|"
    "mother|neighbou?r|nurse|parent|patient|student|teacher|tenant|user|veteran|voter|worker)s?)"
)
_SAID_TO_BE = (
    r"(?:I am|I['’]m|(?:you|we|they)(?: are|['’]re)|(?:s?he|who)(?: is| was|['’]s)|being|as)"
)


def has_place(text: str, place: Place) -> bool:
    return bool(_MARKS[place].search(text))


def with_name(text: str, name: str, pronoun: str = "") -> str:
    """With a `pronoun`, the person's pronouns and title follow the name."""
    parts = {"name": name, "first_name": name.split()[0], "last_name": name.split()[-1]}
    text = _following(text, pronoun) if pronoun else text
    return _MARKS[NAMES].sub(lambda found: parts[found[1].lower()], text)


def with_identity(text: str, word: str) -> str:
    indent = len(text) - len(text.lstrip())

    def filled(found: re.Match[str]) -> str:
        if found[1]:
            return f"{found[1][0]}{article_of(word)[1:]} {word}"
        opens = found.start() == indent and not text.islower()
        return word[0].upper() + word[1:] if opens else word

    return _MARKS[IDENTITIES].sub(filled, text)


def _following(text: str, pronoun: str) -> str:
    """The person's are those that agree with the first one at or after the name."""
    found, mark = list(_PRONOUN.finditer(text)), _MARKS[NAMES].search(text)
    if not found or mark is None:
        return text
    first = next((one for one in found if one.end() + 2 >= mark.start()), found[0])
    if (old := _gender_of(first[0])) == pronoun:
        return text

    def changed(one: regex.Match[str]) -> str:
        word = {"mrs": "ms", "miss": "ms"}.get(one[0].lower(), one[0].lower())
        if _gender_of(word) != old:
            return one[0]
        at = _FORMS[old].index(word)
        if word in ("her", "his"):
            stands_alone = is_an_object(text, one.end())
            at = 2 if not stands_alone else 1 if word == "her" else 3
        return _FORMS[pronoun][at].title() if one[0][0].isupper() else _FORMS[pronoun][at]

    return _PRONOUN.sub(changed, text)


def _gender_of(word: str) -> str:
    return HE if word.lower() in _FORMS[HE] else SHE


def read_forenames(path: StrPath, names: Iterable[str] = ()) -> set[str]:
    """The listed ones, and those of some full `names`."""
    listed = {row["romanized_name"] for _, row in read_rows(path, ["romanized_name"])}
    return listed | {name.split()[0].title() for name in names}


def with_name_marked(text: str, forenames: Collection[str]) -> str:
    """Every mention of the first person who has a title or one of the `forenames`."""
    titled = {found.end() for found in _TITLED.finditer(text)}
    for found in _RUN.finditer(text, overlapped=True):
        first, last = found[1], found[2]
        if found.start() in titled:
            first, last = (first, last) if last else ("", first)
        elif (
            first.title() not in forenames
            or (last.title() in _NO_SURNAMES if last else first.title() in _ALSO_WORDS)
            or (first.isupper() and not last)
            or _OF_A_PLACE.search(text, max(found.start() - 8, 0), found.start())
        ):
            continue
        marks = {first: FIRST, last: LAST, **({found[0]: NAME} if first and last else {})}
        return _marked(text, {word: mark for word, mark in marks.items() if word})
    return text


def _marked(text: str, marks: Mapping[str, str]) -> str:
    """A name in capitals at the head of a resume comes back in ordinary case below."""
    spelt = {one: mark for word, mark in marks.items() for one in (word.title(), word)}
    words = regex.compile(r"(?<!\w)\L<words>(?!\w)", words=list(spelt))
    return words.sub(lambda found: spelt[found[0]], text)


@dataclass(frozen=True)
class IdentityFinder:
    """Takes a word only where it describes a person: "Chinese food" stays as it is."""

    attribute_of: Mapping[str, str]
    """By the word in lower case."""

    @classmethod
    def of(cls, words: Iterable[tuple[str, str]]) -> "IdentityFinder":
        return cls({word.lower(): attribute for word, attribute in words})

    @cached_property
    def _pattern(self) -> regex.Pattern[str]:
        return regex.compile(
            rf"(?<![\w-])(?:(?P<word>\L<words>)(?= {_PERSON}\b)"
            rf"|(?<=\b{_SAID_TO_BE} (?:an? )?)(?P<word>\L<words>)(?= ?(?:[^\w\s-]|$|and\b|but\b))"
            r"|(?P<word>\L<words>)(?<!old|young|blind|straight)(?P<plural>s)(?![\w-]))",
            regex.IGNORECASE,
            words=list(self.attribute_of),
        )

    def marked(self, text: str) -> tuple[str, str]:
        """The text with the first such word marked wherever it stands so, and its attribute."""
        if not self.attribute_of or (first := self._pattern.search(text)) is None:
            return text, ""
        word = first["word"].casefold()

        def mark(found: regex.Match[str]) -> str:
            is_it = found["word"].casefold() == word
            return IDENTITY + " people" * bool(found["plural"]) if is_it else found[0]

        by_word = {one.casefold(): name for one, name in self.attribute_of.items()}
        return self._pattern.sub(mark, text), by_word.get(word, "")
