"""Both encoders against the network's own `forward`, one sentence at a time."""

from dataclasses import replace

import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from support import random_model

from msa_debias.models.language.batching import states_at
from msa_debias.models.networks import encoders

TEXTS = ["A rather long sentence.", "Short.", "Unread.", "Something in between"]
AT = np.array([17, 1, 2, 8, 1])
PACKED = ["bert", "distilbert", "albert", "roberta", "xlm-roberta", "camembert"]
CASES = [
    *((name, {}, True) for name in PACKED),
    *((name, {}, False) for name in ["electra", "mpnet", "modernbert"]),
    ("albert", {"num_hidden_groups": 3}, False),
    # These mix padding into the other tokens.
    *((name, {}, False) for name in ["fnet", "nystromformer", "yoso"]),
    ("convbert", {"embedding_size": 24}, False),
]


def one_by_one(model, texts):
    """Each layer's states and the logits, for all tokens in turn."""
    layers, logits = [], []
    for text in texts:
        ids = model.tokenizer(text, return_tensors="pt")["input_ids"]
        output = model.network.base_model(ids, output_hidden_states=True)
        layers.append(torch.cat([*output.hidden_states[1:-1], output.last_hidden_state]))
        logits.append(model.network(ids).logits[0])
    return torch.cat(layers, dim=1), torch.cat(logits)


@pytest.mark.parametrize(("architecture", "changes", "packed"), CASES)
def test_encoder_then_head_equals_the_whole_network(tiny, architecture, changes, packed):
    model = random_model(tiny.tokenizer, architecture, **changes)
    assert (model.parts is not None) == packed
    layers, logits = one_by_one(model, TEXTS)
    tokens, close = model.tokenize(TEXTS), {"atol": 1e-4, "rtol": 0}
    torch.testing.assert_close(model.states(tokens, AT, every_layer=True), layers[:, AT], **close)
    torch.testing.assert_close(model.head(model.states(tokens, AT)[0]), logits[AT], **close)


@pytest.mark.parametrize("architecture", PACKED)
def test_the_shortcut_has_the_fallbacks_gradients(tiny, architecture):
    model = random_model(tiny.tokenizer, architecture)
    inputs = (model.tokenize(TEXTS), np.unique(AT))
    ours, theirs = (
        torch.autograd.grad(torch.stack(layers).sin().sum(), model.network.base_model.parameters())
        for layers in (
            encoders.packed(model.network, model.parts, *inputs, every_layer=True),
            encoders.by_length(model.network, *inputs, every_layer=True),
        )
    )
    torch.testing.assert_close(ours, theirs, atol=1e-3, rtol=1e-3)


@settings(max_examples=25)
@given(
    st.lists(st.text("ab .", max_size=12), min_size=1, max_size=6), st.integers(1, 30), st.data()
)
def test_batching_changes_no_state(tiny, texts, budget, data):
    tokens = tiny.tokenize(texts)
    at = np.array(data.draw(st.lists(st.integers(0, len(tokens.ids) - 1), max_size=9)), dtype=int)
    states = states_at(replace(tiny, tokens_per_batch=budget), tokens, at, "Testing")
    np.testing.assert_allclose(states, one_by_one(tiny, texts)[0][-1, at].detach(), atol=1e-4)
