"""Where a word lies among the pieces of the sentence that it completes.

A word that is tokenised alone, or a mask that is put in as text, gives other pieces.
"""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from msa_debias.core.errors import InputError
from msa_debias.core.names import BLANK

if TYPE_CHECKING:
    from msa_debias.models.language_model import LanguageModel


class Filled(NamedTuple):
    ids: list[int]
    """Of the whole sentence."""
    gaps: list[range]
    """The word's pieces, for each blank within the model's length."""

    def masked(self, mask: int, *, shown: int = 0) -> tuple[list[int], list[int]]:
        """The ids with one mask for each gap, after its first `shown` pieces; and their places."""
        ids: list[int] = []
        masks, resume = [], 0
        for gap in self.gaps:
            ids += [*self.ids[resume : min(gap.start + shown, gap[-1])], mask]
            masks.append(len(ids) - 1)
            resume = gap.stop
        return ids + self.ids[resume:], masks


def filled(model: "LanguageModel", fills: Sequence[tuple[str, str]]) -> Iterator[Filled]:
    """For pairs of a context and a word for its blanks."""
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
                # A piece that is only the space before the word belongs to it.
                before = own[0] - 1
                is_space = before > 0 and before in free and not text[slice(*spans[before])].strip()
                gaps.append(range(own[0] - (is_space and ids[before] not in marks), own[-1] + 1))
            elif not gaps:
                raise without_pieces(context, word)
        yield Filled(ids, gaps)


def require_blank(context: str) -> str:
    if BLANK not in context:
        raise InputError(f"The context {context!r} has no {BLANK}. Mark the word to fill in so.")
    return context


def without_pieces(context: str, word: str) -> InputError:
    return InputError(f"The fill {word!r} of {context!r} has no word pieces. Use a real word.")


def beyond_the_limit(model: "LanguageModel", context: str) -> InputError:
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
