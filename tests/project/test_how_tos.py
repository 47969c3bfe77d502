"""Runs the examples in the docs as they are written."""

import pandas as pd
import pytest
from support import DEMO, ROOT, Project, code_blocks, follow

from msa_debias import api
from msa_debias.core.storage import load_frame


@pytest.mark.system
def test_a_renamed_local_model_scores_as_on_the_hub(tmp_path):
    results = follow("A model", tmp_path)[0] / "my-models"
    for method in ("original", "rlace"):
        scores = [results / f"scores/{model}/{method}.parquet" for model in ("mine", "from-hub")]
        pd.testing.assert_frame_equal(*(load_frame(path, "scores") for path in scores))
    assert "| My BERT " in (results / "tables/table1.md").read_text()


@pytest.mark.system
def test_a_checkpoint_from_elsewhere_stands_beside_its_original(tmp_path):
    table = pd.read_csv(
        follow("A checkpoint from elsewhere", tmp_path)[0] / "my-rows/tables/table1.csv"
    )
    assert list(table["Method"][3:]) == ["Original", "R-LACE", "Their method"]


@pytest.mark.system
def test_a_gzipped_corpus_gives_what_its_text_gives(demo, tmp_path):
    runs = [follow("A corpus", tmp_path)[0] / "my-corpus", demo.folder / "results/demo"]
    ours, plain = (load_frame(run / "scores/bert-tiny/rlace.parquet", "scores") for run in runs)
    pd.testing.assert_frame_equal(ours, plain)
    assert "my corpus.txt.gz" in (runs[0] / "tables/table1.md").read_text()


@pytest.mark.system
def test_roberta_goes_through_every_method_and_cased_bert_through_one(tmp_path):
    project = Project(tmp_path)
    overlay = project.overlay(
        models=["roberta", "bert-cased"],
        only_on={"loss": ["roberta"], "inlp": ["roberta"]},
        settings={"loss": {"max_steps": 2, "batch_size": 4}, "inlp": {"max_rounds": 2}},
    )
    project.snakemake("table1", *DEMO, overlay)
    results = project.folder / "results/demo"
    for model, rows in {"roberta": 4, "bert-cased": 2}.items():
        scores = [load_frame(path, "scores") for path in results.glob(f"scores/{model}/*")]
        assert len({frame["stereotype"].sum() for frame in scores}) == rows
    metrics = pd.read_csv(results / "tables/metrics.csv")
    assert metrics.query("method == 'original' and domain == 'overall'")["lms"].min() > 80


def test_the_python_example(tmp_path, monkeypatch):
    monkeypatch.chdir(Project(tmp_path).folder)
    blocks = code_blocks((ROOT / "docs/guide.md").read_text())
    (example,) = (block.content for block in blocks if block.info == "python")
    names = {}
    exec(example, names)
    assert names["eraser"].rank == 1
    reloaded = api.score(api.load("my debiased model"), names["triplets"])
    pd.testing.assert_frame_equal(reloaded, names["erased_scores"])
    assert names["tuned_scores"].loc["overall", "examples"] == 24


def test_the_api_names_a_mistake(material):
    with pytest.raises(api.InputError, match="Did you mean 'rlace'"):
        api.fit(material, "R-LACE")
    with pytest.raises(api.InputError, match=r"unknown key 'rnak'\. Did you mean 'rank'"):
        api.fit(material, "rlace", rnak=1)
    with pytest.raises(api.InputError, match=r"no attribute 'race'\. Did you mean 'sample-race'"):
        api.fit(material, "loss", pools=[["race"]])
    with pytest.raises(api.InputError, match="as lists"):
        api.attribute("age", groups={"old": "old.txt"}, targets=["frail"])
