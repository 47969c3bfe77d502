"""Read a user's text, YAML and JSON files, with errors that name the file and the line."""

import gzip
import io
import json
import re
import unicodedata
import zlib
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import IO, Any

import regex
import yaml

from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath

_LOADER: Any = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
MAX_CHARACTERS = 64_000_000
"""The limit on a file that is read whole, and on any line."""
MAX_YAML_DEPTH = 32
MAX_YAML_VALUES = 200_000


def read_lines(
    path: StrPath, *, longest: int = MAX_CHARACTERS, cut_at: int | None = None
) -> Iterator[str]:
    """Stream the lines of a UTF-8 text file, without any byte-order mark.

    Args:
        path: The file, which is gzipped if its name ends in `.gz`.
        longest: A line with more characters than this is refused.
        cut_at: If given, only the first `cut_at + 1` characters of a line are read, so that the
            caller can tell that it was too long.

    Yields:
        Each line with its newline, which is "\\n" whatever the file uses.

    Raises:
        InputError: If the file cannot be read, is not UTF-8 text, or has a line that is too long.
            It is raised during the iteration, and not by the call.

    Example:
        >>> import pathlib, tempfile
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     path = pathlib.Path(folder, "sentences.txt")
        ...     _ = path.write_text("It rains.\\nIt pours.\\n")
        ...     [line.strip() for line in read_lines(path)]
        ['It rains.', 'It pours.']
    """
    opener = gzip.open if str(path).lower().endswith(".gz") else open
    try:
        with opener(path, "rt", encoding="utf-8-sig") as lines:
            for number, line in enumerate(_cut_lines(lines, (cut_at or longest) + 1), start=1):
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


def numbered_lines(path: StrPath, *, longest: int = MAX_CHARACTERS) -> Iterator[tuple[int, str]]:
    """Yield each line that is not blank, with its line number."""
    for number, line in enumerate(read_lines(path, longest=longest), start=1):
        if line.strip():
            yield number, line


def read_text(path: StrPath) -> str:
    """Return the whole of a file that `read_lines` can read."""
    text = io.StringIO()
    for line in read_lines(path):
        text.write(line)
        if text.tell() > MAX_CHARACTERS:
            raise InputError(f"{path} has more than {MAX_CHARACTERS:,} characters. Use a part.")
    return text.getvalue()


def parse_yaml(text: str, origin: object) -> Any:
    """Parse YAML text safely. `origin` names its source in an error."""
    _require_bounded(text, origin)
    try:
        return yaml.load(text, _LOADER)
    except ValueError as error:
        raise InputError(
            f"{origin}: a value looks like a date or a number, and is none ({error}). Quote it."
        ) from None


@dataclass
class _Extent:
    """The size of a YAML value, with its aliases written out."""

    values: int = 1
    depth: int = 0
    anchor: str | None = None


def _require_bounded(text: str, origin: object) -> None:
    """Refuse YAML that is too deep or too large, before any of it is built.

    A few aliases can stand for billions of values, so the size is counted from the parser's events.
    """
    of_anchor: dict[str | None, _Extent] = {}
    # The document, and then each list or mapping that has begun and not yet ended.
    unfinished = [_Extent(values=0)]
    events: Iterator[Any] = yaml.parse(text, _LOADER)
    for event in events:
        place = f"{origin}, line {event.start_mark.line + 1}"
        added = _Extent()
        if isinstance(event, yaml.CollectionStartEvent):
            unfinished.append(_Extent(values=0, anchor=event.anchor))
        elif isinstance(event, yaml.CollectionEndEvent):
            added = unfinished.pop()
            added.depth += 1
            of_anchor[added.anchor] = added
        elif isinstance(event, yaml.AliasEvent):
            if any(extent.anchor == event.anchor for extent in unfinished):
                raise InputError(
                    f"{place}: the alias *{event.anchor} contains itself. Write it out."
                )
            added = of_anchor.get(event.anchor, added)
        innermost = unfinished[-1]
        innermost.values += added.values
        innermost.depth = max(innermost.depth, added.depth)
        if len(unfinished) - 1 + added.depth > MAX_YAML_DEPTH:
            raise InputError(f"{place}: nested more than {MAX_YAML_DEPTH} levels deep. Flatten it.")
        if sum(extent.values for extent in unfinished) > MAX_YAML_VALUES:
            raise InputError(
                f"{place}: more than {MAX_YAML_VALUES:,} values, with the aliases written out. "
                "Use fewer aliases, or put long lists in files of their own."
            )


def read_yaml(path: StrPath) -> dict[Any, Any]:
    """Read a YAML file that has a mapping at its top level, and no key twice."""
    try:
        document = parse_yaml(read_text(path), path)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        cause = getattr(error, "problem", error)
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
    """Yield the node of every mapping, list and value in a valid YAML or JSON file.

    A node has its text as it is written and its line, which the parsed values have lost.
    """
    # JSON may be indented with tabs, and YAML may not.
    text = read_text(path).replace("\t", " ")
    _require_bounded(text, path)
    waiting = [yaml.compose(text, _LOADER)]
    seen = set()
    while waiting:
        node = waiting.pop()
        if node is None or id(node) in seen:
            continue
        seen.add(id(node))
        yield node
        if isinstance(node, yaml.MappingNode):
            waiting += [value for _, value in node.value]
        elif isinstance(node, yaml.SequenceNode):
            waiting += node.value


def require_distinct_keys(path: StrPath) -> None:
    """Refuse a file in which a mapping has a key twice, as when two examples are pasted together.

    YAML would silently keep only the last.
    """
    for node in yaml_nodes(path):
        if not isinstance(node, yaml.MappingNode):
            continue
        line_of: dict[str, int] = {}
        for key, _ in node.value:
            if str(key.value) in line_of:
                raise InputError(
                    f"{path}, line {key.start_mark.line + 1}: '{key.value}' is also on line "
                    f"{line_of[str(key.value)]}, which would be ignored. Join the two."
                )
            line_of[str(key.value)] = key.start_mark.line + 1


def parse_json(text: str, origin: object, **options: Any) -> Any:
    """Call `json.loads`, and refuse text that is nested too deeply for it."""
    try:
        return json.loads(text, **options)
    except RecursionError:
        raise InputError(f"{origin}: nested too deeply to be read. Flatten it.") from None


def read_json(path: StrPath) -> Any:
    """Read a JSON file."""
    try:
        return parse_json(read_text(path), path)
    except json.JSONDecodeError as error:
        raise InputError(
            f"{path}, line {error.lineno}: not valid JSON ({error.msg}). Correct it there."
        ) from None


def parse_json_line(line: str, origin: object, **options: Any) -> Any:
    """Parse one line of a JSONL file. `origin` names the file and the line in an error."""
    try:
        return parse_json(line, origin, **options)
    except json.JSONDecodeError as error:
        raise InputError(
            f"{origin}: not valid JSON ({error.msg}). Put one whole record on each line."
        ) from None


def read_json_lines(path: StrPath, keys: Collection[str]) -> list[dict[str, Any]]:
    """Read these keys of the object on each line of a JSONL file. Each must have them all."""
    records = []
    for number, line in numbered_lines(path):
        origin = f"{path}, line {number}"
        try:
            record = parse_json(line, origin)
            records.append({key: record[key] for key in keys})
        except (json.JSONDecodeError, KeyError, TypeError):
            raise InputError(
                f"{origin}: not a JSON object with {', '.join(keys)}. Replace it."
            ) from None
    return records


def _cut_lines(file: IO[str], size: int) -> Iterator[str]:
    """Yield the first `size` characters of each line, without holding the rest in memory."""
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
    """Return the text with single spaces, composed accents and straight quotes.

    Invisible characters are removed, and capitals are kept.
    """
    if not text.isascii():
        text = _INVISIBLE.sub("", text)
        text = unicodedata.normalize("NFC", _EXCESS_MARKS.sub("", text))
        text = text.replace("’", "'").replace("‘", "'").replace("“", '"').replace("”", '"')
    return " ".join(text.split())
