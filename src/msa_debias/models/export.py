"""A debiased model as a folder that plain Transformers loads."""

from pathlib import Path

from msa_debias.core.eraser import Eraser
from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath, atomic, write_text
from msa_debias.models.folding import with_eraser
from msa_debias.models.language_model import LanguageModel


def export(
    model: LanguageModel, folder: StrPath, *, eraser: Eraser | None = None, card: str | None = None
) -> None:
    """Write a new folder. An eraser is folded into the head, and also saved for the encoder."""
    if Path(folder).is_file() or any(Path(folder).glob("*")):
        raise InputError(f"{folder} exists, and is left as it is. Export to a new folder.")
    with atomic(folder) as draft:
        (model if eraser is None else with_eraser(model, eraser)).save(draft)
        if eraser is not None:
            eraser.save(draft / "eraser.safetensors")
        if card is not None:
            write_text(draft / "README.md", card)
