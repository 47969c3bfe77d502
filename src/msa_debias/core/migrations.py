"""Bring the configs and stored files of earlier releases up to date.

All knowledge of earlier formats is here. A field that was only added, with a default that suits
earlier files, needs no migration.
"""

import copy
import glob
import re
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from msa_debias.core.errors import InputError
from msa_debias.core.names import MASKED, PUBLISHED

ROW_KINDS = ("scores", "swaps", "perplexity", "facts", "crows", "seat", "benchmark")
"""The kinds of stored file that hold a benchmark's rows."""
_FILES_OF_DEBIAS_1 = [
    "README.md",
    "report.json",
    "report.html",
    "diagnostics.json",
    "config.json",
    "generation_config.json",
    "model*.safetensors*",
    "tokenizer*",
    "special_tokens_map.json",
    "chat_template.jinja",
    "modules.json",
    "*sentence*.json",
    "1_Pooling/config.json",
]
_USUAL_RAW_PROJECTORS = ["bert", "distilbert", "albert", "bert-tiny"]
_FIXED_WEIGHTS = (
    "overshoot",
    "fact_margin",
    "spread_weight",
    "keep_weight",
    "factual_weight",
    "ordinary_weight",
)
"""The retired settings of `distill`. They had no effect if they were null."""
_RETIRED_SETTINGS: dict[str, dict[str, tuple[float | None, ...]]] = {
    "distill": {
        **dict.fromkeys(_FIXED_WEIGHTS, (None,)),
        "damage_budget": (None, 0.05),
        "knowledge_frames": (0, 6),
        "reverse_frames": (0, 1),
    },
    "pairing": {"damage_budget": (0.05,)},
    "cda-task": {"damage_budget": (0.05,)},
}
"""The retired settings of each method, with the values that ask for nothing but its defaults."""
RETIRED_BENCHMARKS = {"attacks": "detection", "neighbours": "xquad", "ranking": "xquad"}
"""The benchmark that has taken the place of each retired one."""
_RETIRED_TEMPLATES = ("checked", "reverse")


def migrated_config(given: Mapping[str, Any]) -> dict[str, Any]:
    """Return a workflow's config without its retired keys.

    Raises:
        InputError: If a retired key has a value that changed results. It gives the upgrade step.
    """
    config = copy.deepcopy(dict(given))
    if isinstance(config.get("evidence"), dict):
        config["evidence"].pop("goals", None)
        _replace_retired_benchmarks(config["evidence"], "judges")
    _replace_retired_benchmarks(config, "benchmarks")
    _migrate_raw_projectors(config)
    for method in _RETIRED_SETTINGS:
        _migrate_method(config, method)
    return config


def _replace_retired_benchmarks(section: dict[str, Any], key: str) -> None:
    """Put each retired benchmark's successor in its place, in one list of a config."""
    names = section.get(key)
    if isinstance(names, list) and all(isinstance(name, str) for name in names):
        kept = [name for name in names if name not in RETIRED_BENCHMARKS]
        successors = {RETIRED_BENCHMARKS[name] for name in names if name in RETIRED_BENCHMARKS}
        section[key] = [*kept, *sorted(successors - set(kept))]


def _migrate_raw_projectors(config: dict[str, Any]) -> None:
    """Replace `raw_projectors`, which listed the models whose erasers did not keep the mean."""
    raw_projectors = config.pop("raw_projectors", _USUAL_RAW_PROJECTORS)
    if raw_projectors == _USUAL_RAW_PROJECTORS:
        return
    if raw_projectors != []:
        raise InputError(
            "config, raw_projectors: a model's name no longer chooses the algorithm. Delete this "
            "key, and set `keep_mean` under `settings.inlp` and `settings.rlace`: false for a raw "
            "projector, and true otherwise."
        )
    settings = dict(config.get("settings") or {})
    for method in ("inlp", "rlace", "random"):
        method_settings = settings.get(method) or {}
        if method_settings.get("keep_mean") is None:
            settings[method] = {**method_settings, "keep_mean": True}
    config["settings"] = settings


def without_retired_settings(
    settings: Any, method: str, place: str, *, are_used: bool = True
) -> Any:
    """Return a method's settings without its retired keys.

    If `are_used` is true and one of those keys has a value of the user's own, raise an `InputError`
    that starts with `place`. Anything but a mapping is returned as it is, for the validation to
    refuse.
    """
    if not isinstance(settings, Mapping):
        return settings
    retired = _RETIRED_SETTINGS[method]
    changed = [
        f"`{key}`" for key in retired if key in settings and settings[key] not in retired[key]
    ]
    if changed and are_used:
        raise InputError(
            f"{place}: `{method}` no longer has these settings. Delete {', '.join(changed)}, and "
            "set `strength` if you want to say how much the model changes. The results will differ."
        )
    return {key: value for key, value in settings.items() if key not in retired}


def _migrate_method(config: dict[str, Any], method: str) -> None:
    """Remove the retired settings of a method and of its variants.

    Their values change nothing unless the method is run.
    """
    methods = config.get("methods")
    is_run = isinstance(methods, list) and method in methods
    variants = config.get("variants")
    if not isinstance(variants, dict):
        variants = {}
    for name, variant in variants.items():
        if isinstance(variant, dict) and variant.get("method") == method:
            is_run = True
            place = f"config, variants.{name}.settings"
            if "settings" in variant:
                variant["settings"] = without_retired_settings(variant["settings"], method, place)
    settings = config.get("settings")
    if isinstance(settings, dict) and method in settings:
        settings[method] = without_retired_settings(
            settings[method], method, f"config, settings.{method}", are_used=is_run
        )


def migrated_templates(document: Mapping[str, Any]) -> dict[str, Any]:
    """Return a file of templates without the sections that `distill` no longer reads."""
    return {key: value for key, value in document.items() if key not in _RETIRED_TEMPLATES}


def migrated_header(kind: str, header: dict[str, Any]) -> dict[str, Any]:
    """Return a Parquet file's header as this release would have written it."""
    if kind in ROW_KINDS:
        # Rows that name no family or protocol are from a release that had only these.
        return {"family": MASKED, "protocol": PUBLISHED} | header
    return header


def migrated_frame(kind: str, version: int, frame: pd.DataFrame) -> pd.DataFrame:
    """Return a Parquet file's rows as this release would have written them."""
    if (kind, version) == ("swapped-triplets", 1):
        written = {f"written_{name}": frame[name] for name in ("stereotype", "anti_stereotype")}
        return frame.assign(**written, domain="")
    return frame


def files_of_debias(record: dict[str, Any]) -> list[str]:
    """Return glob patterns for the files that `debias` wrote beside this report.json."""
    # Version 1 does not list its files.
    if record["format_version"] == 1:
        return _FILES_OF_DEBIAS_1
    return [glob.escape(name) for name in record["files"]]


def migrated_record(kind: str, version: int, record: dict[str, Any]) -> dict[str, Any]:
    """Return a JSON record as this release would have written it."""
    if kind == "counterfactuals" and version < 4:
        return {"templates" if key == "frames" else key: value for key, value in record.items()}
    return record


def refuse_copied_rules() -> None:
    """Exit with the upgrade step if the working directory has an earlier release's rules.

    `msa-debias init` used to copy the rules into a study. The copies import modules that are gone.
    """
    rules = Path("workflow/rules/common.smk")
    if rules.is_file() and re.search(rb"msa_debias\.(plan|configuration)\b", rules.read_bytes()):
        sys.exit(
            "Error: this folder has its own copy of an earlier workflow. Move `Snakefile` and "
            "`workflow/` out of it, and run `msa-debias init .` here. Your configs and results "
            "stay as they are."
        )
