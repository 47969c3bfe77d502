"""A classifier or an embedding model: made invariant, and judged by its outputs."""

from pathlib import Path

import pandas as pd

from msa_debias.core.errors import InputError
from msa_debias.core.names import CLASSIFIER, OVERALL
from msa_debias.core.project import shipped
from msa_debias.core.storage import load_arrays, save_arrays
from msa_debias.debias.invariance import make_invariant, plain_sentences
from msa_debias.debias.method import Outcome, Resumption
from msa_debias.evidence.estimates import COLUMNS, estimate
from msa_debias.evidence.verdict import Finding, condition_of, verdict_from
from msa_debias.jobs.debiasing.task import Task
from msa_debias.measures import invariance
from msa_debias.measures.benchmark import OfTheRun
from msa_debias.measures.swapping import SwapSettings, swapped_triplets
from msa_debias.measures.terms import read_lexicon
from msa_debias.measures.triplets import read_triplets
from msa_debias.models.sentence_model import SentenceModel
from msa_debias.tables.before_after import Report
from msa_debias.tables.thesis import heading
from msa_debias.tables.verdicts import intact_notes

SWAPS = 2
SENTIMENTS, SST2 = ["negative", "positive"], "glue/SST-2/dev.tsv"
GAPS = {True: "the probability that moves to other labels", False: "1 − the cosine"}


class OfASentenceModel:
    def __init__(self, task: Task, kind: str) -> None:
        self.task, self.kind, files = task, kind, task.files
        plain_sentences(kind, task.counterfactuals, task.settings)
        labels, self.labelled = self._load(task.model).labels, task.labelled
        if self.labelled is not None and not labels:
            raise InputError(
                f"--labelled is for a classifier, and {task.model} is none. Leave it out."
            )
        if self.labelled is None and [label.lower() for label in labels] == SENTIMENTS:
            self.labelled = files.path(SST2)
        triplets = read_triplets(files.path(OfTheRun.TRIPLETS))
        lexicon = read_lexicon(shipped(SwapSettings.given().terms))
        self.texts = invariance.Texts.of(
            triplets,
            swapped_triplets(triplets, lexicon, swaps=SWAPS),
            files.path("wikitext2/wiki.test.raw"),
            task.counterfactuals.classes,
            invariance.read_labelled(self.labelled, labels),
        )

    def fit(self, resumption: Resumption) -> Outcome:
        task = self.task
        model = self._load(task.model)
        return make_invariant(model, task.counterfactuals, task.settings, task.seed, resumption)

    def measure(self, model: Path, out: Path) -> None:
        outputs = self._load(model).outputs(list(self.texts.distinct))
        save_arrays(out, "sentence-states", {"means": outputs})

    def report(self, before: Path, after: Path) -> Report:
        outputs = [load_arrays(path, "sentence-states")["means"] for path in (before, after)]
        are_logits = self.kind == CLASSIFIER
        first, second = (
            dict(invariance.summarise(self.texts, one, outputs[0], are_logits=are_logits))
            for one in outputs
        )
        metrics = {name: invariance.METRICS[name] for name in first}
        rows = {
            name: estimate(one, [second[name]], first[name])[:6] for name, one in metrics.items()
        }
        findings = [
            Finding(name, metric, *rows[name][3:])
            for name, metric in metrics.items()
            if metric.tolerance is not None
        ]
        estimates = pd.DataFrame(
            [(OVERALL, name, *row, first[name].values[0]) for name, row in rows.items()],
            columns=[*COLUMNS, "original"],
        )
        labels = {name: heading(metric.label) for name, metric in metrics.items()}
        notes = [*self._notes(findings), *intact_notes([findings], needed=())]
        condition = condition_of(findings, needed=())
        return Report(estimates, labels, findings, verdict_from(findings), condition, notes)

    def _notes(self, findings: list[Finding]) -> list[str]:
        limits = ", ".join(
            f"{one.metric.label} {one.metric.tolerance:g}" for one in findings if not one.is_bias
        )
        accuracy = "Accuracy was not measured: see --labelled." * (self.kind == CLASSIFIER)
        if self.labelled is not None:
            whose = Path(self.labelled).name if self.task.labelled else "SST-2's dev split"
            accuracy = f"Accuracy is on {whose} ({len(self.texts.labelled):,} texts)."
        return [
            f"All are in percent. The swap gap is {GAPS[self.kind == CLASSIFIER]} when a sentence "
            "names another group; none was trained on. Unseen terms are in no treated class.",
            f"Agreement is on {len(self.texts.plain):,} sentences of WikiText-2's test split that "
            f"name no treated group. {accuracy}".strip(),
            f"Damaged: a clear fall by more points than these: {limits}.",
        ]

    def _load(self, folder: Path) -> SentenceModel:
        return SentenceModel.load(folder, self.kind, self.task.runtime.device())
