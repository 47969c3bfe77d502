"""Write a table in LaTeX.

A table that fits a page needs only `booktabs`, and a longer one also needs `longtable`. If the
document loads `graphicx`, a float that is wider than the text shrinks to fit.
"""

import re
from collections.abc import Sequence
from itertools import groupby

from msa_debias.reporting.latex_layout import SMALL, TEXT_WIDTH, Layout, lay_out
from msa_debias.reporting.table import Column, Row, Table

SMALL_FONT = r"\fontsize{7}{8}\selectfont"
USUAL_PADDING = 6
"""LaTeX's `\\tabcolsep`, in points."""
# Without graphicx, the first line makes \resizebox do nothing.
SHRINK_TO_FIT = (
    r"\providecommand{\resizebox}[3]{#3}%",
    r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
)
NEEDS_LONGTABLE = r"% This table is longer than a page. It needs \usepackage{longtable}."

_ESCAPED = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"}
    | {character: f"{{{character}}}" for character in "[]*`"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        # With babel's Dutch or German, a bare quotation mark would change the next letter.
        '"': r'\string"',
        "|": r"\textbar{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "±": r"$\pm$",
        "×": r"$\times$",
        "†": r"$^\dagger$",
        "‡": r"$^\ddagger$",
        "§": r"$^\S$",
        "✓": r"$\surd$",
        "–": r"\textendash{}",
    }
)
_MINUS = re.compile(r"(?:^|(?<=, )|(?<=\[)|(?<=\[}))-(?=\d)")


def to_latex(table: Table, run: str) -> str:
    """Write a table with its caption, its notes and the label `tab:<run>:<table>`, for `\\input`.

    It is a float if it fits a page, and a `longtable` otherwise. Columns that do not fit the width
    continue in further tables, whose labels end in `:2` and so on.
    """
    parts = lay_out(table)
    lines = []
    for number, layout in enumerate(parts, start=1):
        title = table.title
        label = f"tab:{run}:{table.name}"
        if number > 1:
            title += ", continued"
            label += f":{number}"
        caption = [rf"\caption{{{_escaped(title)}}}", rf"\label{{{label}}}"]
        notes = _notes(table.notes) if number == len(parts) else []
        if layout.fits_one_page():
            lines += [r"\begin{table}[htbp]", r"\centering", *caption, r"\smallskip"]
            lines += [*_tabular(layout), *notes, r"\end{table}"]
        else:
            lines += [*_longtable(layout, caption), *notes]
    return "\n".join(lines) + "\n"


def to_tabular(*tables: Table) -> str:
    """Write tables without a float, a caption or a label. Their notes follow as comments.

    The parts of a wide table stand below one another. If there are several tables, each has its
    title above it.
    """
    blocks = []
    for table in tables:
        for layout in lay_out(table):
            lines = _tabular(layout) if layout.fits_one_page() else _longtable(layout, caption=[])
            if len(tables) > 1:
                lines.insert(0, rf"\noindent {_escaped(table.title)}\par\nobreak\smallskip")
            blocks.append("\n".join(lines) + "%")
    body = "\n\\par\\bigskip\n".join(blocks)
    notes = dict.fromkeys(note for table in tables for note in table.notes)
    return "\n".join([body, *(f"% {_escaped(note)}" for note in notes)]) + "\n"


def _tabular(layout: Layout) -> list[str]:
    return [
        rf"{{\noindent{_font_and_padding(layout)}%",
        *SHRINK_TO_FIT,
        rf"\begin{{tabular}}{{{_alignment(layout)}}}",
        *_head(layout),
        *_body(layout),
        r"\end{tabular}}}",
    ]


def _longtable(layout: Layout, caption: Sequence[str]) -> list[str]:
    lines = [
        NEEDS_LONGTABLE,
        rf"{{{_font_and_padding(layout)}",
        rf"\begin{{longtable}}{{{_alignment(layout)}}}",
    ]
    if caption:
        lines += [*caption, r"\\", *_head(layout), r"\endfirsthead"]
    lines += [*_head(layout), r"\endhead", *_body(layout), r"\end{longtable}}"]
    if not caption:
        # A longtable takes a number even if it has no caption.
        lines.append(r"\addtocounter{table}{-1}")
    return lines


def _font_and_padding(layout: Layout) -> str:
    """Switch to the small font, and give half of the spare width to the gaps between columns."""
    if layout.font is not SMALL:
        return ""
    spare_per_side = max(TEXT_WIDTH - layout.width(), 0) / (2 * len(layout.table.columns))
    padding = min(SMALL.column_gap / 2 + spare_per_side / 2, USUAL_PADDING)
    return rf"{SMALL_FONT}\setlength{{\tabcolsep}}{{{padding:.1f}pt}}"


def _alignment(layout: Layout) -> str:
    letters = "".join("r" if column.numeric else "l" for column in layout.table.columns)
    return f"@{{}}{letters}@{{}}" if layout.font is SMALL else letters


def _head(layout: Layout) -> list[str]:
    headings = [_cells(line) + r" \\" for line in layout.heading_lines()]
    return [r"\toprule", *_group_headings(layout.table.columns), *headings, r"\midrule"]


def _group_headings(columns: Sequence[Column]) -> list[str]:
    cells = []
    rules = []
    first = 1
    for group, members in groupby(columns, key=lambda column: column.group):
        span = len(list(members))
        cells.append(rf"\multicolumn{{{span}}}{{c}}{{{_escaped(group)}}}")
        if group:
            rules.append(rf"\cmidrule{{{first}-{first + span - 1}}}")
        first += span
    return [" & ".join(cells) + r" \\", " ".join(rules)] if rules else []


def _body(layout: Layout) -> list[str]:
    lines: list[str] = []
    for rows in layout.table.sections:
        if lines:
            lines.append(r"\midrule")
        for row in rows:
            # The star keeps the lines of a row on one page.
            lines += [
                " \\\\*\n".join(map(_cells, piece)) + r" \\" for piece in layout.row_pieces(row)
            ]
    return [*lines, r"\bottomrule"]


def _cells(line: Row) -> str:
    return " & ".join(
        rf"\textbf{{{_escaped(text)}}}" if bold and text else _escaped(text) for text, bold in line
    )


def _notes(notes: Sequence[str]) -> list[str]:
    return [
        r"\par\smallskip\noindent",
        rf"\begin{{minipage}}{{\linewidth}}{SMALL_FONT}\raggedright",
        *map(_escaped, notes),
        r"\end{minipage}",
    ]


def _escaped(text: str) -> str:
    escaped = " ".join(text.split()).translate(_ESCAPED)
    # Two hyphens would join into a dash, and a number needs a real minus sign.
    return _MINUS.sub("$-$", re.sub("-(?=-)", "-{}", escaped))
