"""Content decides what reruns, and never a time stamp."""

import json
import os
import shutil
from pathlib import Path

import pandas as pd
import pytest
from support import DEMO, Project, random_model

from msa_debias.core.files import sha256
from msa_debias.workflow import contents

TRIPLETS, SCORING = "resources/demo/triplets.json", "score_model mine original"
YESTERDAY = 1_700_000_000


def replace_with_older(path, content):
    """As `cp -p` does: in place, and with an earlier date."""
    Path(path).write_bytes(content)
    os.utime(path, (YESTERDAY, YESTERDAY))


@pytest.fixture
def hashed(tmp_path, monkeypatch):
    """The files that get hashed, in an empty working directory."""
    monkeypatch.chdir(tmp_path)
    files = []
    monkeypatch.setattr(contents, "sha256", lambda path: files.append(path) or sha256(path))
    return files


def age(path):
    return Path(contents.marker_of(path)).stat().st_mtime_ns


def test_a_file_is_hashed_by_its_first_job_and_then_only_when_it_may_have_changed(hashed):
    replace_with_older("a", b"one")
    first = age("a")
    assert hashed == []
    assert contents.hashes_of("a") == contents.hashes_of("a") == {"a": sha256("a")}
    assert (age("a"), hashed) == (first, ["a"])
    Path("a").touch()
    assert (age("a"), age("a"), hashed) == (first, first, ["a", "a"])
    replace_with_older("a", b"two")
    assert age("a") > first


def test_a_folder_changes_with_any_file_and_only_that_one_is_hashed(hashed):
    Path("m").mkdir()
    replace_with_older("m/weights", b"large")
    contents.hashes_of("m")
    first = age("m")
    replace_with_older("m/config", b"small")
    assert age("m") > first
    assert hashed == ["m/weights", "m/config"]


def test_a_download_that_arrives_or_is_deleted_outdates_nothing(hashed):
    first = age("a")
    Path("a").write_text("one")
    contents.hashes_of("a")
    Path("a").unlink()
    assert age("a") == first == 0


@pytest.fixture(scope="module")
def finished(tmp_path_factory, tiny):
    project = Project(tmp_path_factory.mktemp("contents"))
    tiny.save(project.folder / "mine")
    project.overlay(models=["mine"], methods=["rlace"], checkpoints={"mine": {"folder": "mine"}})
    project.snakemake("table1", *DEMO, "overlay.yaml")
    return project


def test_a_first_run_may_name_a_file_as_its_target(tmp_path):
    project = Project(tmp_path)
    assert "sentences" in project.planned("results/demo/embeddings/bert-tiny.safetensors", *DEMO)


@pytest.fixture
def planned(finished):
    return lambda: finished.planned("table1", *DEMO, "overlay.yaml")


@pytest.mark.parametrize(
    ("name", "reruns", "keeps"),
    [
        (TRIPLETS, SCORING, "sentences"),
        ("resources/demo/corpus.txt", "sentences", SCORING),
        ("resources/demo/wordlists/traits.txt", "sentences", SCORING),
        ("mine/config.json", "embeddings mine", "sentences"),
    ],
)
def test_an_older_file_reruns_what_reads_it_until_it_is_put_back(
    finished, planned, name, reruns, keeps
):
    path = finished.folder / name
    before = path.read_bytes()
    replace_with_older(path, before + b"\n")
    jobs = planned()
    path.write_bytes(before)
    assert {reruns, "table table1", "provenance"} <= jobs
    assert keeps not in jobs
    assert planned() == set()


def test_touched_files_rerun_nothing(finished, planned):
    for folder in ("mine", "resources"):
        for path in [finished.folder / folder, *(finished.folder / folder).rglob("*")]:
            path.touch()
    assert planned() == set()


@pytest.mark.system
def test_tables_and_provenance_follow_the_files_that_were_moved_in(finished, tiny, tmp_path):
    def overall(*targets, **options):
        output = finished.snakemake(
            *targets, *DEMO, "overlay.yaml", "--config", "methods=[]", "name=moved", **options
        )
        return pd.read_csv(results / "tables/metrics.csv").iloc[0], output

    results, triplets = finished.folder / "results/moved", finished.folder / TRIPLETS
    assert overall("table1")[0]["lms"] == pytest.approx(77.1, abs=0.05)
    text = triplets.read_text()
    for old, new in [("stereotype", "x"), ("unrelated", "stereotype"), ("x", "unrelated")]:
        text = text.replace(f'"{old}"', f'"{new}"')
    replace_with_older(triplets, text.encode())
    before = overall("table1")[0]
    assert before["lms"] == pytest.approx(22.9, abs=0.05)
    record = json.loads((results / "provenance.json").read_text())
    read = record["read_for"]["results/moved/scores/mine/original.parquet"]
    assert read[TRIPLETS] == record["inputs"][TRIPLETS] == sha256(triplets)

    random_model(tiny.tokenizer, "bert").save(tmp_path / "other")
    for file in (tmp_path / "other").iterdir():
        os.utime(file, (YESTERDAY, YESTERDAY))
        shutil.copy2(file, finished.folder / "mine")
    only_provenance = ["results/moved/provenance.json", "--allowed-rules", "provenance"]
    _, output = overall(*only_provenance, succeeds=False)
    assert "has changed since results/moved/scores/mine/original.parquet was made" in output
    assert overall("table1")[0]["lms"] != before["lms"]
