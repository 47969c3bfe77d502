"""StereoSet as the Hugging Face hub exports it: a record an example, as JSON Lines or Parquet."""

import json
from pathlib import Path
from typing import Any

import pyarrow.parquet

from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath
from msa_debias.core.reading import parse_json, read_lines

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
