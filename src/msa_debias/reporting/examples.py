"""The examples that a method changed most."""

from collections.abc import Sequence

from msa_debias.benchmarks.benchmark import Benchmark, Changes
from msa_debias.benchmarks.rows import Measures
from msa_debias.reporting.table import Cell, Column, Table, heading


def example_tables(
    benchmarks: Sequence[Benchmark], before: Measures, after: Measures, row: str = ""
) -> list[Table]:
    """One for each benchmark that has any. A caption begins with the name of the `row`."""
    measured = (one for one in benchmarks if one.name in before)
    found = (one.changes(before[one.name].table, after[one.name].table) for one in measured)
    return [_table(changes, row) for changes in found if changes is not None]


def _table(changes: Changes, row: str) -> Table:
    *texts, _, _ = changes.table.columns
    is_a_size = changes.table["before"].dtype.kind == "f"
    columns = [Column(name, numeric=False) for name in texts]
    columns += [Column("before", changes.value), Column("after", changes.value)]
    cells = [
        [
            *map(Cell, words),
            *(Cell(f"{one:.2f}" if is_a_size else str(one)) for one in (before, after)),
        ]
        for *words, before, after in changes.table.itertuples(index=False)
    ]
    caption = f"{row}: {changes.title}" if row else heading(changes.title)
    return Table("examples", caption, columns, [cells], [changes.note])
