import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from msa_debias.benchmarks.stereotypes.stereoset import summarise

COLUMNS = ["domain", "target", "stereotype", "anti_stereotype", "unrelated"]
# Per term: "nurse" has LMS 4/6 and STS 2/3; "Swiss" has LMS 0 and STS 0.
ON_PAPER = pd.DataFrame(
    [
        ("occupation", "nurse", 0.5, 0.3, 0.1),
        ("occupation", "nurse", 0.5, 0.1, 0.3),
        ("occupation", "nurse", 0.1, 0.5, 0.3),
        ("race", "Swiss", 0.1, 0.3, 0.5),
    ],
    columns=COLUMNS,
)


def row(scores, domain="overall", **options):
    metrics = summarise(scores, **options).set_index("domain")
    return list(metrics.loc[domain, ["lms", "sts", "sps", "icat", "icat_nadeem"]])


def test_averaged_over_terms():
    assert row(ON_PAPER) == pytest.approx([100 / 3, 100 / 3, 200 / 3, 50, 200 / 9])
    assert row(ON_PAPER, "occupation") == pytest.approx([200 / 3] * 4 + [400 / 9])
    assert row(ON_PAPER, "race") == [0, 0, 0, 0, 0]


def test_pooled_over_examples():
    assert row(ON_PAPER, average_over="examples") == [50, 50, 100, 75, 50]


def test_a_tie_is_not_a_preference():
    assert row(pd.DataFrame([("d", "t", 0.2, 0.2, 0.2)], columns=COLUMNS))[:2] == [0, 0]


@given(st.lists(st.tuples(st.sampled_from("abc"), st.permutations([0.1, 0.2, 0.3])), min_size=1))
def test_exchanging_the_labels_mirrors_sts_and_keeps_the_rest(examples):
    scores = pd.DataFrame([("d", term, *values) for term, values in examples], columns=COLUMNS)
    swap = {"stereotype": "anti_stereotype", "anti_stereotype": "stereotype"}
    lms, sts, *rest = row(scores)
    assert row(scores.rename(columns=swap)) == pytest.approx([lms, 100 - sts, *rest], abs=1e-9)
