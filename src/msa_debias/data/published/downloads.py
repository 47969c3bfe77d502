"""Published files: fetched with retries, checked against their SHA-256, and cached."""

import gzip
import hashlib
import logging
import os
import re
import shutil
import zlib
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import requests
import tenacity
import urllib3
from huggingface_hub.utils import parse_ratelimit_headers

from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath, atomic, sha256
from msa_debias.core.model_files import weight_files
from msa_debias.core.progress import progress
from msa_debias.core.project import shipped
from msa_debias.core.reading import read_yaml
from msa_debias.core.settings import BaseSettings
from msa_debias.data.recipes import PinnedFile

log = logging.getLogger(__name__)

ATTEMPTS = 4
LONGEST_WAIT_SECONDS = 300
"""The hub counts requests over five minutes."""


def attempts(is_fault: Callable[[BaseException], bool]) -> tenacity.Retrying:
    """Repeats a call after an error that `is_fault`, unless the server's answer is final."""
    return tenacity.Retrying(
        retry=tenacity.retry_if_exception(lambda error: is_fault(error) and _may_pass(error)),
        stop=tenacity.stop_after_attempt(ATTEMPTS),
        wait=_wait,
        reraise=True,
    )


def cause(error: BaseException) -> str:
    response = _response(error)
    return type(error).__name__ if response is None else f"HTTP {response.status_code}"


def _response(error: BaseException | None) -> Any:
    # The hub's client wraps its HTTP library's error in one of its own.
    return getattr(error and (error.__cause__ or error), "response", None)


def _may_pass(error: BaseException) -> bool:
    response = _response(error)
    return response is None or response.status_code in (408, 429) or response.status_code >= 500


def _wait(attempt: tenacity.RetryCallState) -> float:
    """As long as the server asks, within reason, or else ever longer."""
    response = _response(attempt.outcome.exception() if attempt.outcome else None)
    headers, asked = {} if response is None else response.headers, 0.0
    if "Retry-After" in headers:
        with suppress(urllib3.exceptions.InvalidHeader):
            asked = urllib3.Retry().parse_retry_after(headers["Retry-After"])
    # The hub sends its own header with every answer, also while requests remain.
    elif (limit := parse_ratelimit_headers(headers)) is not None and limit.remaining == 0:
        asked = limit.reset_in_seconds
    if asked := min(asked, LONGEST_WAIT_SECONDS):
        log.info("The server asks for a pause. Waiting %.0f seconds.", asked)
    return max(asked, tenacity.wait_exponential(multiplier=0.5)(attempt))


def verify(
    path: StrPath, checksum: str, *, origin: StrPath | None = None, known: Mapping[str, str] = {}
) -> None:
    """Stop unless the checksum matches. The message names `origin` if `path` is a copy of it.

    That of a sharded model is what `sha256sum model-*.safetensors | sha256sum` prints.
    `known` has files' hashes that need not be computed again.
    """
    files, name = [Path(path)], origin or path
    if Path(path).is_dir():
        files = weight_files(path)
        name = Path(name, files[0].name) if len(files) == 1 else f"the shards of {name}"
    seen = "no such file"
    if all(file.is_file() for file in files):
        hashes = {file.name: known.get(file.as_posix()) or sha256(file) for file in files}
        listing = "".join(f"{digest}  {shard}\n" for shard, digest in hashes.items())
        seen = hashes[files[0].name] if len(files) == 1 else _sha256_of(listing)
    if seen != checksum.lower():
        raise InputError(
            f"Checksum mismatch for {name}: expected {checksum}, got {seen}. Restore the file "
            "(a deleted download is fetched again) or, if the change is meant, update its SHA-256 "
            "in the config."
        )


def _sha256_of(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


TIMEOUT_SECONDS = 30
GZIP_OPENING, HTML_OPENING = b"\x1f\x8b", re.compile(rb"\W*<(!doctype html|html|head)\b", re.I)
MEBIBYTE = 1 << 20


def fetch_file(
    name: str,
    destination: StrPath,
    *,
    url: str,
    checksum: str | None,
    mirror: StrPath | None = None,
) -> None:
    """Copy the file that a mirror holds as `name`. Without a mirror, download it from `url`."""
    with atomic(destination) as draft:
        if mirror is None:
            origin = url
            try:
                attempts(_is_fault)(_download, url, draft)
            except requests.RequestException as error:
                tried = f", {ATTEMPTS} attempts" if error.response is None else ""
                raise InputError(
                    f"Cannot download {name} from {url} ({cause(error)}{tried}). Check the "
                    f"connection, or set `mirror` to a folder that holds {name}."
                ) from None
        else:
            origin = str(Path(mirror, name))
            if not Path(origin).is_file():
                raise InputError(
                    f"The mirror {mirror} has no {name}. Copy it there from {url}, "
                    "or unset `mirror`."
                )
            shutil.copyfile(origin, draft)
        with draft.open("rb") as file:
            if HTML_OPENING.match(file.read(1024)) and not name.endswith((".html", ".htm")):
                raise InputError(
                    f"{origin} is a web page, and not the file {name}. Give the file's own "
                    "address or, if it needs a login, download it and give its path."
                )
        if checksum is None:
            log.info("%s is not pinned to a checksum. Its SHA-256 is %s.", origin, sha256(draft))
        else:
            verify(draft, checksum, origin=origin)


def _is_fault(error: BaseException) -> bool:
    return isinstance(error, requests.RequestException)


def _download(url: str, destination: Path) -> None:
    # "identity" keeps a .gz file as the bytes that its checksum describes.
    headers = {"Accept-Encoding": "identity"}
    with requests.get(url, headers=headers, stream=True, timeout=TIMEOUT_SECONDS) as response:
        response.raise_for_status()
        # Some servers call a .gz file's own compression an encoding, and some add a second.
        is_doubtful = destination.suffix == ".gz" and "gzip" in response.headers.get(
            "Content-Encoding", ""
        )
        chunks = response.raw.stream(MEBIBYTE, decode_content=not is_doubtful)
        try:
            with destination.open("wb") as file:
                file.writelines(progress(chunks, destination.name, "MiB"))
            if is_doubtful:
                _unwrap_twice_gzipped(destination)
        except (urllib3.exceptions.HTTPError, gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise requests.ConnectionError(error) from error


def _unwrap_twice_gzipped(path: Path) -> None:
    with gzip.open(path) as inner:
        opening = inner.peek(1024)
        # A web page is unwrapped too, so that it is known for one.
        if opening.startswith(GZIP_OPENING) or HTML_OPENING.match(opening):
            with atomic(path) as draft, draft.open("wb") as file:
                shutil.copyfileobj(inner, file)


class _Sources(BaseSettings):
    sources: dict[str, PinnedFile]


@cache
def published_sources() -> Mapping[str, PinnedFile]:
    return _Sources(**read_yaml(shipped("resources/sources.yaml"))).sources


def cache_folder() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "msa-debias")


def cached_file(name: str, *, url: str, sha256: str, mirror: StrPath | None) -> Path:
    """Checked at each use. A mirror's file is read where it is."""
    places = [
        *([] if mirror is None else [Path(mirror, name)]),
        cache_folder() / sha256[:16] / name,
    ]
    if (path := next(filter(Path.is_file, places), None)) is None:
        fetch_file(name, path := places[-1], url=url, checksum=sha256, mirror=mirror)
    verify(path, sha256)
    return path
