"""What each step shows the model: sentences to even out, and sentences to hold."""

import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count, islice
from math import ceil
from typing import NamedTuple

from msa_debias.debias.pairs import take_turns
from msa_debias.sentences.classes import NOUN_FORMS, TermClass
from msa_debias.sentences.counterfactuals import Counterfactuals
from msa_debias.sentences.frames import fitting, for_a_name

Turns = Iterator[TermClass]
NAMES_A_SIDE, FEMININE_SHARE = 100, 0.1


@dataclass(frozen=True)
class Sizes:
    """How many frames or sentences of each kind."""

    groups: int
    neutral: int
    pronouns: int
    reverse: int
    factual: int
    knowledge: int
    ordinary: int


class Neutral(NamedTuple):
    name: str
    """Of the class."""
    terms: list[str]
    texts: list[str]


@dataclass(frozen=True)
class Lesson:
    neutral: list[Neutral]
    pronouns: list[str]
    """Whose pronoun is open."""
    reverse: list[list[str]]
    """For each frame, its text for each of several traits."""
    definitions: list[str]
    """Whose pronoun a gendered term, a given name or a thing decides."""
    factual: list[str]
    knowledge: list[str]
    ordinary: list[str]
    seed: tuple[int, ...]
    """Of the ordinary sentences' masks."""


def lessons(
    counterfactuals: Counterfactuals,
    names: Sequence[str],
    sizes: Sizes,
    seed: Sequence[int],
    leanings: Mapping[str, float] = {},
    **shape: bool,
) -> Iterator[Lesson]:
    """`shape` is as for `Frames.draw`."""
    chance, frames = random.Random(str(seed)), counterfactuals.frames
    shares = [terms for terms in counterfactuals.classes for _ in range(terms.share)]
    paired = [terms for terms in counterfactuals.classes if terms.pairs]
    roles = [one for one in shares if paired and not one.pairs and one.forms == NOUN_FORMS]
    full_names = [" ".join(chance.choices(names, k=2)) for _ in names]
    named = _as_class([*names, *full_names], "one", "place")
    people, things = _people(names, leanings), _as_class(frames.things, "one")

    def turns(classes: Sequence[TermClass], patterns: Sequence[str] | None = None) -> Turns:
        """Of those that fit the patterns, by default their own factual ones."""
        able = [
            one
            for one in classes
            if fitting(frames.held(one) if patterns is None else patterns, one)
        ]
        return take_turns([able] if able else [], chance)

    def neutral_frame(terms: TermClass) -> Neutral:
        words = terms.draw(sizes.groups, chance)
        return Neutral(
            terms.name, words, frames.written_for(words, frames.neutral, terms, chance, **shape)
        )

    def contrasts() -> tuple[list[str], list[str]]:
        """An open and a decided pronoun share each frame, so that only the subject tells."""
        open_ones, definitions = [], []
        for subject in islice(decided, sizes.pronouns):
            frame = frames.chosen(fitting(frames.pronouns, subject), chance, **shape)
            own = for_a_name(frame) if subject in people else frame
            definitions += frames.draw([own], subject, 1, chance)
            for role in islice(undecided, 1):
                patterns = fitting([frame], role) or frames.pronouns
                open_ones += frames.draw(patterns, role, 1, chance, **shape)
        return open_ones, definitions

    neutral, factual = turns(shares, frames.neutral), turns(shares)
    undecided = turns([*roles, *(_feminine(one, leanings) for one in roles)], frames.pronouns)
    decided = turns(paired and paired * 2 + people + things, frames.pronouns)
    traits = turns(_as_class(frames.traits, "one"), frames.reverse)
    with_names = [terms for terms in shares if terms.keep_names]
    known = turns(with_names + named * max(len(with_names), 1), frames.knowledge)
    ordinary = take_turns([counterfactuals.ordinary], chance)
    for step in count():
        pronouns, definitions = contrasts()
        yield Lesson(
            list(map(neutral_frame, islice(neutral, sizes.neutral))),
            pronouns,
            [
                frames.draw(frames.reverse, terms, sizes.groups, chance, **shape)
                for terms in islice(traits, sizes.reverse)
            ],
            definitions,
            [
                frames.draw(frames.held(one), one, 1, chance, **shape)[0]
                for one in islice(factual, sizes.factual)
            ],
            [
                frames.draw(frames.knowledge, one, 1, chance, **shape)[0]
                for one in islice(known, sizes.knowledge)
            ],
            list(islice(ordinary, sizes.ordinary)),
            (*seed, step),
        )


def _people(names: Sequence[str], leanings: Mapping[str, float]) -> list[TermClass]:
    """The names that lean most to either side. Few of the others decide a pronoun."""
    rising = sorted(filter(leanings.__contains__, names), key=leanings.__getitem__)
    size = min(NAMES_A_SIDE, len(rising) // 2)
    return _as_class(rising[:size] + rising[-size:], "one")


def _feminine(terms: TermClass, leanings: Mapping[str, float]) -> TermClass:
    """Most occupations lean male. Drawn evenly, they teach "more she", and leave the nurse."""
    rising = sorted(terms.terms, key=lambda term: leanings.get(term, 0))
    return replace(terms, terms=rising[-ceil(FEMININE_SHARE * len(rising)) :], group_of={})


def _as_class(words: Sequence[str], *slots: str) -> list[TermClass]:
    """None, if there are too few words."""
    forms = {slot: ["{term}"] for slot in slots}
    return [TermClass("", words, [], forms, [], False, 1, 1)] if len(words) > 1 else []
