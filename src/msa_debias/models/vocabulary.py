"""Text that a model's vocabulary cannot spell. Its unknown token is likely, and means nothing."""

import logging
from collections.abc import Sequence

import numpy as np

from msa_debias.core.errors import InputError
from msa_debias.models.asked import Asked
from msa_debias.models.language_model import LanguageModel

log = logging.getLogger(__name__)

MOST = 0.5
"""Beyond this share of unknown pieces, the text is taken for another language's."""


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
    """Marks the requests that ask for an unknown piece, or in a text of mostly such pieces."""
    tokens, sentences = asked.tokens, asked.tokens.sentence_of
    unknown = is_unknown(model, tokens.ids)
    known = ~unknown & ~np.isin(tokens.ids, model.tokenizer.all_special_ids)
    is_foreign = np.bincount(sentences, unknown) > np.bincount(sentences, known)
    faults = is_unknown(model, asked.piece) | is_foreign[sentences[asked.at[asked.query]]]
    marked: np.ndarray = np.bincount(asked.request, faults, minlength=len(requests)) > 0
    if marked.any():
        example = f"such as {requests[int(marked.argmax())]}"
        require_known(model, marked, f"fills or their contexts, {example},")
        log.warning("The model cannot spell %d requests, %s: left out.", marked.sum(), example)
    return marked
