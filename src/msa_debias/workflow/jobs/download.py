"""The jobs that download published files, corpora and models."""

from dataclasses import dataclass

from msa_debias.data.published.downloads import fetch_file
from msa_debias.data.published.news_commentary import NEWS, fetch_news


@dataclass(frozen=True)
class Download:
    name: str
    """A file's in a mirror, or a model's on the hub."""
    address: str
    """A file's URL, or a model's revision."""
    checksum: str | None
    mirror: str | None


def download_file(out: str, origin: Download) -> None:
    fetch_file(origin.name, out, url=origin.address, checksum=origin.checksum, mirror=origin.mirror)


def download_corpus(out: str, origin: Download) -> None:
    if origin.address == NEWS:
        fetch_news(out, origin.mirror)
    else:
        download_file(out, origin)


def download_model(out: str, origin: Download) -> None:
    from msa_debias.data.published.hub import fetch_model

    fetch_model(
        origin.name, out, revision=origin.address, checksum=origin.checksum, mirror=origin.mirror
    )
