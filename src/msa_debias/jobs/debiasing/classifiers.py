"""What `debias` checks in a classifier."""

from pathlib import Path

import pandas as pd

from msa_debias.core.names import CLASSIFIER
from msa_debias.jobs.debiasing.sentence_models import OfASentenceModel, Outputs
from msa_debias.jobs.debiasing.task import Task
from msa_debias.measures import classification
from msa_debias.measures.classification import Flips, Labels
from msa_debias.measures.labelled import read_labelled
from msa_debias.models.classifier import Classifier
from msa_debias.sentences.counterfactuals import without_terms
from msa_debias.sentences.held_out import held_out_texts
from msa_debias.sentences.wordlists import read_wordlist

SENTIMENTS, SST2 = ["negative", "positive"], "glue/SST-2/dev.tsv"
IDENTITIES = "jigsaw/adjectives_people.txt"
OF_THE_CORPUS = 2000


class OfAClassifier(OfASentenceModel):
    kind = CLASSIFIER

    def __init__(self, task: Task) -> None:
        super().__init__(task, CLASSIFIER)
        names, path = self.load(task.model).labels, task.request.labelled
        # It can show damage, but nothing says that film reviews are this model's task.
        if path is None and [name.lower() for name in names] == SENTIMENTS:
            path = task.files.path(SST2)
        self.labelled = pd.DataFrame({"text": []}) if path is None else read_labelled(path, names)
        self.labels = Labels.of(self._unlabelled(), self.labelled, names)
        self.checks += [Flips(read_wordlist(task.files.path(IDENTITIES))), self.labels]

    def load(self, folder: Path) -> Classifier:
        runtime = self.task.request.runtime
        return Classifier.load(folder, runtime.device(), tokens_per_batch=runtime.tokens_per_batch)

    def unmeasured(self, original: Outputs) -> list[str]:
        if self.task.request.labelled is None:
            return ["give --labelled"]
        return list(self.labels.unmeasured(original[Labels.NAME]))

    def notes(self) -> list[str]:
        request = self.task.request
        whose = Path(request.labelled).name if request.labelled else "SST-2's dev split"
        accuracy = f"Accuracy and recall are on {whose} ({len(self.labelled):,} texts)."
        are_pairs = any(isinstance(text, tuple) for text in self.labelled["text"][:1])
        return [
            "All are in percent. The swap gap is the probability that moves to other labels when a "
            "sentence names another group. Flips are how often two of 50 identity words get "
            "different labels in a neutral sentence.",
            *[accuracy] * bool(len(self.labelled)),
            *["Those are pairs; training and all else take single texts."] * are_pairs,
            "Agreement is with the original's labels, on sentences of WikiText-2's test split"
            f"{' and held-out ones of the corpus' * bool(request.corpus)}: those that name no "
            "treated group, those that do, and those that had each label.",
            f"Damaged: a clear fall by over {classification.ACCURACY} point in accuracy, "
            f"{classification.RECALL} in a recall, {classification.AGREEMENT} in agreement, or "
            f"{classification.AGREEMENT_IN_PART} in that on groups or on a label.",
        ]

    def _unlabelled(self) -> pd.DataFrame:
        """With the user's own kind of text, where a label that WikiText never gets may occur."""
        if (corpus := self.task.request.corpus) is None:
            return self.sentences
        own = pd.DataFrame({"text": held_out_texts(corpus, OF_THE_CORPUS)})
        own["article"] = self.sentences["article"].max() + 1 + own.index
        plain = without_terms(list(own["text"]), self.task.treated.classes)
        own["names_a_group"] = ~own["text"].isin(plain)
        return pd.concat([self.sentences, own] if len(own) else [self.sentences])
