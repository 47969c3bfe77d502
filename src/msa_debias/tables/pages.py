"""Markdown as a web page that needs no other file."""

from base64 import b64encode

from markdown_it import MarkdownIt

# Every style keeps to its own class, as the report shows one page within its own.
PAGE = """\
<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<title>msa-debias</title>
<style>
main.msa {{ font: 14px/1.45 system-ui, sans-serif; margin: 1em; color: #111; background: #fff }}
.msa table {{ border-collapse: collapse; border-block: 2px solid }}
.msa td {{ font-variant-numeric: tabular-nums }}
.msa th {{ border-bottom: 1px solid }}
.msa th, .msa td {{ padding: 0.2em 0.7em }}
.msa td[style*=right] {{ white-space: nowrap }}
.msa tr:nth-child(even) {{ background: #f2f2f2 }}
.msa ul {{ color: #444; font-size: 12px; margin-bottom: 3em; max-width: 70em }}
.msa img {{ width: 100%; max-width: 75em }}
</style>
<main class="msa">
{}</main>
</html>
"""


def to_html(markdown: str) -> str:
    return PAGE.format(MarkdownIt("commonmark", {"html": False}).enable("table").render(markdown))


def image(description: str, png: bytes) -> str:
    """As Markdown that holds the picture itself."""
    return f"![{description}](data:image/png;base64,{b64encode(png).decode()})"
