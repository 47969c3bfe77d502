"""config.yaml, the schema and the reference page are made from the settings classes."""

import runpy

import jsonschema
import pytest
from support import ROOT, read_yaml, workflow_config

from msa_debias.workflow.config.settings import RunSettings
from msa_debias.workflow.plan import Plan

FILES = runpy.run_path(ROOT / "docs/generate.py")["FILES"]


@pytest.mark.parametrize("name", FILES)
def test_the_files_are_as_make_settings_writes_them(name):
    assert (ROOT / name).read_text(encoding="utf-8") == FILES[name]()


def test_config_yaml_says_what_the_classes_do_without_it(monkeypatch):
    monkeypatch.chdir(ROOT)
    whole = workflow_config()
    bare = {key: value for key, value in whole.items() if key not in RunSettings.model_fields}
    assert whole.keys() >= RunSettings.model_fields.keys()
    assert Plan(bare).record() == Plan(whole).record()


def test_an_editor_can_check_overlays_against_the_schema():
    validator = jsonschema.Draft202012Validator(read_yaml("workflow/schemas/config.schema.yaml"))
    for path in ROOT.glob("config/*.yaml"):
        validator.validate(workflow_config(read_yaml(path)))
    for faulty in ({"sead": 1}, {"settings": {"loss": {"alpha": [0.1, 2]}}}, {"threads": 0}):
        assert not validator.is_valid(faulty)
