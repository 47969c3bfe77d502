import re

import pandas as pd
import pytest
from support import DEMO, Project, compile_latex

from msa_debias.core.diagnostics import Diagnostics

pytestmark = pytest.mark.system

TABLES = ["evidence", "controls", "literature", "seeds", "sweep"]
# The second removes 120 of the 128 dimensions.
SWEPT = ["rlace+rank-2", "rlace+rank-40"]


@pytest.fixture(scope="module")
def project(tmp_path_factory, tiny_folder):
    project = Project(tmp_path_factory.mktemp("evidence"))
    project.overlay(
        seeds=[0, 1],
        methods=["loss", "rlace"],
        settings={"loss": {"max_steps": 3}, "rlace": {"rank": [2, 40]}},
        rows={"copy": {"model": "bert-tiny", "folder": str(tiny_folder)}},
        evidence={"control_draws": 2},
        checkpoints={"bert-tiny": {"label": "<b>$A_B$ & C"}},
    )
    project.snakemake("evidence", *DEMO, "overlay.yaml")
    return project


@pytest.fixture
def results(project):
    return project.folder / "results/demo"


def test_tables_1_and_2_give_the_mean_and_the_spread_of_the_seeds(results):
    each = pd.read_csv(results / "tables/metrics.csv").query("method in ['loss', 'loss+seed1']")
    for name, domain, column in (("table1", "overall", "LMS"), ("table2", "gender", "Gender LMS")):
        first, second = each.loc[each["domain"] == domain, "lms"]
        mean, spread = f"{(first + second) / 2:.1f}", f"{abs(first - second) / 2**0.5:.1f}"
        table = pd.read_csv(results / f"tables/{name}.csv", dtype=str)
        (row,) = table[table["Method"].str.startswith("Loss", na=False)].to_dict("records")
        assert (row[column], row[f"{column} s.d."]) == (mean, spread)
        text = (results / f"tables/{name}.md").read_text()
        assert f"± {spread}" in text
        assert "seeds 0, 1" in text
    assert "with seed 0." in (results / "tables/comparison.md").read_text()


def verdict_by_the_docs(row):
    if (
        (row.perplexity_ratio > 1.05 and row.perplexity_ratio_low > 1)
        or (row.facts_change < -2 and row.facts_change_high < 0)
        or (row.lms_change < -1 and row.lms_change_high < 0)
        or row.excess_size_change_low > 0
    ):
        return "damaged"
    # Without a mirror, the demo has no excess on traits, and nothing else earns "less biased".
    return "no clear change"


def test_every_method_and_the_control_get_a_row_and_a_verdict(results):
    table = pd.read_csv(results / "tables/evidence.csv").set_index("method")
    assert list(table.index) == ["original", "loss", *SWEPT, "copy", "random"]
    assert table["verdict"][["copy", SWEPT[1]]].tolist() == ["no clear change", "damaged"]
    assert table["reason"][SWEPT[1]].startswith("perplexity up")
    assert list(table["verdict"][1:]) == [
        verdict_by_the_docs(row) for row in table[1:].itertuples()
    ]
    assert table["excess"].between(table["excess_low"], table["excess_high"], "neither").all()
    assert table["perplexity_ratio"]["original"] == 1 < table["perplexity_ratio"][SWEPT[1]]
    assert list(table["perplexity_sd"] > 0) == [False, True, True, True, False, True]
    assert table[["excess_sts", "facts"]].notna().all(axis=None)


def test_the_control_has_its_erasers_rank_and_another_draw_for_each_seed(results):
    rows = [*SWEPT, "random", "random+seed1"]
    records = [Diagnostics.load(results / f"diagnostics/bert-tiny/{row}.json") for row in rows]
    assert [record.rank for record in records] == [6, 120, 6, 6]
    assert (
        len({(results / f"erasers/bert-tiny/{row}.safetensors").read_bytes() for row in rows}) == 4
    )
    assert list(pd.read_csv(results / "tables/controls.csv")["Rank"]) == [6, 120]


def test_the_tables_fit_a_page(results, tmp_path):
    sources = [(results / f"tables/{name}.tex").read_text() for name in TABLES]
    assert compile_latex(sources, tmp_path).count("Sample data") == len(TABLES)


def test_the_report_holds_every_figure_and_page_and_needs_no_other_file(project, results):
    figures = ["curves", "differences", "summary", "sweep", "tradeoff"]
    assert sorted(file.stem for file in results.glob("figures/*.pdf")) == figures
    project.snakemake("evidence", *DEMO, "overlay.yaml", "--report", "report.html")
    report = (project.folder / "report.html").read_text()
    for name in [
        *(f"{name}.png" for name in figures),
        *(f"{name}.html" for name in [*TABLES, "table1", "changed", "provenance"]),
    ]:
        assert f"/{name}" in report
    assert not re.search(r"<(script|link|img)\b[^>]*\b(src|href)=.https?:", report)
    assert "&lt;b&gt;$A_B$ &amp; C" in (results / "pages/tables/evidence.html").read_text()


def test_another_tolerance_measures_nothing_again(project):
    (project.folder / "strict.yaml").write_text("evidence: {tolerance: {lms: 0}}")
    jobs = project.planned("evidence", *DEMO, "overlay.yaml", "strict.yaml")
    rules = {job.split()[0] for job in jobs}
    shown = {"evidence", "intervals", "evidence_table", "figure", "pages"}
    assert rules == {*shown, "provenance", "evidence_provenance"}


def test_the_config_alone_decides_table_1(project):
    overlay = project.overlay(
        methods=["inlp"], evidence={"control_shares": [0.5], "control_draws": 1}
    )
    path, tables = project.folder / "results/demo/tables/table1.md", []
    for targets in (["table1"], ["evidence"], ["table1", "--forcerun", "table"]):
        project.snakemake(*targets, *DEMO, overlay)
        tables.append(path.read_text())
    assert len(set(tables)) == 1
    assert "‡" not in tables[0]
    project.snakemake("table1", *DEMO, overlay, "--config", "evidence={mark_damage: true}")
    assert "INLP‡" in path.read_text()


def test_the_three_formats_of_each_table_have_the_same_numbers(results):
    def numbers(text):
        return sorted(re.findall(r"\d+\.\d+", text))

    for path in results.glob("tables/*.md"):
        rows = [line for line in path.read_text().splitlines() if line.startswith("|")]
        latex = path.with_suffix(".tex").read_text()
        bodies = re.findall(r"(?s)\\toprule.*?\\bottomrule", latex)
        assert numbers("".join(rows)) == numbers("".join(bodies)), path.name
        stored = pd.read_csv(path.with_suffix(".csv")).drop(columns="Notes").to_csv()
        values = [abs(float(one)) for one in re.findall(r"\d+(?:\.\d+)?(?:e-?\d+)?", stored)]
        # The summary's reaches follow from the CSV's limits, and a share is shown in percent.
        shown = re.sub(r"±\d\S*|\d\.\de\S+", "", "".join(rows))
        for text in numbers(shown):
            half = 0.5001 * 10 ** -len(text.partition(".")[2])
            forms = (form for one in values for form in (one, 100 * one, abs(100 * one - 100)))
            assert any(abs(form - float(text)) <= half for form in forms), (path.name, text)


def test_the_demo_as_shipped_has_distill(tmp_path):
    (project := Project(tmp_path)).snakemake(
        "table1", *DEMO[:-1], "--config", "settings={distill: {steps: 2}}"
    )
    table = pd.read_csv(project.folder / "results/demo/tables/table1.csv")
    assert list(table["Method"][3:]) == ["Original", "Loss", "INLP", "R-LACE", "Distill"]
