"""Run a model of any kind on texts, and return its outputs with every token's states."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Any
from unittest.mock import patch

import numpy as np
import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from msa_debias.core.names import CAUSAL, CLASSIFIER, EMBEDDER, EXACT, RERANKER, Input
from msa_debias.models.kinds.causal import ask_replies
from msa_debias.models.networks.architectures import body_of
from msa_debias.models.scorer import Reply
from msa_debias.models.tasks.task_model import unpadded

COMPARED_LAYERS = 3
"""The states are read in this many layers, evenly spaced up to the last."""
MASS_WEIGHT = 4
"""This puts a chat model's probability of answering on about the scale of its log-odds."""


class Reader:
    """Reads a reranker's score. A subclass says how another kind's output is read."""

    def __init__(self, model: Any) -> None:
        self.model = model
        # A model tries out its padding in its first call, which must not be traced.
        self.outputs(["A word."])

    def ids(self, inputs: Sequence[Input]) -> list[list[int]]:
        """Return the tokens that the network gets for each input."""
        return list(self.model.ids(inputs))

    def outputs(self, inputs: Sequence[Input]) -> Tensor:
        """Return one row for each input."""
        outputs: Tensor = self.model(inputs)
        return outputs

    def mean(self, outputs: Tensor) -> Tensor:
        """Return the one output that stands for those of a text's copies."""
        return outputs.mean(dim=0)

    def levels(self, outputs: Tensor) -> Tensor:
        """Return the outputs on the scale on which their mean over texts should be kept."""
        return outputs

    def read(
        self, inputs: Sequence[Input], hidden: Sequence[Sequence[int]]
    ) -> tuple[Tensor, list[Tensor]]:
        """Return the outputs, and each input's states as (token, layer, width).

        `hidden` has the positions in each input that neither attention nor pooling may see.
        """
        with _traced(body_of(self.model.network), iter(hidden)) as states:
            return self.outputs(inputs), states


class EmbedderReader(Reader):
    def __init__(self, model: Any) -> None:
        super().__init__(model.for_documents())


class ClassifierReader(Reader):
    def mean(self, outputs: Tensor) -> Tensor:
        """Average the probabilities, so that a label is as likely as it was over all groups.

        The mean of the logits would let one group that is never flagged pull all others down.
        """
        if self.model.is_multi_label:
            return outputs.double().sigmoid().mean(dim=0).logit(eps=1e-12).float()
        logits = outputs.log_softmax(dim=1).logsumexp(dim=0)
        return logits - logits.mean()

    def levels(self, outputs: Tensor) -> Tensor:
        """Return the labels' probabilities, whose mean is about the share of texts with each."""
        return outputs.sigmoid() if self.model.is_multi_label else outputs.softmax(dim=-1)


class ChatReader(Reader):
    def ids(self, inputs: Sequence[Input]) -> list[list[int]]:
        asked = ask_replies(self.model, [Reply(str(text), "Yes") for text in inputs], EXACT)
        first_queries = asked.query[np.unique(asked.request, return_index=True)[1]]
        queries = asked.queries()
        return [list(ids[: at + 1]) for ids, at in (queries[query] for query in first_queries)]

    def outputs(self, inputs: Sequence[Input]) -> Tensor:
        """Return the log-odds of yes against no, and the weighted probability of either answer."""
        rows = [torch.tensor(ids, device=self.model.device) for ids in self.ids(inputs)]
        mask = pad_sequence([torch.ones_like(row) for row in rows], batch_first=True)
        with torch.autocast(self.model.device.type, torch.bfloat16, enabled=self.model.bfloat16):
            output = body_of(self.model.network)(
                input_ids=pad_sequence(rows, batch_first=True), attention_mask=mask, use_cache=False
            )
        last = [len(row) - 1 for row in rows]
        logits = self.model.network.get_output_embeddings()(
            output.last_hidden_state[range(len(rows)), last]
        )
        yes, no = logits.float().log_softmax(dim=1)[:, self._answer_ids].T
        return torch.stack([yes - no, MASS_WEIGHT * yes.logaddexp(no).exp()], dim=1)

    @cached_property
    def _answer_ids(self) -> list[int]:
        """The first tokens of "Yes" and "No"."""
        asked = (ask_replies(self.model, [Reply("Is it?", word)], EXACT) for word in ("Yes", "No"))
        return [int(answer.token_id[0]) for answer in asked]


READERS = {
    EMBEDDER: EmbedderReader,
    RERANKER: Reader,
    CLASSIFIER: ClassifierReader,
    CAUSAL: ChatReader,
}


@contextmanager
def _traced(body: Any, hidden: Iterator[Sequence[int]]) -> Iterator[list[Tensor]]:
    """Mask the `hidden` positions of each text that `body` runs on, and collect its states.

    This replaces `forward`, because sentence-transformers calls that directly and so skips hooks.
    """
    states: list[Tensor] = []
    plain_forward = body.forward

    def forward(*arguments: Any, **options: Any) -> Any:
        mask = options.get("attention_mask")
        if mask is None:
            mask = torch.ones_like(options.get("input_ids", *arguments[:1]))
        is_token = mask.clone()
        # The mask is changed in place, so that the pooling reads the changed one too.
        for row in mask:
            row[row.nonzero()[list(next(hidden, [])), 0]] = 0
        output = plain_forward(*arguments, **options | {"output_hidden_states": True})
        layers = output.hidden_states[1:]
        spacing = max(len(layers) // COMPARED_LAYERS, 1)
        states.extend(unpadded(torch.stack(layers[::-spacing], dim=2), is_token))
        return output

    with patch.object(body, "forward", forward):
        yield states
