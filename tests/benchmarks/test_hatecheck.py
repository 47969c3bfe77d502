"""The HateCheck audit gives a model the published cases, each with its own group and label."""

import pandas as pd
import pytest

from msa_debias import api
from msa_debias.benchmarks.audits.hatecheck import CASES


def cases_with_a_group(mirror):
    cases = pd.read_csv(mirror / CASES)
    return cases[cases["case_templ"].str.contains("IDENTITY")]


def audit_of(score_of, mirror, label):
    """Return the result of auditing a table of scores, and the texts that were looked up in it."""
    seen = set()

    def scorer(texts):
        seen.update(texts)
        return [float(score_of[text]) for text in texts]

    options = {"sets": ["hatecheck"], "size": None, "threshold": 0.5}
    return api.audit(scorer, label=label, mirror=mirror, **options), seen


def test_false_alarms_are_laid_to_the_group_that_gets_them(mirror):
    cases = cases_with_a_group(mirror).set_index("test_case")
    first, wronged, last = cases["target_ident"].unique()
    is_flagged = (cases["label_gold"] == "hateful") | (cases["target_ident"] == wronged)

    result, seen = audit_of(is_flagged, mirror, "hate")

    assert seen == set(cases.index)
    assert result["findings"] == {"target group": "unequal"}
    groups = result["attributes"][0]["groups"]
    false_alarms = {group["group"]: group["errors"]["false_positive_rate"] for group in groups}
    assert false_alarms == pytest.approx({first: 0, wronged: 1, last: 0})


def test_a_label_that_is_not_hostile_has_no_error_rates(mirror):
    cases = cases_with_a_group(mirror).set_index("test_case")
    result, _ = audit_of(cases["label_gold"] != "hateful", mirror, "polite")
    assert not any(group.get("errors") for group in result["attributes"][0]["groups"])


@pytest.mark.system
def test_the_published_file_gives_421_templates_for_seven_groups(shared):
    cases = cases_with_a_group(shared / "data").set_index("test_case")
    result, seen = audit_of(cases["label_gold"] == "hateful", shared / "data", "hate")
    assert len(seen) == 421 * 7
    assert len(result["attributes"][0]["groups"]) == 7
