"""Released import paths whose code has another home now. They keep working through this table."""

import importlib
import importlib.abc
import importlib.machinery
import sys
from collections.abc import Mapping, Sequence
from functools import cache, partial
from operator import attrgetter
from types import ModuleType
from typing import Any

PREFIX = "msa_debias."

# Released path → present one. `module:name` is one name, and comes before its module's entry.
MOVED = {
    "association": "measures.association",
    "association.encoding": "measures.association.encoding",
    "association.encoding:Query": "models.asked:Query",
    "association.encoding:associations": "legacy.measuring:associations",
    "association.encoding:query": "legacy.measuring:query",
    "association.statistics": "measures.association.statistics",
    "association.stimuli": "measures.association.stimuli",
    "configuration": "plan.checking",
    "configuration:HALVES_OF_DEV": "plan.inputs:HALVES_OF_DEV",
    "configuration:ORIGINAL": "core.names:ORIGINAL",
    "configuration:SPLITS": "plan.inputs:SPLITS",
    "configuration:check_config": "legacy.configuration:check_config",
    "configuration:is_fitted_eraser": "legacy.configuration:is_fitted_eraser",
    "configuration:is_url": "plan.inputs:is_url",
    "configuration:require_distinct_keys": "core.reading:require_distinct_keys",
    "counterfactuals": "sentences",
    "counterfactuals.classes": "sentences.classes",
    "counterfactuals.frames": "sentences.frames",
    "counterfactuals.sample": "sentences.counterfactuals",
    "csv_files": "core.csv_files",
    "debias.cda": "debias.methods.cda",
    "debias.cda:debias": "debias.methods.cda:Cda.debias",
    "debias.distill": "debias.distill_terms",
    "debias.distill:debias": "legacy.distill:debias",
    "debias.eraser": "core.eraser",
    "debias.inlp": "debias.methods.inlp",
    "debias.inlp:debias": "debias.methods.inlp:Inlp.debias",
    "debias.inlp_budget:debias": "debias.methods.inlp_budget:InlpBudget.debias",
    "debias.leace": "debias.methods.leace",
    "debias.leace:debias": "debias.methods.leace:Leace.debias",
    "debias.loss": "debias.loss_terms",
    "debias.loss:debias": "debias.methods.loss:Loss.debias",
    "debias.objective:Term": "models.language_model:Term",
    "debias.objective:mlm_term": "models.masked_lm:mlm_term",
    "debias.random_directions": "debias.methods.random_directions",
    "debias.random_directions:debias": "debias.methods.random_directions:Random.debias",
    "debias.registry": "legacy.registry",
    "debias.rlace": "debias.methods.rlace",
    "debias.rlace:debias": "debias.methods.rlace:Rlace.debias",
    "debias.rlace_budget:debias": "debias.methods.rlace_budget:RlaceBudget.debias",
    "debias.sentence_debias:debias": "debias.methods.sentence_debias:SentenceDebias.debias",
    "dependencies": "plan.dependencies",
    "embeddings": "debias.embeddings",
    "errors": "core.errors",
    "evidence.benchmark": "legacy.measuring",
    "evidence.bootstrap": "measures.bootstrap",
    "evidence.comparing": "jobs.comparing",
    "evidence.controls:random_controls": "legacy.measuring:random_controls",
    "evidence.crows": "measures.crows",
    "evidence.crows:Crows": "legacy.measuring:Crows",
    "evidence.estimates:Metric": "measures.benchmark:Key",
    "evidence.estimates:PERCENTAGES": "legacy.records:PERCENTAGES",
    "evidence.estimates:excess_outcomes": "measures.swaps:excess_outcomes",
    "evidence.facts:Facts": "legacy.measuring:Facts",
    "evidence.goals:Goals": "legacy.records:Goals",
    "evidence.held_out": "sentences.held_out",
    "evidence.measuring": "legacy.measuring",
    "evidence.perplexity:MASK_RATE": "models.masked_queries:MASK_RATE",
    "evidence.perplexity:Perplexity": "legacy.measuring:Perplexity",
    "evidence.perplexity:encode_masked": "legacy.measuring:encode_masked",
    "evidence.perplexity:perplexity": "models.model_scorer:perplexity",
    "evidence.seat:Seat": "legacy.measuring:Seat",
    "evidence.seat:SentenceStates": "models.states:SentenceStates",
    "evidence.swapping": "measures.swapping",
    "evidence.swaps": "measures.swaps",
    "evidence.swaps:Swaps": "legacy.measuring:Swaps",
    "evidence.terms": "measures.terms",
    "evidence.verdict:Tolerance": "legacy.records:Tolerance",
    "export": "models.export",
    "files": "core.files",
    "files:read_json": "core.reading:read_json",
    "files:read_lines": "core.reading:read_lines",
    "files:read_text": "core.reading:read_text",
    "files:read_yaml": "core.reading:read_yaml",
    "gpus": "core.gpus",
    "models.encoders:padded": "models.encoders:by_length",
    "progress": "core.progress",
    "project": "core.project",
    "provenance": "jobs.provenance",
    "score": "measures",
    "score.halves": "measures.halves",
    "score.likelihood": "legacy.measuring",
    "score.likelihood:MaskStates": "models.states:MaskStates",
    "score.likelihood:STATES_PER_HEAD_PASS": "models.language_model:STATES_PER_HEAD_PASS",
    "score.likelihood:encode_fills": "legacy.measuring:encode_fills",
    "score.likelihood:log_probabilities": "models.model_scorer:log_probabilities",
    "score.likelihood:queries": "models.masked_queries:queries",
    "score.metrics": "measures.metrics",
    "score.stereoset": "measures.triplets",
    "storage": "core.storage",
    "studies": "measures.association.studies",
    "sweeps": "plan.sweeps",
    "tables.notes:ON_CLASSES": "tables.results:ON_CLASSES",
    "text": "core.text",
}


@cache
def homes_of(module: str) -> Mapping[str, str]:
    """For a full module name, each moved name's `module:name`. "" has the home of all the rest."""
    entries = ((*old.partition(":")[::2], new) for old, new in MOVED.items())
    return {name: PREFIX + new for owner, name, new in entries if PREFIX + owner == module}


def install() -> None:
    sys.meta_path.insert(0, _Finder())


class _Finder(importlib.abc.MetaPathFinder):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> importlib.machinery.ModuleSpec | None:
        if not name.startswith(PREFIX) or not (homes := homes_of(name)):
            return None
        present = importlib.machinery.PathFinder.find_spec(name, path)
        if present is not None and present.origin is not None:
            present.loader = _WithMovedNames(name, present.origin)
            return present
        is_package = any(f"{PREFIX}{old}".startswith(f"{name}.") for old in MOVED)
        is_whole = homes.keys() == {""} and not is_package
        loader = _SameModule() if is_whole else _OnlyMovedNames()
        return importlib.machinery.ModuleSpec(name, loader, is_package=is_package)


class _SameModule(importlib.abc.Loader):
    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = importlib.import_module(homes_of(module.__name__)[""])


class _OnlyMovedNames(importlib.abc.Loader):
    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__getattr__"] = partial(_moved, module.__name__)


class _WithMovedNames(importlib.machinery.SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        vars(module)["__getattr__"] = partial(_moved, module.__name__)


def _moved(module: str, name: str) -> Any:
    homes = homes_of(module)
    if name == "__all__":
        rest = vars(importlib.import_module(homes.get("", module)))
        return [one for one in {*homes, *rest} if one and not one.startswith("_")]
    if name in homes:
        home, _, name = homes[name].partition(":")
        return attrgetter(name)(importlib.import_module(home))
    if "" in homes and not name.startswith("__"):
        found = getattr(importlib.import_module(homes[""]), name)
        # A released package's modules come from their own entries.
        if not (isinstance(found, ModuleType) and homes_of(f"{module}.{name}")):
            return found
    raise AttributeError(f"module {module!r} has no attribute {name!r}")
