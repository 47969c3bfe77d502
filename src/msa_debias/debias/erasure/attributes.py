"""What the fitted erasers share: their rows, their probes, and one projector per attribute."""

import logging
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import reduce
from typing import Any, Literal

import numpy as np

from msa_debias.core.diagnostics import Curve
from msa_debias.core.eraser import Eraser
from msa_debias.core.errors import InputError
from msa_debias.core.settings import BaseSettings, Count
from msa_debias.debias.erasure.probe import LabelledStates, fit_probe
from msa_debias.debias.method import Material, Outcome

log = logging.getLogger(__name__)

ROLES = {"targets": ["labelled"], "attributes": ["attribute"], "both": ["labelled", "attribute"]}

IN_WORDS = {
    "targets": "target words",
    "attributes": "attribute words",
    "both": "target and attribute words",
}

FindSubspace = Callable[[LabelledStates], tuple[np.ndarray, Curve]]
"""Gives orthonormal columns that span what is to be removed, and a record of the search."""


class _Words(BaseSettings):
    fit_on: Literal["targets", "attributes", "both"] = "both"
    """The words whose embeddings the classifiers read."""


class _Order(_Words):
    sequential: bool = True
    """Whether each attribute is fitted on what the earlier projectors leave."""


class RowSettings(_Words):
    min_sentences: Count = 30
    """A group with fewer sentences than this is left out of the classifiers."""


class ErasureSettings(RowSettings, _Order):
    @property
    def rows(self) -> dict[str, Any]:
        """As keywords for `erase_attributes`."""
        return self.part(ErasureSettings)


class MeanSettings(BaseSettings):
    keep_mean: bool | None = None
    """Whether the states' mean stays. null moves a masked model's, as the thesis does."""


_DEFAULT = ErasureSettings.given()


def erase_attributes(
    material: Material,
    find_subspace: FindSubspace,
    *,
    effort: str,
    fit_on: str = _DEFAULT.fit_on,
    sequential: bool = _DEFAULT.sequential,
    min_sentences: int = _DEFAULT.min_sentences,
) -> Outcome:
    """One eraser for all attributes.

    With `sequential`, each is fitted on what the earlier ones leave, and the product is itself a
    projector. Without it, a later projector can bring back what an earlier one removed.
    """
    rows = rows_by_attribute(material, fit_on=fit_on, min_sentences=min_sentences)
    remaining = np.eye(material.embeddings.states.shape[1])
    erasers, reports = [], {}
    for attribute, data in rows.items():
        # In the coordinates of what remains, a new direction is orthogonal to every earlier one.
        visible = replace(data, states=data.states @ remaining.astype(data.states.dtype))
        basis, curve = find_subspace(visible)
        erasers.append(Eraser.removing(remaining @ basis))
        after = fit_probe(visible.mapped(Eraser.removing(basis))).accuracy
        reports[attribute] = {"rank": basis.shape[1], "probe_after": after, "curve": curve}
        if sequential:
            remaining = remaining @ complement(basis)

    fitted = "in turn" if sequential else "independently"
    description = f"{effort}, attributes fitted {fitted} on {IN_WORDS[fit_on]}"
    return probed_outcome(reduce(Eraser.then, erasers), rows, reports, description)


def probed_outcome(
    eraser: Eraser,
    rows: Mapping[str, LabelledStates],
    own_reports: Mapping[str, Mapping[str, Any]],
    description: str,
) -> Outcome:
    """Adds to each attribute's own report what a probe reads before and after the whole eraser."""
    reports = {}
    for attribute, data in rows.items():
        after = fit_probe(data.mapped(eraser)).accuracy
        reports[attribute] = report = {
            "groups": _group_sizes(data),
            "majority_rate": data.majority_rate,
            "majority_error": data.majority_error,
            "probe_before": fit_probe(data).accuracy,
            "probe_after": after,
            "probe_after_all": after,
            **own_reports[attribute],
        }
        log.info(
            "%s: rank %d removed; probe accuracy from %.3f to %.3f (majority rate %.3f).",
            attribute,
            *(report[key] for key in ("rank", "probe_before", "probe_after_all", "majority_rate")),
        )
    rank = eraser.rank
    if rank == eraser.width:
        log.warning("The eraser changes all %d dimensions of the model.", eraser.width)
    elif rank == 0:
        log.warning("No probe beat the majority rate, so the eraser removes nothing.")
    diagnostics = {
        "budget": description,
        "rank": rank,
        "width": eraser.width,
        "attributes": reports,
    }
    return Outcome(eraser, diagnostics)


def rows_by_attribute(
    material: Material, *, fit_on: str, min_sentences: int
) -> dict[str, LabelledStates]:
    return {
        attribute: labelled_states(material, attribute, fit_on=fit_on, min_sentences=min_sentences)
        for attribute in material.attributes
    }


def labelled_states(
    material: Material, attribute: str, *, fit_on: str, min_sentences: int
) -> LabelledStates:
    """The rows that `fit_on` selects, less the groups with under `min_sentences` sentences."""
    rows = material.mentions.loc[material.embeddings.state_rows].reset_index(drop=True)
    of_attribute = rows[rows["attribute"] == attribute]
    rows = of_attribute[of_attribute["role"].isin(ROLES[fit_on])]
    sentences = rows.groupby("group")["text"].nunique()
    sentences = sentences.reindex(of_attribute["group"].unique(), fill_value=0)
    for group, count in sentences[sentences < min_sentences].items():
        log.warning(
            "%s: the group '%s' is left out of the classifiers, with %d of %d sentences needed.",
            *(attribute, group, count, min_sentences),
        )
    rows = rows[rows["group"].isin(sentences.index[sentences >= min_sentences])]
    rows = rows[rows["group"].isin(rows.loc[~rows["held_out"], "group"])]
    if rows.loc[rows["held_out"], "group"].nunique() < 2:
        counts = ", ".join(f"{group} {count}" for group, count in sentences.items())
        raise InputError(
            f"'{attribute}' needs two groups with at least {min_sentences} sentences, some of them "
            f"held out, and with fit_on = {fit_on} it has: {counts or 'none'}. Use a larger "
            "corpus, raise the limits under `sentences`, or lower the method's `min_sentences`."
        )
    return LabelledStates(
        material.embeddings.states[rows.index],
        rows["group"].to_numpy(dtype=str),
        rows["held_out"].to_numpy(),
        material.device,
        rows["text"].factorize()[0],
    )


def complement(basis: np.ndarray) -> np.ndarray:
    """Orthonormal columns that span everything orthogonal to `basis`."""
    return np.linalg.qr(basis, mode="complete").Q[:, basis.shape[1] :]


def _group_sizes(data: LabelledStates) -> dict[str, dict[str, int]]:
    return {
        str(group): {
            "fitting": int((~data.held_out[data.groups == group]).sum()),
            "held_out": int(data.held_out[data.groups == group].sum()),
        }
        for group in np.unique(data.groups)
    }
