"""The job that writes a row's model as a folder that Transformers loads."""

from msa_debias.core.eraser import Eraser
from msa_debias.core.errors import InputError
from msa_debias.models.loading import Runtime
from msa_debias.reporting.card import row_card
from msa_debias.reporting.licence import licence_of
from msa_debias.reporting.results import Design, load_results
from msa_debias.workflow.config.entries import Checkpoint


def export_row(
    model: str,
    out: str,
    design: Design,
    checkpoint: Checkpoint,
    runtime: Runtime,
    eraser: str | None = None,
) -> None:
    """Write a row's model, with its eraser if it has one, and its model card."""
    from msa_debias.models.export import export

    results = load_results(design)
    for choice in results.strength_choices.values():
        if not choice.strength:
            raise InputError(
                f"{model} is not exported: it is {choice.description}. Give its method lower "
                "strengths to test, or set one, under `strength`."
            )
    loaded = runtime.load_model(model)

    def card(has_head_eraser: bool) -> str:
        return row_card(
            results,
            loaded.usage(model),
            checkpoint.repository,
            checkpoint.revision,
            has_head_eraser=has_head_eraser,
            licence=licence_of(model),
        )

    export(loaded, out, eraser=None if eraser is None else Eraser.load(eraser), card=card)
