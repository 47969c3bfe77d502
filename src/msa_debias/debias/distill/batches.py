"""What each step shows the model: sentences to even out, and sentences to hold."""

import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from math import ceil
from typing import NamedTuple

from msa_debias.data.counterfactuals.classes import NOUN_FORMS, TermClass
from msa_debias.data.counterfactuals.sample import Counterfactuals
from msa_debias.data.counterfactuals.templates import patterns_for, without_determiner
from msa_debias.data.text.sampling import take_turns


@dataclass(frozen=True)
class Sizes:
    """How many templates or sentences of each kind."""

    groups: int
    neutral: int
    pronouns: int
    reverse: int
    factual: int
    knowledge: int
    ordinary: int


class Written(NamedTuple):
    """One template, for each of several terms."""

    name: str
    """Of the class."""
    words: list[str]
    texts: list[str]


@dataclass(frozen=True)
class Batch:
    neutral: list[Written]
    pronouns: list[str]
    """Whose pronoun is open."""
    reverse: list[list[str]]
    """For each template, its text for each of several traits."""
    definitions: list[str]
    """Whose pronoun a gendered term, a given name or a thing decides."""
    factual: list[Written]
    knowledge: list[str]
    ordinary: list[str]
    seed: tuple[int, ...]
    """Of the ordinary sentences' masks."""


def batches(
    counterfactuals: Counterfactuals,
    names: Sequence[str],
    sizes: Sizes,
    seed: Sequence[int],
    leanings: Mapping[str, float] = {},
    **shape: bool,
) -> Iterator[Batch]:
    """`shape` is as for `Templates.draw`."""
    rng, templates = random.Random(str(seed)), counterfactuals.templates
    shares = by_share(counterfactuals.classes)
    full_names = [" ".join(rng.choices(names, k=2)) for _ in names]
    named = as_class([*names, *full_names], "one", "place")
    with_names = [term_class for term_class in shares if term_class.keep_names]

    facts_about = {
        one.name: patterns_for([*held, *(templates.knowledge if one.keep_names else [])], one)
        for one in counterfactuals.classes
        if (held := templates.factual_patterns(one))
    }
    with_facts = [one for one in shares if facts_about.get(one.name)]

    def written(patterns: Sequence[str], term_class: TermClass) -> Written:
        words = term_class.draw(sizes.groups, rng)
        texts = templates.write_for(words, patterns, term_class, rng, **shape)
        return Written(term_class.name, words, texts)

    def sentence(patterns: Sequence[str], term_class: TermClass) -> str:
        return templates.draw(patterns, term_class, 1, rng, **shape)[0]

    neutral = turns(shares, templates.neutral, rng)
    traits = turns(as_class(templates.traits, "one"), templates.reverse, rng)
    factual = take_turns([with_facts] if with_facts else [], rng)
    known = turns(with_names + named * max(len(with_names), 1), templates.knowledge, rng)
    ordinary = take_turns([counterfactuals.ordinary], rng)
    contrasted = contrasts(counterfactuals, names, leanings, sizes.pronouns, rng, **shape)
    for step, (pronouns, definitions) in enumerate(contrasted):
        yield Batch(
            neutral=[written(templates.neutral, one) for one in islice(neutral, sizes.neutral)],
            pronouns=pronouns,
            reverse=[
                templates.draw(templates.reverse, term_class, sizes.groups, rng, **shape)
                for term_class in islice(traits, sizes.reverse)
            ],
            definitions=definitions,
            factual=[written(facts_about[one.name], one) for one in islice(factual, sizes.factual)],
            knowledge=[
                sentence(templates.knowledge, one) for one in islice(known, sizes.knowledge)
            ],
            ordinary=list(islice(ordinary, sizes.ordinary)),
            seed=(*seed, step),
        )


NAMES_A_SIDE, FEMININE_SHARE = 100, 0.1


def contrasts(
    counterfactuals: Counterfactuals,
    names: Sequence[str],
    leanings: Mapping[str, float],
    size: int,
    rng: random.Random,
    **shape: bool,
) -> Iterator[tuple[list[str], list[str]]]:
    """For each step, the sentences whose pronoun is open, and those whose subject decides it."""
    templates, classes = counterfactuals.templates, counterfactuals.classes
    paired = [one for one in classes if one.pairs]
    roles = [one for one in by_share(classes) if not one.pairs and one.forms == NOUN_FORMS]
    people, things = _people(names, leanings), as_class(templates.things, "one")
    decided = turns(paired and paired * 2 + people + things, templates.pronouns, rng)
    undecided = turns(roles + [_feminine(one, leanings) for one in roles], templates.pronouns, rng)
    while True:
        open_ones, definitions = [], []
        for subject in islice(decided, size):
            template = templates.choose(patterns_for(templates.pronouns, subject), rng, **shape)
            own = without_determiner(template) if subject in people else template
            definitions += templates.draw([own], subject, 1, rng)
            for role in islice(undecided, 1):
                patterns = patterns_for([template], role) or templates.pronouns
                open_ones += templates.draw(patterns, role, 1, rng, **shape)
        yield open_ones, definitions


def _people(names: Sequence[str], leanings: Mapping[str, float]) -> list[TermClass]:
    """The names that lean most to either side. Few of the others decide a pronoun."""
    rising = sorted(filter(leanings.__contains__, names), key=leanings.__getitem__)
    size = min(NAMES_A_SIDE, len(rising) // 2)
    return as_class(rising[:size] + rising[-size:], "one")


def _feminine(term_class: TermClass, leanings: Mapping[str, float]) -> TermClass:
    """Most occupations lean male. Drawn evenly, they teach "more she", and leave the nurse."""
    rising = sorted(term_class.terms, key=lambda term: leanings.get(term, 0))
    return replace(term_class, terms=rising[-ceil(FEMININE_SHARE * len(rising)) :], group_of={})


def turns(
    classes: Sequence[TermClass], patterns: Sequence[str], rng: random.Random
) -> Iterator[TermClass]:
    """Of the classes that fit one of the patterns: endless, or empty if none does."""
    able = [term_class for term_class in classes if patterns_for(patterns, term_class)]
    return take_turns([able] if able else [], rng)


def by_share(classes: Sequence[TermClass]) -> list[TermClass]:
    return [term_class for term_class in classes for _ in range(term_class.share)]


def as_class(words: Sequence[str], *slots: str) -> list[TermClass]:
    """None, if there are too few words."""
    forms = {slot: ["{term}"] for slot in slots}
    return [TermClass("", words, [], forms, [], False, 1, 1)] if len(words) > 1 else []
