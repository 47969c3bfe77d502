"""What the `evidence` target measures, on which rows, and what it writes."""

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
    def __init__(
        self, reports: Reports, planner: Planner, benchmarks: Mapping[str, Sequence[str]]
    ) -> None:
        """`benchmarks` names each model's."""
        self.reports, self._planner, self._benchmarks = reports, planner, benchmarks
        self.config, self.inputs, rows = reports.config, reports.inputs, reports.rows
        models, chosen = self.inputs.language_models, self.config.evidence.literature_models
        # A fitted eraser brings its control along.
        self.rows = list(dict.fromkeys([*rows.shown, *[CONTROL] * bool(rows.fitted_erasers)]))
        exchanging = [name for name in rows.shown if rows[name].exchanges_terms]
        self.generalising = [*exchanging, *rows.elsewhere] if rows.keys(exchanging, models) else []
        self.literature_models = [one for one in models if chosen is None or one in chosen]
        self.further = self.config.benchmarks or []
        self.suites = list(
            dict.fromkeys(one for model in self.config.models for one in self.suites_of(model))
        )
        self.controls = [f"{self.inputs.results}/measures/{one}/controls.parquet" for one in models]
        is_debiased = bool(rows.keys(self.rows, models))
        self.tables = [
            *["evidence", "literature"] * bool(models),
            *["summary"] * bool(self.rows),
            *["controls"] * bool(rows.fitted_erasers),
            *["seat", "crows"] * bool(self.literature_models),
            *(f"benchmark-{name}" for name in self.further),
        ]
        self.figures = [
            *["tradeoff"] * bool(models),
            *["summary", "curves"] * bool(self.rows),
            *["differences"] * is_debiased,
        ]
        self._own_tables = [*self.tables, *["generalisation"] * bool(self.generalising)]
        self.design = reports.design(self.rows, self.suites_of)

    def files(self) -> list[str]:
        return [
            *self.reports.table_files(self._own_tables),
            *self.reports.figure_files(self.figures),
        ]

    def default_files(self) -> list[str]:
        """A task model has no StereoSet scores, and so no table but those of its evidence."""
        has_task_models = self.inputs.language_models != self.config.models
        return self.reports.table_files(["summary"] if self.rows else self.tables) * has_task_models

    def of_task_models(self) -> list[str]:
        rows = [row for row in self.design.rows if row.scores is None]
        return replace(self.design, rows=rows).measures

    def kinds(self) -> dict[str, str]:
        """Return the kind by which each model is judged."""
        return {model: protocol.kind for model, protocol in self.inputs.protocols.items()}

    def suites_of(self, model: str) -> list[str]:
        return list(self._suites(model))

    def generalising_design(self) -> Design:
        wanted = (CORE_SUITE, PUBLIC_SUITE)
        return self.reports.design(
            self.generalising, lambda model: [one for one in self.suites_of(model) if one in wanted]
        )

    def suite_files(self, model: str, suite: str) -> list[str]:
        return [path for name in self._suites(model)[suite] for path in self._files(model, name)]

    def suite(self, model: str, suite: str) -> list[Described]:
        return [self._described(model, name) for name in self._suites(model)[suite]]

    def benchmarks(self) -> dict[str, list[Described]]:
        """Each model's, for the jobs that summarise their rows."""
        return {
            model: [
                self._described(model, name, summarises=True) for name in self._benchmarks[model]
            ]
            for model in self.config.models
        }

    def tolerances(self) -> dict[str, float]:
        return self.config.evidence.tolerance.model_dump() | self.config.evidence.judge_tolerance

    def marks(self, table: str) -> list[str]:
        """The verdicts by which the thesis's tables mark damaged rows, if the config says so."""
        is_marked = table in ("table1", "table2") and self.config.evidence.mark_damage
        return [f"{self.inputs.results}/verdicts.json"] * is_marked

    def control_settings(self, model: str) -> ControlSettings:
        own, keeps_mean = self.config.evidence, self.reports.rows.keeps_mean(model, CONTROL)
        return ControlSettings(
            own.control_shares, own.control_draws, self.config.average_over, keeps_mean
        )

    def erasers_diagnostics(self, model: str) -> list[str]:
        return self.reports.diagnostics(
            (model, name) for name in self.reports.rows.fitted_on(model)
        )

    def _suites(self, model: str) -> dict[str, list[str]]:
        """Group a model's benchmarks into jobs. One that its protocol lacks has a job to itself.

        StereoSet's scores have a job and a path of their own, as every table needs them.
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
        kind, settings = self._planner.catalogue.benchmarks[name], self._planner.settings_of(name)
        files = self._files(model, name)
        return replace(described(kind, settings, summarises=summarises), files=files)

    def _files(self, model: str, name: str) -> list[str]:
        return [self._path(model, source) for source in self._planner.sources_of(name)]

    def _path(self, model: str, source: Source) -> str:
        if not isinstance(source, OfTheRun):
            return self.inputs.path(source.name if isinstance(source, Published) else str(source))
        return {
            OfTheRun.CORPUS: self.inputs.corpus,
            OfTheRun.TRIPLETS: self.inputs.triplets,
            OfTheRun.HELD_OUT: self.inputs.held_out,
            OfTheRun.SWAPPED_TRIPLETS: f"{self.inputs.results}/sentences/swaps.parquet",
            OfTheRun.COUNTERFACTUALS: self.inputs.counterfactuals(model, self.config.seed),
        }[source]
