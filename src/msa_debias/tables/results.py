"""Everything that the tables say about a run."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import pandas as pd

from msa_debias.core.files import StrPath
from msa_debias.core.names import PUBLISHED, QueryProtocol
from msa_debias.core.storage import load_attrs, load_frame, load_record
from msa_debias.measures.benchmark import protocol_of
from msa_debias.measures.metrics import count_unscored, summarise

Key = tuple[str, str]
"""A model and a method."""
ON_CLASSES = frozenset({"sentence-debias", "cda", "distill"})


@dataclass(frozen=True)
class Results:
    metrics: pd.DataFrame
    """As `tidy_metrics` gives them."""
    diagnostics: Mapping[Key, Mapping[str, Any]]
    model_labels: Mapping[str, str]
    method_labels: Mapping[str, str]
    data: Mapping[str, Any]
    """The names of the `corpus` and the `triplets`, `average_over` and the run's `note`."""
    sampling: Mapping[Any, Any]
    """The `attrs` of the mentions table."""
    printed: pd.DataFrame = field(default_factory=pd.DataFrame)
    """The thesis's values, as `printed.read_printed` gives them."""
    sweeps: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    """For each row of a sweep, the name and label of the method or variant that was swept."""
    on_classes: Collection[str] = ON_CLASSES
    """The methods that treat classes of terms in place of attributes."""
    untreated: Collection[str] = ()
    """The rows that were not fitted to remove the run's attributes."""
    classes: Sequence[str] = ()
    """Those whose terms are exchanged."""
    has_settings_table: bool = False
    """If not, the notes give each method's settings."""
    damaged: Collection[Key] = ()
    """The rows that the run's evidence, if it has any, calls so."""
    ungrouped: Sequence[str] = ()
    """The domains in which a swap need not change the group."""
    protocol: QueryProtocol = PUBLISHED
    unscored: int = 0
    """The most examples that any row's vocabulary cannot spell."""
    seeds: Sequence[int] = ()
    """Those that a table's means are over, if there are several."""
    with_one_seed: Sequence[str] = ()
    """The models to which `seeds` do not apply."""
    published: "Results | None" = None
    """The same rows by the published protocol, where these are not, but for causal models'."""

    def methods_of(self, model: str) -> list[str]:
        """The original first. A method may be limited to some models."""
        return list(self.metrics.loc[self.metrics["model"] == model, "method"].unique())

    def family(self, method: str) -> str:
        return self.sweeps[method][0] if method in self.sweeps else method

    def family_label(self, family: str) -> str:
        return {**self.method_labels, **dict(self.sweeps.values())}[family]


def load_results(
    files: Any,
    *,
    scored: Sequence[Key],
    debiased: Sequence[Key],
    attributes: Sequence[str],
    data: Mapping[str, Any],
    **fields: Any,
) -> Results:
    """`files` has the `scores` of `scored`, the `diagnostics` of `debiased`, and any `mentions`.

    It may have `published` too: the same scores by that protocol.
    """
    records = [load_record(path, "diagnostics") for path in files.diagnostics]
    sampling = {}
    if files.mentions:
        sampling = load_attrs(files.mentions, "mentions") | {"attributes": attributes}

    frames = {
        key: load_frame(path, "scores") for key, path in zip(scored, files.scores, strict=True)
    }
    results = Results(
        metrics=_stacked(frames, data["average_over"]),
        diagnostics=dict(zip(debiased, records, strict=True)),
        data=data,
        sampling=sampling,
        protocol=protocol_of(*frames.values()),
        unscored=max(map(count_unscored, frames.values())),
        **fields,
    )
    if results.protocol == PUBLISHED or not hasattr(files, PUBLISHED):
        return results
    frames = {
        key: load_frame(path, "scores") for key, path in zip(scored, files.published, strict=True)
    }
    metrics = _stacked(frames, data["average_over"]).query("examples > 0")
    published = replace(results, metrics=metrics, protocol=PUBLISHED, seeds=())
    return replace(results, published=published)


def averaged(results: Results, repeats: Mapping[Key, Sequence[StrPath]]) -> Results:
    """With each row's mean over its seeds' scores, and beside a metric its spread as `…_sd`."""
    average_over, keys = results.data["average_over"], ["model", "method", "domain"]
    each = pd.concat(
        tidy_metrics({key: path}, average_over=average_over)
        for key, paths in repeats.items()
        for path in paths
    ).groupby(keys, sort=False)
    counts = each[["examples", "terms"]].min()
    means, spreads = (one.drop(columns=counts.columns) for one in (each.mean(), each.std()))
    metrics = pd.concat([means, counts, spreads.add_suffix("_sd")], axis=1)
    return replace(results, metrics=metrics.reset_index())


def tidy_metrics(score_files: Mapping[Key, StrPath], *, average_over: str) -> pd.DataFrame:
    """One unrounded row per model, method and domain."""
    scores = {key: load_frame(path, "scores") for key, path in score_files.items()}
    protocol_of(*scores.values())
    return _stacked(scores, average_over)


def _stacked(scores: Mapping[Key, pd.DataFrame], average_over: str) -> pd.DataFrame:
    parts = {key: summarise(rows, average_over=average_over) for key, rows in scores.items()}
    stacked = pd.concat(parts, names=["model", "method", "row"])
    return stacked.reset_index(["model", "method"]).reset_index(drop=True)
