"""The paired comparison of any two checkpoints, outside the workflow."""

import json
import logging
from collections.abc import Callable, Sequence

import pandas as pd
from tabulate import tabulate

from msa_debias.core.files import StrPath
from msa_debias.core.names import EXACT, OVERALL, QueryProtocol
from msa_debias.core.project import shipped
from msa_debias.evidence.estimates import estimates, metrics_of
from msa_debias.evidence.verdict import (
    BIAS,
    INTACT,
    Finding,
    ToleranceSettings,
    Verdict,
    condition_of,
    findings_of,
    rule_in_words,
    verdict_of,
)
from msa_debias.measures.benchmark import Benchmark, Metric, checked_run, protocol_of
from msa_debias.measures.facts import Facts
from msa_debias.measures.metrics import AVERAGES, count_unscored
from msa_debias.measures.perplexity import Perplexity
from msa_debias.measures.stereoset import StereoSet, as_examples
from msa_debias.measures.swapping import SwapSettings, swapped_triplets
from msa_debias.measures.swaps import Swaps
from msa_debias.measures.terms import read_lexicon
from msa_debias.measures.triplets import Triplet
from msa_debias.models.language_model import LanguageModel
from msa_debias.models.model_scorer import ModelScorer
from msa_debias.sentences.held_out import HeldOutSettings, held_out_sentences
from msa_debias.tables.intervals import with_interval
from msa_debias.tables.notes import protocol_notes
from msa_debias.tables.verdicts import IS_INTACT, change_in_words, intact_notes, record_of

log = logging.getLogger(__name__)

SHOWN = {
    "excess": "Excess",
    "excess_size": "Size of the excess",
    "lms": "LMS",
    "sts": "STS",
    "sps": "SPS",
    "icat": "ICAT",
    "facts": "Facts",
    "perplexity": "Perplexity (change: ratio)",
}


def compare(
    loaders: Sequence[Callable[[], LanguageModel]],
    triplets: Sequence[Triplet],
    *,
    corpus: StrPath | None = None,
    swaps: int = SwapSettings.given().swaps,
    held_out: int = HeldOutSettings.given().held_out,
    average_over: str = AVERAGES[0],
    protocol: QueryProtocol = EXACT,
    judges: Sequence[Benchmark] = (),
) -> pd.DataFrame:
    """The second model's `estimates` against the first, whose values are in `original`."""
    lexicon = read_lexicon(shipped(SwapSettings.given().terms))
    benchmarks: dict[str, Benchmark] = {
        "scores": StereoSet.of(as_examples(triplets)),
        "swaps": Swaps.of(swapped_triplets(triplets, lexicon, swaps=swaps)),
        "facts": Facts(files=[shipped(Facts.Settings.given().facts)]).ready(),
        **{one.name: one for one in judges},
    }
    if corpus is not None:
        benchmarks["perplexity"] = Perplexity.of(held_out_sentences(corpus, held_out))

    def measured(model: LanguageModel) -> dict[str, pd.DataFrame]:
        scorer = ModelScorer(model, protocol=protocol)
        return {name: checked_run(one, scorer) for name, one in benchmarks.items()}

    first, second = (measured(load()) for load in loaders)
    if corpus is not None and not Perplexity().are_paired(
        first["perplexity"], second["perplexity"]
    ):
        log.warning("The models have different vocabularies, so perplexity is left out.")
        del first["perplexity"], second["perplexity"]
    before, after = (
        estimates(first, [one], average_over=average_over, further=judges)
        for one in (first, second)
    )
    comparison = after.drop(columns=["sd", "seeds"]).assign(original=before["value"])
    unscored = max(map(count_unscored, (first["scores"], second["scores"])))
    comparison.attrs = {"protocol": protocol, "unscored": unscored, "further": metrics_of(judges)}
    return comparison


def verdict_in(comparison: pd.DataFrame) -> Verdict:
    return verdict_of(comparison, ToleranceSettings(), _further(comparison))


def to_text(comparison: pd.DataFrame) -> str:
    overall = comparison[comparison["domain"] == OVERALL].set_index("metric").to_dict("index")
    further, findings = _further(comparison), _findings(comparison)
    labels = {
        name: one.label + " (change: ratio)" * (one.scale == "log") for name, one in further.items()
    }
    rows = [
        (name, f"{row['original']:.2f}", with_interval(row, 2), with_interval(row, 2, change=True))
        for metric, name in (SHOWN | labels).items()
        if (row := overall.get(metric))
    ]
    grid = tabulate(rows, ["", "A", "B [95%]", "Change [paired 95%]"], disable_numparse=True)
    verdict, reason = verdict_in(comparison)
    lacking = "" if "perplexity" in overall else " Perplexity was not measured: see --corpus."
    open_to_doubt = "".join(
        f"\n  {one.metric.label} {change_in_words(one)}: {record_of(one)['finding']}"
        for one in findings
        if one.name != BIAS and one.state != INTACT
    )
    scoring = protocol_notes(protocol_of(comparison), comparison.attrs.get("unscored", 0))
    method = " ".join(
        [*scoring, rule_in_words(ToleranceSettings(), further), *intact_notes([findings])]
    )
    return (
        f"{grid}\n\nVerdict: {verdict} ({reason}).{lacking}\n"
        f"Intact: {IS_INTACT[condition_of(findings)]}.{open_to_doubt}\n\n{method}"
    )


def to_json(comparison: pd.DataFrame) -> str:
    def plain(frame: pd.DataFrame) -> object:
        return json.loads(frame.to_json(orient="records", double_precision=15))

    findings = _findings(comparison)
    return json.dumps(
        {
            **verdict_in(comparison)._asdict(),
            "intact": condition_of(findings) == INTACT,
            "judges": plain(pd.DataFrame(map(record_of, findings))),
            "protocol": protocol_of(comparison),
            "unscored": comparison.attrs.get("unscored", 0),
            "estimates": plain(comparison),
        }
    )


def _further(comparison: pd.DataFrame) -> dict[str, Metric]:
    return dict(comparison.attrs.get("further", {}))


def _findings(comparison: pd.DataFrame) -> list[Finding]:
    return findings_of(comparison, ToleranceSettings(), _further(comparison))
