"""Least-squares concept erasure (Belrose et al. 2023), for all attributes in one closed form."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy.linalg import block_diag

from msa_debias.core.eraser import Eraser
from msa_debias.debias.erasure.attributes import (
    FIT_ON_IN_WORDS,
    RowSettings,
    probed_outcome,
    rows_by_attribute,
)
from msa_debias.debias.erasure.probe import LabelledStates
from msa_debias.debias.method import Material, Method, Outcome


class Leace(Method):
    """Make the smallest linear change to the states that gives all groups the same mean."""

    name = "leace"
    label = "LEACE"
    yields = "eraser"
    needs_groups = True

    class Settings(RowSettings):
        shrinkage: bool = True
        """Whether to shrink the covariance, which few rows estimate badly."""

    settings: Settings

    def fit(self, material: Material) -> Outcome:
        fit_on = self.settings.fit_on
        rows = rows_by_attribute(material, fit_on=fit_on, min_sentences=self.settings.min_sentences)
        reports = {
            attribute: {"rank": len(set(data.groups)) - 1, "curve": []}
            for attribute, data in rows.items()
        }
        eraser = fit_eraser(list(rows.values()), shrinkage=self.settings.shrinkage)
        description = f"closed form, attributes fitted together on {FIT_ON_IN_WORDS[fit_on]}"
        return probed_outcome(eraser, rows, reports, description)


def fit_eraser(attributes: Sequence[LabelledStates], *, shrinkage: bool) -> Eraser:
    """Return the eraser that gives each attribute's groups one mean, with the least change."""
    states, groups = zip(*(data.fitting for data in attributes), strict=True)
    concepts = block_diag(*map(_centred_one_hot, groups))
    return least_squares_eraser(
        np.vstack(states), concepts, attributes[0].device, shrinkage=shrinkage
    )


def least_squares_eraser(
    states: np.ndarray, concepts: np.ndarray, device: Any, *, shrinkage: bool
) -> Eraser:
    """Return the LEACE eraser of the `concepts`, which have a row for each of the `states`."""
    import torch
    from concept_erasure import LeaceEraser

    fitted = LeaceEraser.fit(
        torch.tensor(states, dtype=torch.float64, device=device),
        torch.tensor(concepts, dtype=torch.float64, device=device),
        shrinkage=shrinkage,
        # Its defaults would leave a rare group readable, or give up exact erasure.
        svd_tol=1e-6,
        constrain_cov_trace=False,
    )
    used = fitted.proj_left.any(dim=0)
    read = fitted.proj_right[used].T.cpu().numpy()
    write = fitted.proj_left[:, used].cpu().numpy()
    return Eraser(read, write).keeping(fitted.bias.cpu().numpy())


def _centred_one_hot(groups: np.ndarray) -> np.ndarray:
    """Encode one attribute's groups. Uncentred, the attributes' difference would be erased too."""
    one_hot = groups[:, None] == np.unique(groups)
    centred: np.ndarray = one_hot - one_hot.mean(axis=0)
    return centred
