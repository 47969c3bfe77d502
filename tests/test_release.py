"""What the release offered still works. Its own files, from git, say what that is."""

import ast
import importlib
import inspect
import io
import json
import re
import shutil
import subprocess
import sys
from operator import attrgetter

import griffe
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
from msa_debias.debias.methods.distill import FIXED, Distill
from msa_debias.plan.plan import Plan

RELEASE = "a5d97e5"
EMPTY = inspect.Parameter.empty


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    archive = subprocess.run(
        ["git", "archive", RELEASE, "--", ".", ":!results"], cwd=ROOT, capture_output=True
    )
    if archive.returncode:
        pytest.skip(f"needs git, and the commit {RELEASE} in the clone's history")
    folder = tmp_path_factory.mktemp("release")
    subprocess.run(["tar", "-x"], cwd=folder, input=archive.stdout, check=True)
    return folder


def public_parts(owner):
    for part in owner.members.values():
        is_hidden = part.name.startswith("_") and part.name not in ("__init__", "__call__")
        if not part.is_alias and not is_hidden and part.name != "log":
            yield part
            yield from public_parts(part)


def present(part):
    module = importlib.import_module(part.module.path)
    return module if part.is_module else attrgetter(part.path[len(part.module.path) + 1 :])(module)


def is_field(part):
    """A name that only a class's instances have."""
    owner = present(part.parent)
    if part.name in inspect.signature(owner).parameters:
        return True
    return any(
        re.search(rf"self\.{part.name}\b|\"{part.name}\"|\b{part.name}:", inspect.getsource(one))
        for one in owner.__mro__
        if one.__module__.startswith("msa_debias")
    )


def signature_faults(part, function):
    now = inspect.signature(function).parameters
    # A method's keywords are its settings.
    settings = getattr(getattr(function, "__self__", None), "Settings", None)
    if part.path == "msa_debias.debias.distill.debias":
        settings = Distill.Settings
    if part.name == "fine_tune":
        settings = importlib.import_module("msa_debias.debias.optimiser").OptimiserSettings
    defaults = {name: one.default for name, one in now.items() if "VAR" not in one.kind.name}
    required = {name for name, default in defaults.items() if default is EMPTY}
    defaults |= {name: one.default for name, one in getattr(settings, "model_fields", {}).items()}
    defaults |= FIXED if settings is Distill.Settings else {}
    released = [one for one in part.parameters if one.name != "cls"]
    named = [one for one in released if "var_" not in one.kind.name]
    in_order = [one.name for one in named if "positional" in one.kind.name]
    if [name for name, one in now.items() if "POSITIONAL" in one.kind.name][
        : len(in_order)
    ] != in_order:
        yield "its positional arguments differ"
    if new := required - {one.name for one in named if one.required}:
        yield f"it requires {new}"
    if len(named) < len(released) and all("VAR" not in one.kind.name for one in now.values()):
        yield "it takes no further arguments"
    for one in named:
        if one.name not in defaults:
            yield f"it lacks {one.name}"
        elif isinstance(one.default, str) and defaults[one.name] != ast.literal_eval(one.default):
            yield f"the default of {one.name} differs"


def test_every_released_name_imports_and_takes_the_same_arguments(release):
    package = griffe.load("msa_debias", search_paths=[release / "src"], try_relative_path=False)
    parts, faults = list(public_parts(package)), []
    for part in parts:
        try:
            found = present(part)
        except (ImportError, AttributeError):
            if not (part.is_attribute and part.parent.is_class and is_field(part)):
                faults.append(f"{part.path} is gone")
            continue
        if part.is_function and not isinstance(found, property) and "Benchmark." not in part.path:
            faults += [f"{part.path}: {fault}" for fault in signature_faults(part, found)]
        elif part.is_class and "NamedTuple" in map(str, part.bases):
            fields = [
                name
                for name, one in part.members.items()
                if "property" not in one.labels and one.is_attribute
            ]
            if list(found._fields) != fields:
                faults.append(f"{part.path} has other fields")
    assert len(parts) > 600
    assert not faults, "\n".join(faults)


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


def test_between_two_groups_inlp_goes_as_the_releases_did(old_folder, demo):
    ours, released = (
        json.loads((folder / "diagnostics/bert-tiny/inlp.json").read_text())["attributes"]
        for folder in (demo.folder / "results/demo", old_folder.folder / "results/stored")
    )
    assert ours["sample-gender"]["curve"] == released["sample-gender"]["curve"]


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
