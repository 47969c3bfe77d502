import shutil
import tomllib
from importlib import metadata

import pandas as pd
import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from support import DEMO, ROOT, read_yaml

from msa_debias.cli import main
from msa_debias.core.project import STUDY_FILES

PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())


def test_a_wheel_packs_what_init_copies():
    packed = PYPROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["force-include"]
    assert packed == {
        name: f"msa_debias/template/{name}" for name in (*STUDY_FILES, "Snakefile", "workflow")
    }


def test_init_adds_what_is_missing_and_replaces_nothing(tmp_path, capsys):
    main(["init", str(tmp_path)])
    assert "snakemake --cores 2 --configfile config/demo.yaml" in capsys.readouterr().out
    assert not (tmp_path / "workflow").exists()
    assert len((tmp_path / "Snakefile").read_text().splitlines()) < 10
    (tmp_path / "README.md").unlink()
    (tmp_path / "config/cpu.yaml").write_text("mine")
    main(["init", str(tmp_path)])
    assert "stay yours: config/cpu.yaml." in capsys.readouterr().out
    assert "config/demo.yaml" in (tmp_path / "README.md").read_text()
    assert (tmp_path / "config/cpu.yaml").read_text() == "mine"
    with pytest.raises(SystemExit, match=r"Cannot write to .*config\.yaml"):
        main(["init", str(tmp_path / "config.yaml")])


def test_the_lock_file_pins_every_requirement_within_its_range():
    lines = (ROOT / "requirements.lock").read_text().splitlines()
    pins = [Requirement(line) for line in lines if not line.startswith("#")]
    pinned = {
        canonicalize_name(pin.name): next(iter(pin.specifier)).version
        for pin in pins
        if pin.marker is None or pin.marker.evaluate()
    }
    project = PYPROJECT["project"]
    extras = project["optional-dependencies"]
    optional = extras["dev"] + extras["docs"] + extras["slurm"]
    for wanted in map(Requirement, project["dependencies"] + optional):
        assert wanted.extras or pinned[canonicalize_name(wanted.name)] in wanted.specifier


def test_the_slurm_plugin_is_an_extra_that_the_demo_and_conda_install():
    project = PYPROJECT["project"]
    assert "slurm" not in " ".join(project["dependencies"])
    assert "msa-debias[slurm]" in project["optional-dependencies"]["dev"]
    assert "--editable .[slurm]" in read_yaml("environment.yml")["dependencies"][-1]["pip"]


def test_no_peft_is_allowed_that_raises_beside_an_older_torchao():
    wanted = map(Requirement, PYPROJECT["project"]["dependencies"])
    assert "0.21" not in next(one for one in wanted if one.name == "peft").specifier


def test_the_citation_names_this_version():
    assert read_yaml("CITATION.cff")["version"] == metadata.version("msa-debias")


@pytest.mark.system
@pytest.mark.skipif(shutil.which("conda") is None, reason="needs conda")
def test_jobs_run_in_a_conda_environment_after_init(demo, project):
    output = project.command("table1", *DEMO, "--sdm", "conda", "--config", "methods=[loss]")
    assert "Activating conda environment" in output
    ours, plain = (
        pd.read_csv(run.folder / "results/demo/tables/metrics.csv") for run in (project, demo)
    )
    pd.testing.assert_frame_equal(ours, plain[:10])
