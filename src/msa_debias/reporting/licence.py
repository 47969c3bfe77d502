"""Read the licence from the metadata of a model's card."""

import logging
from pathlib import Path
from typing import Any

import yaml
from huggingface_hub import metadata_load

from msa_debias.core.files import StrPath

log = logging.getLogger(__name__)

KEYS = ("license", "license_name", "license_link")
CARDS = ("README.md", "README.original.md")
"""A folder that this library wrote has its original's card under the second name."""


def licence_of(folder: StrPath) -> dict[str, Any]:
    """Return the keys that state the licence, from the first of a folder's cards that has any."""
    for card in (Path(folder, name) for name in CARDS):
        metadata = _metadata_of(card) if card.is_file() else {}
        if licence := {key: metadata[key] for key in KEYS if metadata.get(key)}:
            return licence
    return {}


def _metadata_of(card: Path) -> dict[str, Any]:
    try:
        return metadata_load(card) or {}
    except (yaml.YAMLError, ValueError):
        log.warning("Cannot read the metadata of %s. Add any licence to the new card.", card)
        return {}
