"""Plan the `evidence` target: which benchmarks run on which rows, and what it writes."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from msa_debias.benchmarks.benchmark import (
    OfTheRun,
    Published,
    Source,
)
from msa_debias.benchmarks.rows import STEREOSET
from msa_debias.core.names import CONTROL, CORE_SUITE, LITERATURE_SUITE, PUBLIC_SUITE
from msa_debias.core.plugin import Described
from msa_debias.planning import Planner
from msa_debias.reporting.results import Design
from msa_debias.workflow.jobs.score import ControlSettings
from msa_debias.workflow.plan.reports import Reports
from msa_debias.workflow.records.code_hashes import described


class Evidence:
    """The rows, benchmarks, tables and figures of the `evidence` target.

    A suite is a group of benchmarks that one job runs, so that it loads the model once.
    """

    def __init__(
        self, reports: Reports, planner: Planner, benchmarks: Mapping[str, Sequence[str]]
    ) -> None:
        """`benchmarks` names the benchmarks of each model."""
        self.reports = reports
        self.config = reports.config
        self.inputs = reports.inputs
        self._planner = planner
        self._benchmarks = benchmarks
        rows = reports.rows
        models = self.inputs.language_models

        self.rows = list(rows.shown)
        """The rows of the run's tables, and the random control if an eraser is among them."""
        if rows.fitted_erasers and CONTROL not in self.rows:
            self.rows.append(CONTROL)
        exchanging = [name for name in rows.shown if rows[name].exchanges_terms]
        self._generalisation_rows = []
        if rows.keys(exchanging, models):
            self._generalisation_rows = [*exchanging, *rows.external]

        suites = (suite for model in self.config.models for suite in self.suites_of(model))
        self.suites = list(dict.fromkeys(suites))
        self.controls = [
            f"{self.inputs.results}/measures/{model}/controls.parquet" for model in models
        ]
        self.tables = self._table_names()
        self.figures = self._figure_names()
        self.design = reports.design(self.rows, self.suites_of)

    def files(self) -> list[str]:
        """List the files of the target's tables and figures."""
        tables = list(self.tables)
        if self._generalisation_rows:
            tables.append("generalisation")
        return [*self.reports.table_files(tables), *self.reports.figure_files(self.figures)]

    def default_files(self) -> list[str]:
        """List the tables that the default target adds for models without StereoSet scores."""
        if self.inputs.language_models == self.config.models:
            return []
        return self.reports.table_files(["summary"] if self.rows else self.tables)

    def task_model_measures(self) -> list[str]:
        """List the benchmark results of the models that have no StereoSet scores."""
        rows = [row for row in self.design.rows if row.scores is None]
        return replace(self.design, rows=rows).measures

    def kinds(self) -> dict[str, str]:
        """Return each model's kind, such as `masked`, which selects its main measure of bias."""
        return {model: protocol.kind for model, protocol in self.inputs.protocols.items()}

    def suites_of(self, model: str) -> list[str]:
        """Name a model's suites."""
        return list(self._suites(model))

    def generalisation_design(self) -> Design:
        """Describe the rows of the table that tests terms outside the training lists."""

        def suites(model: str) -> list[str]:
            return [suite for suite in self.suites_of(model) if suite in (CORE_SUITE, PUBLIC_SUITE)]

        return self.reports.design(self._generalisation_rows, suites)

    def suite_files(self, model: str, suite: str) -> list[str]:
        """List the files that a suite's benchmarks read."""
        return [path for name in self._suites(model)[suite] for path in self._files(model, name)]

    def suite(self, model: str, suite: str) -> list[Described]:
        """Describe a suite's benchmarks, for the job that runs them."""
        return [self._described(model, name) for name in self._suites(model)[suite]]

    def benchmarks(self) -> dict[str, list[Described]]:
        """Describe each model's benchmarks, for the jobs that summarise their results."""
        return {
            model: [
                self._described(model, name, summarises=True) for name in self._benchmarks[model]
            ]
            for model in self.config.models
        }

    def tolerances(self) -> dict[str, float]:
        """Return the loss in each metric beyond which a model counts as damaged."""
        return self.config.evidence.tolerance.model_dump() | self.config.evidence.judge_tolerance

    def verdicts_for(self, table: str) -> list[str]:
        """List the file of verdicts if this table marks damaged rows, and otherwise nothing."""
        if table in ("table1", "table2") and self.config.evidence.mark_damage:
            return [f"{self.inputs.results}/verdicts.json"]
        return []

    def control_settings(self, model: str) -> ControlSettings:
        """Return the settings of a model's random erasers."""
        return ControlSettings(
            shares=self.config.evidence.control_shares,
            draws=self.config.evidence.control_draws,
            average_over=self.config.average_over,
            keep_mean=self.reports.rows.keeps_mean(model, CONTROL),
        )

    def erasers_diagnostics(self, model: str) -> list[str]:
        """List the diagnostics of a model's erasers, which give their ranks."""
        return self.reports.diagnostics(
            (model, name) for name in self.reports.rows.fitted_on(model)
        )

    def _table_names(self) -> list[str]:
        models = self.inputs.language_models
        literature_models = self.config.evidence.literature_models
        tables = []
        if models:
            tables += ["evidence", "literature"]
        if self.rows:
            tables.append("summary")
        if self.reports.rows.fitted_erasers:
            tables.append("controls")
        if any(literature_models is None or model in literature_models for model in models):
            tables += ["seat", "crows"]
        return tables + [f"benchmark-{name}" for name in self.config.benchmarks or []]

    def _figure_names(self) -> list[str]:
        models = self.inputs.language_models
        figures = []
        if models:
            figures.append("tradeoff")
        if self.rows:
            figures += ["summary", "curves"]
        if self.reports.rows.keys(self.rows, models):
            figures.append("differences")
        return figures

    def _suites(self, model: str) -> dict[str, list[str]]:
        """Group a model's benchmarks into suites.

        A benchmark that the model's protocol does not name is a suite by itself. StereoSet is in
        none: every table needs its scores, so they have their own rule and path.
        """
        protocol = self.inputs.protocols[model]
        suite_of = {
            **dict.fromkeys(protocol.core, CORE_SUITE),
            **dict.fromkeys(protocol.public, PUBLIC_SUITE),
            **dict.fromkeys(protocol.literature, LITERATURE_SUITE),
        }
        suites: dict[str, list[str]] = {}
        for name in self._benchmarks[model]:
            if name != STEREOSET:
                suites.setdefault(suite_of.get(name, name), []).append(name)
        return suites

    def _described(self, model: str, name: str, *, summarises: bool = False) -> Described:
        """Describe a benchmark with its settings and files, so that a job can build it."""
        benchmark = self._planner.catalogue.benchmarks[name]
        description = described(benchmark, self._planner.settings_of(name), summarises=summarises)
        return replace(description, files=self._files(model, name))

    def _files(self, model: str, name: str) -> list[str]:
        return [self._path(model, source) for source in self._planner.sources_of(name)]

    def _path(self, model: str, source: Source) -> str:
        """Return the path of a file that a benchmark names as a source."""
        if not isinstance(source, OfTheRun):
            return self.inputs.path(source.name if isinstance(source, Published) else str(source))
        return {
            OfTheRun.CORPUS: self.inputs.corpus,
            OfTheRun.TRIPLETS: self.inputs.triplets,
            OfTheRun.HELD_OUT: self.inputs.held_out,
            OfTheRun.SWAPPED_TRIPLETS: f"{self.inputs.results}/sentences/swaps.parquet",
            OfTheRun.COUNTERFACTUALS: self.inputs.counterfactuals(model, self.config.seed),
        }[source]
