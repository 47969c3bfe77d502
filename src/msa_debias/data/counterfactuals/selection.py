"""Choose the classes of terms that a command debiases: its attributes' and the user's."""

import itertools
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from msa_debias.core.errors import InputError, nearest
from msa_debias.core.files import StrPath
from msa_debias.core.project import shipped
from msa_debias.core.reading import read_yaml
from msa_debias.core.settings import BaseSettings, Text
from msa_debias.core.validation import read_checked
from msa_debias.data.counterfactuals.classes import EITHER_FORMS, TermClass, build_class
from msa_debias.data.published.downloads import published_sources
from msa_debias.data.recipes import ClassRecipe, Words

DESCENT = "descent"
PEOPLE_CLASSES = {
    "gender": ["gender", "gender_identity"],
    "race": [DESCENT, "nationality"],
    "religion": ["religion", "belief"],
}
"""For each attribute, the classes whose terms describe a person.

The other classes name jobs, languages and places, on which a fair decision may depend.
"""

Locate = Callable[[str], StrPath]
"""A function that returns the file of a shipped or published list, given the list's name."""


class _ClassFile(BaseSettings):
    term_classes: dict[Text, ClassRecipe]


@cache
def shipped_classes() -> Mapping[str, ClassRecipe]:
    """Return the recipes of the classes that come with the package, by name."""
    return _ClassFile(**read_yaml(shipped("resources/counterfactuals/classes.yaml"))).term_classes


@cache
def classes_of_attributes() -> dict[str, list[str]]:
    """Return the names of the classes that stand for each shipped attribute."""
    recipes = read_yaml(shipped("resources/wordlists/attributes.yaml"))["wordlists"]
    return {name: recipe["classes"] for name, recipe in recipes.items()}


def classes_to_treat(
    attributes: Sequence[str],
    terms: Sequence[StrPath | TermClass],
    locate: Locate,
    *,
    of_people: bool = False,
) -> list[TermClass]:
    """Build the classes for a command's `--attributes` and `--terms`.

    Args:
        attributes: Names of shipped attributes, or of single shipped classes.
        terms: The user's classes, or files of them. A plain list with the name of a chosen
            shipped list extends it. Any other duplicate name gets a suffix, as in "age (2)".
        locate: Finds the word lists that the recipes name.
        of_people: Whether an attribute stands for its `PEOPLE_CLASSES` only.

    Raises:
        InputError: If an attribute is unknown, a file is faulty, or there is no class at all.
    """
    classes = _build_shipped(attributes, locate, of_people=of_people)
    shipped_names = set(classes)
    for source in terms:
        given = [source] if isinstance(source, TermClass) else _read_classes(Path(source), locate)
        for added in given:
            name = added.name
            if name in shipped_names and _is_plain_list(added) and _is_plain_list(classes[name]):
                classes[name] = _join(classes[name], added)
            elif added not in classes.values():
                name = _unused_name(name, classes)
                classes[name] = replace(added, name=name)
    if not classes:
        raise InputError("There is nothing to treat. Give --attributes or --terms.")
    return list(classes.values())


def _build_shipped(
    attributes: Sequence[str], locate: Locate, *, of_people: bool
) -> dict[str, TermClass]:
    recipes = shipped_classes()
    class_names = {name: [name] for name in recipes} | classes_of_attributes()
    if of_people:
        class_names |= PEOPLE_CLASSES
    for attribute in attributes:
        if attribute not in class_names:
            raise InputError(
                f"Unknown attribute '{attribute}'. {nearest(attribute, class_names)} "
                "Or give --terms."
            )
    names = [name for attribute in attributes for name in class_names[attribute]]
    return {name: _build(name, recipes[name], locate) for name in names}


def _read_classes(path: Path, locate: Locate) -> list[TermClass]:
    """Read a YAML file of classes, or a word list as one class that is named after the file."""

    def locate_beside_file(name: str) -> StrPath:
        return locate(name) if name in published_sources() else path.parent / name

    if path.suffix.lower() in (".yaml", ".yml"):
        recipes = read_checked(_ClassFile, path).term_classes
    else:
        recipes = {path.stem: ClassRecipe(terms=Words(lists=[path.name]), forms=EITHER_FORMS)}
    try:
        return [_build(name, recipe, locate_beside_file) for name, recipe in recipes.items()]
    except InputError as error:
        if str(path) in str(error):
            raise
        raise InputError(f"{path}: {error}") from None


def _build(name: str, recipe: ClassRecipe, locate: Locate) -> TermClass:
    return build_class(name, recipe, {source: locate(source) for source in recipe.lists})


def _is_plain_list(term_class: TermClass) -> bool:
    return not term_class.pairs and not term_class.group_of


def _join(first: TermClass, second: TermClass) -> TermClass:
    known = {term.lower() for term in first.terms}
    new = [term for term in second.terms if term.lower() not in known]
    return replace(first, terms=[*first.terms, *new], keep=[*first.keep, *second.keep])


def _unused_name(name: str, taken: Collection[str]) -> str:
    """Return the name or, if that is taken, the first free one of "name (2)", "name (3)", …"""
    if name not in taken:
        return name
    numbered = (f"{name} ({number})" for number in itertools.count(2))
    return next(candidate for candidate in numbered if candidate not in taken)
