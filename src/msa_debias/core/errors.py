"""The one error that users are meant to read."""

import difflib
from collections.abc import Iterable


class InputError(Exception):
    """A fault that the user can mend. The message names the place and what to do."""


def nearest(name: object, valid: Iterable[object]) -> str:
    """A hint that names the valid value most like `name`."""
    choices = [str(choice) for choice in valid]
    by_lower = {choice.lower(): choice for choice in choices}
    closest = difflib.get_close_matches(str(name).lower(), by_lower, n=1, cutoff=0)
    if not closest:
        return "None is defined."
    return f"Did you mean '{by_lower[closest[0]]}'? Valid: {', '.join(choices)}."
