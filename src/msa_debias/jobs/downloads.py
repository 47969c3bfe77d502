"""Fetch a published file or a model."""

from collections.abc import Mapping
from typing import Any

from msa_debias.download.hub import fetch_model
from msa_debias.download.published import fetch_file


def file(out: str, origin: Mapping[str, Any]) -> None:
    fetch_file(destination=out, **origin)


def model(out: str, origin: Mapping[str, Any]) -> None:
    fetch_model(destination=out, **origin)
