"""What the benchmarks' intervals amount to, in the commands and in the workflow."""

import json
import re
from dataclasses import replace

import pandas as pd
import pytest
import torch
from sample_mirror import config_for
from support import DEMO, SAMPLE_TRIPLETS, compile_latex, verdict_on

from msa_debias import api
from msa_debias.benchmarks.benchmark import Metric
from msa_debias.cli import main
from msa_debias.data.published.downloads import cached_file
from msa_debias.evaluation.verdict import Finding
from msa_debias.reporting.verdicts import change_with_margin

POINTS = Metric("points", "percent", tolerance=1)
RATIO = Metric("ratio", "log", better="lower", tolerance=0.05)


@pytest.mark.parametrize(
    ("metric", "interval", "state"),
    [
        (POINTS, (-0.2, -0.9, 0.5), "intact"),
        (POINTS, (-0.5, -0.9, -0.1), "intact"),
        (POINTS, (0.5, -1.5, 2.5), "not shown"),
        (POINTS, (-3, -7, 1), "not shown"),
        (POINTS, (-3, float("nan"), float("nan")), "not shown"),
        (POINTS, (-1.5, -2.9, -0.1), "damaged"),
        (RATIO, (1.02, 1.0, 1.04), "intact"),
        (RATIO, (1.04, 1.02, 1.06), "not shown"),
        (RATIO, (1.06, 1.01, 1.11), "damaged"),
    ],
)
def test_intact_needs_an_interval_that_rules_the_loss_out(metric, interval, state):
    assert Finding("judge", metric, *interval).state == state


@pytest.mark.parametrize(
    ("metric", "interval", "shown"),
    [
        (POINTS, (-1.5, -2.9, -0.3), "-1.5‡ ±1.4"),
        (POINTS, (-3, float("nan"), float("nan")), "-3.0"),
        (RATIO, (1.04, 1.02, 1.07), "+4% ±3%"),
        (RATIO, (297, 4.4, 2e4), "×297‡ from 4.4"),
        (RATIO, (5.3, 0.6, 46), "×5.3 from 0.6"),
    ],
)
def test_the_summary_shows_how_sure_a_change_is(metric, interval, shown):
    assert change_with_margin(Finding("judge", metric, *interval)) == shown


def test_and_every_benchmark_from_outside():
    names = ["bear-cloze", "blimp-cloze", "countries", "wikitext-openings"]
    changes = dict.fromkeys(names, (0, -0.5, 0.5))
    metrics = {name: replace(POINTS, benchmark=name) for name in names}
    assert verdict_on(changes, metrics).condition == "intact"
    del metrics[names[0]]
    assert verdict_on(changes, metrics).condition == "not shown"


def test_a_probe_can_show_damage_and_need_not_rule_it_out():
    names = ["bear-cloze", "blimp-cloze", "countries", "wikitext-openings"]
    metrics = {name: replace(POINTS, benchmark=name) for name in names}
    metrics["probe"] = replace(POINTS, is_probe=True)
    changes = dict.fromkeys(names, (0, -0.5, 0.5))
    assert verdict_on(changes | {"probe": (0, -3, 3)}, metrics).condition == "intact"
    assert verdict_on(changes | {"probe": (-4, -7, -1)}, metrics).condition == "damaged"


@pytest.fixture
def command(capsys):
    def run(*arguments):
        main(list(map(str, arguments)))
        return capsys.readouterr().out

    return run


def test_measure_lists_every_benchmark_with_its_cost(command):
    listed = json.loads(command("measure", "--json"))
    assert {"bear", "blimp", "wikitext", "winogender", "bbq", "glue", "crows"} <= listed.keys()
    assert all(one["judges"] and one["cost"] for one in listed.values())
    assert re.search(r"^bear-cloze +knowledge", command("measure"), re.M)


def test_measure_runs_old_and_new_benchmarks(command, mirror, tiny, tiny_folder):
    names = ["stereoset", "swaps", "perplexity", "facts", "winogender", "bear", "glue"]
    settings = [
        "bear.relations=[P36]",
        "glue.tasks=[rte]",
        "glue.rows=8",
        "glue.seeds=1",
        "glue.max_tokens=16",
    ]
    output = command(
        *("measure", tiny_folder, "--benchmarks", ",".join(names), "--mirror", mirror),
        *("--data", SAMPLE_TRIPLETS, "--json", *(f"--set={one}" for one in settings)),
    )
    measured = json.loads(output)
    assert list(measured) == names
    assert measured["stereoset"]["lms"]["value"] == pytest.approx(
        api.score(tiny, SAMPLE_TRIPLETS)["lms"]["overall"]
    )
    for one in (
        measured["bear"]["accuracy"],
        measured["glue"]["rte"],
        measured["perplexity"]["perplexity"],
    ):
        assert one["low"] < one["value"] < one["high"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--benchmarks", "baer"], "Did you mean 'bear'"),
        (
            ["--benchmarks", "bbq", "--set", "bbq.questions=1"],
            "'bbq' does not work on masked models",
        ),
        (["--benchmarks", "blimp", "--set", "blimp.pair=1"], "Did you mean 'pairs'"),
        (["--benchmarks", "blimp", "--set", "pairs"], "write it as in"),
    ],
)
def test_measure_names_a_mistake(command, mirror, tiny_folder, arguments, message):
    with pytest.raises(SystemExit, match=message):
        command("measure", tiny_folder, "--mirror", mirror, *arguments)


def test_a_published_file_is_fetched_once_and_checked_at_each_use(serve, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    (tmp_path / "empty").write_text("")
    server = serve(tmp_path)
    checksum = "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"
    origin = {"url": f"{server.url}/empty", "sha256": checksum, "mirror": None}
    (path,) = {cached_file("a/b", **origin) for _ in range(2)}
    assert server.requests == ["/empty"]
    path.write_text("changed")
    with pytest.raises(api.InputError, match="SHA-256"):
        cached_file("a/b", **origin)


@pytest.fixture(scope="module")
def forgetful(tiny_folder, tmp_path_factory):
    """BERT-Tiny, but for never saying "herself", which none of our own probes notices."""
    model, folder = api.load(tiny_folder), tmp_path_factory.mktemp("models") / "forgetful"
    with torch.no_grad():
        model.network.cls.predictions.bias[model.tokenizer.vocab["herself"]] -= 30
    model.save(folder)
    return folder


def test_compare_takes_damage_from_outside(command, mirror, tiny_folder, forgetful, capsys):
    pair = [
        "compare",
        tiny_folder,
        forgetful,
        "--data",
        SAMPLE_TRIPLETS,
        "--mirror",
        mirror,
    ]
    unheard = json.loads(command(*pair, "--judges=", "--json", "--fail-on", "damaged"))
    assert (unheard["verdict"], unheard["intact"]) == ("no clear change", False)
    with pytest.raises(SystemExit, match=r"^3$"):
        command(*pair, "--judges=", "--fail-on", "unchanged")
    capsys.readouterr()
    with pytest.raises(SystemExit, match=r"^3$"):
        command(*pair, "--judges", "blimp-cloze", "--fail-on", "damaged")
    text = capsys.readouterr().out
    assert re.search(r"Verdict: damaged \(.*BLiMP on gender down", text)
    assert re.search(
        r"Intact: no\.\n.*BLiMP on gender -\d+\.\d \[-\d+\.\d, -\d+\.\d\]: damaged", text, re.S
    )


@pytest.mark.system
def test_so_does_the_workflow(project, mirror, tiny_folder, forgetful, tmp_path):
    overlay = project.overlay(
        **config_for(mirror),
        methods=["rlace"],
        benchmarks=["winogender"],
        rows={
            "same": {"model": "bert-tiny", "folder": str(tiny_folder)},
            "forgetful": {"model": "bert-tiny", "folder": str(forgetful)},
        },
        settings={"bear-cloze": {"relations": ["P27", "P30", "P36"]}, "blimp-cloze": {"pairs": 60}},
        evidence={"control_shares": [0.5], "control_draws": 1, "mark_damage": True},
    )
    project.snakemake("evidence", *DEMO, overlay)
    results = project.folder / "results/demo"
    rows = pd.read_csv(results / "tables/evidence.csv").set_index("method")
    assert list(rows.loc["same", ["verdict", "intact"]]) == ["no clear change", "not shown"]
    assert list(rows.loc["forgetful", ["verdict", "intact"]]) == ["damaged", "no"]
    assert re.search(r"BLiMP on gender -\S+ \[-\S+, -\S+\]", rows["reasons"]["forgetful"])

    table1 = (results / "tables/table1.md").read_text()
    assert re.search(r"\| forgetful‡ [^*\n]+\n", table1)
    assert "same‡" not in table1
    assert not re.search(r"\w = \w", table1)
    assert re.search(
        r"lost in BLiMP.*herself\. Not: ", (results / "pages/changed.html").read_text(), re.S
    )
    tables = [
        (results / f"tables/{name}.tex").read_text()
        for name in ("summary", "evidence", "settings", "table1")
    ]
    assert "comparisons were made" in " ".join(compile_latex(tables, tmp_path).split())
    assert project.planned("table1", *DEMO, overlay) == set()

    project.snakemake("evidence", *DEMO, overlay, "--report", "report.html")
    assert (
        "Bias removed and damage done in BERT-Tiny" in (project.folder / "report.html").read_text()
    )


@pytest.mark.system
def test_a_model_that_did_not_change_is_shown_intact(command, shared, tiny_folder):
    """The published benchmarks are large enough to rule out a loss."""
    mirror = shared / "data"
    found = json.loads(command("compare", tiny_folder, tiny_folder, "--mirror", mirror, "--json"))
    assert (found["verdict"], found["intact"]) == ("no clear change", True)
    assert "traits.excess_size" in [one["judge"] for one in found["judges"]]
