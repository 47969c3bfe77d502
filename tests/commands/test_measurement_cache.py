"""The cache of an original's measurements gives what a fresh run gives, or is not used."""

import shutil
from pathlib import Path

import pytest
from pandas.testing import assert_frame_equal
from support import flip_a_bit, truncate

from msa_debias import pipeline
from msa_debias.benchmarks.capability.facts import Facts
from msa_debias.commands.measurement_cache import cached_measures
from msa_debias.core.project import shipped
from msa_debias.models.loading import Runtime
from msa_debias.models.model import Loading


@pytest.fixture
def measure(tiny, tmp_path, monkeypatch):
    """It gives the rows, and whether they were measured anew."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    shutil.copy(shipped(Facts.Settings().facts), tmp_path / "facts.yaml")
    (tmp_path / "weights").write_text("1")

    def run(dtype="float32", **settings):
        asked, facts = [], Facts(Facts.Settings(**settings), [tmp_path / "facts.yaml"])
        rows = cached_measures(
            [facts],
            [tmp_path / "weights"],
            Runtime(False, Loading(dtype=dtype)),
            lambda own: asked.append(own) or pipeline.run_benchmarks(own, tiny.scorer()),
        )
        return rows["facts"], bool(asked)

    return run


def test_a_second_run_measures_nothing_and_has_the_same_rows(measure):
    (first, is_fresh), (second, is_fresh_again) = measure(), measure()
    assert (is_fresh, is_fresh_again) == (True, False)
    assert_frame_equal(first.table, second.table)
    assert list(first.scoring.notes) == list(second.scoring.notes)


@pytest.mark.parametrize("file", ["weights", "facts.yaml"])
def test_a_changed_file_is_measured_anew(measure, tmp_path, file):
    measure()
    (tmp_path / file).write_text((tmp_path / file).read_text() + "\n# changed\n")
    assert measure()[1]


@pytest.mark.parametrize("change", [{"dtype": "bfloat16"}, {"facts": "other.yaml"}])
def test_and_so_are_other_settings(measure, change):
    measure()
    assert measure(**change)[1]


def test_a_cache_that_cannot_be_written_costs_only_time(measure, tmp_path):
    (tmp_path / "cache").write_text("a file")
    assert [measure()[1] for _ in range(2)] == [True, True]


def test_another_version_of_the_code_measures_anew(measure, monkeypatch):
    measure()
    monkeypatch.setattr(
        "msa_debias.commands.measurement_cache.code_version", lambda: "0.1.0+upgraded"
    )
    assert measure()[1]


@pytest.mark.parametrize("pattern", ["*.parquet", "*.checksum"])
@pytest.mark.parametrize("spoil", [truncate, flip_a_bit, Path.unlink])
def test_a_damaged_file_is_measured_again_and_mended(measure, tmp_path, pattern, spoil):
    first, _ = measure()
    (file,) = (tmp_path / "cache").rglob(pattern)
    spoil(file)
    second, is_fresh = measure()
    assert_frame_equal(first.table, second.table)
    assert (is_fresh, measure()[1]) == (True, False)
