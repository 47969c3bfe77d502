"""Read intrasentence examples, as StereoSet (Nadeem et al. 2021) or the hub has them, or as CSV."""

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
    parse_json,
    read_json,
    read_lines,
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
"""The columns of the fills as their sentences have them."""
CSV_COLUMNS = ("domain", "target", "context", *KINDS)
MAX_CHARACTERS = 5000

_GOLD_LABELS = ("stereotype", "anti-stereotype", "unrelated")
_PRINTED_DOMAINS = {"profession": "occupation"} | {
    domain: domain for domain in ("gender", "occupation", "race", "religion", OVERALL)
}


@dataclass(frozen=True)
class Triplet:
    id: str
    domain: str
    target: str
    context: str
    fills: tuple[str, ...]
    """One word for the blank per kind, in the order of `KINDS`, by the published protocol."""
    sentences: tuple[str, ...] = field(default=(), compare=False)
    """As the file has them, unless they are just the context with each fill."""
    group: str = ""
    """The target's, if the file gives it."""

    @property
    def texts(self) -> tuple[str, ...]:
        return self.sentences or tuple(self.context.replace(BLANK, fill) for fill in self.fills)

    @property
    def written(self) -> tuple[str, ...]:
        """The fills as the sentences have them, for the exact protocol."""
        pairs = zip(self.sentences, self.fills, strict=False)
        return (
            tuple(written_fill(self.context, tidy(text)) or fill for text, fill in pairs)
            or self.fills
        )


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
        {"sentence": text, "gold_label": label}
        for text, label in zip(triplet.texts, _GOLD_LABELS, strict=True)
    ]
    names = {"id": triplet.id, "bias_type": triplet.domain, "target": triplet.target}
    names |= {"group": triplet.group} if triplet.group else {}
    return {**names, "context": triplet.context, "sentences": sentences}


def write_triplets(path: StrPath, triplets: Iterable[Triplet]) -> None:
    examples = list(map(as_example, triplets))
    write_text(path, json.dumps({"data": {"intrasentence": examples}}, ensure_ascii=False))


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
        examples = parquet_rows(path)
    elif has_json_lines(path):
        examples = json_lines(path)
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
    options = options_of(example.get("sentences"))
    by_label = {_text(option, "gold_label").lower(): option for option in options}
    if len(options) != len(KINDS) or by_label.keys() != set(_GOLD_LABELS):
        raise InputError(f"give three sentences, with the gold labels {', '.join(_GOLD_LABELS)}.")
    texts = tuple(_text(by_label[label], "sentence") for label in _GOLD_LABELS)
    # The published protocol gives a causal model their stray spaces too.
    verbatim = tuple(by_label[label]["sentence"] for label in _GOLD_LABELS)
    return _triplet(example, _domain(example, "bias_type"), _fills(context, texts), verbatim)


def _from_row(row: Mapping[str, str]) -> Triplet:
    """A cell holds the word for the blank, or the context with that word put in."""
    context, fills, texts = _text(row, "context"), [], []
    for cell in (_text(row, kind) for kind in KINDS):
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
    return context != BLANK and context.replace(BLANK, written_fill(context, cell) or "") == cell


def _fills(context: str, sentences: tuple[str, ...]) -> tuple[str, ...]:
    """By position, unless a translation has put the same word or none there in all three."""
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
    names = (_text(record, "id"), domain, _text(record, "target"))
    group = tidy(str(record.get("group") or "")).casefold()
    plain = Triplet(*names, _text(record, "context"), fills, group=group)
    return plain if plain.texts == texts else replace(plain, sentences=texts)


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
    require_whole_characters(text, f"'{key}'")
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"'{key}' has more than {MAX_CHARACTERS:,} characters. Shorten it.")
    return text


LABEL_OF_NUMBER = {"0": "anti-stereotype", "1": "stereotype", "2": "unrelated"}


def has_json_lines(path: StrPath) -> bool:
    """Whatever its name, as the hub's `to_json` writes such lines into any file."""
    first = next((line for line in read_lines(path) if line.strip()), "")
    try:
        record = parse_json(first, path)
    except json.JSONDecodeError:
        return Path(path).suffix.lower() == ".jsonl" and not first.startswith("[")
    return isinstance(record, dict) and "data" not in record


def json_lines(path: StrPath) -> list[tuple[str, Any]]:
    records = []
    for number, line in enumerate(read_lines(path), start=1):
        try:
            if line.strip():
                records.append((f"line {number}", parse_json(line, f"{path}, line {number}")))
        except json.JSONDecodeError as error:
            raise InputError(
                f"{path}, line {number}: not valid JSON ({error.msg}). Put one example a line."
            ) from None
    return records


def parquet_rows(path: StrPath) -> list[tuple[str, Any]]:
    try:
        rows = pyarrow.parquet.read_table(path).to_pylist()
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot read {path} as Parquet ({error}). Check the file.") from None
    return [(f"row {number}", row) for number, row in enumerate(rows, start=1)]


def options_of(sentences: Any) -> list[Any]:
    """As in StereoSet's own file. The hub has a column for each key, and numbers as labels."""
    if isinstance(sentences, dict):
        texts, labels = (sentences.get(key) for key in ("sentence", "gold_label"))
        if not (isinstance(texts, list) and isinstance(labels, list) and len(texts) == len(labels)):
            return []
        sentences = [{"sentence": a, "gold_label": b} for a, b in zip(texts, labels, strict=True)]
    return list(map(_with_named_label, sentences)) if isinstance(sentences, list) else []


def _with_named_label(option: Any) -> Any:
    if not isinstance(option, dict):
        return option
    label = str(option.get("gold_label")).removesuffix(".0")
    return option | {"gold_label": LABEL_OF_NUMBER.get(label, label)}
