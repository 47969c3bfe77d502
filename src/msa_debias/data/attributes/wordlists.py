"""An attribute's words, put together from published lists and the project's additions."""

import logging
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath
from msa_debias.core.reading import read_lines, tidy
from msa_debias.data.recipes import AttributeRecipe, Words
from msa_debias.data.text.words import normalise

log = logging.getLogger(__name__)

MAX_ENTRY_CHARACTERS, MAX_ENTRIES = 200, 100_000
HEADINGS = ("term", "word", "name", "phrase")
_BULLET = re.compile(r"^(?:[-*+–—]|\d+[.)])(?: |$)|^[•◦▪·] ?")


@dataclass(frozen=True)
class Attribute:
    """A sensitive attribute, such as gender."""

    name: str
    group_of: Mapping[str, str | None]
    """Each attribute word's group, or None for a word that names no one group."""
    targets: frozenset[str]
    """The words that should say nothing about the group."""
    excluded: frozenset[str] = frozenset()
    """Phrases inside which no word counts, such as "white house"."""
    contested: frozenset[str] = frozenset()
    """Words listed in both roles. They are attribute words only."""


def read_wordlist(path: StrPath) -> list[str]:
    """One word or phrase a line, less any bullet. A heading and comments with `#` are no words."""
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
        if separators := sorted({*entry, *line.strip()} & set(',;，；、\t"\0')):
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
        log.warning("%s: the first line, %r, is read as a heading.", path, words.pop(0))
    elif words and Path(path).suffix.lower() in (".csv", ".tsv"):
        raise InputError(
            f"{path}: the first line, {words[0]!r}, may be a heading or a word. Begin the file "
            "with the heading `term`."
        )
    if not words:
        raise InputError(f"{path} holds no words. Put one word or phrase on each line.")
    return words


def listed_words(part: Words, paths: Mapping[str, StrPath]) -> list[str]:
    """The entries of a set's `lists`, which `paths` locates, and its own `words`."""
    listed = [word for source in part.lists for word in read_wordlist(paths[source])]
    return [*listed, *part.words]


def build_attribute(
    name: str,
    recipe: AttributeRecipe,
    *,
    paths: Mapping[str, StrPath],
    spelling: Mapping[str, str],
    omit: Iterable[str] = (),
) -> Attribute:
    """Follow a recipe as in `resources/wordlists/attributes.yaml`. `paths` locates its lists."""
    fixes = {normalise(wrong): normalise(right) for wrong, right in spelling.items()}
    omitted = set(map(normalise, omit))

    def words(part: Words) -> set[str]:
        listed = map(normalise, listed_words(part, paths))
        return {fixes.get(word, word) for word in listed} - omitted

    group_of: dict[str, str | None] = dict.fromkeys(words(recipe.attribute_words))
    for group, part in recipe.groups.items():
        for word in sorted(words(part)):
            if (earlier := group_of.get(word)) is not None:
                raise InputError(
                    f"wordlists.{name}: '{word}' is in both the groups '{earlier}' and '{group}'. "
                    "Keep it in one."
                )
            group_of[word] = group
    targets = words(recipe.targets)
    return Attribute(
        name,
        group_of=dict(sorted(group_of.items())),
        targets=frozenset(targets - group_of.keys()),
        excluded=frozenset(map(normalise, recipe.exclude)),
        contested=frozenset(targets & group_of.keys()),
    )


@dataclass(frozen=True)
class AttributeSet:
    """Several attributes' recipes, with all that building them takes."""

    recipes: Mapping[str, AttributeRecipe]
    paths: Mapping[str, str]
    spelling: Mapping[str, str] = field(default_factory=dict)
    omit: Sequence[str] = ()

    def build(self) -> list[Attribute]:
        return [
            build_attribute(name, one, paths=self.paths, spelling=self.spelling, omit=self.omit)
            for name, one in self.recipes.items()
        ]
