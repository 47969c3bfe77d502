"""What is written is the folder that was read, with some weights changed."""

import json
import shutil
from dataclasses import replace

import numpy as np
import pytest
import torch
import transformers
from safetensors.torch import load_file, save_file
from tiny_models import saved_embedder, saved_model

from msa_debias import api
from msa_debias.debias.trainee import adaptable_maps, merged, with_adapters
from msa_debias.models.checkpoints.saving import rounded
from msa_debias.models.loading import load_model

KEPT = ["LICENSE", "NOTICE.txt", "README.md", ".gitattributes"]
LEFT_OUT = [
    *("modeling.py", "training_args.bin", "onnx/model.onnx", "onnx/config.json", ".git/HEAD"),
    *("resumes.txt", "labels.csv", "train.json", "notes.md", "LICENSES_of_drivers.txt", ".env"),
    *("audit/audit.json", "report.json", "trainer_state.json", "runs/events.out.tfevents"),
    *("checkpoint-500/config.json", "checkpoint-500/model.safetensors", "data/vocab.txt"),
    *("embeddings.safetensors", "1_Pooling/texts.json", "2_Dense/README.md"),
]


def with_old_names(folder, tiny_folder):
    """As BERT's own checkpoint has them."""
    shutil.copytree(tiny_folder, folder)
    tensors = {
        name.replace("Norm.weight", "Norm.gamma").replace("Norm.bias", "Norm.beta"): one
        for name, one in load_file(folder / "model.safetensors").items()
    }
    save_file(tensors, folder / "model.safetensors", {"format": "pt"})


def without_prefix(folder, _):
    """As GPT-2's."""
    saved_model(folder, "ForCausalLM", "gpt2")
    tensors = load_file(folder / "model.safetensors")
    bare = {name.removeprefix("transformer."): one for name, one in tensors.items()}
    save_file(bare | {"h.0.attn.bias": torch.ones(1, 1, 4, 4)}, folder / "model.safetensors")


def made(*arguments, **options):
    return lambda folder, _: saved_model(folder, *arguments, **options)


KINDS = {
    "masked": lambda folder, tiny_folder: shutil.copytree(tiny_folder, folder),
    "masked, old names": with_old_names,
    "masked, float16": made("ForMaskedLM", "roberta", dtype=torch.float16),
    "causal, no prefix": without_prefix,
    "causal, bfloat16, shards": made("ForCausalLM", "llama", dtype=torch.bfloat16, shard="20KB"),
    "causal, experts": made("ForCausalLM", "mixtral"),
    "causal, within a reader of images": made("ForImageTextToText", "qwen3_5"),
    "classifier": made("ForSequenceClassification", "distilbert"),
    "encoder": made("", "bert"),
    "sentence-transformers": lambda folder, _: saved_embedder(folder),
    "sentence-transformers, routed": lambda folder, _: saved_embedder(folder, routed=True),
}


def loaded(folder):
    return load_model(folder)


def files_of(folder):
    return {str(path.relative_to(folder)): path for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("kind", KINDS)
def test_the_two_folders_differ_in_the_changed_weights_alone(kind, tiny_folder, tmp_path, caplog):
    KINDS[kind](source := tmp_path / "model", tiny_folder)
    for name in [*KEPT, *LEFT_OUT]:
        (source / name).parent.mkdir(exist_ok=True)
        (source / name).write_text(name)
    model = loaded(source)
    model.tokenizer(["Cut and", "padded."], truncation=True, max_length=3)
    changed = list(adaptable_maps(model.network).values())[1]
    changed.weight.data += 0.25
    model.save(out := tmp_path / "out")

    before, after = files_of(source), files_of(out)
    assert after.keys() == before.keys() - set(LEFT_OUT)
    assert "modeling.py, notes.md, onnx, report.json, resumes.txt" in caplog.text
    assert {path.stat().st_mode for path in after.values()} == {before["LICENSE"].stat().st_mode}
    differing = []
    for name, path in after.items():
        if path.suffix != ".safetensors":
            assert path.read_bytes() == before[name].read_bytes(), name
            continue
        ours, theirs = load_file(path), load_file(before[name])
        assert {key: one.dtype for key, one in ours.items()} == {
            key: one.dtype for key, one in theirs.items()
        }
        differing += [ours[key] for key in ours if not torch.equal(ours[key], theirs[key])]
    (written,) = differing
    torch.testing.assert_close(written.float(), changed.weight.data, atol=0.005, rtol=0)


def test_no_link_leads_a_private_file_into_the_copy(tmp_path):
    saved_model(source := tmp_path / "model", "ForSequenceClassification", "bert")
    expected = files_of(source).keys()
    (private := tmp_path / "private").mkdir()
    (private / "README.md").write_text("Secret.")
    (source / "README.md").symlink_to(private / "README.md")
    (source / "data").symlink_to(private)
    (source / "loop").symlink_to(source)
    loaded(source).save(tmp_path / "out")
    assert files_of(tmp_path / "out").keys() == expected


def test_a_folder_of_links_as_in_the_hubs_cache_is_copied_whole(tmp_path):
    saved_model(blobs := tmp_path / "blobs", "ForSequenceClassification", "bert")
    (blobs / "LICENSE").write_text("MIT")
    (source := tmp_path / "snapshot").mkdir()
    for path in blobs.iterdir():
        (source / path.name).symlink_to(path)
    loaded(source).save(out := tmp_path / "out")
    assert files_of(out).keys() == files_of(blobs).keys()
    assert not any(path.is_symlink() for path in out.iterdir())


def test_berts_pooler_is_still_its_own(tiny, tiny_folder, tmp_path):
    tiny.save(tmp_path / "out")
    inputs = tiny.tokenizer("She left.", return_tensors="pt")
    before, after = (
        transformers.AutoModel.from_pretrained(folder)(**inputs).pooler_output
        for folder in (tiny_folder, tmp_path / "out")
    )
    assert torch.equal(before, after)


def test_loading_in_bfloat16_changes_no_weight(tiny_folder, tmp_path):
    api.load(tiny_folder, dtype="bfloat16").save(tmp_path / "out")
    before, after = (
        load_file(one / "model.safetensors") for one in (tiny_folder, tmp_path / "out")
    )
    torch.testing.assert_close(before, after, atol=0, rtol=0)


def test_dropouts_rates_are_not_written(material, tiny_folder, tmp_path):
    api.fit(material, "dropout", steps=1).product.save(tmp_path / "out")
    assert (tmp_path / "out/config.json").read_bytes() == (tiny_folder / "config.json").read_bytes()


def test_a_vocabulary_that_a_method_grew_is_written(tiny_folder, tmp_path):
    model = api.load(tiny_folder)
    model.tokenizer.add_tokens(["zyzzyva"])
    model.network.resize_token_embeddings(len(model.tokenizer))
    model.save(tmp_path / "out")
    assert json.loads((tmp_path / "out/config.json").read_text())["vocab_size"] == 30523
    assert api.load(tmp_path / "out").tokenizer.tokenize("zyzzyva") == ["zyzzyva"]


def surviving(change, written):
    return float((change * written).sum() / change.square().sum())


@pytest.mark.parametrize("dtype", [torch.bfloat16, torch.float16])
def test_a_change_far_below_the_spacing_survives_rounding(dtype):
    random = torch.Generator().manual_seed(1)
    weights = (1 + torch.rand(200_000, generator=random)).to(dtype).float()
    change = torch.finfo(dtype).eps / 5 * torch.randn(len(weights), generator=random)
    assert surviving(change, (weights + change).to(dtype) - weights) < 0.3
    assert surviving(change, rounded(weights + change, dtype) - weights) == pytest.approx(
        1, abs=0.02
    )
    assert torch.equal(rounded(weights, dtype), weights.to(dtype))


def test_so_does_that_of_cda_in_a_bfloat16_folder(material, tiny, tmp_path):
    api.load(material.checkpoint, dtype="bfloat16").network.save_pretrained(tmp_path / "model")
    tiny.tokenizer.save_pretrained(tmp_path / "model")
    trained = api.fit(replace(material, checkpoint=tmp_path / "model"), "cda", steps=5).product
    trained.save(tmp_path / "out")
    before, exact, written = (
        torch.nn.utils.parameters_to_vector(one.network.bert.encoder.parameters()).detach()
        for one in (api.load(tmp_path / "model"), trained, api.load(tmp_path / "out"))
    )
    assert surviving(exact - before, written - before) == pytest.approx(1, abs=0.02)


def test_and_that_of_adapters_on_bfloat16_weights(tiny_folder):
    network = api.load(tiny_folder, dtype="bfloat16").network
    name = "bert.encoder.layer.0.intermediate.dense"
    before = network.get_submodule(name).weight.detach().float()
    adapted, layer = with_adapters(network, [name], 4, seed=0), network.get_submodule(name)
    noise = np.random.default_rng(0).normal(0, 2e-4, (512, 4))
    layer.lora_B["default"].weight.data = torch.tensor(noise, dtype=torch.float32)
    change = layer.get_delta_weight("default").detach()
    after = merged(adapted).get_submodule(name).weight.detach().float()
    assert surviving(change, after - before) == pytest.approx(1, abs=0.05)
