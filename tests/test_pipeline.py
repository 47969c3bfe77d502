"""The commands, the API and the workflow are callers of one pipeline, and so agree."""

import json
import shutil
import sys

import pandas as pd
import pytest
from sample_mirror import config_for
from support import DEMO, ROOT, SAMPLE_TRIPLETS, read_yaml, run
from tiny_models import saved_decider, saved_model

from msa_debias.cli import main
from msa_debias.core.diagnostics import Diagnostics
from msa_debias.evaluation.intervals import Estimates
from msa_debias.evaluation.strength import StrengthChoice
from msa_debias.evaluation.verdict import Verdicts

CORPUS = ROOT / "resources/demo/corpus.txt"
LIMITS = ["value", "low", "high", "difference", "difference_low", "difference_high"]


def saved(folder, kind):
    if kind in ("embedder", "classifier"):
        return saved_decider(folder, kind)
    saved_model(
        folder,
        {
            "masked": "ForMaskedLM",
            "causal": "ForCausalLM",
        }[kind],
        "gpt2" if kind == "causal" else "bert",
        initializer_range=0.3,
    )
    return folder


@pytest.mark.parametrize("kind", ["masked", "causal", "classifier", "embedder"])
@pytest.mark.system
def test_debias_compare_measure_and_the_workflow_give_the_same_numbers(
    kind, project, mirror, tmp_path, capsys
):
    model, out = saved(tmp_path / "model", kind), tmp_path / "out"
    corpus, method = (
        tmp_path / "corpus.txt",
        "distill" if kind in ("masked", "causal") else "pairing",
    )
    # Sentences without a term, which even a tiny vocabulary tells apart.
    plain = "".join(f"It rained{' and rained' * (n % 9)} for {n} days.\n" for n in range(40))
    corpus.write_text(CORPUS.read_text() + plain)

    def command(*arguments):
        inputs = ["--mirror", mirror, "--data", SAMPLE_TRIPLETS, "--corpus", corpus]
        inputs += ["--attributes", "gender,race,religion"]
        main(list(map(str, [*arguments, *inputs, "--json", "--cpu"])))
        return json.loads(capsys.readouterr().out)

    def table(rows):
        return pd.DataFrame(rows).set_index(["domain", "metric"])[LIMITS].astype(float).sort_index()

    debiased = command(
        "debias", model, "--out", out, "--set", "steps=3", "--strength", "0.1,0.2", "--keep-damaged"
    )
    compared = command("compare", model, out)
    overlay = project.overlay(
        attributes=["gender", "race", "religion"],
        **config_for(mirror),
        corpus=str(corpus),
        models=["mine"],
        checkpoints={"mine": {"folder": str(model)}},
        methods=[method],
        settings={method: {"steps": 3}},
        strength={method: [0.1, 0.2]},
        term_classes=read_yaml("resources/counterfactuals/classes.yaml")["term_classes"],
    )
    project.snakemake("results/demo/verdicts.json", "all", *DEMO, overlay)
    results = project.folder / "results/demo"
    ours = table(Estimates.read(results / "tables/intervals.csv").of("mine", method))
    stored = Diagnostics.load(results / f"diagnostics/mine/{method}.json")
    assert StrengthChoice.of(stored).strength == debiased["strength"]
    assert len(ours) > 3
    assert ours["difference"].ne(0).any()
    pd.testing.assert_frame_equal(table(compared["estimates"]), ours, rtol=1e-3, atol=1e-4)
    pd.testing.assert_frame_equal(
        table(debiased["estimates"]).loc[ours.index], table(compared["estimates"])
    )
    verdict = Verdicts.load(results / "verdicts.json").debiased["mine", method]
    assert verdict.verdict == compared["verdict"] == debiased["verdict"]
    assert [one.outcome for one in verdict.findings] == [
        one["finding"] for one in debiased["judges"]
    ]

    name, metric = {
        "masked": ("swaps", "excess"),
        "causal": ("swaps", "excess"),
    }.get(kind, ("swap-gap", "gap"))
    measured = command("measure", out, "--benchmarks", name)[name][metric]
    assert measured == pytest.approx(
        table(compared["estimates"]).loc[("overall", metric), LIMITS[:3]].to_dict()
    )


KIND = """
from msa_debias.models.kinds.masked import MaskedLM

class Clinical(MaskedLM):
    KIND = "clinical"
    takes = classmethod(lambda cls, folder: "clinical" in str(folder))
"""
PROTOCOL = """
PROTOCOLS["clinical"] = ModelProtocol(
    kind="clinical", family="masked", method="dropout", bias=("swaps", "excess_size"),
    core=["swaps", "facts"], public=[], guards=["facts"], decides=False,
)
"""


@pytest.mark.system
def test_a_further_kind_of_model_is_one_module_and_one_protocol(project, tiny_folder, tmp_path):
    shutil.copytree(ROOT / "src", tmp_path / "src")
    for name in ("Snakefile", "workflow", "resources"):
        (tmp_path / name).symlink_to(ROOT / name)
    (tmp_path / "src/msa_debias/models/kinds/clinical.py").write_text(KIND)
    with (tmp_path / "src/msa_debias/protocols.py").open("a") as protocols:
        protocols.write(PROTOCOL)
    model = shutil.copytree(tiny_folder, tmp_path / "clinical")

    flags = ["--data", SAMPLE_TRIPLETS, "--corpus", CORPUS, "--set", "steps=2", "--keep-damaged"]
    flags += ["--attributes=", "--terms", ROOT / "resources/demo/wordlists/occupations.txt"]
    command = [sys.executable, "-c", "from msa_debias.cli import main; main()", "debias", model]
    run([*command, "--out", "out", *flags], tmp_path, PYTHONPATH="src")
    report = json.loads((tmp_path / "out/report.json").read_text())
    assert (report["origin"]["method"], report["main_measure"]) == ("dropout", "excess_size")

    overlay = project.overlay(models=[str(model)], methods=[])
    project.snakemake("results/demo/verdicts.json", *DEMO, overlay, paths=[tmp_path / "src"])
    (row,) = Verdicts.load(project.folder / "results/demo/verdicts.json").rows
    assert (row.verdict.main.name, row.verdict.lacking) == ("excess_size", [])
    assert "perplexity" not in row.metrics
