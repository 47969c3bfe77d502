"""Hold a method to what it says that it yields, and complete its eraser and its diagnostics."""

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

SENTENCES = 500


def completed(method: Method, outcome: Outcome, material: Material) -> Outcome:
    """With plain diagnostics. What a user's method gets wrong is named by file and line."""
    if (fault := _fault(method, outcome, material)) is None:
        product = outcome.product
        sizes = (
            {"rank": product.rank, "width": product.width} if isinstance(product, Eraser) else {}
        )
        try:
            own = to_jsonable_python(outcome.diagnostics, fallback=_plain)
            diagnostics = {"budget": settings_in_words(method), **own, **sizes}
            if "keep_mean" in type(method.settings).model_fields:
                diagnostics["budget"] += f", mean {'kept' if material.keep_mean else 'moved'}"
            Diagnostics(**diagnostics)
        except (PydanticSerializationError, TypeError) as error:
            fault = f"gives diagnostics that are not plain data ({error}). Use numbers and text."
        except ValidationError as error:
            key = error.errors()[0]["loc"][0]
            fault = f"gives diagnostics whose '{key}' is not what the tables read. Rename it."
        else:
            return Outcome(product, diagnostics)
    raise InputError(f"{place_of(type(method).fit)}: `fit` of the method '{method.name}' {fault}")


def diagnostics_of(method: Method, own: Mapping[str, Any]) -> Diagnostics:
    """As they are stored."""
    settings = method.settings.model_dump(mode="json")
    return Diagnostics(**{"method": method.name, "settings": settings, **own})


def fitted_to_model(eraser: Eraser, material: Material) -> Eraser:
    """`centred`, and with the fingerprint of the model that it was fitted on."""
    fingerprint = material.embeddings.model
    if fingerprint and not material.keep_mean and not eraser.shift.any():
        return replace(eraser, model=fingerprint)
    model = material.load_model()
    return replace(centred(eraser, material, model), model=model.fingerprint)


def settings_in_words(method: Method) -> str:
    values = {
        key: " + ".join(map(str, one)) if isinstance(one, list) else one
        for key, one in method.settings
    }
    return ", ".join(f"{key} {value}" for key, value in values.items()) or "no settings"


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


def centred(eraser: Eraser, material: Material, model: "LanguageModel") -> Eraser:
    """Leave the states' mean where it is, in a way that the head of the `model` can hold.

    A model's states share a mean that is far longer than their differences, and its head relies on
    it. A projector moves that mean, which alone can wreck a causal model.
    """
    states, rows = material.embeddings.states, material.embeddings.state_rows
    if len(states):
        states = states[~material.mentions.loc[rows, "held_out"].to_numpy(bool)]
    else:
        states = _states_of_sentences(model, material)
    if material.keep_mean and not eraser.shift.any() and len(states):
        eraser = eraser.keeping(states.mean(axis=0, dtype=np.float64))
    if not eraser.shift.any():
        return eraser
    from msa_debias.models.language.folding import takes_a_shift

    return eraser if takes_a_shift(model) else eraser.without_shift(states)


def _states_of_sentences(model: "LanguageModel", material: Material) -> np.ndarray:
    """For a method that reads no embeddings."""
    from msa_debias.models.language.batching import states_at

    own = material.counterfactuals
    texts = list(own.ordinary if own is not None else material.mentions["text"].unique())
    tokens = model.tokenize(texts[:: max(len(texts) // SENTENCES, 1)])
    return states_at(model, tokens, model.summing_up(tokens), "Embedding")


class Wrapped(Wrapper):
    """A method's wrapper, whose faults are named as its own and not as the benchmark's."""

    def __init__(self, method: Method, scorer: Scorer) -> None:
        self._kind = type(method)
        method.require_family(scorer.family, "the one given")
        with blaming(self._kind):
            super().__init__(scorer)
            self.inner = method.wrap(scorer)
        if not isinstance(self.inner, Scorer):
            raise InputError(
                f"{place_of(self._kind.wrap)}: `wrap` of the method '{method.name}' gives no "
                "scorer. Return a subclass of `Wrapper`."
            )

    def _hand_on(self, call: str, /, *arguments: object, **options: object) -> Any:
        with blaming(self._kind):
            return super()._hand_on(call, *arguments, **options)
