"""The methods beyond the thesis, through the workflow."""

import pandas as pd
import pytest
from support import DEMO, SAMPLE_TRIPLETS, Project, compile_latex, hub_model

from msa_debias import api

METHODS = ["distill", "leace", "inlp-budget", "rlace-budget", "cda", "sentence-debias"]


def test_distill_alone_embeds_nothing_and_only_on_limits_a_method(demo):
    overlay = demo.overlay(
        name="other",
        models=["bert-tiny", "albert"],
        methods=["distill", "cda"],
        only_on={"cda": ["albert"]},
        settings={"cda": {"steps": [1, 2]}},
    )
    jobs = demo.planned("evidence", *DEMO, overlay)
    assert {job for job in jobs if job.startswith(("train", "embeddings", "download_file"))} == {
        *("train_unscaled bert-tiny distill", "train_unscaled albert distill"),
        *("train albert cda+steps-1", "train albert cda+steps-2"),
    }
    overlay = demo.overlay(name="other", methods=["cda"], only_on={"cda": ["albert"]})
    assert "cda gets no row" in demo.snakemake(*DEMO, overlay, "--dry-run")


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("beyond"))
    overlay = project.overlay(
        models=["second", "bert-tiny"],
        checkpoints={"second": {"folder": str(hub_model("bert-tiny"))}},
        methods=METHODS,
        only_on={name: ["bert-tiny"] for name in METHODS if name != "sentence-debias"},
        settings={"distill": {"steps": 3}, "cda": {"steps": 3}},
        strength={"distill": [0.5, 1], "cda": 0.5},
        evidence={"control_draws": 1},
    )
    project.snakemake("evidence", "export", *DEMO, overlay)
    return project.folder / "results/demo"


@pytest.mark.system
def test_the_evidence_has_each_strength_and_a_picture_of_its_guards(results):
    table = pd.read_csv(results / "tables/evidence.csv").dropna(subset="strength")
    assert table.set_index("method")["strength"].to_dict() == {"distill": 1, "cda": 0.5}
    assert (results / "figures/strength.png").is_file()


@pytest.mark.system
def test_a_row_that_no_strength_passes_is_the_original_says_why_and_is_not_exported(project):
    settings = {"methods": ["cda"], "settings": {"cda": {"steps": 3, "learning_rate": 0.01}}}
    overlay = project.overlay(**settings, strength={"cda": [0.9, 1]}, evidence={"control_draws": 1})
    project.snakemake("results/demo/tables/evidence.csv", *DEMO, overlay)
    row = pd.read_csv(project.folder / "results/demo/tables/evidence.csv").iloc[-1]
    assert list(row[["strength", "stopped_by", "perplexity_ratio"]]) == [0, "perplexity", 1]
    assert "is not exported" in project.snakemake("export", *DEMO, overlay, succeeds=False)

    jobs = project.planned("table1", *DEMO, project.overlay(**settings, strength={"cda": [0.1]}))
    assert "choose_strength bert-tiny cda" in jobs
    assert not [job for job in jobs if job.startswith("train")]


@pytest.mark.system
def test_each_model_has_its_own_rows_and_the_budgets_hold(results):
    table = pd.read_csv(results / "tables/evidence.csv").set_index(["model", "method"])
    assert list(table.loc["second"].index) == ["original", "sentence-debias", "random"]
    assert list(table.loc["bert-tiny"].index) == ["original", *METHODS, "random"]
    assert (
        table.loc["bert-tiny"].loc[["inlp-budget", "rlace-budget"], "perplexity_ratio"].max()
        <= 1.05
    )
    apart = pd.read_csv(results / "tables/generalisation.csv")
    assert set(apart["method"]) == {"original", "distill", "cda", "sentence-debias"}


@pytest.mark.system
def test_the_tables_fit_a_page(results, tmp_path):
    sources = [
        (results / f"tables/{name}.tex").read_text() for name in ("evidence", "generalisation")
    ]
    assert compile_latex(sources, tmp_path).count("Sample data") == 2


@pytest.mark.system
@pytest.mark.parametrize("method", ["leace", "distill"])
def test_an_export_gives_the_tables_scores(results, method):
    table = pd.read_csv(results / "tables/metrics.csv").query("method == @method")
    scores = api.score(api.load(results / "export/bert-tiny" / method), SAMPLE_TRIPLETS)
    assert (
        "\nlicense: apache-2.0\n"
        in (results / "export/bert-tiny" / method / "README.md").read_text()
    )
    pd.testing.assert_frame_equal(scores, table.set_index("domain")[scores.columns])
