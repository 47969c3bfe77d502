"""A sequence classifier, run as Transformers' pipeline runs it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import torch
import transformers

from msa_debias.core.files import StrPath
from msa_debias.core.model_files import modules_in, optional_settings
from msa_debias.core.names import CLASSIFIER, Input
from msa_debias.models.checkpoints.heads import activation_of, count_of_labels, head_of, saved_as
from msa_debias.models.checkpoints.layouts import SENTENCE_SETTINGS, refusal
from msa_debias.models.checkpoints.pretrained import Architecture, pretrained
from msa_debias.models.model import Loading, Usage
from msa_debias.models.networks.architectures import max_tokens_of
from msa_debias.models.scorer import Scorer, ScorerInfo
from msa_debias.models.tasks.task_model import Outputs, TaskModel, TaskScorer, unpadded


@dataclass(frozen=True)
class Classifier(TaskModel):
    """A text classifier. Its outputs are logits, which are centred unless it is multi-label."""

    FAMILY = CLASSIFIER

    @classmethod
    def takes(cls, folder: StrPath) -> bool:
        is_plain = saved_as(folder) in (None, "CrossEncoder")
        return is_plain and head_of(folder) == CLASSIFIER and count_of_labels(folder) > 1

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
        if config.problem_type == "regression":
            fault = "gives numbers that are no labels"
        elif config.is_encoder_decoder:
            fault = "has both an encoder and a decoder"
        elif _needs_cross_encoder(folder, config):
            fault = "is a CrossEncoder whose prompt, modules or activation a classifier lacks"
        if fault:
            advice = "Debias the language model that it was made from, and fine-tune that."
            raise refusal(folder, fault, advice)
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

    @property
    def is_multi_label(self) -> bool:
        return _is_multi_label(self.network.config)

    def ids(self, texts: Sequence[Input]) -> list[list[int]]:
        return list(self._tokenized(texts)["input_ids"])

    def _run(self, texts: Sequence[Input]) -> Outputs:
        inputs = self._tokenized(
            texts, padding=len(texts) > 1, padding_side="right", return_tensors="pt"
        ).to(self.network.device)
        output = self.network(**inputs, output_hidden_states=True)
        logits = output.logits.float()
        mask = inputs.get("attention_mask", torch.ones_like(inputs["input_ids"]))
        centre = 0 if self.is_multi_label else logits.mean(dim=1, keepdim=True)
        return logits - centre, unpadded(output.hidden_states[-1], mask)

    def _tokenized(self, texts: Sequence[Input], **options: Any) -> Any:
        return self.tokenizer(list(texts), truncation=True, max_length=self.max_tokens, **options)


def _is_multi_label(config: Any) -> bool:
    return bool(config.num_labels == 1 or config.problem_type == "multi_label_classification")


def _needs_cross_encoder(folder: StrPath, config: Any) -> bool:
    """Tell whether sentence-transformers would score the model otherwise than the pipeline."""
    activations = (None, "Identity", "Sigmoid" if _is_multi_label(config) else "Softmax")
    has_a_prompt = bool(optional_settings(folder, SENTENCE_SETTINGS).get("default_prompt_name"))
    return has_a_prompt or len(modules_in(folder)) > 1 or activation_of(folder) not in activations


class ClassifierScorer(TaskScorer[Classifier]):
    """A scorer whose `decisions` are a classifier's logits."""

    @property
    def info(self) -> ScorerInfo:
        return ScorerInfo(self.model.FAMILY, self.model.labels, self.model.is_multi_label)

    def decisions(self, texts: Sequence[Input]) -> np.ndarray:
        return self.model.distinct_outputs(texts)
