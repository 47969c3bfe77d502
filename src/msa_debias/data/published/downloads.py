"""Download published files with retries, check their SHA-256, and cache them."""

import gzip
import hashlib
import logging
import os
import re
import shutil
import zlib
from collections.abc import Callable, Mapping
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
"""The longest pause that a server can ask for. The hub counts requests over five minutes."""
TIMEOUT_SECONDS = 30
MEBIBYTE = 1 << 20
GZIP_OPENING = b"\x1f\x8b"
HTML_OPENING = re.compile(rb"\W*<(!doctype html|html|head)\b", re.I)


def retrying(should_retry: Callable[[BaseException], bool]) -> tenacity.Retrying:
    """Return a `Retrying` that repeats a call after each error that `should_retry` accepts.

    It gives up after `ATTEMPTS` calls, or at once on a permanent error such as HTTP 404.
    """
    return tenacity.Retrying(
        retry=tenacity.retry_if_exception(
            lambda error: should_retry(error) and _may_be_temporary(error)
        ),
        stop=tenacity.stop_after_attempt(ATTEMPTS),
        wait=_seconds_to_wait,
        reraise=True,
    )


def describe_failure(error: BaseException) -> str:
    """Return the HTTP status of a failed request or, without an answer, the type of the error."""
    response = _response(error)
    return type(error).__name__ if response is None else f"HTTP {response.status_code}"


def _response(error: BaseException | None) -> Any:
    # The hub's client wraps its HTTP library's error in one of its own.
    if error is not None and error.__cause__ is not None:
        error = error.__cause__
    return getattr(error, "response", None)


def _may_be_temporary(error: BaseException) -> bool:
    response = _response(error)
    return response is None or response.status_code in (408, 429) or response.status_code >= 500


def _seconds_to_wait(attempt: tenacity.RetryCallState) -> float:
    """Return a pause that doubles with each attempt, or a longer one if the server asks for it."""
    response = _response(attempt.outcome.exception() if attempt.outcome else None)
    asked = 0.0 if response is None else min(_pause_asked(response.headers), LONGEST_WAIT_SECONDS)
    if asked:
        log.info("The server asks for a pause. Waiting %.0f seconds.", asked)
    return max(asked, tenacity.wait_exponential(multiplier=0.5)(attempt))


def _pause_asked(headers: Mapping[str, str]) -> float:
    """Return the seconds that a response's headers ask a client to wait, or 0."""
    if "Retry-After" in headers:
        try:
            return urllib3.Retry().parse_retry_after(headers["Retry-After"])
        except urllib3.exceptions.InvalidHeader:
            return 0
    # The hub sends its rate limit with every answer, also while requests remain.
    limit = parse_ratelimit_headers(headers)
    return limit.reset_in_seconds if limit is not None and limit.remaining == 0 else 0


def verify(
    path: StrPath, checksum: str, *, origin: StrPath | None = None, known: Mapping[str, str] = {}
) -> None:
    """Raise an `InputError` unless a file, or a model's weights, have this SHA-256.

    Args:
        path: A file, or the folder of a model.
        checksum: The expected SHA-256. For a model in several shards, it is what
            `sha256sum model-*.safetensors | sha256sum` prints.
        origin: What the message names, if `path` is only a copy.
        known: Hashes that need not be computed again, by the path of their file.
    """
    files = [Path(path)]
    name = origin or path
    if Path(path).is_dir():
        files = weight_files(path)
        name = Path(name, files[0].name) if len(files) == 1 else f"the shards of {name}"
    actual = "no such file"
    if all(file.is_file() for file in files):
        hashes = {file.name: known.get(file.as_posix()) or sha256(file) for file in files}
        listing = "".join(f"{digest}  {shard}\n" for shard, digest in hashes.items())
        actual = hashes[files[0].name] if len(files) == 1 else _sha256_of(listing)
    if actual != checksum.lower():
        raise InputError(
            f"Checksum mismatch for {name}: expected {checksum}, got {actual}. Restore the file "
            "(a deleted download is fetched again) or, if the change is meant, update its SHA-256 "
            "in the config."
        )


def _sha256_of(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def fetch_file(
    name: str,
    destination: StrPath,
    *,
    url: str,
    checksum: str | None,
    mirror: StrPath | None = None,
) -> None:
    """Copy the file that a mirror holds as `name` or, without a mirror, download it from `url`.

    Raises:
        InputError: If the file cannot be had, is a web page, or has another checksum. Nothing is
            written then.
    """
    with atomic(destination) as draft:
        if mirror is None:
            origin = url
            try:
                retrying(_is_request_error)(_download, url, draft)
            except requests.RequestException as error:
                tried = f", {ATTEMPTS} attempts" if error.response is None else ""
                raise InputError(
                    f"Cannot download {name} from {url} ({describe_failure(error)}{tried}). "
                    f"Check the connection, or set `mirror` to a folder that holds {name}."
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


def _is_request_error(error: BaseException) -> bool:
    return isinstance(error, requests.RequestException)


def _download(url: str, destination: Path) -> None:
    # "identity" keeps a .gz file as the bytes that its checksum describes.
    headers = {"Accept-Encoding": "identity"}
    with requests.get(url, headers=headers, stream=True, timeout=TIMEOUT_SECONDS) as response:
        response.raise_for_status()
        # Some servers call a .gz file's own compression an encoding, and some add a second.
        encoding = response.headers.get("Content-Encoding", "")
        may_be_gzipped_twice = destination.suffix == ".gz" and "gzip" in encoding
        chunks = response.raw.stream(MEBIBYTE, decode_content=not may_be_gzipped_twice)
        try:
            with destination.open("wb") as file:
                file.writelines(progress(chunks, destination.name, "MiB"))
            if may_be_gzipped_twice:
                _unwrap_twice_gzipped(destination)
        except (urllib3.exceptions.HTTPError, gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise requests.ConnectionError(error) from error


def _unwrap_twice_gzipped(path: Path) -> None:
    """Remove the outer compression of a file that a server has gzipped a second time."""
    with gzip.open(path) as inner:
        opening = inner.peek(1024)
        # A web page is unwrapped too, so that `fetch_file` can recognise it.
        if opening.startswith(GZIP_OPENING) or HTML_OPENING.match(opening):
            with atomic(path) as draft, draft.open("wb") as file:
                shutil.copyfileobj(inner, file)


class _SourcesFile(BaseSettings):
    sources: dict[str, PinnedFile]


@cache
def published_sources() -> Mapping[str, PinnedFile]:
    """Return the address and the checksum of each file in `resources/sources.yaml`, by name."""
    return _SourcesFile(**read_yaml(shipped("resources/sources.yaml"))).sources


def cache_folder() -> Path:
    """Return the folder in which the commands keep downloads and finished stages."""
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "msa-debias")


def cached_file(name: str, *, url: str, sha256: str, mirror: StrPath | None) -> Path:
    """Return the path of a published file, and download it into the cache if that is needed.

    A mirror's file is used where it is. The checksum is verified at every call.
    """
    path = cache_folder() / sha256[:16] / name
    if mirror is not None and Path(mirror, name).is_file():
        path = Path(mirror, name)
    elif not path.is_file():
        fetch_file(name, path, url=url, checksum=sha256, mirror=mirror)
    verify(path, sha256)
    return path
