"""The model cards of exported and debiased models, and the report page that `debias` writes."""

from collections.abc import Mapping

from msa_debias.benchmarks.stereotypes.stereoset import LABELS
from msa_debias.core.version import code_version
from msa_debias.evaluation.verdict import DAMAGED, LESS_BIASED, UNCLEAR
from msa_debias.models.model import Usage
from msa_debias.reporting.builder import Field, build_table, number
from msa_debias.reporting.notes import run_notes
from msa_debias.reporting.pages import TEMPLATES, image, to_html
from msa_debias.reporting.report import ModelOrigin, Report
from msa_debias.reporting.results import Results
from msa_debias.reporting.table import Table, heading
from msa_debias.reporting.verdicts import outcome_in_words

LEGEND = (
    "LMS is how often a meaningful fill beats an unrelated one, and STS how often the stereotype "
    "beats the anti-stereotype (50 is ideal). SPS is 100 − 2·|STS − 50|. ICAT is the mean of LMS "
    "and SPS, and Nadeem's is their product over 100."
)
TITLES = {
    LESS_BIASED: "debiased",
    UNCLEAR: "with no clear change in bias",
    DAMAGED: "damaged in debiasing",
}


def plain_card(usage: Usage, *, has_head_eraser: bool, licence: Mapping[str, object] = {}) -> str:
    """Return the card of a model that is exported from Python, without any measurements."""
    return _render(
        "card", usage=usage, base_model=None, licence=licence, has_head_eraser=has_head_eraser
    )


def row_card(
    results: Results,
    usage: Usage,
    repository: str | None,
    revision: str | None,
    *,
    has_head_eraser: bool,
    licence: Mapping[str, object] = {},
) -> str:
    """Return the card of a model that the workflow exports.

    `results` holds that model's row of the run, and its original's.
    """
    (((model, method), diagnostics),) = results.diagnostics.items()
    return _render(
        "row_card",
        usage=usage,
        base_model=repository,
        licence=licence,
        has_head_eraser=has_head_eraser,
        title=f"{results.model_labels[model]}, debiased with {results.method_labels[method]}",
        origin=f"{repository}, revision {revision}" if repository else "a local checkpoint",
        scores=None if results.metrics.empty else _scores_table(results),
        diagnostics=diagnostics,
    )


def debiased_card(
    report: Report, origin: ModelOrigin, treatment: str, usage: Usage, licence: Mapping[str, object]
) -> str:
    """Return the card of a model that `debias` made. `treatment` describes what the method did."""
    return _render(
        "debiased_card",
        usage=usage,
        base_model=origin.model if origin.is_on_the_hub else None,
        licence=licence,
        has_head_eraser=False,
        report=report,
        origin=origin,
        treatment=treatment,
    )


def debiased_page(report: Report, origin: ModelOrigin, treatment: str) -> str:
    """Return report.html for a model that `debias` made."""
    # Imported late: Matplotlib takes a second.
    from msa_debias.reporting.figures.strength import strengths
    from msa_debias.reporting.figures.style import as_png, styled
    from msa_debias.reporting.figures.summary import of_one_row

    with styled():
        figure = image("Bias removed and damage done", as_png(of_one_row(report.verdict.findings)))
        trade_off = ""
        if report.choice is not None and report.choice.trials:
            drawing = strengths({"": report.choice}, columns=2)
            trade_off = image("Each guard against the strength", as_png(drawing))
    page = _render(
        "debiased_page",
        report=report,
        origin=origin,
        treatment=treatment,
        figure=figure,
        trade_off=trade_off,
    )
    return to_html(page, title=f"{origin.model}, {TITLES[report.verdict.verdict]}")


def _render(name: str, **fields: object) -> str:
    template = TEMPLATES.get_template(f"{name}.md.j2")
    return template.render(
        version=code_version(), titles=TITLES, outcome=outcome_in_words, **fields
    )


def _scores_table(results: Results) -> Table:
    """Return StereoSet's scores before and after, with a section for each domain."""
    fields = [
        Field("Domain", lambda row: heading(row["domain"]), numeric=False),
        Field("Method", lambda row: results.method_labels[row["method"]], numeric=False),
        *(number(label, 1, key=metric) for metric, label in LABELS.items()),
    ]
    notes = [*run_notes(results), f"The seed is {results.seed}.", LEGEND]
    return build_table(
        "card",
        "Before and after",
        results.metrics,
        fields,
        notes,
        row_keys=None,
        section_key="domain",
    )
