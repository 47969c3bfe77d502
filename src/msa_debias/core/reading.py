"""Reading users' text, with errors that name the file."""

import gzip
import json
import zlib
from collections.abc import Collection, Iterator
from typing import IO, Any

import yaml

from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath

_LOADER: Any = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


def read_lines(path: StrPath, *, cut_at: int | None = None) -> Iterator[str]:
    """Stream the lines of a UTF-8 file, which is gzipped if its name ends in `.gz`.

    Of a line with more than `cut_at` characters, only the first `cut_at + 1` are given.
    """
    opener = gzip.open if str(path).lower().endswith(".gz") else open
    try:
        with opener(path, "rt", encoding="utf-8-sig") as lines:
            yield from lines if cut_at is None else _cut(lines, cut_at + 1)
    except UnicodeDecodeError as error:
        near = error.object[max(error.start - 20, 0) : error.end + 20]
        raise InputError(
            f"{path} is not UTF-8 text, near {near!r}. Save it as plain UTF-8 text or, if it is "
            "gzipped, end its name in .gz."
        ) from None
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"{path} is not a whole gzip file ({error}). Replace it.") from None
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from None


def read_text(path: StrPath) -> str:
    return "".join(read_lines(path))


def read_yaml(path: StrPath) -> dict[Any, Any]:
    try:
        document = yaml.load(read_text(path), _LOADER)
    except yaml.YAMLError as error:
        mark, cause = getattr(error, "problem_mark", None), getattr(error, "problem", error)
        place = f"{path}, line {mark.line + 1}" if mark else path
        raise InputError(
            f"{place}: not valid YAML ({' '.join(str(cause).split())}). Indent with spaces, and "
            "quote text that has a colon or starts with a sign."
        ) from None
    if not isinstance(document, dict):
        raise InputError(f"{path} has no keys at its top level. Follow the shipped file's form.")
    require_distinct_keys(path)
    return document


def yaml_nodes(path: StrPath) -> Iterator[yaml.Node]:
    """Every mapping, list and value of a valid file, as it is written."""
    # JSON may be indented with tabs, and YAML may not.
    waiting, seen = [yaml.compose(read_text(path).replace("\t", " "), _LOADER)], set()
    while waiting:
        if (node := waiting.pop()) is not None and id(node) not in seen:
            seen.add(id(node))
            yield node
            if isinstance(node, yaml.MappingNode):
                waiting += [value for _, value in node.value]
            elif isinstance(node, yaml.SequenceNode):
                waiting += node.value


def require_distinct_keys(path: StrPath) -> None:
    """YAML keeps only the last of two equal keys, as when two examples are pasted together."""
    for node in yaml_nodes(path):
        line_of: dict[str, int] = {}
        for key, _ in node.value if isinstance(node, yaml.MappingNode) else ():
            if str(key.value) in line_of:
                raise InputError(
                    f"{path}, line {key.start_mark.line + 1}: '{key.value}' is also on line "
                    f"{line_of[str(key.value)]}, which would be ignored. Join the two."
                )
            line_of[str(key.value)] = key.start_mark.line + 1


def read_json(path: StrPath) -> Any:
    try:
        return json.loads(read_text(path))
    except json.JSONDecodeError as error:
        raise InputError(
            f"{path}, line {error.lineno}: not valid JSON ({error.msg}). Correct it there."
        ) from None


def read_json_lines(path: StrPath, keys: Collection[str]) -> list[dict[str, Any]]:
    """One object a line, each with these keys."""
    records = []
    for number, line in enumerate(read_lines(path), start=1):
        try:
            if line.strip():
                record = json.loads(line)
                records.append({key: record[key] for key in keys})
        except (json.JSONDecodeError, KeyError, TypeError):
            raise InputError(
                f"{path}, line {number}: not a JSON object with {', '.join(keys)}. Replace it."
            ) from None
    return records


def _cut(file: IO[str], size: int) -> Iterator[str]:
    while line := file.readline(size):
        yield line
        while line and not line.endswith("\n"):
            line = file.readline(size)
