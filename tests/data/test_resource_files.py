"""A mistake in a YAML file that users edit is named, and ends in no traceback."""

import pytest
from support import DEMO, ROOT, workflow_config

from msa_debias.benchmarks.capability.facts import Facts
from msa_debias.core.errors import InputError
from msa_debias.data.triplets.lexicon import read_lexicon
from msa_debias.reporting.printed import read_printed
from msa_debias.workflow.plan import Plan

FAMILY = "f:\n  template: The {} is BLANK.\n  answers: "


def read_facts(path):
    return Facts(files=[path]).examples


@pytest.mark.parametrize(
    ("read", "text", "message"),
    [
        (read_lexicon, "age:\n  - pool: [a\n  - pool: [b]", ", line 3: not valid YAML"),
        (read_lexicon, "age:\n\t- pool: [a]", ", line 2: .*Indent with spaces"),
        (read_lexicon, "age: []\nage: []", ", line 2: 'age' is also on line 1"),
        (read_lexicon, "age: {pool: [a, b]}", ", age: .*Give a list"),
        (read_lexicon, "age: [young, old]", ", age.0: .*Give keys"),
        (read_lexicon, "age: [{pool: young}]", ", age.0.pool: .*Give a list"),
        (read_lexicon, "age: [{pool: [a, no]}]", ", age.0.pool.1: .*quote words"),
        (read_lexicon, "age: [{pairs: [[a, b, c]]}]", r", age.0.pairs.0: .*\[female, male\]"),
        (read_lexicon, "age: [{also: [a]}]", ", age.0: give the class a `pool`"),
        (read_facts, "f: text", ", f: .*Give keys"),
        (read_facts, FAMILY + "[a, b]", ", f.answers: .*Give keys"),
        (read_facts, FAMILY + "{a: sky, b: [sea]}", ", f.answers.a: .*Give a list"),
        (read_facts, FAMILY + "{yes: [sky], b: [sea]}", ", f.answers: True .*quote words"),
        (read_printed, "domains: [a]", ": 'values' is missing"),
        (read_printed, "domains: [a]\nvalues: {m: {x: [[1, 2]]}}", ", values.m.x.0: .*at least 3"),
        (
            read_printed,
            "domains: [a, b]\nvalues: {m: {x: [[1, 2, 3]]}}",
            ", values.m.x: .*each domain",
        ),
    ],
)
def test_a_fault_names_the_file_and_the_place(tmp_path, read, text, message):
    (tmp_path / "mine.yaml").write_text(text)
    with pytest.raises(InputError, match=rf"mine\.yaml{message}"):
        read(tmp_path / "mine.yaml")


def test_pasted_spaces_and_quotes_change_nothing(tmp_path):
    (tmp_path / "f.yaml").write_text(
        FAMILY + "{a: [the\xa0king’s  son], b: [sea]}", encoding="utf-8"
    )
    assert read_facts(tmp_path / "f.yaml")["context"][0] == "The the king's son is BLANK."


def test_a_number_is_a_word_and_a_misspelt_key_is_pointed_out(tmp_path, caplog):
    (tmp_path / "t.yaml").write_text("age: [{pool: [18, 80], same-as: {a: b}}]")
    assert read_lexicon(tmp_path / "t.yaml")["age"][0].pool == ["18", "80"]
    assert "'same-as' is ignored. Did you mean 'same_as'" in caplog.text


@pytest.mark.parametrize("key", ["terms", "facts"])
def test_a_faulty_file_stops_the_run_before_any_job(tmp_path, monkeypatch, key):
    monkeypatch.chdir(ROOT)
    (tmp_path / "mine.yaml").write_text("age: 3")
    with pytest.raises(InputError, match=r"mine\.yaml, age: 3 is not allowed"):
        Plan(workflow_config({"evidence": {key: str(tmp_path / "mine.yaml")}}))


@pytest.mark.parametrize("name", ["sources.yaml", "wordlists/attributes.yaml", "../config.yaml"])
@pytest.mark.system
def test_the_workflow_names_the_line_of_a_fault_in_a_file_that_it_loads(project, name):
    (project.folder / "resources" / name).write_text("a: 1\n\tb: 2\n")
    output = project.snakemake(*DEMO, "--dry-run", succeeds=False)
    assert f"{name.removeprefix('../')}, line 2: not valid YAML" in output
    assert "Traceback" not in output
