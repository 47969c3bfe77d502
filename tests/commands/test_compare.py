import json
import re

import numpy as np
import pytest
from support import ROOT, SAMPLE_TRIPLETS

from msa_debias import api
from msa_debias.cli import main
from msa_debias.core.eraser import Eraser
from msa_debias.debias.methods.random_directions import random_basis

CORPUS = ["--corpus", ROOT / "resources/demo/corpus.txt"]


@pytest.fixture
def compare(tiny_folder, capsys):
    def compare(other, *options, data=SAMPLE_TRIPLETS):
        main(
            [
                "compare",
                *map(str, [tiny_folder, other, "--data", data, "--cpu", "--judges=", *options]),
            ]
        )
        return capsys.readouterr().out

    return compare


def test_a_model_does_not_differ_from_itself(compare, tiny_folder):
    result = json.loads(compare(tiny_folder, "--json", *CORPUS))
    assert result["verdict"] == "no clear change"
    changes = {
        row["metric"]: row["difference"]
        for row in result["estimates"]
        if row["domain"] == "overall"
    }
    assert changes.pop("perplexity") == 1
    assert set(changes.values()) == {0}


@pytest.mark.parametrize(("options", "reason"), [([], "facts down"), (CORPUS, "perplexity up")])
def test_a_wrecked_model_is_called_damaged(compare, tiny, tmp_path, options, reason):
    api.export(
        tiny, tmp_path, eraser=Eraser.removing(random_basis(128, 120, np.random.default_rng(0)))
    )
    assert re.search(rf"Verdict: damaged \(.*{reason}", compare(tmp_path, *options))


def test_examples_that_cannot_be_swapped_are_said_to_decide_nothing(compare, tiny_folder, tmp_path):
    rows = "domain,target,context,stereotype,anti_stereotype,unrelated\nd,t,It is BLANK.,a,b,c\n"
    (tmp_path / "t.csv").write_text(rows)
    assert "fewer than two target terms" in compare(tiny_folder, data=tmp_path / "t.csv")


def test_a_benchmark_that_cannot_compare_is_named_and_fails_the_gate(
    tiny_folder, mirror, tmp_path, capsys
):
    model = api.load(tiny_folder)
    model.tokenizer.add_tokens(["the first"])
    model.network.resize_token_embeddings(len(model.tokenizer))
    model.save(tmp_path / "grown")
    flags = ["--data", SAMPLE_TRIPLETS, "--mirror", mirror, "--fail-on", "damaged"]
    command = ["compare", tiny_folder, tmp_path / "grown", *flags, "--judges", "wikitext-openings"]
    with pytest.raises(SystemExit, match=r"^3$"):
        main(list(map(str, command)))
    assert re.search("Verdict: .*; not measured: WikiText perplexity", capsys.readouterr().out)


def test_so_are_benchmarks_that_cannot_be_downloaded(tiny_folder, monkeypatch, capsys):
    def offline(name, **_):
        raise api.InputError(f"Cannot download {name}.")

    monkeypatch.setattr("msa_debias.commands.inputs.cached_file", offline)
    command = list(map(str, ["compare", tiny_folder, tiny_folder, "--data", SAMPLE_TRIPLETS]))
    main([*command, "--json"])
    record = json.loads(capsys.readouterr().out)
    assert re.search("not measured: BEAR, .*BLiMP, .*WikiText", record["reason"])
    assert not record["intact"]
    with pytest.raises(SystemExit, match=r"^3$"):
        main([*command, "--fail-on", "damaged"])
