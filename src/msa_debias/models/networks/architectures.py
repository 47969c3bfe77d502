"""What differs between architectures: their sizes, their limits and where their parts are."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Any, NamedTuple

from torch import Tensor, nn

Part = Callable[[Tensor], Tensor]
WIRING_ERRORS = (AssertionError, AttributeError, IndexError, RuntimeError, TypeError, ValueError)
"""The errors that a network can raise if it is not built as we assume."""


class Layer(NamedTuple):
    """An encoder layer: attention and a feed-forward block, each with a residual and a norm."""

    query: Part
    key: Part
    value: Part
    mix: Part
    first_norm: Part
    widen: Part
    activation: Part
    narrow: Part
    second_norm: Part


@dataclass(frozen=True)
class Parts:
    """The modules of a masked model that is built like BERT, for `encoders.packed`."""

    embedding: Sequence[Part]
    """The modules that lead from padded token ids to the first layer's input."""
    layers: Sequence[Layer]
    heads: int
    head: Sequence[Part]
    """The modules that lead from last-layer states to logits."""


_BERT_LAYER = attrgetter(
    *(f"attention.self.{name}" for name in ("query", "key", "value")),
    *("attention.output.dense", "attention.output.LayerNorm"),
    *("intermediate.dense", "intermediate.intermediate_act_fn", "output.dense", "output.LayerNorm"),
)
DISTILBERT_LAYER = attrgetter(
    *(f"attention.{name}_lin" for name in ("q", "k", "v", "out")),
    *("sa_layer_norm", "ffn.lin1", "ffn.activation", "ffn.lin2", "output_layer_norm"),
)
_ALBERT_LAYER = attrgetter(
    *(f"attention.{name}" for name in ("query", "key", "value", "dense", "LayerNorm")),
    *("ffn", "activation", "ffn_output", "full_layer_layer_norm"),
)


# Unexpected weights that may be ignored: sentence-level heads, and buffers of older Transformers.
_HARMLESS_EXTRAS = {
    "pooler",
    "seq_relationship",
    "position_ids",
    "token_type_ids",
    "masked_bias",
    "inv_freq",
}


def apply_parts(parts: Sequence[Part], values: Tensor) -> Tensor:
    """Pass the values through each part in order."""
    for part in parts:
        values = part(values)
    return values


def needs_lone_masks(network: Any) -> bool:
    """Tell whether the network must get one mask at a time.

    With three or more masks in a short text, ALBERT often gives all of its tokens the same state.
    """
    return bool(network.config.model_type == "albert")


def uses_of_a_layer(network: Any) -> int:
    """Return how many of the encoder's layers share one set of weights."""
    layers = text_config(network).num_hidden_layers
    return int(layers // getattr(network.config, "num_hidden_groups", layers))


def linear_maps(network: Any, *, of_attention: bool = False) -> dict[str, nn.Module]:
    """Return the linear layers below the head, by name. They include GPT-2's `Conv1D` layers."""
    below = set(body_of(network).modules())
    return {
        name: module
        for name, module in network.named_modules()
        if module in below
        and (isinstance(module, nn.Linear) or type(module).__name__ == "Conv1D")
        and (not of_attention or "attention" in name or "attn" in name)
    }


def unused_weights(network: Any, unexpected: Iterable[str]) -> list[str]:
    """List the unexpected weights of a checkpoint that belong to the encoder or the head."""
    children = {name for part in (network, body_of(network)) for name, _ in part.named_children()}
    return sorted(
        name
        for name in unexpected
        if name.split(".")[0] in children and _HARMLESS_EXTRAS.isdisjoint(name.split("."))
    )


def parts_of(network: Any) -> Parts | None:
    """Return the modules of a network that is built like BERT, and None for any other."""
    config, base = network.config, body_of(network)
    if getattr(config, "is_decoder", False):
        return None
    match config.model_type:
        case "bert":
            embedding, head = [base.embeddings], [network.cls]
            layers = map(_BERT_LAYER, base.encoder.layer)
        case "roberta" | "xlm-roberta" | "camembert":
            embedding, head = [base.embeddings], [network.lm_head]
            layers = map(_BERT_LAYER, base.encoder.layer)
        case "distilbert":
            embedding = [base.embeddings]
            layers = map(DISTILBERT_LAYER, base.transformer.layer)
            transform = [network.vocab_transform, network.activation, network.vocab_layer_norm]
            head = [*transform, network.vocab_projector]
        case "albert" if config.num_hidden_groups == config.inner_group_num == 1:
            embedding = [base.embeddings, base.encoder.embedding_hidden_mapping_in]
            shared = base.encoder.albert_layer_groups[0].albert_layers[0]
            layers = map(_ALBERT_LAYER, [shared] * config.num_hidden_layers)
            head = [network.predictions]
        case _:
            return None
    return Parts(embedding, [Layer(*parts) for parts in layers], config.num_attention_heads, head)


NO_LIMIT = 2**31 - 1
"""Stands for an unlimited length. Tokenizers report 10³⁰, which their truncation cannot take."""


def text_config(network: Any) -> Any:
    """Return the config of the language model, which a model that reads images keeps apart."""
    return network.config.get_text_config()


def body_of(network: Any) -> Any:
    """Return the network without its head. In Llama 4 and others, `base_model` is wrong."""
    if network.base_model is network and network.get_output_embeddings() is not None:
        return next(
            (child for child in network.children() if hasattr(child, "base_model")), network
        )
    return network.base_model


def width_of(network: Any) -> int:
    """Return the width of the hidden states between the network's layers."""
    return int(text_config(network).hidden_size)


def max_tokens_of(network: Any, tokenizer: Any) -> int:
    """Return the most tokens that both the tokenizer and the position embeddings allow."""
    # RoBERTa and its kin count positions from the one after the padding token's id.
    embeddings = getattr(network.base_model, "embeddings", None)
    padding = getattr(getattr(embeddings, "position_embeddings", None), "padding_idx", None)
    skipped = 0 if padding is None else padding + 1
    limits = [tokenizer.model_max_length, NO_LIMIT]
    for key in ("max_position_embeddings", "max_seq_len", "max_target_positions"):
        positions = getattr(text_config(network), key, None) or 0
        if positions > 0:
            limits.append(positions - skipped)
    return int(min(limits))


def opening_of(network: Any, tokenizer: Any) -> int | None:
    """Return the token that the tokenizer puts before a text, or else any that marks a start."""
    marked = tokenizer.encode("a", add_special_tokens=True)
    bare = tokenizer.encode("a", add_special_tokens=False)
    added = marked[:1] if marked[:1] != bare[:1] else []
    named = [getattr(tokenizer, f"{name}_token_id") for name in ("bos", "eos", "cls")]
    configured = getattr(text_config(network), "bos_token_id", None)
    for token_id in (*added, *named, configured):
        if token_id is not None and token_id < len(tokenizer):
            return int(token_id)
    return None
