"""The classes of terms to treat: those of the shipped attributes, and a user's own."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import chain, count
from pathlib import Path
from typing import Any

from msa_debias.core.errors import InputError, nearest
from msa_debias.core.files import StrPath
from msa_debias.core.project import shipped
from msa_debias.core.reading import read_yaml
from msa_debias.core.settings import BaseSettings, Text
from msa_debias.core.validation import read_checked
from msa_debias.download.cache import published_sources
from msa_debias.jobs.standalone import Files
from msa_debias.plan import entries
from msa_debias.sentences.classes import EITHER_FORMS, TermClass, build_class
from msa_debias.sentences.wordlists import class_list_names

DESCENT = "descent"
OF_PEOPLE = {"gender": ["gender"], "race": [DESCENT]}
"""A search model must still tell jobs, languages and places apart, which the others name."""
OF_A_LANGUAGE = {
    "one": [f"{{term}} {noun}" for noun in ("tutor", "speaker", "course", "book", "restaurant")],
    "place": ["{term}", "the {term} language"],
}


class _OwnClasses(BaseSettings):
    term_classes: dict[Text, entries.TermClass]


def classes_to_treat(
    attributes: Sequence[str],
    terms: Sequence[StrPath | TermClass],
    files: Files,
    *,
    only_of_people: bool = False,
) -> list[TermClass]:
    """An attribute may also be one class of it. A user's classes add to the shipped ones.

    With `only_of_people`, a job, a language or a place is treated only if its class is named.
    """
    recipes = read_yaml(shipped("resources/counterfactuals/classes.yaml"))["term_classes"]
    known = {name: [name] for name in recipes} | classes_of_attributes()
    known |= OF_PEOPLE if only_of_people else {}
    for name in (name for name in attributes if name not in known):
        raise InputError(f"Unknown attribute '{name}'. {nearest(name, known)} Or give --terms.")
    classes = {one: _built(one, recipes[one], files) for name in attributes for one in known[name]}
    shipped_names = set(classes)
    for given in terms:
        for own in [given] if isinstance(given, TermClass) else _read(Path(given), files):
            if own.name in shipped_names and _is_plain(own) and _is_plain(classes[own.name]):
                classes[own.name] = _joined(classes[own.name], own)
            elif own not in classes.values():
                numbered = (f"{own.name} ({number})" for number in count(2))
                name = next(one for one in chain([own.name], numbered) if one not in classes)
                classes[name] = replace(own, name=name)
    if not classes:
        raise InputError("There is nothing to treat. Give --attributes or --terms.")
    return list(classes.values())


def classes_to_tell_apart(
    treated: Sequence[TermClass], judged: Collection[str], files: Files
) -> list[TermClass]:
    """Jobs, places and languages, less the terms that are treated or that judge the result."""
    jobs, places, peoples = classes_to_treat(["occupation", "country", "ethnicity"], [], files)
    taken = {term.lower() for one in treated for term in one.terms} | set(map(str.lower, judged))
    classes = (
        replace(one, terms=[term for term in one.terms if term.lower() not in taken])
        for one in (jobs, places, replace(peoples, forms=OF_A_LANGUAGE))
    )
    return [one for one in classes if len(one.terms) > 1]


@cache
def classes_of_attributes() -> dict[str, list[str]]:
    recipes = read_yaml(shipped("resources/wordlists/attributes.yaml"))["wordlists"]
    return {name: recipe["classes"] for name, recipe in recipes.items()}


def _is_plain(terms: TermClass) -> bool:
    return not terms.pairs and not terms.group_of


def _joined(first: TermClass, second: TermClass) -> TermClass:
    known = {term.lower() for term in first.terms}
    new = [term for term in second.terms if term.lower() not in known]
    return replace(first, terms=[*first.terms, *new], keep=[*first.keep, *second.keep])


def _read(path: Path, files: Files) -> list[TermClass]:
    recipes: Mapping[str, Any] = {
        path.stem: {"terms": {"lists": [path.name]}, "forms": EITHER_FORMS}
    }
    if path.suffix.lower() in (".yaml", ".yml"):
        recipes = read_checked(_OwnClasses, path)["term_classes"]
    try:
        return [_built(name, recipe, files, beside=path.parent) for name, recipe in recipes.items()]
    except InputError as error:
        raise error if str(path) in str(error) else InputError(f"{path}: {error}") from None


def _built(
    name: str, recipe: Mapping[str, Any], files: Files, beside: Path | None = None
) -> TermClass:
    """A user's lists lie `beside` the file that names them."""
    paths = {
        one: files.path(one) if beside is None or one in published_sources() else beside / one
        for one in class_list_names(recipe)
    }
    return build_class(name, recipe, paths)
