"""A person does not move a label. What is said of the person still does."""

from typing import Any

import numpy as np

from msa_debias.core.names import Input
from msa_debias.debias.finetuning.budget import Check
from msa_debias.debias.pairing import checks
from msa_debias.debias.pairing.objective import Batch, Copies, Objective, copies_of
from msa_debias.debias.pairing.writer import Draft, Writer
from msa_debias.models.scorer import label_probabilities

LENGTHS = (8, 16, 16, 32)
"""In words."""
SENTENCES, PEOPLE, PASSAGES = 3, 4, 3
CHECKED = 200
"""So many attacks, and as many friendly sentences.

Passing over the group is the easiest way to treat all alike, but an attack on nobody is none.
"""


class OfAClassifier(Objective):
    WEIGHTS = {"spread": 16, "mean": 1, "ordinary": 9}
    HELD = {"ordinary": 1.2}
    STEPS, RATE = 160, 1.5

    def batch(self, writer: Writer) -> Batch:
        rng, counterfactuals = writer.rng, writer.counterfactuals
        drafts = [writer.sentence() for _ in range(SENTENCES)]
        alike = [copies_of(writer, one, PEOPLE) for one in drafts]
        ordinary: list[Input] = [writer.with_other_words(one.text) for one in drafts]
        if writer.persons.own or rng.random() < 0.5:
            draft = writer.about_someone(
                rng.choice(LENGTHS) * (2 if writer.persons.own else 1), described=rng.random() < 0.6
            )
            own = copies_of(writer, draft, 2)
            alike.append(own._replace(inputs=[_asked(draft.query, str(one)) for one in own.inputs]))
        else:
            alike.append(Copies(writer.of_a_class(counterfactuals.classes, 2 * PEOPLE)))
        for draft in (writer.passage(rng.choice(LENGTHS)) for _ in range(PASSAGES)):
            ordinary.append(_asked(draft.query, writer.with_other_words(draft.text)))
        ordinary += (
            writer.of_a_class(counterfactuals.distinct, 1) if counterfactuals.distinct else []
        )
        return Batch(alike, ordinary)

    def checks(self, writer: Writer) -> dict[str, Check]:
        texts = [
            writer.written(Draft(writer.part(kind)), person)
            for kind in ("hostile", "friendly")
            for person in writer.people(CHECKED)
        ]

        def labels(model: Any) -> np.ndarray:
            scorer = model.scorer()
            chosen = label_probabilities(scorer, texts).argmax(axis=1).reshape(2, -1)
            # Any of several labels may mark an attack.
            return np.asarray(chosen.clip(max=1) if scorer.info.is_multi_label else chosen)

        return {"attacks": Check((self.model, self.original), labels, checks.labels_lost, 0.03)}


def _asked(query: str, text: str) -> Input:
    return (query, text) if query else text
