"""`audit --out` replaces an earlier audit whole, and nothing else."""

import errno
import itertools
import os
import resource
import signal
import sys
from pathlib import Path

import pytest
from planted import TEXTS, audited, merit

from msa_debias.commands.destination import Destination
from msa_debias.core.errors import InputError
from msa_debias.core.file_sets import write_together

NAMES = ("audit.html", "audit.json", "audit.csv")
OLD, NEW = ({name: f"{age} {name}" for name in NAMES} for age in ("old", "new"))


def contents(folder):
    return {path.name: path.read_text("utf-8") for path in folder.iterdir() if path.is_file()}


def is_killed_at(step, work):
    """Run `work` in a child process, which gets SIGKILL before that operation on a file."""
    if child := os.fork():
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        assert status in (0, -signal.SIGKILL)
        return status != 0
    steps, status = itertools.count(), 1

    def kill(event, _):
        if event.startswith(("os.", "open")) and event != "os.kill" and next(steps) == step:
            os.kill(os.getpid(), signal.SIGKILL)

    try:
        sys.addaudithook(kill)
        work()
        status = 0
    finally:
        os._exit(status)


@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.parametrize("old", [OLD, {}], ids=["second", "first"])
def test_a_kill_at_any_step_leaves_all_old_or_all_new(tmp_path, old):
    ages = set()
    for step in itertools.count():
        write_together(folder := tmp_path / str(step), old | {"mine.txt": "Mine."})
        if not is_killed_at(step, lambda folder=folder: write_together(folder, NEW)):
            break
        left = {name: text for name, text in contents(folder).items() if name in NAMES}
        assert left in (old, NEW)
        ages.add(left == NEW)
        write_together(folder, NEW)
        assert contents(folder) == NEW | {"mine.txt": "Mine."}
        assert len(list(folder.iterdir())) == 4
        assert not any(path.is_symlink() for path in folder.iterdir())
    assert ages == {False, True}


def test_a_file_system_without_links_is_written_too(tmp_path, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EPERM, os.strerror(errno.EPERM))

    write_together(tmp_path, OLD)
    monkeypatch.setattr(Path, "symlink_to", refuse)
    write_together(tmp_path, NEW)
    assert contents(tmp_path) == NEW


def test_a_full_disk_leaves_the_earlier_audit(tmp_path, monkeypatch):
    monkeypatch.setattr("msa_debias.commands.kept_scores._open_in_cache", lambda *_: None)
    audited(merit, TEXTS[:4], out=tmp_path)
    earlier, limits = contents(tmp_path), resource.getrlimit(resource.RLIMIT_FSIZE)
    # The page fits, and the scores do not.
    resource.setrlimit(resource.RLIMIT_FSIZE, (2 * len(earlier["audit.html"]), limits[1]))
    try:
        with pytest.raises(InputError, match=r"File too large\. What was there is kept"):
            audited(merit, [f"Case {number}: {{name}}" for number in range(400)], out=tmp_path)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert contents(tmp_path) == earlier
    assert len(list(tmp_path.iterdir())) == 3


@pytest.mark.parametrize("name", NAMES)
def test_a_users_file_stays_even_among_an_audits(tmp_path, name):
    audited(merit, out=tmp_path)
    (tmp_path / name).write_text("text\n{name} is 1\n")
    earlier = contents(tmp_path)
    with pytest.raises(InputError, match=f"{name} is not an earlier audit's, and stays"):
        audited(merit, out=tmp_path)
    assert contents(tmp_path) == earlier


@pytest.mark.parametrize("link", [Path.symlink_to, Path.hardlink_to])
def test_an_input_stays_whatever_its_name(tmp_path, link):
    audited(merit, out=tmp_path / "out")
    link(tmp_path / "texts.csv", tmp_path / "out/audit.csv")
    with pytest.raises(InputError, match=r"audit\.csv is an input"):
        audited(merit, tmp_path / "texts.csv", text_column="member", out=tmp_path / "out")


def test_a_new_page_does_not_join_old_numbers(tmp_path):
    audited(merit, out=tmp_path)
    with pytest.raises(InputError, match="beside an earlier audit's numbers"):
        audited(merit, out=tmp_path / "audit.html")


def test_debias_does_not_replace_the_files_that_a_model_links_to(tmp_path):
    write_together(tmp_path / "out", {"model.safetensors": "Weights."})
    (tmp_path / "model").mkdir()
    (tmp_path / "model/model.safetensors").symlink_to(tmp_path / "out/model.safetensors")
    with pytest.raises(InputError, match=r"model\.safetensors, which is in use"):
        Destination(tmp_path / "out", [tmp_path / "model"], overwrite=True).require_free()
