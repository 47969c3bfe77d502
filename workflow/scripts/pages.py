from pathlib import Path

from job import snakemake_job

from msa_debias.files import read_text, write_text
from msa_debias.score.stereoset import read_triplets
from msa_debias.storage import load_frame
from msa_debias.tables.changed import changed_most
from msa_debias.tables.pages import to_html
from msa_debias.tables.render import to_markdown
from msa_debias.tables.results import load_results

with snakemake_job() as job:
    for path in map(Path, job.input.tables):
        write_text(Path(job.output.tables, f"{path.stem}.html"), to_html(read_text(path)))
    write_text(job.output.provenance, to_html(f"```json\n{read_text(job.input.provenance)}```"))

    rows = zip(job.params.results["scored"], job.input.scores, strict=True)
    scores = {row: load_frame(path, "scores") for row, path in rows}
    results = load_results(job.input, **job.params.results)
    tables = changed_most(results, scores, read_triplets(job.input.triplets))
    write_text(job.output.changed, to_html("\n".join(map(to_markdown, tables))))
