"""What differs between architectures: their sizes, their limits and where their parts are."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Any, NamedTuple

from torch import Tensor, nn

Part = Callable[[Tensor], Tensor]
OTHER_WIRING = (AssertionError, AttributeError, IndexError, RuntimeError, TypeError, ValueError)
"""A network that is not built as we take it to be fails in its own way."""


class Layer(NamedTuple):
    """Attention and a feed-forward block, each added to its input and then normalised."""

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
    embedding: Sequence[Part]
    """In turn, from padded token ids to the first layer's input."""
    layers: Sequence[Layer]
    heads: int
    head: Sequence[Part]
    """In turn, from last-layer states to logits."""


_BERT_LAYER = attrgetter(
    *(f"attention.self.{name}" for name in ("query", "key", "value")),
    *("attention.output.dense", "attention.output.LayerNorm"),
    *("intermediate.dense", "intermediate.intermediate_act_fn", "output.dense", "output.LayerNorm"),
)
_DISTILBERT_LAYER = attrgetter(
    *(f"attention.{name}_lin" for name in ("q", "k", "v", "out")),
    *("sa_layer_norm", "ffn.lin1", "ffn.activation", "ffn.lin2", "output_layer_norm"),
)
_ALBERT_LAYER = attrgetter(
    *(f"attention.{name}" for name in ("query", "key", "value", "dense", "LayerNorm")),
    *("ffn", "activation", "ffn_output", "full_layer_layer_norm"),
)


# Heads for whole sentences, and constants that older releases saved.
_BESIDE = {
    "pooler",
    "seq_relationship",
    "position_ids",
    "token_type_ids",
    "masked_bias",
    "inv_freq",
}


def in_turn(parts: Sequence[Part], values: Tensor) -> Tensor:
    for part in parts:
        values = part(values)
    return values


def needs_lone_masks(network: Any) -> bool:
    """With three or more masks in a short text, ALBERT often gives all of its tokens one state."""
    return bool(network.config.model_type == "albert")


def uses_of_a_layer(network: Any) -> int:
    """How many of the encoder's layers share one set of weights."""
    layers = text_config(network).num_hidden_layers
    return int(layers // getattr(network.config, "num_hidden_groups", layers))


def linear_maps(network: Any, *, of_attention: bool = False) -> dict[str, nn.Module]:
    """Those below the head, by their names in the network. GPT-2's are `Conv1D`."""
    below = set(body_of(network).modules())
    return {
        name: module
        for name, module in network.named_modules()
        if module in below
        and (isinstance(module, nn.Linear) or type(module).__name__ == "Conv1D")
        and (not of_attention or "attention" in name or "attn" in name)
    }


def attention_weights(network: Any) -> list[nn.Parameter]:
    """Those of the query, key, value and mixing maps."""
    maps = linear_maps(network, of_attention=True).values()
    return [weights for module in maps for weights in module.parameters()]


def unused_weights(network: Any, unexpected: Iterable[str]) -> list[str]:
    """Those of a checkpoint's surplus that lie within its encoder or its head."""
    own = {name for part in (network, body_of(network)) for name, _ in part.named_children()}
    return sorted(
        name
        for name in unexpected
        if name.split(".")[0] in own and _BESIDE.isdisjoint(name.split("."))
    )


def parts_of(network: Any) -> Parts | None:
    """None for any other wiring, which then runs through its own `forward`."""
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
            layers = map(_DISTILBERT_LAYER, base.transformer.layer)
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
"""A tokenizer without a limit has 10³⁰, which its own truncation cannot take."""


def text_config(network: Any) -> Any:
    """A model that also reads images keeps its language model's sizes apart."""
    return network.config.get_text_config()


def body_of(network: Any) -> Any:
    """All below the head. A few classes, such as Llama 4's, name their base model wrongly."""
    if network.base_model is network and network.get_output_embeddings() is not None:
        return next((one for one in network.children() if hasattr(one, "base_model")), network)
    return network.base_model


def width_of(network: Any) -> int:
    """Of the states between its layers."""
    return int(text_config(network).hidden_size)


def max_tokens_of(network: Any, tokenizer: Any) -> int:
    """The most that both the tokenizer and the table of positions allow."""
    config = text_config(network)
    keys = ("max_position_embeddings", "max_seq_len", "max_target_positions")
    limits = [limit for key in keys if (limit := getattr(config, key, None) or 0) > 0]
    # RoBERTa and its kin count positions from the one after the padding token's id.
    embeddings = getattr(network.base_model, "embeddings", None)
    padding = getattr(getattr(embeddings, "position_embeddings", None), "padding_idx", None)
    skipped = 0 if padding is None else padding + 1
    return int(min(tokenizer.model_max_length, NO_LIMIT, *(one - skipped for one in limits)))


def opening_of(network: Any, tokenizer: Any) -> int | None:
    """The token that the tokenizer puts before a text or else, if any, one that marks a start."""
    whole, bare = (tokenizer.encode("a", add_special_tokens=marked) for marked in (True, False))
    added = whole[:1] if whole[:1] != bare[:1] else []
    named = [getattr(tokenizer, f"{name}_token_id") for name in ("bos", "eos", "cls")]
    configured = getattr(text_config(network), "bos_token_id", None)
    ids = (one for one in (*added, *named, configured) if one is not None)
    return next((one for one in ids if one < len(tokenizer)), None)
