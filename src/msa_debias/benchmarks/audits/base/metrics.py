"""An audit's figures as the metrics of a benchmark, for tables and for paired changes."""

from collections.abc import Iterable, Sequence

import numpy as np

from msa_debias.benchmarks.audits.base.disparity import Disparity
from msa_debias.benchmarks.benchmark import Metric, Summary
from msa_debias.core.names import OVERALL
from msa_debias.resampling.bootstrap import Resampled
from msa_debias.resampling.interval import Interval

METRICS = {
    "ratio": Metric("impact ratio"),
    "gap": Metric("largest gap, in % of the texts' spread", better="lower"),
    "spread": Metric("spread over people, in % of the texts' spread", better="lower"),
    "flips": Metric("flips", "percent", "lower"),
}


def summarise_disparities(disparities: Sequence[Disparity], names: Iterable[str]) -> Summary:
    """Yield the named metrics overall, and with each attribute as a domain."""
    if not disparities:
        return
    for name in names:
        by_attribute = {disparity.attribute: _metric(name, disparity) for disparity in disparities}
        yield (OVERALL, name), _overall(name, list(by_attribute.values()))
        for attribute, metric in by_attribute.items():
            yield (attribute, name), metric


def _metric(name: str, disparity: Disparity) -> Resampled:
    if name == "ratio":
        return disparity.resampled_impact_ratio()
    if name == "gap":
        return disparity.share_of_spread(disparity.gap)
    if name == "spread":
        return disparity.share_of_spread(disparity.layout.resampled(disparity.within_texts))
    return disparity.flips


def _overall(name: str, attributes: Sequence[Resampled]) -> Resampled:
    """Combine a metric over the attributes: the worst ratio, the worst gap, and else the mean."""
    values = [attribute.values for attribute in attributes]
    units = min(attribute.units for attribute in attributes)
    if name not in ("ratio", "gap"):
        return Resampled(np.mean(values, axis=0), units)
    worst = np.min if name == "ratio" else np.max
    limits = Interval(*worst([attribute.interval() for attribute in attributes], axis=0))
    return Resampled(worst(values, axis=0), units, limits=limits)
