import os
import subprocess
import sys

import pytest
from support import DEMO, Project

from msa_debias.core.gpus import VISIBLE, claim_gpu

JOB = """\
import os, sys
from msa_debias.core.gpus import claim_gpu
with claim_gpu(sys.argv[1]):
    print(os.environ["CUDA_VISIBLE_DEVICES"], flush=True)
    sys.stdin.read()
"""


@pytest.fixture
def start(tmp_path):
    jobs = []

    def start(visible):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        env = {**os.environ, VISIBLE: visible}
        jobs.append(subprocess.Popen([sys.executable, "-c", JOB, tmp_path], env=env, **pipes))
        return jobs[-1]

    yield start
    for job in jobs:
        job.communicate()


def device_of(job):
    return job.stdout.readline().strip()


def test_concurrent_jobs_get_different_gpus_and_a_killed_one_frees_its_own(start):
    jobs = {device_of(job): job for job in [start("3,MIG-a/1") for _ in range(2)]}
    assert jobs.keys() == {"3", "MIG-a/1"}
    jobs["MIG-a/1"].kill()
    jobs["MIG-a/1"].wait()
    assert device_of(start("3,MIG-a/1")) == "MIG-a/1"


def test_more_jobs_than_gpus_share_them_evenly(start):
    assert sorted(map(device_of, [start("0,1") for _ in range(4)])) == ["0", "0", "1", "1"]


def test_a_schedulers_choice_is_left_alone(start, tmp_path):
    assert [device_of(start("0")) for _ in range(2)] == ["0", "0"]
    assert list(tmp_path.iterdir()) == []


@pytest.mark.system
def test_a_workflow_job_takes_the_gpu_that_is_free(tmp_path, monkeypatch):
    project = Project(tmp_path)
    monkeypatch.setenv(VISIBLE, "96,97")
    target = "results/demo/scores/bert-tiny/original.parquet"
    with claim_gpu(project.folder / ".snakemake/gpus"):
        flags = ["--resources", "gpu=2", "--config", "expects_gpu=true"]
        output = project.command(target, *DEMO, *flags, **{VISIBLE: "96,97"})
    assert "Claimed GPU 97." in output
