"""The examples that a method changed most."""

from collections.abc import Sequence

from msa_debias.benchmarks.benchmark import Benchmark, Changes
from msa_debias.benchmarks.rows import Measures
from msa_debias.reporting.table import Cell, Column, Table, heading


def example_tables(
    benchmarks: Sequence[Benchmark], before: Measures, after: Measures, row: str = ""
) -> list[Table]:
    """Return a table for each benchmark that can show examples.

    If the name of a `row` of the run is given, each caption begins with it.
    """
    tables = []
    for benchmark in benchmarks:
        if benchmark.name in before:
            changes = benchmark.changes(before[benchmark.name].table, after[benchmark.name].table)
            if changes is not None:
                tables.append(_table(changes, row))
    return tables


def _table(changes: Changes, row: str) -> Table:
    columns = [Column(name, numeric=False) for name in changes.table.columns[:-2]]
    columns += [Column("before", changes.value), Column("after", changes.value)]
    # The values are scores, or else the numbers of labels.
    form = ".2f" if changes.table["before"].dtype.kind == "f" else ""
    cells = [
        [*map(Cell, texts), Cell(format(before, form)), Cell(format(after, form))]
        for *texts, before, after in changes.table.itertuples(index=False)
    ]
    caption = f"{row}: {changes.title}" if row else heading(changes.title)
    return Table("examples", caption, columns, [cells], [changes.note])
