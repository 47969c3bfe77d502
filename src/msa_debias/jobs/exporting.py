"""Write one row as a folder for plain Transformers, with its card."""

from typing import Any

from msa_debias.core.eraser import Eraser
from msa_debias.jobs.reporting import Fields, loaded
from msa_debias.jobs.runtime import Runtime
from msa_debias.models.export import export
from msa_debias.models.language_model import LanguageModel
from msa_debias.tables.card import model_card


def write(
    model: str,
    out: str,
    results: Fields,
    checkpoint: Fields,
    runtime: Runtime,
    eraser: str | None = None,
    **files: Any,
) -> None:
    ((name, method),) = results["debiased"]

    def card(folded: LanguageModel) -> str:
        described = (loaded(results, files), name, method, checkpoint, folded.FAMILY)
        return model_card(*described, has_head_eraser=folded.head_eraser is not None)

    erasing = None if eraser is None else Eraser.load(eraser)
    export(runtime.load_model(model), out, eraser=erasing, card=card)
