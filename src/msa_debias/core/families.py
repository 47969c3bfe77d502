"""A checkpoint's family, from its config and without torch."""

import re
from pathlib import Path

from msa_debias.core.files import StrPath
from msa_debias.core.names import CAUSAL, MASKED
from msa_debias.core.reading import read_json

_CLASSES = {
    MASKED: re.compile("ForMaskedLM$|ForPreTraining$|WithLMHeadModel$"),
    CAUSAL: re.compile("ForCausalLM$|LMHeadModel$"),
}


def family_of(folder: StrPath) -> str | None:
    """None if the config names no class with a language head."""
    path = Path(folder, "config.json")
    config = read_json(path) if path.is_file() else None
    names = (config.get("architectures") if isinstance(config, dict) else None) or []
    found = (family for family, ending in _CLASSES.items() for name in names if ending.search(name))
    return next(found, None)
