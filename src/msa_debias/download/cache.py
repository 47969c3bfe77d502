"""Published files for the commands, which have no workflow to download them."""

import os
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from msa_debias.core.files import StrPath
from msa_debias.core.project import shipped
from msa_debias.core.reading import read_yaml
from msa_debias.download.checksums import verify
from msa_debias.download.published import fetch_file


@cache
def published_sources() -> Mapping[str, Mapping[str, Any]]:
    sources: Mapping[str, Any] = read_yaml(shipped("resources/sources.yaml"))["sources"]
    return sources


def cached_file(name: str, *, url: str, sha256: str, mirror: StrPath | None) -> Path:
    """Checked at each use. A mirror's file is read where it is."""
    home = os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
    places = [
        *([] if mirror is None else [Path(mirror, name)]),
        Path(home, "msa-debias", sha256[:16], name),
    ]
    if (path := next(filter(Path.is_file, places), None)) is None:
        fetch_file(name, path := places[-1], url=url, checksum=sha256, mirror=mirror)
    verify(path, sha256)
    return path
