"""What the release offered still works. Its own files, from git, say what that is."""

import re
import shutil
import subprocess
import sys

import pandas as pd
import pytest
import yaml
from support import DEMO, ROOT, SAMPLE_TRIPLETS, Project, run, workflow_config

from msa_debias import api, plugins
from msa_debias.benchmarks.rows import load_measures
from msa_debias.cli import main
from msa_debias.core.diagnostics import Diagnostics
from msa_debias.core.migrations import migrated_config
from msa_debias.workflow.plan import Plan
from msa_debias.workflow.provenance import Provenance

FIRST, RELEASE = "a5d97e5", "fc93d77"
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


@pytest.mark.parametrize("command", ["init", "score", "compare", "measure", "debias"])
def test_every_released_flag_is_there(release, command, capsys):
    code = f"from msa_debias.cli import main; main(['{command}', '--help'])"
    released = run([sys.executable, "-c", code], release, PYTHONPATH=str(release / "src"))
    with pytest.raises(SystemExit):
        main([command, "--help"])
    # Flags, their choices and the names of arguments.
    words = re.compile(r"--[\w-]+|\{.*?\}|\b[A-Z]+\b").findall
    assert set(words(released)) <= set(words(capsys.readouterr().out))


def test_every_released_config_key_is_there_with_its_default(release, monkeypatch):
    def leaves(mapping, place=()):
        for key, value in mapping.items():
            if isinstance(value, dict) and value:
                yield from leaves(value, (*place, key))
            else:
                yield (*place, key), value

    monkeypatch.chdir(ROOT)
    released = yaml.safe_load((release / "config.yaml").read_text())
    # A null of the config is resolved in the record.
    now = dict(leaves(Plan(workflow_config()).record())) | dict(leaves(workflow_config()))

    changed = [
        key for key, value in leaves(migrated_config(released)) if now.get(key, EMPTY) != value
    ]
    assert changed == [("settings", "distill", "steps")]
    assert "`settings.distill.steps`" in (ROOT / "CHANGELOG.md").read_text(encoding="utf-8")
    for path in (one for one in release.glob("config/*.yaml") if one.stem != "plugins"):
        assert (
            Plan(workflow_config(released, yaml.safe_load(path.read_text()))).config.name
            == path.stem
        )


def test_every_released_target_and_name_is_there(release):
    def targets(folder):
        return set(re.findall(r"^rule (\w+)", (folder / "Snakefile").read_text(), re.M))

    assert {"all", "export"} <= targets(release) <= targets(ROOT)
    for module in (api, plugins):
        source = (release / "src" / f"{module.__name__.replace('.', '/')}.py").read_text()
        names = re.findall(r'"(\w+)",', source.partition("__all__")[2].partition("]")[0])
        assert len(names) > 10
        assert [name for name in names if not hasattr(module, name)] == []


def earlier_study(source, parent):
    """As that commit's `init` made it."""
    project = Project(parent)
    shutil.rmtree(project.folder)
    shutil.copytree(source, project.folder, ignore=shutil.ignore_patterns("src", "tests", "*.md"))
    return project


def upgrade(project):
    """The step that the message and the changelog give."""
    output = project.snakemake(*DEMO, succeeds=False)
    assert "Move `Snakefile` and `workflow/` out of it, and run `msa-debias init .`" in output
    assert "Traceback" not in output
    (project.folder / "Snakefile").unlink()
    shutil.rmtree(project.folder / "workflow")
    main(["init", str(project.folder)])


@pytest.mark.parametrize("commit", [FIRST, RELEASE])
def test_an_earlier_study_stops_with_its_upgrade_step_and_then_plans(commit, tmp_path):
    (tmp_path / "source").mkdir()
    project = earlier_study(checked_out(commit, tmp_path / "source"), tmp_path)
    upgrade(project)
    assert "train bert-tiny loss" in project.planned("evidence", *DEMO)


@pytest.mark.system
@pytest.mark.parametrize("commit", [FIRST, RELEASE])
def test_what_an_earlier_release_stored_opens_and_is_made_again_alike(commit, tiny, tmp_path):
    (source := tmp_path / "source").mkdir()
    project = earlier_study(checked_out(commit, source), tmp_path)
    overlay = project.overlay(methods=["loss", "rlace"], evidence={"control_draws": 1})
    project.snakemake("evidence", *DEMO, overlay, paths=[source / "src"])
    results = project.folder / "results/demo"
    stored = pd.read_csv(results / "tables/metrics.csv").loc[:, :"terms"]
    eraser = api.Eraser.load(results / "erasers/bert-tiny/rlace.safetensors")
    for method, scores in {
        "rlace": api.score(tiny, SAMPLE_TRIPLETS, eraser=eraser),
        "loss": api.score(api.load(results / "models/bert-tiny/loss"), SAMPLE_TRIPLETS),
    }.items():
        theirs = stored[stored["method"] == method].set_index("domain")
        pd.testing.assert_frame_equal(scores, theirs[scores.columns])
    rows = load_measures(
        results / "scores/bert-tiny/loss.parquet", results / "measures/bert-tiny/loss/core"
    )
    assert rows.keys() == {"stereoset", "swaps", "perplexity", "facts"}
    assert Diagnostics.load(results / "diagnostics/bert-tiny/rlace.json").rank == eraser.rank
    assert Provenance.load(results / "provenance.json").config["name"] == "demo"

    upgrade(project)
    project.snakemake("evidence", "export", *DEMO, overlay)
    pd.testing.assert_frame_equal(
        pd.read_csv(results / "tables/metrics.csv").loc[:, :"terms"], stored
    )
