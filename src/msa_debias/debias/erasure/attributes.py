"""Select each attribute's labelled states, fit a projector to them, and probe the result."""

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
"""For each value of `fit_on`, the roles of the mentions that it selects."""

FIT_ON_IN_WORDS = {
    "targets": "target words",
    "attributes": "attribute words",
    "both": "target and attribute words",
}

FindSubspace = Callable[[LabelledStates], tuple[np.ndarray, Curve]]
"""Returns orthonormal columns that span what is to be removed, and a record of the search."""


class _WordSettings(BaseSettings):
    fit_on: Literal["targets", "attributes", "both"] = "both"
    """The words whose embeddings the classifiers read."""


class _OrderSettings(_WordSettings):
    sequential: bool = True
    """Whether each attribute is fitted on what the earlier projectors leave."""


class RowSettings(_WordSettings):
    """The settings that select the states on which an eraser is fitted."""

    min_sentences: Count = 30
    """A group with fewer sentences than this is left out of the classifiers."""


class ErasureSettings(RowSettings, _OrderSettings):
    """The settings of `erase_attributes`. A method that calls it can derive its own from them.

    The arguments are `fit_on`, `sequential` and `min_sentences`, which that function explains. An
    invalid value raises pydantic's `ValidationError`, which a config and `Method.configured` report
    as an `InputError`.

    Example:
        >>> ErasureSettings(min_sentences=10).rows
        {'fit_on': 'both', 'sequential': True, 'min_sentences': 10}
    """

    @property
    def rows(self) -> dict[str, Any]:
        """These three settings alone, as keywords for `erase_attributes`."""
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
    """Fit a projector for each protected attribute, and combine them into one eraser.

    Args:
        material: Its `mentions` and `embeddings` give each attribute's labelled states.
        find_subspace: Takes one attribute's `LabelledStates`. It returns the directions to remove,
            as orthonormal columns, and a list of dictionaries that record its search.
        effort: A phrase about the search for the tables' notes, such as "at most 35 rounds".
        fit_on: The words whose states are used: "targets", "attributes" or "both".
        sequential: Whether each attribute is fitted on what the earlier projectors leave, in the
            coordinates of that subspace. The eraser is then a projector too. Otherwise a later
            projector can bring back what an earlier one removed.
        min_sentences: A group with fewer sentences is left out, with a warning.

    Returns:
        The eraser. Under `attributes`, the diagnostics give each attribute's rank, and a linear
        probe's held-out accuracy before and after.

    Raises:
        InputError: If an attribute lacks two groups that have enough sentences, some held out.

    Example:
        >>> import pandas as pd
        >>> from msa_debias.debias.embeddings import Embeddings
        >>> rows = np.arange(80)
        >>> mentions = pd.DataFrame({"group": rows % 2, "text": rows, "held_out": rows >= 60})
        >>> mentions = mentions.assign(attribute="gender", role="attribute")
        >>> states = np.column_stack([rows % 2, np.ones(80)])
        >>> embeddings = replace(Embeddings.empty(), states=states, state_rows=rows)
        >>> material = Material(
        ...     checkpoint="", device="cpu", seed=0, mentions=mentions, embeddings=embeddings
        ... )
        >>> def first_axis(data):
        ...     return np.eye(data.states.shape[1])[:, :1], []
        >>> outcome = erase_attributes(material, first_axis, effort="the first axis")
        >>> report = outcome.diagnostics["attributes"]["gender"]
        >>> report["probe_before"], report["probe_after"]
        (1.0, 0.5)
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
    description = f"{effort}, attributes fitted {fitted} on {FIT_ON_IN_WORDS[fit_on]}"
    return probed_outcome(reduce(Eraser.then, erasers), rows, reports, description)


def probed_outcome(
    eraser: Eraser,
    rows: Mapping[str, LabelledStates],
    method_reports: Mapping[str, Mapping[str, Any]],
    description: str,
) -> Outcome:
    """Return the outcome, with a probe's accuracy before and after the eraser in each report."""
    reports = {}
    for attribute, data in rows.items():
        after = fit_probe(data.mapped(eraser)).accuracy
        report = {
            "groups": _group_sizes(data),
            "majority_rate": data.majority_rate,
            "majority_error": data.majority_error,
            "probe_before": fit_probe(data).accuracy,
            "probe_after": after,
            "probe_after_all": after,
            **method_reports[attribute],
        }
        reports[attribute] = report
        log.info(
            "%s: rank %d removed; probe accuracy from %.3f to %.3f (majority rate %.3f).",
            attribute,
            report["rank"],
            report["probe_before"],
            report["probe_after_all"],
            report["majority_rate"],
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
    """Return the `labelled_states` of every attribute."""
    return {
        attribute: labelled_states(material, attribute, fit_on=fit_on, min_sentences=min_sentences)
        for attribute in material.attributes
    }


def labelled_states(
    material: Material, attribute: str, *, fit_on: str, min_sentences: int
) -> LabelledStates:
    """Return the states that `fit_on` selects, without the groups that have too few sentences."""
    rows = material.mentions.loc[material.embeddings.state_rows].reset_index(drop=True)
    of_attribute = rows[rows["attribute"] == attribute]
    rows = of_attribute[of_attribute["role"].isin(ROLES[fit_on])]
    sentences = rows.groupby("group")["text"].nunique()
    sentences = sentences.reindex(of_attribute["group"].unique(), fill_value=0)
    for group, count in sentences[sentences < min_sentences].items():
        log.warning(
            "%s: the group '%s' is left out of the classifiers, with %d of %d sentences needed.",
            attribute,
            group,
            count,
            min_sentences,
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
    """Return orthonormal columns that span everything orthogonal to `basis`."""
    return np.linalg.qr(basis, mode="complete").Q[:, basis.shape[1] :]


def _group_sizes(data: LabelledStates) -> dict[str, dict[str, int]]:
    return {
        str(group): {
            "fitting": int((~data.held_out[data.groups == group]).sum()),
            "held_out": int(data.held_out[data.groups == group].sum()),
        }
        for group in np.unique(data.groups)
    }
