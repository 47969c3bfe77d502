"""Least-squares concept erasure (Belrose et al. 2023), for all attributes in one closed form."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy.linalg import block_diag

from msa_debias.core.eraser import Eraser
from msa_debias.debias.erasure.attributes import (
    IN_WORDS,
    RowSettings,
    probed_outcome,
    rows_by_attribute,
)
from msa_debias.debias.erasure.probe import LabelledStates
from msa_debias.debias.method import Material, Method, Outcome


class Leace(Method):
    name = "leace"
    label = "LEACE"
    yields = "eraser"
    needs_groups = True

    class Settings(RowSettings):
        shrinkage: bool = True
        """Whether to shrink the covariance, which few rows estimate badly."""

    settings: Settings

    def fit(self, material: Material) -> Outcome:
        fit_on, min_sentences = self.settings.fit_on, self.settings.min_sentences
        rows = rows_by_attribute(material, fit_on=fit_on, min_sentences=min_sentences)
        reports = {
            attribute: {"rank": len(set(data.groups)) - 1, "curve": []}
            for attribute, data in rows.items()
        }
        eraser = fit_eraser(list(rows.values()), shrinkage=self.settings.shrinkage)
        description = f"closed form, attributes fitted together on {IN_WORDS[fit_on]}"
        return probed_outcome(eraser, rows, reports, description)


def fit_eraser(attributes: Sequence[LabelledStates], *, shrinkage: bool) -> Eraser:
    """The least change to the states that gives each attribute's groups one mean."""
    states, groups = zip(*(data.fitting for data in attributes), strict=True)
    concepts = block_diag(*map(_concept, groups))
    return least_squares_eraser(
        np.vstack(states), concepts, attributes[0].device, shrinkage=shrinkage
    )


def least_squares_eraser(
    states: np.ndarray, concepts: np.ndarray, device: Any, *, shrinkage: bool
) -> Eraser:
    import torch
    from concept_erasure import LeaceEraser

    fitted = LeaceEraser.fit(
        *(torch.tensor(one, dtype=torch.float64, device=device) for one in (states, concepts)),
        shrinkage=shrinkage,
        # Its defaults would leave a rare group readable, or give up exact erasure.
        svd_tol=1e-6,
        constrain_cov_trace=False,
    )
    used = fitted.proj_left.any(dim=0)
    read, write = fitted.proj_right[used].T.cpu().numpy(), fitted.proj_left[:, used].cpu().numpy()
    return Eraser(read, write).keeping(fitted.bias.cpu().numpy())


def _concept(groups: np.ndarray) -> np.ndarray:
    """Centred within the attribute, or the difference between attributes would be erased too."""
    one_hot = groups[:, None] == np.unique(groups)
    centred: np.ndarray = one_hot - one_hot.mean(axis=0)
    return centred
