"""One streaming pass over the corpus, giving the sampled mentions of every listed word."""

import itertools
import logging
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import pandas as pd

from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath
from msa_debias.core.settings import BaseSettings, Count
from msa_debias.data.attributes.substitution import Lenders, Substitution
from msa_debias.data.attributes.wordlists import Attribute
from msa_debias.data.text.corpus import MAX_SENTENCE_CHARACTERS, Corpus
from msa_debias.data.text.sampling import Sample, is_held_out, text_hash
from msa_debias.data.text.words import Matcher, Span, tokens_of

log = logging.getLogger(__name__)

UNUSED = "no sentence has it, so it is not used"
NAMED = 20
"""The most words in one warning."""


class SentenceSettings(BaseSettings):
    max_per_word: Count = 1000
    """The most sentences for one word. Embedding and training time grow with it."""
    max_per_group: Count = 5000
    """The most sentences with a target word and exactly one group, for the erasers."""
    max_words: Count = 128
    """A sentence with more words than this is skipped."""


class Mention(NamedTuple):
    """One word in one sentence: a row of the mentions table."""

    attribute: str
    role: str
    """`attribute` and `target` rows make up Ω(w). `labelled` rows are for the classifiers:
    target words in sentences that name exactly one group."""
    word: str
    group: str | None
    text: str
    start: int
    end: int


@dataclass(frozen=True)
class Sampling:
    """How a table of mentions was drawn."""

    max_words: int
    attributes: Sequence[str] = ()
    corpus_sentences: int = 0
    too_long: int = 0
    max_per_word: int = 0
    max_per_group: int = 0
    seed: int = 0


class Extraction(NamedTuple):
    mentions: pd.DataFrame
    coverage: pd.DataFrame
    """Each word's sentences: found, sampled, held out and borrowed."""
    sampling: Sampling


def extract_mentions(
    corpus: StrPath,
    attributes: Sequence[Attribute],
    *,
    max_per_word: int,
    max_per_group: int,
    max_words: int,
    seed: int,
    substitution: Substitution | None = None,
) -> Extraction:
    collectors = [_Collector(attribute, max_per_word, max_per_group) for attribute in attributes]
    lenders = Lenders(substitution or Substitution([], 0), seed)
    sentences = Corpus(corpus, max_words)
    readers: list[_Collector | Lenders] = [*collectors, lenders]
    first_tokens = frozenset().union(*(reader.first_tokens for reader in readers))
    for text in sentences:
        if not first_tokens.isdisjoint(tokens := tokens_of(text)):
            ticket = text_hash(text, f"seed {seed}")
            for reader in readers:
                reader.read(text, tokens, ticket)
    for collector in collectors:
        collector.borrow(lenders)

    mentions = pd.DataFrame(
        [mention for collector in collectors for mention in collector.mentions()],
        columns=Mention._fields,
    )
    mentions["held_out"] = mentions["text"].map(is_held_out).astype(bool)
    sampling = Sampling(
        attributes=[attribute.name for attribute in attributes],
        corpus_sentences=sentences.sentences,
        too_long=sentences.too_long,
        max_per_word=max_per_word,
        max_per_group=max_per_group,
        max_words=max_words,
        seed=seed,
    )
    _require_sentences(mentions, attributes, corpus, sampling)
    coverage = pd.DataFrame([row for collector in collectors for row in collector.coverage()])
    _warn_of_unused(coverage)
    return Extraction(mentions, coverage, sampling)


class _Collector:
    """The samples of one attribute."""

    def __init__(self, attribute: Attribute, max_per_word: int, max_per_group: int) -> None:
        self.attribute = attribute
        words = [*attribute.group_of, *sorted(attribute.targets)]
        groups = sorted(filter(None, set(attribute.group_of.values())))
        self.matcher = Matcher(words, excluded=attribute.excluded)
        self.first_tokens = self.matcher.first_tokens
        self.by_word = {word: Sample[Mention](max_per_word) for word in words}
        # Sampled apart from Ω(t), in which few sentences name a race or a religion.
        self.by_group = {group: Sample[list[Mention]](max_per_group) for group in groups}
        self.borrowed: dict[str, list[Mention]] = {}

    def read(self, text: str, tokens: list[str], ticket: int) -> None:
        if not (spans := self.matcher.find(text, tokens)):
            return
        found = [self._mention(word, text, span) for word, span in spans.items()]
        for mention in found:
            self.by_word[mention.word].offer(ticket, mention)
        groups = {mention.group for mention in found if mention.group}
        targets = [mention for mention in found if mention.role == "target"]
        if targets and len(groups) == 1:
            (group,) = groups
            labelled = [target._replace(role="labelled", group=group) for target in targets]
            self.by_group[group].offer(ticket, labelled)

    def borrow(self, lenders: Lenders) -> None:
        for word, sample in self.by_word.items():
            lacking = min(lenders.min_per_word, sample.size) - len(sample.items())
            offers = itertools.islice(lenders.sentences_for(word), max(lacking, 0))
            self.borrowed[word] = [self._mention(word, *offer) for offer in offers]

    def mentions(self) -> Iterable[Mention]:
        for word, sample in self.by_word.items():
            yield from sample.items()
            yield from self.borrowed[word]
        for labelled in self.by_group.values():
            for sentence in labelled.items():
                yield from sentence

    def coverage(self) -> Iterable[dict[str, object]]:
        for word, sample in self.by_word.items():
            notes = {
                "also listed as a target; the attribute role wins": word
                in self.attribute.contested,
                UNUSED: not sample.offered and not self.borrowed[word],
            }
            yield {
                "attribute": self.attribute.name,
                "role": self._role(word),
                "group": self.attribute.group_of.get(word),
                "word": word,
                "found": sample.offered,
                "sampled": len(sample.items()),
                "held_out": sum(is_held_out(mention.text) for mention in sample.items()),
                "substituted": len(self.borrowed[word]),
                "note": "; ".join(note for note, applies in notes.items() if applies),
            }

    def _mention(self, word: str, text: str, span: Span) -> Mention:
        group = self.attribute.group_of.get(word)
        return Mention(self.attribute.name, self._role(word), word, group, text, *span)

    def _role(self, word: str) -> str:
        return "attribute" if word in self.attribute.group_of else "target"


def _warn_of_unused(coverage: pd.DataFrame) -> None:
    unused = coverage[coverage["note"].str.contains(UNUSED)]
    for (attribute, role), words in unused.groupby(["attribute", "role"], sort=False)["word"]:
        more = f" and {len(words) - NAMED} more (see coverage.csv)" if len(words) > NAMED else ""
        log.warning(
            "%s: no sentence has the %s words %s%s, so they are not used.",
            *(attribute, role, ", ".join(words[:NAMED]), more),
        )


def _require_sentences(
    mentions: pd.DataFrame, attributes: Sequence[Attribute], corpus: StrPath, sampling: Sampling
) -> None:
    fitting = mentions[~mentions["held_out"]]
    present = set(zip(fitting["attribute"], fitting["role"], strict=True))
    for attribute in attributes:
        for role in ("attribute", "target"):
            if (attribute.name, role) not in present:
                raise InputError(
                    f"{corpus} has no sentences to fit on with the {role} words of "
                    f"'{attribute.name}' ({sampling.corpus_sentences:,} sentences read, "
                    f"{sampling.too_long:,} over `sentences.max_words` or "
                    f"{MAX_SENTENCE_CHARACTERS:,} characters). Use a larger "
                    f"corpus, add words to wordlists.{attribute.name}, "
                    "or take it out of `attributes`."
                )
