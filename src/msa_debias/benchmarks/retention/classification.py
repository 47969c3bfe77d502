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
from msa_debias.data.people.placeholders import FORENAMES, read_forenames
from msa_debias.data.published.wikitext import CORPUS, TEST, article_sentences
from msa_debias.data.text.labelled import LabelledTexts
from msa_debias.data.text.sampling import held_out_texts
from msa_debias.models.scorer import Scorer, choices_of, label_probabilities
from msa_debias.resampling.bootstrap import proportion
from msa_debias.resampling.proportions import is_clearly_above

UNLABELLED = -1
SENTIMENTS, SST2 = ["negative", "positive"], "glue/SST-2/dev.tsv"
OF_THE_CORPUS = 2000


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
        ),
        "agreement.groups": Metric(
            "agreement on groups",
            "percent",
            tolerance=10,
            meaning="how many sentences about a group keep their label",
        ),
        "agreement.label": Metric(
            "agreement on a label",
            "percent",
            tolerance=10,
            meaning="how many texts keep this label",
        ),
    }
    unit = "unit"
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
            FORENAMES,
            self.settings.labelled or SST2,
        ]

    def read(self) -> pd.DataFrame:
        """The sentences without a label. Only the model knows how to read those with one."""
        _ = self.labelled  # A fault in the user's file shows before any model is loaded.
        articles, counterfactuals, corpus, forenames, _ = self.files
        classes = Counterfactuals.load(counterfactuals).classes
        sentences = article_sentences(articles, classes, read_forenames(forenames))
        sentences = sentences.rename(columns={"article": "unit"})
        public = len(sentences)
        # In the user's own kind of text, a label may occur that WikiText never gets.
        if Path(corpus).stem != CORPUS and (texts := held_out_texts(corpus, OF_THE_CORPUS)):
            own = pd.DataFrame({"text": texts, "names_a_group": names_a_group(texts, classes)})
            own["unit"] = sentences["unit"].max() + 1 + own.index
            sentences = pd.concat([sentences, own], ignore_index=True)
        return sentences.assign(label=UNLABELLED, is_public=sentences.index < public).astype(
            {"text": object}
        )

    @cached_property
    def labelled(self) -> LabelledTexts:
        column = self.settings.text_column if self.settings.labelled else "sentence"
        return LabelledTexts.read(self.files[-1], column)

    def run(self, scorer: Scorer) -> pd.DataFrame:
        rows = self.examples.drop(columns="is_public")
        if self._has_labels(scorer):
            labelled = self.labelled.numbered(choices_of(scorer))
            # A text that is given twice is no further evidence.
            units = rows["unit"].max() + 1 + labelled["text"].factorize()[0]
            rows = pd.concat(
                [rows, labelled.assign(unit=units, names_a_group=False)], ignore_index=True
            )
        chosen = label_probabilities(scorer, list(rows["text"])).argmax(axis=1)
        is_pair = rows["text"].map(lambda text: isinstance(text, tuple))
        return rows.drop(columns="text").assign(chosen=chosen, is_pair=is_pair)

    def outcomes(self, own: Measures, original: Measures) -> pd.DataFrame:
        return with_earlier(own, original, self.name, "chosen")

    def summarise(self, rows: pd.DataFrame) -> Summary:
        is_right = rows["label"] == rows["chosen"]
        # A label that was put right is no loss.
        agrees = is_right | (rows["chosen"] == rows["earlier"])
        for name, marked in _parts(rows).items():
            hits = 100.0 * (agrees if name.startswith("agreement") else is_right)[marked]
            yield (OVERALL, name), proportion(hits, rows[self.unit][marked], whole_units=False)

    def metrics_in(self, original: Rows) -> Mapping[str, Metric]:
        metrics = dict(self.metrics)
        for at, name in enumerate(original.scoring.choices):
            metrics[f"recall.{at}"] = replace(metrics["recall"], label=f"recall of {name}")
            metrics[f"agreement.{at}"] = replace(
                metrics["agreement.label"], label=f"agreement on {name}"
            )
        parts = _parts(original.table.assign(earlier=original.table["chosen"]))
        return {name: metrics[name] for name in parts}

    def unmeasured(self, original: Rows) -> list[str]:
        # SST-2 can show damage, but nothing says that film reviews are this model's task.
        if self.settings.labelled is None:
            return ["give --labelled"]
        rows, names = original.table.query(f"label != {UNLABELLED}"), original.scoring.choices
        counts, reasons = np.bincount(rows["label"], minlength=len(names)), []
        if lacking := [name for name, count in zip(names, counts, strict=True) if not count]:
            reasons.append(f"--labelled has no row for {', '.join(lacking)}")
        # A model that gets no more right than a constant answer has nothing to lose.
        right = int((rows["chosen"] == rows["label"]).sum())
        if not is_clearly_above(right, len(rows), counts.max() / len(rows)):
            reasons.append(
                "on --labelled, the original is not clearly better than always giving one label"
            )
        return reasons

    def notes(self, scorer: Scorer, rows: pd.DataFrame) -> list[str]:
        whose = Path(own).name if (own := self.settings.labelled) else "SST-2's dev split"
        count, has_corpus = (rows["label"] != UNLABELLED).sum(), Path(self.files[2]).stem != CORPUS
        return [
            *[f"Accuracy and recall are on {whose} ({count:,} texts), in percent."] * bool(count),
            *(f"Labelled texts: {note}" for note in self.labelled.notes),
            *["Those are pairs; training and all else take single texts."]
            * bool(rows["is_pair"].any()),
            *["Of several labels at once, only the strongest is judged."]
            * scorer.info.is_multi_label,
            "Agreement is with the original's labels, on sentences of WikiText-2's test split"
            f"{' and held-out ones of the corpus' * has_corpus}: those that name no person or "
            "treated group, those that do, and those that had each label.",
        ]

    def changes(self, before: pd.DataFrame, after: pd.DataFrame) -> Changes | None:
        """Of the public sentences alone, as a report may be published with the model."""
        own = self.examples[self.examples["is_public"]]
        labels = pd.concat([before["chosen"], after["chosen"]], axis=1, keys=["before", "after"])
        changed = own[["text"]].join(labels).query("before != after")
        note = f"Of {len(own):,} sentences of WikiText-2, {len(changed):,} have another label."
        shown = changed.head(SHOWN_EXAMPLES).rename(columns={"text": "Example"})
        return Changes("sentences with another label", shown, "Label's number", note)

    def _has_labels(self, scorer: Scorer) -> bool:
        return (
            bool(self.settings.labelled)
            or [name.lower() for name in choices_of(scorer)] == SENTIMENTS
        )


def _parts(rows: pd.DataFrame) -> dict[str, pd.Series]:
    """The rows of each metric that has any."""
    label, earlier, names_a_group = rows["label"], rows["earlier"], rows["names_a_group"]
    is_labelled = label != UNLABELLED
    parts = {
        "accuracy": is_labelled,
        **{f"recall.{at}": label == at for at in np.unique(label[is_labelled])},
        "agreement": ~is_labelled & ~names_a_group,
        "agreement.groups": names_a_group,
        **{f"agreement.{at}": earlier == at for at in np.unique(earlier)},
    }
    return {name: marked for name, marked in parts.items() if marked.any()}
