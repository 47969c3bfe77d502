"""A checkpoint's family, from its config and without torch."""

import re
from pathlib import Path

from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath
from msa_debias.core.names import CAUSAL, CLASSIFIER, EMBEDDER, MASKED
from msa_debias.core.reading import read_json

_CLASSES = {
    MASKED: re.compile("ForMaskedLM$|ForPreTraining$|WithLMHeadModel$"),
    CAUSAL: re.compile("ForCausalLM$|LMHeadModel$"),
}


def family_of(folder: StrPath) -> str | None:
    """None if the config names no class with a language head."""
    names = _architectures(folder)
    found = (family for family, ending in _CLASSES.items() for name in names if ending.search(name))
    return next(found, None)


def sentence_kind_of(folder: StrPath) -> str | None:
    """None for what may be a language model. Any other head is refused."""
    if Path(folder, "modules.json").is_file():
        return EMBEDDER
    names = _architectures(folder)
    if not names or family_of(folder):
        return None
    if names[0].endswith("ForSequenceClassification"):
        return CLASSIFIER
    if names[0].endswith("Model"):
        return EMBEDDER
    raise InputError(
        f"{folder} is a {names[0]}, and only language models, text classifiers and embedding "
        "models can be debiased. Debias the language model that it was made from, and "
        "fine-tune that."
    )


def _architectures(folder: StrPath) -> list[str]:
    path = Path(folder, "config.json")
    config = read_json(path) if path.is_file() else None
    return (config.get("architectures") if isinstance(config, dict) else None) or []
