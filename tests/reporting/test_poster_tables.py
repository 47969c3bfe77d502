import io
import re
from dataclasses import replace

import pandas as pd
from support import compile_latex

from msa_debias.data.attributes.mentions import Sampling
from msa_debias.data.attributes.studies import FORMS
from msa_debias.reporting.latex import to_latex
from msa_debias.reporting.render import to_csv
from msa_debias.reporting.results import Data
from msa_debias.reporting.tables.studies import StudyLabels, StudyResults, study_tables

# For each column, every seed's effect size and its p-value by name. A column has 15 tests, so
# Holm's correction multiplies these by 15. The p-values by sentence are all tiny, and do not count.
RUNS = {
    "original": {None: (-1.0, 0.0006)},
    "single": {0: (0.1, 0.0006), 1: (0.3, 0.0007)},
    "method1": {0: (0.1, 0.0006), 1: (0.1, 0.02)},
    "method2": {0: (-0.0001, 0.5), 1: (-0.0001, 0.5)},
    "method3": {0: (-1.5, 0.0001), 1: (-1.5, 0.0001)},
}
TESTS = ["I1", "I2", "I3", "I4", "I5"]
RESULTS = StudyResults(
    pd.DataFrame(
        [
            ("m", "s", encoding, test, level, form, seed, *values, (test, level) == ("I5", "word"))
            for form, seeds in RUNS.items()
            for seed, values in seeds.items()
            for encoding in ("wordpiece", "characters")
            for test in TESTS
            for level in ("word", "sent", "c-word")
        ],
        columns=[
            *("model", "study", "encoding", "test", "level", "form", "seed"),
            *("effect_size", "p_by_name", "too_small"),
        ],
    ).assign(p_value=1e-5, p_holm=1e-4),
    descriptions={("s", form): "9 steps" for form in FORMS},
    labels=StudyLabels({"m": "M"}, {"s": "a × b"}, dict.fromkeys(TESTS, "x")),
    threshold=0.01,
    data=Data("mine.txt", "StereoSet dev", "examples"),
    sampling=Sampling(corpus_sentences=9, max_per_word=5, max_words=20),
)


def test_both_marks_of_significance_follow_the_test_by_name_and_need_every_seed():
    table, _ = study_tables(RESULTS, "s")
    expected = ["-1.000†", "0.200 ± 0.141*", "0.100 ± 0.000", "0.000 ± 0.000", "-1.500 ± 0.000†"]
    assert list(table.rows[0][2:]) == [(text, False) for text in expected]
    assert [row[0].text for row in table.rows if "§" in row[1].text] == ["I5"]
    assert "Too few names" in table.notes[-1]


def test_the_notes_explain_the_marks_that_occur_and_cite_no_other_benchmark():
    table, _ = study_tables(RESULTS, "s")
    assert [note[0] for note in table.notes[-3:]] == ["*", "†", "§"]
    statistics = RESULTS.statistics.assign(p_by_name=0.02, too_small=False)
    text = to_csv(*study_tables(replace(RESULTS, statistics=statistics), "s"))
    assert "No effect is significant" in text
    assert "Tan and Celis" in text
    assert not re.search("[*†§]|StereoSet", text)


def test_the_csv_keeps_numbers_and_significance_apart():
    frame = pd.read_csv(io.StringIO(to_csv(*study_tables(RESULTS, "s"))))
    assert len(frame) == 2 * 15
    first = frame.iloc[0]
    assert list(first.filter(like="Single identity")) == [0.2, 0.141, "uncorrected"]
    assert (first["Original"], first["Original significance"]) == (-1, "holm")
    assert "mine.txt" in first["Notes"]


def test_the_tables_compile_and_fit_the_page(tmp_path):
    pages = compile_latex(
        [to_latex(table, "run") for table in study_tables(RESULTS, "s")], tmp_path
    )
    assert pages.count("0.200 ± 0.141") == pages.count("−1.500") == 2 * 15
