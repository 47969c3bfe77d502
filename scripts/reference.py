"""Run a preset from nothing, in a clone of this commit; then keep its results, or verify them."""

import argparse
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import chdir
from pathlib import Path

import pandas as pd

from msa_debias.core.errors import InputError
from msa_debias.core.files import atomic
from msa_debias.core.model_files import copy_files
from msa_debias.workflow.records.store import Records

CLONES, DOWNLOADS, REFERENCES = Path(".reference"), Path("downloads"), Path("results/reference")
# All else can be made again from the provenance, and would make the repository heavy. The manual
# gives each fit's time and each fine-tuning's accuracy.
KEPT = [
    *("tables/*", "figures/*.pdf", "figures/tradeoff.png"),
    *("verdicts.json", "provenance*.json", "timings/debias/*/*", "timings/strength/*/*"),
]
LEFT_OUT = [
    # Their Markdown is kept, and intervals.csv has their values.
    *("benchmark-*.csv", "benchmark-*.tex"),
    # The floats hold the same.
    "*.tabular.tex",
    # Other people's word lists are downloaded, and never committed.
    "wordlists.*",
]
ALSO_KEPT = {"finetuning": ["measures/*/*/*/glue.parquet"]}
TARGETS = {"poster": "intersectional", "rank_sweep": "all"}
COMPARED = {
    "metrics.csv": ["lms", "sts", "sps", "icat"],
    "intervals.csv": ["value"],
    "association.csv": ["effect_size"],
}
KEYS = ["model", "method", "study", "test", "level", "encoding", "seed", "metric"]
TOLERANCE = 0.02
"""A value may differ by this much, plus this share of the committed one."""


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("action", choices=["keep", "verify"])
    parser.add_argument("name", help="a preset, or thesis for config.yaml alone")
    parser.add_argument("--mirror", type=Path)
    parser.add_argument("--config", nargs="*", default=[], metavar="KEY=VALUE")
    parser.add_argument("--cores", default=str(os.cpu_count()))
    given = parser.parse_args(argv)
    reference = REFERENCES / given.name
    try:
        if given.action == "verify" and not reference.is_dir():
            raise InputError(f"There is no {reference}. Make it with `make reference`.")
        commit = clean_commit()
        clone = CLONES / f"{given.name}-{commit[:12]}"
        run(clone, given.name, given.mirror, given.config, given.cores)
        require_clean_run(clone, given.name, commit)
        results = clone / "results" / given.name
        if given.action == "keep":
            keep(results, reference)
        elif found := list(deviations(results, reference)):
            raise InputError("\n".join([f"{results} differs from {reference}:", *found]))
    except InputError as error:
        sys.exit(f"Error: {error}")
    shutil.rmtree(clone)
    print(f"{reference} is {'kept' if given.action == 'keep' else 'verified'}, from {commit}.")


def clean_commit() -> str:
    changed = subprocess.check_output(
        ["git", "status", "--porcelain", "-uall"], text=True
    ).splitlines()
    # A result that waits to be committed is no input of the next.
    for line in (line for line in changed if not Path(line[3:]).is_relative_to(REFERENCES)):
        raise InputError(f"The tree is dirty, at {line[3:]}. Commit or stash the change first.")
    return subprocess.check_output(["git", "rev-parse", "HEAD"], text=True).strip()


def run(
    clone: Path,
    name: str,
    mirror: Path | None,
    config: Sequence[str],
    cores: str,
) -> None:
    """A clone that a killed run left is carried on."""
    presets = [] if name == "thesis" else [f"config/{name}.yaml"]
    for path in (path for path in presets if not Path(path).is_file()):
        raise InputError(f"There is no {path}. Give NAME=<a preset>.")
    if not clone.exists():
        with atomic(clone) as draft:
            subprocess.run(["git", "clone", "--quiet", ".", draft], check=True)
            # Every job checks these against their pins.
            DOWNLOADS.mkdir(exist_ok=True)
            (draft / DOWNLOADS).symlink_to(DOWNLOADS.resolve())
    assignments = [f"name={name}", *config]
    if mirror is not None:
        # Through a link, so that the provenance holds no path of this machine.
        (clone / "mirror").unlink(missing_ok=True)
        (clone / "mirror").symlink_to(mirror.resolve())
        assignments.append("mirror=mirror")
    command = [sys.executable, "-m", "snakemake", TARGETS.get(name, "evidence"), "--cores", cores]
    command += ["--resources", "gpu=1"] if name == "thesis" else ["--configfile", *presets]
    command += ["--rerun-incomplete", "--config", *assignments]
    environment = os.environ | {"PYTHONPATH": str((clone / "src").resolve())}
    if subprocess.run(command, cwd=clone, env=environment).returncode:
        raise InputError(f"The run in {clone} failed. The same command carries on.")


def require_clean_run(clone: Path, name: str, commit: str) -> None:
    results, cure = f"results/{name}", f"Delete {clone}, and start again."
    with chdir(clone):
        records = Records(results)
        for output, record in records:
            if record.touched:
                raise InputError(f"The run has outputs that were kept with --touch. {cure}")
            if record.environment.commit != commit:
                raise InputError(f"{output} was made from {record.environment.commit}. {cure}")
        for path in sorted(Path(results).glob("scores/*/*.parquet")):
            if records.of(str(path)) is None:
                raise InputError(f"{path} was made by no job of the run. {cure}")


def keep(results: Path, reference: Path) -> None:
    patterns = [*KEPT, *ALSO_KEPT.get(reference.name, [])]
    found = (path.relative_to(results) for pattern in patterns for path in results.glob(pattern))
    paths = (path for path in found if not any(map(path.match, [".*", *LEFT_OUT])))
    with atomic(reference) as draft:
        copy_files(results, paths, draft)
        shutil.rmtree(reference, ignore_errors=True)


def deviations(results: Path, reference: Path) -> Iterator[str]:
    """Each overall value of the committed tables that the fresh ones lack or miss."""
    for name, columns in COMPARED.items():
        if not (reference / "tables" / name).exists():
            continue
        old, new = (_overall(folder / "tables" / name, columns) for folder in (reference, results))
        new = new.reindex(old.index)
        is_close = (new - old).abs() <= TOLERANCE * (1 + old.abs())
        for key in old.index[~is_close & old.notna()]:
            yield f"  {name}, {' '.join(map(str, key))}: {new[key]:.4g}, and not {old[key]:.4g}"


def _overall(path: Path, columns: list[str]) -> pd.Series:
    table = pd.read_csv(path)
    if "domain" in table:
        table = table[table["domain"] == "overall"]
    keys = [key for key in KEYS if key in table]
    values = table.fillna(dict.fromkeys(keys, -1)).melt(keys, columns, value_name="number")
    return values.set_index([*keys, "variable"])["number"]


if __name__ == "__main__":
    main()
