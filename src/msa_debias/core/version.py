"""The version of the code that is running."""

import hashlib
from functools import cache
from importlib import metadata
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
_SOURCE_SUFFIXES = (".py", ".j2")


@cache
def code_version() -> str:
    """Return the release's number and a hash of the library's sources, as in `0.2.0+1a2b3c4d5e6f`.

    A clone and a wheel of the same code give the same version, and any edit gives another.
    """
    digest = hashlib.sha256()
    for name in sorted(path.relative_to(_PACKAGE).as_posix() for path in _PACKAGE.rglob("*")):
        # A wheel keeps its copy of the workflow in `template`.
        if name.endswith(_SOURCE_SUFFIXES) and not name.startswith("template/"):
            digest.update(name.encode() + (_PACKAGE / name).read_bytes().replace(b"\r\n", b"\n"))
    return f"{metadata.version('msa-debias')}+{digest.hexdigest()[:12]}"
