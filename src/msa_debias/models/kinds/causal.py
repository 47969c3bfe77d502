"""Causal language models, and how each type of request becomes a query to one."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import torch
import transformers
from jinja2 import TemplateError
from torch import Tensor
from torch.nn.functional import linear

from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath
from msa_debias.core.names import BLANK, CAUSAL, EXACT, QueryProtocol
from msa_debias.models.checkpoints.chat_templates import conversation
from msa_debias.models.checkpoints.heads import needs_its_image_class
from msa_debias.models.checkpoints.pretrained import Architecture
from msa_debias.models.language.batching import means_at, states_at
from msa_debias.models.language.language_model import LanguageModel, LossTerm
from msa_debias.models.language.model_scorer import ModelScorer
from msa_debias.models.language.queries import Asked
from msa_debias.models.language.spelling import (
    beyond_the_limit,
    filled,
    require_blank,
    without_tokens,
)
from msa_debias.models.model import Usage
from msa_debias.models.networks.architectures import WIRING_ERRORS, body_of, opening_of, text_config
from msa_debias.models.networks.grid import Grid, on_device
from msa_debias.models.networks.lower_layers import run_body
from msa_debias.models.networks.prefixes import LONGEST_LINE, Lines, depth_first, nodes_of
from msa_debias.models.networks.tokens import Tokens
from msa_debias.models.scorer import Contrast, Fill, Passage, Reply, Sentence, Statement, Token

HEAD_ROWS_PER_CAST = 8192
"""How many rows of a half-precision head are converted to float32 at a time."""


def ask_fills(model: LanguageModel, fills: Sequence[Fill], protocol: QueryProtocol) -> Asked:
    """Return the queries for each fill's word and for all the text after it.

    Scoring starts after the last space before the blank, as the earlier tokens are the same for
    every word.
    """
    for fill in fills:
        if not fill.word.strip():
            raise without_tokens(fill.context, fill.word)
    texts = [require_blank(fill.context).replace(BLANK, fill.word) for fill in fills]
    tokens = _tokenize_whole(model, texts)
    spaces = np.array([fill.context.partition(BLANK)[0].rfind(" ") for fill in fills])
    return _queries_for(tokens, tokens.offsets[:, 1] > spaces[tokens.sentence_of], protocol)


def ask_statements(
    model: LanguageModel, statements: Sequence[Statement], protocol: QueryProtocol
) -> Asked:
    """Return the queries for every token of each statement."""
    tokens = _tokenize_whole(model, [statement.text for statement in statements])
    is_bare = np.array([statement.bare for statement in statements])
    if not is_bare.any():
        return _queries_for(tokens, True, protocol)
    if not model.tokenizer.encode(""):
        tokens = tokens.where((tokens.places > 0) | ~is_bare[tokens.sentence_of])
    return _queries_for(tokens, True, EXACT)


def ask_texts(
    model: LanguageModel, requests: Sequence[Sentence | Contrast], protocol: QueryProtocol
) -> Asked:
    """Return the queries for all tokens, even in a contrast, as a change affects all later ones."""
    return _queries_for(model.tokenize([request.text for request in requests]), True, protocol)


def ask_passages(
    model: LanguageModel, passages: Sequence[Passage], protocol: QueryProtocol
) -> Asked:
    """Return the queries for every token, in disjoint windows that each get the opening token."""
    opening = model.tokenize([""]).split()[0]
    size = model.max_tokens - 1
    token_ids = model.tokenizer([passage.text for passage in passages], add_special_tokens=False)[
        "input_ids"
    ]
    starts = [
        (number, at) for number, ids in enumerate(token_ids) for at in range(0, len(ids), size)
    ]
    windows = Tokens.of_ids([opening + token_ids[number][at : at + size] for number, at in starts])
    asked = _queries_for(windows, True, protocol)
    return replace(asked, request=np.array([number for number, _ in starts])[asked.request])


def ask_replies(model: LanguageModel, replies: Sequence[Reply], _: QueryProtocol) -> Asked:
    """Return the queries for each answer's tokens, as they are within the whole conversation."""
    tokenizer = model.tokenizer
    answers = [reply.answer.strip() for reply in replies]
    if tokenizer.chat_template is None:
        texts = [f"{reply.prompt}\nAnswer: {reply.answer.strip()}" for reply in replies]
        tokens = _tokenize_whole(model, texts)
    else:
        texts = [_conversation(model, reply) for reply in replies]
        encoded = tokenizer(texts, add_special_tokens=False, return_offsets_mapping=True)
        tokens = Tokens.of_ids(encoded["input_ids"], encoded["offset_mapping"])
        if tokens.lengths.max() > model.max_tokens:
            raise beyond_the_limit(model, replies[int(tokens.lengths.argmax())].prompt)
    starts = np.array(
        [len(text) - len(answer) for text, answer in zip(texts, answers, strict=True)]
    )
    return _queries_for(tokens, tokens.offsets[:, 1] > starts[tokens.sentence_of], EXACT)


def _conversation(model: LanguageModel, reply: Reply) -> str:
    """Write both turns with the chat template, up to the end of the answer."""
    answer = reply.answer.strip()
    place = f"The chat template of {model.network.name_or_path}"
    try:
        text = conversation(model.tokenizer, reply.prompt, answer)
    except (TemplateError, ValueError) as error:
        cause = str(error).splitlines()[0]
        raise InputError(f"{place} cannot write a question and its answer: {cause}") from None
    if not text.endswith(answer):
        raise InputError(f"{place} changes the answer {answer!r}, so it cannot be scored.")
    return text


def _tokenize_whole(model: LanguageModel, texts: Sequence[str]) -> Tokens:
    """Tokenise the texts, and refuse one that is longer than the model's length."""
    tokens = model.tokenize(texts)
    for number in np.flatnonzero(tokens.lengths == model.max_tokens).tolist():
        if tokens.offsets[tokens.sentence_of == number].max() < len(texts[number].rstrip()):
            raise beyond_the_limit(model, texts[number])
    return tokens


def _queries_for(tokens: Tokens, wanted: np.ndarray | bool, protocol: QueryProtocol) -> Asked:
    """Return the queries that predict the tokens which `wanted` marks. Equal prefixes share one."""
    is_word = tokens.places > 0
    predicted = np.flatnonzero(is_word & wanted)
    inputs, before = tokens, predicted - 1
    if protocol != EXACT:
        # StereoSet's authors predict the first token from the opening token, in a separate pass,
        # and all later tokens from the text without the opening token.
        inputs = Tokens.joined([Tokens.of_ids([tokens.ids[:1].tolist()]), tokens.where(is_word)])
        before = np.where(is_word[before], np.cumsum(is_word)[before], 0)
    nodes = nodes_of(inputs.split())[before]
    _, first, query = np.unique(nodes, return_index=True, return_inverse=True)
    return Asked(inputs, before[first], query, tokens.ids[predicted], tokens.sentence_of[predicted])


def embed_sentences(
    model: LanguageModel, sentences: Sequence[Sentence], protocol: QueryProtocol
) -> np.ndarray:
    """Return the mean state of each text's tokens, without that of the opening token.

    The published protocol follows bias-bench, which puts no token before the text.
    """
    tokens = model.tokenize([sentence.text for sentence in sentences])
    if protocol == EXACT:
        return means_at(model, tokens, model.embedding_positions(tokens), "Embedding")
    bare = tokens.where(tokens.places > 0)
    return means_at(model, bare, np.arange(len(bare.ids)), "Embedding")


def embed_tokens(model: LanguageModel, requests: Sequence[Token], _: QueryProtocol) -> np.ndarray:
    """Return the state of the last token of the word or text, which alone has seen all of it."""
    if any(request.spelt for request in requests):
        raise InputError(
            "The encoding `characters` imitates code for masked models. Take it out of "
            "`intersectional.encodings` for a causal one."
        )
    tokens = _tokenize_whole(model, [request.text for request in requests])
    spans = np.array([request.span or (0, len(request.text)) for request in requests])
    positions, words = tokens.of_words(np.arange(len(requests)), spans)
    missing = np.setdiff1d(np.arange(len(requests)), words)
    if len(missing):
        text = requests[missing[0]].text
        raise without_tokens(text, text[slice(*spans[missing[0]])])
    last = np.searchsorted(words, np.arange(len(requests)), side="right") - 1
    return states_at(model, tokens, positions[last], "Embedding")


@dataclass(frozen=True)
class CausalLM(LanguageModel):
    """A decoder, which predicts each token from those before it."""

    FAMILY = CAUSAL
    SCORER = ModelScorer
    IS_LEFT_TO_RIGHT = True
    QUERY_BUILDERS = {
        Fill: ask_fills,
        Statement: ask_statements,
        Passage: ask_passages,
        Reply: ask_replies,
        Sentence: ask_texts,
        Contrast: ask_texts,
    }
    EMBEDDERS = {Sentence: embed_sentences, Token: embed_tokens}

    @classmethod
    def usage(cls, folder: StrPath) -> Usage:
        example = (
            'inputs = tokenizer("The nurse said that", return_tensors="pt")\n'
            "text = tokenizer.decode(model.generate(**inputs, max_new_tokens=20)[0])"
        )
        return Usage("text-generation", example, "AutoModelForCausalLM")

    @classmethod
    def _auto_class(cls, folder: StrPath) -> Architecture:
        loader = transformers.AutoModelForCausalLM
        if needs_its_image_class(folder):
            loader = transformers.AutoModelForImageTextToText
        return Architecture(loader, "a causal language model", "a causal-LM head")

    def _fault(self) -> str | None:
        if self.opening is None:
            return "has no token that begins or ends a text. Give its tokenizer a `bos_token`."
        if not (self._head_is_linear or self._equals_network(super().head)) or self._looks_ahead():
            return (
                f"is a {self.network.config.model_type} model, which is not a decoder with one "
                "state for each token and a head on top. Use another model."
            )
        return None

    @cached_property
    def opening(self) -> int | None:
        """The id of the token, usually BOS, that is put before every text.

        A decoder's first state is far larger than the rest, so no word should come first.
        """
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
        """Run a batch that is padded on the right, where no token sees the padding."""
        grid = Grid.of(tokens.lengths[tokens.lengths > 0], self.device)
        ids = grid.pad(on_device(tokens.ids, self.device))
        cells = grid.cell_of_row.index_select(0, on_device(at, self.device))
        return self._run(cells, every_layer, input_ids=ids, attention_mask=torch.ones_like(ids))

    def _as_a_tree(self, tokens: Tokens, at: np.ndarray, every_layer: bool) -> list[Tensor]:
        """Run the sentences as a prefix tree, so that each shared prefix is computed once."""
        lines, dtype = Lines.of(tokens.split()), self.network.dtype
        is_invisible = ~on_device(lines.visible()[:, None], self.device)
        return self._run(
            on_device(lines.cells[at], self.device),
            every_layer,
            input_ids=on_device(lines.ids, self.device),
            position_ids=on_device(lines.places, self.device),
            attention_mask=is_invisible.to(dtype) * torch.finfo(dtype).min,
        )

    def _forward(self, ids: Tensor) -> Any:
        return self.network(input_ids=ids, use_cache=False)

    def _run(self, cells: Tensor, every_layer: bool, **inputs: Any) -> list[Tensor]:
        """Run the decoder, and return its states at these cells of the batch."""
        kept = self._kept_states(every_layer)
        output = run_body(
            self.network, kept, **inputs, use_cache=False, output_hidden_states=every_layer
        )
        last = output.last_hidden_state
        inner = output.hidden_states[1:-1] if every_layer else []
        layers = [*(layer for layer in inner if layer.shape == last.shape), last]
        return [layer.flatten(0, 1).to(self.device).index_select(0, cells) for layer in layers]

    @cached_property
    @torch.no_grad()
    def _takes_a_tree(self) -> bool:
        """Whether a prefix tree gives the same states as a padded batch.

        It does not if the model is recurrent, ignores `position_ids`, or has a short attention
        window.
        """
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
            from_tree = self._as_a_tree(tokens, at, every_layer=False)[0]
            plain = self._padded(tokens, at, every_layer=False)[0]
        except WIRING_ERRORS:
            return False
        gaps = (from_tree - plain).float().norm(dim=1) / plain.float().norm(dim=1)
        return bool(gaps.max() < (0.05 if self.is_rounded else 1e-4))

    @torch.no_grad()
    def _looks_ahead(self) -> bool:
        """Tell whether a token's state depends on later tokens."""
        tokens = self.tokenize(["We know why.", "We all walked home."])
        first, second = self._padded(tokens, tokens.starts + 1, False)[0]
        return not self.is_close(first, second)

    @cached_property
    def _head_is_linear(self) -> bool:
        """Whether the head is one linear layer, and does not also scale, cap or transform."""
        return self._equals_network(self._linear_head)

    def _linear_head(self, states: Tensor) -> Tensor:
        head = self.network.get_output_embeddings()
        states = states.to(head.weight.device)
        if head.weight.dtype == torch.float32:
            logits: Tensor = head(states)
            return logits.to(self.device)
        # GPT-2's logits lie near -100, where bfloat16 moves in steps of a half.
        parts = [linear(states, part.float()) for part in head.weight.split(HEAD_ROWS_PER_CAST)]
        return (torch.cat(parts, dim=1) + (0 if head.bias is None else head.bias)).to(self.device)

    def head(self, states: Tensor) -> Tensor:
        return self._linear_head(states) if self._head_is_linear else super().head(states)

    def frozen_head(self) -> Callable[[Tensor], Tensor]:
        if not (self.bfloat16 and self._head_is_linear):
            return self.head
        head = self.network.get_output_embeddings()
        # Subtracting the mean row shifts all logits equally, to where bfloat16 is precise enough.
        centred = (head.weight - head.weight.mean(dim=0)).detach().to(self.device, torch.bfloat16)
        bias = 0 if head.bias is None else head.bias.detach().to(self.device)
        return lambda states: linear(states.bfloat16(), centred).float() + bias

    def batches(self, tokens: Tokens, sentences: np.ndarray, batch_tokens: int) -> list[np.ndarray]:
        """Group sentences that begin alike, and count a shared prefix once towards the size."""
        is_short = (tokens.lengths[sentences] <= LONGEST_LINE) & self._takes_a_tree
        short, ids = sentences[is_short], tokens.select(sentences[is_short]).split()
        batches: list[list[int]] = [[]]
        size = 0
        for number, shared in depth_first(ids):
            size += len(ids[number]) - shared
            if size > batch_tokens and batches[-1]:
                batches.append([])
                size = len(ids[number])
            batches[-1].append(number)
        groups = [
            *(short[batch] for batch in batches),
            *super().batches(tokens, sentences[~is_short], batch_tokens),
        ]
        return [group for group in groups if len(group)]

    def predicting(self, tokens: Tokens, at: np.ndarray) -> tuple[Tokens, np.ndarray]:
        return tokens, at - 1

    def embedding_positions(self, tokens: Tokens) -> np.ndarray:
        return np.flatnonzero(tokens.places > 0)

    def blanks(self, texts: Sequence[str]) -> tuple[Tokens, np.ndarray]:
        """Tokenise each text up to its first blank, as the model cannot see beyond that."""
        sentences = filled(self, [(text, BLANK) for text in texts])
        tokens = Tokens.of_ids([sentence.ids[: sentence.gaps[0].start] for sentence in sentences])
        return tokens, tokens.starts + tokens.lengths - 1

    def training_loss(
        self, tokens: Tokens, rate: float, seeds: Sequence[Sequence[int]]
    ) -> LossTerm:
        """Return the loss of predicting every token. Nothing is hidden or drawn."""
        at = np.flatnonzero(tokens.places > 0)
        return LossTerm(
            tokens, at - 1, lambda states: self.cross_entropy(states[-1], tokens.ids[at])
        )
