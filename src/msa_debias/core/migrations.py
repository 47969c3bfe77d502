"""All that is known of earlier stored formats. Each function gives what today's would hold.

A field that was only added, with a default that suits earlier files, needs nothing here.
"""

import glob
from typing import Any

import pandas as pd

from msa_debias.core.names import MASKED, PUBLISHED

ROW_KINDS = ("scores", "swaps", "perplexity", "facts", "crows", "seat", "benchmark")
"""Those that hold a benchmark's rows."""
_FILES_OF_DEBIAS_1 = [
    *("README.md", "report.json", "report.html", "diagnostics.json", "config.json"),
    *("generation_config.json", "model*.safetensors*", "tokenizer*", "special_tokens_map.json"),
    *("chat_template.jinja", "modules.json", "*sentence*.json", "1_Pooling/config.json"),
]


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
