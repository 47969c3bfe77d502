import sys

import pytest
from support import run

from msa_debias.workflow.records.code_hashes import INERT, code_digest, module_files, modules_used


@pytest.fixture
def used(tmp_path, monkeypatch):
    """Writes files, and gives the names of those that the first one uses."""
    monkeypatch.syspath_prepend(tmp_path)

    def used(files):
        for name, source in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(source)
        found = modules_used(tmp_path / next(iter(files)))
        return {path.relative_to(tmp_path).as_posix() for path in found}

    return used


@pytest.mark.parametrize(
    "statement",
    [
        "import lab.tools.sums",
        "import os, lab.tools.sums as sums",
        "from lab.tools import (  # Why (see above).\n    sums,\n)",
        "from lab.tools.sums import *",
        "from ..tools import sums",
        "from ..tools.sums import total",
        "class A:\n  def f(self):\n    try: 1\n    except OSError:\n      import lab.tools.sums",
        "if TYPE_CHECKING:\n  import lab.idle\nelse:\n  import lab.tools.sums",
    ],
)
def test_every_form_of_import_is_followed_with_its_packages(used, statement):
    needed = ["lab/__init__.py", "lab/mine/__init__.py", "lab/tools/__init__.py", "deep.py"]
    files = {"lab/mine/a.py": statement, "lab/tools/sums.py": "import deep, numpy"}
    files |= dict.fromkeys(needed, "")
    assert used(files | {"lab/idle.py": ""}) == files.keys()


def test_an_import_within_text_is_none(used):
    assert used({"a.py": '"""\nimport b\n"""\n# import b', "b.py": ""}) == {"a.py"}


def test_the_hash_follows_the_content_and_not_the_folder_or_the_line_endings(tmp_path):
    def digest(folder, source):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "a.py").write_bytes(source)
        return code_digest(tmp_path / folder / "a.py")

    assert digest("one", b"x = 1\n") == digest("two", b"x = 1\r\n") != digest("three", b"x = 2\n")


def test_a_module_depends_on_all_that_python_loads_with_it(tmp_path):
    code = "import sys, msa_debias.debias.erasure.rank_search\n"
    code += "print(*(n for n in sys.modules if 'msa_d' in n))"
    names = run([sys.executable, "-c", code], tmp_path).split()
    loaded = {file for name in names for file in module_files(name)}
    missed = loaded - modules_used(*module_files("msa_debias.debias.erasure.rank_search"))
    assert len(loaded) > 20
    assert missed <= INERT


def test_the_modules_that_decide_no_result_exist():
    assert all(path.is_file() for path in INERT)
