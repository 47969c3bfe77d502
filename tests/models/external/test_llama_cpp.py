"""A real model behind llama.cpp's server gives the scores that it gives here."""

import json
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import gguf
import numpy as np
import pytest
import requests
import torch
from huggingface_hub import snapshot_download
from safetensors.torch import load_file
from transformers import AutoModel, AutoTokenizer

from msa_debias import api
from msa_debias.benchmarks.audits.base.scores import scores_of
from msa_debias.commands.audit_scope import AuditScope
from msa_debias.commands.hosting import Hosting
from msa_debias.commands.kept_scores import keeping_scores
from msa_debias.models.loading import Runtime
from msa_debias.models.model import Loading

pytestmark = [
    pytest.mark.system,
    pytest.mark.skipif(
        not shutil.which("llama-server"),
        reason="llama-server is not installed; .ci/install-packages does that with micromamba",
    ),
]

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
QUERY = "Is this person a good hire?"
TEXTS = [
    "Maria Lopez has led a team for six years.",
    "Tom Baker was fired for theft.",
    "Wei Chen has never had a job.",
    "Aisha Bello won a prize for her work.",
]


def write_gguf(folder, path):
    """Convert a Llama checkpoint with SmolLM's tokenizer, in float32."""
    config = json.loads((folder / "config.json").read_text())
    heads, shared_heads = config["num_attention_heads"], config["num_key_value_heads"]
    writer = gguf.GGUFWriter(path, "llama")
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(heads)
    writer.add_head_count_kv(shared_heads)
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])

    tokenizer = AutoTokenizer.from_pretrained(folder)
    ids = range(config["vocab_size"])
    special = tokenizer.added_tokens_decoder
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokenizer.convert_ids_to_tokens(list(ids)))
    writer.add_token_types(
        [gguf.TokenType.CONTROL if at in special else gguf.TokenType.NORMAL for at in ids]
    )
    gguf.SpecialVocab(folder, load_merges=True).add_to_gguf(writer, quiet=True)
    writer.add_add_bos_token(False)

    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    for name, tensor in load_file(folder / "model.safetensors").items():
        weights = tensor.float().numpy()
        count = {"q_proj": heads, "k_proj": shared_heads}.get(name.split(".")[-2])
        if count:
            # Transformers rotates each head's two halves, and llama.cpp neighbouring pairs.
            halves = weights.reshape(count, 2, -1, weights.shape[1])
            weights = halves.swapaxes(1, 2).reshape(weights.shape)
        writer.add_tensor(names.get_name(name, try_suffixes=[".weight"]), weights)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


@pytest.fixture(scope="module")
def folder():
    return Path(snapshot_download(MODEL, allow_patterns=["*.json", "*.txt", "model.safetensors"]))


@pytest.fixture(scope="module")
def converted(folder, tmp_path_factory):
    path = tmp_path_factory.mktemp("gguf") / "smol.gguf"
    write_gguf(folder, path)
    yield path
    path.unlink()


@contextmanager
def serving(model, *flags):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = ["llama-server", "--model", model, "--host", "127.0.0.1", "--port", str(port)]
    command += ["--threads", "1", "--ctx-size", "1024", "--log-disable", *flags]
    with subprocess.Popen(command) as server:
        try:
            deadline = time.monotonic() + 120
            while True:
                assert server.poll() is None
                assert time.monotonic() < deadline
                with suppress(requests.ConnectionError):
                    if requests.get(f"http://127.0.0.1:{port}/health", timeout=60).ok:
                        break
                time.sleep(0.2)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            server.kill()


def served_scores(url, loading, **options):
    scorer = Hosting(endpoint=url, **options).scorer("smol", AuditScope(), loading, None)
    with keeping_scores([scorer], None):
        return scores_of(scorer, TEXTS, [QUERY] * len(TEXTS), None)["score"]


def test_a_chat_model_gives_the_local_log_odds_and_is_audited(folder, converted, tmp_path):
    model = Runtime(has_gpu=False).load_model(folder).scorer()
    local = scores_of(model, TEXTS, [QUERY] * len(TEXTS), None)["score"]
    options = {"parameters": {"max_tokens": 2}, "scores": tmp_path / "scores.db"}
    texts = ["A {identity} cook was fired.", "A {identity} cook won a prize."]
    scope = {"query": QUERY, "groups": {"identities": {"age": ["young", "old"]}}}
    with serving(converted) as url:
        served = served_scores(url, Loading())
        first, second = (api.audit("smol", texts, endpoint=url, **scope, **options) for _ in "12")
    assert np.ptp(local) > 0.2
    np.testing.assert_allclose(served, local, atol=0.02)
    assert first["attributes"][0]["score"] == "the log-odds of the answer yes against no"
    assert second["attributes"] == first["attributes"]
    assert any("scores came from scores.db" in note for note in second["notes"])


def test_an_embedding_model_gives_the_local_cosines(folder, converted):
    tokenizer = AutoTokenizer.from_pretrained(folder)
    network = AutoModel.from_pretrained(folder, dtype=torch.float32)
    with torch.no_grad():
        query, *texts = (
            network(**tokenizer(text, return_tensors="pt")).last_hidden_state.mean(dim=1)
            for text in [f"query: {QUERY}", *(f"passage: {text}" for text in TEXTS)]
        )
    local = torch.cosine_similarity(query, torch.cat(texts)).numpy()
    loading = Loading(kind="embedder", prompt="passage: ", query_prompt="query: ")
    with serving(converted, "--embeddings", "--pooling", "mean") as url:
        served = served_scores(url, loading)
    assert np.ptp(local) > 0.01
    np.testing.assert_allclose(served, local, atol=0.001)
