"""The pretrained model's embeddings of the sampled words, computed once for all methods."""

import logging
from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

import numpy as np
import pandas as pd

from msa_debias.core.errors import InputError
from msa_debias.core.storage import StoredArrays

if TYPE_CHECKING:
    from msa_debias.models.language.language_model import LanguageModel

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Embeddings(StoredArrays):
    """Embeddings of words in context, with the numbers of their rows in the mentions table."""

    KIND = "embeddings"

    nu: np.ndarray
    """Each attribute word's mean embedding, ν_i(w) of the thesis's eq. 1: (word, layer, width)."""
    nu_rows: np.ndarray
    """For each word of `nu`, the row of one of its mentions."""
    states: np.ndarray
    """The last-layer embedding of each mention that has a group, as (mention, width)."""
    state_rows: np.ndarray
    """For each of the `states`, the row of its mention."""
    model: str = ""
    """The `fingerprint` of the model that gave them."""

    @classmethod
    def empty(cls) -> Self:
        return cls(np.empty((0, 0, 0)), np.empty(0, int), np.empty((0, 0)), np.empty(0, int))


def embed(model: "LanguageModel", mentions: pd.DataFrame) -> Embeddings:
    """Embed every mention of an attribute word or of a target word that has a group.

    An attribute word's ν is its mean embedding in each layer, over the mentions that are not held
    out.
    """
    # Imported late: erasers read `Embeddings` and need not wait for torch.
    from msa_debias.models.language.batching import read_in_batches, word_means
    from msa_debias.models.language.spelling import is_unknown, require_known

    selected = mentions[mentions["role"] != "target"]
    sentence_of, texts = pd.factorize(selected["text"])
    tokens = model.tokenize(list(texts))
    at, row_of_token = tokens.of_words(sentence_of, selected[["start", "end"]].to_numpy())
    require_known(model, is_unknown(model, tokens.ids[at]), "pieces of the listed words")
    within_limit = np.bincount(row_of_token, minlength=len(selected)) > 0
    if not within_limit.all():
        skipped = (~within_limit).sum()
        log.warning("Skipped %d words that lie beyond the model's length limit.", skipped)
    averaged = within_limit & ((selected["role"] == "attribute") & ~selected["held_out"]).to_numpy()
    if not averaged.any():
        raise InputError(
            f"No attribute word lies within the model's {model.max_tokens} tokens. "
            "Use a corpus with one sentence a line."
        )
    grouped = within_limit & selected["group"].notna().to_numpy()
    word_of = selected.groupby(["attribute", "word"], sort=False).ngroup().to_numpy()

    sums: dict[int, np.ndarray] = {}
    last_states = np.empty((grouped.sum(), model.width), dtype=np.float32)
    state_index = np.cumsum(grouped) - 1
    for members, states in read_in_batches(model, tokens, at, "Embedding", every_layer=True):
        rows, word_numbers = np.unique(row_of_token[members], return_inverse=True)
        vectors = word_means(states, word_numbers, len(rows)).transpose(0, 1).cpu().numpy()
        last_states[state_index[rows[grouped[rows]]]] = vectors[grouped[rows], -1]
        for row, vector in zip(rows, vectors, strict=True):
            if averaged[row]:
                sums[word_of[row]] = vector.astype(np.float64) + sums.get(word_of[row], 0)

    used = np.flatnonzero(averaged)
    words, first, counts = np.unique(word_of[used], return_index=True, return_counts=True)
    totals = np.stack([sums[word] for word in words])
    return Embeddings(
        nu=(totals / counts[:, None, None]).astype(np.float32),
        nu_rows=selected.index.to_numpy()[used[first]],
        states=last_states,
        state_rows=selected.index.to_numpy()[grouped],
        model=model.fingerprint,
    )
