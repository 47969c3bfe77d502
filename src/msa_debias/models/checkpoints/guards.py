"""Stop Transformers from loading a model without the head that holds its eraser.

Nearly all encoders end in a norm, which cannot hold an eraser, so it is folded into the language
head. `AutoModel` or a new classifier would drop that head, and silently give the original's states.
To prevent that, the config's `auto_map` maps those auto classes to None, which makes them raise.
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
