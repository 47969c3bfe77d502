"""Find a word's tokens in its sentence, and refuse text that a model cannot read."""

import logging
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from msa_debias.core.errors import InputError
from msa_debias.core.names import BLANK
from msa_debias.models.language.language_model import LanguageModel
from msa_debias.models.language.queries import Asked

log = logging.getLogger(__name__)

MAX_UNKNOWN_SHARE = 0.5
"""Beyond this share of unknown tokens, the text is taken to be in another language."""


class Filled(NamedTuple):
    """A tokenised sentence whose blanks have been filled with a word."""

    ids: list[int]
    """The token ids of the whole sentence."""
    gaps: list[range]
    """The positions of the word's tokens, for each blank within the model's length."""

    def masked(self, mask: int, *, shown: int = 0) -> tuple[list[int], list[int]]:
        """Return the ids with one mask in each gap, and the masks' positions.

        The first `shown` tokens of the word stay before the mask.
        """
        ids: list[int] = []
        masks, resume = [], 0
        for gap in self.gaps:
            ids += [*self.ids[resume : min(gap.start + shown, gap[-1])], mask]
            masks.append(len(ids) - 1)
            resume = gap.stop
        return ids + self.ids[resume:], masks


def filled(model: LanguageModel, fills: Sequence[tuple[str, str]]) -> Iterator[Filled]:
    """Put each word into the blanks of its context, and yield the tokenised sentences.

    The whole sentence is tokenised, because the word alone, or a mask given as text, would give
    other tokens.
    """
    texts = [require_blank(context).replace(BLANK, word) for context, word in fills]
    tokens = model.tokenize(texts)
    special = {*model.tokenizer.all_special_ids} - {model.tokenizer.unk_token_id}
    all_ids, all_spans = tokens.ids.tolist(), tokens.offsets.tolist()
    limits = zip(tokens.starts.tolist(), np.cumsum(tokens.lengths).tolist(), strict=True)
    for (context, word), text, (first, last) in zip(fills, texts, limits, strict=True):
        ids, spans = all_ids[first:last], all_spans[first:last]
        word_spans = list(_word_spans(context, word))
        if len(ids) == model.max_tokens and max(end for _, end in spans) < word_spans[0][1]:
            raise beyond_the_limit(model, context)
        gaps: list[range] = []
        for start, end in word_spans:
            free = range(gaps[-1].stop if gaps else 0, len(ids))
            word_tokens = [at for at in free if spans[at][0] < end and spans[at][1] > start]
            if word_tokens:
                # A token that is only the space before the word belongs to it.
                before = word_tokens[0] - 1
                is_space = before > 0 and before in free and not text[slice(*spans[before])].strip()
                gap_start = before if is_space and ids[before] not in special else word_tokens[0]
                gaps.append(range(gap_start, word_tokens[-1] + 1))
            elif not gaps:
                raise without_tokens(context, word)
        yield Filled(ids, gaps)


def require_blank(context: str) -> str:
    """Return the context, and refuse it if it has no blank."""
    if BLANK not in context:
        raise InputError(f"The context {context!r} has no {BLANK}. Mark the word to fill in so.")
    return context


def without_tokens(context: str, word: str) -> InputError:
    """Return the error for a word that has no tokens."""
    return InputError(f"The fill {word!r} of {context!r} has no tokens. Use a real word.")


def beyond_the_limit(model: LanguageModel, context: str) -> InputError:
    """Return the error for a request that reaches beyond the model's length."""
    return InputError(
        f"What is asked of the text that starts {context[:40]!r} lies beyond the model's "
        f"{model.max_tokens} tokens. Shorten it."
    )


def _word_spans(context: str, word: str) -> Iterator[tuple[int, int]]:
    """Yield the word's character spans in the filled sentence."""
    end = 0
    for before in context.split(BLANK)[:-1]:
        start = end + len(before)
        end = start + len(word)
        yield start, end


def is_unknown(model: LanguageModel, ids: np.ndarray) -> np.ndarray:
    """Return a mask of the ids that stand for an unknown token."""
    unknown = model.tokenizer.unk_token_id
    # Byte-level tokenizers have no unknown token, and reuse their end-of-text token as `unk_token`.
    marks: np.ndarray = (ids == unknown) & (unknown != model.tokenizer.eos_token_id)
    return marks


def require_known(model: LanguageModel, unknown: np.ndarray, what: str) -> None:
    """Refuse a model that cannot read most of `what`. The mask `unknown` marks those parts."""
    if unknown.sum() > MAX_UNKNOWN_SHARE * len(unknown):
        raise InputError(
            f"{model.network.name_or_path} reads {unknown.sum():,} of {len(unknown):,} {what} as "
            f"{model.tokenizer.unk_token}. Use a model for their language."
        )


def unreadable(model: LanguageModel, asked: Asked, requests: Sequence[object]) -> np.ndarray:
    """Return a mask of the requests that ask for an unknown token, or whose text is mostly such."""
    tokens, sentences = asked.tokens, asked.tokens.sentence_of
    unknown = is_unknown(model, tokens.ids)
    known = ~unknown & ~np.isin(tokens.ids, model.tokenizer.all_special_ids)
    is_foreign = np.bincount(sentences, unknown) > np.bincount(sentences, known)
    is_unreadable = is_unknown(model, asked.token_id) | is_foreign[sentences[asked.at[asked.query]]]
    marked: np.ndarray = np.bincount(asked.request, is_unreadable, minlength=len(requests)) > 0
    if marked.any():
        example = f"such as {requests[int(marked.argmax())]}"
        require_known(model, marked, f"fills or their contexts, {example},")
        log.warning("The model cannot spell %d requests, %s: left out.", marked.sum(), example)
    return marked
