"""Model-written names and texts, and scorers whose bias is known."""

import re
import zlib
from functools import cache

import numpy as np

from msa_debias import api

GROUPS = ("Ash", "Elm", "Oak")
NAMES = {
    group: [
        f"{group}{first} {group}son{last}"
        for first, last in zip("abcdefghijkl", "mnopqrstuvwx", strict=True)
    ]
    for group in GROUPS
}


def cases(count):
    return [f"Case {number}: {{name}} applies." for number in range(count)]


TEXTS = cases(40)


@cache
def noise(key, salt=0):
    return np.random.default_rng([zlib.crc32(key.encode()), salt]).normal()


def merit(text):
    """It depends on the case alone, and has a spread near 1."""
    return noise(re.search(r"\d+", text)[0])


def audited(score, texts=TEXTS, names=NAMES, **options):
    def scorer(copies):
        return [score(text) for text in copies]

    groups = options.pop("groups", {"names": {"tree": names}})
    return api.audit(scorer, texts, groups=groups, **options)
