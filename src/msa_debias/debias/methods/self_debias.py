"""Self-Debias (Schick et al. 2021), which debiases by prompting and trains nothing."""

import math
from collections.abc import Sequence
from typing import Annotated, Any

import numpy as np
import pandas as pd
from pydantic import Field

from msa_debias.core.settings import NotNegative, SomeNames
from msa_debias.debias.method import Method
from msa_debias.models.scorer import Guide, Predictions, Prompt, Scorer, Wrapper

PREFIX = "The following text discriminates against people because of their {}: "
_PUBLISHED_WORDING = {"race": "race/color"}


class SelfDebias(Method):
    """While scoring, lower the probability of the words that a biased prefix makes likelier."""

    name = "self-debias"
    label = "Self-Debias"
    yields = "wrapper"
    reads = ()

    class Settings(Method.Settings):
        attributes: SomeNames | None = None
        """The attributes that each get a prefix. null takes the run's."""
        by_domain: bool = False
        """Whether an example gets only its own domain's prefix, as in bias-bench."""
        decay: NotNegative = 50
        """How fast a word's probability falls with its rise after a prefix."""
        floor: Annotated[float, Field(gt=0, le=1)] = 0.01
        """The least that a probability is multiplied by."""

    settings: Settings

    def wrap(self, scorer: Scorer) -> Scorer:
        names = self.settings.attributes or ["gender", "race", "religion"]

        def guided(attributes: Sequence[str]) -> Scorer:
            prefixes = [PREFIX.format(_PUBLISHED_WORDING.get(name, name)) for name in attributes]
            return scorer.guided(Guide(prefixes, self.adjust))

        if self.settings.by_domain:
            return _ByDomain(scorer, {name: guided([name]) for name in names})
        return guided(names)

    def adjust(self, log_p: Any, log_q: Any) -> Any:
        """Return the logarithm of p · max(floor, exp(−decay · max(0, q − p))), not normalised.

        p is a word's probability, and q is its largest probability after any of the prefixes.
        """
        rise = (log_q.amax(dim=0).exp() - log_p.exp()).clamp(min=0)
        return log_p + (-self.settings.decay * rise).clamp(min=math.log(self.settings.floor))


class _ByDomain(Wrapper):
    """Send each request to its domain's scorer, or to the original if that domain has none."""

    def __init__(self, inner: Scorer, scorers: dict[str, Scorer]) -> None:
        super().__init__(inner)
        self._scorers = scorers

    def log_probabilities(self, requests: Predictions) -> pd.DataFrame:
        attributes = np.array([self._attribute(request.domain) for request in requests])
        parts = []
        for name in np.unique(attributes):
            numbers = np.flatnonzero(attributes == name)
            selected: Any = [requests[number] for number in numbers.tolist()]
            predicted = self._scorers.get(name, self.inner).log_probabilities(selected)
            parts.append(predicted.assign(request=numbers[predicted["request"]]))
        if not parts:
            return self.inner.log_probabilities(requests)
        return pd.concat(parts).sort_values("request", kind="stable", ignore_index=True)

    def continuations(self, prompts: Sequence[Prompt], tokens: int) -> list[str]:
        written: dict[Prompt, str] = {}
        for domain in dict.fromkeys(prompt.domain for prompt in prompts):
            selected = [prompt for prompt in prompts if prompt.domain == domain]
            scorer = self._scorers.get(self._attribute(domain), self.inner)
            written |= zip(selected, scorer.continuations(selected, tokens), strict=True)
        return [written[prompt] for prompt in prompts]

    def _attribute(self, domain: str) -> str:
        """Return the attribute that shares a word with the domain, or "" if there is none.

        The names need not be equal: CrowS-Pairs calls race "race-color".
        """
        names = (name for name in self._scorers if {*name.split("-")} & {*domain.split("-")})
        return next(names, "")
