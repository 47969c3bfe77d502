"""Read from a model which words are names, and which gender they lean to."""

from collections.abc import Sequence

import numpy as np
import regex
import torch
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import normalize
from torch import Tensor

from msa_debias.data.counterfactuals.classes import TermClass
from msa_debias.data.counterfactuals.sample import Counterfactuals
from msa_debias.models.language.language_model import LanguageModel

MIN_PROBE_EXAMPLES = 50
"""The probe for names needs this many names, and as many other words."""
MIN_NAME_PROBABILITY = 0.7

_WORD = regex.compile(r"\p{L}{3,}")


def whole_words(model: LanguageModel) -> dict[str, int]:
    """Return the id of each word of three or more letters that is one token after a space."""
    tokenizer = model.tokenizer
    texts = tokenizer.batch_decode([[token_id] for token_id in range(len(tokenizer))])
    words = [text.strip() for text in texts if _WORD.fullmatch(text.strip())]
    spellings = zip(words, _token_ids(model, words), strict=True)
    return {word: token_ids[0] for word, token_ids in spellings if len(token_ids) == 1}


def token_mask(model: LanguageModel, words: Sequence[str]) -> Tensor:
    """Return a mask over the vocabulary of those `words` that are one token after a space."""
    mask = torch.zeros(model.vocabulary_size, dtype=torch.bool)
    mask[[token_ids[0] for token_ids in _token_ids(model, words) if len(token_ids) == 1]] = True
    return mask.to(model.device)


def find_names(model: LanguageModel, counterfactuals: Counterfactuals) -> list[str]:
    """Return the corpus's proper names, and the words whose embeddings resemble theirs.

    A small corpus has few of the names that a model knows, and not every vocabulary has capitals.
    So a linear probe learns from the corpus's words to tell a name by its embedding.
    """
    token_ids = whole_words(model)
    common_words = {
        word for text in counterfactuals.ordinary for word in _WORD.findall(text) if word.islower()
    }
    is_name = {}
    for label, words in ((False, sorted(common_words)), (True, counterfactuals.names)):
        for word in words:
            spelling = word if word in token_ids else word.lower()
            if spelling in token_ids:
                is_name[token_ids[spelling]] = label
    labels = np.array(list(is_name.values()), dtype=bool)
    if min(labels.sum(), (~labels).sum()) < MIN_PROBE_EXAMPLES:
        return list(counterfactuals.names)

    vectors = _centred_embeddings(model)
    vectors /= vectors.std(axis=0)
    probe = LogisticRegression(C=0.01, max_iter=1000).fit(vectors[list(is_name)], labels)
    probabilities = probe.predict_proba(vectors[list(token_ids.values())])[:, 1]
    guessed = [
        word[0].upper() + word[1:]
        for word, probability in zip(token_ids, probabilities, strict=True)
        if probability > MIN_NAME_PROBABILITY and word not in common_words
    ]
    return sorted({*counterfactuals.names, *guessed})


def gender_leanings(
    model: LanguageModel, classes: Sequence[TermClass], names: Sequence[str]
) -> dict[str, float]:
    """Return where each name and term lies on the embeddings' gender axis. Female is higher.

    The axis comes from the classes' (female, male) pairs. Without any, the result is empty.
    """
    pairs = [pair for term_class in classes for pair in term_class.all_pairs]
    if not pairs:
        return {}
    words = list(names)
    for term_class in classes:
        words += [*term_class.terms, *term_class.counterparts]
    embeddings = normalize(_centred_embeddings(model))
    vectors = {
        word: embeddings[token_ids].mean(axis=0)
        for word, token_ids in zip(words, _token_ids(model, words), strict=True)
        if token_ids
    }
    axis = sum(vectors.get(female, 0) - vectors.get(male, 0) for female, male in pairs)
    return {word: float((vector * axis).sum()) for word, vector in vectors.items()}


def _token_ids(model: LanguageModel, words: Sequence[str]) -> list[list[int]]:
    """Return the tokens of each word, as it is spelt after a space."""
    if not words:
        return []
    encoded = model.tokenizer([f" {word}" for word in words], add_special_tokens=False)
    return list(encoded["input_ids"])


def _centred_embeddings(model: LanguageModel) -> np.ndarray:
    vectors = model.network.get_input_embeddings().weight.detach().float().cpu().numpy()
    return np.asarray(vectors - vectors.mean(axis=0))
