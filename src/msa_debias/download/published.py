"""Fetch one published file, from its URL or from a mirror folder."""

import gzip
import logging
import re
import shutil
import zlib
from pathlib import Path

import requests
import urllib3

from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath, atomic, sha256
from msa_debias.core.progress import progress
from msa_debias.download.checksums import verify
from msa_debias.download.retrying import ATTEMPTS, attempts, cause

log = logging.getLogger(__name__)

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
