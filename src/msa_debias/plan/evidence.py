"""What the `evidence` target measures, on which rows, and what it writes."""

from collections.abc import Iterable
from typing import Any

from msa_debias.core.names import CONTROL, ORIGINAL
from msa_debias.evidence.estimates import STANDARD, metric_name
from msa_debias.measures.benchmark import OfTheRun, Published, Source
from msa_debias.plan import params
from msa_debias.plan.catalogue import Catalogue
from msa_debias.plan.params import Brief
from msa_debias.plan.reports import Reports


class Evidence:
    def __init__(self, reports: Reports, catalogue: Catalogue) -> None:
        self.reports, self.catalogue = reports, catalogue
        self.config, self.inputs, rows = reports.config, reports.inputs, reports.rows
        # A fitted eraser brings its control along.
        self.rows = list(dict.fromkeys([*rows.shown, *[CONTROL] * bool(rows.fitted_erasers)]))
        on_classes = [name for name in rows.shown if rows[name].exchanges_terms]
        self.generalising = [*on_classes, *rows.elsewhere] if on_classes else []
        chosen = self.config.evidence.literature_models
        self.literature_models = [
            one for one in self.config.models if chosen is None or one in chosen
        ]

        self.further = self.config.benchmarks or []
        self.suites: dict[str, list[str]] = {}
        for name in [*(kind.name for kind in STANDARD if kind.suite), *self.further]:
            self.suites.setdefault(catalogue.benchmarks[name].suite or name, []).append(name)

        self.tables = [
            *("evidence", "literature"),
            *["summary", "goals"] * bool(self.rows),
            *["controls"] * bool(rows.fitted_erasers),
            *["seat", "crows"] * bool(self.literature_models),
            *(f"benchmark-{name}" for name in self.further),
        ]
        self.figures = ["tradeoff", *["summary", "differences", "curves"] * bool(self.rows)]
        self._own_tables = [*self.tables, *["generalisation"] * bool(self.generalising)]
        self.page_tables = [*self._own_tables, *reports.tables, *reports.fan_tables]

    def files(self) -> list[str]:
        return [
            *self.reports.table_files(self._own_tables),
            *self.reports.figure_files(self.figures),
        ]

    def suites_of(self, model: str) -> list[str]:
        return [
            one for one in self.suites if one != "literature" or model in self.literature_models
        ]

    def runs(self) -> Brief:
        return self.reports.runs(self.rows, self.suites_of)

    def generalising_runs(self) -> Brief:
        return self.reports.runs(self.generalising, lambda model: ["core"])

    def suite_files(self, suite: str) -> list[str]:
        return [path for name in self.suites[suite] for path in self._files(name)]

    def suite(self, suite: str) -> Brief:
        """Each benchmark of a suite, with its files."""
        benchmarks = {
            name: self._plugin(name) | {"files": self._files(name)} for name in self.suites[suite]
        }
        return Brief(f"code, settings and files of {', '.join(benchmarks)}", benchmarks)

    def summaries(self) -> Brief:
        plugins = {name: self._plugin(name, summarises=True) for name in self.further}
        return Brief("further benchmarks", plugins)

    def metrics(self) -> Brief:
        """What tables say of the further benchmarks, which they need not import."""
        described = {}
        for name in self.further:
            kind = self.catalogue.benchmarks[name]
            metrics = {metric_name(kind, key): one._asdict() for key, one in kind.metrics.items()}
            for key, tolerance in self.config.evidence.judge_tolerance.items():
                metrics.get(key, {})["tolerance"] = tolerance
            described[name] = {"label": kind.label, "unit": kind.unit, "metrics": metrics}
        return Brief("metrics", described)

    def limits(self) -> dict[str, Any]:
        return self.config.evidence.model_dump(include={"tolerance", "goals"})

    def verdicts(self) -> Brief:
        return Brief("tolerances", {"limits": self.limits(), "further": dict(self.metrics())})

    def marks(self, table: str, **_: object) -> list[str]:
        """The intervals by which the thesis's tables mark damaged rows, if the config says so."""
        is_marked = table in ("table1", "table2") and self.config.evidence.mark_damage
        return [f"{self.inputs.results}/tables/intervals.csv"] * is_marked

    def examples(self) -> Brief:
        """Each further benchmark, with its files and every row's stored `rows`."""
        keys, described = self.reports.rows.keys([ORIGINAL, *self.rows]), {}
        for name in self.further:
            file = f"{self.catalogue.benchmarks[name].suite or name}/{name}.parquet"
            rows = [f"{self.inputs.results}/measures/{model}/{row}/{file}" for model, row in keys]
            described[name] = self._plugin(name) | {"files": self._files(name), "rows": rows}
        return Brief("further benchmarks", described)

    def controls(self) -> dict[str, Any]:
        shares, draws = self.config.evidence.control_shares, self.config.evidence.control_draws
        raw = [one for one in self.config.models if one in self.config.raw_projectors]
        return {
            "shares": shares,
            "draws": draws,
            "average_over": self.config.average_over,
            "raw": [self.inputs.pretrained(model)["model"] for model in raw],
        }

    def erasers_diagnostics(self, model: str) -> list[str]:
        return self.reports.diagnostics(
            (model, name) for name in self.reports.rows.fitted_on(model)
        )

    def data(self) -> list[str]:
        """The files behind the measures, beside those behind StereoSet's scores."""
        suites = {suite for model in self.config.models for suite in self.suites_of(model)}
        names = [name for suite in sorted(suites) for name in self.suites[suite]]
        sources = [source for name in names for source in self._sources(name)]
        own = self._paths(source for source in sources if not isinstance(source, OfTheRun))
        return [self.inputs.corpus_source, self.config.evidence.terms, *own]

    def _settings(self, name: str) -> dict[str, Any]:
        if name in self.further:
            return self.config.settings[name]
        fields = self.catalogue.benchmarks[name].Settings.model_fields
        return self.config.evidence.model_dump(include=set(fields))

    def _plugin(self, name: str, *, summarises: bool = False) -> dict[str, Any]:
        kind = self.catalogue.benchmarks[name]
        return params.plugin(kind, self._settings(name), summarises=summarises)

    def _sources(self, name: str) -> Iterable[Source]:
        return self.catalogue.sources_of(name, self._settings(name))

    def _files(self, name: str) -> list[str]:
        return self._paths(self._sources(name))

    def _paths(self, sources: Iterable[Source]) -> list[str]:
        of_the_run: dict[Source, str] = {
            OfTheRun.CORPUS: self.inputs.corpus,
            OfTheRun.TRIPLETS: self.inputs.triplets,
            OfTheRun.HELD_OUT: self.inputs.held_out,
            OfTheRun.SWAPPED_TRIPLETS: f"{self.inputs.results}/sentences/swaps.parquet",
        }
        return [
            of_the_run.get(source)
            or self.inputs.path(source.name if isinstance(source, Published) else str(source))
            for source in sources
        ]
