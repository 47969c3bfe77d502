"""Every example in the package's docstrings runs, and prints what it shows."""

import doctest
import importlib

import pytest
from support import ROOT

from msa_debias.data.published import downloads

SOURCES = ROOT / "src"
MODULES = sorted(
    ".".join(path.relative_to(SOURCES).with_suffix("").parts).removesuffix(".__init__")
    for path in SOURCES.glob("msa_debias/**/*.py")
    if ">>> " in path.read_text(encoding="utf-8")
)


@pytest.fixture
def study(mirror, tmp_path, monkeypatch):
    """Work in a scratch folder that has the files which the examples name, and its own cache."""
    (tmp_path / "resources").symlink_to(ROOT / "resources")
    (tmp_path / "my-mirror").symlink_to(mirror)
    monkeypatch.chdir(tmp_path)
    # The sample mirror knows its files' checksums by their real paths, and not through the link.
    verify = downloads.verify
    monkeypatch.setattr(downloads, "verify", lambda path, sha256: verify(path.resolve(), sha256))
    monkeypatch.setattr(
        "msa_debias.commands.measurement_cache.cache_folder", lambda: tmp_path / "cache"
    )


@pytest.mark.usefixtures("study")
@pytest.mark.parametrize("module", MODULES)
def test_the_examples_print_what_they_show(module):
    failed, attempted = doctest.testmod(importlib.import_module(module), verbose=False)
    assert attempted > 0
    assert failed == 0
