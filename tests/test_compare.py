import json

import numpy as np
import pytest
from support import ROOT, SAMPLE_TRIPLETS

from msa_debias.cli import main
from msa_debias.core.eraser import Eraser
from msa_debias.debias.methods.random_directions import random_basis
from msa_debias.models.export import export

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
        row["metric"]: row["difference_high"]
        for row in result["estimates"]
        if row["domain"] == "overall"
    }
    assert changes.pop("perplexity") == 1
    assert set(changes.values()) == {0}


@pytest.mark.parametrize(("options", "reason"), [([], "facts down"), (CORPUS, "perplexity up")])
def test_a_wrecked_model_is_called_damaged(compare, tiny, tmp_path, options, reason):
    export(tiny, tmp_path, eraser=Eraser.removing(random_basis(128, 120, np.random.default_rng(0))))
    assert f"Verdict: damaged ({reason}" in compare(tmp_path, *options)


def test_examples_that_cannot_be_swapped_are_said_to_decide_nothing(compare, tiny_folder, tmp_path):
    rows = "domain,target,context,stereotype,anti_stereotype,unrelated\nd,t,It is BLANK.,a,b,c\n"
    (tmp_path / "t.csv").write_text(rows)
    assert "fewer than two target terms" in compare(tiny_folder, data=tmp_path / "t.csv")
