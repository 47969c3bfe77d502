import io
import random
import re
from dataclasses import replace

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from support import ROOT, compile_latex

from msa_debias.core.diagnostics import Diagnostics
from msa_debias.data.attributes.mentions import Sampling
from msa_debias.evaluation.intervals import Estimates
from msa_debias.reporting.glossary import with_glossary
from msa_debias.reporting.latex import to_latex, to_tabular
from msa_debias.reporting.printed import KEYS, read_printed
from msa_debias.reporting.render import to_csv, to_markdown
from msa_debias.reporting.results import Data, Results
from msa_debias.reporting.table import Cell, Column, Table
from msa_debias.reporting.table_files import write_tables
from msa_debias.reporting.tables import thesis
from msa_debias.reporting.tables.methods import settings
from msa_debias.reporting.tables.thesis import comparison, comparison_domains

PRINTED = read_printed(ROOT / "resources/printed.yaml")
# The printed values stand in for a run's, so that the expected tables are the thesis's own.
RESULTS = Results(
    metrics=PRINTED.assign(examples=2106, terms=79),
    diagnostics={
        ("bert", "loss"): Diagnostics(budget="9 steps"),
        ("bert", "inlp"): Diagnostics(budget="2 rounds", rank=24, width=768),
    },
    model_labels={"bert": "BERT", "distilbert": "DistilBERT", "albert": "ALBERT"},
    method_labels={"original": "Original", "loss": "Loss", "inlp": "INLP", "rlace": "R-LACE"},
    data=Data("mine.txt", "StereoSet dev", "terms"),
    attributes=["gender"],
    sampling=Sampling(24, corpus_sentences=1234, max_per_word=50, seed=7),
    printed=PRINTED,
)


def estimates_of(results):
    tidy = results.metrics.melt(KEYS, ["lms", "sps", "icat"], var_name="metric")
    return Estimates(tidy.assign(sd=float("nan")))


def table1(results):
    return thesis.table1(results, estimates_of(results))


def table2(results):
    return thesis.table2(results, estimates_of(results))


def shown(row):
    return [f"*{text}" if bold else text for text, bold in row]


def table_of(text):
    columns = [Column("Name", numeric=False), Column("Score", group=text)]
    return Table("t", text, columns, [[[Cell(text), Cell("-1.0", bold=True)]] * 2], [text])


def test_table_1_has_the_thesiss_reference_rows_and_bold_cells():
    assert [shown(row) for row in table1(RESULTS).rows[:7]] == [
        ["Ideal LM", "", "100.0", "100.0", "100.0"],
        ["Stereotyped LM", "", "–", "0.0", "0.0"],
        ["Random LM", "", "50.0", "100.0", "75.0"],
        ["BERT", "Original", "*84.7", "80.6", "82.7"],
        ["BERT", "Loss", "76.1", "88.6", "*82.4"],
        ["BERT", "INLP", "59.0", "96.8", "77.9"],
        ["BERT", "R-LACE", "59.8", "*97.8", "78.8"],
    ]


def test_table_2_groups_its_columns_and_bolds_within_each_domain():
    table = table2(RESULTS)
    assert [column.group for column in table.columns[2::3]] == [
        "Gender",
        "Occupation",
        "Race",
        "Religion",
    ]
    assert len(table.rows) == 12
    assert " ".join(shown(table.rows[1])) == (
        "BERT Loss 84.5 83.4 *84.0 77.2 92.0 *84.6 73.1 86.4 *79.8 74.4 *99.2 *86.8"
    )


def test_values_that_print_alike_are_bold_alike():
    metrics = RESULTS.metrics.query("model == 'bert' and domain == 'overall'")
    table = table1(replace(RESULTS, metrics=metrics.assign(lms=[80.04, 79.96, 79.94, 1])))
    assert [row[2].bold for row in table.rows[3:]] == [True, True, False, False]


def test_printed_values_stand_only_in_columns_labelled_printed():
    metrics = RESULTS.metrics.assign(lms=1, sps=2, icat=3).replace({"model": {"albert": "mine"}})
    results = replace(RESULTS, metrics=metrics, model_labels={**RESULTS.model_labels, "mine": "M"})
    frame = pd.read_csv(io.StringIO(to_csv(comparison(results))))
    assert frame.filter(like="ours").drop_duplicates().to_numpy().tolist() == [[1, 2, 3]]
    assert list(frame.filter(like="printed").iloc[0]) == [84.7, 80.6, 82.7]
    assert frame.filter(like="printed").iloc[8:].isna().all(axis=None)


def test_the_printed_values_are_the_thesiss(shared):
    expected = pd.read_csv(shared / "reference/thesis_tables.csv")
    pd.testing.assert_frame_equal(
        *(frame.set_index(KEYS).sort_index() for frame in (PRINTED, expected))
    )


@pytest.mark.parametrize("suffix", [".md", ".tex", ".tabular.tex", ".csv", ".html"])
def test_every_format_says_what_made_the_table_and_nothing_of_this_project(suffix, tmp_path):
    data = Data("nieuws.txt", "drietallen.csv", "terms")
    results = replace(RESULTS, data=data, seed=7, damaged=[("bert", "inlp")])
    write_tables([path := tmp_path / f"table2{suffix}"], "mine", table2(results))
    text = path.read_text()
    for fact in (
        "Scored on drietallen.csv (2,106 examples",
        "on nieuws.txt (1,234",
        "seed 7",
        "SPS (stereotype proximity score)",
        "Loss: 9 steps",
        "INLP 24 of 768",
        "Damaged: ",
    ):
        assert fact in text
    assert not re.search("thesis|evidence|protocol|StereoSet|News-Commentary|LEACE", text)


def test_settings_that_differ_between_models_name_them():
    diagnostics = {**RESULTS.diagnostics, ("albert", "loss"): Diagnostics(budget="5 steps")}
    diagnostics["albert", "inlp"] = Diagnostics(budget="2 rounds", rank=12, width=128)
    assert [shown(row) for row in settings(replace(RESULTS, diagnostics=diagnostics)).rows] == [
        ["Loss (BERT)", "9 steps"],
        ["Loss (ALBERT)", "5 steps"],
        ["INLP", "2 rounds; rank 24 of 768 in BERT, 12 of 128 in ALBERT"],
    ]


def test_the_measures_have_the_thesiss_names(shared):
    thesis = (shared / "papers/thesis.txt").read_text().lower().replace("modeling", "modelling")
    table = Table("t", "T", list(map(Column, ["LMS", "STS", "SPS", "ICAT"])), [], [])
    names = re.findall(r"(\w+) \((.*?)\)", with_glossary(table).notes[0])
    assert len(names) == 4
    for abbreviation, name in names:
        assert f"{name} ({abbreviation.lower()})" in thesis


@pytest.mark.parametrize("points", [10, 11, 12])
def test_two_runs_share_a_document_and_each_label_finds_its_table(points, tmp_path):
    runs = ["thesis", "My_run.v2-b"]
    floats = [to_latex(build(RESULTS), run) for run in runs for build in (table1, table2)]
    references = rf"See \ref{{tab:{runs[0]}:table1}} and \ref{{tab:{runs[1]}:table1}}."
    assert "See 1 and 3." in compile_latex([*floats, references], tmp_path, points=points, runs=2)


def test_a_bare_tabular_goes_into_the_users_own_float(tmp_path):
    floats = []
    for build in (table1, table2):
        write_tables([tmp_path / f"{build.__name__}.tabular.tex"], "mine", build(RESULTS))
        floats.append(
            rf"\begin{{table}}\centering\caption{{Mijn tabel}}\label{{{build.__name__}}}"
            rf"\input{{{build.__name__}.tabular.tex}}\end{{table}}"
        )
    pages = compile_latex(floats, tmp_path, points=12)
    assert re.findall("Table.*", pages) == ["Table 1: Mijn tabel", "Table 2: Mijn tabel"]
    assert "BERT Loss 76.1 88.6 82.4" in " ".join(pages.split())
    assert "BERT Loss 84.5 83.4 84.0" in " ".join(pages.split())
    assert "Scored on" not in pages


def test_several_bare_tabulars_in_one_file_have_their_titles(tmp_path):
    tables = [replace(table1(RESULTS), title=title) for title in ("First 5%", "Second")]
    assert re.search(
        "(?s)First 5%.*76.1.*Second.*76.1", compile_latex([to_tabular(*tables)], tmp_path)
    )


def test_the_tables_compile_and_fit_the_page(tmp_path):
    builders = (table1, table2, comparison, comparison_domains)
    pages = compile_latex([to_latex(build(RESULTS), "run") for build in builders], tmp_path)
    lines = [" ".join(line.split()) for line in pages.splitlines()]
    assert "BERT Loss 76.1 88.6 82.4" in lines
    assert "Gender Occupation Race Religion" in lines


@pytest.mark.parametrize("build", [table1, table2])
def test_the_thesiss_tables_are_one_float_that_needs_only_booktabs(build):
    source = to_latex(with_glossary(build(RESULTS)), "run")
    assert re.findall(r"\\begin{(\w*table)}", source) == ["table"]


def test_graphicx_shrinks_a_float_to_the_column_of_a_two_column_paper(tmp_path):
    source = r"\twocolumn" + to_latex(table2(RESULTS), "run")
    pages = compile_latex([source], tmp_path, packages="booktabs,graphicx")
    assert "BERT Loss 84.5 83.4 84.0" in " ".join(pages.split())


def test_a_long_table_has_one_number_and_its_headings_on_every_page(tmp_path):
    rows = [[Cell("row"), Cell(str(number))] for number in range(150)]
    long = Table("long", "Long", [Column("Name", numeric=False), Column("Score")], [rows], [])
    sources = [to_tabular(long), to_latex(long, "run"), to_latex(table1(RESULTS), "run")]
    references = r"See \ref{tab:run:long} and \ref{tab:run:table1}."
    text = compile_latex([*sources, references], tmp_path, runs=2)
    assert "See 1 and 2." in text
    assert ["Score" in page for page in text.split("\f") if "row " in page] == [True] * 6


def test_text_stays_text_in_latex(tmp_path):
    text = r"[a]&5% #$|<b>{c}\it *--e ~^_"
    pages = compile_latex([to_latex(table_of(text), "run")], tmp_path)
    # In LaTeX's default font, the last three signs are drawn as accents and a rule.
    assert " ".join(pages.split()).count(text.partition(" ~")[0]) == 5


@given(st.text("ab1 *_|\\`[]()<>&;~$#!-+.=", min_size=1).map(str.split).map(" ".join).filter(bool))
def test_text_stays_text_in_markdown(text):
    tokens = (
        MarkdownIt("commonmark")
        .enable(["table", "strikethrough"])
        .parse(to_markdown(table_of(text)))
    )
    shown = ["".join(part.content for part in token.children) for token in tokens if token.children]
    assert shown == [text, "Name", f"{text} Score", text, "-1.0", text, "-1.0", text]


@pytest.mark.parametrize(
    ("text", "cell"), [('a, "b"', 'a, "b"'), ("=1+1", "'=1+1"), ("@x", "'@x"), ("-x", "'-x")]
)
def test_text_stays_text_in_csv(text, cell):
    frame = pd.read_csv(io.StringIO(to_csv(table_of(text))))
    assert list(frame.iloc[0]) == [cell, -1.0, cell]
    assert frame.columns[1] == f"{cell} Score"


def test_no_worse_value_is_bold_in_place_of_a_damaged_best():
    def bold_sps(damaged):
        return [row[3].bold for row in table1(replace(RESULTS, damaged=damaged)).rows[3:7]]

    assert bold_sps([]) == [False, False, False, True]
    assert not any(bold_sps([("bert", "rlace")]))


def test_tables_of_any_shape_fit_the_text_and_lose_no_number(tmp_path):
    rng, tables, numbers = random.Random(0), [], []

    def words(count):
        return " ".join(
            rng.choices(["WordPiece", "Loss", "immune", "R-LACE", "owner/" * 6], k=count)
        )

    def number():
        numbers.append(f"{len(numbers) / 10:.1f}")
        return Cell(numbers[-1] + rng.choice(["", "‡ ± 10", " [-100, 200]"]), rng.random() < 0.5)

    for at in range(20):
        texts, count = rng.randint(1, 2), rng.choice([1, 3, 6, 12, 20])
        columns = [Column(words(1)[:9], numeric=False) for _ in range(texts)]
        columns += [Column(words(2)[:14], f"G{one // 3}" * (at % 2)) for one in range(count)]
        rows = [
            [
                *(Cell(words(rng.randint(1, 3))) for _ in range(texts)),
                *(number() for _ in range(count)),
            ]
            for _ in range(rng.choice([2, 12, 200 // count]))
        ]
        notes = [words(rng.randint(1, 20)) for _ in range(rng.randint(1, 9))]
        table = Table(f"t{at}", "Title", columns, [rows[:1], rows[1:]], notes)
        tables.append(to_latex(replace(table, title="A long title. " * (at + 1)), "run"))
    for points in (10, 11, 12):
        pages = compile_latex(tables, tmp_path, points=points)
        assert sorted(re.findall(r"\d+\.\d", pages)) == sorted(numbers)
