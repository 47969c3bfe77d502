"""What the `evidence` target measures, on which rows, and what it writes."""

from dataclasses import replace

from msa_debias.benchmarks.benchmark import (
    CORE_SUITE,
    LITERATURE_SUITE,
    OUTSIDE_SUITE,
    OfTheRun,
    Published,
    Source,
)
from msa_debias.benchmarks.rows import STEREOSET
from msa_debias.catalogue import Catalogue
from msa_debias.core.names import CONTROL
from msa_debias.core.plugin import Described
from msa_debias.reporting.results import Design
from msa_debias.workflow.inputs import settings_of, sources_of
from msa_debias.workflow.jobs.models import ControlSettings
from msa_debias.workflow.params import described
from msa_debias.workflow.reports import Reports


class Evidence:
    def __init__(self, reports: Reports, catalogue: Catalogue) -> None:
        self.reports, self.catalogue = reports, catalogue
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

    def benchmarks_of(self, model: str) -> list[str]:
        family = self.inputs.families[model]
        suites = [CORE_SUITE, *[LITERATURE_SUITE] * (model in self.literature_models)]
        names = [name for suite in suites for name in self.catalogue.suite(suite, family)]
        names += [name for name in self.further if self.catalogue.benchmarks[name].suits(family)]
        return self.catalogue.with_needs(names)

    def suites_of(self, model: str) -> list[str]:
        return list(self._suites(model))

    def generalising_design(self) -> Design:
        wanted = (CORE_SUITE, OUTSIDE_SUITE)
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
                self._described(model, name, summarises=True) for name in self.benchmarks_of(model)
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
        """StereoSet's scores have a job and a path of their own, as every table needs them."""
        suites: dict[str, list[str]] = {}
        for name in (name for name in self.benchmarks_of(model) if name != STEREOSET):
            suites.setdefault(self.catalogue.benchmarks[name].suite or name, []).append(name)
        return suites

    def _described(self, model: str, name: str, *, summarises: bool = False) -> Described:
        kind, settings = (
            self.catalogue.benchmarks[name],
            settings_of(self.config, self.catalogue, name),
        )
        return replace(
            described(kind, settings, summarises=summarises), files=self._files(model, name)
        )

    def _files(self, model: str, name: str) -> list[str]:
        return [self._path(model, one) for one in sources_of(self.config, self.catalogue, name)]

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
