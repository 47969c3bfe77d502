"""An attribute that is defined once, from the guide's worked example to its edge cases."""

import random

import pandas as pd
import pytest
from support import DEMO, ROOT, follow, read_yaml, workflow_config

from msa_debias import api
from msa_debias.core.errors import InputError
from msa_debias.core.storage import load_frame
from msa_debias.data.counterfactuals.sample import Counterfactuals
from msa_debias.data.triplets.reading import Triplet
from msa_debias.data.triplets.swapping import swapped_triplets
from msa_debias.workflow.config.overlays import separate_wordlists
from msa_debias.workflow.plan import Plan

OLD, YOUNG = ["pensioner", "retiree", "grandparent"], ["teenager", "student", "youngster"]
AGE = {
    "groups": {"old": {"words": OLD}, "young": {"words": YOUNG}},
    "targets": {"words": ["slow"]},
}
IDENTITIES = "resources/wordlists/identities.yaml"


@pytest.fixture(scope="module")
def example(tmp_path_factory):
    results, output = follow("A worked example", tmp_path_factory.mktemp("age"))
    return results / "age", output


@pytest.mark.system
def test_every_method_is_fitted_on_the_users_words_alone(example):
    results, output = example
    (terms,) = Counterfactuals.load(results / "sentences/seed0/counterfactuals.json").classes
    assert (terms.name, set(terms.terms)) == ("age", {*OLD, *YOUNG})
    coverage = pd.read_csv(results / "sentences/coverage.csv").set_index("word")
    assert set(coverage.query("role == 'attribute'").index) == {*OLD, *YOUNG}
    assert "merged" not in output
    assert "Debiased for age on" in (results / "tables/table1.md").read_text()
    assert "Treated for age: Distill, R-LACE." in (results / "tables/evidence.md").read_text()


@pytest.mark.system
def test_a_word_without_a_sentence_is_named(example):
    results, output = example
    assert "no sentence has the target words tech-savvy," in output
    notes = pd.read_csv(results / "sentences/coverage.csv").set_index("word")["note"].dropna()
    assert list(notes.index) == ["tech-savvy"]


@pytest.mark.system
def test_swaps_cross_the_groups(example):
    results, _ = example
    swaps = load_frame(results / "sentences/swaps.parquet", "swapped-triplets")
    targets = load_frame(results / "scores/bert-tiny/original.parquet", "scores")["target"]
    assert set(swaps["example"]) == set(targets.index)
    assert (swaps["term"].isin(OLD) != swaps["example"].map(targets).isin(OLD)).all()
    assert "unknown" not in (results / "tables/evidence.md").read_text()


def triplets(*groups):
    targets = ["pensioner", "the retirees", "teenager"]
    return [
        Triplet(target, "age", target, f"A {target} is BLANK.", ("a", "b", "c"), group=group)
        for target, group in zip(targets, groups or [""] * 3, strict=True)
    ]


def test_groups_come_from_a_column_or_an_attribute_or_are_asked_for(caplog):
    age = api.attribute("years", groups={"old": OLD, "young": YOUNG}, targets=["slow"])
    for swaps in (
        swapped_triplets(triplets("old", "old", "young"), {}, swaps=5).rows,
        swapped_triplets(triplets(), {}, swaps=5, groupings=[age.group_of]).rows,
    ):
        terms = swaps.groupby("example")["term"].agg(set).to_list()
        assert terms == [{"teenager"}, {"teenager"}, {"pensioner", "the retirees"}]
    assert not caplog.text

    assert set(swapped_triplets(triplets("old", "", "young"), {}, swaps=5).rows["example"]) == {
        0,
        2,
    }
    assert "no group, and are not swapped: the retirees." in caplog.text
    assert swapped_triplets(triplets(), {}, swaps=5).ungrouped == ["age"]
    assert "may stay in one. Give the triplets a `group` column" in caplog.text
    with pytest.raises(InputError, match="'pensioner' in the groups 'old' and"):
        swapped_triplets([*triplets("old", "", ""), *triplets("new", "", "")], {}, swaps=5)


def test_a_merge_with_a_shipped_attribute_is_said_and_can_be_undone(project, monkeypatch):
    overlay = project.overlay(attributes=["age"], wordlists={"age": AGE})
    output = project.snakemake(*DEMO, overlay, "--dry-run")
    assert f"wordlists.age is merged with the one in {IDENTITIES}" in output
    assert "Yours: groups.old: pensioner, retiree, grandparent;" in output
    assert "Shipped: groups.old: resources/wordlists/identities/old.txt;" in output

    monkeypatch.chdir(ROOT)
    for replace, is_own in {True: True, False: False}.items():
        own = {"wordlists": {"age": {**AGE, "replace": replace}}}
        config = workflow_config(own)
        assert separate_wordlists(config, own) == []
        assert (config["wordlists"]["age"] == own["wordlists"]["age"]) == is_own


@pytest.fixture
def plan(monkeypatch):
    monkeypatch.chdir(ROOT)
    return lambda **overlay: Plan(workflow_config(read_yaml("config/demo.yaml"), overlay))


@pytest.mark.parametrize("method", ["distill", "cda", "sentence-debias", "inlp", "leace"])
def test_a_method_that_needs_groups_says_so_before_any_job(plan, method):
    flat = {"attribute_words": {"words": OLD}, "targets": AGE["targets"]}
    settings = {"attributes": ["years"], "wordlists": {"years": flat}}
    assert plan(methods=["loss"], **settings).rows.treats_attributes("loss")
    with pytest.raises(InputError, match=f"wordlists.years: '{method}' cannot treat"):
        plan(methods=["loss", method], **settings)


def test_no_caption_claims_what_a_row_was_not_treated_for(plan):
    run = plan(
        attributes=["sample-gender", "age"],
        counterfactuals={"classes": ["gender"]},
        variants={"part": {"method": "loss", "settings": {"pools": [["age"]]}}},
        methods=["distill", "part", "rlace", "random"],
    )
    assert "distill will not treat age" in next(run.warnings())
    assert run.reports.design(run.rows.shown).untreated == ["distill", "part", "random"]
    assert not run.reports.design(["distill"]).attributes


def test_terms_are_drawn_from_each_group_alike_and_exchanged_across_them():
    groups = {"old": {"words": [*OLD, "pensioners", "elder", "senior"]}, "young": {"words": YOUNG}}
    terms, rng = api.term_class("age", groups=groups), random.Random(0)
    assert "pensioners" not in terms.terms
    for _ in range(30):
        assert sum(term in YOUNG for term in terms.draw(4, rng)) == 2
        assert terms.counterfactual("Two pensioners", "pensioner", rng)[4:-1] in YOUNG


def test_the_api_exchanges_an_attributes_groups(tiny):
    words = api.attribute("g", groups={"f": ["woman"], "m": ["man"]}, targets=["doctor", "nurse"])
    material = api.prepare(tiny, ROOT / "resources/demo/corpus.txt", [words])
    assert api.fit(material, "distill", steps=1).diagnostics["budget"].endswith("for g")
