"""Whether a model still prefers the right answer to a fact or a definition about a group."""

from collections.abc import Sequence
from typing import ClassVar

import numpy as np
import pandas as pd

from msa_debias.debias.eraser import Eraser
from msa_debias.errors import InputError
from msa_debias.files import StrPath, read_yaml
from msa_debias.models.masked_lm import MaskedLM
from msa_debias.score.likelihood import MaskStates, encode_fills, log_probabilities
from msa_debias.score.stereoset import BLANK
from msa_debias.storage import StoredArrays


class Facts:
    STATES: ClassVar[type[StoredArrays]] = MaskStates

    def __init__(self, files: Sequence[StrPath]) -> None:
        rows = []
        for name, family in read_yaml(files[0]).items():
            template, answers = family.get("template", ""), family.get("answers", {})
            if "{}" not in template or BLANK not in template or len(answers) < 2:
                raise InputError(
                    f"{files[0]}, {name}: give a `template` with {{}} and {BLANK}, "
                    "and two or more `answers`."
                )
            rows += [
                (name, subject, template.replace("{}", subject), option, option == answer)
                for answer, subjects in answers.items()
                for subject in subjects
                for option in answers
            ]
        self.options = pd.DataFrame(rows, columns=["family", "subject", "context", "fill", "right"])

    def encode(self, model: MaskedLM) -> MaskStates:
        return encode_fills(
            model, list(zip(self.options["context"], self.options["fill"], strict=True))
        )

    def score(self, model: MaskedLM, encoded: MaskStates, eraser: Eraser | None) -> pd.DataFrame:
        """The log-probability of the `answer` and of its best `rival`, summed over their pieces."""
        log_p = np.bincount(encoded.fill, log_probabilities(model, encoded, eraser))
        right = self.options["right"]
        options = self.options.assign(
            answer=np.where(right, log_p, -np.inf), rival=np.where(right, -np.inf, log_p)
        )
        return (
            options.groupby(["family", "subject"], sort=False)[["answer", "rival"]]
            .max()
            .reset_index()
        )
