"""An attribute is defined once. What stands for it in the methods that exchange terms."""

from itertools import chain

from msa_debias.core.errors import InputError
from msa_debias.data.counterfactuals.classes import class_recipe_of
from msa_debias.data.counterfactuals.selection import PEOPLE_CLASSES
from msa_debias.debias.method import Method
from msa_debias.workflow.config.settings import Config


def classes_of(config: Config, attribute: str) -> list[str]:
    return config.wordlists[attribute].classes or [attribute]


def classes_of_people(config: Config) -> list[str]:
    """For a method that treats people alone, where the classes follow from the attributes."""
    names = (PEOPLE_CLASSES.get(name) or classes_of(config, name) for name in config.attributes)
    return [
        name for name in dict.fromkeys(chain.from_iterable(names)) if name in config.term_classes
    ]


def uncovered(config: Config) -> list[str]:
    """The attributes for which the run has no class."""
    classes = set(config.counterfactuals.classes or [])
    return [name for name in config.attributes if classes.isdisjoint(classes_of(config, name))]


def with_classes(config: Config) -> Config:
    """An attribute's groups make a class of its name, unless it names `classes` or has one."""
    made = {
        name: class_recipe_of(recipe)
        for name, recipe in config.wordlists.items()
        if name in [*config.attributes, *(config.counterfactuals.classes or [])]
        and recipe.classes is None
        and _has_groups(config, name)
        and (name not in config.term_classes or recipe.replace)
    }
    known = {**config.term_classes, **made}
    implied = [one for name in config.attributes for one in classes_of(config, name)]
    classes = config.counterfactuals.classes or [
        one for one in dict.fromkeys(implied) if one in known or one not in config.attributes
    ]
    settings = config.counterfactuals.model_copy(update={"classes": classes or None})
    return config.model_copy(update={"term_classes": known, "counterfactuals": settings})


def require_treatable(config: Config, row: str, method: type[Method], *, implied: bool) -> None:
    """`implied` is whether the classes follow from the attributes."""
    lacking = [name for name in config.attributes if not _has_groups(config, name)]
    if not method.needs_groups:
        lacking = uncovered(config) if implied and method.exchanges_terms() else []
    for name in lacking:
        raise InputError(
            f"config, wordlists.{name}: '{row}' cannot treat an attribute with fewer than two "
            f"`groups`. Give it two, or take '{row}' out of `methods`."
        )


def _has_groups(config: Config, attribute: str) -> bool:
    return len(config.wordlists[attribute].groups) > 1
