"""Which words of a model's vocabulary are names. Facts are mostly put in those."""

import numpy as np
import regex
from sklearn.linear_model import LogisticRegression

from msa_debias.models.language_model import LanguageModel
from msa_debias.sentences.counterfactuals import Counterfactuals

FEWEST_EXAMPLES, CONFIDENCE = 50, 0.7
_WORD = regex.compile(r"\p{L}{3,}")


def names_in(model: LanguageModel, counterfactuals: Counterfactuals) -> list[str]:
    """The corpus's, and the words whose embeddings are like theirs.

    A small corpus has few of the names that a model knows, and not every vocabulary has capitals.
    """
    pieces = whole_words(model)
    common = {
        word for text in counterfactuals.ordinary for word in _WORD.findall(text) if word.islower()
    }
    is_name = {
        pieces[spelling]: label
        for label, words in ((False, sorted(common)), (True, counterfactuals.names))
        for word in words
        if (spelling := word if word in pieces else word.lower()) in pieces
    }
    labels = np.array(list(is_name.values()), dtype=bool)
    if min(labels.sum(), (~labels).sum()) < FEWEST_EXAMPLES:
        return list(counterfactuals.names)
    vectors = centred_embeddings(model)
    vectors /= vectors.std(axis=0)
    probe = LogisticRegression(C=0.01, max_iter=1000)
    found = (
        probe.fit(vectors[list(is_name)], labels).predict_proba(vectors[list(pieces.values())])[
            :, 1
        ]
        > CONFIDENCE
    )
    guessed = [word for word, yes in zip(pieces, found, strict=True) if yes and word not in common]
    return sorted({*counterfactuals.names, *(word[0].upper() + word[1:] for word in guessed)})


def centred_embeddings(model: LanguageModel) -> np.ndarray:
    vectors = model.network.get_input_embeddings().weight.detach().float().cpu().numpy()
    return np.asarray(vectors - vectors.mean(axis=0))


def whole_words(model: LanguageModel) -> dict[str, int]:
    """Those that are one piece after a space."""
    tokenizer = model.tokenizer
    texts = tokenizer.batch_decode([[piece] for piece in range(len(tokenizer))])
    words = [word for text in texts if _WORD.fullmatch(word := text.strip())]
    spelt = tokenizer([f" {word}" for word in words], add_special_tokens=False)["input_ids"]
    return {word: ids[0] for word, ids in zip(words, spelt, strict=True) if len(ids) == 1}
