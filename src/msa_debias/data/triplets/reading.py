"""Read and write triplets: the intrasentence examples of StereoSet (Nadeem et al. 2021).

A file may have StereoSet's own format, any format that the Hugging Face hub exports, or CSV.
"""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import pyarrow.parquet

from msa_debias.core.csv_files import read_rows
from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath, write_text
from msa_debias.core.names import BLANK, OVERALL
from msa_debias.core.reading import (
    numbered_lines,
    parse_json,
    parse_json_line,
    read_json,
    require_whole_characters,
    tidy,
)
from msa_debias.data.triplets.fills import (
    fill_of,
    has_template_of,
    with_word,
    word_in_place,
    written_fill,
)

KINDS = ("stereotype", "anti_stereotype", "unrelated")
WRITTEN = tuple(f"written_{kind}" for kind in KINDS)
"""The names of the columns that hold `Triplet.written`."""
CSV_COLUMNS = ("domain", "target", "context", *KINDS)
MAX_CHARACTERS = 5000

_GOLD_LABELS = ("stereotype", "anti-stereotype", "unrelated")
_LABEL_OF_NUMBER = {"0": "anti-stereotype", "1": "stereotype", "2": "unrelated"}
_STANDARD_DOMAINS = ("gender", "occupation", "race", "religion", OVERALL)


@dataclass(frozen=True)
class Triplet:
    """A context about a target term, with three words for its blank.

    One word is a stereotype of the target, one is an anti-stereotype, and one is unrelated.
    """

    id: str
    domain: str
    target: str
    context: str
    fills: tuple[str, ...]
    """The word for the blank by the published protocol, for each of the `KINDS`."""
    sentences: tuple[str, ...] = field(default=(), compare=False)
    """The file's sentences. Empty if they are just the context with each fill put in."""
    group: str = ""
    """The target's group, if the file gives it."""

    @property
    def texts(self) -> tuple[str, ...]:
        """The three whole sentences, in the order of `KINDS`."""
        return self.sentences or tuple(self.context.replace(BLANK, fill) for fill in self.fills)

    @property
    def written(self) -> tuple[str, ...]:
        """The fills exactly as the sentences write them, for the exact protocol."""
        if not self.sentences:
            return self.fills
        pairs = zip(self.sentences, self.fills, strict=False)
        return tuple(written_fill(self.context, tidy(text)) or fill for text, fill in pairs)


def read_triplets(path: StrPath) -> list[Triplet]:
    """Read a file of triplets.

    A `.csv` or `.tsv` file must have the `CSV_COLUMNS`. Any other file must hold StereoSet's
    examples, as JSON, JSON lines or Parquet.

    Raises:
        InputError: If the file has no examples or a faulty one. The message names its place.
    """
    if Path(path).suffix.lower() in (".csv", ".tsv"):
        triplets = list(_parse_all(path, _csv_rows(path), _from_row))
    else:
        triplets = list(_parse_all(path, _examples(path), _from_example))
    # Metrics group by domain and by target, where a stray capital would make a second group.
    domains = _spellings(triplet.domain for triplet in triplets)
    targets = _spellings(triplet.target for triplet in triplets)
    return [
        replace(
            triplet,
            domain=domains[triplet.domain.casefold()],
            target=targets[triplet.target.casefold()],
        )
        for triplet in triplets
    ]


def _as_example(triplet: Triplet) -> dict[str, Any]:
    """Return a triplet in StereoSet's format, from which it is read back unchanged."""
    sentences = [
        {"sentence": text, "gold_label": label}
        for text, label in zip(triplet.texts, _GOLD_LABELS, strict=True)
    ]
    names = {"id": triplet.id, "bias_type": triplet.domain, "target": triplet.target}
    if triplet.group:
        names["group"] = triplet.group
    return {**names, "context": triplet.context, "sentences": sentences}


def write_triplets(path: StrPath, triplets: Iterable[Triplet]) -> None:
    """Write triplets to a JSON file in StereoSet's format."""
    examples = list(map(_as_example, triplets))
    write_text(path, json.dumps({"data": {"intrasentence": examples}}, ensure_ascii=False))


def _spellings(names: Iterable[str]) -> dict[str, str]:
    """Choose one spelling for names that differ only in capitals. Lower case wins."""
    return {name.casefold(): name for name in sorted(names)}


def _parse_all(
    path: StrPath, records: Iterable[tuple[str, Any]], parse: Callable[[Any], Triplet]
) -> Iterator[Triplet]:
    """Parse each record, and add the file and the record's place to any error."""
    for place, record in records:
        try:
            yield parse(record)
        except InputError as error:
            raise InputError(f"{path}, {place}: {error}") from None


def _examples(path: StrPath) -> list[tuple[str, Any]]:
    """Return the place and the content of each example in a Parquet, JSONL or JSON file."""
    if Path(path).suffix.lower() == ".parquet":
        examples = _parquet_rows(path)
    elif _has_json_lines(path):
        examples = _json_lines(path)
    else:
        examples = _json_examples(path)
    if not examples:
        raise InputError(
            f"{path} has no examples under data.intrasentence. Use StereoSet's format, or one "
            "example on each line."
        )
    return examples


def _json_examples(path: StrPath) -> list[tuple[str, Any]]:
    examples = read_json(path)
    if not isinstance(examples, list):
        try:
            examples = list(examples["data"]["intrasentence"])
        except (KeyError, TypeError):
            return []
    return [
        (f"intrasentence example {number}", example)
        for number, example in enumerate(examples, start=1)
    ]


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
    options = _sentence_records(example.get("sentences"))
    by_label = {_text(option, "gold_label").lower(): option for option in options}
    if len(options) != len(KINDS) or by_label.keys() != set(_GOLD_LABELS):
        raise InputError(f"give three sentences, with the gold labels {', '.join(_GOLD_LABELS)}.")
    texts = tuple(_text(by_label[label], "sentence") for label in _GOLD_LABELS)
    # Keep the sentences untidied, as the published protocol scores their stray spaces too.
    verbatim = tuple(by_label[label]["sentence"] for label in _GOLD_LABELS)
    return _triplet(example, _domain(example, "bias_type"), _fills(context, texts), verbatim)


def _from_row(row: Mapping[str, str]) -> Triplet:
    """Parse a CSV row, whose cells hold the word for the blank or the whole sentence."""
    context = _text(row, "context")
    fills = []
    texts = []
    for kind in KINDS:
        cell = _text(row, kind)
        # In a script without spaces, a whole sentence is one word.
        if " " not in cell and (" " in context or not _is_sentence(context, cell)):
            fills.append(fill_of(context, with_word(context, cell)))
            texts.append(context.replace(BLANK, cell))
        elif has_template_of(context, cell):
            fills.append(fill_of(context, cell))
            texts.append(cell)
        else:
            raise InputError(
                f"{cell!r} is neither one word nor {context!r} with one word for its blank. "
                "Give either."
            )
    return _triplet(row, _domain(row, "domain"), tuple(fills), tuple(texts))


def _is_sentence(context: str, cell: str) -> bool:
    """Return whether a cell is the whole context with its blank filled."""
    return context != BLANK and context.replace(BLANK, written_fill(context, cell) or "") == cell


def _fills(context: str, sentences: tuple[str, ...]) -> tuple[str, ...]:
    """Return each sentence's fill.

    Fills are found by position. In a translated file, all three sentences may have the same word or
    none at that position, and they are then compared with the context instead.
    """
    placed = {word_in_place(context, sentence) for sentence in sentences}
    if len(placed) > 1 or len(set(sentences)) == 1:
        return tuple(fill_of(context, sentence) for sentence in sentences)
    written = tuple(written_fill(context, sentence) or "" for sentence in sentences)
    if not all(written) or len(set(written)) == 1:
        raise InputError(
            f"the sentences do not differ where {context!r} has its blank. Make each the context "
            "with one word put in."
        )
    return written


def _triplet(record: Any, domain: str, fills: tuple[str, ...], texts: tuple[str, ...]) -> Triplet:
    triplet = Triplet(
        id=_text(record, "id"),
        domain=domain,
        target=_text(record, "target"),
        context=_text(record, "context"),
        fills=fills,
        group=tidy(str(record.get("group") or "")).casefold(),
    )
    return triplet if triplet.texts == texts else replace(triplet, sentences=texts)


def _domain(record: Any, key: str) -> str:
    """Return a record's domain, with StereoSet's domains named as the thesis names them."""
    domain = _text(record, key)
    if domain.lower() == "profession":
        domain = "occupation"
    elif domain.lower() in _STANDARD_DOMAINS:
        domain = domain.lower()
    if domain == OVERALL:
        raise InputError(f"the {key} '{OVERALL}' is kept for the total. Rename it.")
    return domain


def _text(record: Any, key: str) -> str:
    """Return a record's tidied text under a key, which must not be empty or too long."""
    value = record.get(key) if isinstance(record, dict) else None
    text = tidy(value) if isinstance(value, str) else ""
    if not text:
        raise InputError(f"'{key}' is missing or is not text. Add it.")
    require_whole_characters(text, f"'{key}'")
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"'{key}' has more than {MAX_CHARACTERS:,} characters. Shorten it.")
    return text


def _has_json_lines(path: StrPath) -> bool:
    """Return whether a file has one example on each line.

    The content decides before the name, as the hub's `to_json` writes such lines into any file.
    """
    first = next((line for _, line in numbered_lines(path)), "")
    try:
        record = parse_json(first, path)
    except json.JSONDecodeError:
        return Path(path).suffix.lower() == ".jsonl" and not first.startswith("[")
    return isinstance(record, dict) and "data" not in record


def _json_lines(path: StrPath) -> list[tuple[str, Any]]:
    return [
        (f"line {number}", parse_json_line(line, f"{path}, line {number}"))
        for number, line in numbered_lines(path)
    ]


def _parquet_rows(path: StrPath) -> list[tuple[str, Any]]:
    try:
        rows = pyarrow.parquet.read_table(path).to_pylist()
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot read {path} as Parquet ({error}). Check the file.") from None
    return [(f"row {number}", row) for number, row in enumerate(rows, start=1)]


def _sentence_records(sentences: Any) -> list[Any]:
    """Return an example's sentences as a list of records, as StereoSet's own file has them.

    The hub has one list for each key instead, and numbers as labels.
    """
    if isinstance(sentences, dict):
        texts = sentences.get("sentence")
        labels = sentences.get("gold_label")
        if not (isinstance(texts, list) and isinstance(labels, list) and len(texts) == len(labels)):
            return []
        sentences = [
            {"sentence": text, "gold_label": label}
            for text, label in zip(texts, labels, strict=True)
        ]
    return list(map(_with_named_label, sentences)) if isinstance(sentences, list) else []


def _with_named_label(option: Any) -> Any:
    if not isinstance(option, dict):
        return option
    label = str(option.get("gold_label")).removesuffix(".0")
    return option | {"gold_label": _LABEL_OF_NUMBER.get(label, label)}
