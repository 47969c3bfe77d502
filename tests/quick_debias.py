"""`msa-debias debias`, made quick."""

import json

import pandas as pd
import pytest
from support import SAMPLE_TRIPLETS

from msa_debias.cli import main


@pytest.fixture
def debias(mirror, tmp_path, tmp_path_factory, monkeypatch, capsys):
    """Run the command on the sample mirror. Return its JSON, with its `status` and `errors`.

    It tests a single strength, unless the flags give others.
    """
    cache = tmp_path_factory.mktemp("cache")
    monkeypatch.setattr("msa_debias.commands.measurement_cache.cache_folder", lambda: cache)
    monkeypatch.setattr("msa_debias.debias.distill.fitting.DIRECTION_BATCHES", 4)

    def run(model, *flags, out=tmp_path / "out"):
        inputs = ["--mirror", mirror, "--data", SAMPLE_TRIPLETS, "--json"]
        quick, status = ["--set", "steps=3", "--attributes", "gender", "--strength", "1,"], 0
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
