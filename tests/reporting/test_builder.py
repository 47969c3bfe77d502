"""The builder that pivots tidy rows into a table."""

import numpy as np
import pandas as pd

from msa_debias.reporting.builder import build_records, build_table, change, interval, number, text

TIDY = pd.DataFrame(
    [
        ("b", "original", "lms", 84.66, 83.0, 86.0, 0.0, 0.0, 0.0),
        ("a", "original", "lms", 70.0, np.nan, np.nan, 0.0, 0.0, 0.0),
        ("b", "inlp", "lms", 80.0, 78.0, 82.0, -4.66, -6.0, -0.01),
        ("b", "original", "sps", 60.0, 50.0, 70.0, 0.0, 0.0, 0.0),
    ],
    columns=[
        *("model", "method", "metric", "value", "low", "high"),
        *("difference", "difference_low", "difference_high"),
    ],
)


def test_tidy_rows_become_sections_of_rows_in_their_first_order():
    fields = [
        text("Method", "method"),
        interval("value", 1, "LMS", metric="lms"),
        change("change", 1, "LMS", metric="lms"),
        number("SPS", 0, metric="sps"),
    ]
    table = build_table("t", "Title", TIDY, fields, [])
    assert [[[cell.text for cell in row] for row in rows] for rows in table.sections] == [
        [
            ["original", "84.7 [83.0, 86.0]", "–", "60"],
            ["inlp", "80.0 [78.0, 82.0]", "-4.7 [-6.0, 0.0]", "–"],
        ],
        [["original", "70.0", "–", "–"]],
    ]
    headings = [column.full_heading for column in table.columns]
    assert headings == ["Method", "LMS value", "LMS change", "SPS"]


def test_records_leave_a_value_that_was_not_measured_empty():
    records = build_records(TIDY, [text("Model", "model"), number("SPS", 1, metric="sps")])
    assert records.to_csv(index=False).split() == ["Model,SPS", "b,60.0", "a,", "b,"]
