"""Make pages that are written for GitHub work as a site too. mkdocs.yml loads these hooks.

The README and the changelog become pages beside those of docs/. The repository's other files
have no address to link to, so the site gets a copy of each one that a page links to.
"""

import os
import re
from pathlib import Path
from typing import Any

from griffe import Extension, Object
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.pages import Page

ROOT = Path(__file__).resolve().parents[1]
DOCS = ROOT / "docs"
ROOT_PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md"]
COPIES = "repository"
"""The site's folder for the copies."""
LINKED_PATH = re.compile(r'(?:(?<=\]\()|(?<= src="))[^\s:#)"]+(?=[#)"])')
"""The path of a relative link or image, without its anchor."""


class ExamplesAsCode(Extension):
    """Show a docstring's example as code. Griffe does so only under the heading "Examples"."""

    def on_instance(self, *, obj: Object, **_: Any) -> None:
        if obj.docstring is not None:
            obj.docstring.value = obj.docstring.value.replace("\nExample:\n", "\nExamples:\n")


def on_files(files: Files, config: MkDocsConfig) -> Files:
    """Add the README, the changelog, and every file and folder that a page links to."""
    for path in [*ROOT_PAGES, *DOCS.glob("*.md")]:
        _add(path, files, config)
        _add_linked(path, files, config)
    return files


def on_page_markdown(markdown: str, page: Page, **_: Any) -> str:
    """Point each relative link at its target's place in the site."""
    if page.file.abs_src_path is None:
        return markdown
    source_folder = Path(page.file.abs_src_path).parent
    site_folder = Path(page.file.src_uri).parent

    def relocated(link: re.Match[str]) -> str:
        target = (source_folder / link[0]).resolve()
        return os.path.relpath(_site_path(target), site_folder)

    return LINKED_PATH.sub(relocated, markdown)


def _site_path(path: Path) -> str:
    if path in ROOT_PAGES:
        return path.name
    if path.is_relative_to(DOCS) and path.suffix != ".py":
        return path.relative_to(DOCS).as_posix()
    copy = Path(COPIES, path.relative_to(ROOT)).as_posix()
    return f"{copy}.md" if path.is_dir() else copy


def _add_linked(page: Path, files: Files, config: MkDocsConfig) -> None:
    for link in LINKED_PATH.findall(page.read_text(encoding="utf-8")):
        target = (page.parent / link).resolve()
        if target.exists():  # MkDocs reports the links that lead nowhere.
            _add(target, files, config)


def _add(path: Path, files: Files, config: MkDocsConfig) -> None:
    """Add a file to the site unless it is there. A folder becomes a page that lists its files."""
    uri = _site_path(path)
    if files.get_file_from_path(uri) is not None:
        return
    inclusion = InclusionLevel.NOT_IN_NAV
    if path.is_file():
        files.append(File.generated(config, uri, abs_src_path=str(path), inclusion=inclusion))
        if path.suffix == ".md":
            _add_linked(path, files, config)
        return
    children = sorted(child for child in path.glob("[!.]*") if child.name != "__pycache__")
    listing = f"# {path.relative_to(ROOT)}/\n\n"
    for child in children:
        listing += f"- [`{child.name}`]({os.path.relpath(_site_path(child), Path(uri).parent)})\n"
    files.append(File.generated(config, uri, content=listing, inclusion=inclusion))
    for child in children:
        _add(child, files, config)
