import os
import signal
import subprocess
import sys
import time
from dataclasses import replace

import pytest
import torch
from support import DEMO, Project, environment, flip_a_bit, truncate

from msa_debias import api
from msa_debias.debias.finetuning import orthogonality
from msa_debias.debias.finetuning.checkpoints import Checkpoint
from msa_debias.debias.method import Resumption

SETTINGS = {"batch_size": 6, "max_steps": 7, "mixed_precision": False}
NEEDS_GPU = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA GPU")


def crash():
    raise KeyboardInterrupt


def terminate():
    signal.raise_signal(signal.SIGTERM)


@pytest.mark.parametrize(
    ("stop", "seconds", "error", "saved"),
    [(crash, 0, KeyboardInterrupt, 3), (terminate, 999, SystemExit, 4)],
)
# A GPU adds in no fixed order.
@pytest.mark.parametrize(
    ("device", "rounding"), [("cpu", 0), pytest.param("cuda", 1e-3, marks=NEEDS_GPU)]
)
def test_resumed_training_equals_unbroken_training(
    material, tmp_path, monkeypatch, stop, seconds, error, saved, device, rounding
):
    material = replace(material, device=device)
    unbroken = api.fit(material, "loss", **SETTINGS)
    material = replace(material, resumption=Resumption(tmp_path / "state", seconds))
    steps, bias_term = [], orthogonality.bias_term

    def stopping_in_the_fourth_step(*arguments):
        steps.append(None)
        if len(steps) == 4:
            stop()
        return bias_term(*arguments)

    monkeypatch.setattr(orthogonality, "bias_term", stopping_in_the_fourth_step)
    with pytest.raises(error):
        api.fit(material, "loss", **SETTINGS)
    assert len(Checkpoint.load(tmp_path / "state").curve) == saved
    assert signal.getsignal(signal.SIGTERM) == signal.SIG_DFL

    resumed = api.fit(material, "loss", **SETTINGS)
    assert len(steps) == 4 + 7 - saved
    curves = (outcome.diagnostics["curve"] for outcome in (resumed, unbroken))
    for ours, theirs in zip(*curves, strict=True):
        assert ours == pytest.approx(theirs, rel=10 * rounding, abs=rounding)
    weights = (outcome.product.network.state_dict() for outcome in (resumed, unbroken))
    torch.testing.assert_close(*weights, rtol=0, atol=rounding)


@pytest.mark.parametrize("spoil", [truncate, flip_a_bit])
def test_training_starts_again_if_its_checkpoint_is_damaged(material, tmp_path, caplog, spoil):
    material = replace(material, resumption=Resumption(tmp_path / "state", 0))
    unbroken = api.fit(material, "loss", **SETTINGS)
    spoil(tmp_path / "state")
    again = api.fit(material, "loss", **SETTINGS)
    assert "training starts again" in caplog.text
    weights = (outcome.product.network.state_dict() for outcome in (again, unbroken))
    torch.testing.assert_close(*weights, rtol=0, atol=0)


@pytest.mark.system
@pytest.mark.parametrize("kill", [signal.SIGTERM, signal.SIGKILL], ids=lambda kill: kill.name)
def test_a_killed_workflow_resumes_to_the_same_weights(demo, tmp_path, kill):
    project, model = Project(tmp_path), "results/demo/models/bert-tiny/loss"
    arguments = [model, *DEMO, "--config", "checkpoint_seconds=0"]
    states = project.folder / "results/demo/checkpoints/bert-tiny/loss"
    project.snakemake("results/demo/embeddings/bert-tiny.safetensors", *DEMO)
    with subprocess.Popen(
        [sys.executable, "-m", "snakemake", *arguments],
        cwd=project.folder,
        env=environment(),
        start_new_session=True,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as running:
        while not list(states.glob("*.safetensors")):
            assert running.poll() is None, running.stdout.read()
            time.sleep(0.02)
        os.killpg(running.pid, kill)
        # The pipe closes when the job has gone too.
        running.communicate()
    assert not (project.folder / model).exists()

    if kill == signal.SIGKILL:
        project.snakemake(*arguments, "--unlock")
    else:
        # Other settings must not pick this state up.
        (state,) = states.glob("*.safetensors")
        kept = state.read_bytes()
        other = project.overlay(settings={"loss": {"alpha": 0.5}})
        assert "Resuming" not in project.snakemake(model, *DEMO, other)
        states.mkdir()
        state.write_bytes(kept)
    assert "Resuming after step" in project.snakemake(model, *DEMO)
    ours, unbroken = (run.folder / model / "model.safetensors" for run in (project, demo))
    assert ours.read_bytes() == unbroken.read_bytes()
    assert not states.exists()
