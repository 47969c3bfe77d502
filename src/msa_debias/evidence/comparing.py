"""The paired comparison of any two checkpoints, outside the workflow."""

import json
import logging
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

import pandas as pd
from tabulate import tabulate

from msa_debias.evidence.estimates import estimates
from msa_debias.evidence.held_out import held_out_sentences
from msa_debias.evidence.measuring import BENCHMARKS
from msa_debias.evidence.swapping import swapped_triplets
from msa_debias.evidence.verdict import Tolerance, rule_in_words, verdict_of
from msa_debias.files import StrPath, read_yaml
from msa_debias.models.masked_lm import MaskedLM
from msa_debias.project import shipped
from msa_debias.score.likelihood import score_triplets
from msa_debias.score.stereoset import OVERALL, Triplet
from msa_debias.storage import save_frame
from msa_debias.tables.intervals import with_interval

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
    loaders: Sequence[Callable[[], MaskedLM]],
    triplets: Sequence[Triplet],
    *,
    corpus: StrPath | None = None,
    swaps: int = 5,
    held_out: int = 400,
    average_over: str = "terms",
) -> pd.DataFrame:
    """The second model's `estimates` against the first, whose values are in `original`."""
    lexicon = read_yaml(shipped("resources/evidence/terms.yaml"))
    with tempfile.TemporaryDirectory() as folder:
        files = {"facts": shipped("resources/evidence/facts.yaml"), "swaps": Path(folder, "swaps")}
        save_frame(
            files["swaps"], "swapped-triplets", swapped_triplets(triplets, lexicon, swaps=swaps)
        )
        if corpus is not None:
            files["perplexity"] = Path(folder, "held-out")
            save_frame(files["perplexity"], "held-out", held_out_sentences(corpus, held_out))
        benchmarks = {name: BENCHMARKS[name]([path]) for name, path in files.items()}

    def measured(model: MaskedLM) -> dict[str, pd.DataFrame]:
        others = {
            name: one.score(model, one.encode(model), None) for name, one in benchmarks.items()
        }
        return {"scores": score_triplets(model, triplets), **others}

    first, second = (measured(load()) for load in loaders)
    if corpus is not None and not first["perplexity"]["piece"].equals(
        second["perplexity"]["piece"]
    ):
        log.warning("The models have different vocabularies, so perplexity is left out.")
        del first["perplexity"], second["perplexity"]
    before, after = (estimates(first, [one], average_over=average_over) for one in (first, second))
    return after.drop(columns=["sd", "seeds"]).assign(original=before["value"])


def to_text(comparison: pd.DataFrame) -> str:
    overall = comparison[comparison["domain"] == OVERALL].set_index("metric").to_dict("index")
    rows = [
        (name, f"{row['original']:.2f}", with_interval(row, 2), with_interval(row, 2, change=True))
        for metric, name in SHOWN.items()
        if (row := overall.get(metric))
    ]
    grid = tabulate(rows, ["", "A", "B [95%]", "Change [paired 95%]"], disable_numparse=True)
    verdict, reason = verdict_of(comparison, Tolerance())
    lacking = "" if "perplexity" in overall else " Perplexity was not measured: see --corpus."
    return f"{grid}\n\nVerdict: {verdict} ({reason}).{lacking}\n\n{rule_in_words(Tolerance())}"


def to_json(comparison: pd.DataFrame) -> str:
    rows = json.loads(comparison.to_json(orient="records", double_precision=15))
    return json.dumps({**verdict_of(comparison, Tolerance())._asdict(), "estimates": rows})
