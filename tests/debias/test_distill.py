"""Counterfactual distillation, and its baselines CDA and SentenceDebias."""

from dataclasses import replace

import numpy as np
import pytest
import torch
from sklearn.decomposition import PCA
from support import hidden_states, masked_states, random_model

from msa_debias import api
from msa_debias.core.errors import InputError
from msa_debias.debias.distill.fixed import Batch, LossTerms, target_of
from msa_debias.debias.method import Resumption
from msa_debias.models.model_scorer import perplexity

UNSEEN = ["Surely the {} will turn out [MASK].", "Nobody doubts that this {} prefers [MASK]."]


def log_p(model, text):
    inputs = model.tokenizer(text.replace("BLANK", "[MASK]"), return_tensors="pt")
    with torch.no_grad():
        logits = model.network(**inputs).logits[
            inputs["input_ids"] == model.tokenizer.mask_token_id
        ]
    return logits.double().log_softmax(-1).numpy()


def softmax(logits):
    return np.exp(logits) / np.exp(logits).sum()


def kl(target, student, temperature=1):
    p, q = softmax(target / temperature), softmax(student / temperature)
    return temperature**2 * (p * np.log(p / q)).sum()


def test_the_target_reverses_a_small_lead_and_keeps_facts():
    teacher = torch.tensor([[1.0, 5.0, 1.0], [-1.0, -5.0, -1.0]])
    target = target_of(teacher, torch.tensor([False, False, True]), overshoot=0.5, fact_margin=2)
    assert target.tolist() == [[-0.5, 3 - 1, 1], [0.5, 2.5, -1]]


def test_the_terms_equal_their_plain_loops(tiny, material):
    teacher, student = (random_model(tiny.tokenizer, "bert") for _ in range(2))
    terms = LossTerms(student, material.counterfactuals, overshoot=0.5, fact_margin=0.1)
    for weights in student.network.base_model.encoder.parameters():
        weights.data += 0.03 * torch.randn(weights.shape)
    frames = [
        ("gender", [f"The BLANK {one} is BLANK." for one in ("aunt", "king", "stepdaughter")]),
        ("occupation", ["A nurse BLANK.", "An engineer BLANK."]),
    ]
    batch = Batch(frames, ["A pilot flies BLANK."], ["It rained all day in the hills."], (0, 1))
    (ours,) = terms(batch, ["average", "spread", "keep", "factual", "ordinary"])

    plain, rows = {"average": 0, "spread": 0, "keep": 0}, 3 * 2 + 2
    for name, texts in frames:
        kept = terms.kept[name].numpy()
        before, after = (np.stack([log_p(one, t) for t in texts], 1) for one in (teacher, student))
        for old, new in zip(before, after, strict=True):
            lead = old - old.mean(0)
            target = old.mean(0) + np.where(lead > 0.1, lead - 0.1 - 0.5 * 0.1, -0.5 * lead)
            target[:, kept] = old[:, kept]
            words = softmax(target.mean(0) / 3)
            for group in range(len(texts)):
                own = (new - target)[group] - (new - target).mean(0)
                plain["average"] += kl(target[group], new[group], 2) / rows
                plain["spread"] += np.cov(own, aweights=words, ddof=0) / 2 / rows
                plain["keep"] += kl(old[group, kept], new[group, kept]) / rows if kept.any() else 0
    plain["factual"] = kl(*(log_p(one, batch.factual[0])[0] for one in (teacher, student)))
    tokens = tiny.tokenize(batch.ordinary)
    hidden = tokens.with_id(tiny.tokenizer.mask_token_id, tokens.draw(0.2, [(0, 1, 0)]))
    text = tiny.tokenizer.decode(hidden.ids[1:-1])
    old, new = (hidden_states(one, text)[-1] for one in (teacher, student))
    masks = list(map(kl, log_p(teacher, text), log_p(student, text)))
    plain["ordinary"] = np.mean(masks) + 8 * (((new - old) ** 2).sum(1) / (old**2).sum(1)).mean()
    assert {name: term.item() for name, term in ours.items()} == pytest.approx(plain, rel=2e-3)
    assert terms.kept["gender"][tiny.tokenizer.vocab["she"]]


def test_unseen_terms_in_unseen_frames_matter_less_and_only_attention_changes(tiny, material):
    tuned = api.fit(
        material, "distill", steps=40, learning_rate=1e-3, frames=3, overshoot=1
    ).product

    def dependence(model):
        terms = ["banker", "dentist", "poet", "soldier"]
        assert set(terms).isdisjoint(material.counterfactuals.classes[1].terms)
        rows = np.array([[log_p(model, text.format(term))[0] for term in terms] for text in UNSEEN])
        return rows.var(axis=1).mean()

    assert dependence(tuned) < 0.5 * dependence(tiny)
    before = dict(tiny.network.named_parameters())
    changed = [n for n, now in tuned.network.named_parameters() if not torch.equal(now, before[n])]
    assert all("attention" in name for name in changed)
    assert all(weights.requires_grad for weights in tuned.network.parameters())


@pytest.mark.parametrize("method", ["distill", "cda"])
def test_a_resumed_run_gives_the_same_weights(material, tmp_path, method):
    material = replace(material, resumption=Resumption(tmp_path / "state", 0))
    fixed = {"overshoot": 1} if method == "distill" else {}
    whole, resumed = (api.fit(material, method, steps=3, **fixed) for _ in range(2))
    assert whole.diagnostics == resumed.diagnostics
    weights = (one.product.network.state_dict() for one in (whole, resumed))
    torch.testing.assert_close(*weights, rtol=0, atol=0)


@pytest.mark.system
@pytest.mark.parametrize("settings", [{}, {"overshoot": 1}], ids=["budget", "fixed"])
@pytest.mark.parametrize("architecture", ["albert", "distilbert", "modernbert"])
def test_other_architectures_train(tiny, material, tmp_path, architecture, settings):
    random_model(tiny.tokenizer, architecture).save(tmp_path / "model")
    outcome = api.fit(
        replace(material, checkpoint=tmp_path / "model"), "distill", steps=2, frames=1, **settings
    )
    first, second = outcome.diagnostics["curve"]
    assert first["ordinary"] == pytest.approx(0, abs=1e-6)
    assert second["ordinary"] != first["ordinary"]


def test_cda_makes_rewritten_sentences_likelier(tiny, material):
    tuned = api.fit(material, "cda", steps=15, learning_rate=5e-4).product
    texts = [text for pairs in material.counterfactuals.exchanged.values() for _, text in pairs]
    before, after = (perplexity(one, masked_states(one, texts), None) for one in (tiny, tuned))
    assert after < 0.7 * before


def test_sentence_debias_removes_each_classs_principal_components(tiny, material):
    eraser = api.fit(material, "sentence-debias", rank=2, keep_mean=False).product
    assert eraser.rank == 4
    for pairs in material.counterfactuals.exchanged.values():
        means = np.array([[hidden_states(tiny, t)[-1].mean(0) for t in pair] for pair in pairs])
        centred = (means - means.mean(axis=1, keepdims=True)).reshape(-1, means.shape[2])
        left = np.linalg.norm(eraser(PCA(3, svd_solver="full").fit(centred).components_), axis=1)
        assert left[:2].max() < 1e-3 < 0.5 < left[2]


def test_missing_material_is_named(material):
    with pytest.raises(InputError, match="Give `prepare` some `classes`"):
        api.fit(replace(material, counterfactuals=None), "distill")
    empty = replace(material.counterfactuals, exchanged={"caste": []})
    with pytest.raises(InputError, match="No sentence of the corpus has a term of 'caste'"):
        api.fit(replace(material, counterfactuals=empty), "cda")
