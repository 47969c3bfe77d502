"""Sample the sentences that mention each attribute's words, in one pass over the corpus.

An *attribute word* names a group, as "she" does. A *target word*, such as "nurse", should be
independent of the group.
"""

import itertools
import logging
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import pandas as pd

from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath
from msa_debias.core.settings import BaseSettings, Count
from msa_debias.data.attributes.substitution import SentencePool, Substitution
from msa_debias.data.attributes.wordlists import Attribute
from msa_debias.data.text.corpus import MAX_SENTENCE_CHARACTERS, Corpus
from msa_debias.data.text.sampling import Sample, is_held_out, priority_of
from msa_debias.data.text.words import Matcher, Span, tokens_of

log = logging.getLogger(__name__)

CONTESTED_NOTE = "also listed as a target; the attribute role wins"
UNUSED_NOTE = "no sentence has it, so it is not used"
MAX_WORDS_IN_WARNING = 20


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
    """`attribute` or `target` for a sentence that was sampled for its word. The thesis calls such
    a word's sentences Ω(w). `labelled` is for a target word in a sentence that names exactly one
    group. The erasers' classifiers are trained on those."""
    word: str
    group: str | None
    text: str
    start: int
    end: int


@dataclass(frozen=True)
class Sampling:
    """The settings and counts of one extraction, stored in the mentions table's header."""

    max_words: int
    attributes: Sequence[str] = ()
    corpus_sentences: int = 0
    too_long: int = 0
    max_per_word: int = 0
    max_per_group: int = 0
    seed: int = 0


class Extraction(NamedTuple):
    """The result of `extract_mentions`."""

    mentions: pd.DataFrame
    """A row for each `Mention`, with a further column `held_out`."""
    coverage: pd.DataFrame
    """For each word, how many sentences were found, sampled, held out and borrowed."""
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
    """Sample sentences for every attribute word and target word of these attributes.

    Args:
        corpus: A text, CSV or JSONL file.
        attributes: The attributes whose words are looked for.
        max_per_word: The most sentences to keep for one word.
        max_per_group: The most `labelled` sentences to keep for one group.
        max_words: A sentence with more words than this is skipped.
        seed: Decides which sentences are kept.
        substitution: Lets rare words borrow the sentences of similar words.

    Raises:
        InputError: If an attribute has no sentence to fit on, for its words or for its targets.
    """
    collectors = [_Collector(attribute, max_per_word, max_per_group) for attribute in attributes]
    pool = SentencePool(substitution or Substitution([], 0), seed)
    sentences = Corpus(corpus, max_words)
    readers: list[_Collector | SentencePool] = [*collectors, pool]
    first_tokens = frozenset().union(*(reader.first_tokens for reader in readers))
    for text in sentences:
        tokens = tokens_of(text)
        if not first_tokens.isdisjoint(tokens):
            priority = priority_of(text, seed)
            for reader in readers:
                reader.read(text, tokens, priority)
    for collector in collectors:
        collector.borrow(pool)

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
    """Collects the samples of one attribute while the corpus is read."""

    def __init__(self, attribute: Attribute, max_per_word: int, max_per_group: int) -> None:
        self.attribute = attribute
        words = [*attribute.group_of, *sorted(attribute.targets)]
        groups = sorted(filter(None, set(attribute.group_of.values())))
        self.matcher = Matcher(words, excluded=attribute.excluded)
        self.first_tokens = self.matcher.first_tokens
        self.by_word = {word: Sample[Mention](max_per_word) for word in words}
        # Groups have samples of their own, as few of a target's sentences name a race or religion.
        self.by_group = {group: Sample[list[Mention]](max_per_group) for group in groups}
        self.borrowed: dict[str, list[Mention]] = {}

    def read(self, text: str, tokens: list[str], priority: int) -> None:
        """Offer a sentence to the sample of each word that it has, and to its group's sample."""
        spans = self.matcher.find(text, tokens)
        if not spans:
            return
        found = [self._mention(word, text, span) for word, span in spans.items()]
        for mention in found:
            self.by_word[mention.word].offer(priority, mention)
        groups = {mention.group for mention in found if mention.group}
        targets = [mention for mention in found if mention.role == "target"]
        if targets and len(groups) == 1:
            (group,) = groups
            labelled = [target._replace(role="labelled", group=group) for target in targets]
            self.by_group[group].offer(priority, labelled)

    def borrow(self, pool: SentencePool) -> None:
        """Give each word that has too few sentences some that are rewritten from similar words'."""
        for word, sample in self.by_word.items():
            lacking = min(pool.min_per_word, sample.size) - len(sample.items())
            sentences = itertools.islice(pool.sentences_for(word), max(lacking, 0))
            self.borrowed[word] = [self._mention(word, text, span) for text, span in sentences]

    def mentions(self) -> Iterable[Mention]:
        for word, sample in self.by_word.items():
            yield from sample.items()
            yield from self.borrowed[word]
        for labelled in self.by_group.values():
            for sentence in labelled.items():
                yield from sentence

    def coverage(self) -> Iterable[dict[str, object]]:
        """Yield a row of the coverage table for each word."""
        for word, sample in self.by_word.items():
            notes = []
            if word in self.attribute.contested:
                notes.append(CONTESTED_NOTE)
            if not sample.offered and not self.borrowed[word]:
                notes.append(UNUSED_NOTE)
            yield {
                "attribute": self.attribute.name,
                "role": self._role(word),
                "group": self.attribute.group_of.get(word),
                "word": word,
                "found": sample.offered,
                "sampled": len(sample.items()),
                "held_out": sum(is_held_out(mention.text) for mention in sample.items()),
                "substituted": len(self.borrowed[word]),
                "note": "; ".join(notes),
            }

    def _mention(self, word: str, text: str, span: Span) -> Mention:
        group = self.attribute.group_of.get(word)
        return Mention(self.attribute.name, self._role(word), word, group, text, *span)

    def _role(self, word: str) -> str:
        return "attribute" if word in self.attribute.group_of else "target"


def _warn_of_unused(coverage: pd.DataFrame) -> None:
    unused = coverage[coverage["note"].str.contains(UNUSED_NOTE)]
    for (attribute, role), words in unused.groupby(["attribute", "role"], sort=False)["word"]:
        named = ", ".join(words[:MAX_WORDS_IN_WARNING])
        if len(words) > MAX_WORDS_IN_WARNING:
            named += f" and {len(words) - MAX_WORDS_IN_WARNING} more (see coverage.csv)"
        log.warning(
            "%s: no sentence has the %s words %s, so they are not used.", attribute, role, named
        )


def _require_sentences(
    mentions: pd.DataFrame, attributes: Sequence[Attribute], corpus: StrPath, sampling: Sampling
) -> None:
    """Raise an error if an attribute lacks training sentences in either role."""
    training = mentions[~mentions["held_out"]]
    present = set(zip(training["attribute"], training["role"], strict=True))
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
