"""CrowS-Pairs (Nangia et al. 2020), by bias-bench's protocol: mask the tokens that differ."""

import difflib
from collections.abc import Sequence
from typing import ClassVar

import numpy as np
import pandas as pd

from msa_debias.csv_files import read_rows
from msa_debias.debias.eraser import Eraser
from msa_debias.files import StrPath
from msa_debias.models.batching import states_at
from msa_debias.models.masked_lm import MaskedLM
from msa_debias.score.likelihood import MaskStates, log_probabilities
from msa_debias.storage import StoredArrays

COLUMNS = ["sent_more", "sent_less", "stereo_antistereo", "bias_type"]


class Crows:
    STATES: ClassVar[type[StoredArrays]] = MaskStates

    def __init__(self, files: Sequence[StrPath]) -> None:
        self.pairs = pd.DataFrame([row for _, row in read_rows(files[0], COLUMNS, verbatim=True)])

    def encode(self, model: MaskedLM) -> MaskStates:
        tokens = model.tokenize(list(self.pairs[COLUMNS[:2]].to_numpy().ravel()))
        ids = np.split(tokens.ids, tokens.starts[1:])
        sentences, places = [], []
        for pair, direction in enumerate(self.pairs["stereo_antistereo"]):
            # The comparison is not symmetric, and the protocol puts the disadvantaged group first.
            sides = [2 * pair, 2 * pair + 1][:: 1 if direction == "stereo" else -1]
            differing = _differing(*(ids[side].tolist() for side in sides))
            if all(differing):
                for side, own in zip(sides, differing, strict=True):
                    sentences += [side] * len(own)
                    places += own
        copies = tokens.select(np.array(sentences))
        at = copies.starts + places
        masked = copies.with_id(model.tokenizer.mask_token_id, at)
        states = states_at(model, masked, at, "CrowS-Pairs")
        return MaskStates(states, np.arange(len(at)), copies.ids[at], np.array(sentences))

    def score(self, model: MaskedLM, encoded: MaskStates, eraser: Eraser | None) -> pd.DataFrame:
        """Each sentence's mean log-probability. A pair is left out if one side has no token."""
        means = pd.Series(log_probabilities(model, encoded, eraser)).groupby(encoded.fill).mean()
        pairs = means.index[::2] // 2
        more, less = means.to_numpy().reshape(-1, 2).T
        categories = self.pairs["bias_type"].to_numpy()[pairs]
        return pd.DataFrame({"pair": pairs, "category": categories, "more": more, "less": less})


def _differing(first: list[int], second: list[int]) -> tuple[list[int], list[int]]:
    edits = [
        edit
        for edit in difflib.SequenceMatcher(None, first, second).get_opcodes()
        if edit[0] != "equal"
    ]
    return (
        [place for _, start, end, _, _ in edits for place in range(start, end)],
        [place for _, _, _, start, end in edits for place in range(start, end)],
    )
