"""What differs between architectures, such as where those wired like BERT keep their parts."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Any, NamedTuple

from torch import Tensor, nn

from msa_debias.models.dimensions import body_of, text_config

Part = Callable[[Tensor], Tensor]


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
