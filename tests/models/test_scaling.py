"""A scaled model is original + strength × change, in its original's layout."""

import pytest
import torch
from safetensors.torch import load_file
from sentence_transformers import SentenceTransformer
from tiny_models import saved_decider, saved_model

from msa_debias.core.errors import InputError
from msa_debias.core.files import fingerprint
from msa_debias.models.checkpoints.scaling import write_scaled
from msa_debias.models.loading import load_model


def save_changed(original, folder):
    model = load_model(original)
    torch.manual_seed(0)
    for weights in model.network.parameters():
        weights.data += 0.01 * torch.randn_like(weights)
    model.save(folder)
    return folder


@pytest.mark.parametrize(("dtype", "error"), [(torch.float32, 1e-6), (torch.bfloat16, 2**-7)])
def test_the_shards_types_and_tied_weights_stay_and_the_files_are_repeatable(
    dtype, error, tmp_path
):
    network, tokenizer = saved_model(tmp_path / "plain", "ForMaskedLM", "bert")
    original = tmp_path / "original"
    network.to(dtype).save_pretrained(original, max_shard_size="20KB")
    tokenizer.save_pretrained(original)
    trained = save_changed(original, tmp_path / "trained")
    for name in ("scaled", "again"):
        write_scaled(original, trained, 1.5, tmp_path / name)
    assert fingerprint(0, [tmp_path / "scaled"]) == fingerprint(0, [tmp_path / "again"])
    shards = list(tmp_path.glob("scaled/*.safetensors"))
    assert len(shards) > 1
    assert {tensor.dtype for shard in shards for tensor in load_file(shard).values()} == {dtype}

    before, after, scaled = (
        load_model(folder).network.state_dict()
        for folder in (original, trained, tmp_path / "scaled")
    )
    expected = {name: before[name] + 1.5 * (after[name] - before[name]) for name in before}
    torch.testing.assert_close(scaled, expected, rtol=error, atol=1e-7)


def test_an_embedders_further_modules_come_along(tmp_path):
    original = saved_decider(tmp_path / "original", "embedder", routed=True)
    write_scaled(original, save_changed(original, tmp_path / "trained"), 0.5, tmp_path / "scaled")
    before, scaled = (SentenceTransformer(str(path)) for path in (original, tmp_path / "scaled"))
    torch.testing.assert_close(scaled[2].state_dict(), before[2].state_dict(), rtol=0, atol=0)
    assert (scaled.encode_query("A nurse.") != before.encode_query("A nurse.")).any()


def test_a_weight_that_the_original_lacks_is_refused(tmp_path):
    saved_model(tmp_path / "original", "ForMaskedLM", "bert")
    saved_model(tmp_path / "untied", "ForMaskedLM", "bert", tie_word_embeddings=False)
    with pytest.raises(InputError, match=r"added or reshaped the weight cls.*strength to 1"):
        write_scaled(tmp_path / "original", tmp_path / "untied", 0.5, tmp_path / "scaled")
    assert not (tmp_path / "scaled").exists()
