"""How the workflow's costs grow, and how long its lightest commands take."""

import gzip
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from harness import Run, timed
from inlp import gender_rows

from msa_debias import pipeline
from msa_debias.core.csv_files import frame_to_csv
from msa_debias.core.files import write_text
from msa_debias.core.reading import read_lines
from msa_debias.debias.embeddings import Embeddings
from msa_debias.debias.methods.rlace import Rlace

Measure = tuple[str, float, float | None]
"""A name, its seconds and its peak memory in MiB."""

RLACE_COPIES = 15


def main() -> None:
    run = Run(Path("results/bench"))
    measures = [*light_commands(run), *corpus_growth(run), large_rlace(run)]
    table = pd.DataFrame(measures, columns=["measure", "seconds", "peak_mib"]).round(2)
    print(table.to_string(index=False))
    write_text("results/reference/scale.csv", frame_to_csv(table))


def snakemake(run: Run, *arguments: str, **changes: str) -> float:
    """The seconds that it took."""
    config = {key: run.config[key] for key in ("name", "mirror", "corpus")} | changes
    command = [sys.executable, "-m", "snakemake", *arguments, "--resources", "gpu=0"]
    command += ["--configfile", "config/bench.yaml", "--config"]
    command += [f"{key}={value}" for key, value in config.items() if value]
    seconds, result = timed(
        partial(subprocess.run, command, capture_output=True, text=True), runs=1
    )
    if result.returncode:
        raise SystemExit(result.stderr)
    return seconds


def light_commands(run: Run) -> Iterator[Measure]:
    everything = {"models": "[bert,distilbert,albert]", "methods": "[loss,inlp,rlace]"}
    yield "dry run", snakemake(run, "--dry-run", name="bench-dry", **everything), None
    (empty := run.folder / "empty.smk").write_text("rule all:\n    input: []\n", encoding="utf-8")
    yield (
        "dry run of an empty workflow",
        snakemake(run, "--dry-run", "--snakefile", str(empty), "--cores", "1"),
        None,
    )
    table = run.folder / "tables/table1.md"
    table.unlink()
    yield "one table", snakemake(run, str(table)), None


def corpus_growth(run: Run) -> Iterator[Measure]:
    lines = list(read_lines(run.corpus))
    for copies in (1, 10):
        corpus = run.folder / f"corpus-{copies}.gz"
        with gzip.open(corpus, "wt", compresslevel=1, encoding="utf-8") as file:
            # The number makes each copy's sentences distinct.
            file.writelines(f"{copy} {line}" for copy in range(copies) for line in lines)
        snakemake(run, "sentences", "--force", name="bench-scale", corpus=str(corpus))
        corpus.unlink()
        job = pd.read_csv("results/bench-scale/timings/sentences.tsv", sep="\t").iloc[0]
        yield f"sentences, {copies * len(lines):,} lines", job["s"], job["max_rss"]


def large_rlace(run: Run) -> Measure:
    """Gender's rows many times over, with noise, from the fit to the last probe."""
    material, stored = run.material, run.material.embeddings
    mentions = material.mentions[material.mentions["attribute"] == "gender"]
    rows = np.tile(np.flatnonzero(np.isin(stored.state_rows, mentions.index)), RLACE_COPIES)
    noise = np.random.default_rng(0).standard_normal(
        (len(rows), stored.states.shape[1]), np.float32
    )
    embeddings = Embeddings(
        stored.nu, stored.nu_rows, stored.states[rows] + noise / 10, stored.state_rows[rows]
    )
    seconds, _ = timed(
        partial(pipeline.fit, Rlace(), replace(material, mentions=mentions, embeddings=embeddings))
    )
    return f"rlace, {RLACE_COPIES * len(gender_rows(run).groups):,} rows", seconds, None


if __name__ == "__main__":
    main()
