"""Make an eraser leave the states' mean where it is, in a way that the model's head can hold.

A model's states share a mean that is far longer than their differences, and its head relies on it.
A projector moves that mean, which alone can wreck a causal model.
"""

from typing import TYPE_CHECKING

import numpy as np

from msa_debias.core.eraser import Eraser
from msa_debias.debias.method import Material

if TYPE_CHECKING:
    from msa_debias.models.language_model import LanguageModel

SENTENCES = 500


def centred(eraser: Eraser, material: Material, model: "LanguageModel | None") -> Eraser:
    """An eraser with a shift has a mean of its own. Without a `model`, any shift will do."""
    states, rows = material.embeddings.states, material.embeddings.state_rows
    if len(states):
        states = states[~material.mentions.loc[rows, "held_out"].to_numpy(bool)]
    elif model is not None:
        states = _states_of_sentences(model, material)
    if material.keep_mean and not eraser.shift.any() and len(states):
        eraser = eraser.keeping(states.mean(axis=0, dtype=np.float64))
    if model is None or not eraser.shift.any():
        return eraser
    from msa_debias.models.folding import takes_a_shift

    return eraser if takes_a_shift(model) else eraser.without_shift(states)


def _states_of_sentences(model: "LanguageModel", material: Material) -> np.ndarray:
    """For a method that reads no embeddings."""
    from msa_debias.models.batching import states_at

    own = material.counterfactuals
    texts = list(own.ordinary if own is not None else material.mentions["text"].unique())
    tokens = model.tokenize(texts[:: max(len(texts) // SENTENCES, 1)])
    return states_at(model, tokens, model.summing_up(tokens), "Embedding")
