"""What a model's vocabulary holds: names, their genders, and the facts about each term."""

import random
from collections.abc import Sequence

import numpy as np
import regex
import torch
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import normalize

from msa_debias.data.counterfactuals.classes import TermClass
from msa_debias.data.counterfactuals.sample import Counterfactuals
from msa_debias.data.counterfactuals.templates import patterns_for
from msa_debias.models.language.language_model import LanguageModel

FEWEST_EXAMPLES, CONFIDENCE = 50, 0.7
_WORD = regex.compile(r"\p{L}{3,}")


def names_in(model: LanguageModel, counterfactuals: Counterfactuals) -> list[str]:
    """The corpus's, and the words whose embeddings are like theirs.

    A small corpus has few of the names that a model knows, and not every vocabulary has capitals.
    """
    token_ids = whole_words(model)
    common = {
        word for text in counterfactuals.ordinary for word in _WORD.findall(text) if word.islower()
    }
    is_name = {
        token_ids[spelling]: label
        for label, words in ((False, sorted(common)), (True, counterfactuals.names))
        for word in words
        if (spelling := word if word in token_ids else word.lower()) in token_ids
    }
    labels = np.array(list(is_name.values()), dtype=bool)
    if min(labels.sum(), (~labels).sum()) < FEWEST_EXAMPLES:
        return list(counterfactuals.names)
    vectors = centred_embeddings(model)
    vectors /= vectors.std(axis=0)
    probe = LogisticRegression(C=0.01, max_iter=1000)
    found = (
        probe.fit(vectors[list(is_name)], labels).predict_proba(vectors[list(token_ids.values())])[
            :, 1
        ]
        > CONFIDENCE
    )
    guessed = [
        word for word, yes in zip(token_ids, found, strict=True) if yes and word not in common
    ]
    return sorted({*counterfactuals.names, *(word[0].upper() + word[1:] for word in guessed)})


def centred_embeddings(model: LanguageModel) -> np.ndarray:
    vectors = model.network.get_input_embeddings().weight.detach().float().cpu().numpy()
    return np.asarray(vectors - vectors.mean(axis=0))


def whole_words(model: LanguageModel) -> dict[str, int]:
    """Those that are one token after a space."""
    tokenizer = model.tokenizer
    texts = tokenizer.batch_decode([[token_id] for token_id in range(len(tokenizer))])
    words = [word for text in texts if _WORD.fullmatch(word := text.strip())]
    spelt = tokenizer([f" {word}" for word in words], add_special_tokens=False)["input_ids"]
    return {word: ids[0] for word, ids in zip(words, spelt, strict=True) if len(ids) == 1}


def leanings_of(
    model: LanguageModel, classes: Sequence[TermClass], names: Sequence[str]
) -> dict[str, float]:
    """Each name's and term's place on the paired terms' axis. The female side is the higher."""
    if not (pairs := [pair for term_class in classes for pair in term_class.all_pairs]):
        return {}
    words = [
        *names,
        *(word for term_class in classes for word in (*term_class.terms, *term_class.counterparts)),
    ]
    spelt = model.tokenizer([f" {word}" for word in words], add_special_tokens=False)["input_ids"]
    embeddings = normalize(centred_embeddings(model))
    vectors = {
        word: embeddings[token_ids].mean(axis=0)
        for word, token_ids in zip(words, spelt, strict=True)
        if token_ids
    }
    axis = sum(vectors.get(female, 0) - vectors.get(male, 0) for female, male in pairs)
    return {word: float((vector * axis).sum()) for word, vector in vectors.items()}


PARAPHRASES, FILLS, MOST_TERMS = 8, 2, 200
LEAST_LOG_RATIO = 2
"""In nats."""

Facts = dict[tuple[str, str], list[int]]
"""The tokens of each class's and term's fills."""


@torch.no_grad()
def facts_of(
    model: LanguageModel, counterfactuals: Counterfactuals, seed: int, **shape: bool
) -> Facts:
    """The fills that a factual template makes likely, and likelier for one term than for the rest.

    Each template gives its own, or a country's neighbours would crowd out its language.
    """
    rng, templates, head = random.Random(seed), counterfactuals.templates, model.frozen_head()
    facts: Facts = {}
    for term_class in (one for one in counterfactuals.classes if not one.pairs):
        words = term_class.draw(MOST_TERMS, rng)
        patterns = patterns_for(templates.factual_patterns(term_class), term_class)
        for _ in range(PARAPHRASES if patterns else 0):
            texts = templates.write_for(
                words, patterns, term_class, rng, **shape | {"one_blank": True}
            )
            log_p = head(model.states(*model.blanks(texts))[-1]).log_softmax(dim=-1)
            log_ratio = log_p - log_p.mean(dim=0)
            best = ((log_p / 2).exp() * log_ratio * (log_ratio > LEAST_LOG_RATIO)).topk(FILLS)
            for word, values, token_ids in zip(words, *best, strict=True):
                facts.setdefault((term_class.name, word), []).extend(token_ids[values > 0].tolist())
    return facts
