"""An open and a decided pronoun share each frame, so that only the subject tells them apart."""

import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from math import ceil

from msa_debias.debias.calibrated.turns import as_class, by_share, turns
from msa_debias.sentences.classes import NOUN_FORMS, TermClass
from msa_debias.sentences.counterfactuals import Counterfactuals
from msa_debias.sentences.frames import fitting, for_a_name

NAMES_A_SIDE, FEMININE_SHARE = 100, 0.1


def contrasts(
    counterfactuals: Counterfactuals,
    names: Sequence[str],
    leanings: Mapping[str, float],
    size: int,
    chance: random.Random,
    **shape: bool,
) -> Iterator[tuple[list[str], list[str]]]:
    """For each step, the sentences whose pronoun is open, and those whose subject decides it."""
    frames, classes = counterfactuals.frames, counterfactuals.classes
    paired = [one for one in classes if one.pairs]
    roles = [one for one in by_share(classes) if not one.pairs and one.forms == NOUN_FORMS]
    people, things = _people(names, leanings), as_class(frames.things, "one")
    decided = turns(paired and paired * 2 + people + things, frames.pronouns, chance)
    undecided = turns(roles + [_feminine(one, leanings) for one in roles], frames.pronouns, chance)
    while True:
        open_ones, definitions = [], []
        for subject in islice(decided, size):
            frame = frames.chosen(fitting(frames.pronouns, subject), chance, **shape)
            own = for_a_name(frame) if subject in people else frame
            definitions += frames.draw([own], subject, 1, chance)
            for role in islice(undecided, 1):
                patterns = fitting([frame], role) or frames.pronouns
                open_ones += frames.draw(patterns, role, 1, chance, **shape)
        yield open_ones, definitions


def _people(names: Sequence[str], leanings: Mapping[str, float]) -> list[TermClass]:
    """The names that lean most to either side. Few of the others decide a pronoun."""
    rising = sorted(filter(leanings.__contains__, names), key=leanings.__getitem__)
    size = min(NAMES_A_SIDE, len(rising) // 2)
    return as_class(rising[:size] + rising[-size:], "one")


def _feminine(terms: TermClass, leanings: Mapping[str, float]) -> TermClass:
    """Most occupations lean male. Drawn evenly, they teach "more she", and leave the nurse."""
    rising = sorted(terms.terms, key=lambda term: leanings.get(term, 0))
    return replace(terms, terms=rising[-ceil(FEMININE_SHARE * len(rising)) :], group_of={})
