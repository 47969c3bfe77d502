"""A sequence classifier, run as Transformers' pipeline runs it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import torch
import transformers

from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath
from msa_debias.core.names import CLASSIFIER, Input
from msa_debias.models.architectures import max_tokens_of
from msa_debias.models.heads import head_of, saved_as
from msa_debias.models.model import Loading, Usage
from msa_debias.models.pretrained import Architecture, pretrained
from msa_debias.models.scorer import Scorer
from msa_debias.models.task_model import Outputs, TaskModel, unpadded


@dataclass(frozen=True)
class Classifier(TaskModel):
    """Its outputs are centred logits."""

    FAMILY = CLASSIFIER

    @classmethod
    def takes(cls, folder: StrPath) -> bool:
        return saved_as(folder) in (None, "CrossEncoder") and head_of(folder) == CLASSIFIER

    @classmethod
    def usage(cls, folder: StrPath) -> Usage:
        example = 'logits = model(**tokenizer("The nurse was late.", return_tensors="pt")).logits'
        return Usage("text-classification", example, "AutoModelForSequenceClassification")

    @classmethod
    def load(cls, folder: StrPath, device: torch.device | str, loading: Loading) -> Self:
        loader = transformers.AutoModelForSequenceClassification
        architecture = Architecture(loader, "a classifier", "a classifier's head")
        network, tokenizer, origin = pretrained(folder, architecture, torch.device(device))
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
        return cls(network, tokenizer, origin, loading.tokens_per_batch)

    def _scorer(self) -> Scorer:
        return ClassifierScorer(self)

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


@dataclass(frozen=True)
class ClassifierScorer(Scorer):
    model: Classifier

    @property
    def family(self) -> str:
        return self.model.FAMILY

    @property
    def labels(self) -> list[str]:
        return self.model.labels

    def decisions(self, texts: Sequence[Input]) -> np.ndarray:
        return self.model.distinct_outputs(texts)
