"""A masked or causal model: `distill`, judged as by `compare`."""

from dataclasses import replace
from pathlib import Path

import pandas as pd

from msa_debias.core.files import atomic
from msa_debias.core.names import OVERALL
from msa_debias.core.storage import load_frame, save_frame
from msa_debias.debias.embeddings import Embeddings
from msa_debias.debias.method import Material, Outcome, Resumption
from msa_debias.debias.methods.distill import Distill
from msa_debias.evidence.verdict import BIAS, JUDGES
from msa_debias.jobs import comparing, standalone
from msa_debias.jobs.debiasing.task import Task
from msa_debias.measures.benchmark import Measures, checked_run, stored_kind
from msa_debias.measures.bootstrap import Resampled
from msa_debias.measures.swapping import SwapSettings
from msa_debias.measures.swaps import Swaps
from msa_debias.measures.winogender import Winogender
from msa_debias.models.model_scorer import ModelScorer
from msa_debias.plan.catalogue import Catalogue
from msa_debias.tables.before_after import Report
from msa_debias.tables.changed import changed_table, lost_table


class OfALanguageModel:
    def __init__(self, task: Task) -> None:
        self.task, self.runtime, self.triplets = task, task.request.runtime, task.treated.triplets
        self.kind = self.runtime.load_model(task.model).FAMILY
        self.judges = standalone.prepared([Winogender.name, *JUDGES], task.files, Catalogue.load())
        swapped = task.treated.swapped(SwapSettings.given().swaps)
        self.benchmarks = comparing.benchmarks_of(self.triplets, swapped, self.judges)

    def fit(self, resumption: Resumption) -> Outcome:
        task = self.task
        material = Material(
            *(pd.DataFrame(), Embeddings.empty(), task.model, self.runtime.device()),
            seed=task.request.seed,
            resumption=resumption,
            counterfactuals=task.counterfactuals,
            loading=self.runtime.loading,
        )
        return Distill(task.settings).fit(material)

    def measure(self, model: Path, out: Path) -> None:
        scorer = ModelScorer(self.runtime.load_model(model))
        with atomic(out) as draft:
            for name, benchmark in self.benchmarks.items():
                save_frame(draft / name, stored_kind(name), checked_run(benchmark, scorer))

    def report(self, before: Path, after: Path) -> Report:
        first, second = (
            {name: load_frame(folder / name, stored_kind(name)) for name in self.benchmarks}
            for folder in (before, after)
        )
        examples = [
            changed_table("Changed most", self.triplets, first["scores"], second["scores"]),
            *(
                lost_table(f"Lost in {one.label}", one.examples, first[one.name], second[one.name])
                for one in self.judges
                if "margin" in first[one.name]
            ),
        ]
        report = comparing.report_of(comparing.comparison_of(first, second, self.judges))
        swaps = Swaps()

        def excess(measures: Measures, numbers: list[int]) -> Resampled:
            rows = swaps.rows_in(measures)
            assert rows is not None
            return dict(swaps.summarise(rows.iloc[numbers]))[OVERALL, BIAS]

        return self.task.treated.with_classes(
            replace(report, examples=examples),
            Swaps.metrics[BIAS],
            lambda numbers: (excess(first, numbers), excess(second, numbers)),
        )
