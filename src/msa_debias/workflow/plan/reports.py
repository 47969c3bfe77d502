"""Plan which tables, figures and exports a run has, and which files each is made from."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Protocol

from msa_debias.core.names import ORIGINAL, Key
from msa_debias.data.attributes.wordlists import AttributeSet
from msa_debias.reporting.results import Design, StoredRow
from msa_debias.reporting.table_files import SUFFIXES
from msa_debias.workflow.config.entries import Checkpoint
from msa_debias.workflow.jobs.reports import UsedWords
from msa_debias.workflow.jobs.sentences import SampleRecipe
from msa_debias.workflow.plan.rows import RowPlan

Suites = Callable[[str], Sequence[str]]
"""Gives the names of a model's suites of benchmarks."""


class Labelled(Protocol):
    @property
    def label(self) -> str | None: ...


def labels(entries: Mapping[str, Labelled], names: Iterable[str]) -> dict[str, str]:
    """Return the label of each named entry, or its name if it has none."""
    return {name: entries[name].label or name for name in names}


class Reports:
    """The names and the input paths of the tables of a run's default target."""

    def __init__(self, rows: RowPlan) -> None:
        self.rows = rows
        self.config = rows.config
        self.inputs = rows.inputs
        models = self.inputs.language_models
        self.tables = ["table1", "table2", "comparison", "comparison_domains"] if models else []
        if rows.shown:
            self.tables.append("settings")
        if any(rows[name].reads("embeddings") for name in rows.fitted_erasers):
            self.tables.append("erasers")
        self.sweeps = {name: sweep for name in rows.shown if (sweep := rows[name].sweep)}
        if any(model in models for model in rows.repeated_models):
            self.tables.append("seeds")
        if self.sweeps and models:
            self.tables.append("sweep")
        self.scored = [
            (model, row)
            for model, name in rows.keys([ORIGINAL, *rows.shown])
            if model in models
            for row in rows.repeats(model, name)
        ]
        """The rows that get StereoSet's scores, with each of their seeds."""

    def table_files(self, tables: Iterable[str]) -> list[str]:
        """List every file of these tables, with each one's page in the report."""
        results = self.inputs.results
        files = []
        for name in tables:
            files += [f"{results}/tables/{name}{suffix}" for suffix in SUFFIXES]
            files.append(f"{results}/pages/tables/{name}.html")
        return files

    def figure_files(self, figures: Iterable[str]) -> list[str]:
        """List the PDF and the PNG of each of these figures."""
        folder = f"{self.inputs.results}/figures"
        return [f"{folder}/{name}{suffix}" for name in figures for suffix in (".pdf", ".png")]

    def default_files(self) -> list[str]:
        """List the tables and the figures of the default target."""
        files = self.table_files(self.tables)
        words = self.used_words()
        if words.attributes or words.treatments:
            files += self.table_files(["wordlists"])
        if "sweep" in self.tables:
            files += self.figure_files(["sweep"])
        if self.scored:
            files.append(f"{self.inputs.results}/tables/metrics.csv")
        return files

    def used_words(self) -> UsedWords:
        """Find the attributes and the classes of terms that the tables' rows are fitted on."""
        used: dict[str | None, set[str | None]] = {}
        for _, name in self.rows.keys(self.rows.shown):
            row = self.rows[name]
            if row.reads("embeddings") and row.method and row.method.treats_attributes:
                pools = row.settings.get("pools") or [self.config.attributes]
                pooled = [attribute for pool in pools for attribute in pool]
                used.setdefault(row.study, set()).update(pooled, [row.settings.get("intersection")])
        return UsedWords(
            {study or "": self._attributes(study, names) for study, names in used.items()},
            self._treatments(self.rows.shown, self.config.models),
        )

    def export_folders(self) -> list[str]:
        """List the folders of the exported models. Only a fitted method has weights to write."""
        fitted = [name for name in self.rows.shown if self.rows[name].is_fitted]
        return self._paths("export/{}/{}", self.rows.keys(fitted))

    def scores(self, keys: Iterable[Key]) -> list[str]:
        """List the files of these rows' StereoSet scores."""
        return self._paths("scores/{}/{}.parquet", keys)

    def diagnostics(self, keys: Iterable[Key]) -> list[str]:
        """List the files that say how these rows were fitted."""
        return self._paths("diagnostics/{}/{}.json", keys)

    def design(self, names: Sequence[str], suites: Suites = lambda model: []) -> Design:
        """Return the `Design` of a table of these rows and their originals.

        `suites` gives, for a model, the suites of benchmarks whose results the table reads.
        """
        keys = self.rows.keys([ORIGINAL, *names])
        repeated = self.rows.repeated_models
        unrepeated = [model for model in self.config.models if model not in repeated]
        return replace(
            self._design(names, self.config.models),
            rows=[self._stored(*key, self.rows.repeats(*key), suites) for key in keys],
            has_settings_table=True,
            seeds=self.rows.seeds if repeated else [],
            with_one_seed=unrepeated if repeated else [],
        )

    def export_design(self, model: str, method: str) -> Design:
        """Describe one row and its original, for the card of an exported model."""
        rows = [self._stored(model, name, []) for name in (ORIGINAL, method)]
        return replace(self._design([method], [model]), rows=rows)

    def export_files(self, model: str, method: str) -> list[str]:
        """List the scores and diagnostics that a row's card shows."""
        return self.export_design(model, method).files

    def checkpoint(self, model: str) -> Checkpoint:
        return self.config.checkpoints[model]

    def _attributes(self, study: str | None, used: Collection[str | None]) -> AttributeSet:
        listed = self.config.studies[study].attributes if study else self.config.attributes
        names = [name for name in listed if name in used]
        omit = self.config.intersectional.omit if study else ()
        return self.inputs.attributes(names, self.inputs.wordlists(names), omit)

    def _treatments(self, names: Sequence[str], models: Sequence[str]) -> list[SampleRecipe]:
        """Describe each counterfactual sample that these rows are trained on."""
        samples = (
            self.inputs.sample_of(model, of_people=self.rows[name].treats_people_alone)
            for model, name in self.rows.keys(names, models)
            if self.rows[name].exchanges_terms
        )
        return [self.inputs.treatment(sample) for sample in dict.fromkeys(samples)]

    def _design(self, names: Sequence[str], models: Sequence[str]) -> Design:
        """Return a `Design` with the labels and the facts for the notes, but without `rows`."""
        treated = [name for name in names if self.rows.treats_attributes(name)]
        exchanging = [name for name in names if self.rows[name].exchanges_terms]
        fitted = [name for name in names if self.rows[name].is_fitted]
        treatments = self._treatments(names, models)
        classes = (name for treatment in treatments for name in treatment.recipes)
        return Design(
            run=self.config.name,
            model_labels=labels(self.config.checkpoints, models),
            method_labels={name: self.rows[name].label for name in [ORIGINAL, *names]},
            data=self.inputs.data(),
            mentions=self.rows.mentions(fitted[0]) if fitted else None,
            attributes=self.config.attributes if treated else [],
            untreated=[name for name in names if name not in treated],
            exchanging=exchanging,
            classes=list(dict.fromkeys(classes)),
            sweeps=self.sweeps,
            seed=self.config.seed,
        )

    def _stored(
        self, model: str, name: str, repeats: Sequence[str], suites: Suites = lambda model: []
    ) -> StoredRow:
        """Locate the results of one row. `repeats` names the row once for each seed."""
        is_scored = model in self.inputs.language_models
        seeds = []
        for repeat in repeats:
            scores = self.scores([(model, repeat)]) if is_scored else []
            folder = f"{self.inputs.results}/measures/{model}/{repeat}"
            seeds.append([*scores, *(f"{folder}/{suite}" for suite in suites(model))])
        keys = [(model, name)]
        diagnostics = None if name == ORIGINAL else self.diagnostics(keys)[0]
        if not is_scored:
            return StoredRow(model, name, seeds, diagnostics)
        published = self._paths("published_scores/{}/{}.parquet", keys)[0]
        return StoredRow(model, name, seeds, diagnostics, self.scores(keys)[0], published)

    def _paths(self, pattern: str, keys: Iterable[Key]) -> list[str]:
        return [f"{self.inputs.results}/{pattern.format(*key)}" for key in keys]
