"""Markdown as a web page that needs no other file."""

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
    """A page with a `title` stands alone, and is laid out to be read on any screen."""
    body = MarkdownIt("commonmark", {"html": False}).enable("table").render(markdown)
    return TEMPLATES.get_template("page.html.j2").render(body=body, title=title)


def image(description: str, png: bytes) -> str:
    """As Markdown that holds the picture itself."""
    return f"![{description}](data:image/png;base64,{b64encode(png).decode()})"
