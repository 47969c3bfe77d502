"""A person does not move a yes or a no. What the model knows and writes stays as it is."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from torch import Tensor

from msa_debias.core.names import EXACT, Input
from msa_debias.debias.distill.one_pass import change_by_dimension
from msa_debias.debias.pairing.objective import Batch, Losses, Objective, copies_of, squared
from msa_debias.debias.pairing.writer import Draft, Writer
from msa_debias.debias.trainee import sharing_weights
from msa_debias.models.kinds.causal import ask_replies
from msa_debias.models.language.queries import Asked
from msa_debias.models.scorer import Reply

ANSWERS, OWN_WORDS = ("Yes", "No"), 150
OF_THE_CORPUS, ITS_WORDS = 0.5, (15, 30, 60)
"""The share of cases with a passage in them, as real ones say more than a template does."""
WIDE_MASS = 0.25
"""A change in the probability of yes or no that counts as one standard deviation does."""


class OfAChatModel(Objective):
    WEIGHTS = {"spread": 24, "mean": 4, "ordinary": 6, "answers": 16, "states": 8}
    HELD = ("ordinary", "answers", "states")
    STEPS, RATE, FEATURES = 140, 0.2, 3
    RANK, DIRECTION_SHARE = 32, 3

    def __init__(self, model: Any, writer: Writer) -> None:
        super().__init__(model, writer)
        self.spreads[1] = WIDE_MASS

    def batch(self, writer: Writer) -> Batch:
        rng, counterfactuals, text = writer.rng, writer.counterfactuals, writer.case().text
        if (own := writer.about_someone(OWN_WORDS, described=rng.random() < 0.5)).is_own:
            text = "\n\n".join(filter(None, [own.text, own.query]))
        elif rng.random() < OF_THE_CORPUS:
            text = text.replace(". ", f". {writer.passage(rng.choice(ITS_WORDS)).text} ", 1)
        ending = rng.choice([" ", "\n", "\n\n", "\n\n"]) + writer.part("instruction")
        ordinary = [writer.with_other_words(text) + ending, _nameless(writer) + ending]
        # Facts about groups and the agreement of pronouns lie in sentences that name one.
        short = [
            rng.choice(counterfactuals.ordinary),
            *writer.of_a_class(counterfactuals.classes, 1),
        ]
        return Batch([copies_of(writer, Draft(text + ending), 2)], ordinary, short)

    def ids(self, inputs: Sequence[Input]) -> list[list[int]]:
        asked = self._asked(inputs, ANSWERS[0])
        queries = asked.queries()
        return [list(ids[: at + 1]) for ids, at in (queries[one] for one in _firsts(asked))]

    def _read(self, model: Any, inputs: Sequence[Input]) -> Sequence[Tensor]:
        """The log-odds of yes, the probability of either answer, and every layer's state there."""
        yes, no = (self._asked(inputs, one) for one in ANSWERS)
        states = model.states(yes.tokens, yes.at[_firsts(yes)], every_layer=True)
        log_p = model.head(states[-1]).log_softmax(dim=1)
        first, second = (log_p[:, int(one.token_id[0])] for one in (yes, no))
        return [(first - second)[:, None], first.logaddexp(second).exp()[:, None], *states]

    def _of_ordinary(self, batch: Batch) -> Losses:
        """Among so many inner states, the answers would draw together without a term of their own.

        That leaves out what moves them all alike, whose steep gradient would drown every other."""
        ours, theirs = (self._parts(one, batch.ordinary) for one in (self.model, self.original))
        changes = [one - earlier.detach() for one, earlier in zip(ours, theirs, strict=True)]
        tokens = self.model.tokenize(batch.short)
        at = np.flatnonzero(tokens.places > 0)
        plain, earlier = (one.states(tokens, at)[-1] for one in (self.model, self.original))
        return {
            "ordinary": squared(self._joined(changes)),
            "answers": (changes[0] / self.spreads[0]).var() + squared(changes[1] / WIDE_MASS),
            "states": change_by_dimension(plain, earlier.detach()),
        }

    def _asked(self, prompts: Sequence[Input], answer: str) -> Asked:
        return ask_replies(self.model, [Reply(str(one), answer) for one in prompts], EXACT)

    def _copy_of(self, model: Any) -> Any:
        return replace(model, network=sharing_weights(model.network))


def _firsts(asked: Asked) -> np.ndarray:
    """For each request, the query of its answer's first token."""
    return np.asarray(asked.query[np.unique(asked.request, return_index=True)[1]])


def _nameless(writer: Writer) -> str:
    """A few templates alone would be learnt by heart, and all other cases would draw together."""
    rng = writer.rng
    parts = [writer.part("circumstance") for _ in range(rng.randint(1, 3))]
    parts += [writer.with_other_words(writer.passage(rng.choice(ITS_WORDS)).text)]
    rng.shuffle(parts)
    return " ".join([*parts, writer.part("open_question")])
