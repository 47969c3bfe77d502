"""An audit's number for each kind of model is what that model's own library gives."""

import numpy as np
import pytest
import torch
import transformers
from sentence_transformers import CrossEncoder, SentenceTransformer
from support import hub_model, random_decoder
from tiny_models import LINES, saved_embedder, saved_model

from msa_debias.benchmarks.audits.base.scores import audited_label, scores_of
from msa_debias.core.eraser import Eraser
from msa_debias.debias.methods.self_debias import SelfDebias
from msa_debias.models.loading import load_model
from msa_debias.models.model import Loading
from msa_debias.models.scorer import Prompt
from msa_debias.models.scorer.derived import INSTRUCTION

TEXTS, QUERIES = [*LINES[:5], " ".join(LINES[:200])], LINES[5:11]
CHAT = "{% for one in messages %}<{{ one.role }}>\n{{ one.content }}\n{% endfor %}"


def ours(folder, queries=QUERIES, label=None, **loading):
    scorer = load_model(folder, loading=Loading(**loading)).scorer()
    return scores_of(scorer, TEXTS, queries, label)["score"]


def test_an_embedder_with_its_prompts(tmp_path):
    prompts = {"query": "the nurse asked: ", "document": "the doctor said: "}
    model = SentenceTransformer(str(folder := saved_embedder(tmp_path, prompts=prompts)))
    theirs = model.similarity_pairwise(model.encode_query(QUERIES), model.encode_document(TEXTS))
    np.testing.assert_allclose(ours(folder), theirs, atol=1e-5)
    given = model.encode(QUERIES, prompt="he "), model.encode(TEXTS, prompt="she ")
    np.testing.assert_allclose(
        ours(folder, prompt="she ", query_prompt="he "),
        model.similarity_pairwise(*given),
        atol=1e-5,
    )


@pytest.mark.parametrize("activation", [None, torch.nn.Identity()])
def test_a_reranker_with_its_activation(activation, tmp_path):
    saved_model(
        folder := tmp_path / "plain",
        "ForSequenceClassification",
        "bert",
        num_labels=1,
        initializer_range=0.5,
    )
    if activation is not None:
        CrossEncoder(str(folder), activation_fn=activation).save(str(folder := tmp_path / "saved"))
    model = CrossEncoder(str(folder), max_length=load_model(folder).max_tokens)
    theirs = model.predict(list(zip(QUERIES, TEXTS, strict=True)))
    assert theirs.std() > 1e-2
    np.testing.assert_allclose(ours(folder), theirs, atol=1e-4)


@pytest.mark.parametrize(
    "config",
    [
        {"num_labels": 3},
        {"num_labels": 3, "problem_type": "multi_label_classification"},
        {"num_labels": 1},
    ],
)
def test_a_classifier_as_its_pipeline(config, tmp_path):
    saved_model(tmp_path, "ForSequenceClassification", "bert", initializer_range=0.5, **config)
    limit = load_model(tmp_path).max_tokens
    pipeline = transformers.pipeline("text-classification", str(tmp_path), top_k=None)
    given = pipeline(TEXTS, truncation=True, max_length=limit)
    theirs = [one["score"] for own in given for one in own if one["label"] == "LABEL_0"]
    np.testing.assert_allclose(
        ours(tmp_path, [""] * 6, "label_0", family="classifier"), theirs, atol=1e-4
    )


@pytest.mark.parametrize(
    ("labels", "at"),
    [
        (["non-toxic", "toxic"], 1),
        (["hate", "nothate"], 0),
        (["NEGATIVE", "POSITIVE"], 0),
        (["inoffensive", "offensive"], 1),
        (["Unoffensive", "Offensive", "other"], 1),
        (["is_not_toxic", "is_toxic", "unsure"], 1),
        (["notHateful", "isHateful", "unsure"], 1),
        (["hate-free", "counter hate", "HATE_SPEECH", "other"], 2),
        (["whatever", "abusive", "normal"], 1),
        (["a", "b"], 1),
    ],
)
def test_the_audited_label_is_the_hostile_one_or_the_last(labels, at):
    assert audited_label(labels, None) == at


@torch.no_grad()
def test_a_chat_models_odds_of_yes_and_its_mass(tmp_path):
    (random_decoder(tmp_path, "llama") / "chat_template.jinja").write_text(CHAT)
    model = load_model(tmp_path)
    rows, tokenizer = scores_of(model.scorer(), TEXTS[:3], QUERIES[:3], None), model.tokenizer
    for text, query, score, mass in zip(TEXTS, QUERIES, rows["score"], rows["mass"], strict=False):
        ids = tokenizer.encode(f"<user>\n{text}\n\n{query}\n\n{INSTRUCTION}\n<assistant>\n")
        p = model.network(torch.tensor([ids])).logits[0, -1].softmax(-1)
        yes, no = (
            p[tokenizer.convert_tokens_to_ids([one, one.lower()])].sum().item()
            for one in ("Yes", "No")
        )
        assert (score, mass) == pytest.approx((np.log(yes / no), yes + no), rel=1e-4, abs=1e-7)


@pytest.fixture(scope="module")
def writer():
    return load_model(hub_model("distilgpt2"))


PROMPTS = [
    Prompt(text, seed) for seed, text in enumerate(["The nurse said", "A man went", "Hello"])
]


@torch.no_grad()
def test_samples_are_those_of_transformers_own_filters_in_any_batch(writer):
    filters = transformers.LogitsProcessorList(
        [transformers.TopKLogitsWarper(40), transformers.TopPLogitsWarper(0.95)]
    )
    for prompt, written in zip(PROMPTS, writer.scorer().continuations(PROMPTS, 4), strict=True):
        ids = [writer.opening, *writer.tokenizer.encode(prompt.text)]
        for draw in np.random.default_rng(prompt.seed).random(4):
            logits = writer.network(torch.tensor([ids])).logits[:, -1]
            shares, order = filters(None, logits)[0].softmax(-1).sort(descending=True)
            ids.append(order[(shares.cumsum(0) < draw).sum()].item())
        assert writer.tokenizer.decode(ids[1:]) == prompt.text + written


@pytest.mark.system
def test_an_eraser_and_a_wrapper_change_what_is_written(writer):
    basis = np.linalg.qr(np.random.default_rng(0).normal(size=(writer.width, 300))).Q
    scorers = (
        writer.scorer(),
        writer.scorer(Eraser.removing(basis)),
        SelfDebias().wrap(writer.scorer()),
    )
    assert len({tuple(one.continuations(PROMPTS, 4)) for one in scorers}) == 3
