"""Markdown as a web page that needs no other file."""

from markdown_it import MarkdownIt

PAGE = """\
<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<title>msa-debias</title>
<style>
body {{ font: 14px/1.45 system-ui, sans-serif; margin: 1.5em; color: #111; background: #fff }}
table {{ border-collapse: collapse; font-variant-numeric: tabular-nums; border-block: 2px solid }}
th {{ border-bottom: 1px solid }}
th, td {{ padding: 0.2em 0.7em }}
td[style*=right] {{ white-space: nowrap }}
tr:nth-child(even) {{ background: #f2f2f2 }}
ul {{ color: #444; font-size: 12px; margin-bottom: 3em; max-width: 70em }}
</style>
{}</html>
"""


def to_html(markdown: str) -> str:
    return PAGE.format(MarkdownIt("commonmark", {"html": False}).enable("table").render(markdown))
