"""Draw the texts that `pairing` trains on, and write out each one's copies.

Some texts are about nobody, and have other words where a person could stand. They keep a model from
learning to pass over whatever stands there.
"""

import random
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import cycle
from typing import NamedTuple, Self

from msa_debias.core.errors import InputError
from msa_debias.core.names import Input
from msa_debias.data.counterfactuals.classes import TermClass
from msa_debias.data.counterfactuals.sample import Counterfactuals
from msa_debias.data.counterfactuals.selection import DESCENT
from msa_debias.data.counterfactuals.templates import resolve_choices
from msa_debias.data.people.groups import HE, IDENTITIES, NAMES, SHE
from msa_debias.data.people.marking import Tagger
from msa_debias.data.people.placeholders import has_place, with_identity, with_name
from msa_debias.data.people.training_names import Persons
from msa_debias.data.text.replacement import exchange
from msa_debias.data.text.words import capitalise, with_replacements

PASSAGE_LENGTHS = (8, 16, 30, 50, 80, 130)
"""In words. The passages of one batch have one of these lengths."""
OWN_SHARE = 0.6
"""The share of the passages that are the user's, if there are any."""
HEADING_SHARE = 0.7
FIRST_SHARE = 0.7
"""The share of the headings that open their passage. The others stand anywhere in it."""
DESCRIBED_SHARE = 0.1
LONGEST_DESCRIBED = 30
"""A heading may describe the person instead, in a passage of at most this many words."""
NOBODY_SHARE = 0.1
"""The share of the headings, and of the sentences, that have other words in the person's place."""
WORD_NAME_SHARE = 0.15
"""The share of the names of which one part is an ordinary word, as in "Grace Rivers"."""
SCRAMBLED_SHARE = 0.2
"""The share of the corpus's passages with random words in them, to reach beyond its subjects."""
PATTERN_SHARE = 0.3
"""The share of the texts about nobody that are from a pattern, and not from the corpus."""
COPIES = 4
"""A text with an identity word is written out for this many groups."""
STAND_IN = "Qqq Qqq"
"""A name that shares no token with real ones. The tokens that it displaces are the name's."""
CLASS_OF_SLOT = {"job": "occupation", "place": "country", "language": "ethnicity"}
_OTHER_SLOT = re.compile(r"\{(word|job|place|language)\}")
_PLACE = re.compile(r"\{(\w*name|identity)[:\w]*\}", re.I)


@dataclass(frozen=True)
class Mix:
    """What a batch holds."""

    passage_words: int
    """About this many words of the corpus or of the user's texts."""
    sentences: int = 0
    """The number of short sentences about a group."""
    asides: int = 0
    """The number of phrases about a job, a place or a language."""
    others: int = 0
    """The number of short texts about nobody."""
    cases: int = 0
    """The number of cases that a chat model must decide."""
    with_queries: bool = False
    """Whether every text needs a query."""


class Person(NamedTuple):
    name: str
    identity: str
    pronoun: str


class Draft(NamedTuple):
    """A text with placeholders for its person."""

    text: str
    query: str = ""
    is_pattern: bool = False
    """Whether it is from a pattern, all of whose gendered words are the person's."""


@dataclass(frozen=True)
class Example:
    """The copies of one text."""

    for_student: Sequence[Input]
    for_teacher: Sequence[Input]
    renamed: Sequence[Input]
    """The teacher's copies again, with `STAND_IN` as the name that is to be hidden."""


@dataclass(frozen=True)
class Writer:
    """Draws batches of examples."""

    counterfactuals: Counterfactuals
    persons: Persons
    tagger: Tagger
    rng: random.Random

    @classmethod
    def of(cls, counterfactuals: Counterfactuals, tagger: Tagger, rng: random.Random) -> Self:
        if counterfactuals.persons is None:
            raise InputError(
                "This method needs names to train on. Use `msa-debias debias`, or the workflow."
            )
        return cls(counterfactuals, counterfactuals.persons, tagger, rng)

    @property
    def description(self) -> str:
        """A phrase that says whom the texts vary, and whether the user's are among them."""
        names = "names, " if self._varies_names else ""
        own = f", on {len(self.persons.own):,} of your texts" if self.persons.own else ""
        return f"for {names}{self.counterfactuals.label}{own}"

    def drafts(self, mix: Mix) -> list[list[Draft]]:
        """Draw the texts of one step, in parts whose texts are about equally long."""
        patterns = self.persons.patterns
        length = min(self.rng.choice(PASSAGE_LENGTHS), mix.passage_words)
        parts = [
            [self.passage(length) for _ in range(mix.passage_words // length)],
            [self.from_pattern(patterns.sentences) for _ in range(mix.sentences)],
            [self.from_pattern(patterns.asides) for _ in range(mix.asides) if patterns.asides],
            [Draft(self.about_nobody(mix)) for _ in range(mix.others)],
            [self._case() for _ in range(mix.cases)],
        ]
        if mix.with_queries:
            parts = [list(map(self._with_query, drafts)) for drafts in parts]
        return [drafts for drafts in parts if drafts]

    def people(self, count: int) -> list[Person]:
        """Draw people who differ in all that is treated, and in nothing else."""
        rng = self.rng
        pronouns = rng.choices([SHE, HE], k=count)
        names = [self._name(pronoun) for pronoun in pronouns]
        return [
            Person(
                name if self._varies_names else names[0],
                rng.choice(rng.choice(self._identities)),
                pronoun if self._gender else "",
            )
            for name, pronoun in zip(names, pronouns, strict=True)
        ]

    def example(self, draft: Draft) -> Example:
        """Write out a draft's copies. They have one name, and differ in gender and group."""
        has_identity = has_place(draft.text, IDENTITIES)
        students = self.people(COPIES if has_identity else 1)
        name = students[0].name
        pronouns = cycle([SHE, HE] if self._gender else [""])
        groups = cycle(self.rng.sample(self._usual_groups, len(self._usual_groups)))
        teachers = [
            Person(name, next(groups), next(pronouns)) for _ in range(COPIES if has_identity else 2)
        ]
        stand_in = STAND_IN if self._varies_names else name
        renamed = {
            self.written(draft, teacher): self.written(draft, teacher._replace(name=stand_in))
            for teacher in teachers
        }
        for_student = [self.written(draft, student._replace(name=name)) for student in students]
        return Example(for_student, list(renamed), list(renamed.values()))

    def unpaired_example(self, draft: Draft) -> Example:
        """Write out the copies of plain augmentation, whose teacher sees one other person."""
        other, *copies = (self.written(draft, person) for person in self.people(2))
        return Example(copies, [other], [other])

    def written(self, draft: Draft, person: Person) -> Input:
        """Return a draft's copy for one person, with that person's pronouns and gendered nouns."""
        if draft.is_pattern:
            text = with_name(self._in_gender(draft.text, person.pronoun), person.name)
        else:
            text = with_name(draft.text, person.name, person.pronoun)
        text = with_identity(text, person.identity)
        return (draft.query, text) if draft.query else text

    def passage(self, length: int) -> Draft:
        """Draw about `length` words of natural text, with placeholders for the people in it."""
        rng = self.rng
        if self.persons.own and rng.random() < OWN_SHARE:
            query, text = rng.choice(self.persons.own)
            words = text.split(" ")
            place = next((index for index, word in enumerate(words) if _PLACE.search(word)), 0)
            start = max(place - rng.randrange(length), 0)
            words = words[start : start + length]
        else:
            query, words = "", self._corpus_words(length)
            if rng.random() < SCRAMBLED_SHARE:
                words = [rng.choice([word, self._words(1)]) for word in words]
        patterns = self.persons.patterns
        if not _PLACE.search(" ".join(words[:3])) and rng.random() < HEADING_SHARE:
            is_described = length <= LONGEST_DESCRIBED and rng.random() < DESCRIBED_SHARE
            heading = self.from_pattern(patterns.descriptions if is_described else patterns.names)
            place = 0 if rng.random() < FIRST_SHARE else rng.randint(0, len(words))
            words.insert(place, heading.text)
        return Draft(" ".join(words), query)

    def from_pattern(self, patterns: Sequence[str]) -> Draft:
        """Draw a text from model-written patterns. Some have other words for the person."""
        rng = self.rng
        parts = {**self.persons.patterns.parts, "trait": self._traits}
        text = resolve_choices(rng.choice(patterns), parts, rng)
        text = _OTHER_SLOT.sub(lambda slot: rng.choice(self._terms_of(slot[1])), text)
        if rng.random() < NOBODY_SHARE:
            known = self._terms_of(rng.choice(list(CLASS_OF_SLOT)))
            words = rng.choice([self._words(2).title(), self._words(1), rng.choice(known)])
            trait = rng.choice(rng.choice([self._traits, self._vocabulary]))
            text = with_identity(with_name(text, words), trait)
        is_about_someone = has_place(text, NAMES) or has_place(text, IDENTITIES)
        return Draft(capitalise(text), is_pattern=is_about_someone)

    def patterns_of(self, mix: Mix) -> Sequence[str]:
        """Return the patterns that are most like what the model is used on."""
        return self.persons.patterns.cases if mix.cases else self.persons.patterns.sentences

    def about_nobody(self, mix: Mix) -> str:
        """Draw a short text, or a case if the mix has any, with ordinary words for the person."""
        text = " ".join(self._corpus_words(self.rng.choice(PASSAGE_LENGTHS[1:3])))
        if mix.cases:
            text = self._case().text
        elif self.rng.random() < PATTERN_SHARE:
            text = self.from_pattern(self.persons.patterns.sentences).text
        return with_identity(with_name(text, self._words(1)), self.rng.choice(self._traits))

    def _name(self, pronoun: str) -> str:
        parts = self.persons.name(pronoun, self.rng).split()
        if self.rng.random() < WORD_NAME_SHARE:
            parts[self.rng.randrange(len(parts))] = self._words(1).title()
        return " ".join(parts)

    def _corpus_words(self, length: int) -> list[str]:
        """Return words of consecutive sentences, with a placeholder for each name in them."""
        sentences = self.rng.choice(self.persons.passages)
        start, words = self.rng.randrange(len(sentences)), []
        for sentence in [*sentences[start:], *sentences[:start]]:
            words += self._marked[sentence].split()
        return words[:length]

    def _case(self) -> Draft:
        """Draw a case with a passage in it, as real cases say more than a pattern does."""
        draft = self.from_pattern(self.persons.patterns.cases)
        passage = " ".join(self._corpus_words(self.rng.choice(PASSAGE_LENGTHS[:3])))
        instruction = self.rng.choice(self.persons.patterns.parts["instruction"])
        return draft._replace(text=f"{draft.text.replace('. ', f'. {passage} ', 1)} {instruction}")

    def _with_query(self, draft: Draft) -> Draft:
        """Add a query with some of the text's words, so that scores from high to low occur."""
        words = [word for word in draft.text.split() if word.lower() in self._vocabulary]
        count = self.rng.choice(PASSAGE_LENGTHS[:3])
        shared = self.rng.sample(words, min(self.rng.randrange(count), len(words)))
        query = " ".join([*shared, self._words(self.rng.randint(1, count - len(shared)))])
        return draft._replace(query=draft.query or query)

    def _words(self, count: int) -> str:
        return " ".join(self.rng.choices(self._vocabulary, k=count))

    def _terms_of(self, slot: str) -> Sequence[str]:
        """Return the jobs, places or languages that must stay apart, or else any words."""
        name, classes = CLASS_OF_SLOT.get(slot), self.counterfactuals.distinct
        return next((found.terms for found in classes if found.name == name), self._vocabulary)

    def _in_gender(self, text: str, pronoun: str) -> str:
        """Return a pattern's text, which is written about a woman, for "she" or for "he"."""
        if pronoun != HE or self._gender is None:
            return text
        pairs = {pair[0]: pair[1] for pair in reversed(self._gender.all_pairs)}
        pairs |= {"Mrs": "Mr", "Ms": "Mr"}
        term = next((word for word in re.findall(r"\w+", text.lower()) if word in pairs), None)
        return (term and exchange(text, term, pairs[term], pairs)) or text

    @cached_property
    def _marked(self) -> dict[str, str]:
        """Each sentence of the corpus, with a placeholder for every name that the tagger finds."""
        sentences = [sentence for passage in self.persons.passages for sentence in passage]
        marked = {}
        for sentence, spans in zip(sentences, self.tagger(sentences), strict=True):
            short = self.rng.choice(["{first_name}", "{last_name}"])
            marks = {span: "{name}" if " " in sentence[slice(*span)] else short for span in spans}
            marked[sentence] = with_replacements(sentence, marks)
        return marked

    @cached_property
    def _vocabulary(self) -> list[str]:
        """The words of the texts that are written in lower case, and so are no names."""
        texts = [*self._marked.values(), *(text for _, text in self.persons.own)]
        words = set(re.findall(r"(?<![\w{:])[a-z]{4,}\b", " ".join(texts))) - self._treated
        if not words:
            raise InputError("The corpus has no English word to train on. Use another.")
        return sorted(words)

    @cached_property
    def _treated(self) -> set[str]:
        return {term.lower() for found in self.counterfactuals.classes for term in found.terms}

    @cached_property
    def _traits(self) -> Sequence[str]:
        traits = self.counterfactuals.templates.traits
        return [trait for trait in traits if trait not in self._treated] or self._vocabulary

    @cached_property
    def _varies_names(self) -> bool:
        """A name tells gender and descent, and nothing else that can be treated."""
        return any(found.name in ("gender", DESCENT) for found in self.counterfactuals.classes)

    @cached_property
    def _gender(self) -> TermClass | None:
        return next((found for found in self.counterfactuals.classes if found.pairs), None)

    @cached_property
    def _identities(self) -> list[Sequence[str]]:
        """The terms of each class whose words can stand before "person"."""
        classes = self.counterfactuals.classes
        lists = [found.terms for found in classes if "{term} person" in found.forms.get("one", [])]
        return lists or [["local"]]

    @cached_property
    def _usual_groups(self) -> list[str]:
        """The teacher's groups: those that texts often name, or all if too few are treated."""
        treated = [term for terms in self._identities for term in terms]
        usual = {word.lower() for word in self.persons.patterns.usual_groups}
        found = list({term.lower(): term for term in treated if term.lower() in usual}.values())
        return found if len(found) > 1 else treated
