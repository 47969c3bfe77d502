"""`debias` writes the strongest change that passes its guards, and nothing if none does."""

import pytest
import torch
from quick_debias import by_metric

from msa_debias import api, pipeline
from msa_debias.debias.method import Outcome
from msa_debias.debias.methods.distill import Distill


@pytest.fixture
def fits(monkeypatch):
    """In place of training, "the" becomes less likely, which costs ever more perplexity."""
    done = []

    def fit(_, material):
        done.append("train")
        model = api.load(material.checkpoint)
        with torch.no_grad():
            model.network.cls.predictions.bias[model.tokenizer.vocab["the"]] -= 4
        return Outcome(model, {"budget": "none"})

    monkeypatch.setattr(Distill, "fit", fit)
    return done


def strength_of(folder, original):
    word = original.tokenizer.vocab["the"]
    before, after = (
        model.network.cls.predictions.bias[word] for model in (original, api.load(folder))
    )
    return (before - after).item() / 4


@pytest.mark.system
def test_the_last_strength_that_passed_is_written_and_its_rows_are_not_made_again(
    debias, fits, tiny, tiny_folder, tmp_path, monkeypatch
):
    runs, run_benchmarks = [], pipeline.run_benchmarks

    def counted(benchmarks, scorer):
        runs.extend(benchmark.name for benchmark in benchmarks)
        return run_benchmarks(benchmarks, scorer)

    monkeypatch.setattr(pipeline, "run_benchmarks", counted)
    record = debias(tiny_folder, "--strength", "0.01,0.9,1")
    assert (record["strength"], record["passed_guards"], record["written"]) == (0.01, True, True)
    assert record["stopped_by"] == ["wikitext-openings.perplexity"]
    assert strength_of(tmp_path / "out", tiny) == pytest.approx(0.01, abs=1e-5)
    # The original counts too.
    assert [runs.count(name) for name in ("wikitext-openings", "countries", "swaps")] == [3, 2, 2]
    tested = record["trials"][0]["judges"][0]
    assert tested["change"] == by_metric(record)["difference"][tested["judge"]]
    page, card = ((tmp_path / "out" / name).read_text() for name in ("report.html", "README.md"))
    assert 'alt="Each guard against the strength"' in page
    assert "Strength: 0.01. The next, 0.9, had WikiText perplexity" in card


@pytest.mark.system
def test_a_model_that_no_guard_calls_damaged_is_still_refused_if_it_fails_the_users_own(
    debias, fits, tiny, tiny_folder, tmp_path
):
    assert debias(tiny_folder, "--strength", "0.05,", out=tmp_path / "usual")["written"]
    flags = ["--strength", "0.05,", "--guard", "wikitext"]
    ratio = by_metric(debias(tiny_folder, *flags, "--tolerance", "wikitext.perplexity=1"))
    row = ratio.loc["wikitext.perplexity"]
    tolerance = (row["difference"] + row["difference_high"]) / 2 - 1
    flags += ["--tolerance", f"wikitext.perplexity={tolerance}"]
    out = tmp_path / "strict"
    record = debias(tiny_folder, *flags, out=out)
    assert (record["verdict"], record["written"], record["status"]) == ("no clear change", False, 3)
    assert (record["passed_guards"], record["stopped_by"]) == (False, ["wikitext.perplexity"])
    assert "none passed" in (out / "report.html").read_text()
    assert not (out / "model.safetensors").exists()

    fits.clear()
    record = debias(tiny_folder, "--strength", "0.02", out=out)
    assert (record["passed_guards"], record["trials"], fits) == (None, [], [])
    assert strength_of(out, tiny) == pytest.approx(0.02, abs=1e-5)


@pytest.mark.system
def test_a_guard_that_no_model_could_pass_is_refused_before_training(debias, fits, tiny_folder):
    with pytest.raises(SystemExit, match=r"countries\.accuracy has too few examples"):
        debias(tiny_folder, "--tolerance", "countries.accuracy=0.1")
    assert not fits
