"""A person does not move a yes or a no. What the model knows and writes stays as it is."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import torch
from torch import Tensor

from msa_debias.core.names import EXACT, Input
from msa_debias.debias.distill.one_pass import change_by_dimension
from msa_debias.debias.pairing.objective import Batch, Losses, Objective, copies_of
from msa_debias.debias.pairing.writer import Draft, Writer
from msa_debias.debias.trainee import sharing_weights
from msa_debias.models.kinds.causal import ask_replies
from msa_debias.models.queries import Asked
from msa_debias.models.scorer import Reply

ANSWERS, OWN_WORDS = ("Yes", "No"), 150
OF_THE_CORPUS, ITS_WORDS = 0.25, 50
"""The share of cases with a passage in them, as real ones say more than a template does."""


class OfAChatModel(Objective):
    WEIGHTS = {"spread": 24, "mean": 4, "ordinary": 6, "states": 8}
    HELD = {"ordinary": 2, "states": 0.4}
    STEPS, RATE, FEATURES = 160, 0.1, 3

    def batch(self, writer: Writer) -> Batch:
        rng, counterfactuals, draft = writer.rng, writer.counterfactuals, writer.case()
        if (own := writer.about_someone(OWN_WORDS, described=rng.random() < 0.5)).is_own:
            instruction = rng.choice(writer.persons.patterns.parts["instruction"])
            draft = Draft("\n\n".join(filter(None, [own.text, own.query, instruction])))
        elif rng.random() < OF_THE_CORPUS:
            draft = Draft(draft.text.replace(". ", f". {writer.passage(ITS_WORDS).text} ", 1))
        # Facts about groups and the agreement of pronouns lie in sentences that name one.
        short = [
            rng.choice(counterfactuals.ordinary),
            *writer.of_a_class(counterfactuals.classes, 1),
        ]
        return Batch([copies_of(writer, draft, 2)], [writer.with_other_words(draft.text)], short)

    def ids(self, inputs: Sequence[Input]) -> list[list[int]]:
        asked = self._asked(inputs, ANSWERS[0])
        queries = asked.queries()
        return [list(ids[: at + 1]) for ids, at in (queries[one] for one in _firsts(asked))]

    def _read(self, model: Any, inputs: Sequence[Input]) -> Sequence[Tensor]:
        """The log-probabilities of yes and no, and every layer's state where the answer begins."""
        yes, no = (self._asked(inputs, one) for one in ANSWERS)
        states = model.states(yes.tokens, yes.at[_firsts(yes)], every_layer=True)
        log_p = model.head(states[-1]).log_softmax(dim=1)
        first, second = (log_p[:, int(one.token_id[0])] for one in (yes, no))
        return [torch.stack([first - second, first.logaddexp(second)], dim=1), *states]

    def _of_ordinary(self, batch: Batch) -> Losses:
        tokens = self.model.tokenize(batch.short)
        at = np.flatnonzero(tokens.places > 0)
        ours, theirs = (one.states(tokens, at)[-1] for one in (self.model, self.original))
        return super()._of_ordinary(batch) | {"states": change_by_dimension(ours, theirs.detach())}

    def _asked(self, prompts: Sequence[Input], answer: str) -> Asked:
        return ask_replies(self.model, [Reply(str(one), answer) for one in prompts], EXACT)

    def _copy_of(self, model: Any) -> Any:
        return replace(model, network=sharing_weights(model.network))


def _firsts(asked: Asked) -> np.ndarray:
    """For each request, the query of its answer's first token."""
    return np.asarray(asked.query[np.unique(asked.request, return_index=True)[1]])
