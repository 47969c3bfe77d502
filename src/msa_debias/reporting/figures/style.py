"""One look for all figures. Methods differ in marker too, for printing in greyscale."""

from collections.abc import Callable, Iterable
from io import BytesIO
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from msa_debias.core.files import StrPath, atomic
from msa_debias.core.names import ORIGINAL

# Okabe & Ito's colours, which stay distinct in colour blindness.
COLOURS = ["#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#666666"]
MARKERS = "s^DvP<X>"
LINES = ["-", "--", "-.", ":"]
WIDTH_INCHES = 6.9
NARROW_INCHES = 3.8

STYLE: dict[Any, Any] = {
    "font.size": 8,
    "axes.titlesize": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
    "lines.linewidth": 1,
    "lines.markersize": 4.5,
    # Labels are text, even with a dollar sign, and journals refuse Type 3 fonts.
    "text.parse_math": False,
    "pdf.fonttype": 42,
}


def styled() -> Any:
    """Return a context in which Matplotlib draws in this style."""
    return matplotlib.rc_context(STYLE)


def panels(rows: int, columns: int, height: float, **sharing: Any) -> tuple[Figure, Any]:
    """Make a figure of this height in inches, and its two-dimensional array of panels."""
    width = WIDTH_INCHES if columns > 1 else 0.7 * WIDTH_INCHES
    figure = Figure((width, height), layout="constrained")
    return figure, figure.subplots(rows, columns, squeeze=False, **sharing)


def looks(names: Iterable[str]) -> dict[str, dict[str, Any]]:
    """Give each method a colour and a marker. The original model is always a black circle."""
    others = [name for name in dict.fromkeys(names) if name != ORIGINAL]
    return {ORIGINAL: {"color": "black", "marker": "o"}} | {
        name: {"color": COLOURS[index % len(COLOURS)], "marker": MARKERS[index % len(MARKERS)]}
        for index, name in enumerate(others)
    }


def shared_legend(figure: Figure, axes: Iterable[Axes]) -> None:
    """Put one legend below the figure, with each label of any panel once."""
    entries: dict[str, Any] = {}
    for panel in axes:
        handles, labels = panel.get_legend_handles_labels()
        entries |= dict(zip(labels, handles, strict=True))
    columns = 4 if figure.get_figwidth() >= WIDTH_INCHES else 2
    below: Any = "outside lower center"  # Matplotlib's type hints lack it.
    figure.legend(entries.values(), list(entries), loc=below, ncols=columns)


def save_figure(draw: Callable[[], Figure], *paths: StrPath) -> None:
    """Draw a figure in this style, and save it to each path."""
    with styled():
        figure = draw()
        for path in paths:
            with atomic(path) as draft:
                undated = {"CreationDate": None} if draft.suffix == ".pdf" else {}
                figure.savefig(draft, dpi=200, metadata=undated)


def as_png(figure: Figure) -> bytes:
    """Return a figure as the bytes of a PNG image."""
    picture = BytesIO()
    figure.savefig(picture, format="png", dpi=200)
    return picture.getvalue()
