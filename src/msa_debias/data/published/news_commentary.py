"""Download News-Commentary v11 (Barrault et al. 2020).

It is an earlier release of the thesis's corpus. Its only stable address is a large git repository,
of which it is a small part.
"""

import hashlib
import os
import subprocess
import tarfile
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path
from tempfile import TemporaryDirectory

from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath, write_text
from msa_debias.core.progress import progress

NEWS = "news-commentary-v11"
"""The name of the corpus in a config."""
IN_A_MIRROR = f"corpus/{NEWS}.tgz"
FILES = "es-en/*.en"
STALLED_SECONDS = 60


@dataclass(frozen=True)
class Pin:
    """Where the corpus is published, and the checksum that it must have."""

    repository: str
    commit: str
    sha256: str
    """The hash of the files, joined in the byte order of their names."""


PUBLISHED = Pin(
    "https://github.com/a-rios/CorefMT",
    "343234f686a7e03502c4460e2a3ccb9c78768d9d",
    "11758138f0f91dab5f4b727f0f11944bcf32deb255a5466f8338992a7f11d0d2",
)


def fetch_news(out: StrPath, mirror: StrPath | None = None, pin: Pin = PUBLISHED) -> None:
    """Write the corpus to `out` with one sentence a line, and with Moses's tokenisation undone."""
    from sacremoses import MosesDetokenizer

    origin = pin.repository if mirror is None else Path(mirror, IN_A_MIRROR)
    files = _read_archive(origin, pin) if isinstance(origin, Path) else _read_repository(pin)
    joined = b"".join(files[name] for name in sorted(files, key=os.fsencode))
    seen = hashlib.sha256(joined).hexdigest()
    if seen != pin.sha256:
        raise InputError(
            f"Checksum mismatch for the {len(files):,} files {FILES} of {origin}: expected "
            f"{pin.sha256}, got {seen}. Take them from commit {pin.commit} of {pin.repository}."
        )
    moses = MosesDetokenizer("en")
    lines = progress(joined.splitlines(), NEWS, "lines")
    write_text(out, "".join(f"{moses.detokenize(line.decode().split())}\n" for line in lines))


def _read_archive(archive: Path, pin: Pin) -> dict[str, bytes]:
    """Return the contents of the corpus's files in a mirror's archive, by name."""
    try:
        with tarfile.open(archive) as packed:
            return {
                member.name: file.read()
                for member in packed
                if fnmatch(member.name, FILES) and (file := packed.extractfile(member))
            }
    except (OSError, EOFError, tarfile.TarError) as error:
        raise InputError(
            f"Cannot read {archive} ({type(error).__name__}). Pack the files {FILES} of "
            f"{pin.repository} into it, or unset `mirror`."
        ) from None


def _read_repository(pin: Pin) -> dict[str, bytes]:
    """Return the contents of the corpus's files in the repository, by name.

    A sparse clone fetches only these files, as the whole repository has 2.7 GB.
    """
    steps = [
        ["init"],
        ["remote", "add", "origin", pin.repository],
        ["sparse-checkout", "set", "--no-cone", f"/{FILES}"],
        ["fetch", "--depth=1", "--filter=blob:none", "origin", pin.commit],
        ["-c", "core.autocrlf=false", "checkout", "FETCH_HEAD"],
    ]
    # Within a git hook, these would point every step at the user's own repository.
    git_locations = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")
    environment = {key: value for key, value in os.environ.items() if key not in git_locations} | {
        "GIT_TERMINAL_PROMPT": "0",
        "GIT_HTTP_LOW_SPEED_LIMIT": "1",
        "GIT_HTTP_LOW_SPEED_TIME": str(STALLED_SECONDS),
    }
    with TemporaryDirectory() as folder:
        try:
            for step in steps:
                command = ["git", "-C", folder, *step]
                subprocess.run(command, env=environment, check=True, capture_output=True, text=True)
        except (FileNotFoundError, subprocess.CalledProcessError) as error:
            cause = " ".join(getattr(error, "stderr", "git is not installed").split())
            raise InputError(
                f"Cannot download {NEWS} from {pin.repository} ({cause}). Check git and the "
                f"connection, or set `mirror` to a folder that holds {IN_A_MIRROR}."
            ) from None
        paths = Path(folder).glob(FILES)
        return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
