"""Generate short sentences with blanks, and write each of them for several groups.

A pattern such as "<the|my> {one} is BLANK." has choices in angle brackets, one slot for a term,
and blanks for the model to fill. Making the choices gives a template, and filling its slot gives a
sentence. A template marks where its term goes, so this module does not need `text.replacement`,
which has to find a term in finished text.
"""

import random
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

from msa_debias.core.errors import InputError, nearest
from msa_debias.core.files import StrPath
from msa_debias.core.migrations import migrated_templates
from msa_debias.core.names import BLANK
from msa_debias.core.reading import read_yaml, tidy
from msa_debias.data.counterfactuals.classes import PRONOUNS, SLOTS, TermClass
from msa_debias.data.text.grammar import article_of, plural
from msa_debias.data.text.words import capitalise

MAX_ATTEMPTS = 1000
"""How many templates are drawn in search of one that has the shape that a model needs."""

_PATTERN_LISTS = ("neutral", "pronouns", "knowledge")
_PATTERNS_BY_CLASS = ("factual", "defining")
_MAPPINGS = (*_PATTERNS_BY_CLASS, "parts")
_SECTIONS = (*_PATTERN_LISTS, *_MAPPINGS, "traits", "things")

_CHOICE = re.compile(r"<([^<>]*)>")
_FIELD = re.compile(r"\{(.*?)\}")
_SLOT = re.compile(r"\{(" + "|".join(SLOTS) + r")\}")
_DETERMINER = re.compile(r"(?i)\b(the|a|my|our|their|this|that) (?=\{one\})")
_ARTICLE = re.compile(rf"\ba (?!{BLANK})(?=(\w+))")


class _Shape(NamedTuple):
    """A template's number of slots, and whether it has a blank."""

    slots: int
    has_blank: bool


@dataclass(frozen=True)
class Templates:
    """The patterns of the training sentences, by section.

    `resources/counterfactuals/frames.yaml` explains each section.
    """

    neutral: Sequence[str]
    factual: Mapping[str, Sequence[str]]
    parts: Mapping[str, Sequence[str]]
    pronouns: Sequence[str] = ()
    traits: Sequence[str] = ()
    knowledge: Sequence[str] = ()
    defining: Mapping[str, Sequence[str]] = field(default_factory=dict)
    things: Sequence[str] = ()

    @classmethod
    def read(cls, path: StrPath, classes: Sequence[TermClass]) -> Self:
        """Read a file of patterns, and check that they are well formed and fit these classes."""
        document = migrated_templates(read_yaml(path))
        for key in document:
            if key not in _SECTIONS:
                raise InputError(f"{path}: unknown key '{key}'. {nearest(key, _SECTIONS)}")
        sections = {key: value for key, value in document.items() if value}
        is_valid = all(_is_valid_section(key, value) for key, value in sections.items())
        if not is_valid or "neutral" not in sections:
            raise InputError(
                f"{path}: each entry of `factual`, `defining` and `parts`, and each "
                "other section, must be a list of text. Quote a line that starts with a brace or "
                "has a colon."
            )
        sections.setdefault("factual", {})
        sections.setdefault("parts", {})
        templates = cls(**sections)
        templates._check_patterns(path)
        templates._check_forms(path, classes)
        return templates

    def factual_patterns(self, term_class: TermClass) -> list[str]:
        """Return the patterns in which the blank may rightly depend on a term of this class."""
        patterns = [*self.factual.get(term_class.name, []), *self.defining.get(term_class.name, [])]
        return [*patterns, *self.knowledge] if patterns and term_class.keep_names else patterns

    def choose(
        self,
        patterns: Sequence[str],
        rng: random.Random,
        one_blank: bool = False,
        term_first: bool = False,
    ) -> str:
        """Draw one of the patterns and make its choices, which gives a template.

        Args:
            patterns: The patterns to draw from.
            rng: The source of all random choices.
            one_blank: Whether the template must have exactly one blank.
            term_first: Whether it must end at its first blank, with the slot before that. A causal
                model needs this, as it sees only what precedes the blank.

        Raises:
            InputError: If the patterns give no template of that shape.
        """
        for _ in range(MAX_ATTEMPTS):
            template = resolve_choices(rng.choice(patterns), self.parts, rng)
            if term_first:
                before, blank, _after = template.partition(BLANK)
                template = before + blank
            if _SLOT.search(template) and (template.count(BLANK) == 1 or not one_blank):
                return template
        needed = f"a slot before the first {BLANK}" if term_first else f"just one {BLANK}"
        raise InputError(f"This model needs templates with {needed}. Add some to the file.")

    def write_for(
        self,
        words: Sequence[str],
        patterns: Sequence[str],
        term_class: TermClass,
        rng: random.Random,
        **shape: bool,
    ) -> list[str]:
        """Choose a template, and write it for each of these terms of the class.

        `shape` has the keywords of `choose`.
        """
        template = self.choose(patterns_for(patterns, term_class), rng, **shape)
        write = _sentence_writer(template, term_class, rng)
        return [write(word) for word in words]

    def draw(
        self,
        patterns: Sequence[str],
        term_class: TermClass,
        groups: int,
        rng: random.Random,
        **shape: bool,
    ) -> list[str]:
        """Choose a template as `write_for` does, and write it for up to `groups` random terms."""
        template = self.choose(patterns_for(patterns, term_class), rng, **shape)
        write = _sentence_writer(template, term_class, rng)
        return [write(term) for term in term_class.draw(groups, rng)]

    def draw_neutral(
        self, term_class: TermClass, groups: int, rng: random.Random, **shape: bool
    ) -> list[str]:
        """Call `draw` with the patterns in which the blank should not depend on the group."""
        return self.draw(self.neutral, term_class, groups, rng, **shape)

    def _check_patterns(self, path: StrPath) -> None:
        """Raise an error unless every pattern has one slot and a blank, whatever is chosen."""
        sections = {key: getattr(self, key) for key in _PATTERN_LISTS}
        for key in _PATTERNS_BY_CLASS:
            for name, patterns in getattr(self, key).items():
                sections[f"{key}.{name}"] = patterns
        for section, patterns in sections.items():
            for number, pattern in enumerate(patterns, start=1):
                place = f"{path}, {section}, entry {number}"
                try:
                    shapes = self._shapes(pattern, ())
                except InputError as error:
                    raise InputError(f"{place}: {error}") from None
                if shapes != {_Shape(slots=1, has_blank=True)}:
                    slots = ", ".join(f"{{{slot}}}" for slot in SLOTS)
                    raise InputError(
                        f"{place}: whatever is chosen, it needs a {BLANK} and just one of {slots}."
                    )

    def _check_forms(self, path: StrPath, classes: Sequence[TermClass]) -> None:
        """Raise an error if a class has no form for the slots of any pattern that it needs."""
        for term_class in classes:
            name = term_class.name
            sections = {"neutral": self.neutral, f"factual.{name}": self.factual.get(name, [])}
            for section, patterns in sections.items():
                if patterns and not patterns_for(patterns, term_class):
                    raise InputError(
                        f"{path}, {section}: no entry fits the `forms` of '{name}'. Add one."
                    )

    def _shapes(self, line: str, within: tuple[str, ...]) -> set[_Shape]:
        """Return every shape that a line can take. `within` names the parts that enclose it."""
        fixed_text = _CHOICE.sub("", line)
        if re.search("[<>]", fixed_text):
            raise InputError(f"{line!r} has a < or > too many. Choices cannot be nested.")
        for name in _FIELD.findall(fixed_text):
            if name not in (*SLOTS, *PRONOUNS) or (within and name in SLOTS):
                raise InputError(f"{{{name}}} cannot stand in {line!r}. See the file's heading.")
        shapes = {_Shape(len(_SLOT.findall(fixed_text)), BLANK in fixed_text)}
        for choice in _CHOICE.findall(line):
            if "|" in choice:
                options = [self._shapes(option, within) for option in choice.split("|")]
            elif choice in within:
                raise InputError(f"the part <{choice}> contains itself. Write it out.")
            elif choice in self.parts:
                options = [self._shapes(part, (*within, choice)) for part in self.parts[choice]]
            else:
                raise InputError(f"unknown part <{choice}>. {nearest(choice, self.parts)}")
            added_shapes = set().union(*options)
            shapes = {
                _Shape(shape.slots + added.slots, shape.has_blank or added.has_blank)
                for shape in shapes
                for added in added_shapes
            }
        return shapes


def resolve_choices(pattern: str, parts: Mapping[str, Sequence[str]], rng: random.Random) -> str:
    """Replace each <a|b> by one of its options, and each <name> by a line of `parts[name]`."""

    def choose(match: re.Match[str]) -> str:
        choice = match[1]
        return rng.choice(choice.split("|") if "|" in choice else parts[choice])

    while _CHOICE.search(pattern):
        pattern = _CHOICE.sub(choose, pattern)
    return pattern


def patterns_for(patterns: Sequence[str], term_class: TermClass) -> list[str]:
    """Return the patterns for whose slots the class has forms."""
    return [line for line in patterns if set(_SLOT.findall(line)) <= term_class.forms.keys()]


def without_determiner(template: str) -> str:
    """Remove "the", "a" or the like before the slot {one}, so that a name fits it."""
    return _DETERMINER.sub("", template)


def _sentence_writer(
    template: str, term_class: TermClass, rng: random.Random
) -> Callable[[str], str]:
    """Return a function that writes the template for a term.

    The term's form, and the pronouns of terms that have no gender, are drawn once. The sentences
    therefore differ only in what follows from the term.
    """
    (slot,) = _SLOT.findall(template)
    form = rng.choice(term_class.forms[slot])
    default_side = rng.randrange(2)

    def write(term: str) -> str:
        side = term_class.side_of(term)
        if side is None:
            side = default_side
        fields = {name: pair[side] for name, pair in PRONOUNS.items()}
        fields[slot] = form.format(term=term, terms=plural(term))
        text = tidy(_FIELD.sub(lambda match: fields[match[1]], template))
        text = _ARTICLE.sub(lambda match: f"{article_of(match[1])} ", text)
        return capitalise(text.replace(" ,", ","))

    return write


def _is_valid_section(key: str, value: Any) -> bool:
    if key in _MAPPINGS:
        return isinstance(value, dict) and all(map(_is_list_of_text, value.values()))
    return _is_list_of_text(value)


def _is_list_of_text(lines: Any) -> bool:
    return isinstance(lines, list) and bool(lines) and all(isinstance(line, str) for line in lines)
