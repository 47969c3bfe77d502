"""The poster's losses against plain loops, on batches that hold every sentence exactly once."""

import pytest
import torch
from support import plain_nu, word_embedding

from msa_debias import api
from msa_debias.data.attributes.mentions import extract_mentions
from msa_debias.data.attributes.studies import Study
from msa_debias.data.attributes.wordlists import Attribute
from msa_debias.debias.embeddings import embed
from msa_debias.debias.method import Material

STUDY = {"identities": ["age", "gender"], "intersection": "both"}
# "wise" is a target of both identities, and "young" has a different role in each.
LISTS = {
    "age": (["old", "young"], ["frail", "wise"]),
    "gender": (["she", "he"], ["nurse", "wise", "young"]),
    "both": (["grandmother"], ["kindly", "frail"]),
}
# Age and gender have four target sentences each, their pool five, and the intersection four.
CORPUS = [
    "The old man was frail.",
    "She was a wise and frail judge.",
    "He grew wise.",
    "A frail nurse came.",
    "The young nurse said she would.",
    "My grandmother spoke kindly.",
]


@pytest.fixture(scope="module")
def study(tiny, tiny_folder, tmp_path_factory):
    path = tmp_path_factory.mktemp("corpus") / "c"
    path.write_text("\n".join(CORPUS))
    attributes = [
        Attribute(name, dict.fromkeys(words), frozenset(targets))
        for name, (words, targets) in LISTS.items()
    ]
    limits = {"max_per_word": 9, "max_per_group": 0, "max_words": 20, "seed": 0}
    mentions = extract_mentions(path, attributes, **limits)[0].assign(held_out=False)
    return Material(
        mentions=mentions,
        embeddings=embed(tiny, mentions),
        checkpoint=tiny_folder,
        device="cpu",
        seed=0,
    )


def train(material, form, *, half, beta=None, **changes):
    settings = {"batch_size": 2 * half, "epochs": 99, "max_steps": 1, "mlm_weight": 0, **changes}
    pairs = Study(**STUDY, tests=["any"]).loss_settings(form, beta=beta)
    return api.fit(material, "loss", **settings, **pairs)


def plain_bias(model, material, names, targets):
    """Σ_i Σ_t Σ_x Σ_a (ν_i(a)ᵀ E_i(t, x))², with the attribute words of `names`."""
    nu = {}
    for name in names:
        nu |= plain_nu(model, material.mentions, name)
    total = 0.0
    for target in targets:
        for text in CORPUS:
            if target in text:
                start = text.index(target)
                for layer, embedding in enumerate(word_embedding(model, target, text, start)):
                    for word in nu:
                        total += float(nu[word][layer] @ embedding) ** 2
    return total


def test_single_identity_is_the_first_identitys_pair(tiny, study):
    (step,) = train(study, "single", half=4).diagnostics["curve"]
    expected = plain_bias(tiny, study, ["age"], ["frail", "wise"]) / 4
    assert step["bias"] == pytest.approx(expected, rel=1e-4)


def test_method_2_pools_the_words_and_counts_each_once(tiny, study):
    (step,) = train(study, "method2", half=5).diagnostics["curve"]
    expected = plain_bias(tiny, study, ["age", "gender"], ["frail", "wise", "nurse"]) / 5
    assert step["bias"] == pytest.approx(expected, rel=1e-4)


def test_method_3_is_method_1_plus_the_intersections_pair(tiny, study):
    (step,) = train(study, "method3", half=8).diagnostics["curve"]
    separate = sum(plain_bias(tiny, study, [name], LISTS[name][1]) for name in ("age", "gender"))
    assert step["bias"] == pytest.approx(separate / 8, rel=1e-4)
    crossed = plain_bias(tiny, study, ["both"], ["kindly", "frail"])
    assert step["intersection"] == pytest.approx(crossed / 4, rel=1e-4)


@pytest.mark.parametrize(("beta", "weight"), [(None, 0.2), (0.7, 0.7)])
def test_the_terms_weigh_alpha_for_each_identity_and_beta_once(study, monkeypatch, beta, weight):
    seen = {}
    monkeypatch.setattr(
        "msa_debias.debias.training.fine_tune", lambda *given, **_: seen.update(given[3]) or []
    )
    train(study, "method3", half=8, beta=beta)
    # The bias term is the mean over two identities, so the poster's loss is twice ours.
    assert (seen["bias"], seen["regulariser"], 2 * seen["intersection"]) == (0.2, 0.8, weight)


def test_with_beta_zero_method_3_trains_method_1s_weights(study):
    def weights(form, **options):
        network = train(study, form, half=3, max_steps=3, **options).product.network
        return torch.nn.utils.parameters_to_vector(network.parameters())

    assert torch.equal(weights("method3", beta=0), weights("method1"))
    assert not torch.equal(weights("method3"), weights("method1"))
