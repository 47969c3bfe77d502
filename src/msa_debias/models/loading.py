"""Find the kind of model in a folder, and load it. torch is imported only on first use."""

import inspect
import pkgutil
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from msa_debias.core.errors import InputError, nearest
from msa_debias.core.files import StrPath
from msa_debias.core.model_files import MODULES, WEIGHTS
from msa_debias.core.names import CAUSAL, CLASSIFIER, MASKED
from msa_debias.models import kinds
from msa_debias.models.checkpoints.heads import (
    decides_entailment,
    head_of,
    is_a_regressor,
    language_family_of,
    name_of,
)
from msa_debias.models.checkpoints.layouts import no_checkpoint, refusal, require_supported
from msa_debias.models.model import Loading, Model

if TYPE_CHECKING:
    import torch

    from msa_debias.models.language.language_model import LanguageModel

_DEFAULT_LOADING = Loading()


@cache
def model_kinds() -> dict[str, type[Model]]:
    """Return the class of each kind of model, by the kind's name.

    A subclass comes before its base, so that it can claim some of the base's folders.
    """
    classes: list[type[Model]] = []
    for entry in pkgutil.iter_modules(kinds.__path__):
        module = import_module(f"{kinds.__name__}.{entry.name}")
        for _, member in inspect.getmembers(module, inspect.isclass):
            if issubclass(member, Model) and member.__module__ == module.__name__:
                classes.append(member)
    return {kind.KIND: kind for kind in sorted(classes, key=lambda kind: -len(kind.__mro__))}


def kind_of(folder: StrPath) -> str:
    """Return the kind of model in a folder, without loading it. Refuse an unsupported one."""
    require_supported(folder)
    names = {path.name for path in Path(folder).glob("*")}
    if names and names.isdisjoint(["config.json", MODULES, WEIGHTS]):
        raise no_checkpoint(folder)
    if head_of(folder) == CLASSIFIER and decides_entailment(folder):
        raise refusal(
            folder,
            "is an NLI model, whose zero-shot scores depend on your labels and their template",
            "If you use it as a plain classifier of pairs, add `--kind classifier`.",
        )
    if head_of(folder) == CLASSIFIER and is_a_regressor(folder):
        raise refusal(
            folder,
            "is a regression model, whose outputs are no labels",
            "If you run it with `CrossEncoder`, add `--kind reranker`.",
        )
    for name, kind in model_kinds().items():
        if kind.takes(folder):
            return name
    raise refusal(
        folder,
        f"is a {name_of(folder)}, and only language models, text classifiers, embedding models "
        "and rerankers are taken",
        "Debias the language model that it was made from, and fine-tune that.",
    )


def load_model(
    folder: StrPath, device: "torch.device | str" = "cpu", loading: Loading = _DEFAULT_LOADING
) -> Model:
    """Load a model as the kind that `loading` names, or else as the kind that its folder shows."""
    kind = loading.kind or loading.family or kind_of(folder)
    if kind not in model_kinds():
        raise InputError(f"Unknown kind of model '{kind}'. {nearest(kind, model_kinds())}")
    return model_kinds()[kind].load(folder, device, loading)


def load_language_model(
    folder: StrPath,
    device: "torch.device | str" = "cpu",
    loading: Loading = _DEFAULT_LOADING,
    config: Mapping[str, Any] = {},
) -> "LanguageModel":
    """Load a folder as a language model, whichever task it was saved for.

    `config` overrides settings of the folder's config.json.
    """
    family = CAUSAL if language_family_of(folder) == CAUSAL else MASKED
    return cast("type[LanguageModel]", model_kinds()[family]).load(folder, device, loading, config)


@dataclass(frozen=True)
class Runtime:
    """The hardware that a job may use, and the options with which it loads models."""

    has_gpu: bool
    loading: Loading = _DEFAULT_LOADING
    threads: int | None = None
    expects_gpu: bool = False

    def device(self) -> "torch.device":
        """Choose the device, and limit torch's threads."""
        from msa_debias.models.device import choose_device

        return choose_device(
            gpu_granted=self.has_gpu, threads=self.threads, expects_gpu=self.expects_gpu
        )

    def load_model(self, folder: StrPath) -> Model:
        return load_model(folder, self.device(), self.loading)

    def load_language_model(self, folder: StrPath) -> "LanguageModel":
        return load_language_model(folder, self.device(), self.loading)
