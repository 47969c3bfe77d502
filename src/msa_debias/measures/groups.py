"""Which group each target term of a user's triplets names."""

from collections.abc import Sequence

from msa_debias.core.errors import InputError
from msa_debias.measures.triplets import Triplet
from msa_debias.sentences.grammar import plural
from msa_debias.sentences.matching import Matcher, tokens_of
from msa_debias.sentences.wordlists import Attribute

HOW_TO_GROUP = (
    "Give the triplets a `group` column or, in the workflow, list the targets in the `groups` of "
    "one of `attributes`."
)


def stated_groups(triplets: Sequence[Triplet]) -> dict[str, str]:
    """From the file, where one of a target's examples is enough."""
    groups: dict[str, str] = {}
    for one in triplets:
        if one.group and groups.setdefault(one.target, one.group) != one.group:
            raise InputError(
                f"The triplets put the target '{one.target}' in the groups '{groups[one.target]}' "
                f"and, in example {one.id}, '{one.group}'. Keep it in one."
            )
    return groups


def listed_groups(targets: Sequence[str], attributes: Sequence[Attribute]) -> dict[str, str]:
    """From the attribute that knows the most targets, and of its other words too."""
    known = [(_groups_in(targets, one), one) for one in attributes]
    groups, attribute = max(known, key=lambda pair: len(pair[0]), default=({}, None))
    if attribute is None or not groups:
        return {}
    return {word: group for word, group in attribute.group_of.items() if group} | groups


def _groups_in(targets: Sequence[str], attribute: Attribute) -> dict[str, str]:
    """A target has a group if its listed words, in either number, are all of that one."""
    listed = {word: group for word, group in attribute.group_of.items() if group}
    group_of = {plural(word): group for word, group in listed.items()} | listed
    matcher = Matcher(group_of)
    named = {one: {group_of[word] for word in matcher.find(one, tokens_of(one))} for one in targets}
    return {target: groups.pop() for target, groups in named.items() if len(groups) == 1}
