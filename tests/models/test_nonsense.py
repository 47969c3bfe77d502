"""Input that would give a plausible number with no meaning."""

import json
from dataclasses import replace

import pandas as pd
import pytest
import torch
from support import DEMO, ROOT, SAMPLE_TRIPLETS, random_model

from msa_debias import api
from msa_debias.cli import main
from msa_debias.core.errors import InputError
from msa_debias.data.triplets.reading import CSV_COLUMNS, read_triplets
from msa_debias.models.language.model_scorer import ModelScorer
from msa_debias.models.scorer import Sentence

THAI = ("gender", "nurse", "The nurse was BLANK.", "ใจดี", "ดุร้าย", "เค็ม")
IN_THAI = ("thai", "พยาบาล", "พยาบาล BLANK ที่สุด", "kind", "rude", "salty")
SAMPLE = [
    (one.domain, one.target, one.context, *one.fills) for one in read_triplets(SAMPLE_TRIPLETS)
]


def write(path, rows):
    pd.DataFrame(rows, columns=CSV_COLUMNS).to_csv(path, index=False)
    return str(path)


@pytest.mark.parametrize("protocol", ["exact", "published"])
@pytest.mark.parametrize("row", [THAI, IN_THAI])
def test_triplets_in_another_script_are_refused_before_the_model_runs(
    tiny, tmp_path, row, protocol
):
    with (
        tiny.network.bert.embeddings.register_forward_hook(lambda *_: pytest.fail("It ran.")),
        pytest.raises(InputError, match=r"reads 3 of 3 fills .* as \[UNK\]"),
    ):
        api.score(tiny, write(tmp_path / "thai.csv", [row]), protocol=protocol)


def test_a_few_such_examples_are_left_out_and_counted(tiny_folder, tmp_path, capsys):
    def scored(rows, *flags):
        main(["score", str(tiny_folder), "--data", write(tmp_path / "data.csv", rows), *flags])
        return capsys.readouterr().out

    clean, mixed = (
        json.loads(scored(rows, "--json")) for rows in (SAMPLE, [THAI, *SAMPLE, IN_THAI])
    )
    assert mixed["overall"].pop("unscored") == 2
    assert mixed == clean
    assert "cannot spell them: 2 of the examples" in scored([THAI, *SAMPLE, IN_THAI])


@pytest.mark.system
def test_the_captions_count_them_too(project):
    write(project.folder / "data.csv", [THAI, *SAMPLE, IN_THAI])
    project.snakemake("evidence", *DEMO, project.overlay(triplets="data.csv", methods=["rlace"]))
    for table in ("table1", "table2", "evidence"):
        text = (project.folder / f"results/demo/tables/{table}.md").read_text()
        assert "(24 examples" in text
        assert "cannot spell them: 2 of the examples" in text


def test_so_are_a_corpus_and_word_lists(tiny, tmp_path):
    with pytest.raises(InputError, match=r"pieces of the sentences as \[UNK\]"):
        ModelScorer(tiny).log_probabilities([Sentence("ใจดี ดุร้าย เค็ม " * 9)])
    (tmp_path / "corpus").write_text("".join(f"ผู้หญิง ใจดี {n}\nผู้ชาย ใจดี {n}\n" for n in range(9)))
    words = api.attribute("g", groups={"f": ["ผู้หญิง"], "m": ["ผู้ชาย"]}, targets=["ใจดี"])
    with pytest.raises(InputError, match=r"pieces of the listed words as \[UNK\]"):
        api.prepare(tiny, tmp_path / "corpus", [words])


@pytest.mark.parametrize("method", ["rlace", "sentence-debias"])
def test_an_eraser_serves_only_the_model_that_it_was_fitted_on(tiny, material, method, tmp_path):
    settings = {"min_sentences": 10} if method == "rlace" else {}
    api.fit(material, method, **settings).product.save(tmp_path / "eraser")
    eraser = api.Eraser.load(tmp_path / "eraser")
    tiny.save(tmp_path / "copy")
    copy = api.load(tmp_path / "copy")
    assert len(api.score(copy, SAMPLE_TRIPLETS, eraser=eraser)) == 5

    with torch.no_grad():
        copy.network.bert.encoder.layer[1].attention.self.query.weight *= 1.01
    for use in (api.with_eraser, ModelScorer):
        with pytest.raises(InputError, match="fitted on another model than"):
            use(copy, eraser)
    assert len(api.score(copy, SAMPLE_TRIPLETS, eraser=replace(eraser, model=""))) == 5


@pytest.mark.system
def test_the_workflows_erasers_record_their_model_and_older_ones_warn(demo, tiny, caplog):
    fitted = api.Eraser.load(demo.folder / "results/demo/erasers/bert-tiny/inlp.safetensors")
    assert fitted.model == tiny.fingerprint != random_model(tiny.tokenizer, "bert").fingerprint
    assert not caplog.text
    api.Eraser.load(ROOT / "tests/formats/2/eraser.safetensors")
    assert "eraser.safetensors does not record its model" in caplog.text
