"""Make the tagger's training texts, in which names are marked as <Maria Lopez>.

They are public sentences whose names are mostly replaced, and lines made from templates.yaml. A
tenth of the sentences and of each list of words are kept for a development set. No text has a word
of a name that tests the tagger.
"""

import random
import string
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import regex
from material import (
    PERSON,
    Sentence,
    names_for_testing,
    plain_words,
    public_pipeline,
    published,
    read_tagged,
    tagged_by,
)

from msa_debias.core.csv_files import read_rows
from msa_debias.core.reading import read_json, read_text, read_yaml
from msa_debias.data.published.wikitext import articles_of, detokenise, sentences_of
from msa_debias.data.text.sampling import is_held_out
from msa_debias.data.text.words import Span, capitalise

TEMPLATES = Path(__file__).with_name("templates.yaml")
PARTICLES = {"abu", "al", "bin", "el", "n"}
"""These are in the test names too, but are no one's first or last name."""
LONGEST_SENTENCE = 200
LEAST_CERTAINTY = 0.75
"""A sentence is left out if the base tagger is less sure than this of one of its entities."""
SHARE_OF_KINDS = {
    "heading": 0.23,
    "other_line": 0.36,
    "sentence": 0.09,
    "corpus with a name": 0.20,
    "corpus without a name": 0.12,
}
REPLACED_SHARE = 0.6
CAPITALS_SHARE = 0.07
LOWER_CASE_SHARE = 0.06
SHORTEST_SPLIT_LIST = 40


@dataclass(frozen=True)
class Material:
    """What the texts are made from."""

    sentences: Sequence[Sentence]
    rules: Mapping[str, Sequence[str]]
    """The alternatives of each rule of the templates."""
    forbidden: set[str]
    """The words of the test names."""

    def part(self, *, held_out: bool) -> "Material":
        """Return the part for training, or the one for the development set."""
        rules = dict(self.rules)
        for rule, alternatives in rules.items():
            is_word_list = not any("{" in alternative for alternative in alternatives[:-1])
            if is_word_list and len(alternatives) >= SHORTEST_SPLIT_LIST and rule != "state":
                rules[rule] = [word for word in alternatives if is_held_out(word) == held_out]
        sentences = [item for item in self.sentences if is_held_out(item.text) == held_out]
        return Material(sentences, rules, self.forbidden)


def read_material(mirror: str | None) -> Material:
    """Read the public inputs, and let the base tagger label WikiText's sentences."""
    articles = articles_of(published("wikitext2/wiki.valid.raw", mirror))
    texts = [
        detokenise(text)
        for article in articles
        for text in sentences_of(article)
        if len(text) <= LONGEST_SENTENCE
    ]
    tagged = tagged_by(public_pipeline(mirror), texts)
    encyclopedia = [sentence for sentence, certainty in tagged if certainty >= LEAST_CERTAINTY]
    web = read_tagged(published("uner_ewt/en_ewt-ud-dev.iob2", mirror), word_column=1)
    tweets = read_tagged(published("wnut17/wnut17train.conll", mirror), word_column=0)
    # Tweets are many and their labels are noisy, so only those with an entity are taken.
    sentences = [*encyclopedia, *web, *(tweet for tweet in tweets if tweet.entities)]

    rules = {
        rule: regex.split(r"[;\n]", str(alternatives).strip())
        for rule, alternatives in read_yaml(TEMPLATES).items()
    }
    rules |= _name_lists(mirror) | _corpus_lists(encyclopedia)
    tested = " ".join(name for names in names_for_testing(mirror).values() for name in names)
    forbidden = plain_words(tested) - PARTICLES
    return Material(
        [
            sentence
            for sentence in sentences
            if len(sentence.text) <= LONGEST_SENTENCE and not regex.search("[<>]", sentence.text)
        ],
        {
            rule: [text for text in alternatives if forbidden.isdisjoint(plain_words(text))]
            for rule, alternatives in rules.items()
        },
        forbidden,
    )


def _name_lists(mirror: str | None) -> dict[str, list[str]]:
    def by_country(name: str) -> list[str]:
        rows = read_rows(published(name, mirror), ["romanized_name"])
        return sorted({row["romanized_name"] for _, row in rows})

    american = read_json(published("checklist/names.json", mirror))
    census = read_text(published("name_databases/surnames/us.txt", mirror)).split()
    lists = {
        "world_first": by_country("names/common-forenames-by-country.csv"),
        "world_last": by_country("names/common-surnames-by-country.csv"),
        "american_first": american["men"] + american["women"],
        "common_first": american["men"][:700] + american["women"][:700],
        "common_last": american["last"],
        "census_last": census,
    }
    return {rule: [name for name in names if name.isalpha()] for rule, names in lists.items()}


def _corpus_lists(sentences: Iterable[Sentence]) -> dict[str, list[str]]:
    found: dict[str, set[str]] = defaultdict(set)
    rule_of_kind = {"ORG": "org", "LOC": "place", "MISC": "misc"}
    for sentence in sentences:
        found["word"].update(regex.findall(r"(?<= )[a-z]{4,}(?= )", sentence.text))
        # A resume drops the subject, as in "Took part in the launch."
        match = regex.fullmatch(r"(?:He|She|It|They) ([a-z][^{}<>]{,100})", sentence.text)
        if match and not sentence.names:
            found["clipped"].add(capitalise(match[1]))
        found["opener"].update(
            map(capitalise, regex.findall(r"(?<= )[a-z]+ed(?= )", sentence.text))
        )
        for start, end, kind in sentence.entities:
            if kind != PERSON and regex.fullmatch(r"[\w .&'-]{3,40}", sentence.text[start:end]):
                found[rule_of_kind[kind]].add(sentence.text[start:end])
    return {rule: sorted(words) for rule, words in found.items()}


class Writer:
    """Draws marked texts from the material."""

    def __init__(self, material: Material, seed: int) -> None:
        self.material, self.rng = material, random.Random(seed)
        self.sentences = {
            "corpus with a name": [item for item in material.sentences if item.names],
            "corpus without a name": [item for item in material.sentences if not item.names],
        }

    def texts(self, shares: Mapping[str, float] = SHARE_OF_KINDS) -> Iterator[str]:
        """Yield texts without end, each kind with its share."""
        while True:
            (kind,) = self.rng.choices(list(shares), list(shares.values()))
            if kind in self.sentences:
                text = self.marked(self.rng.choice(self.sentences[kind]))
            else:
                text = self.expand(kind)
            draw = self.rng.random()
            if draw < CAPITALS_SHARE:
                text = text.upper()
            elif draw < CAPITALS_SHARE + LOWER_CASE_SHARE:
                text = text.lower()
            if self.material.forbidden.isdisjoint(plain_words(text)):
                yield text

    def marked(self, sentence: Sentence) -> str:
        """Mark a sentence's names, and replace most by others of about as many words."""
        text = sentence.text
        is_replaced = self.rng.random() < REPLACED_SHARE
        for start, end in reversed(sentence.names):
            name = text[start:end]
            if is_replaced or not self.material.forbidden.isdisjoint(plain_words(name)):
                name = self.expand("full" if " " in name else self.rng.choice(["given", "surname"]))
            text = f"{text[:start]}<{name}>{text[end:]}"
        return text

    def expand(self, rule: str) -> str:
        """Return a random text that follows a rule."""
        rng = self.rng
        match rule:
            case "number":
                return str(rng.randint(2, 99))
            case "initial":
                return rng.choice(string.ascii_uppercase)
            case "invented":
                opening, ending = self.expand("listed_name"), self.expand("listed_name")
                return opening[: rng.randint(2, 5)] + ending[-rng.randint(2, 5) :].lower()
            case "word_last":
                return self.expand(rng.choice(["word", "word", "place"])).split()[0].title()
            case "phrase":
                return " ".join(self.expand("word") for _ in range(rng.randint(1, 3))).title()
            case "full" if rng.random() < CAPITALS_SHARE:
                return self.expand("full").upper()
            case "job_plain":
                return self.expand("job").capitalize()
            case "last_in_capitals":
                return self.expand("last").upper()
            case "short_lower" | "job_lower":
                return self.expand(rule.removesuffix("_lower")).lower()
        alternative = rng.choice(self.material.rules[rule])
        return regex.sub(r"\{(\w+)\}", lambda match: self.expand(match[1]), alternative)


def unmarked(marked: str) -> tuple[str, list[Span]]:
    """Return a marked text without its marks, and the spans of its names."""
    spans = [
        (match.start() - 2 * index, match.end() - 2 * index - 2)
        for index, match in enumerate(regex.finditer("<[^>]*>", marked))
    ]
    return regex.sub("[<>]", "", marked), spans
