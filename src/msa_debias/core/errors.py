"""The error for faults that a user can correct, and a helper for its messages."""

import difflib
from collections.abc import Iterable


class InputError(Exception):
    """An error in a user's file, setting or argument.

    The commands and the workflow print its message without a traceback. A method or a benchmark
    should raise it for any input that it cannot use.

    Args:
        message: One or two sentences that name the place, the cause and what to do.

    Example:
        >>> try:
        ...     raise InputError("jobs.txt, line 3: the line has two words. Keep one.")
        ... except InputError as error:
        ...     print(error)
        jobs.txt, line 3: the line has two words. Keep one.
    """


def nearest(name: object, valid: Iterable[object]) -> str:
    """Return a hint for an error message, which suggests the valid value most like `name`.

    >>> nearest("gendre", ["gender", "race"])
    "Did you mean 'gender'? Valid: gender, race."
    """
    choices = [str(choice) for choice in valid]
    by_lower = {choice.lower(): choice for choice in choices}
    closest = difflib.get_close_matches(str(name).lower(), by_lower, n=1, cutoff=0)
    if not closest:
        return "None is defined."
    return f"Did you mean '{by_lower[closest[0]]}'? Valid: {', '.join(choices)}."
