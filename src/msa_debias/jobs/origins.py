"""The diagnostics of a row that no job fits."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from msa_debias.core.storage import save_record
from msa_debias.debias.outcomes import settings_in_words
from msa_debias.jobs.plugins import built


def describe(out: str, origin: Mapping[str, Any]) -> None:
    if (described := origin["method"]) is not None:
        method = built(described)
        record = {"method": method.name, "settings": described["settings"]}
        budget = f"applied while scoring, with {settings_in_words(method)}"
    else:
        entry = origin["checkpoint"]
        record = {"method": None, "settings": {}, "checkpoint": entry}
        place = (
            Path(entry["folder"]).name
            if "folder" in entry
            else "{repository} at {revision}".format(**entry)
        )
        budget = f"the checkpoint {place}, made elsewhere and only scored here"
    save_record(out, "diagnostics", {**record, "budget": budget})
