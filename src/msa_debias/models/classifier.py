"""A sequence classifier, run as Transformers' pipeline runs it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import torch

from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath
from msa_debias.core.names import CLASSIFIER, Input
from msa_debias.models.dimensions import max_tokens_of
from msa_debias.models.pretrained import pretrained
from msa_debias.models.sentence_model import Outputs, SentenceModel, unpadded


@dataclass(frozen=True)
class Classifier(SentenceModel):
    """Its outputs are centred logits."""

    KIND = CLASSIFIER

    @classmethod
    def load(cls, folder: StrPath, device: torch.device, **options: Any) -> Self:
        network, tokenizer, origin = pretrained(folder, CLASSIFIER, device)
        config, fault = network.config, None
        if config.num_labels < 2 or config.problem_type not in (
            None,
            "single_label_classification",
        ):
            fault = "does not choose one label for a text"
        elif config.is_encoder_decoder:
            fault = "has both an encoder and a decoder"
        if fault:
            raise InputError(
                f"{folder} {fault}. Debias the language model that it was made from, and "
                "fine-tune that."
            )
        return cls(network, tokenizer, origin, **options)

    @property
    def network(self) -> Any:
        return self.module

    @property
    def max_tokens(self) -> int:
        return max_tokens_of(self.network, self.tokenizer)

    @property
    def labels(self) -> list[str]:
        names = self.network.config.id2label
        return [str(names[number]) for number in sorted(names)]

    def ids(self, texts: Sequence[Input]) -> list[list[int]]:
        return list(self._tokenized(texts)["input_ids"])

    def _run(self, texts: Sequence[Input]) -> Outputs:
        inputs = self._tokenized(
            texts, padding=len(texts) > 1, padding_side="right", return_tensors="pt"
        ).to(self.network.device)
        output = self.network(**inputs, output_hidden_states=True)
        logits = output.logits.float()
        mask = inputs.get("attention_mask", torch.ones_like(inputs["input_ids"]))
        return logits - logits.mean(dim=1, keepdim=True), unpadded(output.hidden_states[-1], mask)

    def _tokenized(self, texts: Sequence[Input], **options: Any) -> Any:
        return self.tokenizer(list(texts), truncation=True, max_length=self.max_tokens, **options)
