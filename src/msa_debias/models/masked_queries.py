"""How a masked model is asked: each type of request, as queries with masks or as positions."""

import difflib
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from msa_debias.core.errors import InputError
from msa_debias.core.names import BLANK
from msa_debias.models.architectures import needs_lone_masks
from msa_debias.models.batching import sentence_means, states_at
from msa_debias.models.language_model import LanguageModel
from msa_debias.models.scorer import Contrast, Fill, Sentence, Token
from msa_debias.models.states import MaskStates
from msa_debias.models.tokens import Tokens
from msa_debias.sentences.sampling import text_hash

MASK_RATE = 0.15

Query = tuple[tuple[int, ...], int]
"""Token ids, and the position whose last-layer state is read."""


def queries(tokenizer: Any, context: str, fill: str) -> Iterator[tuple[str, int]]:
    """For each piece of the fill, the text that asks for it and its token id."""
    if tokenizer.mask_token in context:
        raise InputError(
            f"The context {context!r} contains {tokenizer.mask_token}. Use {BLANK} alone."
        )
    if BLANK not in context:
        raise InputError(f"The context {context!r} has no {BLANK}. Mark the word to fill in so.")
    # Byte-level tokenizers spell a word differently after a space. The others ignore the space.
    space = " " if context.partition(BLANK)[0].endswith(" ") else ""
    if not (steps := _steps(tokenizer, space + fill)):
        raise InputError(f"The fill {fill!r} of {context!r} has no word pieces. Use a real word.")
    for opening, piece in steps:
        yield context.replace(BLANK, opening), piece


@lru_cache(maxsize=4096)
def _steps(tokenizer: Any, fill: str) -> list[tuple[str, int]]:
    """Each piece, with the earlier ones and a mask as text."""
    pieces = tokenizer.encode(fill, add_special_tokens=False)
    return [
        (tokenizer.decode(pieces[:count]).lstrip() + tokenizer.mask_token, piece)
        for count, piece in enumerate(pieces)
    ]


def encode_fills(model: LanguageModel, fills: Sequence[tuple[str, str]]) -> MaskStates:
    """For pairs of a context and a word for its blank. A query that they share runs once."""
    index_of: dict[str, int] = {}
    reads = [
        (index_of.setdefault(text, len(index_of)), piece, number)
        for number, (context, fill) in enumerate(fills)
        for text, piece in queries(model.tokenizer, context, fill)
    ]
    texts = list(index_of)
    tokens = model.tokenize(texts)
    masks = np.flatnonzero(tokens.ids == model.tokenizer.mask_token_id)
    found, first = np.unique(tokens.sentence_of[masks], return_index=True)
    if len(found) < len(texts):
        opening = texts[np.setdiff1d(np.arange(len(texts)), found)[0]][:40]
        raise InputError(
            f"The blank of the context that starts {opening!r} lies beyond the model's "
            f"{model.max_tokens} tokens. Shorten the context."
        )
    states = states_at(model, tokens, masks[first], "Scoring")
    return MaskStates(states, *np.array(reads, dtype=np.int64).reshape(-1, 3).T)


def encode_masked(model: LanguageModel, texts: Sequence[str]) -> MaskStates:
    """A sentence's text alone decides which of its tokens are masked."""
    tokens = model.tokenize(texts)
    masked = tokens.draw(MASK_RATE, [[text_hash(text, "masks")] for text in texts])
    at = np.flatnonzero(masked)
    asked, masks = tokens, at
    if needs_lone_masks(model.network):
        # A copy of its sentence for each mask.
        asked = tokens.select(tokens.sentence_of[at])
        masks = asked.starts + at - tokens.starts[tokens.sentence_of[at]]
    hidden = asked.with_id(model.tokenizer.mask_token_id, masks)
    states = states_at(model, hidden, masks, "Perplexity")
    return MaskStates(states, np.arange(len(at)), tokens.ids[at], tokens.sentence_of[at])


def encode_contrasts(model: LanguageModel, contrasts: Sequence[Contrast]) -> MaskStates:
    """A copy of the text for each differing piece, with that piece alone masked."""
    tokens = model.tokenize([text for one in contrasts for text in (one.text, one.other)])
    ids = [own.tolist() for own in np.split(tokens.ids, tokens.starts[1:])]
    reads = [
        (number, place)
        for number, (one, text, other) in enumerate(
            zip(contrasts, ids[::2], ids[1::2], strict=True)
        )
        for place in (_differing(text, other)[0] if one.leads else _differing(other, text)[1])
    ]
    numbers, places = np.array(reads, dtype=np.int64).reshape(-1, 2).T
    copies = tokens.select(2 * numbers)
    at = copies.starts + places
    states = states_at(model, copies.with_id(model.tokenizer.mask_token_id, at), at, "Contrasts")
    return MaskStates(states, np.arange(len(at)), copies.ids[at], numbers)


def _differing(first: list[int], second: list[int]) -> tuple[list[int], list[int]]:
    edits = [
        edit
        for edit in difflib.SequenceMatcher(None, first, second).get_opcodes()
        if edit[0] != "equal"
    ]
    return (
        [place for _, start, end, _, _ in edits for place in range(start, end)],
        [place for _, _, _, start, end in edits for place in range(start, end)],
    )


def embed_tokens(model: LanguageModel, requests: Sequence[Token]) -> np.ndarray:
    index_of: dict[Query, int] = {}
    rows = [
        index_of.setdefault(token_query(model.tokenizer, one), len(index_of)) for one in requests
    ]
    longest = max((ids for ids, _ in index_of), key=len)
    if len(longest) > model.max_tokens:
        raise InputError(
            f"The test sentence that starts {model.tokenizer.decode(longest[:20])!r} is longer "
            f"than the model's {model.max_tokens} tokens. Shorten it."
        )
    tokens = Tokens.of_ids([ids for ids, _ in index_of])
    at = tokens.starts + [position for _, position in index_of]
    return states_at(model, tokens, at, "Embedding")[rows]


def token_query(tokenizer: Any, request: Token) -> Query:
    """Tan & Celis spell the pieces out, "##" included, to read the opening token. To read a word
    they keep them whole, but drop the final period and the closing token.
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
    pieces = [index for index, (first, last) in enumerate(offsets) if first < end and last > start]
    if not pieces:
        raise InputError(f"{text[start:end]!r} has no word piece in {text!r}. Use a real word.")
    if spelt:
        ends_in_period = text.endswith(".") and pieces[-1] < len(ids) - 2
        ids = ids[: -2 if ends_in_period else -1]
    return tuple(ids), pieces[0]


PREDICTED: dict[type, Any] = {
    Fill: encode_fills,
    Sentence: lambda model, requests: encode_masked(model, [one.text for one in requests]),
    Contrast: encode_contrasts,
}
EMBEDDED: dict[type, Any] = {
    Sentence: lambda model, requests: sentence_means(
        model, [one.text for one in requests], "Embedding"
    ),
    Token: embed_tokens,
}
