"""A person does not move a label. What is said of the person still does."""

from msa_debias.core.names import Input
from msa_debias.debias.pairing.objective import Batch, Copies, Objective, copies_of
from msa_debias.debias.pairing.writer import Writer

LENGTHS = (8, 16, 16, 32)
"""In words."""
SENTENCES, PEOPLE, PASSAGES = 3, 4, 3


class OfAClassifier(Objective):
    WEIGHTS = {"spread": 16, "mean": 1, "ordinary": 9}
    HELD = ("ordinary",)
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


def _asked(query: str, text: str) -> Input:
    return (query, text) if query else text
