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
"""The retired settings of `distill`. A value for any of them replaced the damage budget."""


def migrated_config(given: Mapping[str, Any]) -> dict[str, Any]:
    """Return a workflow's config without its retired keys.

    Raises:
        InputError: If a retired key has a value that changed results. It gives the upgrade step.
    """
    config = copy.deepcopy(dict(given))
    if isinstance(config.get("evidence"), dict):
        config["evidence"].pop("goals", None)
    _migrate_raw_projectors(config)
    _migrate_distill(config)
    return config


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


def without_fixed_weights(settings: Any, place: str, *, are_used: bool = True) -> Any:
    """Return the settings of `distill` without the keys of its retired form with fixed weights.

    If `are_used` is true and one of those keys has a value, raise an `InputError` that starts with
    `place`. Anything but a mapping is returned as it is, for the validation to refuse.
    """
    if not isinstance(settings, Mapping):
        return settings
    with_values = [f"`{key}`" for key in _FIXED_WEIGHTS if settings.get(key) is not None]
    if with_values and are_used:
        raise InputError(
            f"{place}: `distill` no longer trains with fixed weights. Delete "
            f"{', '.join(with_values)}, and set `damage_budget` to say how much the model may "
            "change. The results will differ from those with fixed weights."
        )
    return {key: value for key, value in settings.items() if key not in _FIXED_WEIGHTS}


def _migrate_distill(config: dict[str, Any]) -> None:
    """Remove the fixed weights of `distill` and of its variants.

    The first release's config gave them values, which change nothing unless `distill` is run.
    """
    methods = config.get("methods")
    is_run = isinstance(methods, list) and "distill" in methods
    variants = config.get("variants")
    if not isinstance(variants, dict):
        variants = {}
    for name, variant in variants.items():
        if isinstance(variant, dict) and variant.get("method") == "distill":
            is_run = True
            place = f"config, variants.{name}.settings"
            if "settings" in variant:
                variant["settings"] = without_fixed_weights(variant["settings"], place)
    settings = config.get("settings")
    if isinstance(settings, dict) and "distill" in settings:
        settings["distill"] = without_fixed_weights(
            settings["distill"], "config, settings.distill", are_used=is_run
        )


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
