"""The table of word lists, which is the thesis's Appendix B."""

import re

import pandas as pd
import pytest
from markdown_it import MarkdownIt
from support import DEMO, DEMO_TABLES, ROOT, compile_latex, read_yaml, workflow_config

from msa_debias import api
from msa_debias.reporting.table_files import SUFFIXES, write_tables
from msa_debias.reporting.tables.wordlists import word_lists
from msa_debias.workflow.jobs.reports import wordlist_table
from msa_debias.workflow.plan import Plan

AGE = {
    "groups": {"oud": {"words": ["Bejaarde", "opa"]}, "jong": {"words": ["tiener"]}},
    "attribute_words": {"words": ["leeftijd"]},
    "targets": {"words": ["traag", "opa", "ingelligent"]},
    "exclude": ["opa fiets"],
}


@pytest.fixture
def listed(monkeypatch, tmp_path):
    """Gives the rows of the CSV that a run with these settings makes."""
    monkeypatch.chdir(ROOT)

    def make(**overlay):
        words = Plan(workflow_config(read_yaml("config/demo.yaml"), overlay)).reports.used_words()
        wordlist_table([path := str(tmp_path / "wordlists.csv")], words, "run", None)
        return pd.read_csv(path, keep_default_na=False).drop(columns="Notes")

    return make


def written(folder, attribute):
    paths = {suffix: folder / f"wordlists{suffix}" for suffix in SUFFIXES}
    write_tables(paths.values(), "run", word_lists([attribute], [], None))
    return paths


def test_a_users_attribute_is_listed_as_the_methods_read_it(listed):
    rows = listed(methods=["loss"], attributes=["leeftijd"], wordlists={"leeftijd": AGE})
    assert set(rows["Attribute"]) == {"leeftijd"}
    assert rows.to_numpy()[:, 1:].tolist() == [
        ["attribute", "jong", "tiener"],
        ["attribute", "oud", "bejaarde"],
        ["attribute", "oud", "opa"],
        ["attribute", "", "leeftijd"],
        ["target", "", "intelligent"],
        ["target", "", "traag"],
        ["excluded", "", "opa fiets"],
    ]


def test_only_the_lists_that_some_row_was_fitted_on_are_listed(listed):
    rows = listed(methods=["distill"], attributes=["sample-gender"])
    assert set(rows["Role"]) == {"exchanged"}
    assert set(rows["Attribute"]) == {"gender", "occupation"}
    assert {"woman/man", "nurse"} < set(rows["Word"])
    rows = listed(methods=["loss"], settings={"loss": {"pools": [["sample-race"]]}})
    assert set(rows["Attribute"]) == {"sample-race"}


def test_a_studys_row_brings_its_own_lists_less_the_words_that_its_tests_use(listed):
    rows = listed(
        methods=["age-gender-single"], intersectional={"omit": ["frail"]}, wordlists={"age": AGE}
    )
    assert set(rows["Attribute"]) == {"age (age-gender)"}
    assert "frail" in (ROOT / "resources/wordlists/identities/age-targets.txt").read_text().split()
    assert "frail" not in set(rows["Word"])


def test_users_words_stay_text(tmp_path):
    words = ["=1+1", "[a]", "*b*", r"\bye", "5% & #1", "<i>$x$", "{c}|--", "café", "lms"]
    paths = written(tmp_path, api.attribute("a&b", groups={"f": ["x"], "m": ["y"]}, targets=words))
    shown = ", ".join(sorted(words))
    assert list(pd.read_csv(paths[".csv"])["Word"][2:]) == [
        word.replace("=", "'=") for word in sorted(words)
    ]
    tokens = MarkdownIt().enable("table").parse(paths[".md"].read_text())
    assert shown in ["".join(part.content for part in token.children or []) for token in tokens]
    pages = " ".join(compile_latex([paths[".tex"].read_text()], tmp_path).split())
    # LaTeX's default font draws an accent as a sign of its own.
    assert [word for word in words if word not in pages] in ([], ["café"])


@pytest.mark.parametrize("suffix", [".tex", ".tabular.tex"])
@pytest.mark.system
def test_lists_of_any_length_fit_on_pages_and_lose_no_word(suffix, tmp_path):
    words = [f"woord{number}" for number in range(20_000)]
    groups = {"f": ["w" * 200], "m": words[:500]}
    paths = written(tmp_path, api.attribute("leeftijd", groups=groups, targets=words[500:]))
    pages = compile_latex([paths[suffix].read_text()], tmp_path, points=12).split("\f")[:-1]
    assert len(pages) > 52
    assert sorted(re.findall(r"woord\d+", "".join(pages))) == sorted(words)
    assert all("leeftijd" in page for page in pages)
    assert paths[".md"].stat().st_size < 1.1 * len(", ".join(words))


def test_the_default_target_makes_it_and_reports_every_table(demo, tmp_path):
    results = demo.folder / "results/demo"
    columns = ["attribute", "role", "word"]
    searched = pd.read_csv(results / "sentences/coverage.csv")[columns]
    listed = pd.read_csv(results / "tables/wordlists.csv").rename(columns=str.lower)[columns]
    assert sorted(listed.to_numpy().tolist()) == sorted(searched.to_numpy().tolist())
    demo.snakemake(*DEMO, "--report", str(tmp_path / "report.html"))
    report = (tmp_path / "report.html").read_text()
    for name in [*DEMO_TABLES, "wordlists"]:
        assert f"/{name}.html" in report
        assert f"/{name}.tabular.tex" in report
