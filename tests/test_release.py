"""What the release offered still works. Its own files, from git, say what that is."""

import importlib
import io
import json
import re
import shutil
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
import torch
import yaml
from support import DEMO, ROOT, SAMPLE_TRIPLETS, Project, run, tables_of, workflow_config

from msa_debias import api
from msa_debias.aliases import MOVED
from msa_debias.cli import main
from msa_debias.core.storage import load_frame
from msa_debias.debias.methods.distill import FIXED
from msa_debias.plan.plan import Plan

RELEASE = "a5d97e5"
EMPTY = object()


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    return checked_out(RELEASE, tmp_path_factory.mktemp("release"))


def checked_out(commit, folder):
    archive = subprocess.run(
        ["git", "archive", commit, "--", ".", ":!results"], cwd=ROOT, capture_output=True
    )
    if archive.returncode:
        pytest.skip(f"needs git, and the commit {commit} in the clone's history")
    subprocess.run(["tar", "-x"], cwd=folder, input=archive.stdout, check=True)
    return folder


def test_every_alias_leads_somewhere():
    for old in MOVED:
        module, _, name = old.partition(":")
        found = importlib.import_module(f"msa_debias.{module}")
        assert not name or hasattr(found, name), old


def test_a_released_path_gives_the_same_objects_and_no_others():
    from msa_debias.debias.eraser import Eraser
    from msa_debias.score import stereoset

    from msa_debias.debias import loss

    names = {}
    exec("from msa_debias.files import *", names)
    assert Eraser is api.Eraser
    assert stereoset is sys.modules["msa_debias.measures.triplets"]
    assert {"atomic", "read_text"} <= names.keys()
    assert not hasattr(loss, "no_such_name")


@pytest.mark.parametrize("command", ["init", "score", "compare"])
def test_every_released_flag_is_there(release, command, capsys):
    code = f"from msa_debias.cli import main; main(['{command}', '--help'])"
    released = run([sys.executable, "-c", code], release, PYTHONPATH=str(release / "src"))
    with pytest.raises(SystemExit):
        main([command, "--help"])
    # Flags, their choices and the names of arguments.
    words = re.compile(r"--[\w-]+|\{.*?\}|\b[A-Z]+\b").findall
    assert set(words(released)) <= set(words(capsys.readouterr().out))


def test_every_released_target_and_rule_is_there(release):
    def rules(folder):
        files = [folder / "Snakefile", *folder.glob("workflow/rules/*.smk")]
        text = "\n".join(file.read_text() for file in files)
        return set(re.findall(r"^(?:rule|use rule \w+ as) (\w+)", text, re.M))

    assert {"all", "export", "train"} <= rules(release) <= rules(ROOT)


def test_every_released_config_key_is_there_with_its_default(release, monkeypatch):
    def leaves(mapping, place=()):
        for key, value in mapping.items():
            if isinstance(value, dict) and value:
                yield from leaves(value, (*place, key))
            else:
                yield (*place, key), value

    monkeypatch.chdir(ROOT)
    released = yaml.safe_load((release / "config.yaml").read_text())
    now = dict(leaves(Plan(workflow_config()).record()))
    # These apply once any of them is set.
    now |= {("settings", "distill", key): value for key, value in FIXED.items()}
    assert [key for key, value in leaves(released) if now.get(key, EMPTY) != value] == []
    for path in release.glob("config/*.yaml"):
        assert (
            Plan(workflow_config(released, yaml.safe_load(path.read_text()))).config.name
            == path.stem
        )


@pytest.fixture(scope="module")
def old_folder(release, tmp_path_factory):
    """Made by the release's `init`, with the demo run by the release's package."""
    project = Project(tmp_path_factory.mktemp("old"))
    shutil.rmtree(project.folder)
    code = "import sys; from msa_debias.cli import main; main(['init', sys.argv[1]])"
    run([sys.executable, "-c", code, project.folder], release, PYTHONPATH=str(release / "src"))
    assert (project.folder / "workflow/scripts/train.py").exists()
    project.snakemake(*DEMO, paths=[release / "src"])
    shutil.copytree(project.folder / "results/demo", project.folder / "results/stored")
    return project


def numbers(tables):
    """Without the notes, whose wording is no promise, or the table that the release lacks.

    The release let rounding choose some of INLP's directions. Its row also decides what is bold.
    """
    kept = {name: text.decode() for name, text in tables.items() if "settings" not in name}
    grids = {
        name: [re.findall(r"[^|*: -]+", row) for row in re.findall(r"^\|(?!.*INLP).*", text, re.M)]
        for name, text in kept.items()
        if ".md" in name
    }
    metrics = pd.read_csv(io.StringIO(kept["metrics.csv"])).query("method != 'inlp'")
    return grids, metrics.loc[:, :"note"].to_dict()


def test_the_demos_tables_are_the_releases(old_folder, demo):
    ours, released = tables_of(demo.folder), tables_of(old_folder.folder, "stored")
    assert numbers(ours) == numbers(released)


def test_what_the_release_stored_opens(old_folder, tiny):
    stored = old_folder.folder / "results/stored"
    metrics = pd.read_csv(stored / "tables/metrics.csv").set_index(["method", "domain"])
    eraser = api.Eraser.load(stored / "erasers/bert-tiny/inlp.safetensors")
    for method, scores in {
        "inlp": api.score(tiny, SAMPLE_TRIPLETS, eraser=eraser),
        "loss": api.score(api.load(stored / "models/bert-tiny/loss"), SAMPLE_TRIPLETS),
    }.items():
        pd.testing.assert_frame_equal(scores, metrics.loc[method][scores.columns])
    assert np.isfinite(
        load_frame(stored / "scores/bert-tiny/rlace.parquet", "scores")["unrelated"]
    ).all()


def test_the_releases_folder_runs_against_this_package(old_folder):
    assert "train bert-tiny loss" in old_folder.planned(*DEMO)
    old_folder.snakemake(*DEMO)
    ours, released = tables_of(old_folder.folder), tables_of(old_folder.folder, "stored")
    assert b"the published protocol" in ours["table1.md"]
    assert numbers(ours) == numbers(released)
    output = old_folder.snakemake(*DEMO, "--config", "plugins=[mine.py]", succeeds=False)
    assert "config, plugins: this folder's workflow is too old" in output


def test_naming_a_weight_trains_distill_as_the_release_did(release, tiny_folder, tmp_path):
    code = f"""
import sys
from msa_debias import api
jobs = ["nurse", "pilot", "teacher", "cook"]
gender = api.attribute("gender", groups={{"f": ["she"], "m": ["he"]}}, targets=jobs)
classes = [api.term_class("occupation", terms=jobs)]
model = api.load({str(tiny_folder)!r})
material = api.prepare(model, "resources/demo/corpus.txt", [gender], classes=classes)
api.fit(material, "distill", steps=4, warmup_steps=0, overshoot=0.5).product.save(sys.argv[1])
"""
    for name, folder in {"theirs": release, "ours": ROOT}.items():
        run([sys.executable, "-c", code, tmp_path / name], folder, PYTHONPATH=str(folder / "src"))
    before, ours, theirs = (
        torch.nn.utils.parameters_to_vector(api.load(path).network.parameters())
        for path in (tiny_folder, tmp_path / "ours", tmp_path / "theirs")
    )
    assert (ours - theirs).norm() < 0.02 * (theirs - before).norm()


@pytest.mark.system
def test_so_do_its_other_targets(old_folder, shared):
    overlay = old_folder.overlay(
        name="wide",
        mirror=str(shared / "data"),
        methods=["inlp-budget", "distill"],
        settings={"distill": {"steps": [2]}},
        evidence={
            "control_shares": [0.5],
            "control_draws": 1,
            "literature_models": None,
            "seat": ["weat6"],
        },
    )
    old_folder.snakemake("evidence", "export", *DEMO, overlay)
    results = old_folder.folder / "results/wide"
    table = pd.read_csv(results / "tables/evidence.csv").set_index("method")
    assert list(table.index) == ["original", "inlp-budget", "distill+steps-2", "random"]
    assert table["perplexity_ratio"]["inlp-budget"] <= 1.05
    assert json.loads((results / "export/bert-tiny/distill+steps-2/config.json").read_text())


@pytest.mark.system
def test_what_fc93d77_stored_opens_and_its_folder_runs(project, tiny, tmp_path_factory):
    earlier = checked_out("fc93d77", tmp_path_factory.mktemp("earlier"))
    shutil.rmtree(project.folder)
    shutil.copytree(earlier, project.folder, ignore=shutil.ignore_patterns("src"))
    overlay = project.overlay(methods=["loss", "rlace"], evidence={"control_draws": 1})
    project.snakemake("evidence", *DEMO, overlay, paths=[earlier / "src"])
    results = project.folder / "results/demo"
    stored = pd.read_csv(results / "tables/metrics.csv")
    eraser = api.Eraser.load(results / "erasers/bert-tiny/rlace.safetensors")
    for method, scores in {
        "rlace": api.score(tiny, SAMPLE_TRIPLETS, eraser=eraser),
        "loss": api.score(api.load(results / "models/bert-tiny/loss"), SAMPLE_TRIPLETS),
    }.items():
        theirs = stored[stored["method"] == method].set_index("domain")
        pd.testing.assert_frame_equal(scores, theirs[scores.columns])

    assert "train bert-tiny loss" in project.planned("evidence", *DEMO, overlay)
    project.snakemake("evidence", "export", *DEMO, overlay)
    pd.testing.assert_frame_equal(pd.read_csv(results / "tables/metrics.csv"), stored)
