"""Check what a method returns, and complete its eraser and its diagnostics."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np
from pydantic import ValidationError
from pydantic_core import PydanticSerializationError, to_jsonable_python

from msa_debias.core.diagnostics import Diagnostics
from msa_debias.core.eraser import Eraser
from msa_debias.core.errors import InputError
from msa_debias.core.plugin import blaming, place_of
from msa_debias.debias.method import Material, Method, Outcome
from msa_debias.models.scorer import Scorer, Wrapper

if TYPE_CHECKING:
    from msa_debias.models.language.language_model import LanguageModel

SENTENCES_FOR_MEAN = 500
"""About how many sentences give the mean state, if the method reads no embeddings."""


def validated_outcome(method: Method, outcome: Outcome, material: Material) -> Outcome:
    """Return the outcome with diagnostics that can be stored as JSON, and with their defaults.

    If the method returned something invalid, raise an `InputError` with its file and line.
    """
    fault = _find_fault(method, outcome, material)
    if fault is None:
        try:
            return Outcome(outcome.product, _plain_diagnostics(method, outcome, material))
        except (PydanticSerializationError, TypeError) as error:
            fault = f"gives diagnostics that are not plain data ({error}). Use numbers and text."
        except ValidationError as error:
            key = error.errors()[0]["loc"][0]
            fault = f"gives diagnostics whose '{key}' is not what the tables read. Rename it."
    raise InputError(f"{place_of(type(method).fit)}: `fit` of the method '{method.name}' {fault}")


def diagnostics_of(method: Method, diagnostics: Mapping[str, Any]) -> Diagnostics:
    """Return the diagnostics as they are stored, with the method's name and settings."""
    settings = method.settings.model_dump(mode="json")
    return Diagnostics(**{"method": method.name, "settings": settings, **diagnostics})


def fitted_to_model(eraser: Eraser, material: Material) -> Eraser:
    """Apply `foldable_eraser` to the eraser, and record in it the fingerprint of its model."""
    fingerprint = material.embeddings.model
    if fingerprint and not material.keep_mean and not eraser.shift.any():
        return replace(eraser, model=fingerprint)
    model = material.load_model()
    return replace(foldable_eraser(eraser, material, model), model=model.fingerprint)


def settings_in_words(method: Method) -> str:
    """Return a method's settings as a phrase, such as "rank 2, attributes age + race"."""
    phrases = []
    for key, value in method.settings:
        text = " + ".join(map(str, value)) if isinstance(value, list) else value
        phrases.append(f"{key} {text}")
    return ", ".join(phrases) or "no settings"


def _plain_diagnostics(method: Method, outcome: Outcome, material: Material) -> dict[str, Any]:
    """Return the diagnostics as plain data, after checking the keys that the tables read."""
    given = to_jsonable_python(outcome.diagnostics, fallback=_array_to_list)
    diagnostics = {"budget": settings_in_words(method), **given}
    if isinstance(outcome.product, Eraser):
        diagnostics |= {"rank": outcome.product.rank, "width": outcome.product.width}
    if "keep_mean" in type(method.settings).model_fields:
        diagnostics["budget"] += f", mean {'kept' if material.keep_mean else 'moved'}"
    Diagnostics(**diagnostics)
    return diagnostics


def _find_fault(method: Method, outcome: object, material: Material) -> str | None:
    """Return what is wrong with a method's result, as the end of a sentence, or None."""
    if not isinstance(outcome, Outcome) or not isinstance(outcome.diagnostics, dict):
        return f"gives {type(outcome).__name__}. Return `Outcome(product, {{}})`."
    product = outcome.product
    if method.yields == "weights":
        is_model = hasattr(product, "network") and hasattr(product, "save")
        return None if is_model else "gives no model. Return the one from `material.load_model()`."
    if not isinstance(product, Eraser):
        return f"gives a {type(product).__name__}. Return an `Eraser`, as its `yields` says."
    shape = np.shape(product.read)
    width = material.embeddings.states.shape[1]
    if len(shape) != 2 or np.shape(product.write) != shape or width not in (0, shape[0]):
        return f"gives an eraser of shape {shape}. Make `read` and `write` both (width, rank)."
    if not all(np.isfinite(part).all() for part in (product.read, product.write, product.shift)):
        return "gives an eraser with NaN or infinite values. Check what it divides by."
    return None


def _array_to_list(value: Any) -> Any:
    """Convert a number or an array of NumPy or torch to Python's own types."""
    if not hasattr(value, "tolist"):
        raise TypeError(f"a {type(value).__name__}")
    return value.tolist()


def foldable_eraser(eraser: Eraser, material: Material, model: "LanguageModel") -> Eraser:
    """Return the eraser in a form that can be folded into the model's head.

    With `material.keep_mean`, an eraser without a shift first gets the one that keeps the states'
    mean. That mean is far longer than the states' differences and the head relies on it, so moving
    it can alone wreck a causal model. If the head cannot take a shift, `without_shift` approximates
    it.
    """
    states = material.embeddings.states
    if len(states):
        held_out = material.mentions.loc[material.embeddings.state_rows, "held_out"]
        states = states[~held_out.to_numpy(bool)]
    else:
        states = _states_of_sentences(model, material)
    if material.keep_mean and not eraser.shift.any() and len(states):
        eraser = eraser.keeping(states.mean(axis=0, dtype=np.float64))
    if not eraser.shift.any():
        return eraser
    from msa_debias.models.language.folding import takes_a_shift

    return eraser if takes_a_shift(model) else eraser.without_shift(states)


def _states_of_sentences(model: "LanguageModel", material: Material) -> np.ndarray:
    """Return the last states of some sentences, for a method that reads no embeddings."""
    from msa_debias.models.language.batching import states_at

    if material.counterfactuals is not None:
        texts = list(material.counterfactuals.ordinary)
    else:
        texts = list(material.mentions["text"].unique())
    stride = max(len(texts) // SENTENCES_FOR_MEAN, 1)
    tokens = model.tokenize(texts[::stride])
    return states_at(model, tokens, model.embedding_positions(tokens), "Embedding")


class Wrapped(Wrapper):
    """The scorer that a method's `wrap` returns. Its errors are blamed on the method."""

    def __init__(self, method: Method, scorer: Scorer) -> None:
        self._method_type = type(method)
        method.require_family(scorer.family, "the one given")
        with blaming(self._method_type):
            super().__init__(scorer)
            self.inner = method.wrap(scorer)
        if not isinstance(self.inner, Scorer):
            raise InputError(
                f"{place_of(self._method_type.wrap)}: `wrap` of the method '{method.name}' gives "
                "no scorer. Return a subclass of `Wrapper`."
            )

    def _hand_on(self, call: str, /, *arguments: object, **options: object) -> Any:
        with blaming(self._method_type):
            return super()._hand_on(call, *arguments, **options)
