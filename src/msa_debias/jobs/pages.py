"""Write the pages of the HTML report."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from msa_debias.core.files import write_text
from msa_debias.core.reading import read_text
from msa_debias.core.storage import load_frame
from msa_debias.jobs.reporting import Fields, loaded
from msa_debias.measures.triplets import read_triplets
from msa_debias.tables.changed import changed_most
from msa_debias.tables.pages import to_html
from msa_debias.tables.render import to_markdown


def write(
    markdown: Sequence[str],
    triplets: str,
    record: str,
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
    examples = changed_most(loaded(results, files), scores, read_triplets(triplets))
    write_text(changed, to_html("\n".join(map(to_markdown, examples))))
