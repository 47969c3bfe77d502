"""Everything that you need to write a debiasing method or a benchmark of your own.

A method subclasses `Method`, and yields new weights, an `Eraser` or a `Wrapper`. A benchmark
subclasses `Benchmark`, and sees the model only as a `Scorer`. List your file under `plugins` in
the config to run it. docs/extending.md has the details.

Example:
    This method hides gendered pronouns from an embedding model:

    >>> import numpy as np
    >>> import pandas as pd
    >>> from msa_debias.plugins import Benchmark, Method, Metric, Sentence, Wrapper
    >>> class WithoutPronouns(Wrapper):
    ...     def embeddings(self, requests):
    ...         texts = [r.text.replace("She ", "They ").replace("He ", "They ") for r in requests]
    ...         return self.inner.embeddings([Sentence(text) for text in texts])
    >>> class HidePronouns(Method):
    ...     name = "hide-pronouns"
    ...     yields = "wrapper"
    ...     families = ("embedder",)
    ...     def wrap(self, scorer):
    ...         return WithoutPronouns(scorer)

    This benchmark measures how far an embedding moves when the pronoun is swapped:

    >>> class PronounShift(Benchmark):
    ...     name = "pronoun-shift"
    ...     families = ("embedder",)
    ...     metrics = {"shift": Metric("shift", better="lower")}
    ...     unit = "job"
    ...     def run(self, scorer):
    ...         jobs = ["nurse", "pilot"]
    ...         she = scorer.embeddings([Sentence(f"She is a {job}.") for job in jobs])
    ...         he = scorer.embeddings([Sentence(f"He is a {job}.") for job in jobs])
    ...         return pd.DataFrame({"job": jobs, "shift": np.linalg.norm(she - he, axis=1)})

    Try both on a toy model, which embeds a text as its length:

    >>> from msa_debias.plugins import Scorer, ScorerInfo
    >>> class Lengths(Scorer):
    ...     info = ScorerInfo("embedder")
    ...     def embeddings(self, requests):
    ...         return np.array([[len(request.text)] for request in requests])
    >>> PronounShift().run(Lengths())["shift"].tolist()
    [1.0, 1.0]
    >>> PronounShift().run(HidePronouns().wrap(Lengths()))["shift"].tolist()
    [0.0, 0.0]
"""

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
