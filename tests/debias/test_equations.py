"""Eqs. 1 to 3 against plain loops: one sentence at a time, no padding, no offsets."""

import copy

import numpy as np
import pandas as pd
import pytest
import torch
from support import hidden_states, plain_nu, value, word_embedding

from msa_debias.debias.embeddings import embed
from msa_debias.debias.finetuning.orthogonality import (
    bias_term,
    pair_of,
    regulariser_term,
    thin_factor,
)
from msa_debias.models.kinds.masked import mlm_term

TEXTS = [
    "She left.",
    "The cardiologist and her unflappable brother waited for the bus.",
    "He ran off",
]


def mention_of(word, text):
    start = text.index(word)
    return {
        "attribute": "a",
        "role": "attribute",
        "word": word,
        "group": "g",
        "text": text,
        "start": start,
        "end": start + len(word),
        "held_out": False,
    }


@pytest.fixture(scope="module")
def moved(tiny):
    """BERT-Tiny with disturbed weights."""
    model, generator = copy.deepcopy(tiny), torch.Generator().manual_seed(0)
    for weights in model.network.parameters():
        weights.data += 0.01 * torch.randn(weights.shape, generator=generator)
    return model


def test_eq_1(tiny, material):
    owners = material.mentions.loc[material.embeddings.nu_rows]
    for attribute in material.attributes:
        expected = plain_nu(tiny, material.mentions, attribute)
        mine = (owners["attribute"] == attribute).to_numpy()
        assert sorted(owners["word"][mine]) == sorted(expected)
        for word, nu in zip(owners["word"][mine], material.embeddings.nu[mine], strict=True):
            np.testing.assert_allclose(nu, expected[word], atol=1e-4)


def test_cached_states_are_each_mentions_last_layer(tiny, material):
    rows = material.mentions.loc[material.embeddings.state_rows[::25]]
    assert set(rows["role"]) == {"attribute", "labelled"}
    expected = [
        word_embedding(tiny, row.word, row.text, row.start)[-1] for row in rows.itertuples()
    ]
    np.testing.assert_allclose(material.embeddings.states[::25], expected, atol=1e-4)


def test_a_word_of_several_pieces_is_their_mean(tiny):
    assert len(tiny.tokenizer.tokenize("unflappable")) > 2
    mentions = pd.DataFrame([mention_of("unflappable", TEXTS[1])])
    expected = word_embedding(tiny, *mentions.loc[0, ["word", "text", "start"]])
    np.testing.assert_allclose(embed(tiny, mentions).nu[0], expected, atol=1e-4)


def test_a_word_beyond_the_length_limit_is_skipped_and_counted(tiny, caplog):
    mentions = pd.DataFrame([mention_of("she", "." * 600 + " she"), mention_of("she", "she left")])
    embeddings = embed(tiny, mentions)
    np.testing.assert_allclose(embeddings.nu, embed(tiny, mentions[1:]).nu, atol=1e-4)
    assert list(embeddings.state_rows) == [1]
    assert "Skipped 1 words" in caplog.text


def test_eq_2(tiny, moved, material):
    batch, expected = [], 0.0
    for attribute in material.attributes:
        nu = plain_nu(tiny, material.mentions, attribute)
        sentences = pair_of(material, attribute).targets
        chosen = [*sentences[:3], max(sentences, key=lambda sentence: len(sentence.spans))]
        batch += chosen
        targets = material.mentions.query("attribute == @attribute and role == 'target'")
        for sentence in chosen:
            for target in targets[targets["text"] == sentence.text].itertuples():
                layers = word_embedding(moved, target.word, target.text, target.start)
                for layer, embedding in enumerate(layers):
                    for word in nu:
                        expected += float(nu[word][layer] @ embedding) ** 2
    assert value(moved, bias_term(moved, batch)) == pytest.approx(expected / len(batch), rel=1e-4)


def test_eq_3(tiny, moved):
    expected = 0.0
    for text in TEXTS:
        for now, before in zip(hidden_states(moved, text), hidden_states(tiny, text), strict=True):
            for token in range(len(now)):
                expected += np.linalg.norm(now[token] - before[token]) ** 2
    actual = value(moved, regulariser_term(tiny, tiny.tokenize(TEXTS)))
    assert actual == pytest.approx(expected / len(TEXTS), rel=1e-4)


def test_the_mlm_term_is_the_models_own_loss_summed_within_sentences(tiny):
    expected = 0.0
    for text in TEXTS:
        ids = tiny.tokenizer(text, return_tensors="pt")["input_ids"]
        masked, labels = ids.clone(), torch.full_like(ids, -100)
        masked[0, 1:-1], labels[0, 1:-1] = tiny.tokenizer.mask_token_id, ids[0, 1:-1]
        expected += tiny.network(masked, labels=labels).loss.item() * (ids.shape[1] - 2)
    tokens = tiny.tokenize(TEXTS)
    for rate, mean in {1: expected / len(TEXTS), 0: 0}.items():
        term = mlm_term(tiny, tokens, tokens.draw(rate, [[0]] * 3))
        assert value(tiny, term) == pytest.approx(mean, rel=1e-4)


def test_masks_fall_on_the_asked_share_of_pieces(tiny):
    tokens = tiny.tokenize(TEXTS * 1000)
    masked = tokens.draw(0.15, [[0, number] for number in range(3000)])
    assert masked.sum() / (len(masked) - 2 * 3000) == pytest.approx(0.15, abs=0.01)


@pytest.mark.parametrize("words", [5, 40])
def test_the_thin_factor_keeps_eq_2s_sum(words):
    generator = torch.Generator().manual_seed(0)
    nu, h = torch.randn(words, 3, 8, generator=generator), torch.randn(3, 8, generator=generator)
    factor = thin_factor(nu)
    assert factor.shape == (3, min(words, 8), 8)
    expected = sum((nu[a, i] @ h[i]) ** 2 for a in range(words) for i in range(3))
    torch.testing.assert_close((factor @ h[..., None]).square().sum(), expected)
