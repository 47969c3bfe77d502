"""Each method against the goals of little stereotyping and an intact model."""

from collections.abc import Mapping

import pandas as pd

from msa_debias.core.names import ORIGINAL
from msa_debias.evidence.goals import GoalSettings, goal_domains, reach_of
from msa_debias.tables.intervals import Estimates, interval_notes
from msa_debias.tables.notes import run_notes, swap_notes
from msa_debias.tables.render import MISSING, Cell, Column, Row, Table
from msa_debias.tables.results import Results
from msa_debias.tables.thesis import NAME_COLUMNS, domains_of, name_cells

SHOWN = {
    "excess_fall": (Column("fall", "Excess"), "z.1%"),
    "domains_lowered": (Column("domains", "Excess"), "d"),
    "lms_change": (Column("LMS"), "+z.2f"),
    "icat_change": (Column("original", "ICAT over"), "+z.1f"),
    "icat_over_random": (Column("random", "ICAT over"), "+z.1f"),
    "icat_nadeem_change": (Column("original", "Nadeem's over"), "+z.1f"),
    "icat_nadeem_over_random": (Column("random", "Nadeem's over"), "+z.1f"),
    "perplexity_rise": (Column("Perplexity"), "+z.1%"),
    "facts_change": (Column("Facts"), "+z.1f"),
}


def goals_table(
    results: Results, estimates: Estimates, draws: Mapping[str, pd.DataFrame], goals: GoalSettings
) -> Table:
    sections: dict[str, list[Row]] = {}
    records = []
    for model, method in estimates.rows:
        if method == ORIGINAL:
            continue
        reach = reach_of(estimates.of(model, method), draws[model], goals)
        cells = [
            Cell(MISSING if pd.isna(value) else format(value, SHOWN[name][1]), bold=bool(met))
            for name, (value, met) in reach.items()
        ]
        sections.setdefault(model, []).append([*name_cells(results, model, method), *cells])
        values = {name: one.value for name, one in reach.items()}
        missed = " ".join(name for name, one in reach.items() if not one.met)
        records.append({"model": model, "method": method, **values, "missed": missed})
    domains = goal_domains(goals.domains, domains_of(results))
    legend = (
        f"Bold meets its goal. The size of the excess must fall by {100 * goals.excess:g}%, with a "
        f"paired interval clear of no change, and fall in each of {', '.join(domains)}. LMS "
        f"may fall by {goals.lms:g} and facts by {goals.facts:g}, and perplexity may rise by "
        f"{100 * goals.perplexity:g}%. Both ICATs must exceed the original's, and the best random "
        "eraser's at the same perplexity; a dash means that none cost as much."
    )
    return Table(
        "goals",
        "Changes from the original, against the goals",
        [*NAME_COLUMNS, *(column for column, _ in SHOWN.values())],
        list(sections.values()),
        [
            *run_notes(results),
            *swap_notes(results.ungrouped),
            *interval_notes(estimates)[1:],
            legend,
        ],
        pd.DataFrame(records, columns=["model", "method", *SHOWN, "missed"]),
        width=1.2,
    )
