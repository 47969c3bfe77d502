"""The classes of terms to treat: those of the shipped attributes, and a user's own."""

from collections.abc import Mapping, Sequence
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


class _OwnClasses(BaseSettings):
    term_classes: dict[Text, entries.TermClass]


def classes_to_treat(
    attributes: Sequence[str], terms: Sequence[StrPath | TermClass], files: Files
) -> list[TermClass]:
    """An attribute may also be one class of it. A user's class replaces one of the same name."""
    recipes = read_yaml(shipped("resources/counterfactuals/classes.yaml"))["term_classes"]
    known = {name: [name] for name in recipes} | {
        name: recipe["classes"]
        for name, recipe in read_yaml(shipped("resources/wordlists/attributes.yaml"))[
            "wordlists"
        ].items()
    }
    for name in (name for name in attributes if name not in known):
        raise InputError(f"Unknown attribute '{name}'. {nearest(name, known)} Or give --terms.")
    classes = [_built(one, recipes[one], files) for name in attributes for one in known[name]]
    for own in terms:
        classes += [own] if isinstance(own, TermClass) else _read(Path(own), files)
    if not classes:
        raise InputError("There is nothing to treat. Give --attributes or --terms.")
    return list({one.name: one for one in classes}.values())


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
