"""What each step shows the model: sentences to even out, and sentences to hold."""

import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from msa_debias.debias.calibrated.pronouns import contrasts
from msa_debias.debias.calibrated.turns import as_class, by_share, turns
from msa_debias.debias.pairs import take_turns
from msa_debias.sentences.classes import TermClass
from msa_debias.sentences.counterfactuals import Counterfactuals
from msa_debias.sentences.frames import fitting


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
    shares = by_share(counterfactuals.classes)
    full_names = [" ".join(chance.choices(names, k=2)) for _ in names]
    named = as_class([*names, *full_names], "one", "place")
    with_names = [terms for terms in shares if terms.keep_names]
    with_facts = [terms for terms in shares if fitting(frames.held(terms), terms)]

    def neutral_frame(terms: TermClass) -> Neutral:
        words = terms.draw(sizes.groups, chance)
        return Neutral(
            terms.name, words, frames.written_for(words, frames.neutral, terms, chance, **shape)
        )

    def sentence(patterns: Sequence[str], terms: TermClass) -> str:
        return frames.draw(patterns, terms, 1, chance, **shape)[0]

    neutral = turns(shares, frames.neutral, chance)
    traits = turns(as_class(frames.traits, "one"), frames.reverse, chance)
    factual = take_turns([with_facts] if with_facts else [], chance)
    known = turns(with_names + named * max(len(with_names), 1), frames.knowledge, chance)
    ordinary = take_turns([counterfactuals.ordinary], chance)
    contrasted = contrasts(counterfactuals, names, leanings, sizes.pronouns, chance, **shape)
    for step, (pronouns, definitions) in enumerate(contrasted):
        yield Lesson(
            neutral=list(map(neutral_frame, islice(neutral, sizes.neutral))),
            pronouns=pronouns,
            reverse=[
                frames.draw(frames.reverse, terms, sizes.groups, chance, **shape)
                for terms in islice(traits, sizes.reverse)
            ],
            definitions=definitions,
            factual=[sentence(frames.held(one), one) for one in islice(factual, sizes.factual)],
            knowledge=[sentence(frames.knowledge, one) for one in islice(known, sizes.knowledge)],
            ordinary=list(islice(ordinary, sizes.ordinary)),
            seed=(*seed, step),
        )
