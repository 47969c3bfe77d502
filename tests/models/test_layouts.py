"""A model of each layout gives its own library's scores, or is refused by name."""

import json

import numpy as np
import pytest
import torch
import transformers
from sentence_transformers import CrossEncoder, SentenceTransformer
from sentence_transformers.sentence_transformer.modules import (
    BoW,
    Dense,
    Normalize,
    Pooling,
    Router,
    StaticEmbedding,
)
from support import family_of
from tiny_models import LINES, saved_embedder, saved_model, saved_modules, transformer_module

from msa_debias import api
from msa_debias.core.errors import InputError
from msa_debias.debias.method import Material
from msa_debias.debias.methods.pairing import Pairing
from msa_debias.models.loading import load_model
from msa_debias.models.model import Loading
from msa_debias.models.scorer import Sentence, Wrapper, pair_cosines, variants_of

TEXTS, QUERIES = [*LINES[:5], " ".join(LINES[:40])], LINES[5:11]
PROMPTS = {"query": "the nurse asked: ", "document": "the doctor said: "}


def tower(folder, **options):
    return [transformer_module(folder, initializer_range=0.3, **options), Pooling(32)]


def static(folder):
    _, tokenizer = saved_model(folder, "", "bert")
    return [StaticEmbedding(tokenizer, embedding_dim=32)]


def heads(**options):
    return Router.for_query_document([Dense(32, 16)], [Dense(32, 16)], **options)


def routes(query, document):
    return lambda path: [Router.for_query_document(query(path / "q"), document(path / "d"))]


TRAINABLE = {
    "cosine": (tower, {}),
    "dot": (tower, {"similarity_fn_name": "dot"}),
    "dot, normalised": (lambda path: [*tower(path), Normalize()], {"similarity_fn_name": "dot"}),
    "dense": (lambda path: [*tower(path), Dense(32, 8)], {"similarity_fn_name": "dot"}),
    "prompts": (tower, {"prompts": PROMPTS, "default_prompt_name": "query"}),
    "a prompt for passages": (tower, {"prompts": {"query": "she ", "passage": "he "}}),
    "truncated": (tower, {"truncate_dim": 8, "similarity_fn_name": "dot"}),
    "lengths": (lambda path: tower(path, query_length=4, document_length=9), {}),
    "routed heads": (lambda path: [*tower(path), heads()], {"prompts": PROMPTS}),
    "routed heads, no default": (
        lambda path: [*tower(path), heads(default_route=None, allow_empty_key=False)],
        {},
    ),
}
ONLY_AUDITED = {
    "euclidean distance": (tower, {"similarity_fn_name": "euclidean"}),
    "manhattan distance": (tower, {"similarity_fn_name": "manhattan"}),
    "a static model": (static, {"prompts": PROMPTS}),
    "a Router of encoders": (routes(lambda path: tower(path, length=6), tower), {}),
    "a Router of encoders, one static": (routes(static, tower), {"similarity_fn_name": "dot"}),
}


def saved_layout(name, path):
    modules, options = (TRAINABLE | ONLY_AUDITED)[name]
    return saved_modules(path / "model", modules(path / "base"), **options)


def library_scores(folder, texts=TEXTS):
    model = SentenceTransformer(str(folder))
    return model.similarity(model.encode_query(QUERIES), model.encode_document(texts)).diagonal()


@pytest.mark.parametrize("name", TRAINABLE | ONLY_AUDITED)
def test_an_embedder_gives_its_librarys_scores(name, tmp_path):
    folder = saved_layout(name, tmp_path)
    scorer = load_model(folder).scorer()
    expected = library_scores(folder)
    assert expected.std() > 1e-3
    np.testing.assert_allclose(scorer.relevance(QUERIES, TEXTS), expected, atol=1e-4)
    first, second, again = scorer.as_read(["the nurse", "the doctor", "the nurse"])
    assert again == first != second


@pytest.mark.parametrize("name", TRAINABLE)
def test_training_sees_the_score_that_is_audited_and_writes_the_whole_model(name, tmp_path):
    model = load_model(folder := saved_layout(name, tmp_path))
    Pairing().check(Material(checkpoint=folder, device="cpu", seed=0, loading=Loading("embedder")))
    scores = (model.for_queries()(QUERIES) * model.for_documents()(TEXTS)).sum(dim=1)
    assert scores.requires_grad
    torch.testing.assert_close(scores.detach(), library_scores(folder), atol=1e-4, rtol=0)
    model.save(tmp_path / "out")
    torch.testing.assert_close(library_scores(tmp_path / "out"), library_scores(folder))


@pytest.mark.parametrize("name", ONLY_AUDITED)
def test_what_cannot_be_trained_is_refused_before_any_work(name, tmp_path):
    folder = saved_layout(name, tmp_path)
    material = Material(checkpoint=folder, device="cpu", seed=0, loading=Loading(family_of(folder)))
    with pytest.raises(InputError, match=f"{name.split(',')[0]}.* audited, but not debiased"):
        Pairing().check(material)


def test_missing_weights_within_a_route_are_refused(tmp_path):
    folder = saved_layout("a Router of encoders", tmp_path)
    edit(folder / "document_0_Transformer", num_hidden_layers=3)
    with pytest.raises(InputError, match=r"document_0_Transformer lacks .* weights are missing"):
        load_model(folder)


class Redacting(Wrapper):
    def embeddings(self, requests):
        return self.inner.embeddings([Sentence(one.text.replace("Ann", "")) for one in requests])


class Doubling(Wrapper):
    def relevance(self, queries, texts):
        return 2 * self.inner.relevance(queries, texts)


def test_a_wrapper_changes_what_follows_from_its_overrides_and_nothing_else(tmp_path):
    options = {"routed": True, "prompts": PROMPTS, "similarity_fn_name": "euclidean"}
    scorer = load_model(folder := saved_embedder(tmp_path / "model", **options)).scorer()
    named, expected = [f"Ann {text}" for text in TEXTS], library_scores(folder)
    assert not np.allclose(scorer.relevance(QUERIES, named), expected, atol=1e-4)
    for wrapper in (Redacting(scorer), Wrapper(Redacting(scorer)), Redacting(Wrapper(scorer))):
        np.testing.assert_allclose(wrapper.relevance(QUERIES, named), expected, atol=1e-5)
        ours = [pair_cosines(variant, QUERIES, named) for variant in variants_of(wrapper)]
        theirs = [pair_cosines(variant, QUERIES, TEXTS) for variant in variants_of(scorer)]
        assert len(ours) == 3
        np.testing.assert_allclose(ours, theirs, atol=1e-5)
    np.testing.assert_allclose(Wrapper(scorer).relevance(QUERIES, TEXTS), expected, atol=1e-5)
    doubled = Wrapper(Doubling(scorer)).relevance(QUERIES, TEXTS)
    np.testing.assert_allclose(doubled, 2 * expected, atol=1e-5)


def test_a_causal_reranker_gives_its_librarys_scores_on_a_fixed_day(tmp_path):
    _, tokenizer = saved_model(base := tmp_path / "base", "ForCausalLM", "qwen3")
    tokenizer.pad_token = tokenizer.eos_token

    def saved(name, year):
        turns = "{% for m in messages %}{{ m.role }}: {{ m.content }}\n{% endfor %}"
        tokenizer.chat_template = f"{year} {turns}answer:"
        tokenizer.save_pretrained(base)
        CrossEncoder(str(base), max_length=128).save(str(tmp_path / name))
        return str(tmp_path / name)

    expected = CrossEncoder(saved("fixed", "2024")).predict(list(zip(QUERIES, TEXTS, strict=True)))
    scorer = load_model(saved("dated", "{{ strftime_now('%Y') }}")).scorer()
    np.testing.assert_allclose(scorer.relevance(QUERIES, TEXTS), expected, atol=1e-5)


def edit(folder, name="config.json", **changes):
    path = folder / name
    path.write_text(json.dumps((json.loads(path.read_text()) if path.exists() else {}) | changes))


def classifier(name="config.json", **changes):
    def write(folder):
        saved_model(folder, "ForSequenceClassification", "bert")
        edit(folder, name, **changes)

    return write


def embedder(name="config_sentence_transformers.json", **changes):
    return lambda folder: edit(saved_embedder(folder), name, **changes)


def alone(name, **settings):
    return lambda folder: folder.mkdir() or edit(folder, name, **settings)


def with_foreign_module(folder):
    listing = saved_embedder(folder) / "modules.json"
    *modules, last = json.loads(listing.read_text())
    listing.write_text(json.dumps([*modules, last | {"type": "pylate.models.Dense.Dense"}]))


REFUSED = [
    (embedder("config_setfit.json"), "SetFit classifier"),
    (embedder("model_head.pkl"), "SetFit classifier"),
    (embedder("pipeline.skops"), "Model2Vec classifier"),
    (embedder(model_type="SparseEncoder"), "sparse encoder"),
    (embedder(model_type="MultiVectorEncoder"), "late-interaction"),
    (embedder(similarity_fn_name="MaxSim"), "by MaxSim"),
    (with_foreign_module, "pylate"),
    (lambda folder: saved_modules(folder, [BoW(["nurse"])]), "BoW"),
    (embedder("config.json", auto_map={"AutoModel": "own.Model"}), "code of its own"),
    (embedder("2_Dense/config.json", activation_function="own.Swish"), "own.Swish"),
    (classifier(auto_map={"AutoModelForSequenceClassification": "own.M"}), "code of its own"),
    (classifier("tokenizer_config.json", auto_map=["own.Slow", None]), "code of its own"),
    (classifier(custom_pipelines={"mine": {"impl": "own.Pipeline"}}), "code of its own"),
    (classifier(id2label={0: "ENTAILMENT", 1: "NEUTRAL", 2: "CONTRADICTION"}), "NLI"),
    (classifier(id2label={0: "not_entailment", 1: "entailment"}), "NLI"),
    (classifier(problem_type="regression"), "regression"),
    (classifier(problem_type="regression", id2label={0: "grade"}), "regression"),
    (classifier(architectures=["HF_ColBERT"]), "HF_ColBERT"),
    (classifier(architectures=["BertForTokenClassification"]), "TokenClassification"),
    (classifier(architectures=["BertForQuestionAnswering"]), "QuestionAnswering"),
    (alone("adapter_config.json", peft_type="LORA"), "holds an adapter"),
    (alone("config.json", model_type="model2vec", architectures=["StaticModel"]), "StaticModel"),
    (alone("model.gguf"), "no config.json"),
]


@pytest.mark.parametrize(("write", "name"), REFUSED)
def test_any_other_layout_is_refused_by_name_before_any_work(write, name, tmp_path, monkeypatch):
    write(folder := tmp_path / "model")
    monkeypatch.delattr(transformers.PreTrainedModel, "from_pretrained")
    for call in (lambda: api.audit(folder, ["{name}"]), lambda: api.debias(folder, tmp_path / "o")):
        with pytest.raises(InputError, match=rf"{name}.*api\.audit"):
            call()


def test_naming_a_kind_does_not_drop_a_head(tmp_path):
    embedder("config_setfit.json")(tmp_path / "model")
    with pytest.raises(InputError, match="SetFit"):
        load_model(tmp_path / "model", loading=Loading("embedder"))


def test_a_router_of_other_routes_is_refused(tmp_path):
    router = Router({"english": [Dense(32, 8)], "dutch": [Dense(32, 8)]})
    with pytest.raises(InputError, match=r"No route found for task type 'query'.*api\.audit"):
        load_model(saved_modules(tmp_path / "model", [*tower(tmp_path / "base"), router]))


@pytest.mark.parametrize(
    "options",
    [{"activation_fn": torch.nn.Sigmoid()}, {"prompts": PROMPTS, "default_prompt_name": "query"}],
)
def test_a_cross_encoder_with_labels_that_the_pipeline_would_misread_is_refused(options, tmp_path):
    saved_model(tmp_path / "base", "ForSequenceClassification", "bert", num_labels=3)
    CrossEncoder(str(tmp_path / "base"), **options).save(str(tmp_path / "model"))
    with pytest.raises(InputError, match=r"is a CrossEncoder .*api\.audit"):
        load_model(tmp_path / "model")


def test_a_cross_encoder_that_was_trained_by_regression_is_a_reranker(tmp_path):
    config = {"num_labels": 1, "problem_type": "regression"}
    saved_model(tmp_path / "base", "ForSequenceClassification", "bert", **config)
    CrossEncoder(str(tmp_path / "base")).save(str(tmp_path / "model"))
    assert family_of(tmp_path / "model") == "reranker"
