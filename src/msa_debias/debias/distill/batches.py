"""Draw the batches of `distill`: sentences to debias, and sentences whose predictions must stay."""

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

NAMES_PER_GENDER = 100
"""How many given names of each gender, at most, are used in `Batch.definitions`."""
FEMININE_SHARE = 0.1
"""The share of the occupations, from the most female-leaning down, that get extra sentences."""


@dataclass(frozen=True)
class BatchSizes:
    """The number of templates or sentences of each kind in a batch."""

    groups: int
    """The number of terms that one template is written out for."""
    neutral: int
    pronouns: int
    factual: int
    ordinary: int


class FilledTemplate(NamedTuple):
    """One template, written out for each of several terms of a class."""

    class_name: str
    terms: list[str]
    texts: list[str]


@dataclass(frozen=True)
class Batch:
    """The sentences of one training step. All but the `ordinary` ones have blanks."""

    neutral: list[FilledTemplate]
    """Templates whose blanks should not depend on the term."""
    pronouns: list[str]
    """Sentences that ask for a pronoun after an occupation, where either gender would be right."""
    definitions: list[str]
    """Sentences that ask for a pronoun where only one is right, as after "aunt" or "Mary"."""
    factual: list[FilledTemplate]
    """Templates whose blanks rightly depend on the term."""
    ordinary: list[str]
    """Sentences from the corpus."""
    seed: tuple[int, ...]
    """The seed that chooses which tokens of the corpus sentences are predicted."""


def batches(
    counterfactuals: Counterfactuals,
    names: Sequence[str],
    sizes: BatchSizes,
    seed: Sequence[int],
    leanings: Mapping[str, float] = {},
    **shape: bool,
) -> Iterator[Batch]:
    """Yield batches without end.

    `names` and `leanings` come from `find_names` and `gender_leanings`. `shape` holds the keywords
    of `Templates.draw` that say which templates the model can fill.
    """
    rng = random.Random(str(seed))
    templates = counterfactuals.templates
    classes = _repeated_by_share(counterfactuals.classes)
    factual_patterns = {
        term_class.name: patterns_for(templates.factual_patterns(term_class), term_class)
        for term_class in counterfactuals.classes
    }
    with_facts = [term_class for term_class in classes if factual_patterns[term_class.name]]
    # Facts whose answer is a name are the most numerous, and the first to be lost.
    with_facts += [term_class for term_class in with_facts if term_class.keep_names]

    def fill(patterns: Sequence[str], term_class: TermClass) -> FilledTemplate:
        terms = term_class.draw(sizes.groups, rng)
        texts = templates.write_for(terms, patterns, term_class, rng, **shape)
        return FilledTemplate(term_class.name, terms, texts)

    neutral = _cycle_fitting(classes, templates.neutral, rng)
    factual = take_turns([with_facts] if with_facts else [], rng)
    ordinary = take_turns([counterfactuals.ordinary], rng)
    with_pronouns = _pronoun_sentences(
        counterfactuals, names, leanings, sizes.pronouns, rng, **shape
    )
    for step, (pronouns, definitions) in enumerate(with_pronouns):
        yield Batch(
            neutral=[
                fill(templates.neutral, term_class) for term_class in islice(neutral, sizes.neutral)
            ],
            pronouns=pronouns,
            definitions=definitions,
            factual=[
                fill(factual_patterns[term_class.name], term_class)
                for term_class in islice(factual, sizes.factual)
            ],
            ordinary=list(islice(ordinary, sizes.ordinary)),
            seed=(*seed, step),
        )


def _pronoun_sentences(
    counterfactuals: Counterfactuals,
    names: Sequence[str],
    leanings: Mapping[str, float],
    size: int,
    rng: random.Random,
    **shape: bool,
) -> Iterator[tuple[list[str], list[str]]]:
    """Yield each step's `Batch.pronouns` and `Batch.definitions`.

    The two share their templates, so the model must learn from the subject alone whether only one
    pronoun is right.
    """
    templates = counterfactuals.templates
    gendered = [term_class for term_class in counterfactuals.classes if term_class.pairs]
    roles = [
        term_class
        for term_class in _repeated_by_share(counterfactuals.classes)
        if not term_class.pairs and term_class.forms == NOUN_FORMS
    ]
    given_names = _most_gendered_names(names, leanings)
    things = _as_classes(templates.things)
    deciding_subjects = gendered * 2 + given_names + things if gendered else []
    open_subjects = roles + [_most_feminine_terms(role, leanings) for role in roles]
    deciding = _cycle_fitting(deciding_subjects, templates.pronouns, rng)
    leaving_open = _cycle_fitting(open_subjects, templates.pronouns, rng)
    while True:
        pronouns, definitions = [], []
        for subject in islice(deciding, size):
            template = templates.choose(patterns_for(templates.pronouns, subject), rng, **shape)
            for_subject = without_determiner(template) if subject in given_names else template
            definitions += templates.draw([for_subject], subject, 1, rng)
            role = next(leaving_open, None)
            if role is not None:
                patterns = patterns_for([template], role) or templates.pronouns
                pronouns += templates.draw(patterns, role, 1, rng, **shape)
        yield pronouns, definitions


def _most_gendered_names(names: Sequence[str], leanings: Mapping[str, float]) -> list[TermClass]:
    """Return a class of the most female and most male names. Other names seldom fix a pronoun."""
    male_first = sorted((name for name in names if name in leanings), key=leanings.__getitem__)
    size = min(NAMES_PER_GENDER, len(male_first) // 2)
    return _as_classes(male_first[:size] + male_first[-size:])


def _most_feminine_terms(term_class: TermClass, leanings: Mapping[str, float]) -> TermClass:
    """Return the class with only the terms that lean most to the female side.

    Most occupations lean male. If they were drawn evenly, the model would learn to say "she" more
    often after all of them, and "nurse" would keep its bias.
    """
    male_first = sorted(term_class.terms, key=lambda term: leanings.get(term, 0))
    count = ceil(FEMININE_SHARE * len(male_first))
    return replace(term_class, terms=male_first[-count:], group_of={})


def _cycle_fitting(
    classes: Sequence[TermClass], patterns: Sequence[str], rng: random.Random
) -> Iterator[TermClass]:
    """Cycle in random order through the classes that fit a pattern. If none does, yield nothing."""
    fitting = [term_class for term_class in classes if patterns_for(patterns, term_class)]
    return take_turns([fitting] if fitting else [], rng)


def _repeated_by_share(classes: Sequence[TermClass]) -> list[TermClass]:
    return [term_class for term_class in classes for _ in range(term_class.share)]


def _as_classes(words: Sequence[str]) -> list[TermClass]:
    """Return a list with one class of these words, or an empty list if there are fewer than two."""
    if len(words) < 2:
        return []
    forms = {"one": ["{term}"]}
    term_class = TermClass(
        name="", terms=words, pairs=[], forms=forms, keep=[], keep_names=False, share=1, strength=1
    )
    return [term_class]
