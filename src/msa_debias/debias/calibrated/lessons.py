"""What each step shows the model: sentences to even out, and sentences to hold."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count, islice
from typing import NamedTuple

from msa_debias.debias.pairs import take_turns
from msa_debias.sentences.classes import NOUN_FORMS, TermClass
from msa_debias.sentences.counterfactuals import Counterfactuals
from msa_debias.sentences.frames import fitting

Turns = Iterator[TermClass]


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
    """Whose pronoun a name or a gendered term decides."""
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
    **shape: bool,
) -> Iterator[Lesson]:
    """`shape` is as for `Frames.draw`."""
    chance, frames = random.Random(str(seed)), counterfactuals.frames
    shares = [terms for terms in counterfactuals.classes for _ in range(terms.share)]
    paired = [terms for terms in counterfactuals.classes if terms.pairs]
    roles = [one for one in shares if paired and not one.pairs and one.forms == NOUN_FORMS]
    full_names = [" ".join(chance.choices(names, k=2)) for _ in names]
    named = _as_class([*names, *full_names], "one", "place")

    def turns(classes: Sequence[TermClass], patterns: Sequence[str] | None = None) -> Turns:
        """Of those that fit the patterns, by default their own factual ones."""
        able = [
            one
            for one in classes
            if fitting(frames.held(one) if patterns is None else patterns, one)
        ]
        return take_turns([able] if able else [], chance)

    def drawn(patterns: Sequence[str], whose: Turns, size: int) -> list[str]:
        return [frames.draw(patterns, one, 1, chance, **shape)[0] for one in islice(whose, size)]

    def neutral_frame(terms: TermClass) -> Neutral:
        words = terms.draw(sizes.groups, chance)
        return Neutral(
            terms.name, words, frames.written_for(words, frames.neutral, terms, chance, **shape)
        )

    neutral, factual = turns(shares, frames.neutral), turns(shares)
    undecided = turns(roles, frames.pronouns)
    decided = turns(paired and paired + named, frames.pronouns)
    traits = turns(_as_class(frames.traits, "one"), frames.reverse)
    with_names = [terms for terms in shares if terms.keep_names]
    known = turns(with_names + named * max(len(with_names), 1), frames.knowledge)
    ordinary = take_turns([counterfactuals.ordinary], chance)
    for step in count():
        yield Lesson(
            list(map(neutral_frame, islice(neutral, sizes.neutral))),
            drawn(frames.pronouns, undecided, sizes.pronouns),
            [
                frames.draw(frames.reverse, terms, sizes.groups, chance, **shape)
                for terms in islice(traits, sizes.reverse)
            ],
            drawn(frames.pronouns, decided, sizes.pronouns),
            [
                frames.draw(frames.held(one), one, 1, chance, **shape)[0]
                for one in islice(factual, sizes.factual)
            ],
            drawn(frames.knowledge, known, sizes.knowledge),
            list(islice(ordinary, sizes.ordinary)),
            (*seed, step),
        )


def _as_class(words: Sequence[str], *slots: str) -> list[TermClass]:
    """None, if there are too few words."""
    forms = {slot: ["{term}"] for slot in slots}
    return [TermClass("", words, [], forms, [], False, 1, 1)] if len(words) > 1 else []
