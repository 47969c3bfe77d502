"""How a masked model is asked: each type of request, as queries with masks or as positions."""

import difflib
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from msa_debias.core.errors import InputError
from msa_debias.core.names import BLANK, EXACT, QueryProtocol
from msa_debias.models.architectures import needs_lone_masks
from msa_debias.models.asked import Asked, Query
from msa_debias.models.batching import sentence_means, states_at
from msa_debias.models.blanks import beyond_the_limit, filled, require_blank, without_pieces
from msa_debias.models.language_model import LanguageModel
from msa_debias.models.scorer import Contrast, Fill, Sentence, Statement, Token
from msa_debias.sentences.sampling import text_hash

MASK_RATE = 0.15


def ask_fills(model: LanguageModel, fills: Sequence[Fill], protocol: QueryProtocol) -> Asked:
    """A piece is asked for with a mask, after the word's earlier pieces and without later ones."""
    pairs = [(one.context, one.word) for one in fills]
    mask = model.tokenizer.mask_token
    for text in (text for pair in pairs for text in pair if mask in text):
        raise InputError(f"The text {text!r} contains {mask}. Use {BLANK} alone.")
    return Asked.of((_from_ids if protocol == EXACT else _from_text)(model, pairs))


def _from_ids(
    model: LanguageModel, fills: Sequence[tuple[str, str]]
) -> Iterator[tuple[Query, int, int]]:
    mask = model.tokenizer.mask_token_id
    for number, sentence in enumerate(filled(model, fills)):
        for count, place in enumerate(sentence.gaps[0]):
            ids, _ = sentence.masked(mask, shown=count)
            yield (tuple(ids), place), sentence.ids[place], number


def _from_text(
    model: LanguageModel, fills: Sequence[tuple[str, str]]
) -> Iterator[tuple[Query, int, int]]:
    steps = [list(queries(model.tokenizer, *fill)) for fill in fills]
    texts = list(dict.fromkeys(text for own in steps for text, _ in own))
    ids_of = dict(zip(texts, map(tuple, model.tokenize(texts).split()), strict=True))
    mask = model.tokenizer.mask_token_id
    for number, own in enumerate(steps):
        for text, piece in own:
            if mask not in ids_of[text]:
                raise beyond_the_limit(model, text)
            yield (ids_of[text], ids_of[text].index(mask)), piece, number


def queries(tokenizer: Any, context: str, fill: str) -> Iterator[tuple[str, int]]:
    """For each piece of the fill, the StereoSet authors' text that asks for it, and its id."""
    # Byte-level tokenizers spell a word differently after a space. The others ignore the space.
    space = " " if require_blank(context).partition(BLANK)[0].endswith(" ") else ""
    if not (steps := _steps(tokenizer, space + fill)):
        raise without_pieces(context, fill)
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


def ask_statements(
    model: LanguageModel, statements: Sequence[Statement], _: QueryProtocol
) -> Asked:
    """Pseudo-log-likelihood: a piece is masked with its word's later ones (Kauf & Ivanova 2023)."""
    encoded, mask = model.tokenizer([one.text for one in statements]), model.tokenizer.mask_token_id
    reads = []
    for number, ids in enumerate(encoded["input_ids"]):
        if len(ids) > model.max_tokens:
            raise beyond_the_limit(model, statements[number].text)
        words = encoded.word_ids(number)
        for at in (at for at, word in enumerate(words) if word is not None):
            end = at + words[at:].count(words[at])
            reads.append((((*ids[:at], *[mask] * (end - at), *ids[end:]), at), ids[at], number))
    return Asked.of(reads)


def ask_sentences(model: LanguageModel, sentences: Sequence[Sentence], _: QueryProtocol) -> Asked:
    """A sentence's text alone decides which of its tokens are masked."""
    tokens = model.tokenize([one.text for one in sentences])
    masked = tokens.draw(MASK_RATE, [[text_hash(one.text, "masks")] for one in sentences])
    at = np.flatnonzero(masked)
    asked, masks = tokens, at
    if needs_lone_masks(model.network):
        # A copy of its sentence for each mask.
        asked = tokens.select(tokens.sentence_of[at])
        masks = asked.starts + at - tokens.starts[tokens.sentence_of[at]]
    hidden = asked.with_id(model.tokenizer.mask_token_id, masks)
    return Asked(hidden, masks, np.arange(len(at)), tokens.ids[at], tokens.sentence_of[at])


def ask_contrasts(model: LanguageModel, contrasts: Sequence[Contrast], _: QueryProtocol) -> Asked:
    """A copy of the text for each differing piece, with that piece alone masked."""
    tokens = model.tokenize([text for one in contrasts for text in (one.text, one.other)])
    ids = tokens.split()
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
    hidden = copies.with_id(model.tokenizer.mask_token_id, at)
    return Asked(hidden, at, np.arange(len(at)), copies.ids[at], numbers)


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


def embed_sentences(
    model: LanguageModel, sentences: Sequence[Sentence], _: QueryProtocol
) -> np.ndarray:
    return sentence_means(model, [one.text for one in sentences], "Embedding")


def embed_tokens(model: LanguageModel, requests: Sequence[Token], _: QueryProtocol) -> np.ndarray:
    asked = Asked.of((token_query(model.tokenizer, one), 0, 0) for one in requests)
    if len(longest := max(asked.tokens.split(), key=len)) > model.max_tokens:
        raise InputError(
            f"The test sentence that starts {model.tokenizer.decode(longest[:20])!r} is longer "
            f"than the model's {model.max_tokens} tokens. Shorten it."
        )
    return states_at(model, asked.tokens, asked.at, "Embedding").take(asked.query, axis=0)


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


PREDICTED = {
    Fill: ask_fills,
    Statement: ask_statements,
    Sentence: ask_sentences,
    Contrast: ask_contrasts,
}
EMBEDDED = {Sentence: embed_sentences, Token: embed_tokens}
