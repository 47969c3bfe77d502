"""What the tables, figures and exports of some rows are made from."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from msa_debias.core.names import ORIGINAL
from msa_debias.plan.inputs import Files, folder_of
from msa_debias.plan.params import Brief
from msa_debias.plan.rows import Key, Rows

FORMATS = (".md", ".tex", ".csv")


def labels(entries: Mapping[str, Mapping[str, Any]], names: Iterable[str]) -> dict[str, str]:
    return {name: entries[name].get("label", name) for name in names}


class Reports:
    def __init__(self, rows: Rows) -> None:
        self.rows, self.config, self.inputs = rows, rows.config, rows.inputs
        self.tables = ["table1", "table2", "comparison", "comparison_domains"]
        if rows.shown:
            self.tables.append("settings")
        if any(rows[name].reads("embeddings") for name in rows.fitted_erasers):
            self.tables.append("erasers")
        self.sweeps = {name: rows[name].sweep for name in rows.shown if rows[name].sweep}
        self.fan_tables = ["seeds"] * bool(rows.repeated_models) + ["sweep"] * bool(self.sweeps)
        self.scored = [
            (model, row)
            for model, name in rows.keys([ORIGINAL, *rows.shown])
            for row in rows.repeats(model, name)
        ]

    def table_files(self, tables: Iterable[str]) -> list[str]:
        folder = f"{self.inputs.results}/tables"
        return [f"{folder}/{name}{suffix}" for name in tables for suffix in FORMATS]

    def figure_files(self, figures: Iterable[str]) -> list[str]:
        folder = f"{self.inputs.results}/figures"
        return [f"{folder}/{name}{suffix}" for name in figures for suffix in (".pdf", ".png")]

    def default_files(self) -> list[str]:
        figures = self.figure_files(["sweep"] if self.sweeps else [])
        return [*self.table_files([*self.tables, *self.fan_tables]), *figures]

    def export_folders(self) -> list[str]:
        """A wrapper has no weights to write, and a checkpoint is written already."""
        fitted = [name for name in self.rows.shown if self.rows[name].is_fitted]
        return self._paths("export/{}/{}", self.rows.keys(fitted))

    def scores(self, keys: Iterable[Key]) -> list[str]:
        return self._paths("scores/{}/{}.parquet", keys)

    def diagnostics(self, keys: Iterable[Key]) -> list[str]:
        return self._paths("diagnostics/{}/{}.json", keys)

    def files(self, names: Sequence[str], models: Sequence[str] | None = None) -> Files:
        """What `load_results` reads."""
        fitted = [name for name in names if self.rows[name].is_fitted]
        scored = self.rows.keys([ORIGINAL, *names], models)
        return {
            "scores": self.scores(scored),
            "published": self._paths("published_scores/{}/{}.parquet", scored),
            "diagnostics": self.diagnostics(self.rows.keys(names, models)),
            # All methods share the corpus, the limits and the seed, so any one's sample gives them.
            "mentions": self.rows.mentions(fitted[0]) if fitted else [],
            "printed": "resources/printed.yaml",
        }

    def results(self, names: Sequence[str], models: Sequence[str] | None = None) -> Brief:
        """What `load_results` needs beside the files."""
        rows = [self.rows[name] for name in names]
        treated = [name for name in names if self.rows.treats_attributes(name)]
        on_classes = [row.method.name for row in rows if row.method and row.exchanges_terms]
        repeated = self.rows.repeated_models if models is None else []
        fields = {
            "scored": self.rows.keys([ORIGINAL, *names], models),
            "debiased": self.rows.keys(names, models),
            "model_labels": labels(self.config.checkpoints, models or self.config.models),
            "method_labels": {name: self.rows[name].label for name in [ORIGINAL, *names]},
            "attributes": self.config.attributes if treated else [],
            "untreated": [name for name in names if name not in treated],
            "data": self.inputs.names(),
            "sweeps": self.sweeps,
            "on_classes": on_classes,
            "classes": self.config.counterfactuals.classes if on_classes else [],
            "has_settings_table": models is None,
            "seeds": self.rows.seeds if repeated else [],
            "with_one_seed": [
                one for one in self.config.models if repeated and one not in repeated
            ],
        }
        return Brief("rows and labels", fields)

    def scored_rows(self) -> Brief:
        return Brief("rows", {"keys": self.scored, "data": self.inputs.names()})

    def export_files(self, model: str, method: str) -> Files:
        return self.rows.parts(model, method) | self.files([method], [model])

    def export_results(self, model: str, method: str) -> Brief:
        return self.results([method], [model])

    def checkpoint(self, model: str) -> Mapping[str, Any]:
        return self.config.checkpoints[model]

    def runs(
        self, names: Sequence[str], suites: Callable[[str], Sequence[str]] = lambda model: []
    ) -> Brief:
        """For each model, row and seed, its StereoSet scores and its suites' folders."""

        def paths(model: str, row: str) -> list[str]:
            folders = (
                f"{self.inputs.results}/measures/{model}/{row}/{one}" for one in suites(model)
            )
            return [*self.scores([(model, row)]), *folders]

        runs: dict[str, dict[str, list[list[str]]]] = {}
        for model, name in self.rows.keys([ORIGINAL, *names]):
            runs.setdefault(model, {})[name] = [
                paths(model, row) for row in self.rows.repeats(model, name)
            ]
        return Brief("scores", runs)

    def model_folders(self) -> list[str]:
        entries = [self.config.checkpoints[model] for model in self.config.models]
        entries += [self.config.rows[name] for name in self.rows.elsewhere]
        return list(map(folder_of, entries))

    def _paths(self, pattern: str, keys: Iterable[Key]) -> list[str]:
        return [f"{self.inputs.results}/{pattern.format(*key)}" for key in keys]


def paths_in(runs: Mapping[str, Mapping[str, Sequence[Sequence[str]]]]) -> list[str]:
    repeats = [paths for rows in runs.values() for seeds in rows.values() for paths in seeds]
    return [path for paths in repeats for path in paths]
