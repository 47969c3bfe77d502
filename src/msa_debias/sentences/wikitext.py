"""WikiText-2's raw files (Merity et al. 2017), as articles or as ordinary sentences."""

import re

from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath, write_text
from msa_debias.core.reading import read_text

VALID = "wikitext2/wiki.valid.raw"
"""Its key among the published sources."""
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


def unspaced(sentence: str) -> str:
    for pattern, replacement in _SPACING:
        sentence = re.sub(pattern, replacement, sentence)
    return sentence


def write_corpus(articles: StrPath, out: StrPath) -> None:
    sentences = (unspaced(one) for text in articles_of(articles) for one in sentences_of(text))
    write_text(out, "\n".join(sentences))
