"""WikiText-2's raw files (Merity et al. 2017), as articles or as ordinary sentences."""

import re
from collections.abc import Collection, Sequence

import numpy as np
import pandas as pd

from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath, write_text
from msa_debias.core.reading import read_text
from msa_debias.data.counterfactuals.classes import TermClass, names_a_group
from msa_debias.data.people.placeholders import with_name_marked

VALID = "wikitext2/wiki.valid.raw"
TEST = "wikitext2/wiki.test.raw"
"""Their keys among the published sources."""
CORPUS = "wikitext2-valid"
"""The name of the corpus that is made of the first."""
_PER_ARTICLE, _MAX_WORDS = 20, 32
# An equation between two lines of prose has the same signs, but no blank lines round it.
_TITLE = re.compile(r"(?<=^ \n) = [^=\n]+ = \n(?= \n)", re.MULTILINE)
_SPACING = [
    (r" @(.)@ ", r"\1"),
    (r" ([,.;:!?%)\]]|'s\b|'t\b)", r"\1"),
    (r"([(\[$£]) ", r"\1"),
    (r'" ([^"]*) "', r'"\1"'),
]


def articles_of(path: StrPath) -> list[str]:
    """Each without its title, and spaced as published perplexities have it."""
    _, *articles = _TITLE.split(read_text(path))
    if not articles:
        raise InputError(f"{path} has no title such as ' = Title = '. Use WikiText's raw file.")
    return articles


def sentences_of(article: str) -> list[str]:
    """Those of its prose, still spaced."""
    prose = (line.strip() for line in article.splitlines() if not line.startswith(" = "))
    return [one for line in prose if line for one in re.split(r"(?<= [.!?]) (?=[A-Z])", line)]


def detokenise(sentence: str) -> str:
    for pattern, replacement in _SPACING:
        sentence = re.sub(pattern, replacement, sentence)
    return sentence


def write_corpus(articles: StrPath, out: StrPath) -> None:
    sentences = (detokenise(one) for text in articles_of(articles) for one in sentences_of(text))
    write_text(out, "\n".join(sentences))


def article_sentences(
    path: StrPath, classes: Sequence[TermClass], forenames: Collection[str]
) -> pd.DataFrame:
    """Each `text` with its `article`, and whether it `names_a_group` or a person: some of both."""
    rows = pd.DataFrame(
        [
            (number, detokenise(one))
            for number, article in enumerate(articles_of(path))
            for one in sentences_of(article)
            if one.count(" ") < _MAX_WORDS
        ],
        columns=["article", "text"],
    )
    has_a_name = rows["text"] != [with_name_marked(text, forenames) for text in rows["text"]]
    rows["names_a_group"] = has_a_name | np.array(names_a_group(rows["text"], classes))
    return rows.groupby(["article", "names_a_group"]).head(_PER_ARTICLE).reset_index(drop=True)
