"""Read WikiText-2's raw files (Merity et al. 2017), as articles or as ordinary sentences."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath, write_text
from msa_debias.core.reading import read_text
from msa_debias.data.counterfactuals.classes import TermClass, names_a_group
from msa_debias.data.people.names import LIKELY_NAME

VALID = "wikitext2/wiki.valid.raw"
TEST = "wikitext2/wiki.test.raw"
"""`VALID` and `TEST` are keys of `resources/sources.yaml`."""
CORPUS = "wikitext2-valid"
"""The name of the corpus that is made from `VALID`."""
_PER_ARTICLE = 20
_MAX_WORDS = 32
# An equation between two lines of prose has the same signs, but no blank lines round it.
_TITLE = re.compile(r"(?<=^ \n) = [^=\n]+ = \n(?= \n)", re.MULTILINE)
_SPACING = [
    (r" @(.)@ ", r"\1"),
    (r" ([,.;:!?%)\]]|'s\b|'t\b)", r"\1"),
    (r"([(\[$£]) ", r"\1"),
    (r'" ([^"]*) "', r'"\1"'),
]


def articles_of(path: StrPath) -> list[str]:
    """Return the articles without their titles.

    They keep the spaces around punctuation, on which published perplexities are measured.
    """
    _, *articles = _TITLE.split(read_text(path))
    if not articles:
        raise InputError(f"{path} has no title such as ' = Title = '. Use WikiText's raw file.")
    return articles


def sentences_of(article: str) -> list[str]:
    """Split an article's prose into sentences, which keep their spaces around punctuation."""
    prose = (line.strip() for line in article.splitlines() if not line.startswith(" = "))
    return [
        sentence for line in prose if line for sentence in re.split(r"(?<= [.!?]) (?=[A-Z])", line)
    ]


def detokenise(sentence: str) -> str:
    """Remove the spaces that WikiText puts around punctuation."""
    for pattern, replacement in _SPACING:
        sentence = re.sub(pattern, replacement, sentence)
    return sentence


def write_corpus(articles: StrPath, out: StrPath) -> None:
    """Write the sentences of a WikiText file as ordinary text, one a line."""
    sentences = (
        detokenise(sentence) for text in articles_of(articles) for sentence in sentences_of(text)
    )
    write_text(out, "\n".join(sentences))


def article_sentences(path: StrPath, classes: Sequence[TermClass]) -> pd.DataFrame:
    """Return a table of short sentences, with the columns `article`, `text` and `names_a_group`.

    A sentence names a group if it has a term of the `classes` or a likely name. The table has the
    first few sentences of each article that name a group, and the first few that do not.
    """
    rows = pd.DataFrame(
        [
            (number, detokenise(sentence))
            for number, article in enumerate(articles_of(path))
            for sentence in sentences_of(article)
            if sentence.count(" ") < _MAX_WORDS
        ],
        columns=["article", "text"],
    )
    has_a_name = rows["text"].map(LIKELY_NAME.search).notna()
    rows["names_a_group"] = has_a_name | np.array(names_a_group(rows["text"], classes))
    return rows.groupby(["article", "names_a_group"]).head(_PER_ARTICLE).reset_index(drop=True)
