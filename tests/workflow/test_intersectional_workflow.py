import re

import pandas as pd
import pytest
import yaml
from sample_mirror import WORD_LISTS, config_for, corpus_of, words
from support import ROOT, SAMPLE_TRIPLETS, Project, compile_latex

from msa_debias.data.attributes.wordlists import read_wordlist

pytestmark = pytest.mark.system

STUDY = "disability-gender"
FORMS = ["single", "method1", "method2", "method3"]


def arguments(overlay, *targets):
    files = ["config/poster.yaml", "mine.yaml", "small.yaml", *([overlay] if overlay else [])]
    return [*(targets or ["intersectional"]), "--configfile", *files]


def manuals_study(parent, config):
    """Return a study with the manual's own intersection, a small budget, and this config."""
    project = Project(parent)
    manual = (ROOT / "docs/replications.md").read_text(encoding="utf-8")
    (example,) = re.findall(r"```yaml\n(# mine\.yaml.*?)```", manual, re.S)
    (project.folder / "mine.yaml").write_text(example, encoding="utf-8")
    small = {
        "triplets": str(SAMPLE_TRIPLETS),
        "methods": [f"{STUDY}-method3"],
        "sentences": {"max_per_word": 8, "max_words": 16},
        "settings": {"loss": {"max_steps": 3}},
        "intersectional": {"seeds": [0]},
    }
    (project.folder / "small.yaml").write_text(yaml.safe_dump(small | config))
    return project


@pytest.fixture(scope="module")
def project(mirror, tiny_folder, tmp_path_factory):
    """A finished run of that study, on a corpus that has the words of its lists."""
    terms = [*words(" ".join(WORD_LISTS.values())), "helpless", "fragile"]
    for path in sorted(ROOT.glob("resources/wordlists/identities/*disab*.txt")):
        terms += read_wordlist(path)
    parent = tmp_path_factory.mktemp("intersection")
    (corpus := parent / "news.txt").write_text(corpus_of(terms))
    rows = {"single": {"model": "bert-tiny", "label": "Copy", "folder": str(tiny_folder)}}
    project = manuals_study(parent, {**config_for(mirror), "corpus": str(corpus), "rows": rows})
    project.snakemake(*arguments(None, "intersectional", "table1"))
    return project


@pytest.fixture
def tables(project):
    return project.folder / "results/mine/tables"


def test_the_manuals_example_gives_tidy_statistics(tables):
    rows = pd.read_csv(tables / "association.csv")
    assert ",".join(rows.columns[:7]) == "model,method,test,level,encoding,effect_size,p_value"
    copy, rows = rows.query("method == 'single'"), rows.query("method != 'single'")
    assert list(rows["method"].unique()) == ["original", *(f"{STUDY}-{form}" for form in FORMS)]
    assert list(copy["effect_size"]) == list(rows.query("method == 'original'")["effect_size"])
    assert set(rows["level"]) == {"word", "sent", "c-word"}
    assert len(rows) == rows["effect_size"].nunique() == 5 * 3 * 2


def test_its_tables_compile_and_name_their_corpus(tables, tmp_path):
    sources = [(tables / f"{name}.tex").read_text() for name in (STUDY, "intersectional_summary")]
    pages = compile_latex(sources, tmp_path)
    assert " ".join(pages.split()).count("news.txt (") == pages.count("Copy") == 3


def test_the_summary_agrees_with_the_statistics_and_with_table_1(tables):
    summary = pd.read_csv(tables / "intersectional_summary.csv").set_index("Method").loc["Method 3"]
    rows = pd.read_csv(tables / "association.csv").query(
        "form == 'method3' and encoding == 'wordpiece'"
    )
    expected = rows["effect_size"].abs().mean()
    assert summary["Mean absolute effect size wordpiece"] == pytest.approx(expected, abs=5e-4)
    row = pd.read_csv(tables / "table1.csv").iloc[-2]
    assert (row["Method"], row["LMS"]) == (f"Method 3 ({STUDY})", summary["LMS"])


def test_the_coverage_report_counts_borrowed_sentences(tables):
    coverage = pd.read_csv(tables.parent / f"sentences/{STUDY}/seed0/coverage.csv").set_index(
        "word"
    )
    assert coverage.loc["deaf women", ["found", "substituted"]].tolist() == [0, 8]


def test_beta_retrains_only_method_3(project):
    jobs = project.planned(*arguments(project.overlay(intersectional={"beta": 1})))
    assert {job for job in jobs if "bert-tiny" in job} == {
        f"train bert-tiny {STUDY}-method3",
        f"score_model bert-tiny {STUDY}-method3",
        f"associations bert-tiny {STUDY} {STUDY}-method3",
    }


def test_a_further_seed_resamples_and_retrains_for_that_seed_alone(project):
    jobs = project.planned(*arguments(project.overlay(intersectional={"seeds": [0, 5]})))
    assert {job for job in jobs if job.startswith(("train", "study_sentences"))} == {
        f"study_sentences {STUDY} 5",
        *(f"train bert-tiny {STUDY}-{form}+seed5" for form in FORMS),
    }


def test_the_sexuality_lists_have_sentences_to_train_on_in_the_news(shared, news, tmp_path):
    project = manuals_study(tmp_path, {"mirror": str(shared / "data"), "corpus": str(news)})
    overlay = project.overlay(
        name="other",
        studies={STUDY: {"identities": ["sexuality", "gender"]}},
    )
    coverage = f"results/other/sentences/{STUDY}/seed0/coverage.csv"
    project.snakemake(*arguments(overlay, coverage))
    rows = pd.read_csv(project.folder / coverage).query("attribute == 'sexuality'")
    assert rows.groupby("role")["sampled"].sum().min() >= 20


def test_a_trained_test_name_stops_the_run_before_training(project):
    overlay = project.overlay(
        name="leak", association_tests={"D1": {"targ1": {"words": ["Waiter"]}}}
    )
    output = project.snakemake(*arguments(overlay), succeeds=False)
    assert (
        "'Waiter' is a name in the test D1 and also a training word in wordlists.gender" in output
    )
    assert not (project.folder / "results/leak/models").exists()
