"""Read the public files, and load the public tagger, for training and testing ours."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import regex
import torch
import transformers

from msa_debias.core.reading import read_text, read_yaml
from msa_debias.data.people.groups import NAME_LISTS, published_names
from msa_debias.data.published.downloads import cached_file, published_sources
from msa_debias.data.text.words import Span
from msa_debias.models.checkpoints.pretrained import pretrained
from msa_debias.models.tagger.loading import base_folder
from msa_debias.models.tagger.network import BASE
from msa_debias.models.tagger.segments import without_accents

PERSON = "PER"
# WNUT's kinds of entity, under the names that the other sets use.
KINDS = {"person": PERSON, "location": "LOC", "corporation": "ORG", "group": "ORG"}


@dataclass(frozen=True)
class Sentence:
    """A sentence with its entities."""

    text: str
    entities: Sequence[tuple[int, int, str]]
    """Each entity's start, end and kind."""

    @property
    def names(self) -> list[Span]:
        return [(start, end) for start, end, kind in self.entities if kind == PERSON]


def published(name: str, mirror: str | None) -> Path:
    """Return the path of a file that resources/sources.yaml lists."""
    pinned = published_sources()[name]
    return cached_file(name, url=pinned.url, sha256=str(pinned.sha256), mirror=mirror)


def read_tagged(path: Path, word_column: int) -> Iterator[Sentence]:
    """Read a file with a word and its IOB2 tag on each line. The words are joined by spaces."""
    for block in regex.split(r"\n\s*\n", read_text(path).strip()):
        text = ""
        entities: list[tuple[int, int, str]] = []
        for line in block.splitlines():
            if line.startswith("# "):
                continue
            word, tag = line.split("\t")[word_column : word_column + 2]
            if tag != "O":
                start = entities.pop()[0] if tag.startswith("I-") and entities else len(text)
                entities.append((start, len(text) + len(word), KINDS.get(tag[2:], tag[2:])))
            text += word + " "
        yield Sentence(text.rstrip(), entities)


def names_for_testing(mirror: str | None) -> dict[str, list[str]]:
    """Return the names that test the tagger: an audit's by race, and then others by origin."""
    people = published_names([published(name, mirror) for name in NAME_LISTS]).people
    names = {str(race): list(rows["member"]) for race, rows in people.groupby("race")}
    for origin, parts in read_yaml(Path(__file__).with_name("test_names.yaml")).items():
        names[origin] = [f"{first} {last}" for first in parts["first"] for last in parts["last"]]
    return names


def plain_words(text: str) -> set[str]:
    """Return a text's runs of letters, in lower case and without accents."""
    return set(regex.findall(r"\p{L}+", without_accents(text).lower()))


def public_pipeline(mirror: str | None) -> Any:
    """Return Transformers' pipeline for the base tagger, which tags whole words and whole texts."""
    network, tokenizer, _ = pretrained(base_folder(mirror), BASE, torch.device("cpu"))
    return transformers.pipeline(
        "token-classification",
        model=network,
        tokenizer=tokenizer,
        device="cpu",
        aggregation_strategy="first",
        stride=32,
    )


def tagged_by(pipeline: Any, texts: Sequence[str]) -> list[tuple[Sentence, float]]:
    """Tag texts with the pipeline. Each comes with the score of its least certain entity.

    The pipeline often splits a name at a hyphen or an initial, so such parts are joined.
    """
    ordered = sorted(set(texts), key=lambda text: (len(text), text))
    tagged = {}
    for text, found in zip(ordered, pipeline(ordered, batch_size=16), strict=True):
        entities: list[tuple[int, int, str]] = []
        for entity in found:
            start, kind = entity["start"], entity["entity_group"]
            follows_a_name = entities and entities[-1][2] == kind == PERSON
            if follows_a_name and not text[entities[-1][1] : start].strip(" .-'"):
                start = entities.pop()[0]
            entities.append((start, entity["end"], kind))
        certainty = min((float(entity["score"]) for entity in found), default=1.0)
        tagged[text] = Sentence(text, entities), certainty
    return [tagged[text] for text in texts]
