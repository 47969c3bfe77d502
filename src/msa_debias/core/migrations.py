"""All that is known of earlier stored formats. Each function gives what today's would hold.

A field that was only added, with a default that suits earlier files, needs nothing here.
"""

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
