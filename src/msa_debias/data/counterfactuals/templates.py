"""Short sentences with blanks, drawn from patterns and written out for several groups."""

import random
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

from msa_debias.core.errors import InputError, nearest
from msa_debias.core.files import StrPath
from msa_debias.core.names import BLANK
from msa_debias.core.reading import read_yaml, tidy
from msa_debias.data.counterfactuals.classes import PRONOUNS, SLOTS, TermClass
from msa_debias.data.text.grammar import article_of, plural

_OPTIONAL_PATTERNS = ("pronouns", "reverse", "knowledge")
_OPTIONAL = (*_OPTIONAL_PATTERNS, "traits", "things")
_SECTIONS = ("neutral", "factual", "parts", "defining", "checked", *_OPTIONAL)
_CHOICE = re.compile(r"<([^<>]*)>")
_FIELD = re.compile(r"\{(.*?)\}")
_SLOT = re.compile(r"\{(" + "|".join(SLOTS) + r")\}")
_DETERMINER = re.compile(r"(?i)\b(the|a|my|our|their|this|that) (?=\{one\})")
_ARTICLE = re.compile(rf"\ba (?!{BLANK})(?=(\w+))")


@dataclass(frozen=True)
class Templates:
    """`resources/counterfactuals/frames.yaml` explains the patterns."""

    neutral: Sequence[str]
    factual: Mapping[str, Sequence[str]]
    parts: Mapping[str, Sequence[str]]
    pronouns: Sequence[str] = ()
    reverse: Sequence[str] = ()
    traits: Sequence[str] = ()
    knowledge: Sequence[str] = ()
    defining: Mapping[str, Sequence[str]] = field(default_factory=dict)
    things: Sequence[str] = ()
    checked: Mapping[str, Sequence[str]] = field(default_factory=dict)

    @classmethod
    def read(cls, path: StrPath, classes: Sequence[TermClass]) -> Self:
        document = read_yaml(path)
        for key in document.keys() - set(_SECTIONS):
            raise InputError(f"{path}: unknown key '{key}'. {nearest(str(key), _SECTIONS)}")
        neutral = document.get("neutral", [])
        keyed = [document.get(key) or {} for key in ("factual", "parts", "defining", "checked")]
        optional = {key: document.get(key) or [] for key in _OPTIONAL}
        entries = [
            lines for one in keyed for lines in (one.values() if isinstance(one, dict) else [0])
        ]
        if not all(map(_are_lines, [neutral, *entries, *filter(None, optional.values())])):
            raise InputError(
                f"{path}: each entry of `factual`, `defining`, `checked` and `parts`, and each "
                "other section, must be a list of text. Quote a line that starts with a brace or "
                "has a colon."
            )
        required: dict[str, Any] = {"neutral": neutral, "factual": keyed[0], "parts": keyed[1]}
        templates = cls(**{key: value for key, value in document.items() if value} | required)
        for place, fault in templates._faults(classes):
            raise InputError(f"{path}, {place}: {fault}")
        return templates

    def factual_patterns(self, term_class: TermClass) -> list[str]:
        """The patterns in which the blank may depend on a term of this class."""
        return [*self.factual.get(term_class.name, []), *self.defining.get(term_class.name, [])]

    def draw(
        self,
        patterns: Sequence[str],
        term_class: TermClass,
        groups: int,
        rng: random.Random,
        *,
        one_blank: bool = False,
        term_first: bool = False,
    ) -> list[str]:
        """One sentence, for each of several groups."""
        template = self.choose(patterns_for(patterns, term_class), rng, one_blank, term_first)
        return list(map(_writer(template, term_class, rng), term_class.draw(groups, rng)))

    def write_for(
        self,
        words: Sequence[str],
        patterns: Sequence[str],
        term_class: TermClass,
        rng: random.Random,
        *,
        one_blank: bool = False,
        term_first: bool = False,
    ) -> list[str]:
        """One sentence, for each of these terms of the class."""
        template = self.choose(patterns_for(patterns, term_class), rng, one_blank, term_first)
        return list(map(_writer(template, term_class, rng), words))

    def draw_neutral(
        self,
        term_class: TermClass,
        groups: int,
        rng: random.Random,
        *,
        one_blank: bool = False,
        term_first: bool = False,
    ) -> list[str]:
        shape = {"one_blank": one_blank, "term_first": term_first}
        return self.draw(self.neutral, term_class, groups, rng, **shape)

    def choose(
        self,
        patterns: Sequence[str],
        rng: random.Random,
        one_blank: bool = False,
        term_first: bool = False,
    ) -> str:
        """A pattern with no choice left. With `term_first`, its slot precedes its only blank."""

        for _ in range(1000):
            template = resolve_choices(rng.choice(patterns), self.parts, rng)
            if term_first:
                template = "".join(template.partition(BLANK)[:2])
            if _SLOT.search(template) and (template.count(BLANK) == 1 or not one_blank):
                return template
        needed = f"a slot before the first {BLANK}" if term_first else f"just one {BLANK}"
        raise InputError(f"This model needs templates with {needed}. Add some to the file.")

    def _faults(self, classes: Sequence[TermClass]) -> Iterator[tuple[str, str]]:
        factual = {
            f"{key}.{name}": lines
            for key in ("factual", "defining", "checked")
            for name, lines in getattr(self, key).items()
        }
        sections = {key: getattr(self, key) for key in ("neutral", *_OPTIONAL_PATTERNS)}
        for section, lines in (sections | factual).items():
            for number, line in enumerate(lines, start=1):
                place = f"{section}, entry {number}"
                try:
                    counts = self._counts(line, ())
                except InputError as error:
                    yield place, str(error)
                    continue
                if {slots for slots, _ in counts} != {1} or not all(blank for _, blank in counts):
                    slots = ", ".join(f"{{{slot}}}" for slot in SLOTS)
                    yield place, f"whatever is chosen, it needs a {BLANK} and just one of {slots}."
        for term_class in classes:
            own = f"factual.{term_class.name}"
            for section, lines in {"neutral": self.neutral, own: factual.get(own, [])}.items():
                if lines and not patterns_for(lines, term_class):
                    yield section, f"no entry fits the `forms` of '{term_class.name}'. Add one."

    def _counts(self, line: str, within: tuple[str, ...]) -> set[tuple[int, bool]]:
        """Over all choices: the number of slots, and whether there is a blank."""
        plain = _CHOICE.sub("", line)
        if re.search("[<>]", plain):
            raise InputError(f"{line!r} has a < or > too many. Choices cannot be nested.")
        for name in _FIELD.findall(plain):
            if name not in (*SLOTS, *PRONOUNS) or (within and name in SLOTS):
                raise InputError(f"{{{name}}} cannot stand in {line!r}. See the file's heading.")
        counts = {(len(_SLOT.findall(plain)), BLANK in plain)}
        for choice in _CHOICE.findall(line):
            if "|" in choice:
                options = [self._counts(option, within) for option in choice.split("|")]
            elif choice in within:
                raise InputError(f"the part <{choice}> contains itself. Write it out.")
            elif choice in self.parts:
                options = [self._counts(part, (*within, choice)) for part in self.parts[choice]]
            else:
                raise InputError(f"unknown part <{choice}>. {nearest(choice, self.parts)}")
            own = set().union(*options)
            counts = {(a + b, first or second) for a, first in counts for b, second in own}
        return counts


def resolve_choices(pattern: str, parts: Mapping[str, Sequence[str]], rng: random.Random) -> str:
    def choose(found: re.Match[str]) -> str:
        return rng.choice(found[1].split("|") if "|" in found[1] else parts[found[1]])

    while _CHOICE.search(pattern):
        pattern = _CHOICE.sub(choose, pattern)
    return pattern


def _writer(template: str, term_class: TermClass, rng: random.Random) -> Callable[[str], str]:
    (slot,) = _SLOT.findall(template)
    form, any_side = rng.choice(term_class.forms[slot]), rng.randrange(2)

    def written(term: str) -> str:
        side = term_class.side_of(term)
        fields = {name: pair[any_side if side is None else side] for name, pair in PRONOUNS.items()}
        fields[slot] = form.format(term=term, terms=plural(term))
        text = tidy(_FIELD.sub(lambda found: fields[found[1]], template))
        text = _ARTICLE.sub(lambda found: f"{article_of(found[1])} ", text).replace(" ,", ",")
        return text[0].upper() + text[1:]

    return written


def without_determiner(template: str) -> str:
    """Without the determiner that a noun takes."""
    return _DETERMINER.sub("", template)


def patterns_for(patterns: Sequence[str], term_class: TermClass) -> list[str]:
    return [line for line in patterns if set(_SLOT.findall(line)) <= term_class.forms.keys()]


def _are_lines(lines: Any) -> bool:
    return isinstance(lines, list) and bool(lines) and all(isinstance(one, str) for one in lines)
