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
TEXTS = [Column(name, numeric=False) for name in ("Context", "Stereotype", "Anti-stereotype")]


def changed_most(
    results: Results, scores: Mapping[Key, pd.DataFrame], triplets: Sequence[Triplet]
) -> list[Table]:
    tables = []
    for model, method in results.diagnostics:
        before, after = (log_odds(scores[model, name]).to_numpy() for name in (ORIGINAL, method))
        rows = [
            [
                Cell(text)
                for text in (
                    triplets[index].context,
                    *triplets[index].fills[:2],
                    f"{before[index]:.2f}",
                    f"{after[index]:.2f}",
                )
            ]
            for index in np.argsort(-abs(after - before), kind="stable")[:SHOWN]
        ]
        tables.append(
            Table(
                f"changed-{model}-{method}",
                f"{results.model_labels[model]}, {results.method_labels[method]}",
                [*TEXTS, Column("before", "Log-odds"), Column("after", "Log-odds")],
                [rows],
                [f"From {results.data['triplets']}. Positive log-odds favour the stereotype."],
            )
        )
    return tables


def lost_most(
    results: Results, label: str, texts: pd.Series, rows: Mapping[Key, pd.DataFrame]
) -> list[Table]:
    """Of a benchmark whose rows have an `example` and its `margin`, which is positive if right."""
    tables = []
    for model, method in results.diagnostics:
        before, after = (
            rows[model, name].set_index("example")["margin"] for name in (ORIGINAL, method)
        )
        both = pd.DataFrame({"before": before, "after": after}).dropna()
        lost = both[(both["before"] > 0) & (both["after"] <= 0)]
        gained = ((both["before"] <= 0) & (both["after"] > 0)).sum()
        worst = lost.loc[(lost["after"] - lost["before"]).nsmallest(SHOWN).index]
        cells = [
            [Cell(texts[example]), Cell(f"{first:.2f}"), Cell(f"{second:.2f}")]
            for example, first, second in worst.itertuples()
        ]
        tables.append(
            Table(
                f"lost-{model}-{method}",
                f"{results.model_labels[model]}, {results.method_labels[method]}: lost in {label}",
                [
                    Column("Example", numeric=False),
                    Column("before", "Margin"),
                    Column("after", "Margin"),
                ],
                [cells],
                [f"Of {len(both):,}, {len(lost):,} became wrong and {gained:,} became right."],
            )
        )
    return tables
