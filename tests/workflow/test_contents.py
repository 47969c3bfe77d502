"""Records and content decide what reruns, and never a date or Snakemake's own folder."""

import json
import os
import shutil
from pathlib import Path

import pandas as pd
import pytest
from support import DEMO, Project, random_model, tables_of

from msa_debias.core.files import sha256
from msa_debias.workflow.records import file_hashes
from msa_debias.workflow.records.provenance import Provenance

TRIPLETS, SCORING = "resources/demo/triplets.json", "score_model mine original"
YESTERDAY = 1_700_000_000
LOSS = "results/demo/models/bert-tiny/loss"


def replace_with_older(path, content):
    """As `cp -p` does: in place, and with an earlier date."""
    Path(path).write_bytes(content)
    os.utime(path, (YESTERDAY, YESTERDAY))


def heavy(jobs):
    return {job for job in jobs if job.startswith(("train", "fit_", "score_", "embed", "sentence"))}


def test_a_large_file_is_hashed_again_only_after_it_was_written_to(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    hashed = []
    monkeypatch.setattr(file_hashes, "sha256", lambda path: hashed.append(path) or sha256(path))
    replace_with_older("a", b"1" * file_hashes.LARGE_FILE_BYTES)
    assert file_hashes.hashes_of("a") == file_hashes.hashes_of("a") == {".": sha256("a")}
    assert len(hashed) == 1
    replace_with_older("a", b"2" * file_hashes.LARGE_FILE_BYTES)
    assert file_hashes.hashes_of("a") == {".": sha256("a")}


@pytest.fixture
def copied(demo, tmp_path):
    """The finished demo in another place, with new dates and without `.snakemake/`."""
    project = Project(tmp_path)
    shutil.copytree(demo.folder / "downloads", project.folder / "downloads")
    for path in sorted((demo.folder / "results/demo").rglob("*"), reverse=True):
        if path.is_file():
            (copy := project.folder / path.relative_to(demo.folder)).parent.mkdir(
                parents=True, exist_ok=True
            )
            shutil.copyfile(path, copy)
    return project


def test_a_copied_study_has_nothing_to_do_even_without_its_downloads_and_caches(copied):
    (copied.folder / "results/demo/embeddings/bert-tiny.safetensors").touch()
    assert copied.planned(*DEMO) == set()
    for name in ("downloads", "results/demo/embeddings", "results/demo/states"):
        shutil.rmtree(copied.folder / name)
    assert copied.planned(*DEMO) == set()


def test_a_download_that_is_fetched_again_outdates_none_of_its_readers(copied):
    shutil.rmtree(copied.folder / "downloads")
    jobs = copied.planned(*DEMO, copied.overlay(settings={"rlace": {"rank": 2}}))
    assert heavy(jobs) == {"fit_eraser bert-tiny rlace", "score_eraser bert-tiny rlace"}


def test_a_setting_counts_when_what_it_made_was_deleted(copied):
    shutil.rmtree(copied.folder / "results/demo/sentences")
    jobs = copied.planned(*DEMO, copied.overlay(sentences={"max_per_word": 7}))
    assert {"sentences", "train bert-tiny loss"} <= jobs


@pytest.mark.parametrize("content", [None, "", "[]", '{"format": "msa-debias/record/1"'])
@pytest.mark.system
def test_an_output_without_a_readable_record_is_made_again(copied, content):
    record = copied.folder / "results/demo/records/models/bert-tiny/loss.json"
    record.unlink() if content is None else record.write_text(content)
    assert heavy(copied.planned(*DEMO)) == {"train bert-tiny loss", "score_model bert-tiny loss"}


def trained_alpha(project, output=LOSS):
    provenance = Provenance.load(project.folder / "results/demo/provenance.json")
    return provenance.made_by[output].arguments["method"]["settings"]["alpha"], provenance.kept


def test_a_changed_setting_trains_again_or_the_provenance_says_that_it_did_not(copied):
    overlay, weights = (
        copied.overlay(settings={"loss": {"alpha": 0.9}}),
        f"{LOSS}/model.safetensors",
    )
    before = sha256(copied.folder / weights)
    (copied.folder / "results/demo/provenance.json").unlink()
    copied.snakemake("table1", *DEMO, overlay, "--rerun-triggers", "mtime")
    alpha, kept = trained_alpha(copied)
    assert (alpha, LOSS in kept, sha256(copied.folder / weights)) == (0.2, True, before)

    output = copied.snakemake("table1", *DEMO, overlay)
    assert "before: method.settings.alpha=0.2 now: method.settings.alpha=0.9" in output
    assert trained_alpha(copied) == (0.9, [])
    assert sha256(copied.folder / weights) != before


@pytest.mark.system
def test_touch_accepts_what_is_there(copied):
    overlay = copied.overlay(settings={"loss": {"alpha": 0.9}})
    copied.snakemake(*DEMO, overlay, "--touch")
    assert copied.planned(*DEMO, overlay) == set()
    copied.snakemake("provenance", "--force", *DEMO, overlay)
    assert Provenance.load(copied.folder / "results/demo/provenance.json").made_by[LOSS].touched


def test_a_setting_that_becomes_a_sweep_trains_only_its_new_values(copied):
    overlay = copied.overlay(settings={"loss": {"alpha": [0.5, 0.2]}})
    assert heavy(copied.planned(*DEMO, overlay)) == {
        "train bert-tiny loss+alpha-0.5",
        "score_model bert-tiny loss+alpha-0.5",
    }
    assert not (copied.folder / f"{LOSS}+alpha-0.2").exists()

    overlay = copied.overlay(settings={"loss": {"alpha": [0.2]}})
    before = pd.read_csv(copied.folder / "results/demo/tables/metrics.csv")
    assert "rule train" not in copied.snakemake("table1", *DEMO, overlay)
    after = pd.read_csv(copied.folder / "results/demo/tables/metrics.csv")
    pd.testing.assert_frame_equal(after.replace("loss+alpha-0.2", "loss"), before)
    assert trained_alpha(copied, f"{LOSS}+alpha-0.2") == (0.2, [])
    assert copied.planned("table1", *DEMO, overlay) == set()


def test_a_renamed_run_only_writes_its_tables_again(copied):
    (copied.folder / "results/demo").rename(copied.folder / "results/other")
    jobs = copied.planned(*DEMO, "--config", "name=other")
    assert "table table1" in jobs
    assert heavy(jobs) == set()


def test_forcing_a_table_makes_it_again(copied):
    assert copied.planned("table1", "--force", *DEMO) == {
        *("table1", "table table1", "metrics", "provenance")
    }


def test_a_replaced_eraser_gets_no_provenance(copied):
    erasers = copied.folder / "results/demo/erasers/bert-tiny"
    shutil.copyfile(erasers / "rlace.safetensors", erasers / "inlp.safetensors")
    output = copied.snakemake("table1", *DEMO, succeeds=False)
    assert "inlp.safetensors is not what its job wrote" in output


def test_the_same_weights_give_the_same_table_under_any_name_and_with_any_threads(
    demo, project, tiny_folder
):
    shutil.copytree(tiny_folder, project.folder / "copy")
    overlay = project.overlay(models=["copy"], methods=["inlp", "rlace"], threads=2)
    project.snakemake("table1", "results/demo/tables/settings.md", *DEMO, overlay)
    usual, copy = (
        pd.read_csv(run.folder / "results/demo/tables/metrics.csv").query("method != 'loss'")
        for run in (demo, project)
    )
    pd.testing.assert_frame_equal(copy.assign(model="bert-tiny"), usual.reset_index(drop=True))
    assert tables_of(project.folder)["settings.md"].count(b"mean moved") == 2
    provenance = Provenance.load(project.folder / "results/demo/provenance.json")
    threads = {making.function: making.threads for making in provenance.made_by.values()}
    assert (threads["embed_words"], threads["fit_eraser"]) == (1, 1)
    assert provenance.made_by["results/demo/scores/copy/original.parquet"].threads == 2
    assert provenance.processor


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
@pytest.mark.system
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


@pytest.mark.system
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
    assert overall("table1")[0]["lms"] != before["lms"]
