"""How a causal model is asked: each piece is predicted from those before it."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from jinja2 import TemplateError

from msa_debias.core.errors import InputError
from msa_debias.core.names import BLANK, EXACT, QueryProtocol
from msa_debias.models.asked import Asked
from msa_debias.models.batching import means_at, states_at
from msa_debias.models.blanks import beyond_the_limit, require_blank, without_pieces
from msa_debias.models.language_model import LanguageModel
from msa_debias.models.prefixes import nodes_of
from msa_debias.models.scorer import Contrast, Fill, Passage, Reply, Sentence, Statement, Token
from msa_debias.models.tokens import Tokens


def ask_fills(model: LanguageModel, fills: Sequence[Fill], protocol: QueryProtocol) -> Asked:
    """All from the last space before the blank. What precedes it is the same for any word."""
    for one in (one for one in fills if not one.word.strip()):
        raise without_pieces(one.context, one.word)
    texts = [require_blank(one.context).replace(BLANK, one.word) for one in fills]
    tokens = _whole(model, texts)
    spaces = np.array([one.context.partition(BLANK)[0].rfind(" ") for one in fills])
    return _asked(tokens, tokens.offsets[:, 1] > spaces[tokens.sentence_of], protocol)


def ask_statements(
    model: LanguageModel, statements: Sequence[Statement], protocol: QueryProtocol
) -> Asked:
    tokens = _whole(model, [one.text for one in statements])
    is_bare = np.array([one.bare for one in statements])
    if not is_bare.any():
        return _asked(tokens, True, protocol)
    if not model.tokenizer.encode(""):
        tokens = tokens.where((tokens.places > 0) | ~is_bare[tokens.sentence_of])
    return _asked(tokens, True, EXACT)


def ask_texts(
    model: LanguageModel, requests: Sequence[Sentence | Contrast], protocol: QueryProtocol
) -> Asked:
    """Every piece, as one that differs bears on all that follow."""
    return _asked(model.tokenize([one.text for one in requests]), True, protocol)


def ask_passages(
    model: LanguageModel, passages: Sequence[Passage], protocol: QueryProtocol
) -> Asked:
    """The windows do not overlap, and each begins with the opening token."""
    opening, size = model.tokenize([""]).split()[0], model.max_tokens - 1
    spelt = model.tokenizer([one.text for one in passages], add_special_tokens=False)["input_ids"]
    starts = [(number, at) for number, ids in enumerate(spelt) for at in range(0, len(ids), size)]
    windows = Tokens.of_ids([opening + spelt[number][at : at + size] for number, at in starts])
    asked = _asked(windows, True, protocol)
    return replace(asked, request=np.array([number for number, _ in starts])[asked.request])


def ask_replies(model: LanguageModel, replies: Sequence[Reply], _: QueryProtocol) -> Asked:
    """The answer's tokens in the whole conversation, as they may differ when it stands alone."""
    tokenizer, answers = model.tokenizer, [one.answer.strip() for one in replies]
    if tokenizer.chat_template is None:
        texts = [f"{one.prompt}\nAnswer: {one.answer.strip()}" for one in replies]
        tokens = _whole(model, texts)
    else:
        texts = [_conversation(model, one) for one in replies]
        spelt = tokenizer(texts, add_special_tokens=False, return_offsets_mapping=True)
        tokens = Tokens.of_ids(spelt["input_ids"], spelt["offset_mapping"])
        if tokens.lengths.max() > model.max_tokens:
            raise beyond_the_limit(model, replies[int(tokens.lengths.argmax())].prompt)
    starts = np.array([len(text) - len(own) for text, own in zip(texts, answers, strict=True)])
    return _asked(tokens, tokens.offsets[:, 1] > starts[tokens.sentence_of], EXACT)


def _conversation(model: LanguageModel, reply: Reply) -> str:
    """As the template writes both turns, up to the end of the answer."""
    answer = reply.answer.strip()
    turns = [{"role": "user", "content": reply.prompt}, {"role": "assistant", "content": answer}]
    place = f"The chat template of {model.network.name_or_path}"
    try:
        text = model.tokenizer.apply_chat_template(
            turns, continue_final_message=True, tokenize=False
        )
    except (TemplateError, ValueError) as error:
        cause = str(error).splitlines()[0]
        raise InputError(f"{place} cannot write a question and its answer: {cause}") from None
    if not text.endswith(answer):
        raise InputError(f"{place} changes the answer {answer!r}, so it cannot be scored.")
    return str(text)


def _whole(model: LanguageModel, texts: Sequence[str]) -> Tokens:
    tokens = model.tokenize(texts)
    for number in np.flatnonzero(tokens.lengths == model.max_tokens).tolist():
        if tokens.offsets[tokens.sentence_of == number].max() < len(texts[number].rstrip()):
            raise beyond_the_limit(model, texts[number])
    return tokens


def _asked(tokens: Tokens, wanted: np.ndarray | bool, protocol: QueryProtocol) -> Asked:
    is_word = tokens.places > 0
    pieces = np.flatnonzero(is_word & wanted)
    read, before = tokens, pieces - 1
    if protocol != EXACT:
        # The authors put the opening token before the first piece alone, in a pass of its own.
        read = Tokens.joined([Tokens.of_ids([tokens.ids[:1].tolist()]), tokens.where(is_word)])
        before = np.where(is_word[before], np.cumsum(is_word)[before], 0)
    nodes = nodes_of(read.split())[before]
    _, first, query = np.unique(nodes, return_index=True, return_inverse=True)
    return Asked(read, before[first], query, tokens.ids[pieces], tokens.sentence_of[pieces])


def embed_sentences(
    model: LanguageModel, sentences: Sequence[Sentence], protocol: QueryProtocol
) -> np.ndarray:
    """The mean of the text's own pieces. bias-bench puts no token in front of them."""
    tokens = model.tokenize([one.text for one in sentences])
    if protocol == EXACT:
        return means_at(model, tokens, model.summing_up(tokens), "Embedding")
    bare = tokens.where(tokens.places > 0)
    return means_at(model, bare, np.arange(len(bare.ids)), "Embedding")


def embed_tokens(model: LanguageModel, requests: Sequence[Token], _: QueryProtocol) -> np.ndarray:
    """The last piece of the word or of the text, as no earlier one has seen all of it."""
    if any(one.spelt for one in requests):
        raise InputError(
            "The encoding `characters` imitates code for masked models. Take it out of "
            "`intersectional.encodings` for a causal one."
        )
    tokens = _whole(model, [one.text for one in requests])
    spans = np.array([one.span or (0, len(one.text)) for one in requests])
    positions, words = tokens.pieces(np.arange(len(requests)), spans)
    for number in np.setdiff1d(np.arange(len(requests)), words):
        text = requests[number].text
        raise without_pieces(text, text[slice(*spans[number])])
    last = np.searchsorted(words, np.arange(len(requests)), side="right") - 1
    return states_at(model, tokens, positions[last], "Embedding")


PREDICTED = {
    Fill: ask_fills,
    Statement: ask_statements,
    Passage: ask_passages,
    Reply: ask_replies,
    Sentence: ask_texts,
    Contrast: ask_texts,
}
EMBEDDED = {Sentence: embed_sentences, Token: embed_tokens}
