"""A stopped `debias` reuses a stage only if it is whole, and was made by the same code."""

import shutil

import pytest
from huggingface_hub import metadata_load
from support import flip_a_bit, truncate

from msa_debias import api, pipeline
from msa_debias.commands import debias as command
from msa_debias.debias.method import Outcome
from msa_debias.debias.methods.distill import Distill


@pytest.fixture
def steps(monkeypatch):
    """The list of the steps that were done. Training leaves the model as it is."""
    done, run_benchmarks = [], pipeline.run_benchmarks

    def fit(_, material):
        done.append("train")
        return Outcome(api.load(material.checkpoint), {"budget": "none"})

    def measure(*arguments):
        if done[-1:] != ["measure"]:
            done.append("measure")
        return run_benchmarks(*arguments)

    monkeypatch.setattr(Distill, "fit", fit)
    monkeypatch.setattr(pipeline, "run_benchmarks", measure)
    return done


@pytest.fixture
def stopped(debias, steps, tiny_folder, tmp_path, monkeypatch):
    """The folder with the stages of a run that was stopped just before it moved its result."""

    def interrupt(*_, **__):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(SystemExit, match="130"):  # noqa: PT012
        patch.setattr(command, "_deliver", interrupt)
        debias(tiny_folder, "--quick")
    steps.clear()
    (folder,) = tmp_path.glob(".out.unfinished/*")
    return folder


def test_an_upgrade_makes_every_stage_again(debias, stopped, steps, tiny_folder, monkeypatch):
    monkeypatch.setattr(
        "msa_debias.commands.measurement_cache.code_version", lambda: "0.1.0+upgraded"
    )
    debias(tiny_folder, "--quick")
    assert steps == ["measure", "train", "measure"]


def test_damaged_measurements_are_made_again_without_training(debias, stopped, steps, tiny_folder):
    truncate(next(stopped.glob("before-*/facts.parquet")))
    flip_a_bit(next(stopped.glob("after-*/1.0/swaps/swaps.parquet")))
    record = debias(tiny_folder, "--quick")
    # The original's measurements are still in the cache.
    assert steps == ["measure"]
    assert {row["difference"] for row in record["estimates"]} <= {0, None}


def test_damaged_weights_are_never_delivered(debias, stopped, steps, tiny_folder, tmp_path):
    whole = (stopped / "model/model.safetensors").read_bytes()
    flip_a_bit(stopped / "model/model.safetensors")
    debias(tiny_folder, "--quick")
    assert steps == ["train"]
    assert (tmp_path / "out/model.safetensors").read_bytes() == whole


def test_the_new_card_has_the_licence_of_a_local_original(debias, steps, tiny_folder, tmp_path):
    shutil.copytree(tiny_folder, model := tmp_path / "model")
    (model / "README.md").write_text(
        "---\nlicense: other\nlicense_name: 'ours: v2'\nlicense_link: https://example.org/l\n---\n"
    )
    debias(model, "--quick")
    assert metadata_load(model / "README.md").items() < (
        metadata_load(tmp_path / "out/README.md").items()
    )
