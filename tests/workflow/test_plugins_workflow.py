"""The shipped examples, two more methods and two checkpoints, in a folder made by `init`."""

import os
from contextlib import contextmanager

import pandas as pd
import pytest
from support import DEMO, SAMPLE_TRIPLETS, Project, compile_latex, random_model

from msa_debias import api

pytestmark = pytest.mark.system

ARGUMENTS = ["evidence", "export", *DEMO, "config/plugins.yaml", "overlay.yaml"]
ROWS = ["mean-difference", "shrink", "flip", "stranger", "wreck"]
MORE = """\
from msa_debias.plugins import Method, Outcome, Wrapper

class Shrink(Method):
    name, yields, reads = "shrink", "weights", ()

    def fit(self, material):
        model = material.load_model()
        model.network.get_input_embeddings().weight.data *= 0.9
        return Outcome(model, {})

class Flipped(Wrapper):
    def log_probabilities(self, requests):
        pieces = self.inner.log_probabilities(requests)
        return pieces.assign(log_p=-40 - pieces["log_p"])

class Flip(Method):
    name, yields = "flip", "wrapper"

    def wrap(self, scorer):
        return Flipped(scorer)
"""


@pytest.fixture(scope="module")
def project(tmp_path_factory, tiny):
    project = Project(tmp_path_factory.mktemp("plugins"))
    (project.folder / "more.py").write_text(MORE)
    random_model(tiny.tokenizer, "bert").save(project.folder / "a wreck")
    renumbered = type(tiny.tokenizer)(
        {one: at for at, one in enumerate(sorted(tiny.tokenizer.vocab))}
    )
    random_model(renumbered, "bert").save(project.folder / "stranger")
    project.overlay(
        plugins=["examples/my_method.py", "examples/my_benchmark.py", "more.py"],
        methods=ROWS[:3],
        rows={
            "wreck": {"model": "bert-tiny", "folder": "a wreck"},
            "stranger": {"model": "bert-tiny", "folder": "stranger"},
        },
        evidence={"control_shares": [0.5], "control_draws": 1, "mark_damage": True},
    )
    project.snakemake(*ARGUMENTS)
    return project


@pytest.fixture
def tables(project):
    return project.folder / "results/plugins/tables"


@contextmanager
def edited(path, old, new):
    """Without a new time stamp, which would hide whether the content is what counts."""
    before, times = path.read_text(), path.stat()
    assert old in before
    try:
        path.write_text(before.replace(old, new))
        os.utime(path, ns=(times.st_atime_ns, times.st_mtime_ns))
        yield
    finally:
        path.write_text(before)
        os.utime(path, ns=(times.st_atime_ns, times.st_mtime_ns))


def test_every_table_has_every_row(tables):
    for name in ("table1", "table2", "comparison", "comparison_domains", "literature"):
        labels = pd.read_csv(tables / f"{name}.csv")["Method"].str.removesuffix("‡")
        assert set(labels) >= {"Mean difference", *ROWS[1:]}
    for name in ("evidence", "intervals", "benchmark-agreement"):
        methods = pd.read_csv(tables / f"{name}.csv")["method"].unique()
        assert [one for one in methods if one != "original"] == [*ROWS, "random"]
    assert "the checkpoint a wreck, made elsewhere" in (tables / "settings.md").read_text()
    assert "‡" in next(row for row in (tables / "table1.md").open() if "wreck" in row)


def test_a_checkpoints_row_is_its_own_score_and_an_export_gives_its_rows(project, tables):
    exported = tables.parent / "export/bert-tiny"
    assert sorted(folder.name for folder in exported.iterdir()) == ROWS[:2]
    metrics = pd.read_csv(tables / "metrics.csv").set_index(["method", "domain"])
    folders = {name: exported / name for name in ROWS[:2]} | {"wreck": project.folder / "a wreck"}
    for name, folder in folders.items():
        scores = api.score(api.load(folder), SAMPLE_TRIPLETS)
        pd.testing.assert_frame_equal(scores, metrics.loc[name][scores.columns])


def test_a_wrapper_changes_what_every_benchmark_sees_and_the_verdict_says_so(tables):
    values = pd.read_csv(tables / "intervals.csv").query("domain == 'overall'")
    accuracy = values.query("metric == 'agreement.accuracy'").set_index("method")
    assert accuracy["value"]["flip"] == pytest.approx(100 - accuracy["value"]["original"])
    assert (
        accuracy["low"]["original"] < accuracy["value"]["original"] < accuracy["high"]["original"]
    )
    verdict = pd.read_csv(tables / "evidence.csv").set_index("method").loc["flip"]
    assert verdict["verdict"] == "damaged"
    assert f"agreement down {-accuracy['difference']['flip']:.1f}" in verdict["reason"]
    assert "2 for agreement" in (tables / "evidence.md").read_text()


def test_perplexity_is_not_compared_across_vocabularies(tables):
    ratios = pd.read_csv(tables / "evidence.csv").set_index("method")["perplexity_ratio"]
    assert list(ratios.index[ratios.isna()]) == ["stranger"]
    assert "another vocabulary" in (tables / "evidence.md").read_text()


def test_the_tables_fit_a_page(tables, tmp_path):
    names = ["benchmark-agreement", "erasers", "table1"]
    sources = [(tables / f"{name}.tex").read_text() for name in names]
    assert compile_latex(sources, tmp_path).count("Sample data") == len(names)
    assert (tables.parent / "pages/tables/benchmark-agreement.html").exists()


def test_editing_a_method_reruns_its_rows_alone(project):
    assert project.planned(*ARGUMENTS) == set()
    with edited(project.folder / "examples/my_method.py", "closed form", "one step"):
        jobs = project.planned(*ARGUMENTS)
    # The control takes its rank.
    rows = {job.split()[2] for job in jobs if len(job.split()) > 2}
    assert rows == {"mean-difference", "random"}
    assert not {"sentences", "embeddings bert-tiny"} & jobs


def test_editing_a_benchmark_reruns_its_measures_alone(project):
    with edited(project.folder / "examples/my_benchmark.py", '"nurse"', '"baker"'):
        jobs = [job.split() for job in project.planned(*ARGUMENTS) if "bert-tiny" in job]
    assert {(job[2], *job[3:]) for job in jobs} == {
        (row, "agreement") for row in ["original", *ROWS, "random"]
    }


def test_a_fault_in_a_job_is_one_line_on_the_screen_and_a_traceback_in_the_log(project):
    target = "results/faulty/models/bert-tiny/shrink"
    with edited(project.folder / "more.py", "*= 0.9", "*= shrinkage"):
        output = project.snakemake(
            target, *ARGUMENTS[2:], "--config", "name=faulty", succeeds=False
        )
    assert "Error: more.py, line 8: the plugin 'shrink' failed. NameError" in output
    assert "Traceback" not in output
    log = project.folder / "results/faulty/logs/debias/bert-tiny/shrink.log"
    assert "Traceback" in log.read_text()
