"""Tag the words of segments with the lower layers of the base model and our adapter.

A first head, the gate, reads the words after two layers. Most segments plainly have no name, and
end there. The others run through the remaining layers to the head that decides.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import peft
import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from transformers import AutoModelForTokenClassification

from msa_debias.data.text.words import Span
from msa_debias.models.checkpoints.pretrained import Architecture, pretrained
from msa_debias.models.device import TOKENS_PER_BATCH, inference
from msa_debias.models.networks.architectures import DISTILBERT_LAYER, Layer
from msa_debias.models.networks.encoders import run_layer
from msa_debias.models.networks.grid import Grid, on_device
from msa_debias.models.networks.tokens import Tokens, by_length
from msa_debias.models.tagger.segments import (
    BEGINS,
    CONTINUES,
    OUTSIDE,
    TAGS,
    Word,
    spans_of,
    words_of,
)

BASE = Architecture(AutoModelForTokenClassification, "a tagger", "a tagger's head")
ADAPTER = Path(__file__).with_name("adapter.safetensors")
ADAPTER_RANK = 16
LAYERS = 4
LAYERS_BELOW_THE_GATE = 2
GATE_THRESHOLD = 0.02
"""A segment passes the gate if one of its words has this probability of being in a name."""
NAME_THRESHOLD = 0.5
TOKENS_PER_WORD = 6
SEGMENTS_PER_CALL = 4096


class NameNetwork(nn.Module):
    """The base model's embeddings and lower layers, with the gate and the head."""

    def __init__(self, base: Any, tokenizer: Any) -> None:
        super().__init__()
        self.tokenizer = tokenizer
        self.attention_heads = base.config.n_heads
        self.embeddings = base.distilbert.embeddings
        self.layers = base.distilbert.transformer.layer[:LAYERS]
        self.gate = nn.Linear(base.config.dim, len(TAGS))
        self.head = nn.Linear(base.config.dim, len(TAGS))

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device

    def find_names(self, segments: Sequence[str]) -> list[list[Span]]:
        """Return the spans of the names in each segment."""
        found: list[list[Span]] = [[] for _ in segments]
        for offset in range(0, len(segments), SEGMENTS_PER_CALL):
            words = [words_of(text) for text in segments[offset : offset + SEGMENTS_PER_CALL]]
            tokens = self.tokenize(words)
            for batch in by_length(tokens.lengths, TOKENS_PER_BATCH[self.device.type]):
                with inference(self.device):
                    _, logits = self(tokens.select(batch))
                is_name = _name_probability(logits) >= NAME_THRESHOLD
                begins = logits[:, BEGINS] > logits[:, CONTINUES]
                tags = torch.where(begins, BEGINS, CONTINUES).where(is_name, OUTSIDE).cpu()
                rows = tags.split([len(words[index]) for index in batch])
                for index, row in zip(batch, rows, strict=True):
                    found[offset + index] = spans_of(words[index], row.tolist())
        return found

    def tokenize(self, segments: Sequence[Sequence[Word]]) -> Tokens:
        """Tokenise segments' words. Only a word's first token has a span, and gets its tag."""
        tokenizer = self.tokenizer
        opening, closing = tokenizer.cls_token_id, tokenizer.sep_token_id
        spellings = list({word.spelling for words in segments for word in words})
        encoded = tokenizer(spellings, add_special_tokens=False)["input_ids"]
        ids_of = dict(zip(spellings, encoded, strict=True))
        all_ids, all_offsets = [], []
        for words in segments:
            ids, offsets = [opening], [(0, 0)]
            for start, end, spelling in words:
                word_ids = ids_of[spelling][:TOKENS_PER_WORD] or [tokenizer.unk_token_id]
                ids += word_ids
                offsets += [(start, end)] + [(0, 0)] * (len(word_ids) - 1)
            all_ids.append([*ids, closing])
            all_offsets.append([*offsets, (0, 0)])
        return Tokens.of_ids(all_ids, all_offsets)

    def forward(self, tokens: Tokens) -> tuple[Tensor, Tensor]:
        """Return each word's logits at the gate, and at the last head that its segment reached."""
        device = self.device
        grid = Grid.of(tokens.lengths, device)
        states = grid.unpad(self.embeddings(grid.pad(on_device(tokens.ids, device))))
        states = self._run(self.layers[:LAYERS_BELOW_THE_GATE], states, tokens)
        at_gate = self.gate(states[on_device(tokens.in_a_word, device)])

        segment_of_word = tokens.sentence_of[tokens.in_a_word]
        may_be_name = (_name_probability(at_gate) >= GATE_THRESHOLD).cpu().numpy()
        passed = np.unique(segment_of_word[may_be_name])
        if not len(passed):
            return at_gate, at_gate
        kept = tokens.select(passed)
        states = states[on_device(tokens.positions(passed), device)]
        states = self._run(self.layers[LAYERS_BELOW_THE_GATE:], states, kept)
        at_head = self.head(states[on_device(kept.in_a_word, device)])
        return at_gate, at_gate.index_put(
            (on_device(np.isin(segment_of_word, passed), device),), at_head
        )

    def _run(self, blocks: Sequence[nn.Module], states: Tensor, tokens: Tokens) -> Tensor:
        grid = Grid.of(tokens.lengths, self.device)
        for block in blocks:
            layer = Layer(*DISTILBERT_LAYER(block))
            states = run_layer(layer, self.attention_heads, states, grid, states, grid)
        return states


def _name_probability(logits: Tensor) -> Tensor:
    return 1 - logits.softmax(-1)[:, OUTSIDE]


def with_new_adapter(folder: Path) -> Any:
    """Load the base model from its folder, and give it an untrained adapter and heads."""
    base, tokenizer, _ = pretrained(folder, BASE, torch.device("cpu"))
    config = peft.LoraConfig(
        r=ADAPTER_RANK,
        lora_alpha=ADAPTER_RANK,
        target_modules=r"layers\..*(_lin|lin\d)",
        modules_to_save=["gate", "head"],
    )
    return peft.get_peft_model(NameNetwork(base, tokenizer), config).eval()


def load_network(folder: Path, device: torch.device | str, adapter: Path = ADAPTER) -> NameNetwork:
    """Load the base model from its folder, and merge the adapter into it."""
    # Making the adapter draws random numbers, which must not shift a seeded run.
    with torch.random.fork_rng(devices=[]):
        adapted = with_new_adapter(folder)
    peft.set_peft_model_state_dict(adapted, load_file(adapter))
    network: NameNetwork = adapted.merge_and_unload()
    return network.to(device)
