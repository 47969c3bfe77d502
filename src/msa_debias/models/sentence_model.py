"""A classifier or an embedding model: one output for a text, and no language head."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np
import torch
from torch import Tensor

from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath, atomic
from msa_debias.core.names import CLASSIFIER
from msa_debias.core.progress import progress
from msa_debias.core.reading import read_json
from msa_debias.models.device import attention_for_any_shape
from msa_debias.models.inference import inference
from msa_debias.models.pretrained import pretrained

TEXTS_PER_PASS, MAX_TOKENS = 64, 256
POOLING = "1_Pooling/config.json"
# What makes a folder a Sentence Transformer.
COMPANIONS = (
    "modules.json",
    "sentence_bert_config.json",
    "config_sentence_transformers.json",
    POOLING,
)


@dataclass(frozen=True)
class SentenceModel:
    network: Any
    tokenizer: Any
    kind: str
    folder: StrPath
    pools_first: bool = False
    """Whether an embedding is the first token's state, and not the mean of all."""
    bfloat16: bool = False

    @classmethod
    def load(cls, folder: StrPath, kind: str, device: torch.device) -> Self:
        pools_first = kind != CLASSIFIER and _pooling(folder) == "cls"
        network, tokenizer = pretrained(
            folder, kind, device, dtype="float32", spread=False, config={}
        )
        config = network.config
        if kind == CLASSIFIER and (config.num_labels < 2 or "multi" in (config.problem_type or "")):
            raise InputError(
                f"{folder} does not choose one label for a text. Debias the language model that "
                "it was made from, and fine-tune that."
            )
        if tokenizer.pad_token is None or config.is_encoder_decoder:
            raise InputError(
                f"{folder} is no encoder with a padding token. Debias the language model that it "
                "was made from, and fine-tune that."
            )
        return cls(network, tokenizer, kind, folder, pools_first)

    @property
    def labels(self) -> list[str]:
        names = self.network.config.id2label if self.kind == CLASSIFIER else {}
        return [names[number] for number in sorted(names)]

    def __call__(self, texts: Sequence[str]) -> tuple[Tensor, list[Tensor]]:
        """Centred logits or unit embeddings, and each text's last states."""
        device, limit = self.network.device, min(self.tokenizer.model_max_length, MAX_TOKENS)
        inputs = self.tokenizer(
            list(texts), padding=True, truncation=True, max_length=limit, return_tensors="pt"
        ).to(device)
        attention = attention_for_any_shape(plain=self.bfloat16 and device.type == "cpu")
        with attention, torch.autocast(device.type, torch.bfloat16, enabled=self.bfloat16):
            output = self.network(**inputs, output_hidden_states=True)
        mask = inputs["attention_mask"].bool()
        states = list(output.hidden_states[-1].float()[mask].split(mask.sum(dim=1).tolist()))
        if self.kind == CLASSIFIER:
            logits = output.logits.float()
            return logits - logits.mean(dim=1, keepdim=True), states
        pooled = torch.stack([one[0] if self.pools_first else one.mean(dim=0) for one in states])
        return torch.nn.functional.normalize(pooled), states

    def outputs(self, texts: Sequence[str]) -> np.ndarray:
        order = np.argsort([len(text) for text in texts], kind="stable")
        batches = np.split(order, range(TEXTS_PER_PASS, len(order), TEXTS_PER_PASS))
        with inference(self.network.device):
            counted = progress(batches, "Scoring", "batches")
            parts = [self([texts[at] for at in one])[0] for one in counted]
        outputs: np.ndarray = torch.cat(parts).cpu().numpy()[np.argsort(order)]
        return outputs

    def save(self, folder: StrPath) -> None:
        with atomic(folder) as draft:
            self.network.save_pretrained(draft)
            self.tokenizer.save_pretrained(draft)
            for name in (name for name in COMPANIONS if Path(self.folder, name).is_file()):
                (draft / name).parent.mkdir(exist_ok=True)
                shutil.copyfile(Path(self.folder, name), draft / name)


def _pooling(folder: StrPath) -> str:
    """A bare encoder's is the mean."""
    if not (listing := Path(folder, "modules.json")).is_file():
        return "mean"
    modules = {module["type"].rpartition(".")[2] for module in read_json(listing)}
    settings = read_json(Path(folder, POOLING)) if "Pooling" in modules else {}
    modes = (
        [settings.get("pooling_mode")]
        if "pooling_mode" in settings
        else [
            key.removeprefix("pooling_mode_").removesuffix("_tokens").removesuffix("_token")
            for key, is_on in settings.items()
            if key.startswith("pooling_mode_") and is_on
        ]
    )
    if modules - {"Transformer", "Pooling", "Normalize"} or modes not in (["mean"], ["cls"]):
        raise InputError(
            f"{listing}: only a Transformer with mean or CLS pooling can be debiased. Debias the "
            "language model that it was made from, and train the embeddings on that."
        )
    return str(modes[0])
