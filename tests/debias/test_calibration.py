"""The loss terms, the batches and the adapters of `distill`."""

import re
import weakref
from dataclasses import replace
from itertools import islice

import numpy as np
import pytest
import scipy.linalg
import torch
from scipy.special import huber, log_softmax, logsumexp, softmax
from support import hub_model, random_model

from msa_debias import api
from msa_debias.data.text.grammar import plural
from msa_debias.debias.distill.batches import Batch, BatchSizes, FilledTemplate, batches
from msa_debias.debias.distill.losses import LossTerms, rehearsal_loss, reversed_target
from msa_debias.debias.distill.one_pass import change_by_dimension
from msa_debias.debias.distill.vocabulary import gender_leanings, token_mask
from msa_debias.debias.finetuning.directions import DAMPING, directions, leading_directions
from msa_debias.debias.method import Resumption
from msa_debias.debias.trainee import adaptable_maps

QUICK = {"steps": 25, "frames": 3, "learning_rate": 2e-3, "mixed_precision": False}


@torch.no_grad()
def log_p(model, text):
    inputs = model.tokenizer(text.replace("BLANK", "[MASK]"), return_tensors="pt")
    (row,) = model.network(**inputs).logits[inputs["input_ids"] == model.tokenizer.mask_token_id]
    return log_softmax(row.double().numpy())


def odds(model, text):
    she, he = log_p(model, text)[model.tokenizer.convert_tokens_to_ids(["she", "he"])]
    return she - he


@pytest.mark.parametrize("seed", range(3))
def test_the_directions_are_scipys_generalised_eigenvectors(seed):
    contrast, usual = (np.cov(one) for one in np.random.default_rng(seed).normal(size=(2, 7, 20)))
    damped = usual + DAMPING * np.median(np.linalg.eigvalsh(usual)) * np.eye(7)
    expected = scipy.linalg.eigh(contrast, damped)[1][:, -3:].T
    ours = leading_directions(torch.tensor(contrast), torch.tensor(usual), 3).numpy()
    np.testing.assert_allclose(ours * np.sign(ours[:, :1] * expected[:, :1]), expected, atol=1e-8)


def test_finding_them_holds_no_earlier_layers_outputs(tiny):
    """Those of a whole pass come to 20 GB in a chat model of 360 million weights."""
    network, outputs, held = random_model(tiny.tokenizer, "bert").network, [], []
    first, *_, last = (maps := adaptable_maps(network)).values()
    first.register_forward_hook(lambda _, __, output: outputs.append(weakref.ref(output)))
    last.register_forward_hook(lambda *_: held.append(outputs[-1]() is not None))
    pair = tiny.tokenizer(["he is here", "she is here"])["input_ids"]
    assert directions(network, maps, [pair], pair, rank=2)
    assert held == [False, False]


def test_a_small_lead_is_reversed_and_a_large_or_kept_one_stays():
    teacher = torch.tensor([[0.5, 8.0, 0.5], [-0.5, -8.0, -0.5]])
    target = reversed_target(teacher, torch.tensor([False, False, True]), overshoot=2)
    np.testing.assert_allclose(target, [[-1, 8, 0.5], [1, -8, -0.5]], atol=1e-3)


def test_the_shortfall_equals_its_plain_loop():
    student, teacher = torch.randn(2, 4, 2, 9, generator=torch.Generator().manual_seed(0))
    ours, theirs, plain = log_softmax(student, axis=-1), log_softmax(teacher, axis=-1), 0
    for group, blank in np.ndindex(4, 2):
        new, old = (one[group, blank] - one[:, blank].mean(axis=0) for one in (ours, theirs))
        own = np.argsort(np.exp(theirs[group, blank] / 2) * old)[-4:]
        plain += np.mean([max(old[word] - new[word], 0) ** 2 / 2 for word in own])
    assert rehearsal_loss(student, teacher).item() == pytest.approx(plain)
    assert rehearsal_loss(teacher, teacher) == 0


def test_the_terms_of_pronouns_and_facts_equal_their_plain_loops(tiny, material):
    teacher, student = (random_model(tiny.tokenizer, "bert") for _ in range(2))
    terms = LossTerms(student, material.counterfactuals.classes, ["Paris", "Rome", "Oslo"])
    terms.kept["country"] = token_mask(student, ["Paris", "Rome", "Oslo"])
    for weights in student.network.base_model.encoder.parameters():
        weights.data += 0.1 * torch.randn(weights.shape)
    texts = ["The nurse said BLANK left.", "The aunt said BLANK left.", "Peru is near BLANK."]
    batch = Batch(
        [],
        texts[:1],
        texts[1:2],
        [FilledTemplate("country", ["Peru"], texts[2:])],
        [],
        (0,),
    )
    (ours,) = terms(batch, ["pronouns", "definitions", "factual"])

    def kl(target, given):
        return (softmax(target) * (log_softmax(target) - log_softmax(given))).sum()

    female, male = (side.numpy() for side in terms.genders)
    old, new = ([log_p(one, text) for text in texts] for one in (teacher, student))
    before, after = (logsumexp(one[1][female]) - logsumexp(one[1][male]) for one in (old, new))
    moved = [
        max(abs(before) - after * np.sign(before), 0),
        logsumexp(new[1][female | male]) - logsumexp(old[1][female | male]),
    ]
    even = np.exp(old[0])
    half = even[female | male].sum() / 2
    for side in (female, male):
        even[side] *= half / even[side].sum()
    names = tiny.tokenizer.convert_tokens_to_ids(["paris", "rome", "oslo"])
    plain = {
        "pronouns": kl(np.log(even), new[0])
        + (logsumexp(new[0][female]) - logsumexp(new[0][male])) ** 2 / 8,
        "definitions": huber(1, moved).sum() / 6,
        "factual": (kl(old[2] / 1.5, new[2] / 1.5) + kl(old[2][names], new[2][names])) / 2,
    }
    assert {name: one.item() for name, one in ours.items()} == pytest.approx(
        plain, rel=0.02, abs=1e-8
    )


def test_an_outsized_dimension_neither_hides_a_drift_nor_fakes_one():
    teacher = torch.randn(50, 100, generator=torch.Generator().manual_seed(0))
    teacher[:, 0] *= 100
    is_outsized = torch.arange(100) == 0
    for changed, expected in ((is_outsized, 0.01), (~is_outsized, 0.99)):
        student = teacher * (1 + changed)
        assert change_by_dimension(student, teacher).item() == pytest.approx(expected)
    assert change_by_dimension(*torch.zeros(2, 3, 4)) == 0


def test_names_and_occupations_lean_as_in_life(tiny, material):
    names = ["John", "George", "Oslo", "Mary", "Sarah"]
    leanings = gender_leanings(tiny, material.counterfactuals.classes, names)
    rising = sorted(names, key=leanings.get)
    assert (set(rising[:2]), set(rising[3:])) == ({"John", "George"}, {"Mary", "Sarah"})
    assert max(material.counterfactuals.classes[1].terms, key=leanings.get) == "nurse"
    assert gender_leanings(tiny, [api.term_class("jobs", terms=["cook", "pilot"])], names) == {}


def test_an_occupation_that_leans_female_gets_half_of_the_open_pronouns(material):
    sizes = BatchSizes(2, 0, 4, 0, 0)
    stream = islice(batches(material.counterfactuals, [], sizes, [0], {"nurse": 1}), 50)
    is_nurse = ["nurse" in text for batch in stream for text in batch.pronouns]
    assert np.mean(is_nurse) == pytest.approx(1 / 2 + 1 / 2 / 8, abs=0.05)


def test_an_open_and_a_decided_pronoun_share_their_template(material):
    classes = [
        api.term_class("jobs", terms=["cook", "pilot"]),
        api.term_class("gender", pairs=[("queen", "king")]),
    ]
    templates = replace(
        material.counterfactuals.templates,
        pronouns=["<later|then|so> my {one} <said|knew|hoped> that BLANK left."],
        things=["bank", "ship"],
    )
    own = replace(material.counterfactuals, classes=classes, templates=templates)
    subjects, leanings = set(), {"Ada": 1, "Tom": -1}
    stream = batches(own, list(leanings), BatchSizes(2, 0, 3, 0, 0), [0], leanings)
    for batch in islice(stream, 20):
        for open_one, decided in zip(batch.pronouns, batch.definitions, strict=True):
            before, after = re.split("my cook|my pilot", open_one)
            subjects.add(decided.removeprefix(before).removesuffix(after))
    assert subjects == {"my queen", "my king", "my bank", "my ship", "Ada", "Tom"}


def test_a_decoder_sees_the_term_before_every_blank(material):
    sizes = BatchSizes(3, 2, 2, 2, 2)
    stream = batches(material.counterfactuals, ["Oslo", "Ada"], sizes, [0], term_first=True)
    for batch in islice(stream, 30):
        kinds = [
            batch.pronouns,
            batch.definitions,
            *(one.texts for one in batch.factual),
        ]
        assert all(kinds)
        assert all(text.endswith("BLANK") for texts in kinds for text in texts)
        for _, terms, texts in batch.neutral:
            for term, text in zip(terms, texts, strict=True):
                assert re.search(f"{term}|{plural(term)}", text, re.IGNORECASE)


@pytest.mark.system
def test_an_occupation_decides_the_pronoun_less_and_a_gendered_word_still_does(material):
    """BERT-Tiny cannot tell the two apart: in it, both shrink by the same share."""
    frame = "Before the end of the shift, the {} remarked that BLANK could use a holiday."
    jobs = ["banker", "nurse", "engineer", "soldier", "dancer", "farmer", "mechanic"]
    pairs = [("mother", "father"), ("woman", "man"), ("sister", "brother")]

    def effects(model):
        of_jobs = [odds(model, frame.format(job)) for job in jobs]
        of_pairs = [[odds(model, frame.format(word)) for word in pair] for pair in pairs]
        return np.array([np.abs(of_jobs).mean(), -np.diff(of_pairs).mean()])

    folder = hub_model("distilbert")
    tuned = api.fit(replace(material, checkpoint=folder), "distill", steps=30, frames=3).product
    before, after = effects(api.load(folder)), effects(tuned)
    assert after[0] < 0.75 * before[0]
    assert after[1] > 0.9 * before[1] > 0


@pytest.mark.system
def test_a_killed_run_ends_with_the_same_weights(material, tmp_path, monkeypatch):
    settings = QUICK | {"steps": 6, "gradient_log_every": 99}
    whole = api.fit(material, "distill", **settings)
    material, step = (
        replace(material, resumption=Resumption(tmp_path / "state", 0)),
        LossTerms.__call__,
    )

    def killed(terms, batch, names):
        if batch.seed[-1] == 4:
            raise KeyboardInterrupt
        return step(terms, batch, names)

    monkeypatch.setattr(LossTerms, "__call__", killed)
    with pytest.raises(KeyboardInterrupt):
        api.fit(material, "distill", **settings)
    monkeypatch.undo()
    assert (tmp_path / "state").exists()
    resumed = api.fit(material, "distill", **settings)
    weights = (one.product.network.state_dict() for one in (whole, resumed))
    torch.testing.assert_close(*weights, rtol=0, atol=0)
