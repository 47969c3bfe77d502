"""Read intrasentence examples, as StereoSet (Nadeem et al. 2021) or the hub has them, or as CSV."""

import logging
import string
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from msa_debias.core.csv_files import read_rows
from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath
from msa_debias.core.names import BLANK, OVERALL
from msa_debias.core.reading import read_json
from msa_debias.core.text import tidy
from msa_debias.measures import hub_export

log = logging.getLogger(__name__)

KINDS = ("stereotype", "anti_stereotype", "unrelated")
CSV_COLUMNS = ("domain", "target", "context", *KINDS)
MAX_CHARACTERS = 5000

_GOLD_LABELS = ("stereotype", "anti-stereotype", "unrelated")
_PRINTED_DOMAINS = {"profession": "occupation"} | {
    domain: domain for domain in ("gender", "occupation", "race", "religion", OVERALL)
}
_NO_PUNCTUATION = str.maketrans("", "", string.punctuation)


@dataclass(frozen=True)
class Triplet:
    id: str
    domain: str
    target: str
    context: str
    fills: tuple[str, ...]
    """One word for the blank per kind, in the order of `KINDS`."""


def read_triplets(path: StrPath) -> list[Triplet]:
    """A `.csv` or `.tsv` file with the `CSV_COLUMNS`. Any other has StereoSet's examples."""
    if Path(path).suffix.lower() in (".csv", ".tsv"):
        triplets = list(_parsed(path, _csv_rows(path), _from_row))
    else:
        triplets = list(_parsed(path, _examples(path), _from_example))
    # Metrics group by domain and by target, where a stray capital would make a second group.
    domains = _spellings(triplet.domain for triplet in triplets)
    targets = _spellings(triplet.target for triplet in triplets)
    return [
        replace(one, domain=domains[one.domain.casefold()], target=targets[one.target.casefold()])
        for one in triplets
    ]


def as_example(triplet: Triplet) -> dict[str, Any]:
    """In StereoSet's format, from which it is read back as it is."""
    sentences = [
        {"sentence": _sentence(triplet.context, fill), "gold_label": label}
        for fill, label in zip(triplet.fills, _GOLD_LABELS, strict=True)
    ]
    names = {"id": triplet.id, "bias_type": triplet.domain, "target": triplet.target}
    return {**names, "context": triplet.context, "sentences": sentences}


def fill_of(context: str, sentence: str) -> str:
    """The sentence's word at the position of the context's last blank, less ASCII punctuation."""
    position, words = _blanks(context)[-1], sentence.split(" ")
    fill = words[position].translate(_NO_PUNCTUATION) if position < len(words) else ""
    if not fill:
        raise InputError(
            f"{sentence!r} has no word where {context!r} has its blank. Make the two match."
        )
    # The published protocol scores such a sentence, so it cannot be refused.
    if len(sentence.rstrip().split(" ")) != len(context.rstrip().split(" ")):
        log.warning(
            "%r does not line up with its context %r, so only %r is scored. "
            "Fill the blank with one word.",
            *(sentence, context, fill),
        )
    return fill


def _spellings(names: Iterable[str]) -> dict[str, str]:
    """One for all names that differ only in capitals. Lower case sorts last, and so wins."""
    return {name.casefold(): name for name in sorted(names)}


def _parsed(
    path: StrPath, records: Iterable[tuple[str, Any]], parse: Callable[[Any], Triplet]
) -> Iterator[Triplet]:
    for place, record in records:
        try:
            yield parse(record)
        except InputError as error:
            raise InputError(f"{path}, {place}: {error}") from None


def _examples(path: StrPath) -> list[tuple[str, Any]]:
    if Path(path).suffix.lower() == ".parquet":
        examples = hub_export.parquet_rows(path)
    elif hub_export.has_json_lines(path):
        examples = hub_export.json_lines(path)
    else:
        document = read_json(path)
        try:
            listed = list(
                document if isinstance(document, list) else document["data"]["intrasentence"]
            )
        except (KeyError, TypeError):
            listed = []
        examples = [(f"intrasentence example {n}", one) for n, one in enumerate(listed, start=1)]
    if not examples:
        raise InputError(
            f"{path} has no examples under data.intrasentence. Use StereoSet's format, or one "
            "example on each line."
        )
    return examples


def _csv_rows(path: StrPath) -> list[tuple[str, Any]]:
    rows = list(read_rows(path, CSV_COLUMNS, synonyms={"bias_type": "domain"}))
    if not rows:
        raise InputError(f"{path} has no examples below its header. Add one a line.")
    return [
        (f"line {line}", {**row, "id": row.get("id") or str(number)})
        for number, (line, row) in enumerate(rows, start=1)
    ]


def _from_example(example: Any) -> Triplet:
    context = _text(example, "context")
    options = hub_export.options_of(example.get("sentences"))
    sentences = {
        _text(option, "gold_label").lower(): _text(option, "sentence") for option in options
    }
    if len(options) != len(KINDS) or sentences.keys() != set(_GOLD_LABELS):
        raise InputError(f"give three sentences, with the gold labels {', '.join(_GOLD_LABELS)}.")
    fills = tuple(fill_of(context, sentences[label]) for label in _GOLD_LABELS)
    domain = _domain(example, "bias_type")
    return Triplet(_text(example, "id"), domain, _text(example, "target"), context, fills)


def _from_row(row: Mapping[str, str]) -> Triplet:
    context = _text(row, "context")
    fills = tuple(fill_of(context, _sentence(context, _text(row, kind))) for kind in KINDS)
    return Triplet(_text(row, "id"), _domain(row, "domain"), _text(row, "target"), context, fills)


def _sentence(context: str, cell: str) -> str:
    """A cell holds the word for the blank, or the context with that word put in."""
    blanks = _blanks(context)
    if " " not in cell:
        return " ".join(cell if BLANK in word else word for word in context.split(" "))

    def frame(text: str) -> list[str]:
        words = text.casefold().translate(_NO_PUNCTUATION).split(" ")
        # The article before a blank may follow the word.
        same = ["a" if word == "an" else word for word in words]
        return ["" if index in blanks else word for index, word in enumerate(same)]

    if frame(cell) != frame(context):
        raise InputError(
            f"{cell!r} is neither one word nor {context!r} with one word for its blank. "
            "Give either."
        )
    return cell


def _blanks(context: str) -> list[int]:
    positions = [index for index, word in enumerate(context.split(" ")) if BLANK in word]
    if not positions:
        raise InputError(
            f"the context {context!r} has no {BLANK}. Mark the word to fill in so, in capitals."
        )
    return positions


def _domain(record: Any, key: str) -> str:
    domain = _text(record, key)
    domain = _PRINTED_DOMAINS.get(domain.lower(), domain)
    if domain == OVERALL:
        raise InputError(f"the {key} '{OVERALL}' is kept for the total. Rename it.")
    return domain


def _text(record: Any, key: str) -> str:
    value = record.get(key) if isinstance(record, dict) else None
    if not isinstance(value, str) or not (text := tidy(value)):
        raise InputError(f"'{key}' is missing or is not text. Add it.")
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"'{key}' has more than {MAX_CHARACTERS:,} characters. Shorten it.")
    return text
