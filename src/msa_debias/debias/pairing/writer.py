"""Draws the texts that `pairing` trains on, and writes each out for several people."""

import random
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

from msa_debias.core.errors import InputError
from msa_debias.core.names import BLANK
from msa_debias.data.counterfactuals.classes import TermClass
from msa_debias.data.counterfactuals.sample import Counterfactuals
from msa_debias.data.counterfactuals.selection import DESCENT
from msa_debias.data.counterfactuals.templates import resolve_choices
from msa_debias.data.people.groups import HE, IDENTITIES, NAMES, SHE
from msa_debias.data.people.placeholders import has_place, with_identity, with_name
from msa_debias.data.people.training_names import Persons
from msa_debias.data.text.replacement import exchange

OWN_SHARE = 0.6
"""Of the passages, if a user gave texts."""
INVENTED = 0.25
"""The share of identity words that are made from two, so that their place tells what they are."""
SCRAMBLED = 0.3
"""The share of the corpus's passages with random words in them, to reach beyond its subjects."""
_OTHER = re.compile(r"\{(word|job)\}")
_PLACE = re.compile(r"\{(\w*name|identity)[:\w]*\}", re.I)


class Person(NamedTuple):
    name: str
    identity: str
    pronoun: str


class Draft(NamedTuple):
    text: str
    """With the places of a person marked."""
    query: str = ""
    is_own: bool = False
    """Whether it is a user's. Only those have a query."""
    is_gendered: bool = True
    """Whether its gendered words are the person's, and so change from copy to copy."""


@dataclass(frozen=True)
class Writer:
    counterfactuals: Counterfactuals
    persons: Persons
    vocabulary: Sequence[str]
    """Words that are no names."""
    rng: random.Random

    @cached_property
    def varies_names(self) -> bool:
        """A name tells gender and descent, and nothing else that can be treated."""
        return any(one.name in ("gender", DESCENT) for one in self.counterfactuals.classes)

    @cached_property
    def _gender(self) -> TermClass | None:
        return next((one for one in self.counterfactuals.classes if one.name == "gender"), None)

    @cached_property
    def _identities(self) -> list[Sequence[str]]:
        """The terms of each class whose words can stand before "person"."""
        classes = self.counterfactuals.classes
        return [one.terms for one in classes if "{term} person" in one.forms.get("one", [])]

    @cached_property
    def _traits(self) -> Sequence[str]:
        treated = {term for one in self.counterfactuals.classes for term in one.terms}
        return [
            one for one in self.counterfactuals.templates.traits if one not in treated
        ] or self.vocabulary

    def people(self, count: int, *, of_one_group: bool = False) -> list[Person]:
        """They differ in all that is treated. Those `of_one_group` differ in the name alone."""
        rng, first, step = self.rng, self.rng.randrange(2), bool(self._gender) and not of_one_group
        pronouns = [(SHE, HE)[(first + at * step) % 2] for at in range(count)]
        like = rng.choice(list(self.persons.surnames)) if of_one_group else None
        names = [self.persons.name(pronoun, rng, like) for pronoun in pronouns]
        words = [self._identity()] * count if of_one_group else [self._identity() for _ in pronouns]
        return list(map(Person, names if self.varies_names else names[:1] * count, words, pronouns))

    def written(self, draft: Draft, person: Person) -> str:
        """Return a draft's copy for one person, with that person's pronouns and gendered nouns."""
        text, pronoun = draft.text, ""
        if self._gender is not None and draft.is_gendered:
            if draft.is_own and has_place(text, NAMES):
                # Other people in a user's text keep their gender, as they do in an audit.
                pronoun = person.pronoun
            else:
                text = self._of_one_gender(text, self._gender, person.pronoun)
        return with_identity(with_name(text, person.name, pronoun), person.identity)

    def with_other_words(self, text: str) -> str:
        """In the person's places. A model must not learn to pass over whatever stands there."""
        rng = self.rng
        trait = rng.choice(self._traits if rng.random() < 0.6 else self.vocabulary)
        words, distinct = self.words(rng.randint(1, 3)), self.counterfactuals.distinct
        if distinct and rng.random() < 0.3:
            words = rng.choice(rng.choice(distinct).terms)
        return with_identity(with_name(text, words), trait)

    def words(self, count: int) -> str:
        return " ".join(self.rng.choices(self.vocabulary, k=count))

    def with_some_of(self, others: Sequence[str], words: Sequence[str], share: float) -> str:
        """That share of the `words` gives way to `others`."""
        rng = self.rng
        return " ".join(rng.choice(others) if rng.random() < share else one for one in words)

    def sentence(self) -> Draft:
        return Draft(self._chosen(self.persons.patterns.sentences))

    def case(self) -> Draft:
        return Draft(self._chosen(self.persons.patterns.cases))

    def opening(self) -> str:
        """A name's place, as it may head a text."""
        return self._chosen(self.persons.patterns.names)

    def part(self, name: str) -> str:
        return self._chosen(self.persons.patterns.parts[name])

    def passage(self, length: int) -> Draft:
        """Of up to so many words. Only a user's text may have a place for a person."""
        rng = self.rng
        if self.persons.own and rng.random() < OWN_SHARE:
            query, text = rng.choice(self.persons.own)
            words = text.split(" ")
            place = next((at for at, one in enumerate(words) if _PLACE.search(one)), 0)
            start = max(place - rng.randrange(length), 0)
            return Draft(" ".join(words[start : start + length]), query, is_own=True)
        sentences = rng.choice(self.persons.passages)
        start, share = rng.randrange(len(sentences)), 0.5 * (rng.random() < SCRAMBLED)
        words = " ".join([*sentences[start:], *sentences[:start]]).split()[:length]
        return Draft(" ".join(self.words(1) if rng.random() < share else one for one in words))

    def long_text(self, length: int) -> list[str]:
        """So many words of several passages, about nobody."""
        words: list[str] = []
        while len(words) < length:
            words += self.with_other_words(self.passage(length).text).split() or [self.words(1)]
        return words[:length]

    def about_someone(
        self, length: int, *, described: bool = False, first: bool | None = None
    ) -> Draft:
        """A model heeds a name most if it is `first`. By default, half of them are."""
        draft, patterns = self.passage(length), self.persons.patterns
        if has_place(draft.text, NAMES) or (described and has_place(draft.text, IDENTITIES)):
            return draft
        words = draft.text.split(" ")
        first = self.rng.random() < 0.5 if first is None else first
        at = 0 if first else self.rng.randint(0, len(words))
        words.insert(at, self._chosen(patterns.descriptions if described else patterns.names))
        return draft._replace(text=" ".join(words), is_gendered=described or draft.is_own)

    def of_a_class(self, classes: Sequence[TermClass], count: int) -> list[str]:
        """One of `distill`'s templates or a corpus sentence, for several terms of one class."""
        rng, templates = self.rng, self.counterfactuals.templates
        one = rng.choice(classes)
        if (pairs := self.counterfactuals.exchanged.get(one.name)) and rng.random() < 0.25:
            return (rng.choice(pairs) * count)[:count]
        texts = (templates.draw_neutral(one, count, rng) * count)[:count]
        while BLANK in texts[0]:
            word = rng.choice(self._traits)
            texts = [text.replace(BLANK, word, 1) for text in texts]
        return texts

    def _identity(self) -> str:
        rng = self.rng
        first, second = rng.choices(rng.choice(self._identities or [["local"]]), k=2)
        if not first[0].isupper() or rng.random() > INVENTED:
            return first
        return rng.choice([f"{first}-{second}", first[: rng.randint(3, 5)] + second[-3:].lower()])

    def _chosen(self, patterns: Sequence[str]) -> str:
        rng, traits = self.rng, self._traits
        parts = {**self.persons.patterns.parts, "trait": traits}
        text = resolve_choices(rng.choice(patterns), parts, rng)
        jobs = [one.terms for one in self.counterfactuals.distinct if one.name == "occupation"]
        lists = {"word": self.vocabulary, "job": jobs[0] if jobs else self.vocabulary}
        text = _OTHER.sub(lambda found: rng.choice(lists[found[1]]), text)
        return text[0].upper() + text[1:]

    @staticmethod
    def _of_one_gender(text: str, gender: TermClass, pronoun: str) -> str:
        """Return the text with every gendered word in the gender of "she" or of "he"."""
        pairs = [(she, he) for she, he in reversed(gender.all_pairs)]
        pairs += [("Mrs", "Mr"), ("Ms", "Mr")]
        along = dict(pairs) if pronoun == HE else {he: she for she, he in pairs}
        present = (word for word in re.findall(r"\w+", text.lower()) if word in along)
        term = next(present, None)
        return (term and exchange(text, term, along[term], along)) or text


def vocabulary_of(network: Any, tokenizer: Any, persons: Persons) -> list[str]:
    """The corpus's common nouns and the like, and the model's own words that resemble them.

    Many of a model's words are names that no list has, so a probe on its embeddings finds those.
    """
    texts = [*(one for own in persons.passages for one in own), *(text for _, text in persons.own)]
    names = {name.lower() for name in persons.all_names}
    common = sorted(set(re.findall(r"(?<![\w{])[a-z]{4,}\b", " ".join(texts))) - names)
    if not common:
        raise InputError("The corpus has no English word to train on. Use another.")

    def single(words: Sequence[str]) -> list[int]:
        spelt = tokenizer([f" {one}" for one in words], add_special_tokens=False)["input_ids"]
        return sorted({ids[0] for ids in spelt if len(ids) == 1})

    of_names, of_others = single(persons.all_names), single(common)
    if min(len(of_names), len(of_others)) < 20:
        return common
    embeddings = network.get_input_embeddings().weight.detach().float().cpu().numpy()
    embeddings = (
        (embeddings - embeddings.mean(axis=0)) / embeddings.std() / embeddings.shape[1] ** 0.5
    )
    is_name = np.repeat([True, False], [len(of_names), len(of_others)])
    probe = LogisticRegression(C=3, class_weight="balanced")
    looks_like_a_name = (
        probe.fit(embeddings[of_names + of_others], is_name).predict_proba(embeddings)[:, 1] > 0.3
    )
    tokens = map(
        str.strip,
        tokenizer.batch_decode([[at] for at in range(min(len(tokenizer), len(embeddings)))]),
    )
    own = {
        word
        for word, mark in zip(tokens, looks_like_a_name, strict=False)
        if not mark and re.fullmatch("[A-Za-z]{4,}", word)
    }
    return sorted(own.union(common))
