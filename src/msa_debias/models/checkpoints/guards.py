"""Keep a model whose head alone has an eraser from loading without that head.

Nearly all encoders end in a norm, which cannot hold an eraser. `AutoModel` and a new classifier
would drop the head, and give the original's states as if they were debiased. Transformers' auto
classes look themselves up in a config's `auto_map`, and raise where that names no class.
"""

from typing import Any

TASKS = (
    "SequenceClassification",
    "TokenClassification",
    "QuestionAnswering",
    "MultipleChoice",
    "NextSentencePrediction",
    "TextEncoding",
)
GUARDS = {
    "why": "Only the language head holds the eraser. README.md says how to get erased states.",
    **dict.fromkeys(["AutoModel", *(f"AutoModelFor{task}" for task in TASKS)]),
}


def guard(config: Any) -> None:
    """Make Transformers refuse to load the model without its language head."""
    config.auto_map = {**getattr(config, "auto_map", {}), **GUARDS}


def is_guarded(config: Any) -> bool:
    """Tell whether `guard` was applied to the config."""
    return bool(getattr(config, "auto_map", {}).get("AutoModel", "") is None)
