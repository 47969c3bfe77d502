"""Fetch one published file, from its URL or from a mirror folder."""

import logging
import shutil
from pathlib import Path

import requests
import tenacity

from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath, atomic, sha256
from msa_debias.core.progress import progress
from msa_debias.download.checksums import verify

log = logging.getLogger(__name__)

ATTEMPTS = 4
TIMEOUT_SECONDS = 30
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
                _download(url, draft)
            except requests.RequestException as error:
                raise InputError(
                    f"Cannot download {name} from {url} ({_cause(error)}). Check the connection, "
                    f"or set `mirror` to a folder that holds {name}."
                ) from None
        else:
            origin = str(Path(mirror, name))
            if not Path(origin).is_file():
                raise InputError(
                    f"The mirror {mirror} has no {name}. Copy it there from {url}, "
                    "or unset `mirror`."
                )
            shutil.copyfile(origin, draft)
        if checksum is None:
            log.info("%s is not pinned to a checksum. Its SHA-256 is %s.", origin, sha256(draft))
        else:
            verify(draft, checksum, origin=origin)


def _may_pass(error: BaseException) -> bool:
    if isinstance(error, requests.HTTPError) and error.response is not None:
        return error.response.status_code in (408, 429) or error.response.status_code >= 500
    return isinstance(error, requests.RequestException)


def _cause(error: requests.RequestException) -> str:
    if error.response is not None:
        return f"HTTP {error.response.status_code}"
    return f"{type(error).__name__}, {ATTEMPTS} attempts"


@tenacity.retry(
    retry=tenacity.retry_if_exception(_may_pass),
    stop=tenacity.stop_after_attempt(ATTEMPTS),
    wait=tenacity.wait_exponential(multiplier=0.5),
    reraise=True,
)
def _download(url: str, destination: Path) -> None:
    # "identity" keeps a .gz file as the bytes that its checksum describes.
    headers = {"Accept-Encoding": "identity"}
    with requests.get(url, headers=headers, stream=True, timeout=TIMEOUT_SECONDS) as response:
        response.raise_for_status()
        with destination.open("wb") as file:
            file.writelines(progress(response.iter_content(MEBIBYTE), destination.name, "MiB"))
