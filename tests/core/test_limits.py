"""Input is read right, or refused quickly and by name."""

import tracemalloc

import numpy as np
import pandas as pd
import pytest
from support import DEMO

from msa_debias import api, pipeline
from msa_debias.benchmarks.retention.classification import Classification
from msa_debias.benchmarks.rows import Rows, Scoring
from msa_debias.cli import main
from msa_debias.core.errors import InputError
from msa_debias.core.reading import read_json, read_yaml
from msa_debias.data.text.labelled import LabelledTexts
from msa_debias.data.triplets.reading import read_triplets
from msa_debias.resampling.bootstrap import resampled_mean

LAUGHS = "a0: &a0 [x]\n" + "".join(
    f"a{level}: &a{level} [{', '.join([f'*a{level - 1}'] * 9)}]\n" for level in range(1, 10)
)
CHAIN = "a0: &a0 [x]\n" + "".join(f"a{at}: &a{at} [*a{at - 1}]\n" for at in range(1, 500))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (LAUGHS, "line 7: more than 200,000 values"),
        ("a: &own [*own]", r"line 1: the alias \*own contains itself"),
        ("a: " + "[" * 5000 + "]" * 5000, "line 1: .*nest"),
        ("a: " + "[" * 40 + "]" * 40, "line 1: nested more than 32 levels"),
        (CHAIN, "line 32: nested more than 32 levels"),
    ],
    ids=["aliases", "itself", "depth", "less depth", "depth by aliases"],
)
def test_yaml_is_bounded(tmp_path, text, message):
    (tmp_path / "own.yaml").write_text(text)
    with pytest.raises(InputError, match=f"own.yaml, {message}"):
        read_yaml(tmp_path / "own.yaml")


@pytest.mark.system
def test_so_is_an_overlay_and_a_value_on_the_command_line(project):
    (project.folder / "own.yaml").write_text(LAUGHS)
    assert "own.yaml, line 7" in project.snakemake(*DEMO, "own.yaml", succeeds=False)
    with pytest.raises(SystemExit, match="--set steps, line 1: the alias"):
        main(["debias", "any", "--out", "none", "--set", "steps=&own [*own]"])


@pytest.mark.parametrize("read", [read_json, read_triplets])
def test_deep_json_is_refused(tmp_path, read):
    (tmp_path / "own.json").write_text("[" * 200_000 + "]" * 200_000)
    with pytest.raises(InputError, match=r"own\.json: nested too deeply"):
        read(tmp_path / "own.json")


@pytest.fixture
def labelled(tmp_path):
    def read(text, names=("no", "yes")):
        (tmp_path / "rows.csv").write_text(text)
        return LabelledTexts.read(tmp_path / "rows.csv").numbered(names)

    return read


@pytest.mark.parametrize("given", ["0 1 2", "1 2 3", "1.0 2.0 3.0"])
def test_labels_that_are_named_by_other_numbers(labelled, given):
    rows = "".join(f"text {one},{one}\n" for one in given.split())
    assert list(labelled(f"text,label\n{rows}", ["1", "2", "3"])["label"]) == [0, 1, 2]


@pytest.mark.parametrize("header", ["text,text_pair", "premise,hypothesis", "sentence1,sentence2"])
def test_a_second_text_makes_a_pair(labelled, header):
    assert list(labelled(f"{header},label\nA,B,Yes\n")["text"]) == [("A", "B")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("text,label\nFine.,1\nGood.,\n", "line 3: there is no `label`"),
        ("text,label\nFine.,bacon\n", "line 2: the model has no label 'bacon'"),
        ("text,label\nA,0\nB,3\n", "line 2: '0' counts the labels from 0, and other rows name"),
        ("text,label,text_pair\nA,1,B\nC,1\n", "line 3: give every row a `text_pair`"),
        ('text\tlabel\n"One\t1\nTwo\t2\nThree"\t3\n', "line 2: a quotation joins it to line 4"),
        ("text,label\n" + "x" * 200_000 + ",1\n", "line 2: more than 100,000 characters"),
    ],
    ids=["text", "label", "mixed", "pair", "quotation", "length"],
)
def test_labelled_rows_that_would_be_misread_are_refused(labelled, text, message):
    with pytest.raises(InputError, match=f"rows.csv, {message}"):
        labelled(text, ["1", "2", "3"])


def test_a_text_reaches_the_model_as_it_is_written(labelled):
    rows = labelled('text,label\n"It’s  fine.\nReally. ",1\n\u00a0,\n')
    assert list(rows["text"]) == ["It’s  fine.\nReally."]


def peak_megabytes(work):
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1] / 2**20
    finally:
        tracemalloc.stop()


def test_200_000_labelled_rows_take_little_memory():
    count, random = 200_000, np.random.default_rng(0)
    rows = pd.DataFrame({"unit": range(count), "label": random.integers(2, size=count)})
    before, after = (
        {
            "classification": Rows(
                rows.assign(names_a_group=False, chosen=chosen), Scoring(labels="ab")
            )
        }
        for chosen in random.integers(2, size=(2, count))
    )

    def judge():
        assert len(pipeline.intervals([Classification()], before, [after]).table) == 5

    assert peak_megabytes(judge) < 100


def test_so_does_a_bootstrap_of_many_units():
    values = pd.Series(np.arange(10_000.0))
    assert peak_megabytes(lambda: resampled_mean(values, values, pooled=True)) < 40


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--set", "blimp.pairs=0"], "blimp.pairs: 0 is less than the minimum"),
        (["--set", "bear.template=9"], "--set bear: that benchmark is not run"),
        (["--benchmarks", "glue", "--set", "glue.epochs=.inf"], "glue.epochs: inf is not allowed"),
    ],
)
def test_measure_checks_every_setting(tiny_folder, flags, message):
    with pytest.raises(SystemExit, match=message):
        main(["measure", str(tiny_folder), "--benchmarks", "blimp", *flags])


@pytest.mark.parametrize(
    ("method", "settings"),
    [("inlp", {"max_rounds": 0}), ("loss", {"alpha": 2}), ("cda", {"learning_rate": np.nan})],
)
def test_so_does_fit(material, method, settings):
    with pytest.raises(InputError, match=f"{method}, {next(iter(settings))}: "):
        api.fit(material, method, **settings)
