"""Compute a masked model's hidden states without padding, in one of two ways.

`packed` is the faster one, for networks that are built like BERT, and `by_length` suits any
network. Both return the states at the ascending positions `at`, for each of layers 1 to N or only
for the last. For the last alone, they can take the lower half's states from those that are `kept`.
perf/encoder.py measures what `packed` gains.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import scaled_dot_product_attention

from msa_debias.models.networks.architectures import Layer, Parts, apply_parts
from msa_debias.models.networks.grid import Grid, on_device
from msa_debias.models.networks.lower_layers import kept_or_computed, run_body
from msa_debias.models.networks.lower_states import LowerStates
from msa_debias.models.networks.tokens import Tokens


def by_length(
    network: Any,
    tokens: Tokens,
    at: np.ndarray,
    *,
    every_layer: bool,
    kept: LowerStates | None = None,
) -> list[Tensor]:
    """Run the network's own `forward` once for each length of sentence.

    Nothing is padded, because some networks mix padding into every token.
    """
    parts, positions = [], []
    for length in np.unique(tokens.lengths):
        positions.append(tokens.positions(np.flatnonzero(tokens.lengths == length)))
        ids = on_device(tokens.ids[positions[-1]].reshape(-1, length), network.device)
        output = run_body(
            network,
            kept,
            input_ids=ids,
            attention_mask=torch.ones_like(ids),
            output_hidden_states=every_layer,
        )
        # Some encoders normalise after their last layer, and the head reads the normalised state.
        layers = [*(output.hidden_states[1:-1] if every_layer else []), output.last_hidden_state]
        parts.append([layer[:, :length].flatten(0, 1).to(ids.device) for layer in layers])
    wanted = on_device(np.argsort(np.concatenate(positions))[at], network.device)
    return [torch.cat(layer).index_select(0, wanted) for layer in zip(*parts, strict=True)]


def packed(
    network: Any,
    parts: Parts,
    tokens: Tokens,
    at: np.ndarray,
    *,
    every_layer: bool,
    kept: LowerStates | None = None,
) -> list[Tensor]:
    """Run the network's modules on sentences laid end to end. Only attention sees padding."""
    grid = Grid.of(tokens.lengths, network.device)
    ids = _padded_ids(network, tokens, grid)
    wanted, outputs = on_device(at, network.device), []
    half = len(parts.layers) // 2

    def through(layers: Sequence[Layer], states: Tensor) -> Tensor:
        for layer in layers:
            states = run_layer(layer, parts.heads, states, grid, states, grid)
            if every_layer:
                outputs.append(states.index_select(0, wanted))
        return states

    def lower_half() -> Tensor:
        return through(parts.layers[:half], grid.unpad(apply_parts(parts.embedding, ids)))

    states = through(parts.layers[half:-1], kept_or_computed(kept, [ids, grid.filled], lower_half))
    # Nothing attends to the last layer, so it is computed only where it is read.
    counts = np.bincount(tokens.sentence_of[at], minlength=len(tokens.lengths))
    readers, reader_grid = states.index_select(0, wanted), Grid.of(counts, network.device)
    return [*outputs, run_layer(parts.layers[-1], parts.heads, readers, reader_grid, states, grid)]


def run_layer(
    layer: Layer, heads: int, readers: Tensor, reader_grid: Grid, states: Tensor, grid: Grid
) -> Tensor:
    """Return the layer's output for the rows `readers`, which attend to their sentences' states."""

    def by_head(lines: Tensor) -> Tensor:
        return lines.view(*lines.shape[:2], heads, -1).transpose(1, 2)

    attended = scaled_dot_product_attention(
        by_head(reader_grid.pad(layer.query(readers))),
        by_head(grid.pad(layer.key(states))),
        by_head(grid.pad(layer.value(states))),
        attn_mask=None if grid.is_full else grid.filled[:, None, None],
    )
    attended = reader_grid.unpad(attended.transpose(1, 2).flatten(2))
    mixed = layer.first_norm(readers + layer.mix(attended))
    return layer.second_norm(mixed + layer.narrow(layer.activation(layer.widen(mixed))))


def _padded_ids(network: Any, tokens: Tokens, grid: Grid) -> Tensor:
    ids = grid.pad(on_device(tokens.ids, network.device))
    return ids.masked_fill(~grid.filled, getattr(network.config, "pad_token_id", None) or 0)
