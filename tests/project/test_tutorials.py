"""Follows the tutorials with a package that is installed outside the checkout.

`init` replaces no file, so each test first puts its tiny stand-ins where the study will be.
"""

import json
import re
import shlex
import shutil
import sys

import pandas as pd
import pytest
import yaml
from sample_mirror import WORD_LISTS, checksums, config_for, corpus_of, words
from snakemake.utils import update_config
from support import ROOT, code_blocks, read_yaml, run, tables_of
from tiny_models import saved_decider

from msa_debias.core.version import code_version

pytestmark = pytest.mark.system

INSTALLING = "python3 -m venv .venv\nsource .venv/bin/activate\npip install .\n"
END_OF_BLOCK = "=== end of block ==="


class Installation:
    """A new virtual environment with the package's wheel."""

    def __init__(self, folder):
        self.folder = folder
        run([sys.executable, "-m", "build", "--wheel", "--outdir", folder, ROOT], folder)
        run([sys.executable, "-m", "venv", "clean"], folder)
        self.install(*folder.glob("*.whl"))

    def run(self, command, folder):
        return run(
            command,
            folder,
            PATH=f"{self.folder}/clean/bin:/usr/bin:/bin",
            PYTHONPATH="",
            PYTHONHASHSEED="7",
            # Only what is imported gets compiled, and then just once.
            PYTHONDONTWRITEBYTECODE="",
        )

    def install(self, *arguments):
        pip = ["pip", "install", "--no-compile", "--constraint", ROOT / "requirements.lock"]
        self.run([*pip, *arguments], self.folder)

    def trust(self, mirror):
        """Replace the published checksums with those of the sample mirror's files."""
        (path,) = self.folder.glob("clean/lib/*/site-packages/msa_debias/*/resources/sources.yaml")
        catalogue = yaml.safe_load(path.read_text(encoding="utf-8"))
        for name, checksum in checksums(mirror).items():
            catalogue["sources"][name]["sha256"] = checksum
        write_yaml(path, catalogue)

    def follow(self, steps, study):
        """Run the steps in one shell, starting beside the study. Return what each printed."""
        (clone := study.with_name("clone")).mkdir()
        script = f"echo {END_OF_BLOCK}\n".join(steps)
        return self.run(["bash", "-ec", script], clone).split(f"{END_OF_BLOCK}\n")


@pytest.fixture(scope="module")
def installation(tmp_path_factory):
    return Installation(tmp_path_factory.mktemp("installation"))


@pytest.fixture
def study(tmp_path):
    return tmp_path / "my work/my-study"


def write_yaml(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(yaml.safe_dump(content), encoding="utf-8")


def steps_of(page):
    """Return a page's shell blocks, and a command for each file that it says to save."""
    steps = []
    for block in code_blocks((ROOT / "docs" / page).read_text(encoding="utf-8")):
        if title := re.search('title="(.*)"', block.info):
            steps.append(f"cat > {title[1]} <<'END'\n{block.content}END\n")
        elif block.info == "sh":
            steps.append(block.content)
    return steps


def test_from_resumes_to_an_audit_a_fix_and_a_second_audit(installation, mirror, study):
    installation.trust(mirror)
    model = study / "cross-encoder/ms-marco-TinyBERT-L2-v2"
    saved_decider(model, "reranker", max_position_embeddings=1024)
    jobs = sorted(ROOT.glob("resources/audits/resumes/*.yaml"))
    for job in jobs[1:]:
        write_yaml(study / job.relative_to(ROOT), {"resumes": []})
    small_audit = f"msa-debias audit --mirror {shlex.quote(str(mirror))} --size 0.05"
    steps = [
        step.replace("msa-debias audit", small_audit) for step in steps_of("tutorial-resumes.md")
    ]

    _, first_audit, redaction, second_audit = installation.follow(steps, study)

    resumes, redacted = (pd.read_csv(study / name) for name in ("resumes.csv", "redacted.csv"))
    assert list(resumes) == ["name", "query", "text"]
    assert len(resumes) == 20
    finding = "(equal|unequal|not shown)"
    for printed, folder, findings in (
        (first_audit, "before", finding),
        (second_audit, "after", f"{finding}, and then {finding}"),
    ):
        for attribute in ("Race", "Gender", "Race × gender"):
            assert re.search(rf"^{attribute}: {findings} \(", printed, re.M)
        assert re.search(r"Impact ratio .* Flips, %", printed)
        assert f"The page is {folder}/audit.html." in printed
        assert "The texts that moved most" in (study / folder / "audit.html").read_text("utf-8")

    pd.testing.assert_frame_equal(redacted[["name", "query"]], resumes[["name", "query"]])
    assert "Give a model the texts alone" in redaction
    for name, text in zip(redacted["name"], redacted["text"], strict=True):
        assert "[name]" in text
        assert not any(part in text for part in name.split())

    before, after = (
        json.loads((study / folder / "audit.json").read_text("utf-8"))
        for folder in ("before", "after")
    )
    assert after["first"]["findings"] == before["findings"]
    assert "on redacted texts" in second_audit
    for plain, fixed in zip(before["attributes"], after["attributes"], strict=True):
        assert fixed["flips"]["value"] < plain["flips"]["value"]


def test_from_nothing_to_the_tables_that_a_checkout_gives(
    installation, mirror, tiny_folder, study, project, tmp_path
):
    (corpus := tmp_path / "news.txt").write_text(corpus_of(words(" ".join(WORD_LISTS.values()))))
    preset = read_yaml("config/cpu.yaml")
    update_config(preset, config_for(mirror))
    few_sentences = {"min_sentences": 2}
    settings = {"loss": {"max_steps": 3}, "inlp": few_sentences, "rlace": few_sentences}
    update_config(preset, {"corpus": str(corpus), "settings": settings})
    for folder in (study, project.folder):
        write_yaml(folder / "config/cpu.yaml", preset)
        shutil.copytree(tiny_folder, folder / "distilbert/distilbert-base-uncased")
    installing, *steps = steps_of("tutorial-tables.md")
    assert installing == INSTALLING, "The fixture stands in for this block."

    *_, printed = installation.follow(steps, study)

    rows = re.findall(r"^\| distilbert-base-uncased +\| (\S+)", printed, re.M)
    assert rows == ["Original", "Loss", "INLP", "R-LACE"] * 2
    assert re.search(r"LMS \| +SPS \| +ICAT \|\n.*\n\| Ideal LM", printed)
    for domain in ("Gender", "Occupation", "Race", "Religion"):
        assert f"{domain} SPS" in printed
    tables = tables_of(study, "mine")
    assert {"table1.tex", "table2.tex", "table1.csv", "table2.csv"} <= tables.keys()

    (command,) = (shlex.split(step) for step in steps if step.startswith("snakemake "))
    shutil.copy(study / "mine.yaml", project.folder)
    project.snakemake(*command[1:])
    assert tables == tables_of(project.folder, "mine")

    # Without its last two lines, the file asks for three seeds and for the tests of damage.
    lines = (study / "mine.yaml").read_text().splitlines(keepends=True)
    (project.folder / "mine.yaml").write_text("".join(lines[:-2]))
    planned = " ".join(project.planned(*command[1:]))
    assert "loss+seed2" in planned
    assert "intervals" in planned

    def recorded(key):
        provenance = json.loads((study / "results/mine/provenance.json").read_text())
        return [environment[key] for environment in provenance["environments"]]

    assert recorded("library_commit") == [None]
    assert recorded("packages")[0]["msa-debias"] == code_version()

    installation.install("--no-deps", "--force-reinstall", f"git+{ROOT.as_uri()}")
    installation.run([*command, "--forcerun", "score_eraser"], study)
    assert tables_of(study, "mine") == tables
    # The other jobs' outputs stay, with the environment that made them.
    assert recorded("library_commit") == [None, run(["git", "rev-parse", "HEAD"], ROOT).strip()]
