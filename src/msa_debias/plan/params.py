"""Params as Snakemake needs them: it reruns a job if their `repr` changes, and prints both."""

import hashlib
import inspect
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from msa_debias.core.importing import reference_to
from msa_debias.core.plugin import Plugin
from msa_debias.plan.dependencies import code_digest, module_files

# Modules that a job imports, and whose edits cannot change its result.
_SUMMARIES = ("measures.bootstrap", "measures.proportions", "measures.metrics")
# These load what an earlier job made, and that job answers for them.
_LOADERS = ("sentences.counterfactuals", "debias.embeddings")
_IDLE = {"scoring": _SUMMARIES, "measuring": _SUMMARIES[:2], "fitting": _LOADERS}


class Brief(dict[str, Any]):
    """A mapping that shows as a few words and a hash of its content."""

    def __init__(self, about: str, content: Mapping[str, Any], **unhashed: Any) -> None:
        super().__init__(content, **unhashed)
        self._shown = f"{about} {hashlib.sha256(repr(dict(content)).encode()).hexdigest()[:12]}"

    def __repr__(self) -> str:
        return self._shown


def job(function: str, **unhashed: Any) -> Brief:
    """Names a function of `jobs`. Snakemake watches a script but not its imports, so this does."""
    module = function.partition(".")[0]
    code = code_digest(*_files([f"jobs.{module}"]), without=_files(_IDLE.get(module, ())))
    return Brief(f"code of {function}", {"function": function, "code": code}, **unhashed)


def plugin(
    kind: type[Plugin], settings: Mapping[str, Any], *, summarises: bool = False
) -> dict[str, Any]:
    """What `jobs.plugins.built` makes a method or a benchmark from."""
    idle = [] if summarises else _files(_IDLE["measuring"])
    code = code_digest(Path(inspect.getfile(kind)), without=idle)
    return {"class": reference_to(kind), "settings": dict(settings), "code": code}


def _files(modules: Iterable[str]) -> list[Path]:
    return [file for module in modules for file in module_files(f"msa_debias.{module}")]
