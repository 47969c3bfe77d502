"""All that is known of earlier stored formats. Each function gives what today's would hold.

A field that was only added, with a default that suits earlier files, needs nothing here.
"""

import copy
import glob
from collections.abc import Mapping
from typing import Any

import pandas as pd

from msa_debias.core.errors import InputError
from msa_debias.core.names import MASKED, PUBLISHED

ROW_KINDS = ("scores", "swaps", "perplexity", "facts", "crows", "seat", "benchmark")
"""Those that hold a benchmark's rows."""
_FILES_OF_DEBIAS_1 = [
    *("README.md", "report.json", "report.html", "diagnostics.json", "config.json"),
    *("generation_config.json", "model*.safetensors*", "tokenizer*", "special_tokens_map.json"),
    *("chat_template.jinja", "modules.json", "*sentence*.json", "1_Pooling/config.json"),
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
    """Return a workflow's config without its retired keys."""
    config = dict(given)
    if isinstance(evidence := config.get("evidence"), Mapping):
        config["evidence"] = {key: value for key, value in evidence.items() if key != "goals"}
    raw_projectors = config.pop("raw_projectors", _USUAL_RAW_PROJECTORS)
    if raw_projectors == []:
        settings = config["settings"] = dict(config.get("settings") or {})
        for method in ("inlp", "rlace", "random"):
            if (settings.get(method) or {}).get("keep_mean") is None:
                settings[method] = {**(settings.get(method) or {}), "keep_mean": True}
    elif raw_projectors != _USUAL_RAW_PROJECTORS:
        raise InputError(
            "config, raw_projectors: a model's name no longer chooses the algorithm. Delete this "
            "key, and set `keep_mean` under `settings.inlp` and `settings.rlace`: false for a raw "
            "projector, and true otherwise."
        )
    return _with_distill_migrated(config)


def without_fixed_weights(settings: Any, place: str, *, are_used: bool = True) -> Any:
    """Return the settings of `distill` without the keys of its retired form with fixed weights.

    Raise an `InputError` that starts with `place` if the settings `are_used` and give one of those
    keys a value. Anything but a mapping is returned as it is, for the validation to refuse.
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


def _with_distill_migrated(given: dict[str, Any]) -> dict[str, Any]:
    """Return a config without the fixed weights of `distill` and of its variants.

    The first release's config gave them values, which change nothing unless `distill` is run.
    """
    config = copy.deepcopy(given)
    methods = config.get("methods")
    is_run = isinstance(methods, list) and "distill" in methods
    variants = config.get("variants")
    for name, variant in variants.items() if isinstance(variants, dict) else ():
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
    return config


def migrated_header(kind: str, header: dict[str, Any]) -> dict[str, Any]:
    """Rows that name no family or protocol are from before there were two."""
    return {"family": MASKED, "protocol": PUBLISHED} | header if kind in ROW_KINDS else header


def migrated_frame(kind: str, version: int, frame: pd.DataFrame) -> pd.DataFrame:
    if (kind, version) == ("swapped-triplets", 1):
        written = {f"written_{name}": frame[name] for name in ("stereotype", "anti_stereotype")}
        return frame.assign(**written, domain="")
    return frame


def files_of_debias(record: dict[str, Any]) -> list[str]:
    """Patterns for the files that a report.json belongs to. Version 1 does not list them."""
    return (
        _FILES_OF_DEBIAS_1
        if record["format_version"] == 1
        else list(map(glob.escape, record["files"]))
    )


def migrated_record(kind: str, version: int, record: dict[str, Any]) -> dict[str, Any]:
    if kind == "counterfactuals" and version < 4:
        return {"templates" if key == "frames" else key: value for key, value in record.items()}
    return record
