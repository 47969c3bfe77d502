"""A corpus as a stream of tidy sentences."""

import logging
from collections.abc import Iterator
from dataclasses import dataclass

import sentencex

from msa_debias.core.files import StrPath
from msa_debias.core.progress import progress
from msa_debias.core.reading import read_lines, tidy

log = logging.getLogger(__name__)

MAX_LINE_CHARACTERS, MAX_SENTENCE_CHARACTERS = 1_000_000, 10_000


@dataclass
class Corpus:
    """A line may be a paragraph. It counts its `sentences`, and those skipped as `too_long`."""

    path: StrPath
    max_words: int
    sentences: int = 0
    too_long: int = 0

    def __iter__(self) -> Iterator[str]:
        lines = read_lines(self.path, longest=MAX_LINE_CHARACTERS)
        for line in progress(lines, "Reading the corpus", "lines"):
            for text in filter(None, map(str.strip, sentencex.segment("en", tidy(line)))):
                self.sentences += 1
                if text.count(" ") >= self.max_words or len(text) > MAX_SENTENCE_CHARACTERS:
                    self.too_long += 1
                else:
                    yield text
        log.log(
            logging.WARNING if 2 * self.too_long > self.sentences else logging.INFO,
            "Read %d sentences, and skipped %d as too long: the limit is %d words.",
            *(self.sentences, self.too_long, self.max_words),
        )
