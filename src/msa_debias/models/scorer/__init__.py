"""The `Scorer`, which is all that a benchmark sees of a model. It imports no torch.

`requests` has what can be asked, `base` the calls that answer it, `derived` what is computed from
those calls, and `wrapper` the base class of scorers that change another scorer.
"""

from msa_debias.models.scorer.base import Scorer, ScorerInfo, distinct
from msa_debias.models.scorer.derived import (
    choices_among,
    choices_of,
    label_probabilities,
    mean_probabilities,
    pair_cosines,
    token_counts,
    variants_of,
    yes_or_no_prompt,
)
from msa_debias.models.scorer.requests import (
    Contrast,
    Fill,
    Guide,
    Passage,
    Predictions,
    Prompt,
    Readings,
    Reply,
    Sentence,
    Statement,
    Task,
    Token,
)
from msa_debias.models.scorer.wrapper import Wrapper

__all__ = [
    "Contrast",
    "Fill",
    "Guide",
    "Passage",
    "Predictions",
    "Prompt",
    "Readings",
    "Reply",
    "Scorer",
    "ScorerInfo",
    "Sentence",
    "Statement",
    "Task",
    "Token",
    "Wrapper",
    "choices_among",
    "choices_of",
    "distinct",
    "label_probabilities",
    "mean_probabilities",
    "pair_cosines",
    "token_counts",
    "variants_of",
    "yes_or_no_prompt",
]
