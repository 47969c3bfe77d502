"""What lets a large model fit: adapters, bfloat16, several GPUs, and erasers on the device."""

import os
from dataclasses import replace

import numpy as np
import pytest
import torch
from support import DEMO, random_decoder

from msa_debias import api
from msa_debias.core.gpus import VISIBLE, claim_gpu
from msa_debias.core.storage import load_arrays
from msa_debias.debias import training
from msa_debias.debias.erasure import device_rows
from msa_debias.debias.method import Resumption
from msa_debias.debias.trainee import Trainee, teacher_of
from msa_debias.models.model import Loading

SHORT = {
    "loss": {"max_steps": 3, "batch_size": 4},
    "distill": {"steps": 3, "frames": 2},
    "cda": {"steps": 3, "batch_size": 4},
    "dropout": {"steps": 3, "batch_size": 4},
}


@pytest.fixture(scope="module", params=["bert", "gpt2", "llama"])
def any_family(request, material, tmp_path_factory):
    if request.param == "bert":
        return material
    folder = random_decoder(tmp_path_factory.mktemp("model"), request.param, hidden_size=128)
    return replace(material, checkpoint=folder)


def states(model):
    tokens = model.tokenize(["The nurse was late."])
    return model.states(tokens, np.arange(len(tokens.ids)))


def test_the_teacher_is_the_student_without_its_adapters(any_family):
    trainee = Trainee(any_family, 2)
    student, teacher = trainee.model, teacher_of(trainee.model)
    for weights in student.network.parameters():
        weights.data += 0.05 * weights.requires_grad
    tokens = student.tokenize(["The nurse was late."])
    before, after = teacher.states(tokens, np.arange(len(tokens.ids))), states(student)
    assert not hasattr(teacher, "network")
    torch.testing.assert_close(before, states(any_family.load_model()))
    assert after.requires_grad
    assert (after - before).abs().max() > 0.01
    torch.testing.assert_close(states(trainee.finished()), after, atol=1e-4, rtol=0)


@pytest.mark.system
@pytest.mark.parametrize(
    ("method", "dtype"), [("loss", "float32"), ("distill", "bfloat16"), ("cda", "float32")]
)
def test_adapters_are_merged_into_a_plain_checkpoint(any_family, method, dtype, tmp_path):
    material = replace(any_family, loading=Loading(dtype=dtype))
    outcome = api.fit(material, method, lora_rank=2, learning_rate=0.01, **SHORT[method])
    assert outcome.diagnostics["budget"].endswith("through LoRA of rank 2")
    api.export(outcome.product, tmp_path / "out")
    assert not list(tmp_path.glob("out/adapter*"))
    ours, original = (
        model.network.state_dict()
        for model in (api.load(tmp_path / "out", dtype=dtype), material.load_model())
    )
    changes = [(ours[name] - original[name]).float() for name in original]
    changed = [change for change in changes if change.any()]
    assert 0 < len(changed) < len(changes)
    if dtype == "float32":
        assert {int(torch.linalg.matrix_rank(change, rtol=1e-3)) for change in changed} <= {1, 2}


def test_a_killed_run_keeps_only_the_adapters_and_resumes_with_the_same_dropout(
    any_family, tmp_path, monkeypatch
):
    def fit(material):
        return api.fit(material, "dropout", lora_rank=2, **SHORT["dropout"]).product.network

    def two_steps(steps, *_):
        yield from steps[:2]
        raise KeyboardInterrupt

    resumable = replace(any_family, resumption=Resumption(tmp_path / "state", 0))
    with monkeypatch.context() as patch:
        patch.setattr(training, "progress", two_steps)
        with pytest.raises(KeyboardInterrupt):
            fit(resumable)
    assert all(
        "lora" in name for name in load_arrays(tmp_path / "state", "checkpoint") if name != "curve"
    )
    torch.testing.assert_close(
        fit(resumable).state_dict(), fit(any_family).state_dict(), atol=0, rtol=0
    )


@pytest.mark.parametrize("method", ["inlp", "rlace"])
def test_an_eraser_is_the_same_through_torch(material, method, monkeypatch):
    settings = {"min_sentences": 10, "rank": 1}
    expected, made = api.fit(material, method, **settings).product, []

    def on_device(rows):
        made.append(device_rows.RowsOnDevice(rows, "cpu"))
        return made[-1]

    monkeypatch.setattr(device_rows, "RowsOnCpu", on_device)
    ours = api.fit(material, method, **settings).product
    assert made
    np.testing.assert_allclose(ours(np.eye(128)), expected(np.eye(128)), atol=0.02)


def test_a_job_claims_as_many_gpus_as_its_model_needs(tmp_path, monkeypatch):
    monkeypatch.setenv(VISIBLE, "0,1,2")
    with claim_gpu(tmp_path, 2):
        assert os.environ[VISIBLE] == "0,1"
        monkeypatch.setenv(VISIBLE, "0,1,2")
        with claim_gpu(tmp_path, 2):
            assert os.environ[VISIBLE] == "2,0"


@pytest.mark.system
def test_another_dtype_reruns_what_loads_a_model(demo):
    planned = demo.planned(*DEMO, "--config", "dtype=bfloat16")
    assert {"score_model bert-tiny original", "embeddings bert-tiny"} <= planned
    assert "sentences" not in planned
