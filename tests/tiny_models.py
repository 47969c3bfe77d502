"""Tiny random models of any architecture, with vocabularies that are small enough to be quick."""

from functools import cache

import torch
import transformers
from support import ROOT, hub_model

LINES = (ROOT / "resources/demo/corpus.txt").read_text().splitlines()
POSITIONS = 128
SIZES = {
    32: "hidden_size d_model n_embd dim emb_dim embedding_size word_embed_proj_dim",
    48: "intermediate_size intermediate_size_mlp ffn_dim hidden_dim moe_intermediate_size",
    4: "num_attention_heads n_head n_heads num_heads attention_heads rotary_dim num_experts "
    "num_local_experts linear_num_value_heads",
    2: "num_key_value_heads num_experts_per_tok linear_num_key_heads",
    8: "head_dim global_head_dim hidden_size_per_layer_input linear_key_head_dim "
    "linear_value_head_dim",
    POSITIONS: "max_position_embeddings n_positions max_seq_len",
}


@cache
def _trained(key):
    base = transformers.AutoTokenizer.from_pretrained(hub_model(key))
    return base.train_new_from_iterator(LINES * 3, 600, show_progress=False)


def _settings(kind, tokenizer):
    defaults = kind().to_dict()
    sizes = {key: size for size, keys in SIZES.items() for key in keys.split()}
    layers = ("num_hidden_layers", "n_layer", "n_layers", "num_layers", "depth")
    sizes |= dict.fromkeys(layers, 4 if "layer_types" in defaults else 2)
    sizes |= dict.fromkeys(["vocab_size", "vocab_size_per_layer_input"], len(tokenizer))
    sizes |= {"pad_token_id": tokenizer.pad_token_id or 0, "bos_token_id": 0, "eos_token_id": 0}
    settings = {key: size for key, size in sizes.items() if isinstance(defaults.get(key), int)}
    if "num_key_value_heads" in defaults:
        settings["num_key_value_heads"] = 2
    for key in {"text_config", "vision_config"} & kind.sub_configs.keys():
        if (own := getattr(kind(), key)) is not None:
            settings[key] = _settings(type(own), tokenizer)
    return settings


def saved_model(folder, task, architecture, *, dtype=None, shard="1GB", **changes):
    """Gives the network and its tokenizer, which has no length limit. `task` follows AutoModel."""
    kind = transformers.CONFIG_MAPPING[architecture]
    is_masked = kind in transformers.MODEL_FOR_MASKED_LM_MAPPING
    tokenizer = _trained("bert-tiny" if is_masked else "distilgpt2")
    tokenizer.model_max_length = int(1e30)
    torch.manual_seed(0)
    config = kind(**_settings(kind, tokenizer) | changes)
    network = getattr(transformers, f"AutoModel{task}").from_config(config).eval()
    for weights in network.parameters():
        weights.data += 0.05 * torch.randn(weights.shape)
    (network if dtype is None else network.to(dtype)).save_pretrained(folder, max_shard_size=shard)
    tokenizer.save_pretrained(folder)
    return network, transformers.AutoTokenizer.from_pretrained(folder)


def transformer_module(
    folder, architecture="bert", *, length=64, initializer_range=0.02, **options
):
    """Return a sentence-transformers model's first module, whose network is in `folder`."""
    from sentence_transformers.base.modules import Transformer

    _, tokenizer = saved_model(folder, "", architecture, initializer_range=initializer_range)
    tokenizer.pad_token = tokenizer.pad_token or tokenizer.eos_token
    tokenizer.save_pretrained(folder)
    return Transformer(str(folder), max_seq_length=length, **options)


def saved_modules(folder, modules, **options):
    from sentence_transformers import SentenceTransformer

    SentenceTransformer(modules=modules, **options).save(str(folder), create_model_card=False)
    return folder


def saved_embedder(
    folder, architecture="bert", *, pooling="mean", length=64, routed=False, **options
):
    """With a pooling that leaves the prompt out, and a Dense module or a Router of two."""
    from sentence_transformers.sentence_transformer.modules import Dense, Pooling, Router

    modules = [
        transformer_module(folder.with_name("encoder"), architecture, length=length),
        Pooling(32, pooling, include_prompt=False),
        Router.for_query_document([Dense(32, 16)], [Dense(32, 16)]) if routed else Dense(32, 16),
    ]
    return saved_modules(folder, modules, **options)


CHAT = (
    "{% for turn in messages %}{{ turn.role }}: {{ turn.content }}\n{% endfor %}"
    "{% if add_generation_prompt %}assistant:{% endif %}"
)


def saved_decider(folder, kind, **changes):
    """A tiny model of a kind that `pairing` mends."""
    if kind == "embedder":
        return saved_embedder(folder, **changes)
    if kind == "chat":
        _, tokenizer = saved_model(
            folder, "ForCausalLM", "llama", max_position_embeddings=1024, **changes
        )
        tokenizer.chat_template = CHAT
        tokenizer.save_pretrained(folder)
        return folder
    labels = {"num_labels": 1} if kind == "reranker" else {}
    saved_model(
        folder, "ForSequenceClassification", "bert", initializer_range=0.3, **labels | changes
    )
    return folder
