"""Hold a method to what it says that it yields, and complete its diagnostics."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from pydantic_core import PydanticSerializationError, to_jsonable_python

from msa_debias.core.eraser import Eraser
from msa_debias.core.errors import InputError
from msa_debias.core.families import family_of
from msa_debias.core.importing import blaming, place_of
from msa_debias.debias.centring import centred
from msa_debias.debias.method import Material, Method, Outcome


def checked_fit(method: Method, material: Material) -> Outcome:
    """`fit`, with a fault in a user's method named by file and line."""
    method.require_family(family_of(material.checkpoint), str(material.checkpoint))
    with blaming(type(method)):
        outcome = method.fit(material)
    if (fault := _fault(method, outcome, material)) is None:
        try:
            diagnostics = to_jsonable_python(outcome.diagnostics, fallback=_plain)
        except (PydanticSerializationError, TypeError) as error:
            fault = f"gives diagnostics that are not plain data ({error}). Use numbers and text."
        else:
            completed = _completed(method, outcome.product, diagnostics)
            return finished(Outcome(outcome.product, completed), material)
    raise InputError(f"{place_of(type(method).fit)}: `fit` of the method '{method.name}' {fault}")


def finished(outcome: Outcome, material: Material) -> Outcome:
    """With an eraser that is `centred`, and records the model that it was fitted on."""
    if not isinstance(eraser := outcome.product, Eraser):
        return outcome
    fingerprint = material.embeddings.model
    is_final = fingerprint and not material.keep_mean and not eraser.shift.any()
    # A program may bring states of its own, and no checkpoint.
    if is_final or not Path(material.checkpoint, "config.json").is_file():
        eraser = centred(eraser, material, None)
    else:
        model = material.load_model()
        eraser, fingerprint = centred(eraser, material, model), model.fingerprint
    return replace(outcome, product=replace(eraser, model=fingerprint or eraser.model))


def settings_in_words(method: Method) -> str:
    values = {
        key: " + ".join(map(str, one)) if isinstance(one, list) else one
        for key, one in method.settings
    }
    return ", ".join(f"{key} {value}" for key, value in values.items()) or "no settings"


def _completed(method: Method, product: object, diagnostics: dict[str, Any]) -> dict[str, Any]:
    sizes = {"rank": product.rank, "width": product.width} if isinstance(product, Eraser) else {}
    return {"budget": settings_in_words(method), **diagnostics, **sizes}


def _fault(method: Method, outcome: object, material: Material) -> str | None:
    if not isinstance(outcome, Outcome) or not isinstance(outcome.diagnostics, dict):
        return f"gives {type(outcome).__name__}. Return `Outcome(product, {{}})`."
    product = outcome.product
    if method.yields == "weights":
        is_model = hasattr(product, "network") and hasattr(product, "save")
        return None if is_model else "gives no model. Return the one from `material.load_model()`."
    if not isinstance(product, Eraser):
        return f"gives a {type(product).__name__}. Return an `Eraser`, as its `yields` says."
    shape, width = np.shape(product.read), material.embeddings.states.shape[1]
    if len(shape) != 2 or np.shape(product.write) != shape or width not in (0, shape[0]):
        return f"gives an eraser of shape {shape}. Make `read` and `write` both (width, rank)."
    if not all(np.isfinite(part).all() for part in (product.read, product.write, product.shift)):
        return "gives an eraser with NaN or infinite values. Check what it divides by."
    return None


def _plain(value: Any) -> Any:
    """NumPy's and torch's numbers and arrays."""
    if not hasattr(value, "tolist"):
        raise TypeError(f"a {type(value).__name__}")
    return value.tolist()
