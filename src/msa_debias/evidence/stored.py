"""From a run's stored per-example scores to its tidy table of intervals."""

from collections.abc import Iterable, Mapping, Sequence

import pandas as pd

from msa_debias.core.files import StrPath, files_in
from msa_debias.core.storage import load_frame
from msa_debias.evidence.estimates import estimates
from msa_debias.measures.benchmark import Benchmark, Measures, stored_kind

Paths = Sequence[StrPath]
"""A row's StereoSet scores, and then any folders of other benchmarks' scores."""
Runs = Mapping[str, Mapping[str, Sequence[Paths]]]
"""Each model's methods, the original first, and each method's seeds."""


def load_measures(paths: Paths) -> Measures:
    scores, *folders = paths
    files = {file.stem: file for folder in folders for file in files_in(folder)}
    named = {"scores": scores, **files}
    return {name: load_frame(path, stored_kind(name)) for name, path in named.items()}


def load_controls(models: Iterable[str], paths: Paths) -> dict[str, pd.DataFrame]:
    return {model: load_frame(path, "controls") for model, path in zip(models, paths, strict=True)}


def tidy_estimates(
    runs: Runs, *, average_over: str, further: Sequence[Benchmark] = ()
) -> pd.DataFrame:
    parts = []
    for model, methods in runs.items():
        original = load_measures(next(iter(methods.values()))[0])
        for method, seeds in methods.items():
            measured = list(map(load_measures, seeds))
            rows = estimates(original, measured, average_over=average_over, further=further)
            parts.append(rows.assign(model=model, method=method)[["model", "method", *rows]])
    return pd.concat(parts, ignore_index=True)


def read_estimates(path: StrPath) -> pd.DataFrame:
    """In which a name such as "1" or "NA" is still a name."""
    names = dict.fromkeys(["model", "method", "domain", "metric"], str)
    frame = pd.read_csv(path, dtype=names, keep_default_na=False, na_values=[""])
    # A user's domain may have been kept from looking like a formula.
    return frame.assign(domain=frame["domain"].str.replace("^'(?=[-=@+])", "", regex=True))
