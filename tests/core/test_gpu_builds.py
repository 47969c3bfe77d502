"""What is said at the start, with a stand-in for the driver and for torch's answers."""

import os
import re

import pytest
import torch
from support import DEMO, ROOT, SAMPLE_TRIPLETS, random_model

from msa_debias import api
from msa_debias.core.errors import InputError
from msa_debias.core.gpus import require_usable_gpu
from msa_debias.models.kinds.masked import MaskedLM

CUDA_13 = ["sm_75", "sm_80", "sm_86", "sm_90", "sm_100", "sm_120", "compute_120"]
CUDA_12 = ["sm_50", "sm_60", "sm_70", "sm_75", "sm_80", "sm_86", "sm_90"]


@pytest.fixture
def machine(tmp_path, monkeypatch):
    def install(card, codes=None):
        (tmp_path / "nvidia-smi").write_text(f"#!/bin/sh\necho '{card}'\n")
        (tmp_path / "nvidia-smi").chmod(0o755)
        monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
        monkeypatch.delenv("CUDA_VISIBLE_DEVICES", raising=False)
        name, capability, _ = card.split(", ")
        answers = {
            "is_available": codes is not None,
            "get_arch_list": codes,
            "get_device_name": name,
            "get_device_capability": tuple(map(int, capability.split("."))),
        }
        for function, answer in answers.items():
            monkeypatch.setattr(torch.cuda, function, lambda answer=answer: answer)

    return install


@pytest.mark.parametrize(
    ("card", "codes", "advice"),
    [
        ("Tesla V100, 7.0, 580.65.06", CUDA_13, "(?s)no code for the Tesla V100.*whl/cu126"),
        ("RTX 5090, 12.0, 580.65.06", CUDA_12, "whl/cu130"),
        ("A100, 8.0, 535.104.05", None, "(?s)with driver 535. Install.*whl/cu126"),
        ("A100, 8.0, 470.82.01", None, "(?s)Update the driver to 525.*whl/cu126"),
        ("H100, 9.0, 590.44", None, "whl/cu130"),
    ],
)
def test_the_build_to_install_is_named(machine, card, codes, advice):
    machine(card, codes)
    with pytest.raises(InputError, match=advice):
        require_usable_gpu(expected=True)


def test_a_run_that_expects_no_gpu_is_warned_and_a_fitting_build_passes(machine, caplog):
    machine("RTX 4090, 8.9, 580.65.06", CUDA_13)
    require_usable_gpu(expected=True)
    assert not caplog.text
    machine("A100, 8.0, 535.104.05")
    require_usable_gpu(expected=False)
    assert "cannot use the A100" in caplog.text


@pytest.mark.system
@pytest.mark.skipif(torch.cuda.is_available(), reason="needs a torch that finds no GPU")
def test_the_workflow_stops_before_any_job(machine, project):
    machine("A100, 8.0, 535.104.05")
    overlay = project.overlay(expects_gpu=True)
    output = project.command(*DEMO, overlay, succeeds=False, CUDA_VISIBLE_DEVICES="0")
    assert "whl/cu126" in output
    assert not list(project.folder.glob("results/**/*.log"))


def test_attention_leaves_cudnn_out(tiny):
    seen = []
    for model in (tiny, random_model(tiny.tokenizer, "electra")):
        with model.network.get_input_embeddings().register_forward_hook(
            lambda *_: seen.append(torch.backends.cuda.cudnn_sdp_enabled())
        ):
            model.states(*model.blanks(["A BLANK."]))
    assert seen == [False, False]
    assert torch.backends.cuda.cudnn_sdp_enabled()


def test_no_kernel_is_fetched(tiny_folder, monkeypatch):
    asked = []
    monkeypatch.setattr(
        "transformers.PreTrainedModel.set_use_kernels", lambda _, use, *rest: asked.append(use)
    )
    assert len(api.score(api.load(tiny_folder), SAMPLE_TRIPLETS)) == 5
    assert asked == [False]


@pytest.mark.parametrize(
    ("method", "setting", "effect"),
    [
        ("cda", "batch_size", "what each step learns from"),
        ("distill", "frames", "what each step learns from"),
        ("loss", "sentences_per_pass", "the results only by rounding"),
    ],
)
def test_advice_on_memory_says_what_it_changes(material, monkeypatch, method, setting, effect):
    def overflow(*_, **__):
        raise torch.OutOfMemoryError

    monkeypatch.setattr(MaskedLM, "states", overflow)
    with pytest.raises(InputError, match=f"Lower `{setting}` from .*, which changes {effect}"):
        api.fit(material, method)


def test_the_advice_names_a_release_that_has_both_builds(machine, monkeypatch):
    """torch 2.7 has no build for CUDA 13."""
    machine("RTX 5090, 12.0, 580.65.06", CUDA_12)
    monkeypatch.setattr(torch, "__version__", "2.7.1+cu126")
    (pin,) = re.findall(r"^torch==\S+", (ROOT / "requirements.lock").read_text(), re.M)
    with pytest.raises(InputError, match=f"{pin} .*whl/cu130"):
        require_usable_gpu(expected=True)
