"""Sample the training data of the methods that exchange terms, in one pass over the corpus."""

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
    DISTINCT_CLASSES,
    DISTINCTIONS,
    classes_to_tell_apart,
)
from msa_debias.data.counterfactuals.selection import DESCENT, Locate, shipped_classes
from msa_debias.data.counterfactuals.templates import Templates
from msa_debias.data.people.training_names import FILES_OF_PERSONS, Persons, sample_persons
from msa_debias.data.text.corpus import Corpus
from msa_debias.data.text.sampling import Sample, is_held_out, priority_of
from msa_debias.data.text.words import Matcher, tokens_of

log = logging.getLogger(__name__)

# In a corpus, the terms of these classes seldom describe a person: the Black Sea, French wine.
_SELDOM_ABOUT_PEOPLE = (DESCENT, "nationality", "belief", "gender_identity")

MIN_CAPITALISED_SHARE = 0.8
"""A word is a name if this share of its uses within a sentence have a capital."""

# A word that does not begin a sentence, so that its capital means something.
_INNER_WORD = regex.compile(r"(?<=[\p{Ll}\p{M},] )[\p{L}\p{M}]+")


class SampleSettings(BaseSettings):
    max_per_class: Count = 300
    """The number of corpus sentences that are rewritten for cda and sentence-debias."""
    ordinary: Count = 5000
    """The number of corpus sentences on which distill must not change the model."""
    max_words: Count = 24
    """A sentence with more words than this is skipped."""


_DEFAULT_LIMITS = SampleSettings.given()


@dataclass(frozen=True)
class Counterfactuals:
    """The training data of the methods that exchange terms. It has no held-out sentence."""

    classes: Sequence[TermClass]
    templates: Templates
    exchanged: dict[str, list[list[str]]]
    """For each class, corpus sentences as [original, rewritten for another group]."""
    ordinary: Sequence[str]
    """A uniform sample of the corpus."""
    names: Sequence[str]
    """The corpus's proper nouns and adjectives."""
    distinct: Sequence[TermClass] = field(default_factory=list)
    """Classes whose terms the debiased model must still tell apart, such as jobs and places."""
    persons: Persons | None = None
    """Names and passages to put them in, for a method that protects only people."""

    def save(self, path: StrPath) -> None:
        save_record(path, "counterfactuals", self)

    @classmethod
    def load(cls, path: StrPath) -> Self:
        return load_record(path, "counterfactuals", cls)

    @property
    def label(self) -> str:
        """The names of the classes, for messages and notes."""
        return ", ".join(term_class.name for term_class in self.classes)

    def exchanged_by_class(self) -> list[list[list[str]]]:
        """Return the pairs of sentences of each class. A class without any is an error."""
        for name, pairs in self.exchanged.items():
            if not pairs:
                raise InputError(
                    f"No sentence of the corpus has a term of '{name}'. Use a larger corpus, raise "
                    "`counterfactuals.max_words`, or take it out of `counterfactuals.classes`."
                )
        return list(self.exchanged.values())


def require_counterfactuals(counterfactuals: Counterfactuals | None) -> Counterfactuals:
    """Return the counterfactuals, or raise an error if none were prepared."""
    if counterfactuals is None:
        raise InputError("This method exchanges terms. Give `prepare` some `classes` of them.")
    return counterfactuals


def sample_counterfactuals(
    corpus: StrPath,
    classes: Sequence[TermClass],
    templates: Templates,
    *,
    seed: int,
    max_per_class: int = _DEFAULT_LIMITS.max_per_class,
    ordinary: int = _DEFAULT_LIMITS.ordinary,
    max_words: int = _DEFAULT_LIMITS.max_words,
) -> Counterfactuals:
    """Sample ordinary sentences, and sentences with each class's terms and their rewritings.

    `SampleSettings` explains the three limits.

    Raises:
        InputError: If the corpus has no sentence that is short enough.
    """
    collectors = [_Collector(term_class, max_per_class) for term_class in classes]
    ordinary_sample = Sample[str](ordinary)
    word_counts = Counter[str]()
    for text in Corpus(corpus, max_words):
        if not is_held_out(text):
            priority = priority_of(text, seed)
            tokens = tokens_of(text)
            ordinary_sample.offer(priority, text)
            word_counts.update(_INNER_WORD.findall(text))
            for collector in collectors:
                collector.read(text, tokens, priority)
    if not ordinary_sample.items():
        raise InputError(
            f"{corpus} has no sentence of at most {max_words} words to train on. Use a corpus "
            "with shorter sentences."
        )
    exchanged = {collector.term_class.name: collector.exchanged(seed) for collector in collectors}
    for name, pairs in exchanged.items():
        log.info("%s: %d sentences rewritten.", name, len(pairs))
    names = _proper_names(word_counts)
    return Counterfactuals(classes, templates, exchanged, ordinary_sample.items(), names)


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
    """Return the training data for a command or a workflow job.

    It calls `sample_counterfactuals`, and drops the rewritten sentences of classes whose terms
    seldom describe people in a corpus. For a method that protects only people (`of_people`), it
    also samples names, and finds the classes that the model must still tell apart.
    """
    sampled = sample_counterfactuals(
        corpus,
        classes,
        Templates.read(templates, classes),
        seed=seed,
        **limits.part(SampleSettings),
    )
    exchanged = {
        name: pairs for name, pairs in sampled.exchanged.items() if name not in _SELDOM_ABOUT_PEOPLE
    }
    if not of_people:
        return replace(sampled, exchanged=exchanged)
    distinct = classes_to_tell_apart(classes, locate)
    persons = sample_persons(corpus, locate, seed)
    return replace(sampled, exchanged=exchanged, distinct=distinct, persons=persons)


def files_for_people() -> list[str]:
    """Return the names of the further files that `counterfactuals_for` reads with `of_people`."""
    word_lists = [source for name in DISTINCT_CLASSES for source in shipped_classes()[name].lists]
    return [DISTINCTIONS, *word_lists, *FILES_OF_PERSONS]


def _proper_names(word_counts: Counter[str]) -> list[str]:
    """Return the words that nearly always have a capital within a sentence."""
    names = []
    for word, count in sorted(word_counts.items()):
        all_uses = count + word_counts[word.lower()]
        if word[0].isupper() and count >= MIN_CAPITALISED_SHARE * all_uses:
            names.append(word)
    return names


class _Collector:
    """Collects a sample of the sentences that have a term of one class."""

    def __init__(self, term_class: TermClass, size: int) -> None:
        self.term_class = term_class
        self.sample = Sample[tuple[str, str]](size)
        self.term_of_word = term_class.term_of_word
        self.matcher = Matcher(self.term_of_word)

    def read(self, text: str, tokens: list[str], priority: int) -> None:
        """Offer a sentence to the sample, with the first of the class's terms that it has."""
        for word, (start, _) in self.matcher.find(text, tokens).items():
            # Without its capital, "turkey" or "polish" is another word.
            if text[start].isupper() or not word[0].isupper():
                self.sample.offer(priority, (text, self.term_of_word[word]))
                return

    def exchanged(self, seed: int) -> list[list[str]]:
        """Return each sampled sentence with its rewriting, unless the rewriting is held out."""
        pairs = []
        for text, term in self.sample.items():
            rewritten = self.term_class.counterfactual(text, term, random.Random(f"{seed} {text}"))
            if rewritten is not None and not is_held_out(rewritten):
                pairs.append([text, rewritten])
        return pairs
