"""The tidy CSV files, from per-example scores."""

from collections.abc import Mapping, Sequence
from typing import Any

from msa_debias.core.csv_files import frame_to_csv
from msa_debias.core.files import write_text
from msa_debias.evidence.stored import Runs, tidy_estimates
from msa_debias.jobs.plugins import Described, built
from msa_debias.measures.association.statistics import tidy_statistics
from msa_debias.tables.results import tidy_metrics


def metrics(scores: Sequence[str], out: str, scored: Mapping[str, Any]) -> None:
    files, data = dict(zip(scored["keys"], scores, strict=True)), scored["data"]
    tidy = tidy_metrics(files, average_over=data["average_over"])
    write_text(out, frame_to_csv(tidy.assign(**data)))


def intervals(
    out: str, runs: Runs, further: Mapping[str, Described], data: Mapping[str, Any]
) -> None:
    benchmarks = list(map(built, further.values()))
    tidy = tidy_estimates(runs, average_over=data["average_over"], further=benchmarks)
    write_text(out, frame_to_csv(tidy.assign(**data)))


def effect_sizes(associations: Sequence[str], out: str, design: Mapping[str, Any]) -> None:
    runs = zip(design["runs"], associations, strict=True)
    tidy = tidy_statistics(runs, threshold=design["threshold"], seed=design["seed"])
    origin = {key: design["data"][key] for key in ("corpus", "note")}
    write_text(out, frame_to_csv(tidy.assign(**origin)))
