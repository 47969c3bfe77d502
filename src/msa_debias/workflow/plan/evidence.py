"""Plan the `evidence` target: which benchmarks run on which rows, and what it writes."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from msa_debias.benchmarks.benchmark import (
    OfTheRun,
    Published,
    Source,
)
from msa_debias.benchmarks.rows import STEREOSET
from msa_debias.core.names import CONTROL, CORE_SUITE, LITERATURE_SUITE, ORIGINAL, PUBLIC_SUITE
from msa_debias.core.plugin import Described
from msa_debias.planning import Planner, guards_among, probes_among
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
        """Return the tolerances that the config sets, each of which makes its metric a guard."""
        evidence = self.config.evidence
        return evidence.tolerance.model_dump(exclude_defaults=True) | evidence.judge_tolerance

    def guards(self, model: str, method: str) -> list[Described]:
        """Describe the benchmarks that choose a row's strength, in the order of their runs."""
        return [
            self._described(model, name, summarises=True) for name in self._guards(model, method)
        ]

    def probes(self, model: str, method: str) -> list[Described]:
        """Describe the benchmarks that lower a row's strength if they show damage."""
        return [
            self._described(model, name, summarises=True) for name in self._probes(model, method)
        ]

    def guard_files(self, model: str, method: str) -> list[str]:
        """List the files that a row's guards and probes read."""
        names = [*self._guards(model, method), *self._probes(model, method)]
        return [path for name in names for path in self._files(model, name)]

    def guard_baselines(self, model: str, method: str) -> list[str]:
        """List the paths that hold the original model's rows of those benchmarks."""
        guards = {*self._guards(model, method), *self._probes(model, method)}
        paths = self.reports.scores([(model, ORIGINAL)]) if STEREOSET in guards else []
        for suite, names in self._suites(model).items():
            if guards.intersection(names):
                paths.append(f"{self.inputs.results}/measures/{model}/{ORIGINAL}/{suite}")
        return paths

    def guard_rows(self, model: str, method: str) -> list[str]:
        """List the folder with the guards' rows at a row's strength, if its change is scaled."""
        is_scaled = self.reports.rows[method].strength != 1
        return [f"{self.inputs.results}/guards/{model}/{method}"] if is_scaled else []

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
        if any(self._guards(*key) for key in self.reports.rows.keys(self.rows)):
            figures.append("strength")
        return figures

    def _guards(self, model: str, method: str) -> list[str]:
        """Name a row's guards. A strength that is set by hand has none."""
        if not isinstance(self.reports.rows[method].strength, Sequence):
            return []
        benchmarks = [self._planner.catalogue.benchmarks[name] for name in self._benchmarks[model]]
        return guards_among(benchmarks, self.inputs.protocols[model], self.tolerances())

    def _probes(self, model: str, method: str) -> list[str]:
        """Name a row's probes. They take part only if guards choose its strength."""
        if not self._guards(model, method):
            return []
        catalogue = self._planner.catalogue
        return probes_among([catalogue.benchmarks[name] for name in self._benchmarks[model]])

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
