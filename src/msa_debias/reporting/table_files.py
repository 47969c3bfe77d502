"""Write a table's files: Markdown, a LaTeX float, a bare `tabular`, CSV and a web page."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from msa_debias.core.files import StrPath, write_text
from msa_debias.reporting.glossary import with_glossary
from msa_debias.reporting.latex import to_latex, to_tabular
from msa_debias.reporting.pages import to_html
from msa_debias.reporting.render import to_csv, to_markdown
from msa_debias.reporting.table import Table

SUFFIXES = (".md", ".tex", ".tabular.tex", ".csv")
"""The endings of a table's files in the folder of tables. Its web page lies elsewhere."""


def write_tables(paths: Iterable[StrPath], run: str, *tables: Table) -> None:
    """Write the tables into each file, in the format that its suffix names.

    `run` is the name of the run, which keeps its LaTeX labels apart from another run's.
    """
    explained = [with_glossary(table) for table in tables]
    for path in paths:
        write_text(path, _rendered(Path(path).name, run, explained))


def _rendered(file_name: str, run: str, tables: Sequence[Table]) -> str:
    if file_name.endswith(".csv"):
        return to_csv(*tables)
    if file_name.endswith(".tabular.tex"):
        return to_tabular(*tables)
    if file_name.endswith(".tex"):
        return "\n".join(to_latex(table, run) for table in tables)
    markdown = "\n".join(map(to_markdown, tables))
    return to_html(markdown) if file_name.endswith(".html") else markdown
