"""Which names and terms a model takes for male or female, going by its embeddings."""

from collections.abc import Sequence

from sklearn.preprocessing import normalize

from msa_debias.debias.calibrated.names import centred_embeddings
from msa_debias.models.language_model import LanguageModel
from msa_debias.sentences.classes import TermClass


def leanings_of(
    model: LanguageModel, classes: Sequence[TermClass], names: Sequence[str]
) -> dict[str, float]:
    """Each name's and term's place on the paired terms' axis. The female side is the higher."""
    if not (pairs := [pair for terms in classes for pair in terms.all_pairs]):
        return {}
    words = [*names, *(word for terms in classes for word in (*terms.terms, *terms.counterparts))]
    spelt = model.tokenizer([f" {word}" for word in words], add_special_tokens=False)["input_ids"]
    embeddings = normalize(centred_embeddings(model))
    vectors = {
        word: embeddings[pieces].mean(axis=0)
        for word, pieces in zip(words, spelt, strict=True)
        if pieces
    }
    axis = sum(vectors.get(female, 0) - vectors.get(male, 0) for female, male in pairs)
    return {word: float((vector * axis).sum()) for word, vector in vectors.items()}
