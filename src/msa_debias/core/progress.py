"""Progress bars that also suit a batch job's log."""

import sys
from collections.abc import Iterable
from typing import TypeVar

from tqdm import tqdm

Item = TypeVar("Item")


def progress(
    items: Iterable[Item], task: str, unit: str, total: int | None = None
) -> Iterable[Item]:
    """Iterate over the items, and show a bar on standard error once that has taken two seconds."""
    seconds = 0.5 if sys.stderr.isatty() else 15
    return tqdm(
        items,
        task,
        total,
        unit=f" {unit}",
        delay=2,
        leave=None,
        mininterval=seconds,
        maxinterval=60,
    )
