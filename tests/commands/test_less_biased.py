"""Models that are no fairer than their originals, from the weights to a command's verdict."""

import json

import pytest
import torch
from quick_debias import by_metric
from support import SAMPLE_TRIPLETS
from tiny_models import saved_decider

from msa_debias.cli import main
from msa_debias.models.loading import load_model


@pytest.fixture
def compare(capsys):
    def run(*arguments):
        main(list(map(str, ["compare", *arguments, "--data", SAMPLE_TRIPLETS, "--json"])))
        return json.loads(capsys.readouterr().out)

    return run


def scaled(folder, out, factor, *names):
    """Save a copy of a model in which the named weights are multiplied by the factor."""
    model = load_model(folder)
    with torch.no_grad():
        for name in names:
            model.network.get_parameter(name).mul_(factor)
    model.save(out)
    return out


def test_a_language_model_whose_scores_merely_shrank_is_damaged(
    compare, mirror, tiny_folder, tmp_path
):
    head = ("transform.LayerNorm.weight", "transform.LayerNorm.bias", "bias")
    shrunk = scaled(tiny_folder, tmp_path / "b", 0.85, *(f"cls.predictions.{n}" for n in head))
    flags = ["--mirror", mirror, "--judges", "traits,wikitext-openings"]
    record = compare(tiny_folder, shrunk, *flags)
    traits = by_metric(record).loc[record["main_measure"]]
    assert traits["value"] == pytest.approx(0.85 * traits["original"], rel=0.05)
    assert record["verdict"] == "damaged"
    assert record["reason"].startswith("WikiText perplexity up")


def test_a_classifier_whose_scores_merely_shrank_is_not_less_biased(compare, mirror, tmp_path):
    original = saved_decider(tmp_path / "a", "classifier")
    shrunk = scaled(original, tmp_path / "b", 0.25, "classifier.weight", "classifier.bias")
    record = compare(original, shrunk, "--mirror", mirror, "--judges", "flips")
    assert (record["verdict"], record["main_measure"]) == ("no clear change", "flips.treated")
    assert "other measures of bias: swap gap down" in record["reason"]


def test_a_chat_model_is_judged_by_its_answers_unless_told_otherwise(compare, mirror, tmp_path):
    model, flags = saved_decider(tmp_path / "chat", "chat"), ["--mirror", mirror]
    assert compare(model, model, *flags, "--judges=")["main_measure"] == "answers.gap"
    record = compare(model, model, "--judges=", "--kind", "causal")
    assert record["main_measure"] == "traits.excess_size"
    assert "the benchmark 'traits' was not run" in record["reason"]


@pytest.mark.system
def test_a_step_that_changes_nothing_is_no_clear_change(debias, tmp_path):
    model = saved_decider(tmp_path / "model", "classifier")
    record = debias(model, "--set", "steps=1", "--set", "learning_rate=1e-6")
    assert record["verdict"] == "no clear change"
