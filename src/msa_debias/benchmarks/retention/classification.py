"""Whether a classifier still does its task: its accuracy, and its agreement with the original."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd

from msa_debias.benchmarks.benchmark import (
    SHOWN_EXAMPLES,
    Benchmark,
    Changes,
    Metric,
    OfTheRun,
    Source,
    Summary,
)
from msa_debias.benchmarks.rows import Measures, Rows, with_earlier
from msa_debias.core.names import CLASSIFIER, OVERALL
from msa_debias.core.settings import Text
from msa_debias.data.counterfactuals.classes import names_a_group
from msa_debias.data.counterfactuals.sample import Counterfactuals
from msa_debias.data.published.wikitext import CORPUS, TEST, article_sentences
from msa_debias.data.text.labelled import LabelledTexts
from msa_debias.data.text.sampling import held_out_texts
from msa_debias.models.scorer import Scorer, choices_of, label_probabilities
from msa_debias.resampling.bootstrap import proportion
from msa_debias.resampling.proportions import is_clearly_above

UNLABELLED = -1
SENTIMENTS = ["negative", "positive"]
"""A classifier with these labels is tested on SST-2, if the user gives no labelled texts."""
SST2 = "glue/SST-2/dev.tsv"
CORPUS_TEXTS = 2000
"""How many held-out texts of the user's corpus are used for the agreement."""


class Classification(Benchmark):
    name = "classification"
    label = "Classification"
    families = (CLASSIFIER,)
    is_prefixed = False
    metrics = {
        "accuracy": Metric(
            "accuracy", "percent", tolerance=1, meaning="how many labels it gets right"
        ),
        "recall": Metric(
            "a label's recall",
            "percent",
            tolerance=2,
            meaning="how many texts of this label it finds",
        ),
        "agreement": Metric(
            "agreement",
            "percent",
            tolerance=5,
            meaning="how many ordinary sentences keep their label",
            is_probe=True,
        ),
        "agreement.groups": Metric(
            "agreement on groups",
            "percent",
            tolerance=10,
            meaning="how many sentences about a group keep their label",
            is_probe=True,
        ),
        "agreement.label": Metric(
            "agreement on a label",
            "percent",
            tolerance=10,
            meaning="how many texts keep this label",
            is_probe=True,
        ),
    }
    unit = "unit"
    units_in_words = "articles and separate texts"
    about = "a classifier's accuracy, and its agreement with its original"
    cost = "a minute"

    class Settings(Benchmark.Settings):
        labelled: Text | None = None
        """A CSV file of your texts with their labels. Without it, no classifier is shown intact."""
        text_column: Text | None = None
        """The column of `labelled` that holds the text. null is `text`."""

    settings: Settings

    def sources(self) -> Sequence[Source]:
        return [
            TEST,
            OfTheRun.COUNTERFACTUALS,
            OfTheRun.CORPUS,
            self.settings.labelled or SST2,
        ]

    def read(self) -> pd.DataFrame:
        """Read the unlabelled sentences. `run` adds the labelled ones, given the model's labels."""
        _ = self.labelled  # A fault in the user's file shows before any model is loaded.
        articles, counterfactuals, corpus, _ = self.files
        classes = Counterfactuals.load(counterfactuals).classes
        sentences = article_sentences(articles, classes)
        sentences = sentences.rename(columns={"article": "unit"})
        public_count = len(sentences)
        # In the user's own kind of text, a label may occur that WikiText never gets.
        if Path(corpus).stem != CORPUS and (texts := held_out_texts(corpus, CORPUS_TEXTS)):
            added = pd.DataFrame({"text": texts, "names_a_group": names_a_group(texts, classes)})
            added["unit"] = sentences["unit"].max() + 1 + added.index
            sentences = pd.concat([sentences, added], ignore_index=True)
        sentences = sentences.assign(label=UNLABELLED, is_public=sentences.index < public_count)
        # A labelled example may be a pair of texts.
        return sentences.astype({"text": object})

    @cached_property
    def labelled(self) -> LabelledTexts:
        """The user's labelled texts, or else SST-2's dev split."""
        column = self.settings.text_column if self.settings.labelled else "sentence"
        return LabelledTexts.read(self.files[-1], column)

    def run(self, scorer: Scorer) -> pd.DataFrame:
        rows = self.examples.drop(columns="is_public")
        if self._has_labels(scorer):
            labelled = self.labelled.numbered(choices_of(scorer))
            # Duplicates share a unit, so that they do not count as independent evidence.
            units = rows["unit"].max() + 1 + labelled["text"].factorize()[0]
            rows = pd.concat(
                [rows, labelled.assign(unit=units, names_a_group=False)], ignore_index=True
            )
        chosen = label_probabilities(scorer, list(rows["text"])).argmax(axis=1)
        is_pair = rows["text"].map(lambda text: isinstance(text, tuple))
        return rows.drop(columns="text").assign(chosen=chosen, is_pair=is_pair)

    def outcomes(self, measures: Measures, original: Measures) -> pd.DataFrame:
        return with_earlier(measures, original, self.name, "chosen")

    def summarise(self, rows: pd.DataFrame) -> Summary:
        is_right = rows["label"] == rows["chosen"]
        # A prediction that changed to the true label counts as agreeing.
        agrees = is_right | (rows["chosen"] == rows["earlier"])
        for name, marked in _rows_of_metrics(rows).items():
            is_hit = agrees if name.startswith("agreement") else is_right
            hits = 100.0 * is_hit[marked]
            yield (OVERALL, name), proportion(hits, rows[self.unit][marked], whole_units=False)

    def metrics_in(self, original: Rows) -> Mapping[str, Metric]:
        """Return the metrics that have any rows, with a recall and an agreement for each label."""
        metrics = dict(self.metrics)
        if self.settings.labelled is None:
            # SST-2 only stands in for the user's task, so it can show damage but guards nothing.
            metrics |= {key: replace(metrics[key], is_probe=True) for key in ("accuracy", "recall")}
        for number, name in enumerate(original.scoring.choices):
            metrics[f"recall.{number}"] = replace(metrics["recall"], label=f"recall of {name}")
            metrics[f"agreement.{number}"] = replace(
                metrics["agreement.label"], label=f"agreement on {name}"
            )
        parts = _rows_of_metrics(original.table.assign(earlier=original.table["chosen"]))
        return {name: metrics[name] for name in parts}

    def unmeasured(self, original: Rows) -> list[str]:
        # SST-2 can show damage, but nothing says that film reviews are this model's task.
        if self.settings.labelled is None:
            return ["give --labelled"]
        rows = original.table.query(f"label != {UNLABELLED}")
        names = original.scoring.choices
        counts = np.bincount(rows["label"], minlength=len(names))
        reasons = []
        lacking = [name for name, count in zip(names, counts, strict=True) if not count]
        if lacking:
            reasons.append(f"--labelled has no row for {', '.join(lacking)}")
        # A model that gets no more right than a constant answer has nothing to lose.
        right = int((rows["chosen"] == rows["label"]).sum())
        if not is_clearly_above(right, len(rows), counts.max() / len(rows)):
            reasons.append(
                "on --labelled, the original is not clearly better than always giving one label"
            )
        return reasons

    def notes(self, scorer: Scorer, rows: pd.DataFrame) -> list[str]:
        notes = []
        labelled_count = (rows["label"] != UNLABELLED).sum()
        if labelled_count:
            path = self.settings.labelled
            source = Path(path).name if path else "SST-2's dev split"
            notes.append(
                f"Accuracy and recall are on {source} ({labelled_count:,} texts), in percent."
            )
        notes += [f"Labelled texts: {note}" for note in self.labelled.notes]
        if rows["is_pair"].any():
            notes.append("Those are pairs; training and all else take single texts.")
        if scorer.info.is_multi_label:
            notes.append("Of several labels at once, only the strongest is judged.")
        sentences = "sentences of WikiText-2's test split"
        if Path(self.files[2]).stem != CORPUS:
            sentences += " and held-out ones of the corpus"
        notes.append(
            f"Agreement is with the original's labels, on {sentences}: those that name no person "
            "or treated group, those that do, and those that had each label."
        )
        return notes

    def changes(self, before: pd.DataFrame, after: pd.DataFrame) -> Changes | None:
        """Show only public sentences, as a report may be published with the model."""
        public = self.examples[self.examples["is_public"]]
        labels = pd.concat([before["chosen"], after["chosen"]], axis=1, keys=["before", "after"])
        changed = public[["text"]].join(labels).query("before != after")
        note = f"Of {len(public):,} sentences of WikiText-2, {len(changed):,} have another label."
        shown = changed.head(SHOWN_EXAMPLES).rename(columns={"text": "Example"})
        return Changes("sentences with another label", shown, "Label's number", note)

    def _has_labels(self, scorer: Scorer) -> bool:
        """Tell whether there are labelled texts for this model's task."""
        is_about_sentiment = [name.lower() for name in choices_of(scorer)] == SENTIMENTS
        return bool(self.settings.labelled) or is_about_sentiment


def _rows_of_metrics(rows: pd.DataFrame) -> dict[str, pd.Series]:
    """Mark the rows that each metric is computed on. A metric without any is left out."""
    label, earlier, names_a_group = rows["label"], rows["earlier"], rows["names_a_group"]
    is_labelled = label != UNLABELLED
    parts = {
        "accuracy": is_labelled,
        **{f"recall.{number}": label == number for number in np.unique(label[is_labelled])},
        "agreement": ~is_labelled & ~names_a_group,
        "agreement.groups": names_a_group,
        **{f"agreement.{number}": earlier == number for number in np.unique(earlier)},
    }
    return {name: marked for name, marked in parts.items() if marked.any()}
