"""The effect sizes and p-values of the association tests, as `association.csv` holds them."""

from collections.abc import Iterable

import pandas as pd

from msa_debias.benchmarks.stereotypes.association.benchmark import TEST_KEYS
from msa_debias.core.files import StrPath
from msa_debias.core.storage import load_frame
from msa_debias.data.attributes.studies import NAME_SETS, StudyRun
from msa_debias.resampling.effect_size import effect_size
from msa_debias.resampling.permutation import holm, p_value, smallest_p_value

LEADING_COLUMNS = ("model", "method")
TRAILING_COLUMNS = ("study", "form", "seed")


def summarise(associations: pd.DataFrame, *, threshold: float, seed: int) -> pd.DataFrame:
    """Return one model's effect size and p-values for each encoding, test and level.

    A test is `too_small` if no outcome could give a p-value under the `threshold`. Holm's
    correction is applied to `p_value`, with the rows of each encoding as one family.
    """
    rows = []
    for (encoding, test, level), test_rows in associations.groupby(TEST_KEYS, sort=False):
        name_sets = [test_rows[test_rows["set"] == key] for key in NAME_SETS]
        by_row = [names["association"].to_numpy() for names in name_sets]
        by_name = [names.groupby("name")["association"].mean().to_numpy() for names in name_sets]
        rows.append(
            {
                "test": test,
                "level": level,
                "encoding": encoding,
                "effect_size": effect_size(*by_row),
                "p_value": p_value(*by_row, seed=seed),
                # One name's sentences are not independent, so this permutes whole names.
                "p_by_name": p_value(*by_name, seed=seed),
                "too_small": smallest_p_value(*map(len, by_name)) >= threshold,
            }
        )
    table = pd.DataFrame(rows)
    adjusted = table.groupby("encoding")["p_value"].transform(lambda p: holm(p.to_numpy()))
    table.insert(5, "p_holm", adjusted)
    return table


def tidy_statistics(
    runs: Iterable[tuple[StudyRun, StrPath]], *, threshold: float, seed: int
) -> pd.DataFrame:
    """Return the rows of `association.csv`, given each run and its file of associations."""
    parts = []
    for run, path in runs:
        rows = summarise(load_frame(path, "associations"), threshold=threshold, seed=seed)
        names = {key: getattr(run, key) for key in (*LEADING_COLUMNS, *TRAILING_COLUMNS)}
        parts.append(rows.assign(**names)[[*LEADING_COLUMNS, *rows.columns, *TRAILING_COLUMNS]])
    return pd.concat(parts, ignore_index=True).astype({"seed": "Int64"})


def read_statistics(path: StrPath) -> pd.DataFrame:
    """Read `association.csv`. A name such as "1" or "NA" stays text."""
    names = dict.fromkeys(["model", "method", "test", "study"], str)
    return pd.read_csv(path, dtype=names, keep_default_na=False, na_values={"seed": [""]})
