"""The check that a released Snakefile calls. `plan.checking` succeeds it."""

from collections.abc import Mapping
from typing import Any

from msa_debias.core.errors import InputError
from msa_debias.legacy.records import Goals
from msa_debias.plan.catalogue import Catalogue
from msa_debias.plan.config import Config
from msa_debias.plan.plan import Plan


def check_config(config: Mapping[str, Any], schema: Mapping[str, Any]) -> dict[str, Any]:
    """A typed copy of the config. Keys that only the caller's `schema` has pass as they are."""
    own = schema["properties"].keys() - Config.model_fields.keys()
    for key in Config.model_fields.keys() - schema["properties"].keys():
        if config.get(key):
            raise InputError(
                f"config, {key}: this folder's workflow is too old for it. "
                "Make a new folder with `msa-debias init`, and move your files there."
            )
    checked = Plan({key: value for key, value in config.items() if key not in own}).record()
    goals = checked["evidence"]["goals"]
    checked["evidence"]["goals"] = {key: goals[key] for key in Goals._fields}
    return {
        **config,
        **{key: value for key, value in checked.items() if key in schema["properties"]},
    }


def is_fitted_eraser(method: str) -> bool:
    return Catalogue.built_in().is_fitted_eraser(method)
