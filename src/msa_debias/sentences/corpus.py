"""A corpus as a stream of tidy sentences."""

import logging
from collections.abc import Iterator
from dataclasses import dataclass

from msa_debias.core.files import StrPath
from msa_debias.core.progress import progress
from msa_debias.core.reading import read_lines
from msa_debias.core.text import tidy

log = logging.getLogger(__name__)

MAX_LINE_CHARACTERS = 10_000


@dataclass
class Corpus:
    """Counts its `sentences` as it is read, and those that it skips as `too_long`."""

    path: StrPath
    max_words: int
    sentences: int = 0
    too_long: int = 0

    def __iter__(self) -> Iterator[str]:
        lines = read_lines(self.path, cut_at=MAX_LINE_CHARACTERS)
        for line in progress(lines, "Reading the corpus", "lines"):
            text = tidy(line)
            self.sentences += bool(text)
            if text.count(" ") >= self.max_words or len(line.rstrip("\n")) > MAX_LINE_CHARACTERS:
                self.too_long += 1
            elif text:
                yield text
        log.info("Read %d sentences, and skipped %d as too long.", self.sentences, self.too_long)
