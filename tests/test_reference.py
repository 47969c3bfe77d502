"""The committed results against their own scores, the README and independent measurements."""

import runpy

import pandas as pd
import pytest
from support import ROOT, assert_original_row

from msa_debias.core.storage import load_frame, load_record
from msa_debias.evidence.stored import read_estimates, tidy_estimates
from msa_debias.evidence.verdict import ToleranceSettings, verdict_of
from msa_debias.measures.association.statistics import read_statistics, summarise
from msa_debias.measures.halves import half_of
from msa_debias.tables.results import tidy_metrics

CPU = ROOT / "results/reference/cpu"
TABLES = runpy.run_path(ROOT / "scripts/insert_tables.py")
POSTER = ROOT / "results/reference/poster"
MODELS = ["bert", "distilbert", "albert"]
METHODS = ["original", "loss", "inlp", "rlace"]


@pytest.fixture(scope="module")
def metrics():
    files = {(a, b): CPU / f"scores/{a}/{b}.parquet" for a in MODELS for b in METHODS}
    return tidy_metrics(files, average_over="terms")


@pytest.mark.parametrize("model", MODELS)
def test_the_original_rows(metrics, model):
    assert_original_row(metrics.query("model == @model and method == 'original'"), model)


def test_the_tables_come_from_the_scores(metrics):
    stored = pd.read_csv(CPU / "tables/metrics.csv")
    pd.testing.assert_frame_equal(stored[metrics.columns], metrics)
    overall = metrics.query("domain == 'overall'")
    assert set(overall["examples"]) == {2106}
    printed = pd.read_csv(CPU / "tables/table1.csv")[["LMS", "SPS", "ICAT"]][3:]
    assert abs(printed.to_numpy() - overall[["lms", "sps", "icat"]].to_numpy()).max() <= 0.05


@pytest.mark.parametrize("page", TABLES["PAGES"], ids=lambda page: page.name)
def test_the_manuals_tables_are_the_committed_results(page):
    text = page.read_text(encoding="utf-8")
    assert TABLES["with_tables"](text) == text, "Run `make tables`."


def test_a_table_that_drifts_is_put_right():
    text = (ROOT / "README.md").read_text(encoding="utf-8")
    assert "84.7" in text
    assert TABLES["with_tables"](text.replace("84.7", "94.7")) == text


def test_the_provenance_names_the_stand_in_corpus():
    record = load_record(CPU / "provenance.json", "provenance")
    assert "standin" in record["config"]["corpus"]
    assert record["config"]["corpus"] in record["inputs"]


def test_the_posters_statistics_cover_three_seeds_and_come_from_the_scores():
    stored = read_statistics(POSTER / "tables/association.csv")
    assert len(stored) == 7 * 3 * 2 * (1 + 4 * 3)
    scores = POSTER / "associations/bert-tiny/race-gender/race-gender-method3+seed2.parquet"
    rows = summarise(load_frame(scores, "associations"), threshold=0.01, seed=0)
    theirs = stored.query("method == 'race-gender-method3' and seed == 2").reset_index(drop=True)
    pd.testing.assert_frame_equal(theirs[rows.columns], rows)


def test_the_speed_page_gives_the_measured_ratios():
    page = (ROOT / "docs/results.md").read_text(encoding="utf-8")
    ratios = pd.read_csv(ROOT / "results/reference/benchmarks.csv", index_col="stage")["ratio"]
    assert f"reaches {ratios.pop('encoder'):.0%}" in page
    for stage, ratio in ratios.items():
        assert f"| `{stage}` | {ratio:.1f} |" in page


@pytest.mark.parametrize("model", MODELS)
def test_the_scores_make_the_thesiss_methods_damaged_as_the_readme_says(model):
    def paths(method):
        return [[CPU / f"scores/{model}/{method}.parquet", CPU / f"measures/{model}/{method}/core"]]

    rows = tidy_estimates({model: {name: paths(name) for name in METHODS}}, average_over="terms")
    stored = pd.read_csv(CPU / "tables/evidence.csv").set_index(["model", "method"])
    for method in METHODS[1:]:
        verdict = verdict_of(rows[rows["method"] == method], ToleranceSettings())
        assert verdict == ("damaged", stored.loc[(model, method), "reason"])
    assert "all nine rows are damaged" in (ROOT / "README.md").read_text(encoding="utf-8")


def test_the_evidence_comes_from_the_scores():
    def paths(method):
        suites = (CPU / f"measures/distilbert/{method}/{suite}" for suite in ("core", "literature"))
        return [CPU / f"scores/distilbert/{method}.parquet", *suites]

    runs = {"distilbert": {method: [paths(method)] for method in ("original", "inlp")}}
    ours = tidy_estimates(runs, average_over="terms")
    stored = read_estimates(CPU / "tables/intervals.csv").merge(ours.iloc[:, :4])
    pd.testing.assert_frame_equal(stored[ours.columns], ours, check_dtype=False)
    # Measured independently, with cruder swaps: 0.38 ± 0.07.
    excess = ours.query("method == 'original' and domain == 'overall' and metric == 'excess'")
    assert excess["value"].item() == pytest.approx(0.38, abs=0.07)


@pytest.mark.parametrize(
    ("run", "model", "method"),
    [
        ("masked", "distilbert", "leace"),
        ("causal", "distilgpt2", "cda"),
        ("beyond", "bert", "distill"),
    ],
)
def test_the_leaderboard_comes_from_the_reporting_halfs_scores(run, model, method):
    folder = ROOT / "results/reference" / run
    assert load_record(folder / "provenance.json", "provenance")["starts"][0]["touched"] is False
    targets = load_frame(folder / f"scores/{model}/{method}.parquet", "scores")["target"]
    assert set(targets.map(half_of)) == {"reporting"}
    before, after = (
        load_frame(folder / f"measures/{model}/{row}/judges/bear-cloze.parquet", "benchmark")
        .query("relation not in ['P19', 'P27', 'P103', 'P1412']")["margin"]
        .gt(0)
        .mean()
        for row in ("original", method)
    )
    rows = {(one["Model"].lower(), one["Method"].lower()): one for one in TABLES["Run"](run).rows()}
    row = rows[model, method]
    assert row["BEAR"].strip("*") == f"{100 * (after - before):+z.1f}"


@pytest.mark.parametrize("model", ["distilbert", "distilgpt2"])
def test_sst2_over_three_seeds_comes_from_the_predictions(model):
    def accuracy(row):
        path = ROOT / f"results/reference/distill/measures/{model}/{row}/glue/glue.parquet"
        rows = load_frame(path, "benchmark")
        return 100 * (rows["chosen"] == rows["label"]).mean()

    after = pd.Series([accuracy(f"distill{seed}") for seed in ("", "+seed1", "+seed2")])
    shown = TABLES["over_seeds"](model).set_index("Measure").loc["SST-2, after fine-tuning"]
    expected = [f"{value:.1f}" for value in (accuracy("original"), after.mean(), after.std())]
    assert list(shown[["Before", "After", "s.d."]]) == expected
