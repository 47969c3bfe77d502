import re
from types import SimpleNamespace
from unittest.mock import Mock

import pandas as pd
import pytest
from slurm import one_node_slurm, submitted_jobs
from snakemake_executor_plugin_slurm.partitions import get_best_partition, read_partition_file
from support import DEMO, ROOT, Project, read_yaml

pytestmark = pytest.mark.system

GPU_RULES = {"embeddings", "train", "score_model", "measure_original", "fit_eraser"}
CPU_RULES = {"sentences", "score_eraser", "measure_eraser"}
MEASURED = "results/demo/measures/bert-tiny/mean-difference/agreement"
QUICKLY = [
    *("--slurm-no-account", "--slurm-status-command", "squeue"),
    *("--slurm-init-seconds-before-status-checks", "2"),
    *("--seconds-between-status-checks", "2"),
]
# Sends a job's web requests to the test's own server, and makes the first job fail.
PROLOG = """\
#!/bin/sh
for name in HF_ENDPOINT http_proxy https_proxy; do echo "export $name={url}"; done
! mkdir {folder}/failed-once 2>/dev/null
"""


def test_the_demo_and_the_example_plugins_run_through_slurm(
    demo, serve, tmp_path, tmp_path_factory
):
    folder, network = tmp_path_factory.mktemp("slurm"), serve(tmp_path)
    (folder / "prolog").write_text(PROLOG.format(url=network.url, folder=folder))
    (folder / "prolog").chmod(0o755)
    project = Project(tmp_path)
    plugins = ["examples/my_method.py", "examples/my_benchmark.py"]
    overlay = project.overlay(
        expects_gpu=True, plugins=plugins, methods=["loss", "mean-difference"]
    )
    with one_node_slurm(folder, folder / "prolog"):
        project.command(
            *("all", MEASURED, "--workflow-profile", "profiles/slurm"),
            *(*DEMO[2:], overlay),
            *QUICKLY,
        )
        jobs = submitted_jobs()

    ours, local = (
        pd.read_csv(run.folder / "results/demo/tables/metrics.csv") for run in (project, demo)
    )
    pd.testing.assert_frame_equal(ours[:10], local[:10], check_exact=True)
    assert list(ours["method"].unique()) == ["original", "loss", "mean-difference"]
    assert len(pd.read_parquet(project.folder / MEASURED / "agreement.parquet")) == 60
    assert network.requests == []
    rules = [re.match("rule_(.*?)(_wildcards|$)", job["Comment"])[1] for job in jobs]
    assert set(rules) == GPU_RULES | CPU_RULES
    for rule, job in zip(rules, jobs, strict=True):
        asked = ("gpu", True) if rule in GPU_RULES else ("cpu", False)
        assert (job["Partition"], "gpu" in job.get("TresPerJob", "")) == asked

    # The demo's model is downloaded in the run, and its size still counts.
    scoring = next(job for rule, job in zip(rules, jobs, strict=True) if rule == "score_eraser")
    assert requested(scoring)[0] % 4000 > 0
    (failed,) = (job for job in jobs if job["JobState"] != "COMPLETED")
    first, second = (job for job in jobs if job["Comment"] == failed["Comment"])
    assert [2 * amount for amount in requested(first)] == requested(second)


def test_a_site_that_takes_only_gres(project, tmp_path_factory):
    folder = tmp_path_factory.mktemp("slurm")
    (folder / "prolog").write_text("#!/bin/sh\n")
    (folder / "prolog").chmod(0o755)
    with one_node_slurm(folder, folder / "prolog"):
        project.command(
            *(
                "results/demo/scores/bert-tiny/original.parquet",
                "--workflow-profile",
                "profiles/slurm",
            ),
            *(*DEMO[2:], project.overlay(expects_gpu=True, gres="gpu:1"), *QUICKLY),
        )
        (job,) = submitted_jobs()
    assert (job["Partition"], job.get("TresPerJob")) == ("gpu", None)
    assert "gpu:1" in job["TresPerNode"]


def test_a_cpu_preset_asks_the_cluster_for_no_gpu(project, tmp_path_factory):
    folder = tmp_path_factory.mktemp("slurm")
    (folder / "prolog").write_text("#!/bin/sh\n")
    (folder / "prolog").chmod(0o755)
    target = "results/demo/scores/bert-tiny/original.parquet"
    with one_node_slurm(folder, folder / "prolog"):
        project.command(target, "--workflow-profile", "profiles/slurm", *DEMO[2:], *QUICKLY)
        (job,) = submitted_jobs()
    assert (job["Partition"], job.get("TresPerJob")) == ("cpu", None)


def test_the_profile_puts_a_models_two_gpus_on_one_node():
    profile = read_yaml("profiles/slurm/config.yaml")
    partitions = read_partition_file(ROOT / profile["slurm-partition-config"])
    resources = {"gpu": 2, **profile["default-resources"]}
    job = SimpleNamespace(resources=resources, threads=1, name="any")
    assert get_best_partition(partitions, job, Mock()) == "gpu"
    assert resources["nodes"] == 1


def requested(job):
    hours, minutes, _ = map(int, job["TimeLimit"].split(":"))
    return [int(job["MinMemoryNode"].removesuffix("M")), 60 * hours + minutes]
