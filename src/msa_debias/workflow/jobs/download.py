"""The jobs that download published files, corpora and models."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from msa_debias.core.errors import InputError
from msa_debias.data.published.downloads import fetch_file
from msa_debias.data.published.news_commentary import IN_A_MIRROR, NEWS, fetch_news
from msa_debias.workflow.call import Call


@dataclass(frozen=True)
class Download:
    """Where a file or a model comes from."""

    name: str
    """A file's path in a mirror, or a model's name on the hub."""
    address: str
    """A file's URL, or a model's revision."""
    checksum: str | None
    mirror: str | None


def download_file(out: str, origin: Download) -> None:
    """Fetch a published file from the mirror or its URL, and check its checksum."""
    fetch_file(origin.name, out, url=origin.address, checksum=origin.checksum, mirror=origin.mirror)


def download_corpus(out: str, origin: Download) -> None:
    """Fetch the corpus, which is a URL or the named release of News Commentary."""
    if origin.address == NEWS:
        fetch_news(out, origin.mirror)
    else:
        download_file(out, origin)


def download_model(out: str, origin: Download) -> None:
    """Fetch one revision of a model from the mirror or the hub."""
    from msa_debias.data.published.hub import fetch_model

    fetch_model(
        origin.name, out, revision=origin.address, checksum=origin.checksum, mirror=origin.mirror
    )


def require_mirrored(downloads: Iterable[Call]) -> None:
    """Stop before any job if the mirror lacks a file that one of these downloads would copy."""
    missing = []
    mirror = None
    for call in downloads:
        origin = call.arguments["origin"]
        name = IN_A_MIRROR if origin.address == NEWS else origin.name
        mirror = origin.mirror
        # A model that the mirror lacks comes from the hub.
        if mirror and call.function is not download_model and not Path(mirror, name).is_file():
            missing.append(name)
    if missing:
        raise InputError(
            f"config, mirror: {mirror} has no {', '.join(sorted(missing))}. Copy what is missing "
            "there, or unset `mirror`."
        )
