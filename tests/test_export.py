import json
import sys

import numpy as np
import pandas as pd
import pytest
import torch
import yaml
from support import DEMO, SAMPLE_TRIPLETS, code_blocks, random_model, run
from transformers import AutoModelForMaskedLM

from msa_debias import api
from msa_debias.core.eraser import Eraser
from msa_debias.core.errors import InputError
from msa_debias.models.export import export

METHODS = ["loss", "inlp", "rlace"]
# Not a projector, so that mixing up its two factors would show.
LINEAR = Eraser(*np.random.default_rng(0).normal(scale=0.3, size=(2, 24, 3)))
ERASER = Eraser(LINEAR.read, LINEAR.write, shift=np.linspace(-1, 2, 24))


@pytest.fixture(scope="module")
def results(demo):
    demo.snakemake("export", *DEMO)
    return demo.folder / "results/demo"


@pytest.mark.parametrize(
    "architecture", ["bert", "distilbert", "albert", "roberta", "electra", "modernbert", "xlm"]
)
def test_a_reloaded_export_equals_erasing_before_the_head(tiny, tmp_path, architecture):
    model = random_model(tiny.tokenizer, architecture)
    ids = tiny.tokenizer("The nurse was late.", return_tensors="pt")["input_ids"]
    before = model.network(ids).logits
    eraser = ERASER
    if architecture == "modernbert":
        with pytest.raises(InputError, match="no bias to take the eraser's shift"):
            export(model, tmp_path / "out", eraser=eraser)
        eraser = LINEAR
    export(model, tmp_path / "out", eraser=eraser)
    states = model.network.base_model(ids).last_hidden_state[0].detach()
    expected = model.head(torch.tensor(eraser(states.numpy())))

    reloaded = AutoModelForMaskedLM.from_pretrained(tmp_path / "out")
    torch.testing.assert_close(reloaded(ids).logits[0], expected, atol=1e-4, rtol=0)
    torch.testing.assert_close(reloaded.base_model(ids).last_hidden_state[0], states)
    assert torch.equal(model.network(ids).logits, before)


def test_a_head_that_cannot_take_an_eraser_is_refused(tiny, tmp_path):
    model = random_model(tiny.tokenizer, "bert")
    model.network.cls = torch.nn.Sequential(torch.nn.Tanh(), model.network.cls)
    with pytest.raises(InputError, match="does not begin with a linear layer"):
        export(model, tmp_path / "out", eraser=ERASER)
    assert list(tmp_path.iterdir()) == []


def test_an_export_replaces_nothing(tiny, tmp_path):
    (tmp_path / "notes.txt").touch()
    with pytest.raises(InputError, match="Export to a new folder"):
        export(tiny, tmp_path)


@pytest.mark.parametrize("method", METHODS)
def test_an_export_gives_the_tables_scores_and_its_card_says_them(results, method):
    folder = results / "export/bert-tiny" / method
    table = pd.read_csv(results / "tables/metrics.csv").query("method == @method")
    scores = api.score(api.load(folder), SAMPLE_TRIPLETS)
    pd.testing.assert_frame_equal(scores, table.set_index("domain")[scores.columns])

    _, front, card = (folder / "README.md").read_text().split("---\n", 2)
    assert yaml.safe_load(front)["base_model"] == "google/bert_uncased_L-2_H-128_A-2"
    _, row = (line for line in card.splitlines() if line.startswith("| Overall"))
    printed = [float(cell) for cell in row.split("|")[3:-1]]
    assert printed == pytest.approx(list(scores.loc["overall"][:5]), abs=0.051)
    assert "Sample data" in card
    assert (
        (folder / "eraser.safetensors").exists()
        == ("states are not debiased" in card)
        == (method != "loss")
    )


def test_the_cards_code_runs_without_this_package(results, tiny):
    folder = results / "export/bert-tiny/inlp"
    blocks = code_blocks((folder / "README.md").read_text())
    code = [
        "import sys; sys.modules['msa_debias'] = None",
        *(block.content for block in blocks if block.info == "python"),
        "print(states[0].tolist())",
    ]
    states = json.loads(run([sys.executable, "-c", "\n".join(code)], folder).splitlines()[-1])
    tokens = tiny.tokenize(["The nurse said that [MASK] was late."])
    original = tiny.states(tokens, np.arange(len(tokens.ids)))[0].detach().numpy()
    eraser = Eraser.load(results / "erasers/bert-tiny/inlp.safetensors")
    np.testing.assert_allclose(states, eraser(original), atol=1e-4)
