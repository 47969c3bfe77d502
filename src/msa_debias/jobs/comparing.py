"""The paired comparison of any two checkpoints, outside the workflow."""

import json
import logging
from collections.abc import Callable, Sequence

import pandas as pd
from tabulate import tabulate

from msa_debias.core.files import StrPath
from msa_debias.core.names import EXACT, OVERALL, QueryProtocol
from msa_debias.core.project import shipped
from msa_debias.evidence.estimates import estimates
from msa_debias.evidence.verdict import ToleranceSettings, rule_in_words, verdict_of
from msa_debias.measures.benchmark import checked_run, protocol_of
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
) -> pd.DataFrame:
    """The second model's `estimates` against the first, whose values are in `original`."""
    lexicon = read_lexicon(shipped(SwapSettings.given().terms))
    benchmarks = {
        "scores": StereoSet.of(as_examples(triplets)),
        "swaps": Swaps.of(swapped_triplets(triplets, lexicon, swaps=swaps)),
        "facts": Facts(files=[shipped(Facts.Settings.given().facts)]).ready(),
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
    before, after = (estimates(first, [one], average_over=average_over) for one in (first, second))
    comparison = after.drop(columns=["sd", "seeds"]).assign(original=before["value"])
    unscored = max(map(count_unscored, (first["scores"], second["scores"])))
    comparison.attrs = {"protocol": protocol, "unscored": unscored}
    return comparison


def to_text(comparison: pd.DataFrame) -> str:
    overall = comparison[comparison["domain"] == OVERALL].set_index("metric").to_dict("index")
    rows = [
        (name, f"{row['original']:.2f}", with_interval(row, 2), with_interval(row, 2, change=True))
        for metric, name in SHOWN.items()
        if (row := overall.get(metric))
    ]
    grid = tabulate(rows, ["", "A", "B [95%]", "Change [paired 95%]"], disable_numparse=True)
    verdict, reason = verdict_of(comparison, ToleranceSettings())
    lacking = "" if "perplexity" in overall else " Perplexity was not measured: see --corpus."
    scoring = protocol_notes(protocol_of(comparison), comparison.attrs.get("unscored", 0))
    method = " ".join([*scoring, rule_in_words(ToleranceSettings())])
    return f"{grid}\n\nVerdict: {verdict} ({reason}).{lacking}\n\n{method}"


def to_json(comparison: pd.DataFrame) -> str:
    rows = json.loads(comparison.to_json(orient="records", double_precision=15))
    verdict = verdict_of(comparison, ToleranceSettings())._asdict()
    return json.dumps({**verdict, **comparison.attrs, "estimates": rows})
