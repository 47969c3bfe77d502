"""A classifier or an embedding model: made invariant, and judged by its outputs."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from pathlib import Path

import numpy as np
import pandas as pd

from msa_debias.core.names import CLASSIFIER, OVERALL, Input
from msa_debias.core.storage import load_arrays, save_arrays
from msa_debias.debias.invariance import make_invariant, plain_sentences
from msa_debias.debias.method import Outcome, Resumption
from msa_debias.evidence.estimates import COLUMNS, estimate
from msa_debias.evidence.verdict import INTACT, UNPROVEN, Finding, condition_of, verdict_from
from msa_debias.jobs.debiasing.task import Task
from msa_debias.measures.bootstrap import Resampled
from msa_debias.measures.invariance import (
    GAP,
    Check,
    Measured,
    SwapGap,
    article_sentences,
    mean_gap,
)
from msa_debias.models.sentence_model import SentenceModel
from msa_debias.sentences.classes import TermClass
from msa_debias.tables.before_after import Report
from msa_debias.tables.thesis import heading
from msa_debias.tables.verdicts import intact_notes

SWAPS = 2
Outputs = Mapping[str, np.ndarray]
"""For each check's texts."""


class OfASentenceModel(ABC):
    kind: str

    def __init__(self, task: Task, model_kind: str) -> None:
        plain_sentences(model_kind, task.counterfactuals, task.settings)
        treated, wikitext = task.treated, task.files.path("wikitext2/wiki.test.raw")
        self.task, self.sentences = task, article_sentences(wikitext, treated.classes)
        swapped = treated.swapped(SWAPS)
        self.gap = SwapGap.of(treated.triplets, swapped, are_logits=model_kind == CLASSIFIER)
        self.checks: list[Check] = [self.gap]
        self.distinct: list[TermClass] = []

    @abstractmethod
    def load(self, folder: Path) -> SentenceModel: ...

    @abstractmethod
    def notes(self) -> list[str]: ...

    def unmeasured(self, original: Outputs) -> list[str]:
        """Why the checks do not measure the model's own task."""
        return []

    def outputs(self, model: SentenceModel, check: Check) -> np.ndarray:
        distinct: dict[Input, int] = {}
        places = [distinct.setdefault(text, len(distinct)) for text in check.texts]
        return model.outputs(list(distinct))[places]

    def fit(self, resumption: Resumption) -> Outcome:
        task, model = self.task, self.load(self.task.model)
        return make_invariant(
            model, task.counterfactuals, task.settings, task.request.seed, resumption, self.distinct
        )

    def measure(self, model: Path, out: Path) -> None:
        loaded = self.load(model)
        outputs = {check.NAME: self.outputs(loaded, check) for check in self.checks}
        save_arrays(out, "outputs", outputs)

    def report(self, before: Path, after: Path) -> Report:
        original, changed = (load_arrays(path, "outputs") for path in (before, after))
        rows, labels, findings = [], {}, []
        for earlier, (name, metric, mean) in zip(
            self._measured(original, original), self._measured(changed, original), strict=True
        ):
            values = estimate(metric, [mean], earlier.mean)[:6]
            rows.append((OVERALL, name, *values, estimate(metric, [earlier.mean], None)[0]))
            labels[name] = heading(metric.label) + " (change: ratio)" * (metric.scale == "log")
            findings += [Finding(name, metric, *values[3:])] * (metric.tolerance is not None)
        condition, unmeasured = condition_of(findings, needed=()), self.unmeasured(original)
        report = Report(
            *(pd.DataFrame(rows, columns=[*COLUMNS, "original"]), labels, findings),
            verdict_from(findings),
            UNPROVEN if unmeasured and condition == INTACT else condition,
            [*self.notes(), *intact_notes([findings], needed=())],
            unmeasured=unmeasured,
        )
        return self.task.treated.with_classes(
            report, GAP, lambda numbers: (self._gap(original, numbers), self._gap(changed, numbers))
        )

    def _measured(self, outputs: Outputs, original: Outputs) -> Iterator[Measured]:
        unseen = [number for own in self.task.treated.unseen.values() for number in own]
        for check in self.checks:
            yield from check.summarise(outputs[check.NAME], original[check.NAME])
            if check is self.gap and (mean := self._gap(outputs, unseen)).units:
                metric = GAP._replace(label="swap gap on unseen terms", tolerance=None)
                yield Measured("unseen_gap", metric, mean)

    def _gap(self, outputs: Outputs, examples: list[int]) -> Resampled:
        gaps = self.gap.gaps(outputs[self.gap.NAME])
        return mean_gap(gaps[gaps["example"].isin(examples)])
