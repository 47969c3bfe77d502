"""Reading users' text, with errors that name the file."""

import gzip
import io
import json
import re
import unicodedata
import zlib
from collections.abc import Collection, Iterator
from typing import IO, Any

import regex
import yaml

from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath

_LOADER: Any = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
MAX_CHARACTERS = 64_000_000
"""Of a file that is read whole, and of any line."""
MAX_YAML_DEPTH, MAX_YAML_VALUES = 32, 200_000


def read_lines(
    path: StrPath, *, longest: int = MAX_CHARACTERS, cut_at: int | None = None
) -> Iterator[str]:
    """Stream the lines of a UTF-8 file, which is gzipped if its name ends in `.gz`.

    A line with more than `longest` characters is refused. Of one with more than `cut_at`, only the
    first `cut_at + 1` are given.
    """
    opener = gzip.open if str(path).lower().endswith(".gz") else open
    try:
        with opener(path, "rt", encoding="utf-8-sig") as lines:
            for number, line in enumerate(_cut(lines, (cut_at or longest) + 1), start=1):
                if len(line) > longest and not line.endswith("\n"):
                    raise InputError(
                        f"{path}, line {number}: more than {longest:,} characters. Shorten it."
                    )
                if "\0" in line:
                    raise InputError(
                        f"{path}, line {number}: not UTF-8 text. Save the file as plain UTF-8 text."
                    )
                yield line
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
    text = io.StringIO()
    for line in read_lines(path):
        text.write(line)
        if text.tell() > MAX_CHARACTERS:
            raise InputError(f"{path} has more than {MAX_CHARACTERS:,} characters. Use a part.")
    return text.getvalue()


def parse_yaml(text: str, origin: object) -> Any:
    _require_bounded(text, origin)
    try:
        return yaml.load(text, _LOADER)
    except ValueError as error:
        raise InputError(
            f"{origin}: a value looks like a date or a number, and is none ({error}). Quote it."
        ) from None


def _require_bounded(text: str, origin: object) -> None:
    """From the parser's events, as a few aliases can stand for billions of values."""
    extents: dict[str | None, tuple[int, int]] = {}
    # For each open list or mapping: its anchor, its values and the levels below it.
    anchors: list[str | None] = [None]
    sizes, depths = [0], [0]
    events: Iterator[Any] = yaml.parse(text, _LOADER)
    for event in events:
        place = f"{origin}, line {event.start_mark.line + 1}"
        if isinstance(event, yaml.CollectionStartEvent):
            anchors, sizes, depths = [*anchors, event.anchor], [*sizes, 0], [*depths, 0]
            size, depth = 1, 0
        elif isinstance(event, yaml.CollectionEndEvent):
            size, depth = extents[anchors.pop()] = sizes.pop(), depths.pop() + 1
        elif isinstance(event, yaml.AliasEvent) and event.anchor in anchors:
            raise InputError(f"{place}: the alias *{event.anchor} contains itself. Write it out.")
        elif isinstance(event, yaml.AliasEvent):
            size, depth = extents.get(event.anchor, (1, 0))
        else:
            size, depth = 1, 0
        sizes[-1], depths[-1] = sizes[-1] + size, max(depths[-1], depth)
        if len(sizes) - 1 + depth > MAX_YAML_DEPTH:
            raise InputError(f"{place}: nested more than {MAX_YAML_DEPTH} levels deep. Flatten it.")
        if sum(sizes) > MAX_YAML_VALUES:
            raise InputError(
                f"{place}: more than {MAX_YAML_VALUES:,} values, with the aliases written out. "
                "Use fewer aliases, or put long lists in files of their own."
            )


def read_yaml(path: StrPath) -> dict[Any, Any]:
    try:
        document = parse_yaml(read_text(path), path)
    except yaml.YAMLError as error:
        mark, cause = getattr(error, "problem_mark", None), getattr(error, "problem", error)
        place = f"{path}, line {mark.line + 1}" if mark else path
        raise InputError(
            f"{place}: not valid YAML ({' '.join(str(cause).split())}). Indent with spaces, and "
            "quote text that has a colon or starts with a sign."
        ) from None
    if not isinstance(document, dict):
        raise InputError(
            f"{path} has no keys at its top level. Write it as YAML, with `key: value`."
        )
    require_distinct_keys(path)
    return document


def yaml_nodes(path: StrPath) -> Iterator[yaml.Node]:
    """Every mapping, list and value of a valid file, as it is written."""
    # JSON may be indented with tabs, and YAML may not.
    _require_bounded(text := read_text(path).replace("\t", " "), path)
    waiting, seen = [yaml.compose(text, _LOADER)], set()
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


def parse_json(text: str, origin: object, **options: Any) -> Any:
    try:
        return json.loads(text, **options)
    except RecursionError:
        raise InputError(f"{origin}: nested too deeply to be read. Flatten it.") from None


def read_json(path: StrPath) -> Any:
    try:
        return parse_json(read_text(path), path)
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
                record = parse_json(line, f"{path}, line {number}")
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


def require_whole_characters(text: str, origin: object) -> None:
    """Refuse a lone surrogate, which no tokenizer accepts and no file can hold."""
    try:
        text.encode()
    except UnicodeEncodeError as error:
        near = text[max(error.start - 20, 0) : error.end]
        raise InputError(
            f"{origin}: {near!r} ends in half a character, as when an emoji is cut in two. "
            "Delete it, or complete it."
        ) from None


# A byte-order mark inside joined files, a zero-width space and a soft hyphen.
_INVISIBLE = re.compile("[\ufeff\u200b\u00ad]")
# Sorting accents takes quadratic time, and Unicode's stream-safe format allows 30 in a row.
_EXCESS_MARKS = regex.compile(r"\p{M}{30}\K\p{M}+")


def tidy(text: str) -> str:
    """With single spaces, composed accents and straight quotes. Capitals are kept."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", _EXCESS_MARKS.sub("", _INVISIBLE.sub("", text)))
        text = text.replace("’", "'").replace("‘", "'").replace("“", '"').replace("”", '"')
    return " ".join(text.split())
