import json
import shutil

import pytest
import torch
from safetensors.torch import load_file, save_file
from support import random_model
from transformers import AutoConfig, AutoModelForMaskedLM, GPT2Config

from msa_debias.core.errors import InputError
from msa_debias.models.device import choose_device
from msa_debias.models.kinds.masked import MaskedLM


def without_head(folder, tiny):
    tiny.network.base_model.save_pretrained(folder)


def not_a_masked_lm(folder, _):
    GPT2Config().save_pretrained(folder)


def without_tokenizer(folder, _):
    for file in folder.glob("tokenizer*"):
        file.unlink()


def saved(model, folder):
    model.network.save_pretrained(folder)
    model.tokenizer.save_pretrained(folder)


def truncated(folder, _):
    weights = folder / "model.safetensors"
    weights.write_bytes(weights.read_bytes()[:10_000])


def pickled(folder, tiny):
    (folder / "model.safetensors").unlink()
    torch.save(tiny.network.state_dict(), folder / "pytorch_model.bin")


def configured(folder, name="config.json", **changes):
    settings = json.loads((folder / name).read_text())
    (folder / name).write_text(json.dumps(settings | changes))


def pickled_shard(folder, tiny):
    pickled(folder, tiny)
    shards = dict.fromkeys(tiny.network.state_dict(), "pytorch_model.bin")
    index = {"metadata": {}, "weight_map": shards}
    (folder / "model.safetensors.index.json").write_text(json.dumps(index))


def pickle_named_in_the_config(folder, tiny):
    torch.save(tiny.network.state_dict(), folder / "adapter_model.bin")
    configured(folder, transformers_weights="adapter_model.bin")


def with_adapter(folder, _):
    (folder / "adapter_config.json").write_text("{}")


def with_kernel(folder, _):
    configured(folder, attn_implementation="someone/kernel")


def with_code(folder, _=None, **changes):
    (folder / "own.py").write_text("raise SystemExit('The model ran its own code.')")
    classes = {"AutoConfig": "own.Config", "AutoModelForMaskedLM": "own.Model"}
    configured(folder, auto_map=classes, **changes)
    configured(folder, "tokenizer_config.json", auto_map={"AutoTokenizer": ["own.T", "own.T"]})


def needing_code(folder, _):
    with_code(folder, model_type="own")


def more_layers_than_its_config(folder, _):
    configured(folder, num_hidden_layers=1)


def with_weights(folder, *names):
    weights = load_file(folder / "model.safetensors") | {name: torch.ones(2, 2) for name in names}
    save_file(weights, folder / "model.safetensors", {"format": "pt"})


def relative_positions(folder, _):
    with_weights(folder, "bert.encoder.layer.0.attention.self.distance_embedding.weight")


def missing(folder, _):
    shutil.rmtree(folder)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (missing, "No checkpoint at"),
        (without_head, "lacks a masked-LM head"),
        (not_a_masked_lm, "needs a masked-LM head"),
        (without_tokenizer, "tokenizer"),
        (truncated, "Cannot load"),
        (pickled, "safetensors"),
        (pickled_shard, "keeps weights in pytorch_model.bin"),
        (pickle_named_in_the_config, "keeps weights in adapter_model.bin"),
        (with_adapter, "holds an adapter"),
        (with_kernel, "sets 'attn_implementation'"),
        (more_layers_than_its_config, "16 weights .* unused, such as bert.encoder.layer.1"),
        (relative_positions, "unused, such as .*distance_embedding"),
        (needing_code, "has code of its own"),
        (with_code, "has code of its own"),
    ],
)
def test_an_unusable_checkpoint_stops_and_is_named(tiny, tmp_path, spoil, message):
    saved(tiny, tmp_path / "mine")
    spoil(tmp_path / "mine", tiny)
    with pytest.raises(InputError, match=message) as caught:
        MaskedLM.load(tmp_path / "mine")
    assert str(tmp_path / "mine") in str(caught.value)


def test_other_heads_beside_the_masked_one_are_left_alone(tiny, tmp_path):
    tiny.save(tmp_path / "mine")
    others = ["bert.pooler.dense.weight", "cls.seq_relationship.weight", "classifier.weight"]
    with_weights(tmp_path / "mine", *others)
    torch.testing.assert_close(
        MaskedLM.load(tmp_path / "mine").network.state_dict(), tiny.network.state_dict()
    )


@pytest.mark.parametrize(
    ("architecture", "sizes"),
    [
        ("bart", {"d_model": 16, "encoder_layers": 1, "decoder_layers": 1}),
        ("funnel", {"d_model": 16, "block_sizes": [1, 1], "n_head": 2, "d_head": 8, "d_inner": 16}),
        ("perceiver", {"d_model": 16, "d_latents": 16, "num_self_attends_per_block": 1}),
    ],
)
def test_a_model_that_is_no_plain_encoder_is_refused_by_name(tiny, tmp_path, architecture, sizes):
    config = AutoConfig.for_model(architecture, vocab_size=len(tiny.tokenizer), **sizes)
    MaskedLM(AutoModelForMaskedLM.from_config(config), tiny.tokenizer).save(tmp_path / "mine")
    with pytest.raises(InputError, match=f"is a {architecture} model, which is not an encoder"):
        MaskedLM.load(tmp_path / "mine")


@pytest.mark.parametrize("architecture", ["electra", "modernbert", "fnet"])
def test_other_encoders_load(tiny, tmp_path, architecture):
    random_model(tiny.tokenizer, architecture).save(tmp_path / "mine")
    assert MaskedLM.load(tmp_path / "mine").network.config.model_type == architecture


@pytest.mark.parametrize(
    ("granted", "present", "expected"),
    [(True, True, "cuda"), (True, False, "cpu"), (False, True, "cpu")],
)
def test_cuda_is_chosen_only_when_granted_and_present(monkeypatch, granted, present, expected):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: present)
    assert choose_device(gpu_granted=granted).type == expected
