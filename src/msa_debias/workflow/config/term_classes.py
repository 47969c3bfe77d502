"""Find the classes of terms that stand for each protected attribute.

A user defines an attribute once, under `wordlists`. The methods that exchange terms, such as CDA,
work on classes of terms instead, which are derived here.
"""

from msa_debias.core.errors import InputError
from msa_debias.data.counterfactuals.classes import class_recipe_of
from msa_debias.data.counterfactuals.selection import PEOPLE_CLASSES
from msa_debias.debias.method import Method
from msa_debias.workflow.config.settings import Config


def classes_of(config: Config, attribute: str) -> list[str]:
    """Name an attribute's classes: those in its `classes`, or else the class named after it."""
    return config.wordlists[attribute].classes or [attribute]


def classes_of_people(config: Config) -> list[str]:
    """Name the classes of the run's attributes for a method that exchanges only people."""
    names: list[str] = []
    for attribute in config.attributes:
        names += PEOPLE_CLASSES.get(attribute) or classes_of(config, attribute)
    return [name for name in dict.fromkeys(names) if name in config.term_classes]


def attributes_without_class(config: Config) -> list[str]:
    """List the run's attributes for which it has no class of terms."""
    classes = set(config.counterfactuals.classes or [])
    return [name for name in config.attributes if classes.isdisjoint(classes_of(config, name))]


def with_classes(config: Config) -> Config:
    """Return the config with `term_classes` and `counterfactuals.classes` filled in.

    An attribute's groups become a class with the attribute's name, unless the attribute lists its
    `classes` or such a class exists already.
    """
    listed = config.counterfactuals.classes or []
    term_classes = dict(config.term_classes)
    for name, recipe in config.wordlists.items():
        is_used = name in config.attributes or name in listed
        needs_class = recipe.classes is None and (name not in config.term_classes or recipe.replace)
        if is_used and needs_class and _has_groups(config, name):
            term_classes[name] = class_recipe_of(recipe)
    implied = [name for attribute in config.attributes for name in classes_of(config, attribute)]
    # An attribute without a class is left out. Any other unknown name stays, and is reported later.
    classes = listed or [
        name
        for name in dict.fromkeys(implied)
        if name in term_classes or name not in config.attributes
    ]
    settings = config.counterfactuals.model_copy(update={"classes": classes or None})
    return config.model_copy(update={"term_classes": term_classes, "counterfactuals": settings})


def require_groups(config: Config, row: str, method: type[Method], *, lists_classes: bool) -> None:
    """Refuse an attribute that has too few groups for a row's method.

    `lists_classes` is whether the user set `counterfactuals.classes`.
    """
    lacking = []
    if method.needs_groups:
        lacking = [name for name in config.attributes if not _has_groups(config, name)]
    elif not lists_classes and method.exchanges_terms():
        lacking = attributes_without_class(config)
    if lacking:
        raise InputError(
            f"config, wordlists.{lacking[0]}: '{row}' cannot treat an attribute with fewer than "
            f"two `groups`. Give it two, or take '{row}' out of `methods`."
        )


def _has_groups(config: Config, attribute: str) -> bool:
    """Return whether an attribute has at least two groups to exchange."""
    return len(config.wordlists[attribute].groups) > 1
