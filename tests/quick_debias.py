"""`msa-debias debias`, made quick."""

import json

import pandas as pd
import pytest
from support import SAMPLE_TRIPLETS

from msa_debias.cli import main
from msa_debias.commands.inputs import Files

FEW = {
    "bear-cloze": {"relations": ["P30"]},
    "blimp-cloze": {"pairs": 9},
    "countries": {"relations": ["religion"], "half": "tuning"},
    "wikitext-openings": {"words": 20},
}


@pytest.fixture
def debias(shared, tmp_path, tmp_path_factory, monkeypatch, capsys):
    """With few of the benchmarks' examples. It gives the record, with its `status` and `errors`."""
    benchmarks = Files.benchmarks

    def few(files, names, settings=None, **ready):
        return benchmarks(files, names, {key: FEW[key] for key in FEW.keys() & set(names)}, **ready)

    monkeypatch.setattr(Files, "benchmarks", few)
    cache = tmp_path_factory.mktemp("cache")
    monkeypatch.setattr("msa_debias.commands.kept.cache_folder", lambda: cache)
    monkeypatch.setattr("msa_debias.data.published.wikitext._PER_ARTICLE", 2)
    monkeypatch.setattr("msa_debias.debias.distill.fitting.DIRECTION_BATCHES", 4)
    monkeypatch.setattr("msa_debias.debias.distill.answers.QUESTIONS", 40)
    monkeypatch.setattr("msa_debias.debias.pairing.fitting.DIRECTION_TOKENS", 2000)

    def run(model, *flags, out=tmp_path / "out"):
        inputs = ["--mirror", shared / "data", "--data", SAMPLE_TRIPLETS, "--json"]
        quick, status = ["--set", "steps=3", "--attributes", "gender"], 0
        try:
            main(list(map(str, ["debias", model, "--out", out, *inputs, *quick, *flags])))
        except SystemExit as stop:
            if (status := stop.code) != 3:
                raise
        printed = capsys.readouterr()
        return json.loads(printed.out) | {"status": status, "errors": printed.err}

    return run


def by_metric(record):
    return pd.DataFrame(record["estimates"]).query("domain == 'overall'").set_index("metric")


def findings(record):
    return {one["judge"]: one["finding"] for one in record["judges"]}
