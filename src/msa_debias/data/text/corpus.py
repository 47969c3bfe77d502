"""Read a corpus as a stream of tidy sentences."""

import logging
from collections.abc import Iterator
from dataclasses import dataclass

import sentencex

from msa_debias.core.files import StrPath
from msa_debias.core.progress import progress
from msa_debias.core.reading import tidy
from msa_debias.data.text.records import MAX_PARAGRAPH_CHARACTERS, Records

log = logging.getLogger(__name__)

MAX_SENTENCE_CHARACTERS = 10_000
WINDOW_CHARACTERS = 2 * MAX_SENTENCE_CHARACTERS


@dataclass
class Corpus:
    """An iterable over the sentences of a text file, or of the texts in a table or a folder.

    A line may be a whole paragraph. A sentence with more than `max_words` words is skipped. After
    an iteration, `sentences` is the number read and `too_long` the number skipped.
    """

    path: StrPath
    max_words: int
    sentences: int = 0
    too_long: int = 0

    def __iter__(self) -> Iterator[str]:
        for line in progress(_paragraphs(self.path), "Reading the corpus", "lines"):
            for text in filter(None, map(str.strip, _sentences_in(line))):
                self.sentences += 1
                if text.count(" ") >= self.max_words or len(text) > MAX_SENTENCE_CHARACTERS:
                    self.too_long += 1
                else:
                    yield text
        skipped_most = 2 * self.too_long > self.sentences
        log.log(
            logging.WARNING if skipped_most else logging.INFO,
            "Read %d sentences, and skipped %d as too long: the limit is %d words.",
            self.sentences,
            self.too_long,
            self.max_words,
        )


def _paragraphs(path: StrPath) -> Iterator[str]:
    for _, values in Records(path, longest=MAX_PARAGRAPH_CHARACTERS):
        yield from map(tidy, values["text"].split("\n"))


def _sentences_in(paragraph: str) -> Iterator[str]:
    """Split a paragraph into sentences.

    It is split a window at a time, as sentencex takes quadratic time on quotes that never close.
    """
    unfinished = ""
    for start in range(0, len(paragraph), WINDOW_CHARACTERS):
        text = unfinished + paragraph[start : start + WINDOW_CHARACTERS]
        *finished, unfinished = sentencex.segment("en", text) or [""]
        yield from finished
        # A sentence that is cut to this length is still too long, and is counted once.
        unfinished = unfinished[-WINDOW_CHARACTERS:]
    yield unfinished
