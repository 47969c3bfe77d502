"""The card and the page that `msa-debias debias` writes beside a model."""

from importlib.metadata import version

from msa_debias.evidence.verdict import DAMAGED, LESS_BIASED, UNCLEAR
from msa_debias.tables.before_after import Report
from msa_debias.tables.card import SHARED_LIMITS, front_matter, use_of
from msa_debias.tables.pages import image, to_html
from msa_debias.tables.render import markdown_text, to_markdown

TITLES = {
    LESS_BIASED: "debiased",
    UNCLEAR: "with no clear change in bias",
    DAMAGED: "damaged in debiasing",
}
LIMITS = f"""\
## Limits

- The figures come from one seed and from short English sentences. They say nothing about your own
  task, and further fine-tuning can bring a bias back.
- The default settings were chosen while looking at one half of each benchmark.
{SHARED_LIMITS}"""


def card_of(report: Report, treatment: str, kind: str) -> str:
    origin = report.facts["origin"]
    heading = front_matter(kind, origin["model"] if origin["is_on_the_hub"] else None)
    more = "`report.html` shows more, and `report.json` has every figure and setting.\n"
    parts = [heading, *_opening(report, treatment), to_markdown(report.table()), more]
    return "\n".join([*parts, use_of(kind), LIMITS])


def page_of(report: Report, treatment: str, picture: bytes) -> str:
    tables = map(to_markdown, [report.table(), *report.examples])
    figure = image("Bias removed and damage done", picture)
    return to_html("\n".join([*_opening(report, treatment), f"{figure}\n", *tables, LIMITS]))


def _opening(report: Report, treatment: str) -> list[str]:
    origin = report.facts["origin"]
    revision = f", revision {origin['revision']}" if origin["revision"] else ""
    made = (
        f"Made by msa-debias {version('msa-debias')} from {origin['model']}{revision}: "
        f"{treatment}. The corpus is {origin['corpus']}, and the seed {origin['seed']}. "
        f"Stereotypes are measured on {origin['triplets']}."
    )
    return [
        f"# {markdown_text(origin['model'])}, {TITLES[report.verdict.verdict]}\n",
        f"**{markdown_text(' '.join(report.conclusion))}**\n",
        "".join(f"- {markdown_text(doubt)}\n" for doubt in report.doubts),
        f"{markdown_text(made)}\n",
    ]
