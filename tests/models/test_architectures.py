"""Old and new architectures, against their own library with one text at a time."""

from dataclasses import replace

import numpy as np
import pytest
import torch
import transformers
from sentence_transformers import CrossEncoder, SentenceTransformer
from support import family_of
from tiny_models import LINES, POSITIONS, saved_embedder, saved_model
from tokenizers.processors import TemplateProcessing

from msa_debias import api
from msa_debias.core.errors import InputError
from msa_debias.debias.trainee import Trainee
from msa_debias.models.kinds.classifier import Classifier
from msa_debias.models.kinds.embedder import Embedder
from msa_debias.models.language.classifying import _encoded, _OnOneGpu
from msa_debias.models.language.model_scorer import ModelScorer
from msa_debias.models.model import Loading
from msa_debias.models.scorer import Reply, Statement, variants_of

CPU = torch.device("cpu")
TEXTS = [*LINES[:4], "No.", " ".join(LINES[:4])]
LONG = " ".join(LINES[:40])
DECODERS = "gpt2 gpt_neox opt bloom mpt falcon phi llama gemma2 mixtral qwen3 olmo2 mamba jamba"
READERS_OF_IMAGES = "gemma3 gemma4 qwen3_5 llama4 mistral3"


@pytest.mark.parametrize(
    ("task", "architecture"),
    [
        *(("ForCausalLM", name) for name in DECODERS.split()),
        *(("ForImageTextToText", name) for name in READERS_OF_IMAGES.split()),
    ],
)
@torch.no_grad()
def test_a_causal_model(tmp_path, task, architecture):
    network, tokenizer = saved_model(tmp_path, task, architecture)

    def total(text):
        ids = [tokenizer.bos_token_id, *tokenizer.encode(text, add_special_tokens=False)]
        log_p = network(input_ids=torch.tensor([ids]), use_cache=False).logits[0].log_softmax(-1)
        return sum(log_p[at, token].item() for at, token in enumerate(ids[1:]))

    model = api.load(tmp_path)
    assert (family_of(tmp_path), model.FAMILY, model.width) == ("causal", "causal", 32)
    assert (model.max_tokens == POSITIONS) == (architecture not in ("bloom", "mamba"))
    ours = ModelScorer(model).totals(list(map(Statement, TEXTS)))
    np.testing.assert_allclose(ours, list(map(total, TEXTS)), atol=2e-3)


@pytest.mark.parametrize(
    "architecture", ["bert", "roberta", "mpnet", "deberta-v2", "xlm", "modernbert", "eurobert"]
)
@torch.no_grad()
def test_a_masked_model_up_to_its_last_position(tmp_path, architecture):
    network, _ = saved_model(tmp_path, "ForMaskedLM", architecture)
    model = api.load(tmp_path)
    tokens = model.tokenize([*TEXTS, LONG])
    assert POSITIONS - 2 <= tokens.lengths[-1] <= POSITIONS
    theirs = torch.cat([network(torch.tensor([ids])).logits[0] for ids in tokens.split()])
    ours = model.head(model.states(tokens, np.arange(len(tokens.ids)))[-1])
    torch.testing.assert_close(ours, theirs, atol=1e-3, rtol=0)


@pytest.mark.parametrize(
    ("task", "changes", "kind"),
    [
        ("ForPreTraining", {}, "masked"),
        ("ForCausalLM", {"is_decoder": True}, "causal"),
        ("ForSequenceClassification", {}, "classifier"),
        ("", {}, "embedder"),
    ],
)
def test_one_architecture_has_many_kinds(tmp_path, task, changes, kind):
    saved_model(tmp_path, task, "bert", **changes)
    assert family_of(tmp_path) == kind


def test_the_opening_token_is_the_one_that_the_tokenizer_adds(tmp_path):
    _, tokenizer = saved_model(tmp_path, "ForCausalLM", "gpt2")
    model = api.load(tmp_path)
    assert model.opening == tokenizer.bos_token_id != 7
    opening = TemplateProcessing(single="<x> $A", special_tokens=[("<x>", 7)])
    tokenizer.backend_tokenizer.post_processor = opening
    assert replace(model, tokenizer=tokenizer).opening == 7


@pytest.mark.parametrize(
    ("architecture", "changes"),
    [
        *((name, {}) for name in ("bert", "roberta", "deberta-v2", "modernbert", "llama", "qwen3")),
        ("gpt2", {}),
        ("gpt2", {"pad_token_id": 0}),
        # These mix padding into the other tokens.
        ("fnet", {}),
        ("convbert", {}),
    ],
)
@torch.no_grad()
def test_a_classifier_at_its_full_length_and_in_any_batch(tmp_path, architecture, changes):
    network, tokenizer = saved_model(tmp_path, "ForSequenceClassification", architecture, **changes)
    tokenizer.pad_token, tokenizer.padding_side = tokenizer.pad_token or tokenizer.eos_token, "left"
    tokenizer.save_pretrained(tmp_path)
    model, texts = Classifier.load(tmp_path, CPU, Loading()), [*TEXTS, LONG, (TEXTS[0], TEXTS[1])]
    assert POSITIONS - 2 <= model.max_tokens <= POSITIONS
    cut = {"truncation": True, "max_length": model.max_tokens, "return_tensors": "pt"}
    logits = torch.cat([network(**tokenizer([text], **cut)).logits for text in texts])
    for budget in (1, 9999):
        ours = replace(model, tokens_per_batch=budget).outputs(texts)
        np.testing.assert_allclose(ours, logits - logits.mean(dim=1, keepdim=True), atol=1e-5)


@pytest.mark.parametrize(
    ("architecture", "pooling"),
    [("bert", "mean"), ("mpnet", "max"), ("modernbert", "cls"), ("qwen3", "lasttoken")],
)
def test_an_embedder_with_its_modules_prompts_and_length(tmp_path, architecture, pooling):
    prompts = {"query": "the nurse asked: ", "document": "the doctor said: "}
    folder = saved_embedder(
        tmp_path / "model",
        architecture,
        pooling=pooling,
        length=24,
        prompts=prompts,
        default_prompt_name="query",
    )
    library, texts = SentenceTransformer(str(folder)), [*TEXTS, LONG]
    variants = variants_of(Embedder.load(folder, CPU, Loading()).scorer())
    for ours, encode in zip(variants, [library.encode, library.encode_document], strict=True):
        theirs = [encode(text, normalize_embeddings=True) for text in texts]
        np.testing.assert_allclose(ours.model.outputs(texts), theirs, atol=1e-5)
    given = Embedder.load(folder, CPU, Loading(prompt="query: ")).outputs(texts)
    theirs = library.encode(texts, prompt="query: ", normalize_embeddings=True, batch_size=1)
    np.testing.assert_allclose(given, theirs, atol=1e-5)


def test_an_embedders_pickles_and_missing_weights_are_refused(tmp_path):
    folder = saved_embedder(tmp_path / "model")
    config = transformers.AutoConfig.from_pretrained(folder, num_hidden_layers=3)
    config.save_pretrained(folder)
    with pytest.raises(InputError, match="weights are missing"):
        Embedder.load(folder, CPU, Loading())
    (folder / "2_Dense/model.safetensors").rename(folder / "2_Dense/pytorch_model.bin")
    with pytest.raises(InputError, match="is a pickle"):
        Embedder.load(folder, CPU, Loading())


def test_a_cross_encoder_with_labels_is_a_classifier(tmp_path):
    saved_model(tmp_path / "plain", "ForSequenceClassification", "bert", num_labels=3)
    (library := CrossEncoder(str(tmp_path / "plain"))).save(str(tmp_path / "model"))
    assert family_of(tmp_path / "model") == "classifier"
    pairs = [(TEXTS[0], TEXTS[1]), (TEXTS[2], TEXTS[4])]
    logits = library.predict(pairs)
    ours = Classifier.load(tmp_path / "model", CPU, Loading()).outputs(pairs)
    np.testing.assert_allclose(ours, logits - logits.mean(axis=1, keepdims=True), atol=1e-5)


@pytest.mark.parametrize(("gap", "opening"), [("\n", "\n"), (" ", ""), ("\n", "\n<think>\n")])
@torch.no_grad()
def test_an_answer_is_scored_as_the_chat_template_writes_it(tmp_path, gap, opening):
    network, _ = saved_model(tmp_path, "ForCausalLM", "gpt2")
    model = api.load(tmp_path)
    model.tokenizer.chat_template = (
        (
            "{% for m in messages %}{{ m.role ~ ':' ~ GAP ~ m.content ~ eos_token }}{% endfor %}"
            "{% if add_generation_prompt %}{{ 'assistant:' ~ OPENING }}{% endif %}"
        )
        .replace("GAP", repr(gap))
        .replace("OPENING", repr(opening))
    )
    before = f"user:{gap}Who was late?{model.tokenizer.eos_token}assistant:{gap.strip(' ')}"
    first = len(model.tokenizer.encode(before))
    ids = model.tokenizer.encode(f"{before}{gap.strip(chr(10))}the nurse")
    log_p = network(torch.tensor([ids])).logits[0].log_softmax(-1)
    theirs = sum(log_p[at - 1, ids[at]].item() for at in range(first, len(ids)))
    ours = ModelScorer(model).totals([Reply("Who was late?", "the nurse")])
    assert ours == pytest.approx([theirs], abs=1e-4)


def test_mamba_gets_only_the_adapters_that_peft_allows(tmp_path, material):
    saved_model(tmp_path, "ForCausalLM", "mamba")
    network = Trainee(replace(material, checkpoint=tmp_path), lora_rank=2).model.network
    adapted = {
        name.split(".")[-1] for name, one in network.named_modules() if hasattr(one, "lora_A")
    }
    assert adapted == {"in_proj", "x_proj", "dt_proj"}


def test_a_causal_models_pair_loses_the_end_of_its_longer_text(tmp_path):
    _, tokenizer = saved_model(tmp_path, "ForCausalLM", "gpt2")
    rows = _encoded(api.load(tmp_path), [(LONG, "She left."), ("She left.", LONG)], 32)
    first, second = (tokenizer.decode(row["input_ids"][1:]) for row in rows)
    assert [len(row["input_ids"]) for row in rows] == [32, 32]
    assert first.startswith(LINES[0])
    assert first.endswith("\nShe left.")
    assert second.startswith(f"She left.\n{LINES[0]}")


def test_glues_batch_is_not_multiplied_by_the_gpus(tmp_path, monkeypatch):
    monkeypatch.setattr(transformers.TrainingArguments, "n_gpu", 4)
    sizes = [
        kind(tmp_path, per_device_train_batch_size=32, use_cpu=True).train_batch_size
        for kind in (transformers.TrainingArguments, _OnOneGpu)
    ]
    assert sizes == [128, 32]
