"""A debiased model as a folder that plain Transformers loads."""

from collections.abc import Callable
from pathlib import Path

from msa_debias.core.eraser import Eraser
from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath, atomic
from msa_debias.core.model_files import ERASER
from msa_debias.models.folding import with_eraser
from msa_debias.models.language_model import LanguageModel
from msa_debias.models.saving import write_card


def export(
    model: LanguageModel,
    folder: StrPath,
    *,
    eraser: Eraser | None = None,
    card: str | Callable[[LanguageModel], str] | None = None,
) -> None:
    """Write a new folder, with any eraser folded in. A `card` may depend on where that went."""
    if Path(folder).is_file() or any(Path(folder).glob("*")):
        raise InputError(f"{folder} exists, and is left as it is. Export to a new folder.")
    with atomic(folder) as draft:
        (folded := model if eraser is None else with_eraser(model, eraser)).save(draft)
        if eraser is not None and not (draft / ERASER).exists():
            eraser.save(draft / ERASER)
        if card is not None:
            write_card(draft, card if isinstance(card, str) else card(folded))
