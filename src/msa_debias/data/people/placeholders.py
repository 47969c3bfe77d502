"""Fill a template's placeholders with a name or an identity word.

A user writes {name}, {first_name}, {last_name}, {email}, {handle} and {identity}. The finders add
options after colons, which keep a text's layout and grammar: {last_name:upper}, {identity:plural}.
"""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import lru_cache

import regex
from anyascii import anyascii

from msa_debias.core.csv_files import read_rows
from msa_debias.core.files import StrPath
from msa_debias.data.people.gendered_words import with_gender, with_pronouns_changed
from msa_debias.data.people.groups import IDENTITIES, NAMES, Place
from msa_debias.data.people.identity_words import IdentityFinder as IdentityFinder
from msa_debias.data.people.identity_words import noun_of, plural_of
from msa_debias.data.text.grammar import with_article
from msa_debias.data.text.word_classes import GENDER_OF_NOUN
from msa_debias.data.text.words import capitalise

NAME = "{name}"
IDENTITY = "{identity}"
CACHED_TEMPLATES = 8192

_OPTIONS: dict[str, Callable[[str], str]] = {
    "upper": str.upper,
    "lower": str.lower,
    "capital": capitalise,
    "initial": lambda name: name[:1],
    "dotted": lambda handle: handle.replace("-", "."),
    "joined": lambda handle: handle.replace("-", ""),
    "noun": noun_of,
    "plural": plural_of,
    "possessive": lambda noun: f"{noun}'" if noun.endswith("s") else f"{noun}'s",
    # These two say which pronouns of the text are the noun's.
    "she": str,
    "he": str,
}
_OPTION = rf"(?::(?:{'|'.join(_OPTIONS)}))*"
_MARKS = {
    NAMES: re.compile(rf"\{{((?:name|first_name|last_name|email|handle){_OPTION})\}}", re.I),
    IDENTITIES: re.compile(rf"(?:\b(an?) )?\{{identity({_OPTION})\}}", re.I),
}
_GENDERED_IDENTITY = re.compile(r"\{identity:noun:(s?he)\b")


def has_place(text: str, place: Place) -> bool:
    """Return whether the text has a placeholder for a name, or for an identity word."""
    return bool(_MARKS[place].search(text))


def with_name(template: str, name: str, pronoun: str = "") -> str:
    """Return a copy of the template for one person.

    If `pronoun` is "she" or "he", the person's titles, pronouns and gendered nouns follow it.

    Example:
        >>> with_name("Ask {first_name} for her CV: {email}", "José Ruiz", "he")
        'Ask José for his CV: jose.ruiz@example.com'
    """
    parts = list(_split_at_names(template, pronoun))
    parts[1::2] = [_name_for(mark, name) for mark in parts[1::2]]
    return "".join(parts)


def with_identity(template: str, word: str) -> str:
    """Return a copy of the template for one identity word, with "a" or "an" to suit it.

    Example:
        >>> with_identity("A {identity} nurse met {identity:plural}.", "Irish")
        'An Irish nurse met Irish people.'
    """
    gender = GENDER_OF_NOUN.get(word.lower())
    if gender and (mark := _GENDERED_IDENTITY.search(template)):
        template = with_pronouns_changed(template, mark.end(), mark[1], gender)
    indent = len(template) - len(template.lstrip())

    def fill(match: re.Match[str]) -> str:
        article, options = match.groups()
        filled = _with_options(word, options.lower().split(":")[1:])
        if article:
            return with_article(article, filled)
        opens_the_text = match.start() == indent and not template.islower()
        return capitalise(filled) if opens_the_text else filled

    return _MARKS[IDENTITIES].sub(fill, template)


@lru_cache(CACHED_TEMPLATES)
def _split_at_names(template: str, pronoun: str) -> tuple[str, ...]:
    """Return a template's fixed text and its marks in turn, as they are for one gender."""
    return tuple(_MARKS[NAMES].split(with_gender(template, pronoun) if pronoun else template))


@lru_cache(CACHED_TEMPLATES)
def _name_for(mark: str, name: str) -> str:
    """Return what a mark such as "last_name:upper" stands for."""
    field, *options = mark.lower().split(":")
    words = name.split()
    handle = "-".join(re.findall(r"[a-z0-9]+", anyascii(name).lower().replace("'", "")))
    values = {
        "name": name,
        "first_name": words[0],
        "last_name": words[-1],
        "handle": handle,
        "email": f"{handle.replace('-', '.')}@example.com",
    }
    return _with_options(values[field], options)


def _with_options(value: str, options: Iterable[str]) -> str:
    for option in options:
        value = _OPTIONS[option](value)
    return value


FORENAMES = "names/common-forenames-by-country.csv"
FIRST, LAST = "{first_name}", "{last_name}"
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
