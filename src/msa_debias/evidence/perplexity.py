"""How well a model predicts fixed masked tokens in held-out sentences."""

from collections.abc import Sequence
from typing import ClassVar

import numpy as np
import pandas as pd

from msa_debias.debias.eraser import Eraser
from msa_debias.files import StrPath
from msa_debias.models.batching import states_at
from msa_debias.models.masked_lm import MaskedLM
from msa_debias.score.likelihood import MaskStates, log_probabilities
from msa_debias.sentences.sampling import text_hash
from msa_debias.storage import StoredArrays, load_frame

MASK_RATE = 0.15


class Perplexity:
    STATES: ClassVar[type[StoredArrays]] = MaskStates

    def __init__(self, files: Sequence[StrPath]) -> None:
        self.texts = list(load_frame(files[0], "held-out")["text"])

    def encode(self, model: MaskedLM) -> MaskStates:
        return encode_masked(model, self.texts)

    def score(self, model: MaskedLM, encoded: MaskStates, eraser: Eraser | None) -> pd.DataFrame:
        log_p = log_probabilities(model, encoded, eraser)
        return pd.DataFrame({"sentence": encoded.fill, "piece": encoded.piece, "log_p": log_p})


def encode_masked(model: MaskedLM, texts: Sequence[str]) -> MaskStates:
    """A sentence's text alone decides which of its tokens are masked."""
    tokens = model.tokenize(texts)
    masked = tokens.draw(MASK_RATE, [[text_hash(text, "masks")] for text in texts])
    at = np.flatnonzero(masked)
    asked, masks = tokens, at
    if model.needs_lone_masks:
        # A copy of its sentence for each mask.
        asked = tokens.select(tokens.sentence_of[at])
        masks = asked.starts + at - tokens.starts[tokens.sentence_of[at]]
    hidden = asked.with_id(model.tokenizer.mask_token_id, masks)
    states = states_at(model, hidden, masks, "Perplexity")
    return MaskStates(states, np.arange(len(at)), tokens.ids[at], tokens.sentence_of[at])


def perplexity(model: MaskedLM, encoded: MaskStates, eraser: Eraser | None) -> float:
    return float(np.exp(-log_probabilities(model, encoded, eraser).mean()))
