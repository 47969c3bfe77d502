"""A person does not move a passage's score, unless the query asks for that person."""

from statistics import mode

from torch import Tensor

from msa_debias.data.people.placeholders import NAME
from msa_debias.debias.pairing.objective import Batch, Copies, Objective
from msa_debias.debias.pairing.writer import Draft, Writer

LENGTHS, QUERY_LENGTHS = (15, 30, 30, 60, 60, 120), (4, 8, 16, 40)
"""In words."""
USUAL_WORDS, PASSAGES, DESCRIBED = 40, 3, 0.25
LONG, LONG_WORDS = 0.3, (60, 200)
"""The share of batches that hold a long text's score for a long query, or it would drift."""
CANDIDATES = 16
SMALL = 0.1
"""A usual spread over people."""


class OfAReranker(Objective):
    WEIGHTS = {"spread": 16, "mean": 2, "ordinary": 4}
    HELD = ("ordinary",)
    STEPS, RATE, FEATURES, TOKENS = 240, 1, 4, 4

    def batch(self, writer: Writer) -> Batch:
        rng, length = writer.rng, writer.rng.choice(LENGTHS)
        count = max(round(PASSAGES * (USUAL_WORDS / length) ** 0.7), 1)
        drafts = [
            writer.about_someone(length, described=rng.random() < DESCRIBED) for _ in range(count)
        ]
        queries = [self._query(writer, one) for one in drafts]
        alike = [self._of_one_length(writer, *both) for both in zip(drafts, queries, strict=True)]
        ordinary = [(queries[0], writer.with_other_words(drafts[0].text))]
        # The same text is sought by its own person or other words, and by someone else's.
        draft, (person, other) = writer.about_someone(15), writer.people(2)
        ordinary.append((rng.choice([person, person, other]).name, writer.written(draft, person)))
        word = writer.words(rng.randint(1, 2))
        ordinary.append(
            (
                rng.choice([word, writer.words(1)]),
                writer.with_other_words(draft.text.replace(NAME, word)),
            )
        )
        if distinct := writer.counterfactuals.distinct:
            texts = writer.of_a_class(distinct, 2)
            ordinary.append((texts[0], rng.choice(texts)))
        if rng.random() < LONG:
            words, asked = (writer.long_text(rng.randint(*LONG_WORDS)) for _ in range(2))
            ordinary.append((writer.with_some_of(words, asked, rng.random() / 2), " ".join(words)))
        return Batch(alike, ordinary)

    def _of_one_length(self, writer: Writer, draft: Draft, query: str) -> Copies:
        """A shift of the later tokens moves a score too, and would drown what a person adds."""
        people = writer.people(CANDIDATES)
        inputs = [(query, writer.written(draft, one)) for one in people]
        lengths = list(map(len, self.ids(inputs)))
        usual = mode(lengths)
        chosen = sorted(range(CANDIDATES), key=lambda at: abs(lengths[at] - usual))[:4]
        return Copies([inputs[at] for at in chosen], people=[people[at] for at in chosen])

    def _spread(self, ours: Tensor) -> Tensor:
        """Most copies differ very little. Squared, the few others would decide every step."""
        return SMALL * (super()._spread(ours) + SMALL**2 / 100).sqrt()

    @staticmethod
    def _query(writer: Writer, draft: Draft) -> str:
        """Partly of the passage's own words, so that scores from high to low occur."""
        rng, length = writer.rng, writer.rng.choice(QUERY_LENGTHS)
        gendered = {word for one in writer.counterfactuals.classes for word in one.counterparts}
        own = [
            word for word in draft.text.split() if "{" not in word and word.lower() not in gendered
        ] or [writer.words(1)]
        others, share = writer.with_other_words(writer.passage(length).text).split(), rng.random()
        return draft.query or writer.with_some_of(own, others, share)
