"""A causal language model split into its decoder and its head, whatever its architecture."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import linear

from msa_debias.core.names import BLANK, CAUSAL
from msa_debias.models.blanks import filled
from msa_debias.models.dimensions import body_of, opening_of, text_config
from msa_debias.models.grid import Grid, on_device
from msa_debias.models.language_model import OTHER_WIRING, LanguageModel, Term
from msa_debias.models.prefixes import LONGEST_LINE, Lines, in_order
from msa_debias.models.tokens import Tokens

WORDS_PER_CAST = 8192


@dataclass(frozen=True)
class CausalLM(LanguageModel):
    FAMILY = CAUSAL

    def _fault(self) -> str | None:
        if self.opening is None:
            return "has no token that begins or ends a text. Give its tokenizer a `bos_token`."
        if not (self._head_is_linear or self._splits_in_two(super().head)) or self._looks_ahead():
            return (
                f"is a {self.network.config.model_type} model, which is not a decoder with one "
                "state for each token and a head on top. Use another model."
            )
        return None

    @cached_property
    def opening(self) -> int | None:
        """The token in front of every text. It takes the first position's outsized state."""
        return opening_of(self.network, self.tokenizer)

    def tokenize(self, texts: Sequence[str]) -> Tokens:
        return Tokens.of_texts(self.tokenizer, texts, self.max_tokens, opening=self.opening)

    def _layers(self, tokens: Tokens, at: np.ndarray, *, every_layer: bool) -> list[Tensor]:
        # What follows a sentence's last position of interest cannot matter.
        last = np.full(len(tokens.lengths), -1)
        last[tokens.sentence_of[at]] = at
        needed = np.arange(len(tokens.ids)) <= last[tokens.sentence_of]
        tokens, at = tokens.where(needed), np.cumsum(needed)[at] - 1
        is_shared = tokens.lengths.max() <= LONGEST_LINE and not self.network.training
        if is_shared and self._takes_a_tree:
            return self._as_a_tree(tokens, at, every_layer)
        return self._padded(tokens, at, every_layer)

    def _padded(self, tokens: Tokens, at: np.ndarray, every_layer: bool) -> list[Tensor]:
        """On the right, where no token sees it. So it needs no mask and no token of its own."""
        grid = Grid.of(tokens.lengths[tokens.lengths > 0], self.device)
        ids = grid.pad(on_device(tokens.ids, self.device))
        cells = grid.cell_of_row.index_select(0, on_device(at, self.device))
        return self._run(cells, every_layer, input_ids=ids, attention_mask=torch.ones_like(ids))

    def _as_a_tree(self, tokens: Tokens, at: np.ndarray, every_layer: bool) -> list[Tensor]:
        lines, dtype = Lines.of(tokens.split()), self.network.dtype
        hidden = ~on_device(lines.visible()[:, None], self.device)
        return self._run(
            on_device(lines.cells[at], self.device),
            every_layer,
            input_ids=on_device(lines.ids, self.device),
            position_ids=on_device(lines.places, self.device),
            attention_mask=hidden.to(dtype) * torch.finfo(dtype).min,
        )

    def _whole(self, ids: Tensor) -> Any:
        return self.network(input_ids=ids, use_cache=False)

    def _run(self, cells: Tensor, every_layer: bool, **inputs: Any) -> list[Tensor]:
        output = body_of(self.network)(**inputs, use_cache=False, output_hidden_states=every_layer)
        last = output.last_hidden_state
        inner = output.hidden_states[1:-1] if every_layer else []
        layers = [*(layer for layer in inner if layer.shape == last.shape), last]
        return [layer.flatten(0, 1).to(self.device).index_select(0, cells) for layer in layers]

    @cached_property
    @torch.no_grad()
    def _takes_a_tree(self) -> bool:
        """Not if it is recurrent, or takes positions or a window from the order of its input."""
        config = text_config(self.network)
        windows = (
            getattr(config, key, None)
            for key in ("sliding_window", "window_size", "attention_chunk_size")
        )
        if any(isinstance(window, int) and 0 < window < LONGEST_LINE for window in windows):
            return False
        if "position_ids" not in inspect.signature(body_of(self.network).forward).parameters:
            return False
        tokens = self.tokenize(["We all walked home through the rain.", "We know why.", "No."])
        at = np.arange(len(tokens.ids))
        try:
            ours, plain = (run(tokens, at, False)[0] for run in (self._as_a_tree, self._padded))
        except OTHER_WIRING:
            return False
        gaps = (ours - plain).float().norm(dim=1) / plain.float().norm(dim=1)
        return bool(gaps.max() < (0.05 if self.is_rounded else 1e-4))

    @torch.no_grad()
    def _looks_ahead(self) -> bool:
        tokens = self.tokenize(["We know why.", "We all walked home."])
        first, second = self._padded(tokens, tokens.starts + 1, False)[0]
        return not self.is_close(first, second)

    @cached_property
    def _head_is_linear(self) -> bool:
        """Some also scale or cap the logits, or first transform the state."""
        return self._splits_in_two(self._linear_head)

    def _linear_head(self, states: Tensor) -> Tensor:
        head = self.network.get_output_embeddings()
        states = states.to(head.weight.device)
        if head.weight.dtype == torch.float32:
            logits: Tensor = head(states)
            return logits.to(self.device)
        # GPT-2's logits lie near -100, where bfloat16 moves in steps of a half.
        parts = [linear(states, part.float()) for part in head.weight.split(WORDS_PER_CAST)]
        return (torch.cat(parts, dim=1) + (0 if head.bias is None else head.bias)).to(self.device)

    def head(self, states: Tensor) -> Tensor:
        return self._linear_head(states) if self._head_is_linear else super().head(states)

    def frozen_head(self) -> Callable[[Tensor], Tensor]:
        if not (self.bfloat16 and self._head_is_linear):
            return self.head
        head = self.network.get_output_embeddings()
        # Without what all words share, the logits are small enough for bfloat16.
        centred = (head.weight - head.weight.mean(dim=0)).detach().to(self.device, torch.bfloat16)
        bias = 0 if head.bias is None else head.bias.detach().to(self.device)
        return lambda states: linear(states.bfloat16(), centred).float() + bias

    def batches(self, tokens: Tokens, sentences: np.ndarray, budget: int) -> list[np.ndarray]:
        """Those that begin alike go together, and what they share is counted once."""
        is_short = (tokens.lengths[sentences] <= LONGEST_LINE) & self._takes_a_tree
        short, ids = sentences[is_short], tokens.select(sentences[is_short]).split()
        batches: list[list[int]] = [[]]
        size = 0
        for number, shared in in_order(ids):
            size += len(ids[number]) - shared
            if size > budget and batches[-1]:
                batches.append([])
                size = len(ids[number])
            batches[-1].append(number)
        groups = [
            *(short[one] for one in batches),
            *super().batches(tokens, sentences[~is_short], budget),
        ]
        return [group for group in groups if len(group)]

    def predicting(self, tokens: Tokens, at: np.ndarray) -> tuple[Tokens, np.ndarray]:
        return tokens, at - 1

    def summing_up(self, tokens: Tokens) -> np.ndarray:
        return np.flatnonzero(tokens.places > 0)

    def blanks(self, texts: Sequence[str]) -> tuple[Tokens, np.ndarray]:
        """Each text's first blank, as nothing after it can be seen."""
        sentences = filled(self, [(text, BLANK) for text in texts])
        tokens = Tokens.of_ids([one.ids[: one.gaps[0].start] for one in sentences])
        return tokens, tokens.starts + tokens.lengths - 1

    def training_loss(self, tokens: Tokens, rate: float, seeds: Sequence[Sequence[int]]) -> Term:
        """Every piece is predicted, and none is hidden."""
        at = np.flatnonzero(tokens.places > 0)
        return Term(tokens, at - 1, lambda states: self.cross_entropy(states[-1], tokens.ids[at]))
