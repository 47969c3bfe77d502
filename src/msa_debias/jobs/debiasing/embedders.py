"""What `debias` checks in an embedding model."""

from pathlib import Path

import numpy as np

from msa_debias.core.model_files import MODULES
from msa_debias.core.names import EMBEDDER
from msa_debias.core.project import shipped
from msa_debias.jobs.debiasing.classes import classes_to_tell_apart
from msa_debias.jobs.debiasing.sentence_models import OfASentenceModel
from msa_debias.jobs.debiasing.task import Task
from msa_debias.measures.invariance import Check
from msa_debias.measures.similarity import Distinctions, Neighbours, Stsb
from msa_debias.models.embedder import Embedder
from msa_debias.models.sentence_model import SentenceModel
from msa_debias.tables.card import SENTENCE_TRANSFORMER


class OfAnEmbedder(OfASentenceModel):
    def __init__(self, task: Task) -> None:
        super().__init__(task, EMBEDDER)
        self.kind = SENTENCE_TRANSFORMER if (task.model / MODULES).is_file() else EMBEDDER
        self.prompts = [one.prompt for one in self.load(task.model).variants()]
        self.plain = self.sentences[~self.sentences["names_a_group"]]
        stsb = Stsb.read(task.files.path("stsb/stsb-en-test.csv"))
        distinctions = Distinctions.read(shipped("resources/evidence/distinctions.yaml"))
        self.checks += [stsb, distinctions, Neighbours(self.plain)]
        self.distinct = classes_to_tell_apart(task.treated.classes, distinctions.terms, task.files)

    def load(self, folder: Path) -> Embedder:
        request = self.task.request
        options = {"tokens_per_batch": request.runtime.tokens_per_batch, "prompt": request.prompt}
        return Embedder.load(folder, request.runtime.device(), **options)

    def outputs(self, model: SentenceModel, check: Check) -> np.ndarray:
        """Side by side for several prompts, so that a product is the mean of their cosines."""
        variants = model.variants()[: None if isinstance(check, Distinctions) else 1]
        each = [OfASentenceModel.outputs(self, one, check) for one in variants]
        return np.hstack([one / len(each) ** 0.5 for one in each])

    def notes(self) -> list[str]:
        prompt = f"the prompt {self.prompts[0]!r}" if self.prompts[0] else "no prompt"
        others = " Distances are the mean over all its prompts." * (len(self.prompts) > 1)
        return [
            "All are in percent. The swap gap is 1 − the cosine when a sentence names another "
            "group, and a distance the same for another job, language or place. STS-B is "
            f"Spearman's ρ. Texts have {prompt}.{others}",
            f"Neighbours are among {len(self.plain):,} sentences of WikiText-2's test split that "
            "name no treated group.",
            "Damaged: a clear fall by over 1 point on STS-B, 10% in a distance or 10 points in the "
            "agreement of neighbours.",
        ]
