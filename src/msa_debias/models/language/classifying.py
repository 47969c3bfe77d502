"""Fine-tune a copy of a model as a classifier, with any eraser between it and its new head."""

import copy
import tempfile
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
import transformers
from torch import Tensor

from msa_debias.core.eraser import Eraser
from msa_debias.core.errors import InputError
from msa_debias.core.names import CAUSAL
from msa_debias.models.device import attention_for_any_shape, gains_from_bfloat16, memory_limited_by
from msa_debias.models.language.language_model import LanguageModel
from msa_debias.models.networks.architectures import body_of
from msa_debias.models.scorer import Task


class _OnOneGpu(transformers.TrainingArguments):  # type: ignore[misc]
    """Training arguments that use one GPU. With several, the trainer would multiply the batch."""

    @property
    def n_gpu(self) -> int:
        return int(min(super().n_gpu, 1))


def classified(model: LanguageModel, eraser: Eraser | None, task: Task) -> np.ndarray:
    """Fine-tune a classifier on the task, and return its labels for the unseen examples."""
    transformers.set_seed(task.seed)
    tokenizer = copy.deepcopy(model.tokenizer)
    tokenizer.pad_token = tokenizer.pad_token or tokenizer.eos_token
    tokenizer.padding_side = "right"
    network = classifier(model, eraser, labels=max(task.labels) + 1, padding=tokenizer.pad_token_id)
    rows = _encoded(model, task.examples, task.max_tokens)
    limit = memory_limited_by("settings.glue.batch_size", task.batch_size, is_harmless=False)
    with tempfile.TemporaryDirectory() as folder, limit, attention_for_any_shape():
        arguments = _OnOneGpu(
            folder,
            num_train_epochs=task.epochs,
            learning_rate=task.learning_rate,
            per_device_train_batch_size=task.batch_size,
            per_device_eval_batch_size=task.batch_size,
            seed=task.seed,
            use_cpu=model.device.type == "cpu",
            bf16=task.mixed_precision and gains_from_bfloat16(model.device),
            save_strategy="no",
            report_to="none",
            disable_tqdm=True,
        )
        trainer = transformers.Trainer(
            network,
            arguments,
            transformers.DataCollatorWithPadding(tokenizer),
            [{**row, "label": int(label)} for row, label in zip(rows, task.labels, strict=True)],
        )
        # It would print to standard output, which may be a command's JSON.
        trainer.remove_callback(transformers.PrinterCallback)
        trainer.train()
        logits = trainer.predict(_encoded(model, task.unseen, task.max_tokens)).predictions
    return np.asarray(np.argmax(logits, axis=-1))


def classifier(model: LanguageModel, eraser: Eraser | None, *, labels: int, padding: int) -> Any:
    """Build a classifier on a copy of the model's layers.

    Its head is new, and so is any pooler, which a masked model's checkpoint need not have.
    """
    config = copy.deepcopy(model.network.config)
    config.num_labels, config.auto_map = labels, {}
    for part in (config, config.get_text_config()):
        part.pad_token_id, part.use_cache = padding, False
    try:
        network = transformers.AutoModelForSequenceClassification.from_config(
            config, dtype=torch.float32
        )
    except ValueError:
        raise InputError(
            f"Transformers has no classifier for {config.model_type} models. Leave `glue` out."
        ) from None
    body_of(network).load_state_dict(body_of(model.network).state_dict(), strict=False)
    if eraser is None:
        return network
    factors = [torch.tensor(factor).float() for factor in (eraser.read, eraser.write, eraser.shift)]

    def erased(states: Tensor) -> Tensor:
        read, write, shift = (factor.to(states.device) for factor in factors)
        # Rounding would leave some of what is erased, for the head to learn from.
        with torch.autocast(states.device.type, enabled=False):
            return states.float() - states.float() @ read @ write.T + shift

    def after_the_layers(_module: object, _inputs: object, output: Any) -> None:
        output.last_hidden_state = erased(output.last_hidden_state)

    if (pooler := getattr(body_of(network), "pooler", None)) is not None:
        pooler.register_forward_pre_hook(lambda _, inputs: erased(inputs[0]))
    body_of(network).register_forward_hook(after_the_layers)
    return network


def _encoded(model: LanguageModel, examples: Sequence[Sequence[str]], limit: int) -> list[Any]:
    """Tokenise each example to at most `limit` tokens."""
    limit = min(limit, model.max_tokens)
    if model.FAMILY == CAUSAL:
        opening = model.tokenize([""]).split()[0]
        return [{"input_ids": _joined(model, opening, texts, limit)} for texts in examples]
    return [dict(model.tokenizer(*texts, truncation=True, max_length=limit)) for texts in examples]


def _joined(
    model: LanguageModel, opening: Sequence[int], texts: Sequence[str], limit: int
) -> list[int]:
    """Tokenise the texts as one line each. As in a masked model's pairs, the longer one is cut."""
    encoded = model.tokenizer(
        "\n".join(texts), add_special_tokens=False, return_offsets_mapping=True
    )
    first_length = sum(end <= len(texts[0]) for _, end in encoded["offset_mapping"])
    first, second = encoded["input_ids"][:first_length], encoded["input_ids"][first_length:]
    while len(opening) + len(first) + len(second) > limit and (first or second):
        max(first, second, key=len).pop()
    return [*opening, *first, *second]
