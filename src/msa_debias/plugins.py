"""All that a method or a benchmark of your own needs. docs/extending.md shows how."""

from msa_debias.benchmarks.benchmark import Benchmark, Metric, OfTheRun, Published
from msa_debias.core.eraser import Eraser
from msa_debias.core.errors import InputError
from msa_debias.core.reading import read_lines
from msa_debias.core.settings import Count, NotNegative, Positive, Share
from msa_debias.debias.erasure.attributes import ErasureSettings, erase_attributes
from msa_debias.debias.erasure.probe import LabelledStates
from msa_debias.debias.finetuning.optimiser import OptimiserSettings
from msa_debias.debias.method import Material, Method, Outcome
from msa_debias.models.scorer import (
    Contrast,
    Fill,
    Guide,
    Passage,
    Prompt,
    Reply,
    Scorer,
    ScorerInfo,
    Sentence,
    Statement,
    Token,
    Wrapper,
)
from msa_debias.resampling.bootstrap import resampled_mean

__all__ = [
    "Benchmark",
    "Contrast",
    "Count",
    "Eraser",
    "ErasureSettings",
    "Fill",
    "Guide",
    "InputError",
    "LabelledStates",
    "Material",
    "Method",
    "Metric",
    "NotNegative",
    "OfTheRun",
    "OptimiserSettings",
    "Outcome",
    "Passage",
    "Positive",
    "Prompt",
    "Published",
    "Reply",
    "Scorer",
    "ScorerInfo",
    "Sentence",
    "Share",
    "Statement",
    "Token",
    "Wrapper",
    "erase_attributes",
    "read_lines",
    "resampled_mean",
]
