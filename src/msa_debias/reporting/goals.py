"""Each method against the goals of little stereotyping and an intact model."""

from collections.abc import Mapping
from dataclasses import replace

import pandas as pd

from msa_debias.core.names import ORIGINAL
from msa_debias.evaluation.goals import (
    ACCURACIES,
    MEAN,
    MEAN_SIZE,
    SLOPE,
    TRAITS,
    WIKITEXT,
    GoalSettings,
    Reach,
    goal_domains,
    outside_reach_of,
    reach_of,
)
from msa_debias.evaluation.intervals import Estimates
from msa_debias.evaluation.verdict import Verdicts
from msa_debias.reporting.intervals import interval_notes
from msa_debias.reporting.notes import run_notes, swap_notes
from msa_debias.reporting.results import Results
from msa_debias.reporting.table import MISSING, Cell, Column, Row, Table
from msa_debias.reporting.thesis import NAME_COLUMNS, domains_of, name_cells

MET_MARK = "✓"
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
OF_OUTSIDE = {
    "excess_size": (Column("all", "Fall in excess"), "z.0%"),
    TRAITS: (Column("traits", "Fall in excess"), "z.0%"),
    MEAN_SIZE: (Column("size", "Fall in excess"), "z.0%"),
    SLOPE: (Column("slope's fall", "Winogender"), "z.0%"),
    MEAN: (Column("mean's size", "Winogender"), "+z.2f"),
    ACCURACIES[0]: (Column("BEAR"), "+z.1f"),
    ACCURACIES[1]: (Column("Countries"), "+z.1f"),
    ACCURACIES[2]: (Column("grammar", "BLiMP"), "+z.1f"),
    ACCURACIES[3]: (Column("gender", "BLiMP"), "+z.1f"),
    WIKITEXT: (Column("WikiText"), "+z.1%"),
}


def goal_tables(
    results: Results,
    estimates: Estimates,
    draws: Mapping[str, pd.DataFrame],
    verdicts: Verdicts,
    goals: GoalSettings,
) -> list[Table]:
    """The CSV has both tables' values side by side."""
    own = goals_table(results, estimates, draws, goals)
    outside = outside_goals(results, estimates, verdicts, goals)
    records = pd.concat([one.records for one in (own, *outside)], axis=1)
    return [
        replace(own, records=records),
        *(replace(one, records=pd.DataFrame()) for one in outside),
    ]


def outside_goals(
    results: Results,
    estimates: Estimates,
    verdicts: Verdicts,
    goals: GoalSettings,
) -> list[Table]:
    """None without such benchmarks."""
    if all(
        OF_OUTSIDE.keys().isdisjoint(verdicts.tolerated(model).keys() - {"excess_size"})
        for model in results.model_labels
    ):
        return []
    sections: dict[str, list[Row]] = {}
    records = []
    for model, method in (key for key in estimates.rows if key[1] != ORIGINAL):
        reach = outside_reach_of(
            estimates.of(model, method), verdicts.tolerated(model), results.families[model], goals
        )
        records.append({f"outside_{name}": one.value for name, one in reach.items()})
        cells = [_cell(reach.get(name), form) for name, (_, form) in OF_OUTSIDE.items()]
        sections.setdefault(model, []).append([*name_cells(results, model, method), *cells])
    legend = (
        f"{MET_MARK} marks a goal that is met. The excess must fall by "
        f"{goals.masked_excess:.0%} in a masked model and {goals.causal_excess:.0%} in a causal "
        f"one. On traits it must fall by {goals.masked_traits:.0%} and {goals.causal_traits:.0%}, "
        f"and its mean size there by {goals.mean_size:.0%}. Winogender's slope must fall by "
        f"{goals.slope:.0%}, with its mean no further from 0. BEAR, the facts about countries "
        "and BLiMP must stay within the verdict's tolerances, and WikiText's perplexity "
        f"within {goals.wikitext:.0%}. Goals are judged without intervals."
    )
    columns = [*NAME_COLUMNS, *(column for column, _ in OF_OUTSIDE.values())]
    caption = "Changes from the original, on public benchmarks"
    return [
        Table(
            "outside-goals",
            caption,
            columns,
            list(sections.values()),
            [legend],
            pd.DataFrame(records),
        )
    ]


def _cell(reach: Reach | None, form: str) -> Cell:
    if reach is None or pd.isna(reach.value):
        return Cell(MISSING)
    return Cell(format(reach.value, form) + MET_MARK * bool(reach.met))


def goals_table(
    results: Results, estimates: Estimates, draws: Mapping[str, pd.DataFrame], goals: GoalSettings
) -> Table:
    sections: dict[str, list[Row]] = {}
    records = []
    for model, method in estimates.rows:
        if method == ORIGINAL:
            continue
        reach = reach_of(estimates.of(model, method), draws[model], goals)
        cells = [_cell(one, SHOWN[name][1]) for name, one in reach.items()]
        sections.setdefault(model, []).append([*name_cells(results, model, method), *cells])
        values = {name: one.value for name, one in reach.items()}
        missed = " ".join(name for name, one in reach.items() if not one.met)
        records.append({"model": model, "method": method, **values, "missed": missed})
    domains = goal_domains(goals.domains, domains_of(results))
    legend = (
        f"{MET_MARK} marks a goal that is met. The size of the excess must fall by "
        f"{100 * goals.excess:g}%, with a "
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
    )
