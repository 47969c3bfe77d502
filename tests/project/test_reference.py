"""The committed results against one another, the manual and independent measurements."""

import re
import runpy
from itertools import product

import pandas as pd
import pytest
from support import ORIGINAL_ROWS, ROOT, compile_latex

from msa_debias.benchmarks.stereotypes.association.statistics import read_statistics
from msa_debias.evaluation.intervals import Estimates
from msa_debias.evaluation.verdict import Verdicts
from msa_debias.reporting.tables.studies import HEADINGS
from msa_debias.workflow.records.provenance import Provenance

CPU = ROOT / "results/reference/cpu"
TABLES = runpy.run_path(ROOT / "scripts/insert_tables.py")
GPU = ROOT / "results/reference/gpu"
POSTER = ROOT / "results/reference/poster"
MODELS = ["bert", "distilbert", "albert"]
METHODS = ["original", "loss", "inlp", "rlace"]


@pytest.mark.parametrize("run", [CPU, GPU], ids=lambda run: run.name)
@pytest.mark.parametrize("model", ["bert", "distilbert"])
def test_the_original_rows(model, run):
    """ALBERT's independent values are by the published protocol, which its tokens tell apart."""
    metrics = pd.read_csv(run / "tables/metrics.csv")
    own = metrics.query("model == @model and method == 'original'").set_index("domain")
    assert list(own.loc["overall", ["lms", "sts"]]) == pytest.approx(
        ORIGINAL_ROWS[model][0], abs=0.1
    )


def test_table_1_is_the_mean_and_spread_of_each_seeds_scores():
    shown = pd.read_csv(CPU / "tables/table1.csv")[3:]
    metrics = pd.read_csv(CPU / "tables/metrics.csv").query("domain == 'overall'")
    for (_, row), (model, method) in zip(shown.iterrows(), product(MODELS, METHODS), strict=True):
        seeds = metrics[(metrics["model"] == model) & metrics["method"].str.startswith(method)]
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


def test_the_replications_have_three_seeds_on_the_public_corpus():
    thesis = Provenance.load(CPU / "provenance.json")
    poster = Provenance.load(POSTER / "provenance_intersectional.json")
    assert thesis.config["seeds"] == poster.config["intersectional"]["seeds"] == [0, 1, 2]
    for record in (thesis, poster, Provenance.load(GPU / "provenance.json")):
        assert record.config["corpus"] == "news-commentary-v11"
        assert "downloads/corpus/news-commentary-v11.txt" in record.inputs
        assert [start.touched for start in record.starts] == [False]


def test_the_posters_statistics_cover_three_seeds():
    assert len(read_statistics(POSTER / "tables/association.csv")) == 7 * 3 * 2 * (1 + 4 * 3)


@pytest.mark.parametrize("study", ["race-gender", "age-gender", "hispanic-gender"])
def test_the_posters_marks_are_those_of_the_test_by_name(study):
    statistics = read_statistics(POSTER / "tables/association.csv").query("study == @study")
    worst = statistics.groupby(["encoding", "test", "level", "form"])["p_by_name"].max()
    for row in pd.read_csv(POSTER / f"tables/{study}.csv").to_dict("records"):
        for form, heading in HEADINGS.items():
            p_value = worst[row["Encoding"], row["Test"], row["Level"], form]
            assert pd.notna(row[f"{heading} significance"]) == (p_value < 0.01)


def test_the_committed_tables_name_sps_rightly_and_do_not_speak_of_this_project():
    tables = list(ROOT.glob("results/reference/*/tables/*"))
    assert "SPS (stereotype proximity score)" in (CPU / "tables/table1.tex").read_text()
    assert not [path for path in tables if path.name.startswith("wordlists.")]
    for path in tables:
        assert not re.search("prevention|[Tt]he thesis|[Tt]he evidence", path.read_text()), path


def test_all_committed_runs_fit_in_one_document(tmp_path):
    floats = [path.read_text() for path in ROOT.glob("results/reference/*/tables/*.tex")]
    assert compile_latex(floats, tmp_path, runs=2).count(": Overall performance") >= 7


def test_the_speed_page_gives_the_measured_ratios():
    page = (ROOT / "docs/speed.md").read_text(encoding="utf-8")
    ratios = pd.read_csv(ROOT / "results/reference/benchmarks.csv", index_col="stage")["ratio"]
    assert f"reaches {ratios.pop('encoder'):.0%}" in page
    for stage, ratio in ratios.items():
        assert f"| `{stage}` | {ratio:.1f} |" in page


def test_the_thesiss_methods_are_damaged_as_the_readme_says():
    verdicts = Verdicts.load(CPU / "verdicts.json").debiased
    for key in product(MODELS, METHODS[1:]):
        assert verdicts[key].verdict == "damaged"
        assert "BEAR down" in verdicts[key].reason
    assert "all nine rows are damaged" in (ROOT / "README.md").read_text(encoding="utf-8")


def test_so_they_are_at_full_scale_and_none_is_near_its_printed_row():
    verdicts = Verdicts.load(GPU / "verdicts.json").debiased
    assert {verdicts[key].verdict for key in product(MODELS, METHODS[1:])} == {"damaged"}
    rows = pd.read_csv(GPU / "tables/comparison.csv").query("Method != 'Original'")
    assert len(rows) == 9
    assert (rows["LMS ours"] - rows["LMS printed"]).min() >= 8
    assert (rows["SPS printed"] - rows["SPS ours"]).min() >= 6


def test_distilberts_excess_is_as_measured_independently():
    """That was 0.38 ± 0.07, with cruder swaps."""
    overall = Estimates.read(CPU / "tables/intervals.csv").overall("distilbert", "original")
    assert overall["value"]["excess"] == pytest.approx(0.38, abs=0.07)


@pytest.mark.parametrize("run", ["leaderboard", "beyond"])
def test_the_leaderboard_comes_from_untouched_runs_on_the_reporting_half(run):
    record = Provenance.load(ROOT / "results/reference" / run / "provenance.json")
    assert [start.touched for start in record.starts] == [False]
    assert record.config["triplets"] == "dev-reporting"


def test_the_committed_results_are_light():
    files = (path for path in (ROOT / "results/reference").rglob("*") if path.is_file())
    assert sum(path.stat().st_size for path in files) < 10e6
