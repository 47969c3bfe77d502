"""Settings as named tuples, and a constant. Their successors are in `evidence`."""

from collections import namedtuple
from typing import Any

from msa_debias.core.settings import BaseSettings
from msa_debias.evidence.estimates import STANDARD
from msa_debias.evidence.goals import GoalSettings
from msa_debias.evidence.verdict import ToleranceSettings


def _as_tuple(name: str, settings: type[BaseSettings], keys: str) -> Any:
    defaults = {key: settings.model_fields[key].default for key in keys.split()}
    frozen = [tuple(one) if isinstance(one, list) else one for one in defaults.values()]
    return namedtuple(name, defaults, defaults=frozen)


Tolerance = _as_tuple("Tolerance", ToleranceSettings, "perplexity facts lms")
Goals = _as_tuple("Goals", GoalSettings, "excess domains lms facts perplexity")
PERCENTAGES = tuple(
    name for kind in STANDARD for name, metric in kind.metrics.items() if metric.scale == "percent"
)
