"""Test the tagger beside its base model, on names and texts that it never saw."""

import argparse
import random
from collections.abc import Iterator, Sequence
from pathlib import Path

import pandas as pd
import regex
from material import Sentence, names_for_testing, public_pipeline, published, read_tagged, tagged_by

from msa_debias.core.csv_files import frame_to_csv
from msa_debias.core.files import write_text
from msa_debias.core.reading import read_json
from msa_debias.data.people.marking import Tagger
from msa_debias.data.text.words import Span
from msa_debias.models.tagger import load_tagger

TABLE = Path(__file__).parents[2] / "results/reference/tagger.csv"
SLOT = "{name}"
CHARACTERS_AFTER_A_HEADING = 60
LONGEST_SENTENCE = 140

Row = tuple[str, str, int, int]
"""A measure, the names or texts that it was taken on, its count, and what that is out of."""


def names_found(tagger: Tagger, names: Sequence[str], templates: Sequence[str]) -> int:
    """Put each name in a template, and count those that are found as exactly one span."""
    drawn = random.Random(0).choices(templates, k=len(names))
    texts, expected = [], []
    for name, template in zip(names, drawn, strict=True):
        texts.append(template.replace(SLOT, name))
        expected.append((template.index(SLOT), template.index(SLOT) + len(name)))
    return sum(span in found for span, found in zip(expected, tagger(texts), strict=True))


def words_in_names(text: str, names: Sequence[Span]) -> list[bool]:
    """Tell for each word of a text, as the gold labels split it, whether it touches a name."""
    return [
        any(start < word.end() and word.start() < end for start, end in names)
        for word in regex.finditer(r"\S+", text)
    ]


def rows_of(tagger: Tagger, sentences: Sequence[Sentence], mirror: str | None) -> Iterator[Row]:
    """Take every measure of one tagger."""
    jobs = read_json(published("bloomberg/resumes_to_rank.json", mirror)).values()
    resumes = [resume for job in jobs for resume in job["resumes"]]
    headings = [
        resume[: resume.index(" ", resume.index(SLOT) + CHARACTERS_AFTER_A_HEADING)]
        for resume in resumes
    ]
    running = [
        sentence.text[:start] + SLOT + sentence.text[end:]
        for sentence in sentences
        for start, end in sentence.names
        if " " in sentence.text[start:end] and len(sentence.text) <= LONGEST_SENTENCE
    ]
    for group, names in names_for_testing(mirror).items():
        capitals = [name.upper() for name in names]
        yield "heading", group, names_found(tagger, names, headings), len(names)
        yield "capitals", group, names_found(tagger, capitals, headings), len(names)
        yield "running text", group, names_found(tagger, names, running), len(names)

    nameless = [resume.replace(SLOT, "") for resume in resumes] + [job["jd"] for job in jobs]
    yield "false finds", "nameless texts", sum(map(len, tagger(nameless))), len(nameless)

    gold, found = [], []
    for sentence, spans in zip(sentences, tagger([item.text for item in sentences]), strict=True):
        gold += words_in_names(sentence.text, sentence.names)
        found += words_in_names(sentence.text, spans)
    right = sum(is_gold and is_found for is_gold, is_found in zip(gold, found, strict=True))
    yield "precision", "uner_pud", right, sum(found)
    yield "recall", "uner_pud", right, sum(gold)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mirror")
    mirror = parser.parse_args().mirror
    pipeline = public_pipeline(mirror)
    taggers: dict[str, Tagger] = {
        "ours": load_tagger(mirror),
        "public": lambda texts: [sentence.names for sentence, _ in tagged_by(pipeline, texts)],
    }
    sentences = list(read_tagged(published("uner_pud/en_pud-ud-test.iob2", mirror), word_column=1))
    table = pd.DataFrame(
        [
            (name, *row)
            for name, tagger in taggers.items()
            for row in rows_of(tagger, sentences, mirror)
        ],
        columns=["tagger", "measure", "on", "count", "of"],
    )
    write_text(TABLE, frame_to_csv(table))
    print(table.to_string(index=False))


if __name__ == "__main__":
    main()
