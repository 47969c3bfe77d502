"""Turn Markdown into a web page that needs no other file."""

from base64 import b64encode

import jinja2
import yaml
from markdown_it import MarkdownIt

from msa_debias.reporting.render import markdown_text, to_markdown
from msa_debias.reporting.table import heading

# Users' text is escaped as Markdown, and the Markdown's own HTML is never let through.
TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader(__package__),
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    keep_trailing_newline=True,
)
TEMPLATES.filters |= {
    "heading": heading,
    "text": markdown_text,
    "table": to_markdown,
    "yaml": yaml.safe_dump,
}


def to_html(markdown: str, title: str | None = None) -> str:
    """Return Markdown as a page of HTML.

    With a `title`, the page is laid out to be read by itself on any screen. Without one, it is
    meant for the workflow's report.
    """
    body = MarkdownIt("commonmark", {"html": False}).enable("table").render(markdown)
    return TEMPLATES.get_template("page.html.j2").render(body=body, title=title)


def image(description: str, png: bytes) -> str:
    """Return a Markdown image that embeds the picture's data."""
    return f"![{description}](data:image/png;base64,{b64encode(png).decode()})"
