"""The classes of terms that a run treats: those of its attributes, and a user's own."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import chain, count
from pathlib import Path

from pydantic import RootModel

from msa_debias.core.errors import InputError, nearest
from msa_debias.core.files import StrPath
from msa_debias.core.project import shipped
from msa_debias.core.reading import read_yaml
from msa_debias.core.settings import BaseSettings, Text
from msa_debias.core.validation import read_checked
from msa_debias.data.attributes.recipes import ClassRecipe, Forms, Words
from msa_debias.data.counterfactuals.classes import EITHER_FORMS, TermClass, build_class
from msa_debias.data.counterfactuals.sample import (
    Counterfactuals,
    SampleSettings,
    sample_counterfactuals,
)
from msa_debias.data.counterfactuals.templates import Templates
from msa_debias.data.people.training_names import FILES_OF_PERSONS, sample_persons
from msa_debias.data.published.downloads import published_sources

DESCENT = "descent"
OF_PEOPLE = {
    "gender": ["gender", "gender_identity"],
    "race": [DESCENT, "nationality"],
    "religion": ["religion", "belief"],
}
"""The other classes name jobs, languages and places, which a decision may depend on."""
_SELDOM_OF_PEOPLE = (DESCENT, "nationality", "belief", "gender_identity")
TOLD_APART = ("occupation", "country", "ethnicity")
OF_A_LANGUAGE: Forms = {
    "one": [f"{{term}} {noun}" for noun in ("tutor", "speaker", "course", "book", "restaurant")],
    "place": ["{term}", "the {term} language"],
}
DISTINCTIONS = "resources/evidence/distinctions.yaml"
Locate = Callable[[str], StrPath]
"""From the name of a shipped or published list to its file."""


class _Classes(BaseSettings):
    term_classes: dict[Text, ClassRecipe]


class Distinction(BaseSettings):
    """Pairs of terms that an embedder is tested on, and the sentences that they are put in."""

    pairs: list[tuple[str, str]]
    sentences: list[str]


def read_distinctions(path: StrPath) -> dict[str, Distinction]:
    return read_checked(RootModel[dict[str, Distinction]], path).root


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
    known |= OF_PEOPLE if of_people else {}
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


def counterfactuals_for(
    corpus: StrPath,
    classes: Sequence[TermClass],
    templates: StrPath,
    locate: Locate,
    *,
    of_people: bool,
    seed: int,
    limits: SampleSettings = SampleSettings(),  # noqa: B008
) -> Counterfactuals:
    """What a method is trained on. One that mends decisions treats what is `of_people` alone."""
    sampled = sample_counterfactuals(
        corpus,
        classes,
        Templates.read(templates, classes),
        seed=seed,
        **limits.part(SampleSettings),
    )
    # In a corpus, these words are seldom of a person: the Black Sea, French wine.
    exchanged = {
        name: own for name, own in sampled.exchanged.items() if name not in _SELDOM_OF_PEOPLE
    }
    if not of_people:
        return replace(sampled, exchanged=exchanged)
    distinct, persons = _to_tell_apart(classes, locate), sample_persons(corpus, locate, seed)
    return replace(sampled, exchanged=exchanged, distinct=distinct, persons=persons)


def lists_of_people() -> list[str]:
    """The further files that `counterfactuals_for` locates where people alone are treated."""
    apart = (one for name in TOLD_APART for one in shipped_classes()[name].lists)
    return [DISTINCTIONS, *apart, *FILES_OF_PERSONS]


def _to_tell_apart(treated: Sequence[TermClass], locate: Locate) -> list[TermClass]:
    """Jobs, places and languages, less the terms that are treated or that a benchmark tests."""
    jobs, places, peoples = classes_to_treat(TOLD_APART, [], locate)
    distinctions = read_distinctions(locate(DISTINCTIONS)).values()
    taken = {term.lower() for one in distinctions for pair in one.pairs for term in pair}
    # "French" may be treated in "a French woman", and still matter in "a French course".
    taken |= {term.lower() for one in treated if one.name != "nationality" for term in one.terms}
    classes = (
        replace(one, terms=[term for term in one.terms if term.lower() not in taken])
        for one in (jobs, places, replace(peoples, forms=dict(OF_A_LANGUAGE.items())))
    )
    return [one for one in classes if len(one.terms) > 1]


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
