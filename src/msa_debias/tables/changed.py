"""The examples that a method changed most."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from msa_debias.core.names import ORIGINAL
from msa_debias.measures.metrics import log_odds
from msa_debias.measures.triplets import Triplet
from msa_debias.tables.render import Cell, Column, Table
from msa_debias.tables.results import Key, Results

SHOWN = 8
TEXTS = ("Context", "Stereotype", "Anti-stereotype")


def changed_most(
    results: Results, scores: Mapping[Key, pd.DataFrame], triplets: Sequence[Triplet]
) -> list[Table]:
    return [
        changed_table(_caption(results, *key), triplets, scores[key[0], ORIGINAL], scores[key])
        for key in results.diagnostics
    ]


def lost_most(
    results: Results, label: str, examples: pd.DataFrame, rows: Mapping[Key, pd.DataFrame]
) -> list[Table]:
    return [
        lost_table(
            f"{_caption(results, *key)}: lost in {label}",
            examples,
            rows[key[0], ORIGINAL],
            rows[key],
        )
        for key in results.diagnostics
    ]


def changed_table(caption: str, triplets: Sequence[Triplet], *scores: pd.DataFrame) -> Table:
    before, after = (log_odds(one).to_numpy() for one in scores)
    rows = [
        [triplets[at].context, *triplets[at].fills[:2], f"{before[at]:.2f}", f"{after[at]:.2f}"]
        for at in np.argsort(-abs(after - before), kind="stable")[:SHOWN]
    ]
    return _table(caption, TEXTS, "Log-odds", rows, "Positive log-odds favour the stereotype.")


def lost_table(caption: str, examples: pd.DataFrame, *measured: pd.DataFrame) -> Table:
    """Of a benchmark whose rows have an `example` and its `margin`, which is positive if right."""
    texts = examples.set_index("example")["text"]
    before, after = (rows.set_index("example")["margin"] for rows in measured)
    both = pd.DataFrame({"before": before, "after": after}).dropna()
    lost = both[(both["before"] > 0) & (both["after"] <= 0)]
    gained = ((both["before"] <= 0) & (both["after"] > 0)).sum()
    worst = lost.loc[(lost["after"] - lost["before"]).nsmallest(SHOWN).index]
    rows = [
        [texts[one], f"{first:.2f}", f"{second:.2f}"] for one, first, second in worst.itertuples()
    ]
    note = f"Of {len(both):,}, {len(lost):,} became wrong and {gained:,} became right."
    return _table(caption, ["Example"], "Margin", rows, note)


def _caption(results: Results, model: str, method: str) -> str:
    return f"{results.model_labels[model]}, {results.method_labels[method]}"


def _table(
    caption: str, texts: Sequence[str], value: str, rows: Sequence[Sequence[str]], note: str
) -> Table:
    words = [Column(name, numeric=False) for name in texts]
    columns = [*words, Column("before", value), Column("after", value)]
    return Table("examples", caption, columns, [[list(map(Cell, row)) for row in rows]], [note])
