"""Methods and benchmarks, from what the planner says of them."""

from collections.abc import Mapping
from typing import Any

from msa_debias.core.importing import blaming, referred_to

Described = Mapping[str, Any]
"""A plugin's `class`, `settings` and `code`, and a benchmark's `files`."""


def built(described: Described) -> Any:
    kind = referred_to(described["class"])
    files = [described["files"]] if "files" in described else []
    with blaming(kind):
        return kind(kind.Settings.model_validate(described["settings"]), *files)
