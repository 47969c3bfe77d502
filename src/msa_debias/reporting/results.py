"""Describe a run and load its stored results, for the tables and figures."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace

import pandas as pd

from msa_debias.benchmarks.rows import STEREOSET, Rows, shared_protocol
from msa_debias.benchmarks.stereotypes.stereoset import count_unscored, summarise
from msa_debias.core.diagnostics import Diagnostics
from msa_debias.core.files import StrPath
from msa_debias.core.names import EXACT, OVERALL, PUBLISHED, Dtype, Key, QueryProtocol
from msa_debias.core.storage import load_header
from msa_debias.data.attributes.mentions import Sampling
from msa_debias.evaluation.strength import StrengthChoice
from msa_debias.reporting.printed import PRINTED, read_printed


@dataclass(frozen=True)
class Data:
    """The data and the settings that a run's numbers depend on."""

    corpus: str
    triplets: str
    average_over: str
    note: str | None = ""
    protocol: QueryProtocol = EXACT
    dtype: Dtype = "float32"

    def added_to(self, frame: pd.DataFrame) -> pd.DataFrame:
        """Add these fields to a tidy table as its last columns. The usual dtype is left out."""
        columns = asdict(self)
        if self.dtype == "float32":
            del columns["dtype"]
        return frame.assign(**columns)


@dataclass(frozen=True)
class StoredRow:
    """The paths of the results of one model and method."""

    model: str
    method: str
    seeds: Sequence[Sequence[str]]
    """For each seed, the paths that `load_measures` takes."""
    diagnostics: str | None = None
    scores: str | None = None
    """A language model's StereoSet scores, with the run's main seed."""
    published: str | None = None
    """The same scores, with words tokenised as in StereoSet's published code."""

    @property
    def key(self) -> Key:
        return self.model, self.method


@dataclass(frozen=True, kw_only=True)
class Design:
    """What is known about a run before any job starts: its rows, labels, data and seeds."""

    run: str = ""
    """The run's name."""
    model_labels: Mapping[str, str]
    method_labels: Mapping[str, str]
    data: Data
    rows: Sequence[StoredRow] = ()
    """Each model's original comes before its other rows."""
    mentions: str | None = None
    """One method's file of sampled sentences, whose header gives the notes on the corpus."""
    attributes: Sequence[str] = ()
    untreated: Sequence[str] = ()
    """The rows that were not fitted to remove the `attributes`."""
    exchanging: Sequence[str] = ()
    """The rows that exchange the terms of the `classes`."""
    classes: Sequence[str] = ()
    sweeps: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """For each row of a sweep, the name and label of the method or variant that was swept."""
    has_settings_table: bool = False
    """Whether a table gives each method's settings. If none does, the notes give them."""
    seed: int = 0
    """The run's main seed. Tables that do not average over seeds show its results."""
    seeds: Sequence[int] = ()
    """The seeds that tables average over, or none if the run has only its main seed."""
    with_one_seed: Sequence[str] = ()
    """The models to which `seeds` do not apply."""

    @property
    def measures(self) -> list[str]:
        """The paths of every row's benchmark results, with each seed."""
        return [path for row in self.rows for seed in row.seeds for path in seed]

    @property
    def files(self) -> list[str]:
        """Every file that the tables of this design read."""
        paths: list[str | None] = [*self.measures]
        for row in self.rows:
            paths += [row.diagnostics, row.scores, row.published]
        paths += [self.mentions, PRINTED]
        return list(dict.fromkeys(path for path in paths if path))

    def methods_of(self, model: str) -> list[str]:
        """List a model's methods, with the original first. Not every model has every method."""
        return [row.method for row in self.rows if row.model == model]

    def base_method(self, method: str) -> str:
        """Return the method that a row of a sweep varies. Any other row is its own method."""
        return self.sweeps[method][0] if method in self.sweeps else method

    def base_method_label(self, method: str) -> str:
        """Return the label of a method that `base_method` gave."""
        swept = {name: label for name, label in self.sweeps.values()}  # noqa: C416
        return {**self.method_labels, **swept}[method]


@dataclass(frozen=True, kw_only=True)
class Results(Design):
    """A run's design, with the results that every table may need."""

    metrics: pd.DataFrame
    """StereoSet's metrics with the main seed, for each language model, method and domain."""
    diagnostics: Mapping[Key, Diagnostics]
    sampling: Sampling | None = None
    printed: pd.DataFrame = field(default_factory=pd.DataFrame)
    """The scores that the thesis reports."""
    damaged: Collection[Key] = ()
    """The rows whose verdict is that they are damaged, if the tables are to mark them."""
    ungrouped: Sequence[str] = ()
    """The domains whose targets have no known groups, so that a swap may stay within a group."""
    protocol: QueryProtocol = PUBLISHED
    unscored: int = 0
    """The largest number of examples that any row skipped, as its tokenizer lacks their words."""
    published: "Results | None" = None
    """The masked models' results by the published protocol, if the run uses another one."""

    @property
    def domains(self) -> list[str]:
        """The domains of the run's triplets."""
        return [domain for domain in self.metrics["domain"].unique() if domain != OVERALL]

    @property
    def strength_choices(self) -> dict[Key, StrengthChoice]:
        """The strength of each row whose change was scaled, with the run's main seed."""
        choices = {key: StrengthChoice.of(record) for key, record in self.diagnostics.items()}
        return {key: choice for key, choice in choices.items() if choice is not None}

    def of_language_models(self) -> "Results":
        """Leave out the models that have no StereoSet scores, such as classifiers."""
        models = {row.model for row in self.rows if row.scores}
        return replace(
            self,
            model_labels={
                name: label for name, label in self.model_labels.items() if name in models
            },
            diagnostics={
                key: record for key, record in self.diagnostics.items() if key[0] in models
            },
            with_one_seed=[name for name in self.with_one_seed if name in models],
        )


def load_results(design: Design) -> Results:
    """Read the scores and the diagnostics of a design's rows."""
    rows = design.rows
    average_over = design.data.average_over
    scores = {row.key: Rows.load(row.scores, STEREOSET) for row in rows if row.scores}
    results = Results(
        **vars(design),
        metrics=_summarised(scores, average_over),
        diagnostics={row.key: Diagnostics.load(row.diagnostics) for row in rows if row.diagnostics},
        sampling=load_header(design.mentions, "mentions", Sampling) if design.mentions else None,
        printed=read_printed(PRINTED),
        protocol=shared_protocol(stored.scoring for stored in scores.values()),
        unscored=max((count_unscored(stored.table) for stored in scores.values()), default=0),
    )
    if results.protocol == PUBLISHED or not scores:
        return results
    files = {row.key: row.published for row in rows if row.published}
    metrics = tidy_metrics(files, average_over=average_over).query("examples > 0")
    return replace(
        results, published=replace(results, metrics=metrics, protocol=PUBLISHED, seeds=())
    )


def tidy_metrics(score_files: Mapping[Key, StrPath], *, average_over: str) -> pd.DataFrame:
    """Summarise files of StereoSet scores in one unrounded row per model, method and domain."""
    scores = {key: Rows.load(path, STEREOSET) for key, path in score_files.items()}
    shared_protocol(stored.scoring for stored in scores.values())
    return _summarised(scores, average_over)


def _summarised(scores: Mapping[Key, Rows], average_over: str) -> pd.DataFrame:
    parts = {
        key: summarise(stored.table, average_over=average_over) for key, stored in scores.items()
    }
    if not parts:
        return pd.DataFrame(columns=["model", "method", "domain"])
    stacked = pd.concat(parts, names=["model", "method", "row"])
    return stacked.reset_index(["model", "method"]).reset_index(drop=True)
