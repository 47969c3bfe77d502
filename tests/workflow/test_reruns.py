"""What a change to the config or the library makes a finished demo do again."""

import re
import shutil

import pytest
from support import DEMO, DEMO_TABLES, ROOT

TABLES = {f"table {name}" for name in DEMO_TABLES}
REPORTING = {"all", "metrics", "provenance", *TABLES}
LOSS = {"train bert-tiny loss", "score_model bert-tiny loss"}
INLP, RLACE = (
    {f"fit_eraser bert-tiny {m}", f"score_eraser bert-tiny {m}"} for m in ("inlp", "rlace")
)
SCORING = {job for job in LOSS | INLP | RLACE if "score" in job} | {
    "score_model bert-tiny original"
}


@pytest.mark.parametrize(
    ("change", "jobs"),
    [
        ({"settings": {"inlp": {"max_rounds": 3}}}, INLP),
        ({"settings": {"rlace": {"rank": 2}}}, RLACE),
        ({"settings": {"loss": {"alpha": 0.5}}}, LOSS),
        ({"average_over": "examples"}, set()),
        ({"methods": ["rlace", "loss"]}, set()),
    ],
)
def test_a_change_reruns_only_what_follows_from_it(demo, change, jobs):
    assert demo.planned(*DEMO, demo.overlay(**change)) == jobs | REPORTING


@pytest.mark.parametrize(
    ("module", "jobs"),
    [
        ("cli", set()),
        ("core/storage", set()),
        ("workflow/plan/rows", set()),
        ("debias/methods/distill", set()),
        ("reporting/render", {"all", "wordlist_table", *TABLES}),
        ("resampling/bootstrap", {"all", "metrics", "wordlist_table", *TABLES}),
        ("pipeline", set()),
        ("debias/erasure/fantope", RLACE | REPORTING),
        ("debias/erasure/probe", INLP | RLACE | REPORTING),
        ("debias/training", LOSS | REPORTING),
        ("debias/methods/__init__", LOSS | INLP | RLACE | REPORTING),
        ("benchmarks/stereotypes/stereoset", {"wordlist_table"} | SCORING | REPORTING),
        (
            "models/kinds/masked",
            {"embeddings bert-tiny"} | LOSS | INLP | RLACE | SCORING | REPORTING,
        ),
        (
            "data/attributes/mentions",
            {"sentences", "embeddings bert-tiny", "wordlist_table"}
            | LOSS
            | INLP
            | RLACE
            | REPORTING,
        ),
    ],
)
@pytest.mark.system
def test_editing_a_module_reruns_its_users_and_no_others(demo, tmp_path, module, jobs):
    shutil.copytree(ROOT / "src", tmp_path / "src")
    for name in ("Snakefile", "workflow", "resources"):
        (tmp_path / name).symlink_to(ROOT / name)
    with (tmp_path / f"src/msa_debias/{module}.py").open("a") as source:
        source.write("EDITED = True\n")
    assert demo.planned(*DEMO, paths=[tmp_path / "src"]) == jobs


def test_the_changed_arguments_are_named_shortly(demo):
    output = demo.snakemake(*DEMO, demo.overlay(methods=["rlace", "loss"]), "--dry-run")
    reasons = re.findall("Params have changed.*", output)
    assert reasons
    assert max(map(len, reasons)) < 800


def test_how_a_run_is_carried_out_reruns_no_work(demo):
    loss = {"gradient_log_every": 3, "sentences_per_pass": 4, "mlm_weight": 1.0}
    overlay = demo.overlay(
        threads=2, tokens_per_batch=99, checkpoint_seconds=1, settings={"loss": loss}
    )
    assert demo.planned(*DEMO, overlay) == {"all", "provenance"}


def test_a_finished_run_has_nothing_to_do(demo):
    assert "Nothing to be done" in demo.snakemake(*DEMO)


def test_another_seed_reruns_the_fitting_but_not_the_original_scores(demo):
    jobs = demo.planned(*DEMO, "--config", "seed=1")
    assert {"sentences", "embeddings bert-tiny", "train bert-tiny loss"} <= jobs
    assert "score_model bert-tiny original" not in jobs


def test_another_name_shares_the_downloads_pinned_or_not(demo):
    overlay = demo.overlay(name="other", checkpoints={"bert-tiny": {"sha256": None}})
    jobs = demo.planned("table2", *DEMO, overlay)
    assert [job for job in jobs if job.startswith(("table ", "download"))] == ["table table2"]


def test_a_variant_is_a_row_of_its_own(demo):
    variant = {"method": "inlp", "settings": {"max_rounds": 1}}
    overlay = demo.overlay(methods=["inlp", "short"], variants={"short": variant})
    jobs = demo.planned(*DEMO, overlay) - REPORTING
    assert jobs == {"fit_eraser bert-tiny short", "score_eraser bert-tiny short"}


@pytest.mark.parametrize(
    ("step", "jobs"), [("fit", LOSS | INLP | RLACE | REPORTING), ("report", set())]
)
def test_editing_one_step_of_the_pipeline_reruns_the_jobs_that_call_it(demo, tmp_path, step, jobs):
    shutil.copytree(ROOT / "src", tmp_path / "src")
    for name in ("Snakefile", "workflow", "resources"):
        (tmp_path / name).symlink_to(ROOT / name)
    source = tmp_path / "src/msa_debias/pipeline.py"
    source.write_text(
        source.read_text()
        .replace(f"def {step}(", f"@final\ndef {step}(")
        .replace("\nfrom ", "\nfrom typing import final\nfrom ", 1)
    )
    assert demo.planned(*DEMO, paths=[tmp_path / "src"]) == jobs
