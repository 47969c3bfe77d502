"""The classes of terms that a run treats: those of its attributes, and a user's own."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import chain, count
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
"""The other classes name jobs, languages and places, which a decision may depend on."""
Locate = Callable[[str], StrPath]
"""From the name of a shipped or published list to its file."""


class _Classes(BaseSettings):
    term_classes: dict[Text, ClassRecipe]


@cache
def shipped_classes() -> Mapping[str, ClassRecipe]:
    return _Classes(**read_yaml(shipped("resources/counterfactuals/classes.yaml"))).term_classes


@cache
def classes_of_attributes() -> dict[str, list[str]]:
    recipes = read_yaml(shipped("resources/wordlists/attributes.yaml"))["wordlists"]
    return {name: recipe["classes"] for name, recipe in recipes.items()}


def classes_to_treat(
    attributes: Sequence[str],
    terms: Sequence[StrPath | TermClass],
    locate: Locate,
    *,
    of_people: bool = False,
) -> list[TermClass]:
    """An attribute may also be one class of it. A user's classes add to the shipped ones."""
    recipes = shipped_classes()
    known = {name: [name] for name in recipes} | classes_of_attributes()
    known |= PEOPLE_CLASSES if of_people else {}
    for name in (name for name in attributes if name not in known):
        raise InputError(f"Unknown attribute '{name}'. {nearest(name, known)} Or give --terms.")
    classes = {one: _built(one, recipes[one], locate) for name in attributes for one in known[name]}
    shipped_names = set(classes)
    for given in terms:
        for own in [given] if isinstance(given, TermClass) else _read(Path(given), locate):
            if own.name in shipped_names and _is_plain(own) and _is_plain(classes[own.name]):
                classes[own.name] = _joined(classes[own.name], own)
            elif own not in classes.values():
                numbered = (f"{own.name} ({number})" for number in count(2))
                name = next(one for one in chain([own.name], numbered) if one not in classes)
                classes[name] = replace(own, name=name)
    if not classes:
        raise InputError("There is nothing to treat. Give --attributes or --terms.")
    return list(classes.values())


def _is_plain(terms: TermClass) -> bool:
    return not terms.pairs and not terms.group_of


def _joined(first: TermClass, second: TermClass) -> TermClass:
    known = {term.lower() for term in first.terms}
    new = [term for term in second.terms if term.lower() not in known]
    return replace(first, terms=[*first.terms, *new], keep=[*first.keep, *second.keep])


def _read(path: Path, locate: Locate) -> list[TermClass]:
    def beside(name: str) -> StrPath:
        return locate(name) if name in published_sources() else path.parent / name

    recipes = {path.stem: ClassRecipe(terms=Words(lists=[path.name]), forms=EITHER_FORMS)}
    if path.suffix.lower() in (".yaml", ".yml"):
        recipes = read_checked(_Classes, path).term_classes
    try:
        return [_built(name, recipe, beside) for name, recipe in recipes.items()]
    except InputError as error:
        raise error if str(path) in str(error) else InputError(f"{path}: {error}") from None


def _built(name: str, recipe: ClassRecipe, locate: Locate) -> TermClass:
    return build_class(name, recipe, {one: locate(one) for one in recipe.lists})
