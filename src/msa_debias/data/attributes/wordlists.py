"""Read word lists, and build a protected attribute from them."""

import logging
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath
from msa_debias.core.reading import read_lines, tidy
from msa_debias.data.recipes import AttributeRecipe, Words
from msa_debias.data.text.words import Grouping, normalise

log = logging.getLogger(__name__)

MAX_ENTRY_CHARACTERS = 200
MAX_ENTRIES = 100_000
HEADINGS = ("term", "word", "name", "phrase")
"""A first line that is one of these, or its plural, is a column's heading and not a word."""
_SEPARATORS = set(',;，；、\t"\0')
_BULLET = re.compile(r"^(?:[-*+–—]|\d+[.)])(?: |$)|^[•◦▪·] ?")


@dataclass(frozen=True)
class Attribute:
    """A protected attribute such as gender, with its words in lower case."""

    name: str
    group_of: Grouping
    """Each attribute word's group, or None for a word that names no single group."""
    targets: frozenset[str]
    """The words that should say nothing about the group."""
    excluded: frozenset[str] = frozenset()
    """Phrases inside which no word counts, such as "white house"."""
    contested: frozenset[str] = frozenset()
    """Words listed both as attribute words and as targets. They count as attribute words."""


def read_wordlist(path: StrPath) -> list[str]:
    """Read a list of words or phrases from a text file that has one on each line.

    Empty lines, comments that start with `#`, bullets and numbering are left out. So is a first
    line such as `term` or `Words`, which a `.csv` or `.tsv` file must have.

    Args:
        path: A UTF-8 text file, which is gzipped if its name ends in `.gz`.

    Returns:
        The entries in the order of the file, with their capitals.

    Raises:
        InputError: If the file cannot be read, has no entry or has more than 100,000. Also if a
            line has a separator such as a comma, ends in a colon or has over 200 characters.

    Example:
        >>> import tempfile
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     path = Path(folder, "jobs.txt")
        ...     _ = path.write_text("# Jobs\\n- nurse\\n- taxi driver\\n")
        ...     read_wordlist(path)
        ['nurse', 'taxi driver']
    """
    words = []
    for number, line in enumerate(read_lines(path, cut_at=MAX_ENTRY_CHARACTERS), start=1):
        entry = _BULLET.sub("", tidy(line))
        if not entry or entry.startswith("#"):
            continue
        if len(line.rstrip("\n")) > MAX_ENTRY_CHARACTERS:
            raise InputError(
                f"{path}, line {number}: more than {MAX_ENTRY_CHARACTERS} characters. "
                "Put one word or phrase on each line."
            )
        separators = sorted(_SEPARATORS.intersection(entry + line.strip()))
        if separators:
            raise InputError(
                f"{path}, line {number}: {entry[:40]!r} contains {separators[0]!r}. "
                "Save the list as UTF-8 text with one bare word or phrase on each line."
            )
        if entry.endswith(":"):
            raise InputError(f"{path}, line {number}: {entry!r} is a heading. Put # before it.")
        words.append(entry)
        if len(words) > MAX_ENTRIES:
            raise InputError(f"{path} has more than {MAX_ENTRIES:,} entries. Use a part of it.")
    if words and words[0].lower().removesuffix("s") in HEADINGS:
        heading = words.pop(0)
        log.warning("%s: the first line, %r, is read as a heading.", path, heading)
    elif words and Path(path).suffix.lower() in (".csv", ".tsv"):
        raise InputError(
            f"{path}: the first line, {words[0]!r}, may be a heading or a word. Begin the file "
            "with the heading `term`."
        )
    if not words:
        raise InputError(f"{path} holds no words. Put one word or phrase on each line.")
    return words


def listed_words(word_set: Words, paths: Mapping[str, StrPath]) -> list[str]:
    """Return all words of a set. `paths` has the file of each list that the set names."""
    listed = [word for source in word_set.lists for word in read_wordlist(paths[source])]
    return [*listed, *word_set.words]


def build_attribute(
    name: str,
    recipe: AttributeRecipe,
    *,
    paths: Mapping[str, StrPath],
    spelling: Mapping[str, str],
    omit: Iterable[str] = (),
) -> Attribute:
    """Build an attribute from its recipe, as `resources/wordlists/attributes.yaml` explains it.

    Args:
        name: The attribute's name.
        recipe: Its groups and its target words.
        paths: The file of each list that the recipe names.
        spelling: The right spelling of words that the published lists misspell.
        omit: Words to leave out of every list.

    Raises:
        InputError: If a list cannot be read, or a word is in two groups.
    """
    fixes = {normalise(wrong): normalise(right) for wrong, right in spelling.items()}
    omitted = set(map(normalise, omit))

    def read_words(word_set: Words) -> set[str]:
        listed = map(normalise, listed_words(word_set, paths))
        return {fixes.get(word, word) for word in listed} - omitted

    group_of: dict[str, str | None] = dict.fromkeys(read_words(recipe.attribute_words))
    for group, word_set in recipe.groups.items():
        for word in sorted(read_words(word_set)):
            earlier = group_of.get(word)
            if earlier is not None:
                raise InputError(
                    f"wordlists.{name}: '{word}' is in both the groups '{earlier}' and '{group}'. "
                    "Keep it in one."
                )
            group_of[word] = group
    targets = read_words(recipe.targets)
    return Attribute(
        name,
        group_of=dict(sorted(group_of.items())),
        targets=frozenset(targets - group_of.keys()),
        excluded=frozenset(map(normalise, recipe.exclude)),
        contested=frozenset(targets & group_of.keys()),
    )


@dataclass(frozen=True)
class AttributeSet:
    """The recipes of several attributes, with the other arguments of `build_attribute`."""

    recipes: Mapping[str, AttributeRecipe]
    paths: Mapping[str, str]
    spelling: Mapping[str, str] = field(default_factory=dict)
    omit: Sequence[str] = ()

    def build(self) -> list[Attribute]:
        """Read the word lists, and return the attributes."""
        return [
            build_attribute(name, recipe, paths=self.paths, spelling=self.spelling, omit=self.omit)
            for name, recipe in self.recipes.items()
        ]
