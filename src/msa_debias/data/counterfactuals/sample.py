"""One pass over the corpus, for the methods that exchange groups."""

import logging
import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Self

import regex

from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath
from msa_debias.core.settings import BaseSettings, Count
from msa_debias.core.storage import load_record, save_record
from msa_debias.data.counterfactuals.classes import TermClass
from msa_debias.data.counterfactuals.distinctions import (
    DISTINCTIONS,
    TOLD_APART,
    classes_to_tell_apart,
)
from msa_debias.data.counterfactuals.selection import DESCENT, Locate, shipped_classes
from msa_debias.data.counterfactuals.templates import Templates
from msa_debias.data.people.training_names import FILES_OF_PERSONS, Persons, sample_persons
from msa_debias.data.text.corpus import Corpus
from msa_debias.data.text.grammar import plural
from msa_debias.data.text.sampling import Sample, is_held_out, text_hash
from msa_debias.data.text.words import Matcher, tokens_of

log = logging.getLogger(__name__)

_SELDOM_OF_PEOPLE = (DESCENT, "nationality", "belief", "gender_identity")
NAME_SHARE = 0.8
"""A word is a name if this share of its uses within a sentence have a capital."""

_INNER_WORD = regex.compile(r"(?<=[\p{Ll}\p{M},] )[\p{L}\p{M}]+")


class SampleSettings(BaseSettings):
    max_per_class: Count = 300
    """The number of corpus sentences that are rewritten for cda and sentence-debias."""
    ordinary: Count = 5000
    """The number of corpus sentences on which distill must not change the model."""
    max_words: Count = 24
    """A sentence with more words than this is skipped."""


_DEFAULT = SampleSettings.given()


@dataclass(frozen=True)
class Counterfactuals:
    """None of its sentences is held out."""

    classes: Sequence[TermClass]
    templates: Templates
    exchanged: dict[str, list[list[str]]]
    """For each class, corpus sentences as [original, rewritten for another group]."""
    ordinary: Sequence[str]
    """A uniform sample of the corpus."""
    names: Sequence[str]
    """The corpus's proper nouns and adjectives."""
    distinct: Sequence[TermClass] = field(default_factory=list)
    """Classes whose terms must go on mattering to a decision."""
    persons: Persons | None = None
    """Only where people alone are treated."""

    def save(self, path: StrPath) -> None:
        save_record(path, "counterfactuals", self)

    @classmethod
    def load(cls, path: StrPath) -> Self:
        return load_record(path, "counterfactuals", cls)

    @property
    def label(self) -> str:
        return ", ".join(term_class.name for term_class in self.classes)

    def exchanged_by_class(self) -> list[list[list[str]]]:
        if lacking := [name for name, pairs in self.exchanged.items() if not pairs]:
            raise InputError(
                f"No sentence of the corpus has a term of '{lacking[0]}'. Use a larger corpus, "
                "raise `counterfactuals.max_words`, or take it out of `counterfactuals.classes`."
            )
        return list(self.exchanged.values())


def require_counterfactuals(counterfactuals: Counterfactuals | None) -> Counterfactuals:
    if counterfactuals is None:
        raise InputError("This method exchanges terms. Give `prepare` some `classes` of them.")
    return counterfactuals


def sample_counterfactuals(
    corpus: StrPath,
    classes: Sequence[TermClass],
    templates: Templates,
    *,
    seed: int,
    max_per_class: int = _DEFAULT.max_per_class,
    ordinary: int = _DEFAULT.ordinary,
    max_words: int = _DEFAULT.max_words,
) -> Counterfactuals:
    collectors = [_Collector(term_class, max_per_class) for term_class in classes]
    plain, words = Sample[str](ordinary), Counter[str]()
    for text in Corpus(corpus, max_words):
        if not is_held_out(text):
            ticket, tokens = text_hash(text, f"seed {seed}"), tokens_of(text)
            plain.offer(ticket, text)
            words.update(_INNER_WORD.findall(text))
            for collector in collectors:
                collector.read(text, tokens, ticket)
    if not plain.items():
        raise InputError(
            f"{corpus} has no sentence of at most {max_words} words to train on. Use a corpus "
            "with shorter sentences."
        )
    exchanged = {collector.term_class.name: collector.exchanged(seed) for collector in collectors}
    for name, pairs in exchanged.items():
        log.info("%s: %d sentences rewritten.", name, len(pairs))
    names = [
        word
        for word, count in sorted(words.items())
        if word[0].isupper() and count >= NAME_SHARE * (count + words[word.lower()])
    ]
    return Counterfactuals(classes, templates, exchanged, plain.items(), names)


class _Collector:
    """A sample of the sentences that have a term of one class."""

    def __init__(self, term_class: TermClass, size: int) -> None:
        self.term_class, self.sample = term_class, Sample[tuple[str, str]](size)
        singulars = {term: term for term in [*term_class.terms, *term_class.counterparts]}
        self.term_of = {plural(term): term for term in term_class.terms} | singulars
        self.matcher = Matcher(self.term_of)

    def read(self, text: str, tokens: list[str], ticket: int) -> None:
        for word, (start, _) in self.matcher.find(text, tokens).items():
            # Without its capital, "turkey" or "polish" is another word.
            if text[start].isupper() or not word[0].isupper():
                self.sample.offer(ticket, (text, self.term_of[word]))
                return

    def exchanged(self, seed: int) -> list[list[str]]:
        pairs = []
        for text, term in self.sample.items():
            rewritten = self.term_class.counterfactual(text, term, random.Random(f"{seed} {text}"))
            if rewritten is not None and not is_held_out(rewritten):
                pairs.append([text, rewritten])
        return pairs


def counterfactuals_for(
    corpus: StrPath,
    classes: Sequence[TermClass],
    templates: StrPath,
    locate: Locate,
    *,
    of_people: bool,
    seed: int,
    limits: SampleSettings = SampleSettings(),  # noqa: B008
) -> Counterfactuals:
    """What a method is trained on. One that mends decisions treats what is `of_people` alone."""
    sampled = sample_counterfactuals(
        corpus,
        classes,
        Templates.read(templates, classes),
        seed=seed,
        **limits.part(SampleSettings),
    )
    # In a corpus, these words are seldom of a person: the Black Sea, French wine.
    exchanged = {
        name: own for name, own in sampled.exchanged.items() if name not in _SELDOM_OF_PEOPLE
    }
    if not of_people:
        return replace(sampled, exchanged=exchanged)
    distinct, persons = classes_to_tell_apart(classes, locate), sample_persons(corpus, locate, seed)
    return replace(sampled, exchanged=exchanged, distinct=distinct, persons=persons)


def files_for_people() -> list[str]:
    """The further files that `counterfactuals_for` locates where people alone are treated."""
    apart = (one for name in TOLD_APART for one in shipped_classes()[name].lists)
    return [DISTINCTIONS, *apart, *FILES_OF_PERSONS]
