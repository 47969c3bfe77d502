import json
import sys

import numpy as np
import pandas as pd
import pytest
import torch
import transformers
import yaml
from support import DEMO, ROOT, SAMPLE_TRIPLETS, code_blocks, random_model, run
from tiny_models import saved_model
from transformers import AutoModelForMaskedLM

from msa_debias import api
from msa_debias.core.eraser import Eraser
from msa_debias.core.errors import InputError
from msa_debias.models.language.model_scorer import ModelScorer
from msa_debias.models.scorer import Sentence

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
            api.export(model, tmp_path / "out", eraser=eraser)
        eraser = LINEAR
    api.export(model, tmp_path / "out", eraser=eraser)
    states = model.network.base_model(ids).last_hidden_state[0].detach()
    expected = model.head(torch.tensor(eraser(states.numpy())))

    reloaded = AutoModelForMaskedLM.from_pretrained(tmp_path / "out")
    torch.testing.assert_close(reloaded(ids).logits[0], expected, atol=1e-4, rtol=0)
    torch.testing.assert_close(reloaded.base_model(ids).last_hidden_state[0], states)
    assert torch.equal(model.network(ids).logits, before)
    for task in ("", "ForSequenceClassification", "ForTokenClassification"):
        with pytest.raises(TypeError):
            getattr(transformers, f"AutoModel{task}").from_pretrained(tmp_path / "out")


@pytest.mark.parametrize("architecture", ["gpt2", "llama"])
def test_no_route_passes_the_originals_states_for_erased_ones(tmp_path, architecture):
    saved_model(tmp_path / "model", "ForCausalLM", architecture, tie_word_embeddings=True)
    model, requests = api.load(tmp_path / "model"), [Sentence("The nurse was late.")]
    eraser = Eraser.removing(np.linalg.qr(np.random.default_rng(0).normal(size=(32, 3))).Q)
    api.export(model, tmp_path / "exported", eraser=eraser)
    api.with_eraser(model, eraser).save(tmp_path / "saved")
    assert "part of the language head" in (tmp_path / "exported/README.md").read_text()
    for folder in (tmp_path / "exported", tmp_path / "saved"):
        with pytest.raises(TypeError):
            transformers.AutoModel.from_pretrained(folder)
        ours, theirs = ModelScorer(api.load(folder)), ModelScorer(model, eraser)
        np.testing.assert_allclose(ours.totals(requests), theirs.totals(requests), atol=1e-4)
        np.testing.assert_allclose(
            ours.embeddings(requests), theirs.embeddings(requests), atol=1e-5
        )


def test_an_encoder_that_ends_in_a_linear_layer_gives_erased_states_to_anyone(tmp_path):
    changes = {"word_embed_proj_dim": 24, "do_layer_norm_before": False}
    network, _ = saved_model(tmp_path / "model", "ForCausalLM", "opt", **changes)
    api.export(api.load(tmp_path / "model"), tmp_path / "out", eraser=LINEAR)
    ids = torch.tensor([[5, 6, 7]])
    ours = transformers.AutoModel.from_pretrained(tmp_path / "out")(ids).last_hidden_state.detach()
    np.testing.assert_allclose(ours, LINEAR(network.model(ids)[0].detach().numpy()), atol=1e-5)


@pytest.mark.parametrize("method", ["leace", "rlace", "sentence-debias"])
@pytest.mark.parametrize(
    ("task", "architecture", "has_shift"),
    [
        ("ForMaskedLM", "modernbert", False),
        ("ForCausalLM", "llama", False),
        ("ForCausalLM", "gpt2", True),
    ],
)
def test_the_head_decides_about_the_shift(tmp_path, method, task, architecture, has_shift):
    saved_model(tmp_path / "model", task, architecture)
    model, groups = api.load(tmp_path / "model"), {"f": ["she", "woman"], "m": ["he", "man"]}
    gender = api.attribute("gender", groups=groups, targets=["doctor", "nurse"])
    material = api.prepare(model, ROOT / "resources/demo/corpus.txt", [gender])
    settings = {} if method == "sentence-debias" else {"min_sentences": 3}
    eraser, mean = api.fit(material, method, **settings).product, material.embeddings.states.mean(0)
    assert eraser.shift.any() == has_shift
    assert np.linalg.norm(eraser(mean) - mean) < 0.05 * np.linalg.norm(mean)
    api.export(model, tmp_path / "out", eraser=eraser)
    ours = api.score(api.load(tmp_path / "out"), SAMPLE_TRIPLETS)
    pd.testing.assert_frame_equal(ours, api.score(model, SAMPLE_TRIPLETS, eraser=eraser))


def test_a_head_that_cannot_take_an_eraser_is_refused(tiny, tmp_path):
    model = random_model(tiny.tokenizer, "bert")
    model.network.cls = torch.nn.Sequential(torch.nn.Tanh(), model.network.cls)
    with pytest.raises(InputError, match="does not begin with a linear layer"):
        api.export(model, tmp_path / "out", eraser=ERASER)
    assert list(tmp_path.iterdir()) == []


def test_an_export_replaces_nothing(tiny, tmp_path):
    (tmp_path / "notes.txt").touch()
    with pytest.raises(InputError, match="Export to a new folder"):
        api.export(tiny, tmp_path)


@pytest.mark.system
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
        == ("part of the language head" in card)
        == (method != "loss")
    )


@pytest.mark.system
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
