"""`debias` loses nobody's work, and writes no damaged model unasked."""

import json
import shutil
import subprocess
import sys

import pytest
import torch
from support import ROOT
from tiny_models import saved_embedder

from msa_debias import api
from msa_debias.benchmarks.rows import save_measures
from msa_debias.commands.destination import Destination
from msa_debias.core.errors import InputError
from msa_debias.debias.method import Outcome
from msa_debias.debias.methods.distill import Distill
from msa_debias.debias.methods.pairing import Pairing


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def fits(monkeypatch, tiny_folder):
    """In place of training: seed 0 leaves the model as it is, and any other wrecks it."""
    seeds = []

    def fit(_, material):
        seeds.append(material.seed)
        model = api.load(tiny_folder)
        with torch.no_grad():
            model.network.cls.predictions.transform.dense.weight *= seeds[-1] == 0
        return Outcome(model, {"budget": "none"})

    monkeypatch.setattr(Distill, "fit", fit)
    return seeds


def test_a_damaged_model_is_written_only_if_asked_for(debias, fits, tiny_folder, tmp_path):
    record, out = debias(tiny_folder, "--seed", 1), tmp_path / "out"
    assert (record["verdict"], record["written"], record["status"]) == ("damaged", False, 3)
    assert sorted(path.name for path in out.iterdir()) == ["report.html", "report.json"]
    assert "--strength 0.25,0.5" in record["errors"]

    record = debias(tiny_folder, "--seed", 1, "--keep-damaged")
    assert (record["written"], record["status"], fits) == (True, 0, [1])
    assert "damaged in debiasing" in (out / "README.md").read_text()
    assert (out / "README.original.md").read_bytes() == (tiny_folder / "README.md").read_bytes()
    assert list(tmp_path.iterdir()) == [out]


@pytest.mark.system
def test_an_earlier_model_gives_way_only_to_one_that_is_kept(debias, fits, tiny_folder, tmp_path):
    debias(tiny_folder)
    earlier = contents(out := tmp_path / "out")
    with pytest.raises(SystemExit, match="add --overwrite"):
        debias(tiny_folder)
    for flags in ([], ["--keep-damaged", "--fail-on", "damaged"]):
        record = debias(tiny_folder, "--seed", 1, "--overwrite", *flags)
        assert (record["status"], contents(out)) == (3, earlier)
    assert len(list(tmp_path.glob(".out.unfinished/*/report/report.html"))) == 1

    # Another run's stages outlive this one.
    assert debias(tiny_folder, "--overwrite", "--set", "steps=4")["written"]
    assert debias(tiny_folder, "--seed", 1, "--overwrite", "--keep-damaged")["written"]
    assert fits == [0, 1, 0]

    (out / "thesis.tex").write_text("mine")
    with pytest.raises(SystemExit, match=r"did not write its thesis\.tex"):
        debias(tiny_folder, "--overwrite")


def test_a_killed_run_repeats_no_finished_stage(debias, fits, tiny_folder, tmp_path, monkeypatch):
    measured = []

    def counted(out, rows):
        measured.append(out.name)
        if len(measured) == 3:
            raise KeyboardInterrupt
        save_measures(out, rows)

    monkeypatch.setattr("msa_debias.pipeline.save_measures", counted)
    with pytest.raises(SystemExit, match="130"):
        debias(tiny_folder)
    assert not (tmp_path / "out").exists()
    assert debias(tiny_folder, "--fail-on", "unchanged")["status"] == 3
    assert measured[:4] == ["wikitext-openings", "countries", "blimp-cloze", "blimp-cloze"]
    assert (len(measured), fits) == (len(set(measured)) + 1, [0])
    assert (tmp_path / "out/model.safetensors").exists()


@pytest.mark.system
def test_a_change_in_a_subfolder_starts_afresh(debias, tmp_path, monkeypatch):
    def killed(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(Pairing, "fit", killed)
    settings = saved_embedder(tmp_path / "model") / "1_Pooling/config.json"
    for stages, pooling in [(1, "mean"), (1, "mean"), (2, "max")]:
        settings.write_text(
            json.dumps(json.loads(settings.read_text()) | {"pooling_mode": pooling})
        )
        with pytest.raises(SystemExit, match="130"):
            debias(tmp_path / "model")
        assert len(list(tmp_path.glob(".out.unfinished/*"))) == stages


def test_a_second_run_is_refused_until_the_first_is_killed(tmp_path):
    code = (
        "from pathlib import Path\n"
        "from msa_debias.commands.destination import Destination\n"
        f"with Destination(Path({str(tmp_path / 'out')!r}), [], False).claimed(): input('!')"
    )
    (link := tmp_path / "link").symlink_to("out")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", code], **pipes) as first:
        assert first.stdout.read(1) == b"!"
        for out in (tmp_path / "out", link):
            with pytest.raises(InputError, match="Another run is writing"):
                api.debias("any/model", out, overwrite=True)
        first.kill()
    with Destination(tmp_path / "out", [], overwrite=False).claimed():
        pass
    assert list(tmp_path.iterdir()) == [link]


def test_no_folder_of_other_work_is_replaced(tiny_folder, tmp_path):
    (work := tmp_path / "work").mkdir()
    (work / "thesis.tex").write_text("mine")
    (work / "report.json").write_text("[1]")
    (link := tmp_path / "link").symlink_to(work)
    shutil.copytree(tiny_folder, model := tmp_path / "models/mine")
    before = contents(tmp_path)
    for out in (work, link, model):
        with pytest.raises(InputError, match="exists, and is left as it is: this command did not"):
            api.debias("any/model", out, overwrite=True)
    with pytest.raises(InputError, match=r"holds .*mine, which is in use"):
        api.debias(model, model.parent, overwrite=True)
    assert contents(tmp_path) == before


def test_a_folder_with_a_report_of_version_1_is_ours(tmp_path):
    listing = (ROOT / "tests/formats/1/debiased-files.txt").read_text().split()
    for name in listing:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    shutil.copy(ROOT / "tests/formats/1/report.json", tmp_path)
    (destination := Destination(tmp_path, [], overwrite=True)).require_free()
    (tmp_path / "notes.txt").touch()
    with pytest.raises(InputError, match=r"did not write its notes\.txt"):
        destination.require_free()


@pytest.mark.parametrize("out", ["file/out", "x" * 300, "/proc/out"])
def test_a_place_that_cannot_be_written_is_refused_before_the_work(tmp_path, out):
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match="Cannot write"):
        api.debias("any/model", tmp_path / out)
