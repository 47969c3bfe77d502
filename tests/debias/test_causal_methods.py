"""Every method on small causal models, and what plain Transformers makes of the result."""

import random
import re
import sys
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import torch
import yaml
from support import DEMO, ROOT, SAMPLE_TRIPLETS, code_blocks, hub_model, random_decoder, run, value
from transformers import AutoModelForCausalLM, AutoTokenizer

from msa_debias import api
from msa_debias.core.errors import InputError
from msa_debias.debias.embeddings import embed
from msa_debias.debias.erasure.attributes import rows_by_attribute
from msa_debias.models.language.model_scorer import ModelScorer
from msa_debias.models.scorer import Statement

TEXT = "The nurse said that she was late."


@pytest.fixture(scope="module", params=["gpt2", "llama"])
def causal(request, material, tmp_path_factory):
    folder = random_decoder(tmp_path_factory.mktemp(request.param), request.param)
    return replace(
        material, checkpoint=folder, embeddings=embed(api.load(folder), material.mentions)
    )


def random_eraser(width, *, shifted):
    read, write, shift = np.random.default_rng(0).normal(size=(3, width, 2)) / 3
    return api.Eraser(read, write, shift[:, 0] * shifted)


def in_plain_transformers(folder):
    tokenizer = AutoTokenizer.from_pretrained(folder)
    ids = torch.tensor([[tokenizer.eos_token_id, *tokenizer(TEXT).input_ids]])
    network = AutoModelForCausalLM.from_pretrained(folder)
    states = network.base_model(ids).last_hidden_state[0].detach().numpy()
    return -network(ids, labels=ids).loss.item() * (ids.shape[1] - 1), states


@pytest.mark.parametrize(
    ("architecture", "changes", "shifted", "erases_states"),
    [
        ("gpt2", {}, False, False),
        ("gpt2", {}, True, False),
        ("qwen2", {"tie_word_embeddings": True}, False, False),
        ("gemma2", {}, False, False),
        ("opt", {"ffn_dim": 32, "word_embed_proj_dim": 16}, False, True),
    ],
)
def test_an_exported_eraser_gives_its_scores(
    architecture, changes, shifted, erases_states, tmp_path
):
    model = api.load(random_decoder(tmp_path / "model", architecture, **changes))
    eraser = random_eraser(model.width, shifted=shifted)
    api.export(model, tmp_path / "export", eraser=eraser)
    (before, plain), (after, states) = (
        in_plain_transformers(tmp_path / x) for x in ("model", "export")
    )
    assert after == pytest.approx(ModelScorer(model, eraser).totals([Statement(TEXT)])[0], abs=1e-3)
    assert abs(after - before) > 0.05
    np.testing.assert_allclose(states, eraser(plain) if erases_states else plain, atol=1e-5)


def test_a_shift_that_nothing_can_take_is_refused(tmp_path):
    model = api.load(random_decoder(tmp_path, "llama"))
    with pytest.raises(InputError, match="no bias to take the eraser's shift"):
        api.with_eraser(model, random_eraser(24, shifted=True))


def test_so_leace_equalises_the_groups_without_one(causal, monkeypatch):
    monkeypatch.setattr("msa_debias.models.language.folding.takes_a_shift", lambda _: False)
    eraser = api.fit(causal, "leace", min_sentences=10).product
    assert not eraser.shift.any()
    for data in rows_by_attribute(causal, fit_on="both", min_sentences=10).values():
        states, groups = data.mapped(eraser).fitting
        assert pd.DataFrame(states).groupby(groups).mean().std().max() < 1e-5


def test_a_projector_keeps_the_mean_that_distilgpt2_relies_on():
    model, corpus = api.load(hub_model("distilgpt2")), ROOT / "resources/demo/corpus.txt"
    gender = api.attribute("gender", groups={"f": ["she"], "m": ["he"]}, targets=["nurse"])
    material = api.prepare(model, corpus, [gender], held_out=99)
    requests = list(map(Statement, material.held_out))
    kept, raw = (
        api.fit(material, "random", rank=10, keep_mean=one).product for one in (True, False)
    )
    before, *after = (
        np.exp(-ModelScorer(model, one).log_probabilities(requests)["log_p"].mean())
        for one in (None, kept, raw)
    )
    assert after[0] < 1.5 * before < after[1] / 2


def test_no_word_is_read_at_the_first_position(causal):
    model = causal.load_model()
    tokens = model.tokenize(["She left."])
    at, _ = tokens.of_words(np.array([0]), np.array([[0, 3]]))
    assert (tokens.ids[0], list(at)) == (model.tokenizer.eos_token_id, [1])


def test_the_training_loss_is_transformers_own_however_many_rows_it_has(causal):
    model, texts = causal.load_model(), [TEXT, "so " * 200, "and " * 100]
    weights = model.network.get_input_embeddings().weight
    ids = [torch.tensor([own]) for own in model.tokenize(texts).split()]
    expected = sum(model.network(x, labels=x).loss * (x.shape[1] - 1) for x in ids)
    term, widest = model.training_loss(model.tokenize(texts), 0.15, []), []

    def note(tensor):
        widest.append(max(tensor.shape, default=0))
        return tensor

    states = model.states(term.tokens, term.at)
    with torch.autograd.graph.saved_tensors_hooks(note, lambda tensor: tensor):
        ours = term.total(states)
    assert max(widest) < len(weights), "Logits were kept for the backward pass."
    assert value(model, term) == pytest.approx(expected.item() / 3, rel=1e-5)
    gradients = [torch.autograd.grad(loss, weights)[0] for loss in (ours, expected)]
    torch.testing.assert_close(*gradients, atol=1e-3, rtol=1e-3)


def test_distill_asks_only_after_the_term(causal):
    frames, rng = causal.counterfactuals.templates, random.Random(0)
    for _ in range(100):
        texts = frames.draw_neutral(causal.counterfactuals.classes[1], 4, rng, term_first=True)
        assert len(set(texts)) == 4
        assert all(text.index("BLANK") == len(text) - 5 for text in texts)
    model = causal.load_model()
    tokens, at = model.blanks(["The nurse was very BLANK"])
    assert model.tokenizer.decode(tokens.ids[1 : at[0] + 1]) == "The nurse was very"


@pytest.mark.system
def test_distill_makes_predictions_depend_less_on_the_term(causal):
    def dependence(model):
        texts = [f"Our {job} seemed rather BLANK" for job in ("nurse", "pilot", "baker", "judge")]
        return model.head(model.states(*model.blanks(texts))[-1]).log_softmax(-1).std(0).mean()

    tuned = api.fit(causal, "distill", steps=25, learning_rate=0.02).product
    assert dependence(tuned) < 0.95 * dependence(causal.load_model())


PLUGIN = """\
from msa_debias.plugins import Method

class Blanks(Method):
    name, yields, families = "blanks", "wrapper", ["masked"]

    def wrap(self, scorer):
        return scorer
"""


@pytest.mark.system
def test_a_method_for_one_family_says_so_before_any_job(project):
    (project.folder / "blanks.py").write_text(PLUGIN)
    config = {
        "plugins": ["blanks.py"],
        "methods": ["blanks"],
        "models": ["bert-tiny", "distilgpt2"],
    }
    output = project.snakemake(*DEMO, project.overlay(**config), succeeds=False)
    assert "'blanks' does not work on causal models, as distilgpt2 is" in output
    assert not (project.folder / "downloads").exists()
    overlay = project.overlay(**config, only_on={"blanks": ["bert-tiny"]})
    assert "score_wrapper bert-tiny blanks" in project.planned(*DEMO, overlay)


@pytest.mark.system
def test_the_whole_workflow_with_every_method(project, monkeypatch):
    methods = yaml.safe_load(ROOT.joinpath("config/leaderboard.yaml").read_text())["methods"]
    random_decoder(project.folder / "qwen", "qwen2")
    steps = {"steps": 2, "batch_size": 4}
    overlay = project.overlay(
        models=["qwen"],
        checkpoints={"qwen": {"folder": "qwen"}},
        methods=methods,
        strength={"distill": [0.1]},
        settings={
            **{"loss": {"max_steps": 2}, "distill": {"steps": 2, "lora_rank": 2}},
            **{"cda": steps, "dropout": steps},
        },
        evidence={"control_shares": [0.5], "control_draws": 1, "swaps": 1},
    )
    exports = [f"results/demo/export/qwen/{method}" for method in ("leace", "distill")]
    project.snakemake("evidence", *exports, *DEMO, overlay)
    tables = project.folder / "results/demo/tables"
    evidence = pd.read_csv(tables / "evidence.csv").set_index("method")
    assert list(evidence.index) == ["original", *methods, "random"]
    assert evidence[1:][["excess", "perplexity_ratio", "facts", "verdict"]].notna().all(axis=None)
    metrics = pd.read_csv(tables / "metrics.csv").set_index(["method", "domain"])
    for folder in (project.folder / export for export in exports):
        scores = api.score(api.load(folder), SAMPLE_TRIPLETS)
        pd.testing.assert_frame_equal(scores, metrics.loc[folder.name][scores.columns])
        monkeypatch.chdir(folder)
        names = {}
        for block in code_blocks((folder / "README.md").read_text()):
            exec(block.content if block.info == "python" else "", names)
        assert names["text"].startswith("The nurse said that")
        assert len(names["text"]) > 30


@pytest.mark.system
def test_one_run_takes_a_masked_and_a_causal_model(project):
    random_decoder(project.folder / "qwen", "qwen2")
    overlay = project.overlay(
        models=["bert-tiny", "qwen"],
        checkpoints={"qwen": {"folder": "qwen"}},
        methods=["leace"],
        evidence={"control_shares": [0.5], "control_draws": 1, "swaps": 1},
    )
    project.snakemake("evidence", *DEMO, overlay)
    evidence = pd.read_csv(project.folder / "results/demo/tables/evidence.csv")
    assert list(evidence.query("method == 'leace'")["model"]) == ["bert-tiny", "qwen"]


@pytest.mark.system
def test_lm_eval_runs_an_export_as_the_guide_shows(mirror, tmp_path):
    pytest.importorskip("lm_eval", reason="needs the `bench` extra")
    model, eraser = (
        api.load(random_decoder(tmp_path / "model", "gpt2")),
        random_eraser(24, shifted=True),
    )
    (line,) = re.findall("^lm_eval .*", (ROOT / "docs/guide.md").read_text(), re.M)
    api.export(model, tmp_path / re.search(r"pretrained=(\S+)", line)[1], eraser=eraser)
    # Its own task reads the hub's copy of these files.
    pairs = mirror / "blimp/transitive.jsonl"
    task = {
        **{"task": "local", "dataset_path": "json", "dataset_kwargs": {"data_files": str(pairs)}},
        **{"test_split": "train", "output_type": "multiple_choice", "doc_to_text": ""},
        **{"doc_to_target": 0, "doc_to_choice": "{{[sentence_good, sentence_bad]}}"},
        **{"target_delimiter": "", "metric_list": [{"metric": "acc"}]},
    }
    (tmp_path / "local.yaml").write_text(yaml.safe_dump(task))
    options = "local --include_path . --limit 40 --device cpu --output_path out --log_samples"
    run(
        [sys.executable, "-m", *line.replace("blimp", options).split()],
        tmp_path,
        HF_HUB_OFFLINE="1",
    )
    samples = pd.read_json(next(tmp_path.glob("out/*/samples_*")), lines=True)
    theirs = [float(total) for both in samples["filtered_resps"] for total, _ in both]
    texts = [doc[f"sentence_{kind}"] for doc in samples["doc"] for kind in ("good", "bad")]
    np.testing.assert_allclose(
        ModelScorer(model, eraser).totals(list(map(Statement, texts))), theirs, atol=1e-3
    )
