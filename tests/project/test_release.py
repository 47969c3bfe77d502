"""What earlier releases documented still works, and what they wrote still opens.

Each release's own files are read from git. A config key may be retired, as long as a config that
has it still opens. If the key's value changed results, the changelog gives an upgrade step.
"""

import re
import shutil
import subprocess
import sys
from functools import cache

import pandas as pd
import pytest
import yaml
from support import DEMO, ROOT, SAMPLE_TRIPLETS, Project, run, workflow_config

from msa_debias import api, plugins
from msa_debias.benchmarks.rows import load_measures
from msa_debias.cli import main
from msa_debias.core.diagnostics import Diagnostics
from msa_debias.workflow.plan import Plan
from msa_debias.workflow.records.provenance import Provenance

FIRST = "a5d97e5"
SECOND = "fc93d77"
LATEST = "531662b"
RELEASES = [FIRST, SECOND, LATEST]
RETIRED_FLAGS = {"--budget"}
COMMANDS = ["init", "score", "compare", "measure", "debias", "audit"]
FIXED_WEIGHTS = (
    "overshoot",
    "fact_margin",
    "spread_weight",
    "keep_weight",
    "factual_weight",
    "ordinary_weight",
)
"""The settings of `distill` to which the first release's config gave values."""


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    """Return a function that gives the folder with a commit's files."""

    @cache
    def folder_of(commit):
        command = ["git", "archive", commit, "--", ".", ":!results"]
        archive = subprocess.run(command, cwd=ROOT, capture_output=True)
        if archive.returncode:
            pytest.skip(f"needs git, and the commit {commit} in the clone's history")
        folder = tmp_path_factory.mktemp(commit)
        subprocess.run(["tar", "-x"], cwd=folder, input=archive.stdout, check=True)
        return folder

    return folder_of


def without_fixed_weights(config_file):
    """Return a config's text after the changelog's upgrade step for `distill`."""
    with_a_value = rf"^ +({'|'.join(FIXED_WEIGHTS)}): (?!null).*\n"
    return re.sub(with_a_value, "", config_file.read_text(), flags=re.M)


def earlier_study(commit, source, parent):
    """Return a study folder as that release's `init` made it."""
    project = Project(parent)
    shutil.rmtree(project.folder)
    if commit == LATEST:
        code = f"from msa_debias.core.project import init; init({str(project.folder)!r})"
        run([sys.executable, "-c", code], source, PYTHONPATH=str(source / "src"))
    else:
        not_copied = shutil.ignore_patterns("src", "tests", "*.md")
        shutil.copytree(source, project.folder, ignore=not_copied)
    return project


def upgrade(commit, project):
    """Take the steps that the messages and the changelog give. The latest release needs none."""
    if commit == LATEST:
        return
    output = project.snakemake(*DEMO, succeeds=False)
    assert "Move `Snakefile` and `workflow/` out of it, and run `msa-debias init .`" in output
    assert "Traceback" not in output
    (project.folder / "Snakefile").unlink()
    shutil.rmtree(project.folder / "workflow")
    main(["init", str(project.folder)])
    config_file = project.folder / "config.yaml"
    config_file.write_text(without_fixed_weights(config_file))


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.system
def test_every_released_flag_and_choice_is_there(checkout, command, capsys):
    def flags_and_choices(text):
        choices = ",".join(re.findall(r"\{(\S*?)\}", text)).split(",")
        return {*re.findall(r"--\w[\w-]*\w", text), *filter(None, choices)}

    source = checkout(LATEST)
    code = f"from msa_debias.cli import main; main(['{command}', '--help'])"
    released = run([sys.executable, "-c", code], source, PYTHONPATH=str(source / "src"))
    with pytest.raises(SystemExit):
        main([command, "--help"])
    assert flags_and_choices(released) - RETIRED_FLAGS <= flags_and_choices(capsys.readouterr().out)


@pytest.mark.parametrize("commit", RELEASES)
def test_a_released_config_opens_with_each_of_its_presets(checkout, commit, monkeypatch):
    monkeypatch.chdir(ROOT)
    source = checkout(commit)
    config = yaml.safe_load(without_fixed_weights(source / "config.yaml"))
    assert Plan(workflow_config(config)).config.name == config["name"]
    # The preset `plugins` needs the examples to be installed.
    presets = [path for path in source.glob("config/*.yaml") if path.stem != "plugins"]
    assert len(presets) >= 8
    for path in presets:
        # The changelog's upgrade step, which the preset `ablation` needs.
        preset = yaml.safe_load(path.read_text().replace("damage_budget: 1", ""))
        assert Plan(workflow_config(config, preset)).config.name == preset["name"]


@pytest.mark.parametrize("commit", [SECOND, LATEST])
def test_every_released_target_and_name_is_there(checkout, commit):
    def targets(folder):
        return set(re.findall(r"^rule (\w+)", (folder / "Snakefile").read_text(), re.M))

    release = checkout(commit)
    assert {"all", "export"} <= targets(release) <= targets(ROOT)
    for module in (api, plugins):
        source = (release / "src" / f"{module.__name__.replace('.', '/')}.py").read_text()
        names = re.findall(r'"(\w+)",', source.partition("__all__")[2].partition("]")[0])
        assert len(names) > 10
        assert [name for name in names if not hasattr(module, name)] == []


@pytest.mark.parametrize("commit", RELEASES)
@pytest.mark.system
def test_an_earlier_study_plans_after_its_upgrade_steps(checkout, commit, tmp_path):
    project = earlier_study(commit, checkout(commit), tmp_path)
    upgrade(commit, project)
    assert "train bert-tiny loss" in project.planned("evidence", *DEMO)


@pytest.mark.system
@pytest.mark.parametrize("commit", RELEASES)
def test_what_an_earlier_release_stored_opens_and_is_made_again_alike(
    checkout, commit, tiny, tmp_path
):
    source = checkout(commit)
    project = earlier_study(commit, source, tmp_path)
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

    upgrade(commit, project)
    project.snakemake("evidence", "export", *DEMO, overlay)
    pd.testing.assert_frame_equal(
        pd.read_csv(results / "tables/metrics.csv").loc[:, :"terms"], stored
    )
