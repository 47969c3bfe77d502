"""What a study of `resources/studies.yaml` stands for: its four methods, and the files it needs."""

from collections.abc import Mapping
from typing import Any

NAME_SETS = ("targ1", "targ2")
WORD_SETS = ("attr1", "attr2")
FORMS = {
    "single": "Single identity",
    "method1": "Method 1",
    "method2": "Method 2",
    "method3": "Method 3",
}


def method_name(study: str, form: str) -> str:
    return f"{study}-{form}"


def attributes_of(study: Mapping[str, Any]) -> list[str]:
    return [*study["identities"], study["intersection"]]


def files_of(test: Mapping[str, Any]) -> list[str]:
    """Every file that an association test draws on."""
    own = [name for key in (*NAME_SETS, *WORD_SETS) for name in test.get(key, {}).get("lists", [])]
    return [*(test[key] for key in ("word_file", "sentence_file") if key in test), *own]


def loss_pairs(study: Mapping[str, Any], form: str, *, beta: float | None) -> dict[str, Any]:
    """The settings in which a study's method differs from the plain loss."""
    separate = [[identity] for identity in study["identities"]]
    options: dict[str, dict[str, Any]] = {
        "single": {"pools": separate[:1]},
        "method1": {"pools": separate},
        "method2": {"pools": [study["identities"]]},
        "method3": {"pools": separate, "intersection": study["intersection"], "beta": beta},
    }
    return options[form]
