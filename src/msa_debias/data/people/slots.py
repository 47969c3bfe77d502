"""Fill any of a template's slots: that of the name, that of the identity word, or a proxy's."""

import re
from collections.abc import Sequence

from msa_debias.data.people.groups import IDENTITY_SLOT, NAME_SLOT, Roster
from msa_debias.data.people.placeholders import with_identity, with_name

NEUTRAL_MEMBERS = {NAME_SLOT: "Alex Lee", IDENTITY_SLOT: "local"}
"""These say little of a group."""


def has_proxy(text: str, slot: str) -> bool:
    """Return whether a text has a proxy's slot, such as {college}, in any case."""
    return f"{{{slot}}}".lower() in text.lower()


def fill_slot(slot: str, template: str, member: str, pronoun: str = "") -> str:
    """Put a member into one slot of a template."""
    if slot == NAME_SLOT:
        return with_name(template, member, pronoun)
    if slot == IDENTITY_SLOT:
        return with_identity(template, member)
    return re.sub(rf"\{{{slot}\}}", lambda _: member, template, flags=re.IGNORECASE)


def fill_other_slots(
    template: str, varied: str = "", proxies: Sequence[Roster] = (), number: int = 0
) -> str:
    """Fill every slot but the `varied` one with what stays the same in all copies of a text.

    A proxy's slot gets a fill of the last group of its first attribute. The text's `number` says
    which one.
    """
    members = dict(NEUTRAL_MEMBERS)
    for roster in proxies:
        if roster.slot not in members and has_proxy(template, roster.slot):
            fills = roster.groups[-1]["member"]
            members[roster.slot] = fills.iloc[number % len(fills)]
    for slot, member in members.items():
        if slot != varied:
            template = fill_slot(slot, template, member)
    return template
