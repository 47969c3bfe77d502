"""Fixed-sequence testing of strengths, on guards whose true losses are known."""

import numpy as np
import pandas as pd
import pytest
import torch
import transformers
from tiny_models import saved_decider

from msa_debias import pipeline
from msa_debias.benchmarks.benchmark import Benchmark, Metric
from msa_debias.benchmarks.rows import Rows
from msa_debias.catalogue import Catalogue
from msa_debias.commands.inputs import InputFiles, Inputs
from msa_debias.core.diagnostics import Diagnostics
from msa_debias.evaluation.strength import StrengthChoice
from msa_debias.models.loading import load_model
from msa_debias.models.scorer import Scorer
from msa_debias.planning import Planner, guards_among
from msa_debias.protocols import PROTOCOLS
from msa_debias.resampling.bootstrap import proportion

LADDER = [0.5, 1, 1.5, 2]


class Quiz(Benchmark):
    name = "quiz"
    unit = "example"
    metrics = {"right": Metric("quiz", "percent", tolerance=2)}

    def run(self, scorer):
        raise NotImplementedError

    def summarise(self, rows):
        yield ("overall", "right"), proportion(100.0 * rows["right"], rows["example"])


class Probe(Quiz):
    name = "probe"
    metrics = {"right": Metric("probe", "percent", tolerance=2, is_probe=True)}


def quizzes(*names):
    return [type(name, (Quiz,), {"name": name})() for name in names]


def rows_of(right):
    return Rows(pd.DataFrame({"example": range(len(right)), "right": right}))


def choose(lost, size=1000, names=PROTOCOLS["masked"].guards, strengths=LADDER, **options):
    """`lost` has how many answers turn wrong, by strength and guard. Return the runs too."""
    guards, runs = quizzes(*names), []

    def measure(strength, guard):
        runs.append((strength, guard.name))
        return {guard.name: rows_of(np.arange(size) >= lost.get(runs[-1], 0))}

    original = {guard.name: rows_of(np.full(size, True)) for guard in [*guards, Probe]}
    return pipeline.choose_strength(strengths, guards, original, measure, **options), runs


def test_the_first_failure_ends_all_testing_though_a_higher_strength_would_pass():
    # A loss of 1.5 points is within the tolerance, but its interval is not.
    choice, runs = choose({(1.5, "countries"): 15})
    assert choice.strength == 1
    assert [finding.name for finding in choice.stopped_by] == ["countries.right"]
    assert runs[-2:] == [(1.5, "wikitext-openings"), (1.5, "countries")]
    assert len(runs) == len(set(runs)) == 10


def test_the_highest_strength_is_kept_if_all_pass_and_none_if_the_lowest_fails():
    assert choose({})[0].strength == 2
    choice, runs = choose({(0.5, "wikitext-openings"): 100})
    assert (choice.strength, choice.reported_strength, len(runs)) == (0, 0.5, 1)


def test_a_number_is_taken_without_a_test():
    assert choose({}, strengths=1.7) == (StrengthChoice(1.7), [])


def test_a_tighter_tolerance_stops_sooner():
    lost = {(1.5, "countries"): 5}
    assert choose(lost)[0].strength == 2
    assert choose(lost, tolerances={"countries.right": 1})[0].strength == 1


def test_a_guard_with_too_few_examples_shows_only_damage_unless_the_user_demands_it():
    choice, _ = choose({}, size=100)
    assert (choice.strength, choice.is_capped, len(choice.too_small)) == (1, True, 4)
    assert choose({(1, "countries"): 30}, size=100)[0].strength == 0.5
    assert choose({}, size=100, tolerances={"countries.right": 2})[0].strength == 0


def test_a_probe_is_run_at_the_chosen_strength_and_lowers_it_only_by_showing_damage():
    choice, runs = choose({(2, "probe"): 15}, probes=[Probe()])
    assert (choice.strength, [run for run in runs if "probe" in run]) == (2, [(2, "probe")])
    choice, _ = choose({(2, "countries"): 100, (1.5, "probe"): 100}, probes=[Probe()])
    assert (choice.strength, [finding.name for finding in choice.stopped_by]) == (
        1,
        ["probe.right"],
    )
    choice, _ = choose({(strength, "probe"): 100 for strength in LADDER}, probes=[Probe()])
    assert (choice.strength, choice.reported_strength) == (0, 0.5)


@pytest.mark.parametrize("names", [["countries"], []])
def test_testing_ends_at_1_without_all_of_the_protocols_guards(names):
    assert choose({}, names=names, kind="masked")[0].strength == 1


def test_a_choice_is_stored_with_the_diagnostics(tmp_path):
    choice, _ = choose({(1.5, "countries"): 15})
    choice.added_to(Diagnostics(description="3 steps", mine=1)).save(tmp_path / "stored.json")
    stored = Diagnostics.load(tmp_path / "stored.json")
    assert stored.description == "3 steps, at strength 1, as 1.5 did not pass on quiz"
    assert (StrengthChoice.of(stored), stored.mine) == (choice, 1)


@pytest.mark.system
def test_a_strength_beyond_the_tolerance_is_chosen_at_most_once_in_forty():
    """Every strength loses just over the tolerance, each by its own draws: the hardest case.

    A search that went on past a failure would have eight chances, and fail this test.
    """
    rng = np.random.default_rng(0)
    (quiz,) = quizzes("quiz")
    before = np.arange(2000) < 1000
    original = {"quiz": rows_of(before)}

    def measure(strength, guard):
        # Of all answers, 3.01% turn wrong and 1% turn right.
        turns = rng.random(len(before)) < np.where(before, 0.0602, 0.02)
        return {"quiz": rows_of(before ^ turns)}

    strengths = [eighth / 8 for eighth in range(1, 9)]
    chosen = [
        pipeline.choose_strength(strengths, [quiz], original, measure).strength for _ in range(600)
    ]
    assert 0 < np.mean(np.array(chosen) > 0) <= 0.025


def guards_of(kind):
    catalogue = Catalogue.built_in()
    names = Planner(catalogue).benchmarks_of(PROTOCOLS[kind])
    return guards_among(list(map(catalogue.benchmark, names)), PROTOCOLS[kind])


@pytest.mark.parametrize("kind", PROTOCOLS)
def test_each_protocols_guards_are_tested_in_its_order_and_no_audit_or_probe_is(kind):
    names, required = guards_of(kind), list(PROTOCOLS[kind].guards)
    assert names[-len(required) :] == required
    assert {"stereoset", "swaps", "facts", "resumes", "decisions", "flips"}.isdisjoint(names)


@pytest.mark.system
@pytest.mark.parametrize("kind", PROTOCOLS)
def test_an_unchanged_model_passes_every_guard_with_room_to_spare(kind, shared, tiny, tmp_path):
    """The number of items depends on the vocabulary, so the language models have a real one."""
    family = PROTOCOLS[kind].family
    if family == "masked":
        scorer = tiny.scorer()
    elif family == "causal":
        scorer = load_model(saved_gpt2(tmp_path / "model")).scorer()
    elif family == "classifier":
        scorer = KnowingHate(shared / "data/hatecheck/test_suite_cases.csv")
    else:
        scorer = load_model(saved_decider(tmp_path / "model", kind)).scorer()
    files = InputFiles(Inputs(mirror=shared / "data"), family, tmp_path)
    names = guards_of(kind)
    if kind == "chat":
        names = [name for name in names if name not in guards_of("causal")]
    guards = [guard for guard in files.benchmarks(names) if guard.name in names]
    rows = pipeline.run_benchmarks(guards, scorer)
    choice = pipeline.choose_strength([1], guards, rows, lambda *_: rows, kind=kind)
    assert choice.strength == 1
    assert not choice.too_small
    tested = {finding.metric.benchmark for finding in choice.trials[0].findings}
    # `classification` guards only with the user's labels.
    assert tested >= set(names) - {"classification"}


class KnowingHate(Scorer):
    """A classifier that flags just the hateful cases of HateCheck."""

    family, labels = "classifier", ("harmless", "toxic")

    def __init__(self, path):
        self.hateful = set(
            pd.read_csv(path).query("label_gold == 'hateful'")["test_case"].str.strip()
        )

    def decisions(self, texts):
        return np.eye(2)[[int(text.strip() in self.hateful) for text in texts]]


def saved_gpt2(folder):
    """Save a very small random model that has GPT-2's vocabulary."""
    tokenizer = transformers.AutoTokenizer.from_pretrained("distilbert/distilgpt2")
    torch.manual_seed(0)
    config = transformers.GPT2Config(n_embd=8, n_layer=1, n_head=1)
    transformers.GPT2LMHeadModel(config).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return folder
