"""Make a corpus of WikiText's articles."""

from msa_debias.sentences.wikitext import write_corpus


def of_articles(articles: str, out: str) -> None:
    write_corpus(articles, out)
