"""tests/formats/ holds files as each format version wrote them. They must always open."""

import shutil

import numpy as np
import pytest
import safetensors.numpy
from support import ROOT

from msa_debias import pipeline
from msa_debias.benchmarks.rows import Rows, load_measures
from msa_debias.benchmarks.stereotypes.stereoset import summarise
from msa_debias.benchmarks.stereotypes.swaps import Swaps
from msa_debias.catalogue import Catalogue
from msa_debias.core.diagnostics import Diagnostics
from msa_debias.core.eraser import Eraser
from msa_debias.core.errors import InputError
from msa_debias.core.files import atomic
from msa_debias.core.storage import load_frame, load_header
from msa_debias.data.attributes.mentions import Sampling
from msa_debias.data.counterfactuals.sample import Counterfactuals
from msa_debias.debias.embeddings import Embeddings
from msa_debias.debias.finetuning.checkpoints import Checkpoint
from msa_debias.evaluation.verdict import Verdicts
from msa_debias.models.states import MaskStates, SentenceStates
from msa_debias.workflow.records.store import Records

VERSION_1 = ROOT / "tests/formats/1"


def test_version_1_opens():
    eraser = Eraser.load(VERSION_1 / "eraser.safetensors")
    assert eraser(np.array([1.0, 2.0, 3.0])).tolist() == [0, 2, 3]
    overall = summarise(load_frame(VERSION_1 / "scores.parquet", "scores")).iloc[0]
    assert (overall["lms"], overall["sts"]) == (75, 50)
    assert Embeddings.load(VERSION_1 / "embeddings.safetensors").nu.tolist() == [[[1, 2, 3]]]
    assert MaskStates.load(VERSION_1 / "mask-states.safetensors").piece.tolist() == [7, 8, 9]
    mentions = load_frame(VERSION_1 / "mentions.parquet", "mentions")
    assert mentions["word"][0] == "she"
    assert load_header(VERSION_1 / "mentions.parquet", "mentions", Sampling).max_words == 12
    associations = load_frame(VERSION_1 / "associations.parquet", "associations")
    assert list(associations["association"]) == [0.5, -0.5]
    assert load_frame(VERSION_1 / "stimuli.parquet", "stimuli")["end"][0] == 3
    checkpoint = Checkpoint.load(VERSION_1 / "checkpoint.safetensors")
    assert (checkpoint.arrays["w/weights"].tolist(), checkpoint.curve) == ([1, 2], [{"step": 0}])
    assert Diagnostics.load(VERSION_1 / "diagnostics.json").rank == 1
    counterfactuals = Counterfactuals.load(VERSION_1 / "counterfactuals.json")
    assert counterfactuals.classes[0].counterparts["aunt"] == "uncle"
    assert counterfactuals.exchanged == {"gender": [["She left.", "He left."]]}


def test_the_evidences_version_1_opens():
    names = ["swaps", "perplexity", "facts", "crows", "seat"]
    stored = {name: Rows.load(VERSION_1 / f"{name}.parquet", name) for name in names}
    stored |= load_measures(VERSION_1 / "scores.parquet")
    assert {(one.scoring.family, one.scoring.protocol) for one in stored.values()} == {
        ("masked", "published")
    }
    benchmarks = [Catalogue.built_in().benchmark(name)() for name in names]
    rows = pipeline.intervals(benchmarks, stored, [stored]).table.query("domain == 'overall'")
    assert Swaps(files=[VERSION_1 / "swapped-triplets.parquet"]).requests("exact")
    expected = {"excess_sts": 100, "perplexity": 4, "facts": 100, "crows": 50, "seat": 3**0.5}
    assert rows.set_index("metric")["value"][list(expected)].to_dict() == pytest.approx(expected)
    firsts = {"controls": 2, "held-out": "She left.", "swapped-triplets": 0}
    for kind, first in firsts.items():
        assert load_frame(VERSION_1 / f"{kind}.parquet", kind).iloc[0, 0] == first
    assert SentenceStates.load(VERSION_1 / "sentence-states.safetensors").means.tolist() == [
        [1, 2, 3]
    ]


def test_an_eraser_of_version_2_opens_with_its_shift():
    eraser = Eraser.load(VERSION_1.parent / "2/eraser.safetensors")
    assert eraser(np.array([1.0, 2.0, 3.0])).tolist() == [0.5, 2, 3]


def test_a_file_of_another_kind_or_a_later_version_is_refused(tmp_path):
    with pytest.raises(InputError, match="not an msa-debias eraser file"):
        Eraser.load(VERSION_1 / "embeddings.safetensors")
    with pytest.raises(InputError, match="Cannot read the eraser file"):
        Eraser.load(VERSION_1 / "scores.parquet")
    safetensors.numpy.save_file(
        {"x": np.ones(1)}, tmp_path / "e", {"format": "msa-debias/eraser/99"}
    )
    with pytest.raises(InputError, match=r"format version 99.*Upgrade"):
        Eraser.load(tmp_path / "e")


def test_an_interrupted_write_keeps_the_old_file(tmp_path):
    def write_half():
        with atomic(tmp_path / "table.md") as draft:
            draft.write_text("half")
            raise KeyboardInterrupt

    (tmp_path / "table.md").write_text("old")
    with pytest.raises(KeyboardInterrupt):
        write_half()
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_the_later_versions_open_with_what_they_add():
    later = VERSION_1.parent
    assert Eraser.load(later / "3/eraser.safetensors").model == "0123456789abcdef"
    assert Embeddings.load(later / "2/embeddings.safetensors").model == "0123456789abcdef"
    assert Rows.load(later / "2/scores.parquet", "stereoset").scoring.protocol == "exact"
    swapped = load_frame(later / "2/swapped-triplets.parquet", "swapped-triplets")
    assert list(swapped[["term", "domain"]].iloc[0]) == ["teenager", "age"]
    counterfactuals = Counterfactuals.load(later / "2/counterfactuals.json")
    assert counterfactuals.classes[0].group_of == {"retiree": "old", "teenager": "young"}
    assert counterfactuals.templates.traits == ["slow", "wise"]
    assert Counterfactuals.load(later / "3/counterfactuals.json").templates.things == [
        "bank",
        "ship",
    ]


def test_the_latest_versions_open():
    counterfactuals = Counterfactuals.load(ROOT / "tests/formats/4/counterfactuals.json")
    assert counterfactuals == Counterfactuals.load(ROOT / "tests/formats/3/counterfactuals.json")
    persons = Counterfactuals.load(ROOT / "tests/formats/5/counterfactuals.json").persons
    assert (persons.all_names, persons.own) == (["Ana", "Ivo", "Lind"], [("Who?", "{name} left.")])
    later = Counterfactuals.load(ROOT / "tests/formats/6/counterfactuals.json").persons
    assert (persons.patterns.usual_groups, later.patterns.usual_groups) == ((), ["retiree"])
    verdicts = Verdicts.load(VERSION_1 / "verdicts.json")
    assert {one.verdict for one in verdicts.debiased.values()} == {"damaged"}


def test_a_record_of_version_1_opens_with_its_recipe(tmp_path):
    (folder := tmp_path / "records/sentences").mkdir(parents=True)
    shutil.copy(VERSION_1 / "record.json", folder / "held_out.parquet.json")
    ((output, record),) = Records(str(tmp_path))
    assert output == f"{tmp_path}/sentences/held_out.parquet"
    assert (record.recipe.function, record.recipe.arguments) == ("held_out", {"count": 400})
    (corpus,) = record.recipe.inputs
    assert (corpus.path, corpus.hashes["."][:8]) == ("resources/demo/corpus.txt", "44f59560")
    assert (record.hashes["."][:8], record.threads, record.touched) == ("524ed56b", 1, False)
    assert record.environment.packages["snakemake"] == "9.27.2"
