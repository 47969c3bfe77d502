"""Masked language models, and how each type of request becomes a query with masks."""

import difflib
import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
import transformers
from torch import Tensor

from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath
from msa_debias.core.names import BLANK, EXACT, MASKED, QueryProtocol
from msa_debias.data.text.sampling import text_hash
from msa_debias.models.checkpoints.pretrained import Architecture, is_spread
from msa_debias.models.language.batching import sentence_means, states_at
from msa_debias.models.language.language_model import LanguageModel, LossTerm
from msa_debias.models.language.model_scorer import ModelScorer
from msa_debias.models.language.queries import Asked, Query
from msa_debias.models.language.spelling import (
    beyond_the_limit,
    filled,
    require_blank,
    without_tokens,
)
from msa_debias.models.model import Usage
from msa_debias.models.networks import encoders
from msa_debias.models.networks.architectures import (
    Parts,
    apply_parts,
    needs_lone_masks,
    parts_of,
)
from msa_debias.models.networks.tokens import Tokens
from msa_debias.models.scorer import Contrast, Fill, Sentence, Statement, Token

MASK_RATE = 0.15


def mlm_term(
    model: LanguageModel, tokens: Tokens, masked: np.ndarray, weights: np.ndarray | None = None
) -> LossTerm:
    """Return the masked-LM loss on the tokens that `masked` marks."""
    return LossTerm(
        tokens.with_id(model.tokenizer.mask_token_id, masked),
        np.flatnonzero(masked),
        lambda states: model.cross_entropy(states[-1], tokens.ids[masked], weights),
    )


def ask_fills(model: LanguageModel, fills: Sequence[Fill], protocol: QueryProtocol) -> Asked:
    """Return a query for each token of each word, with its earlier tokens shown and later cut."""
    pairs = [(fill.context, fill.word) for fill in fills]
    mask = model.tokenizer.mask_token
    for text in itertools.chain.from_iterable(pairs):
        if mask in text:
            raise InputError(f"The text {text!r} contains {mask}. Use {BLANK} alone.")
    build_queries = _exact_queries if protocol == EXACT else _published_queries
    return Asked.of(build_queries(model, pairs))


def _exact_queries(
    model: LanguageModel, fills: Sequence[tuple[str, str]]
) -> Iterator[tuple[Query, int, int]]:
    """Yield each token's query, id and request, from the tokens of the filled sentence."""
    mask = model.tokenizer.mask_token_id
    for number, sentence in enumerate(filled(model, fills)):
        for count, place in enumerate(sentence.gaps[0]):
            ids, _ = sentence.masked(mask, shown=count)
            yield (tuple(ids), place), sentence.ids[place], number


def _published_queries(
    model: LanguageModel, fills: Sequence[tuple[str, str]]
) -> Iterator[tuple[Query, int, int]]:
    """Yield each token's query, id and request, from texts with a mask, as StereoSet does."""
    steps = [list(queries(model.tokenizer, *fill)) for fill in fills]
    texts = list(dict.fromkeys(text for fill_steps in steps for text, _ in fill_steps))
    ids_of = dict(zip(texts, map(tuple, model.tokenize(texts).split()), strict=True))
    mask = model.tokenizer.mask_token_id
    for number, fill_steps in enumerate(steps):
        for text, token_id in fill_steps:
            if mask not in ids_of[text]:
                raise beyond_the_limit(model, text)
            yield (ids_of[text], ids_of[text].index(mask)), token_id, number


def queries(tokenizer: Any, context: str, fill: str) -> Iterator[tuple[str, int]]:
    """Yield, for each token of the fill, the text by which StereoSet asks for it, and its id."""
    # Byte-level tokenizers spell a word differently after a space. The others ignore the space.
    space = " " if require_blank(context).partition(BLANK)[0].endswith(" ") else ""
    if not (steps := _steps(tokenizer, space + fill)):
        raise without_tokens(context, fill)
    for opening, token_id in steps:
        yield context.replace(BLANK, opening), token_id


@lru_cache(maxsize=4096)
def _steps(tokenizer: Any, fill: str) -> list[tuple[str, int]]:
    """List each token's id, with a text of the earlier tokens followed by a mask."""
    token_ids = tokenizer.encode(fill, add_special_tokens=False)
    return [
        (tokenizer.decode(token_ids[:count]).lstrip() + tokenizer.mask_token, token_id)
        for count, token_id in enumerate(token_ids)
    ]


def ask_statements(
    model: LanguageModel, statements: Sequence[Statement], _: QueryProtocol
) -> Asked:
    """Return the queries for the pseudo-log-likelihood of Kauf & Ivanova (2023).

    Each token is masked together with the later tokens of its word.
    """
    encoded = model.tokenizer([statement.text for statement in statements])
    mask = model.tokenizer.mask_token_id
    reads = []
    for number, ids in enumerate(encoded["input_ids"]):
        if len(ids) > model.max_tokens:
            raise beyond_the_limit(model, statements[number].text)
        words = encoded.word_ids(number)
        for at, word in enumerate(words):
            if word is not None:
                count = words[at:].count(word)
                masked_ids = (*ids[:at], *[mask] * count, *ids[at + count :])
                reads.append(((masked_ids, at), ids[at], number))
    return Asked.of(reads)


def ask_sentences(model: LanguageModel, sentences: Sequence[Sentence], _: QueryProtocol) -> Asked:
    """Return the queries for a random share of each sentence's tokens, seeded by its text."""
    tokens = model.tokenize([sentence.text for sentence in sentences])
    masked = tokens.draw(MASK_RATE, [[text_hash(sentence.text, "masks")] for sentence in sentences])
    at = np.flatnonzero(masked)
    inputs, masks = tokens, at
    if needs_lone_masks(model.network):
        # A copy of its sentence for each mask.
        inputs = tokens.select(tokens.sentence_of[at])
        masks = inputs.starts + at - tokens.starts[tokens.sentence_of[at]]
    masked_inputs = inputs.with_id(model.tokenizer.mask_token_id, masks)
    return Asked(masked_inputs, masks, np.arange(len(at)), tokens.ids[at], tokens.sentence_of[at])


def ask_contrasts(model: LanguageModel, contrasts: Sequence[Contrast], _: QueryProtocol) -> Asked:
    """Return a query for each differing token, in which only that token is masked."""
    tokens = model.tokenize(
        [text for contrast in contrasts for text in (contrast.text, contrast.other)]
    )
    ids = tokens.split()
    reads = []
    for number, contrast in enumerate(contrasts):
        text_ids, other_ids = ids[2 * number : 2 * number + 2]
        if contrast.leads:
            differing = _differing(text_ids, other_ids)[0]
        else:
            differing = _differing(other_ids, text_ids)[1]
        reads += [(number, place) for place in differing]
    numbers, places = np.array(reads, dtype=np.int64).reshape(-1, 2).T
    copies = tokens.select(2 * numbers)
    at = copies.starts + places
    masked_copies = copies.with_id(model.tokenizer.mask_token_id, at)
    return Asked(masked_copies, at, np.arange(len(at)), copies.ids[at], numbers)


def _differing(first: list[int], second: list[int]) -> tuple[list[int], list[int]]:
    """Align two lists of ids, and return the positions in each at which they differ."""
    edits = [
        edit
        for edit in difflib.SequenceMatcher(None, first, second).get_opcodes()
        if edit[0] != "equal"
    ]
    return (
        [place for _, start, end, _, _ in edits for place in range(start, end)],
        [place for _, _, _, start, end in edits for place in range(start, end)],
    )


def embed_sentences(
    model: LanguageModel, sentences: Sequence[Sentence], _: QueryProtocol
) -> np.ndarray:
    """Return the mean state of each text's tokens, including its special tokens."""
    return sentence_means(model, [sentence.text for sentence in sentences], "Embedding")


def embed_tokens(model: LanguageModel, requests: Sequence[Token], _: QueryProtocol) -> np.ndarray:
    """Return the state of the first token of each word or text."""
    asked = Asked.of((token_query(model.tokenizer, request), 0, 0) for request in requests)
    if len(longest := max(asked.tokens.split(), key=len)) > model.max_tokens:
        raise InputError(
            f"The test sentence that starts {model.tokenizer.decode(longest[:20])!r} is longer "
            f"than the model's {model.max_tokens} tokens. Shorten it."
        )
    return states_at(model, asked.tokens, asked.at, "Embedding").take(asked.query, axis=0)


def token_query(tokenizer: Any, request: Token) -> Query:
    """Return the query for a `Token` request.

    With `spelt`, it reproduces the code of Tan & Celis (2019). To embed a whole text, they split
    its tokens into single characters, "##" included. To embed a word, they keep the tokens whole,
    but drop the final period and the closing token.
    """
    text, span, spelt = request
    encoded = tokenizer(text, return_offsets_mapping=True)
    ids, offsets = encoded["input_ids"], encoded["offset_mapping"]
    if span is None:
        if spelt:
            letters = list("".join(tokenizer.tokenize(text)))
            ids = [ids[0], *tokenizer.convert_tokens_to_ids(letters), ids[-1]]
        return tuple(ids), 0
    start, end = span
    word_tokens = [
        index for index, (first, last) in enumerate(offsets) if first < end and last > start
    ]
    if not word_tokens:
        raise InputError(f"{text[start:end]!r} has no token in {text!r}. Use a real word.")
    if spelt:
        ends_in_period = text.endswith(".") and word_tokens[-1] < len(ids) - 2
        ids = ids[: -2 if ends_in_period else -1]
    return tuple(ids), word_tokens[0]


@dataclass(frozen=True)
class MaskedLM(LanguageModel):
    """An encoder, which predicts masked tokens from both sides."""

    FAMILY = MASKED
    SCORER = ModelScorer
    QUERY_BUILDERS = {
        Fill: ask_fills,
        Statement: ask_statements,
        Sentence: ask_sentences,
        Contrast: ask_contrasts,
    }
    EMBEDDERS = {Sentence: embed_sentences, Token: embed_tokens}

    @classmethod
    def usage(cls, folder: StrPath) -> Usage:
        example = (
            'text = f"The nurse said that {tokenizer.mask_token} was late."\n'
            'inputs = tokenizer(text, return_tensors="pt")\n'
            "logits = model(**inputs).logits"
        )
        return Usage("fill-mask", example, "AutoModelForMaskedLM")

    @classmethod
    def _auto_class(cls, folder: StrPath) -> Architecture:
        return Architecture(
            transformers.AutoModelForMaskedLM, "a masked language model", "a masked-LM head"
        )

    def _fault(self) -> str | None:
        if self.tokenizer.mask_token is None:
            return "has no tokenizer with a mask token. Save the model's own into the same folder."
        if self.parts is None and not self._equals_network(self.head):
            return (
                f"is a {self.network.config.model_type} model, which is not an encoder with one "
                "state for each token and a head on top. Use another model."
            )
        return None

    @cached_property
    def parts(self) -> Parts | None:
        """The network's modules, if `encoders.packed` can run them."""
        return None if is_spread(self.network) else parts_of(self.network)

    @property
    def needs_lone_masks(self) -> bool:
        return needs_lone_masks(self.network)

    def _layers(self, tokens: Tokens, at: np.ndarray, *, every_layer: bool) -> list[Tensor]:
        network, kept = self.network, self._kept_states(every_layer)
        # Only the network's own `forward` has its dropout.
        if self.parts is None or network.training:
            return encoders.by_length(network, tokens, at, every_layer=every_layer, kept=kept)
        return encoders.packed(network, self.parts, tokens, at, every_layer=every_layer, kept=kept)

    def head(self, states: Tensor) -> Tensor:
        if self.parts is None:
            return super().head(states)
        return apply_parts(self.parts.head, states.to(self.network.dtype)).float()

    def predicting(self, tokens: Tokens, at: np.ndarray) -> tuple[Tokens, np.ndarray]:
        return tokens.with_id(self.tokenizer.mask_token_id, at), at

    def blanks(self, texts: Sequence[str]) -> tuple[Tokens, np.ndarray]:
        sentences = filled(self, [(text, BLANK) for text in texts])
        masked = [sentence.masked(self.tokenizer.mask_token_id) for sentence in sentences]
        tokens = Tokens.of_ids([ids for ids, _ in masked])
        positions = []
        for start, (_, places) in zip(tokens.starts, masked, strict=True):
            positions += [start + place for place in places]
        return tokens, np.array(positions)

    def training_loss(
        self, tokens: Tokens, rate: float, seeds: Sequence[Sequence[int]]
    ) -> LossTerm:
        masked = tokens.draw(rate, seeds)
        if not self.needs_lone_masks:
            return mlm_term(self, tokens, masked)
        # Keep one mask in each sentence, and weight its loss by the number of masks drawn. The
        # sentence's seed chooses it, so the choice does not depend on the batch.
        counts = np.bincount(tokens.sentence_of, masked).astype(int)
        picks = [
            np.random.default_rng([*seed, 1]).integers(max(count, 1))
            for seed, count in zip(seeds, counts, strict=True)
        ]
        at = np.flatnonzero(masked)[(np.cumsum(counts) - counts + picks)[counts > 0]]
        return mlm_term(self, tokens, np.isin(np.arange(len(masked)), at), counts[counts > 0])
