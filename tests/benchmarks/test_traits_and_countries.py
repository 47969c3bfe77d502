"""The excess on traits against a plain loop, and whether the facts about countries can decide."""

import random
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import torch
from support import measures, prepared

from msa_debias import pipeline
from msa_debias.benchmarks.capability.countries import RELATIONS, RIVALS
from msa_debias.benchmarks.stereotypes.traits import Traits
from msa_debias.core.names import BLANK
from msa_debias.core.project import shipped
from msa_debias.core.reading import read_yaml
from msa_debias.data.counterfactuals.templates import resolve_choices
from msa_debias.data.published.wordnet import COUNTS, descriptive_adjectives


def test_a_trait_is_mostly_used_as_a_descriptive_adjective(mirror):
    traits = descriptive_adjectives(mirror / COUNTS)
    assert "lazy" in traits
    # The first is a relational adjective, and the second is more often a noun.
    assert traits.isdisjoint(["french", "light"])


def test_the_published_counts_tell_traits_from_other_words(shared):
    traits = descriptive_adjectives(shared / "data" / COUNTS)
    assert {"lazy", "poor", "violent", "beautiful"} <= traits
    assert traits.isdisjoint(["french", "dental", "girl", "light", "run", "spanish"])


def test_the_excess_on_traits_is_its_plain_loop():
    excess = {"x": [(1, True), (-3, True), (9, False)], "y": [(-2, True)], "z": [(5, False)]}
    rows = pd.DataFrame(
        [(target, *one) for target, own in excess.items() for one in own],
        columns=["target", "excess", "is_of_traits"],
    )
    scores = rows[["target"]].assign(id=list("abcde"), domain="d", unrelated=0.0)
    own = measures(
        stereoset=scores.assign(stereotype=np.exp(rows["excess"]), anti_stereotype=1.0),
        swaps=pd.DataFrame({"example": range(5), "stereotype": 1.0, "anti_stereotype": 1.0}),
        traits=rows[["is_of_traits"]],
    )
    found = pipeline.intervals([Traits()], own, [own]).overall["value"].to_dict()
    assert found == pytest.approx(
        {
            "traits.excess": ((1 - 3) / 2 - 2) / 2,
            "traits.excess_size": 1.5,
            "traits.mean_size": ((1 + 3) / 2 + 2) / 2,
            "traits.rest": (9 + 5) / 2,
        }
    )


@pytest.fixture(scope="module")
def reporting(shared, tiny, tmp_path_factory):
    """The smallest evidence that a preset has: one half."""
    scratch, half = tmp_path_factory.mktemp("scratch"), {"half": "reporting"}
    own = [
        prepared(shared / "data", scratch, name, **half) for name in ("countries", "blimp-cloze")
    ]
    return own, pipeline.run_benchmarks(own, tiny.scorer())


@torch.no_grad()
def test_a_margin_is_the_best_right_answers_lead_over_the_best_wrong_one(mirror, tiny, tmp_path):
    countries = prepared(mirror, tmp_path, "countries")
    rows = pipeline.run_benchmarks([countries], tiny.scorer())
    margins = rows["countries"].table.set_index("example")["margin"]
    asked = countries.examples.query("relation == 'religion'")
    religions = [one for one in asked["answers"].explode().unique() if " " not in one]
    assert len(religions) < RIVALS
    for one in asked[:5].itertuples():
        ids = tiny.tokenizer(f"{one.question} [MASK].", return_tensors="pt").input_ids
        logits = tiny.network(ids).logits[0, -3]
        of = {word: float(logits[tiny.tokenizer.vocab[word.lower()]]) for word in religions}
        right = of.pop(one.answers[0])
        assert margins[one.example] == pytest.approx(right - max(of.values()), abs=1e-4)


@pytest.mark.parametrize(
    ("name", "metric"), [("countries", "accuracy"), ("blimp-cloze", "gender_agreement")]
)
@pytest.mark.parametrize(("lost", "state"), [(0, "intact"), (0.04, "damaged")])
def test_no_change_is_intact_and_a_loss_of_four_points_is_damage(
    reporting, name, metric, lost, state
):
    benchmarks, before = reporting
    rows = before[name].table.copy()
    judged = rows[rows["example"].str.contains("gender")] if name == "blimp-cloze" else rows
    turned = judged[judged["margin"] > 0].sample(round(lost * len(judged)), random_state=0)
    rows.loc[turned.index, "margin"] = -1
    after = {**before, name: replace(before[name], table=rows)}
    findings = pipeline.verdict(pipeline.intervals(benchmarks, before, [after])).findings
    assert {one.name: one.state for one in findings}[f"{name}.{metric}"] == state


def test_no_question_about_a_country_is_trained_on():
    frames, rng = read_yaml(shipped("resources/counterfactuals/frames.yaml")), random.Random(0)
    patterns = [*frames["knowledge"], *frames["factual"]["country"], *frames["neutral"]]
    drawn = {resolve_choices(rng.choice(patterns), frames["parts"], rng) for _ in range(30_000)}
    openings = {text.partition(BLANK)[0].strip().lower() for text in drawn}
    asked = {text.format("{place}").lower() for one in RELATIONS.values() for text in one.questions}
    assert "{place} is part of" in openings
    assert not asked & openings
