"""Requests as token ids: where the model is read, and which tokens are predicted there."""

import logging
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from msa_debias.core.errors import InputError
from msa_debias.core.names import BLANK
from msa_debias.models.language.language_model import LanguageModel
from msa_debias.models.language.queries import Asked


class Filled(NamedTuple):
    ids: list[int]
    """Of the whole sentence."""
    gaps: list[range]
    """The word's tokens, for each blank within the model's length."""

    def masked(self, mask: int, *, shown: int = 0) -> tuple[list[int], list[int]]:
        """The ids with one mask for each gap, after its first `shown` tokens; and their places."""
        ids: list[int] = []
        masks, resume = [], 0
        for gap in self.gaps:
            ids += [*self.ids[resume : min(gap.start + shown, gap[-1])], mask]
            masks.append(len(ids) - 1)
            resume = gap.stop
        return ids + self.ids[resume:], masks


def filled(model: LanguageModel, fills: Sequence[tuple[str, str]]) -> Iterator[Filled]:
    """For pairs of a context and a word for its blanks.

    A word that is tokenised alone, or a mask that is put in as text, would give other tokens.
    """
    texts = [require_blank(context).replace(BLANK, word) for context, word in fills]
    tokens = model.tokenize(texts)
    marks = {*model.tokenizer.all_special_ids} - {model.tokenizer.unk_token_id}
    all_ids, all_spans = tokens.ids.tolist(), tokens.offsets.tolist()
    limits = zip(tokens.starts.tolist(), np.cumsum(tokens.lengths).tolist(), strict=True)
    for (context, word), text, (first, last) in zip(fills, texts, limits, strict=True):
        ids, spans = all_ids[first:last], all_spans[first:last]
        places = list(_places(context, word))
        if len(ids) == model.max_tokens and max(end for _, end in spans) < places[0][1]:
            raise beyond_the_limit(model, context)
        gaps: list[range] = []
        for start, end in places:
            free = range(gaps[-1].stop if gaps else 0, len(ids))
            if own := [at for at in free if spans[at][0] < end and spans[at][1] > start]:
                # A token that is only the space before the word belongs to it.
                before = own[0] - 1
                is_space = before > 0 and before in free and not text[slice(*spans[before])].strip()
                gaps.append(range(own[0] - (is_space and ids[before] not in marks), own[-1] + 1))
            elif not gaps:
                raise without_tokens(context, word)
        yield Filled(ids, gaps)


def require_blank(context: str) -> str:
    if BLANK not in context:
        raise InputError(f"The context {context!r} has no {BLANK}. Mark the word to fill in so.")
    return context


def without_tokens(context: str, word: str) -> InputError:
    return InputError(f"The fill {word!r} of {context!r} has no tokens. Use a real word.")


def beyond_the_limit(model: LanguageModel, context: str) -> InputError:
    return InputError(
        f"What is asked of the text that starts {context[:40]!r} lies beyond the model's "
        f"{model.max_tokens} tokens. Shorten it."
    )


def _places(context: str, word: str) -> Iterator[tuple[int, int]]:
    """The word's character spans in the filled sentence."""
    end = 0
    for before in context.split(BLANK)[:-1]:
        start = end + len(before)
        end = start + len(word)
        yield start, end


log = logging.getLogger(__name__)

MOST = 0.5
"""Beyond this share of unknown tokens, the text is taken for another language's."""


def is_unknown(model: LanguageModel, ids: np.ndarray) -> np.ndarray:
    unknown = model.tokenizer.unk_token_id
    # Byte-level tokenizers spell everything, and give that name to the token that opens a text.
    marks: np.ndarray = (ids == unknown) & (unknown != model.tokenizer.eos_token_id)
    return marks


def require_known(model: LanguageModel, unknown: np.ndarray, what: str) -> None:
    """`unknown` marks some of `what`."""
    if unknown.sum() > MOST * len(unknown):
        raise InputError(
            f"{model.network.name_or_path} reads {unknown.sum():,} of {len(unknown):,} {what} as "
            f"{model.tokenizer.unk_token}. Use a model for their language."
        )


def unreadable(model: LanguageModel, asked: Asked, requests: Sequence[object]) -> np.ndarray:
    """Marks the requests that ask for an unknown token, or in a text of mostly such tokens."""
    tokens, sentences = asked.tokens, asked.tokens.sentence_of
    unknown = is_unknown(model, tokens.ids)
    known = ~unknown & ~np.isin(tokens.ids, model.tokenizer.all_special_ids)
    is_foreign = np.bincount(sentences, unknown) > np.bincount(sentences, known)
    faults = is_unknown(model, asked.token_id) | is_foreign[sentences[asked.at[asked.query]]]
    marked: np.ndarray = np.bincount(asked.request, faults, minlength=len(requests)) > 0
    if marked.any():
        example = f"such as {requests[int(marked.argmax())]}"
        require_known(model, marked, f"fills or their contexts, {example},")
        log.warning("The model cannot spell %d requests, %s: left out.", marked.sum(), example)
    return marked
