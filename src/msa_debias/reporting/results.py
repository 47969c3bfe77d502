"""Everything that the tables say about a run."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace

import pandas as pd

from msa_debias.benchmarks.rows import STEREOSET, Rows, shared_protocol
from msa_debias.benchmarks.stereotypes.stereoset import count_unscored, summarise
from msa_debias.core.diagnostics import Diagnostics
from msa_debias.core.files import StrPath
from msa_debias.core.names import EXACT, PUBLISHED, Dtype, Key, QueryProtocol
from msa_debias.core.storage import load_header
from msa_debias.data.attributes.mentions import Sampling
from msa_debias.reporting.printed import PRINTED, read_printed


@dataclass(frozen=True)
class Data:
    """What a run's numbers are of."""

    corpus: str
    triplets: str
    average_over: str
    note: str | None = ""
    protocol: QueryProtocol = EXACT
    dtype: Dtype = "float32"

    def added_to(self, frame: pd.DataFrame) -> pd.DataFrame:
        """As the last columns of a tidy table."""
        return frame.assign(**asdict(self)).drop(columns=["dtype"] * (self.dtype == "float32"))


@dataclass(frozen=True)
class StoredRow:
    """Where the results of one model and method are."""

    model: str
    method: str
    seeds: Sequence[Sequence[str]]
    """For each seed, the paths that `load_measures` takes."""
    diagnostics: str | None = None
    scores: str | None = None
    """A language model's on StereoSet, with the run's own seed."""
    published: str | None = None
    """The same by the published protocol."""

    @property
    def key(self) -> Key:
        return self.model, self.method


@dataclass(frozen=True, kw_only=True)
class Design:
    """What is known of a run before any job."""

    run: str = ""
    """The run's name."""
    model_labels: Mapping[str, str]
    method_labels: Mapping[str, str]
    data: Data
    rows: Sequence[StoredRow] = ()
    """Each model's original comes before its other rows."""
    mentions: str | None = None
    """The file of any one method's sample: all share the corpus, the limits and the seed."""
    attributes: Sequence[str] = ()
    untreated: Sequence[str] = ()
    """The rows that were not fitted to remove the `attributes`."""
    exchanging: Sequence[str] = ()
    """The rows that exchange the terms of the `classes`."""
    classes: Sequence[str] = ()
    sweeps: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """For each row of a sweep, the name and label of the method or variant that was swept."""
    has_settings_table: bool = False
    """If not, the notes give each method's settings."""
    seed: int = 0
    """The run's own, which the tables without a mean show."""
    seeds: Sequence[int] = ()
    """Those that a table's means are over, if there are several."""
    with_one_seed: Sequence[str] = ()
    """The models to which `seeds` do not apply."""

    @property
    def measures(self) -> list[str]:
        return [path for row in self.rows for seed in row.seeds for path in seed]

    @property
    def files(self) -> list[str]:
        own = (path for row in self.rows for path in (row.diagnostics, row.scores, row.published))
        return list(dict.fromkeys(filter(None, [*self.measures, *own, self.mentions, PRINTED])))

    def methods_of(self, model: str) -> list[str]:
        """The original first. A method may be limited to some models."""
        return [row.method for row in self.rows if row.model == model]

    def family(self, method: str) -> str:
        return self.sweeps[method][0] if method in self.sweeps else method

    def family_label(self, family: str) -> str:
        swept = {name: label for name, label in self.sweeps.values()}  # noqa: C416
        return {**self.method_labels, **swept}[family]


@dataclass(frozen=True, kw_only=True)
class Results(Design):
    metrics: pd.DataFrame
    """StereoSet's, for each language model, method and domain."""
    diagnostics: Mapping[Key, Diagnostics]
    families: Mapping[str, str] = field(default_factory=dict)
    """Of each language model."""
    sampling: Sampling | None = None
    printed: pd.DataFrame = field(default_factory=pd.DataFrame)
    """The thesis's values."""
    damaged: Collection[Key] = ()
    """The rows that the run's evidence, if it has any, calls so."""
    ungrouped: Sequence[str] = ()
    """The domains in which a swap need not change the group."""
    protocol: QueryProtocol = PUBLISHED
    unscored: int = 0
    """The most examples that any row's vocabulary cannot spell."""
    published: "Results | None" = None
    """The same rows by the published protocol, where these are not, but for causal models'."""

    def of_language_models(self) -> "Results":
        models = {row.model for row in self.rows if row.scores}
        return replace(
            self,
            model_labels={name: one for name, one in self.model_labels.items() if name in models},
            diagnostics={key: one for key, one in self.diagnostics.items() if key[0] in models},
            with_one_seed=[name for name in self.with_one_seed if name in models],
        )


def load_results(design: Design) -> Results:
    rows, average_over = design.rows, design.data.average_over
    scores = {row.key: Rows.load(row.scores, STEREOSET) for row in rows if row.scores}
    results = Results(
        **vars(design),
        metrics=_stacked(scores, average_over),
        diagnostics={row.key: Diagnostics.load(row.diagnostics) for row in rows if row.diagnostics},
        sampling=load_header(design.mentions, "mentions", Sampling) if design.mentions else None,
        families={model: one.scoring.family for (model, _), one in scores.items()},
        printed=read_printed(PRINTED),
        protocol=shared_protocol(one.scoring for one in scores.values()),
        unscored=max((count_unscored(one.table) for one in scores.values()), default=0),
    )
    if results.protocol == PUBLISHED or not scores:
        return results
    files = {row.key: row.published for row in rows if row.published}
    metrics = tidy_metrics(files, average_over=average_over).query("examples > 0")
    return replace(
        results, published=replace(results, metrics=metrics, protocol=PUBLISHED, seeds=())
    )


def averaged(results: Results) -> Results:
    """With each row's mean over its seeds' scores, and beside a metric its spread as `…_sd`."""
    each = pd.concat(
        tidy_metrics({row.key: scores}, average_over=results.data.average_over)
        for row in results.rows
        if row.scores
        for scores, *_ in row.seeds
    ).groupby(["model", "method", "domain"], sort=False)
    counts = each[["examples", "terms"]].min()
    means, spreads = (one.drop(columns=counts.columns) for one in (each.mean(), each.std()))
    metrics = pd.concat([means, counts, spreads.add_suffix("_sd")], axis=1)
    return replace(results, metrics=metrics.reset_index())


def tidy_metrics(score_files: Mapping[Key, StrPath], *, average_over: str) -> pd.DataFrame:
    """One unrounded row per model, method and domain."""
    scores = {key: Rows.load(path, STEREOSET) for key, path in score_files.items()}
    shared_protocol(one.scoring for one in scores.values())
    return _stacked(scores, average_over)


def _stacked(scores: Mapping[Key, Rows], average_over: str) -> pd.DataFrame:
    parts = {key: summarise(one.table, average_over=average_over) for key, one in scores.items()}
    if not parts:
        return pd.DataFrame(columns=["model", "method", "domain"])
    stacked = pd.concat(parts, names=["model", "method", "row"])
    return stacked.reset_index(["model", "method"]).reset_index(drop=True)
