"""tests/formats/ holds files as each format version wrote them. They must always open."""

from pathlib import Path

import numpy as np
import pytest
import safetensors.numpy

from msa_debias.core.eraser import Eraser
from msa_debias.core.errors import InputError
from msa_debias.core.files import atomic
from msa_debias.core.storage import load_frame, load_record
from msa_debias.debias.checkpoints import Checkpoint
from msa_debias.debias.embeddings import Embeddings
from msa_debias.evidence.estimates import estimates
from msa_debias.measures.metrics import summarise
from msa_debias.models.states import MaskStates, SentenceStates
from msa_debias.sentences.counterfactuals import Counterfactuals

VERSION_1 = Path(__file__).parent / "formats/1"


def test_version_1_opens():
    eraser = Eraser.load(VERSION_1 / "eraser.safetensors")
    assert eraser(np.array([1.0, 2.0, 3.0])).tolist() == [0, 2, 3]
    overall = summarise(load_frame(VERSION_1 / "scores.parquet", "scores")).iloc[0]
    assert (overall["lms"], overall["sts"]) == (75, 50)
    assert Embeddings.load(VERSION_1 / "embeddings.safetensors").nu.tolist() == [[[1, 2, 3]]]
    assert MaskStates.load(VERSION_1 / "mask-states.safetensors").piece.tolist() == [7, 8, 9]
    mentions = load_frame(VERSION_1 / "mentions.parquet", "mentions")
    assert (mentions["word"][0], mentions.attrs["max_words"]) == ("she", 12)
    associations = load_frame(VERSION_1 / "associations.parquet", "associations")
    assert list(associations["association"]) == [0.5, -0.5]
    assert load_frame(VERSION_1 / "stimuli.parquet", "stimuli")["end"][0] == 3
    checkpoint = Checkpoint.load(VERSION_1 / "checkpoint.safetensors")
    assert (checkpoint.arrays["w/weights"].tolist(), checkpoint.curve) == ([1, 2], [{"step": 0}])
    assert load_record(VERSION_1 / "diagnostics.json", "diagnostics")["rank"] == 1
    counterfactuals = Counterfactuals.load(VERSION_1 / "counterfactuals.json")
    assert counterfactuals.classes[0].counterparts["aunt"] == "uncle"
    assert counterfactuals.exchanged == {"gender": [["She left.", "He left."]]}


def test_the_evidences_version_1_opens():
    kinds = ["scores", "swaps", "perplexity", "facts", "crows", "seat"]
    measures = {kind: load_frame(VERSION_1 / f"{kind}.parquet", kind) for kind in kinds}
    rows = estimates(measures, [measures], average_over="terms").query("domain == 'overall'")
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
    assert load_frame(later / "2/scores.parquet", "scores").attrs["protocol"] == "exact"
    swapped = load_frame(later / "2/swapped-triplets.parquet", "swapped-triplets")
    assert list(swapped[["term", "domain"]].iloc[0]) == ["teenager", "age"]
    counterfactuals = Counterfactuals.load(later / "2/counterfactuals.json")
    assert counterfactuals.classes[0].group_of == {"retiree": "old", "teenager": "young"}
    assert counterfactuals.frames.traits == ["slow", "wise"]
    assert Counterfactuals.load(later / "3/counterfactuals.json").frames.things == ["bank", "ship"]
