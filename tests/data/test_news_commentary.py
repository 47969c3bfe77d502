import hashlib
import socket
import subprocess
import tarfile
import time
from dataclasses import replace

import pytest

from msa_debias.core.errors import InputError
from msa_debias.data.published.news_commentary import IN_A_MIRROR, Pin, fetch_news

# In byte order, which neither a locale's order nor that of writing is.
FILES = {
    "es-en/Z.es-en.en": "1929 or 1989 ? \n",
    "es-en/a--b.es-en.en": "The court &apos;s ( own ) &quot; rule &quot; , &#91; sic &#93; . \n",
    "es-en/ab.es-en.en": "São Paulo costs $ 5 . \n",
}
SENTENCES = '1929 or 1989?\nThe court\'s (own) "rule", [sic].\nSão Paulo costs $5.\n'
OTHERS = {"es-en/a.es-en.es": "Hola . \n", "de-en/a.en": "Not this . \n"}


@pytest.fixture
def repository(tmp_path):
    """Served on loopback. Its later commit changes a file, and other files' contents are lost."""
    folder = tmp_path / "served"

    def git(*words):
        author = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
        return subprocess.check_output(["git", "-C", folder, *author, *words], text=True).strip()

    for name, text in reversed((FILES | OTHERS).items()):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    for words in (["init"], ["add", "."], ["commit", "-m", "Pinned"]):
        git(*words)
    commit = git("rev-parse", "HEAD")
    (folder / "es-en/ab.es-en.en").write_text("Changed . \n")
    git("commit", "-am", "Later")
    for key in ("allowFilter", "allowAnySHA1InWant"):
        git("config", f"uploadpack.{key}", "true")
    # So a clone that asks for more than it needs fails.
    for blob in (git("rev-parse", f"HEAD:{name}") for name in OTHERS):
        (folder / ".git/objects" / blob[:2] / blob[2:]).unlink()
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    daemon = [f"{git('--exec-path')}/git-daemon", "--listen=127.0.0.1", f"--port={port}"]
    with subprocess.Popen([*daemon, "--export-all", f"--base-path={tmp_path}"]) as server:
        url = f"git://127.0.0.1:{port}/served"
        for _ in range(100):
            if not subprocess.run(["git", "ls-remote", url], capture_output=True).returncode:
                break
            time.sleep(0.05)
        yield Pin(url, commit, hashlib.sha256("".join(FILES.values()).encode()).hexdigest())
        server.terminate()


def test_only_the_pinned_files_are_fetched_whatever_git_is_set_to(
    repository, tmp_path, monkeypatch
):
    (tmp_path / "gitconfig").write_text("[core]\nautocrlf = true\n")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "gitconfig"))
    monkeypatch.setenv("GIT_DIR", str(tmp_path / "mine"))
    fetch_news(tmp_path / "out", pin=repository)
    assert (tmp_path / "out").read_text(encoding="utf-8") == SENTENCES
    assert not (tmp_path / "mine").exists()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"sha256": "0" * 64}, "mismatch for the 3 files"),
        ({"commit": "1" * 40}, "not our ref.*mirror"),
    ],
)
def test_other_contents_or_another_commit_leave_nothing(repository, tmp_path, change, cause):
    with pytest.raises(InputError, match=cause):
        fetch_news(tmp_path / "out", pin=replace(repository, **change))
    assert not (tmp_path / "out").exists()


def test_a_machine_without_git_is_told_so(repository, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(InputError, match="git is not installed"):
        fetch_news(tmp_path / "out", pin=repository)


def test_a_mirror_gives_the_same_unless_its_archive_is_cut(repository, tmp_path):
    (archive := tmp_path / IN_A_MIRROR).parent.mkdir()
    (tmp_path / "served/es-en/ab.es-en.en").write_text(FILES["es-en/ab.es-en.en"], "utf-8")
    with tarfile.open(archive, "w:gz") as packed:
        packed.add(tmp_path / "served/es-en", "es-en")
    fetch_news(tmp_path / "out", tmp_path, repository)
    assert (tmp_path / "out").read_text(encoding="utf-8") == SENTENCES
    archive.write_bytes(archive.read_bytes()[:150])
    with pytest.raises(InputError, match=r"Cannot read .*v11\.tgz"):
        fetch_news(tmp_path / "out", tmp_path, repository)
