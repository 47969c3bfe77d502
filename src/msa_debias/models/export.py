"""Write a debiased model as a folder that its own library loads."""

from collections.abc import Callable
from pathlib import Path

from msa_debias.core.eraser import Eraser
from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath, atomic
from msa_debias.core.model_files import ERASER
from msa_debias.models.checkpoints.saving import write_card
from msa_debias.models.language.folding import with_eraser
from msa_debias.models.language.language_model import LanguageModel
from msa_debias.models.model import Model


def export(
    model: Model, folder: StrPath, *, eraser: Eraser | None = None, card: Callable[[bool], str]
) -> None:
    """Write the model to a new folder, with any eraser folded into its weights.

    `card` returns the model card's text, given whether only the language head holds the eraser.
    """
    if Path(folder).is_file() or any(Path(folder).glob("*")):
        raise InputError(f"{folder} exists, and is left as it is. Export to a new folder.")
    if eraser is not None:
        assert isinstance(model, LanguageModel)
        model = with_eraser(model, eraser)
    with atomic(folder) as draft:
        model.save(draft)
        has_head_eraser = isinstance(model, LanguageModel) and model.head_eraser is not None
        if eraser is not None and not (draft / ERASER).exists():
            eraser.save(draft / ERASER)
        write_card(draft, card(has_head_eraser))
