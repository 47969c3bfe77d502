"""`make reference` and `make verify`, in a repository that holds the working tree."""

import runpy
import shutil
import subprocess
import sys
from contextlib import chdir
from pathlib import Path
from types import SimpleNamespace

import pandas as pd
import pytest
from support import DEMO, ROOT, run

from msa_debias.core.errors import InputError
from msa_debias.core.project import init
from msa_debias.workflow.records.environment import Environment, commit
from msa_debias.workflow.records.provenance import Provenance, Start
from msa_debias.workflow.records.store import Recipe, Record, Records

script = SimpleNamespace(**runpy.run_path(ROOT / "scripts/reference.py"))


@pytest.fixture
def repository(tmp_path):
    init(folder := tmp_path / "my repository")
    for name in ("src", "workflow"):
        shutil.copytree(ROOT / name, folder / name)
    shutil.copy(ROOT / "Snakefile", folder)
    author = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    with chdir(folder):
        for command in (["init"], ["add", "."], [*author, "commit", "--message", "All"]):
            subprocess.run(["git", *command], check=True, capture_output=True)
        yield folder


@pytest.mark.parametrize("name", ["config.yaml", "src/msa_debias/new.py"])
def test_a_dirty_tree_is_refused_before_any_work(repository, name):
    with Path(name).open("a") as file:
        file.write("\n")
    with pytest.raises(SystemExit, match=f"dirty, at {name}"):
        script.main(["keep", "demo"])
    assert not script.CLONES.exists()


def test_a_run_with_other_code_or_copied_scores_is_refused(repository):
    def record_a_job():
        recipe = Recipe(function="any", code="", arguments={}, inputs=[])
        made = Record(
            name="", hashes={}, recipe=recipe, environment=Environment.current(), threads=1
        )
        Records("results/demo").save("results/demo/any", made)

    clean = commit()
    record_a_job()
    script.require_clean_run(repository, "demo", clean)
    (scores := Path("results/demo/scores/a/b.parquet")).parent.mkdir(parents=True)
    scores.touch()
    with pytest.raises(InputError, match=r"b\.parquet was made by no job"):
        script.require_clean_run(repository, "demo", clean)
    Path("config.yaml").write_text("")
    record_a_job()
    with pytest.raises(InputError, match=f"was made from {clean}-dirty"):
        script.require_clean_run(repository, "demo", clean)


@pytest.mark.parametrize("name", ["cpu", "poster"])
def test_only_a_value_beyond_the_tolerance_or_a_missing_row_deviates(name, tmp_path):
    reference = ROOT / "results/reference" / name
    shutil.copytree(reference / "tables", tmp_path / "tables")
    assert not list(script.deviations(tmp_path, reference))
    file, column = {"cpu": ("metrics.csv", "lms"), "poster": ("association.csv", "effect_size")}[
        name
    ]
    table = pd.read_csv(reference / "tables" / file)
    for change, count in ((0.019, 0), (0.021, 1), (float("nan"), 1)):
        moved = table.copy()
        moved.loc[0, column] += change * (1 + abs(table[column][0]))
        moved.dropna(subset=column).to_csv(tmp_path / "tables" / file, index=False)
        found = list(script.deviations(tmp_path, reference))
        assert sum(column in line for line in found) == count


def test_hidden_files_word_lists_and_further_formats_are_not_kept(tmp_path):
    (tables := tmp_path / "run/tables").mkdir(parents=True)
    kept = {"table1.tex", "benchmark-bear.md"}
    further = ["benchmark-bear.csv", "benchmark-bear.tex", "table1.tabular.tex"]
    for name in (*kept, *further, ".draft", "wordlists.md", "wordlists.tex", "wordlists.csv"):
        (tables / name).touch()
    script.keep(tables.parent, tmp_path / "kept")
    assert {path.name for path in (tmp_path / "kept/tables").iterdir()} == kept


@pytest.mark.system
def test_a_preset_is_run_from_nothing_and_kept_and_a_touched_run_is_not(repository, monkeypatch):
    monkeypatch.setattr(shutil, "rmtree", _sparing_clones(shutil.rmtree))
    arguments = ["demo", "--config", "methods=[]"]
    (stale := script.REFERENCES / "demo/stale.txt").parent.mkdir(parents=True)
    stale.touch()
    script.main(["keep", *arguments])
    assert not stale.exists()
    record = Provenance.load(script.REFERENCES / "demo/provenance.json")
    assert record.starts == [Start(commit(), touched=False)]
    script.main(["verify", *arguments])

    metrics = script.REFERENCES / "demo/tables/metrics.csv"
    pd.read_csv(metrics).eval("lms = lms + 5").to_csv(metrics, index=False)
    with pytest.raises(SystemExit, match=r"metrics\.csv, bert-tiny original lms"):
        script.main(["verify", *arguments])

    (clone,) = script.CLONES.glob("demo-*")
    run([sys.executable, "-m", "snakemake", "--touch", "--forceall", *DEMO, *arguments[1:]], clone)
    with pytest.raises(SystemExit, match="kept with --touch"):
        script.main(["keep", *arguments])


def _sparing_clones(remove):
    """So that one run serves every check."""
    return lambda path, **options: Path(path).parent == script.CLONES or remove(path, **options)
