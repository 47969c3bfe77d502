"""Write the pages of the HTML report."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from msa_debias.core.files import write_text
from msa_debias.core.reading import read_text
from msa_debias.core.storage import load_frame
from msa_debias.jobs.plugins import built
from msa_debias.jobs.reporting import Fields, loaded
from msa_debias.measures.benchmark import stored_kind
from msa_debias.measures.triplets import read_triplets
from msa_debias.tables.changed import changed_most, lost_most
from msa_debias.tables.pages import image, to_html
from msa_debias.tables.render import to_markdown


def write(
    markdown: Sequence[str],
    triplets: str,
    record: str,
    figure: Sequence[str],
    summary: str,
    further: Mapping[str, Any],
    tables: str,
    changed: str,
    provenance: str,
    results: Fields,
    **files: Any,
) -> None:
    for path in map(Path, markdown):
        write_text(Path(tables, f"{path.stem}.html"), to_html(read_text(path)))
    write_text(provenance, to_html(f"```json\n{read_text(record)}```"))

    rows = zip(results["scored"], files["scores"], strict=True)
    scores = {row: load_frame(path, "scores") for row, path in rows}
    run = loaded(results, files)
    examples = changed_most(run, scores, read_triplets(triplets))
    for name, described in further.items():
        benchmark = built(described)
        stored = zip(results["scored"], described["rows"], strict=True)
        measured = {row: load_frame(path, stored_kind(name)) for row, path in stored}
        columns = {*measured[results["scored"][0]]}
        if {"example", "margin"} <= columns and "text" in benchmark.examples:
            examples += lost_most(run, benchmark.label, benchmark.examples, measured)
    # Each row's tables stand together.
    count = len(run.diagnostics)
    by_row = [table for first in range(count) for table in examples[first::count]]
    write_text(changed, to_html("\n".join(map(to_markdown, by_row))))

    opening = [read_text(path) for path in markdown if Path(path).stem == "summary"]
    images = [image("Bias removed and damage done", Path(path).read_bytes()) for path in figure]
    write_text(summary, to_html("\n\n".join([*images, *opening])))
