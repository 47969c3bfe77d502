"""The examples whose preference a method changed most."""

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
