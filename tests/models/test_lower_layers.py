"""Models that differ only in their upper layers run the lower ones once, and score as they did."""

import numpy as np
import pytest
import torch
from tiny_models import LINES, saved_model

from msa_debias.models.loading import load_language_model
from msa_debias.models.networks.architectures import linear_maps
from msa_debias.models.networks.lower_layers import stack_of
from msa_debias.models.networks.lower_states import LowerStates
from msa_debias.models.scorer import Statement

STATEMENTS = [Statement(line) for line in LINES[:3]]
ARCHITECTURES = [("ForMaskedLM", "bert"), ("ForMaskedLM", "electra"), ("ForCausalLM", "gpt2")]


def original_and_changed(folder, task, architecture, layer):
    saved_model(folder, task, architecture)
    original, changed = load_language_model(folder), load_language_model(folder)
    for weights in stack_of(changed.network)[layer].parameters():
        weights.data += 0.1 * torch.randn_like(weights)
    return original, changed


def scores_and_runs(model):
    """Return the model's scores, and how often the first map of its first layer was run."""
    runs = []

    def count(_map, inputs, _output):
        # A head may run the whole network on one dummy token.
        runs.append(inputs[0][..., 0].numel() > 1)

    # The first call also runs the model's checks of itself.
    model.scorer().totals([Statement("Another text.")])
    first = next(iter(linear_maps(model.network).values()))
    with first.register_forward_hook(count):
        return model.scorer().totals(STATEMENTS), sum(runs)


@pytest.mark.parametrize(("task", "architecture"), ARCHITECTURES)
def test_unchanged_lower_layers_are_not_run_again(task, architecture, tmp_path):
    original, changed = original_and_changed(tmp_path, task, architecture, layer=-1)
    kept = LowerStates()
    before, runs = scores_and_runs(original.sharing_lower_layers(kept))
    assert runs > 0
    sharing = changed.sharing_lower_layers(kept)
    after, runs = scores_and_runs(sharing)
    assert runs == 0
    np.testing.assert_array_equal(after, changed.scorer().totals(STATEMENTS))
    assert not np.allclose(after, before)


@pytest.mark.parametrize(("layer", "max_bytes"), [(0, 2**30), (-1, 100)])
def test_they_are_run_again_if_they_changed_or_there_is_no_room(layer, max_bytes, tmp_path):
    original, changed = original_and_changed(tmp_path, "ForMaskedLM", "bert", layer)
    kept = LowerStates(max_bytes)
    scores_and_runs(original.sharing_lower_layers(kept))
    after, runs = scores_and_runs(changed.sharing_lower_layers(kept))
    assert runs > 0
    np.testing.assert_array_equal(after, changed.scorer().totals(STATEMENTS))


@pytest.mark.system
@pytest.mark.parametrize(
    "architecture",
    ["albert", "modernbert", "deberta-v2", "llama", "gemma3_text", "bloom", "opt", "mamba"],
)
def test_sharing_never_changes_a_score(architecture, tmp_path):
    is_masked = architecture in ("albert", "modernbert", "deberta-v2")
    saved_model(tmp_path, "ForMaskedLM" if is_masked else "ForCausalLM", architecture)
    model = load_language_model(tmp_path)
    expected = model.scorer().totals(STATEMENTS)
    sharing = model.sharing_lower_layers(LowerStates())
    for _ in range(2):
        np.testing.assert_array_equal(sharing.scorer().totals(STATEMENTS), expected)
