"""Tag the words of segments with the network."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor
from transformers import AutoModelForTokenClassification

from msa_debias.data.text.words import Span
from msa_debias.models.checkpoints.pretrained import Architecture, pretrained
from msa_debias.models.device import TOKENS_PER_BATCH, inference
from msa_debias.models.networks.architectures import DISTILBERT_LAYER, Layer
from msa_debias.models.networks.encoders import run_layer
from msa_debias.models.networks.grid import Grid, on_device
from msa_debias.models.networks.tokens import Tokens, by_length
from msa_debias.models.tagger.segments import BEGINS, CONTINUES, OUTSIDE, Word, spans_of, words_of

BASE = Architecture(AutoModelForTokenClassification, "a tagger", "a tagger's head")
TOKENS_PER_WORD = 6
SEGMENTS_PER_CALL = 4096


class NameNetwork:
    """The network and its tokenizer."""

    def __init__(self, network: Any, tokenizer: Any) -> None:
        self.network, self.tokenizer = network, tokenizer

    def find_names(self, segments: Sequence[str]) -> list[list[Span]]:
        """Return the spans of the names in each segment."""
        found: list[list[Span]] = [[] for _ in segments]
        device = self.network.device
        for offset in range(0, len(segments), SEGMENTS_PER_CALL):
            words = [words_of(text) for text in segments[offset : offset + SEGMENTS_PER_CALL]]
            tokens = self.tokenize(words)
            for batch in by_length(tokens.lengths, TOKENS_PER_BATCH[device.type]):
                with inference(device):
                    chances = self.logits(tokens.select(batch)).softmax(-1).cpu().numpy()
                tags = np.where(chances[:, BEGINS] > chances[:, CONTINUES], BEGINS, CONTINUES)
                tags[chances[:, BEGINS] + chances[:, CONTINUES] < 0.5] = OUTSIDE
                ends = np.cumsum([len(words[index]) for index in batch])
                for index, row in zip(batch, np.split(tags, ends[:-1]), strict=True):
                    found[offset + index] = spans_of(words[index], row.tolist())
        return found

    def tokenize(self, segments: Sequence[Sequence[Word]]) -> Tokens:
        """Tokenise segments' words. Only a word's first token has a span, and gets its tag."""
        tokenizer = self.tokenizer
        spellings = list({word.spelling for words in segments for word in words})
        encoded = tokenizer(spellings, add_special_tokens=False)["input_ids"]
        ids_of = dict(zip(spellings, encoded, strict=True))
        all_ids, all_offsets = [], []
        for words in segments:
            ids, offsets = [tokenizer.cls_token_id], [(0, 0)]
            for start, end, spelling in words:
                word_ids = ids_of[spelling][:TOKENS_PER_WORD] or [tokenizer.unk_token_id]
                ids += word_ids
                offsets += [(start, end)] + [(0, 0)] * (len(word_ids) - 1)
            all_ids.append([*ids, tokenizer.sep_token_id])
            all_offsets.append([*offsets, (0, 0)])
        return Tokens.of_ids(all_ids, all_offsets)

    def logits(self, tokens: Tokens) -> Tensor:
        """Return each word's logits."""
        body, device = self.network.distilbert, self.network.device
        grid = Grid.of(tokens.lengths, device)
        states = grid.unpad(body.embeddings(grid.pad(on_device(tokens.ids, device))))
        for block in body.transformer.layer:
            layer = Layer(*DISTILBERT_LAYER(block))
            states = run_layer(layer, body.config.n_heads, states, grid, states, grid)
        logits: Tensor = self.network.classifier(states[on_device(tokens.in_a_word, device)])
        return logits


def load_network(folder: Path, device: torch.device | str) -> NameNetwork:
    """Load the tagger from the folder of its base model."""
    network, tokenizer, _ = pretrained(folder, BASE, torch.device(device))
    return NameNetwork(network, tokenizer)
