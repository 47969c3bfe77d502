"""The committed results against their own scores, the README and independent measurements."""

import runpy
from itertools import product

import pandas as pd
import pytest
from support import ROOT, assert_original_row

from msa_debias.core.storage import load_frame, load_record
from msa_debias.evidence.estimates import metrics_of
from msa_debias.evidence.stored import read_estimates, tidy_estimates
from msa_debias.evidence.verdict import ToleranceSettings, verdict_of
from msa_debias.measures.association.statistics import read_statistics, summarise
from msa_debias.measures.bear import BearCloze
from msa_debias.measures.blimp import BlimpCloze
from msa_debias.measures.halves import half_of
from msa_debias.measures.wikitext import WikiTextOpenings
from msa_debias.tables.results import tidy_metrics

CPU = ROOT / "results/reference/cpu"
TABLES = runpy.run_path(ROOT / "scripts/insert_tables.py")
POSTER = ROOT / "results/reference/poster"
MODELS = ["bert", "distilbert", "albert"]
METHODS = ["original", "loss", "inlp", "rlace"]


def runs(model, method):
    """A row's name for each of its seeds."""
    is_repeated = model == "distilbert" and method != "original"
    return [method, f"{method}+seed1", f"{method}+seed2"] if is_repeated else [method]


def cpu_metrics(folder, model, names):
    files = {(model, name): CPU / f"{folder}/{model}/{name}.parquet" for name in names}
    return tidy_metrics(files, average_over="terms")


def cpu_estimates(model, methods, suites, further=()):
    def paths(name):
        measures = (CPU / f"measures/{model}/{name}/{suite}" for suite in suites)
        return [CPU / f"scores/{model}/{name}.parquet", *measures]

    rows = {method: [paths(name) for name in runs(model, method)] for method in methods}
    return tidy_estimates({model: rows}, average_over="terms", further=further)


@pytest.mark.parametrize("model", MODELS)
def test_the_original_rows(model):
    assert_original_row(cpu_metrics("published_scores", model, ["original"]), model)


@pytest.mark.parametrize("model", MODELS)
def test_the_tidy_metrics_come_from_the_scores(model):
    ours = cpu_metrics("scores", model, METHODS)
    stored = pd.read_csv(CPU / "tables/metrics.csv").query("model == @model and method in @METHODS")
    pd.testing.assert_frame_equal(stored[ours.columns].reset_index(drop=True), ours)


def test_table_1_is_the_mean_and_spread_of_each_seeds_scores():
    shown = pd.read_csv(CPU / "tables/table1.csv")[3:]
    for (_, row), (model, method) in zip(shown.iterrows(), product(MODELS, METHODS), strict=True):
        seeds = cpu_metrics("scores", model, runs(model, method)).query("domain == 'overall'")
        assert set(seeds["examples"]) == {2106}
        for column in ("LMS", "SPS", "ICAT"):
            values = seeds[column.lower()]
            assert [row[column], row[f"{column} s.d."]] == pytest.approx(
                [values.mean(), values.std()], abs=0.05, nan_ok=True
            )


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
    judges = [BearCloze(), BlimpCloze(), WikiTextOpenings()]
    rows = cpu_estimates(model, METHODS, ["core", "judges"], judges)
    stored = pd.read_csv(CPU / "tables/evidence.csv").set_index(["model", "method"])
    for method in METHODS[1:]:
        verdict = verdict_of(
            rows[rows["method"] == method], ToleranceSettings(), metrics_of(judges)
        )
        assert verdict.verdict == stored.loc[(model, method), "verdict"] == "damaged"
        assert "BEAR down" in verdict.reason
    assert "all nine rows are damaged" in (ROOT / "README.md").read_text(encoding="utf-8")


def test_the_evidence_comes_from_the_scores():
    ours = cpu_estimates("distilbert", ["original", "inlp"], ["core", "literature"])
    stored = read_estimates(CPU / "tables/intervals.csv").merge(ours.iloc[:, :4])
    # The stored limits are outdated, as docs/results.md says.
    columns = ["model", "method", "domain", "metric", "value", "difference"]
    pd.testing.assert_frame_equal(stored[columns], ours[columns], check_dtype=False)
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
    rows = {
        (one["Model"].lower(), one["Method"].lower()): one for one in TABLES["run_of"](run).rows()
    }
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


def test_the_ablations_crows_gap_comes_from_each_pairs_scores():
    def gap(row):
        folder = ROOT / f"results/reference/ablation/measures/distilbert/{row}"
        pairs = load_frame(folder / "literature/crows.parquet", "crows")
        return sum(abs(pair.more - pair.less) for pair in pairs.itertuples()) / len(pairs)

    shown = TABLES["ablation"]().set_index("Method").loc["No reverse frames", "CrowS gap"]
    assert shown.startswith(f"{gap('no-reverse') - gap('original'):+.3f} ± ")
