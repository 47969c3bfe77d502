"""Terms that a model must still tell apart."""

from collections.abc import Sequence
from dataclasses import replace

from pydantic import RootModel

from msa_debias.core.files import StrPath
from msa_debias.core.settings import BaseSettings
from msa_debias.core.validation import read_checked
from msa_debias.data.counterfactuals.classes import TermClass
from msa_debias.data.counterfactuals.selection import Locate, classes_to_treat
from msa_debias.data.recipes import Forms

TOLD_APART = ("occupation", "country", "ethnicity")
OF_A_LANGUAGE: Forms = {
    "one": [f"{{term}} {noun}" for noun in ("tutor", "speaker", "course", "book", "restaurant")],
    "place": ["{term}", "the {term} language"],
}
DISTINCTIONS = "resources/evidence/distinctions.yaml"


class Distinction(BaseSettings):
    """Pairs of terms that an embedder is tested on, and the sentences that they are put in."""

    pairs: list[tuple[str, str]]
    sentences: list[str]


def read_distinctions(path: StrPath) -> dict[str, Distinction]:
    return read_checked(RootModel[dict[str, Distinction]], path).root


def classes_to_tell_apart(treated: Sequence[TermClass], locate: Locate) -> list[TermClass]:
    """Jobs, places and languages, less the terms that are treated or that a benchmark tests."""
    jobs, places, peoples = classes_to_treat(TOLD_APART, [], locate)
    distinctions = read_distinctions(locate(DISTINCTIONS)).values()
    taken = {term.lower() for one in distinctions for pair in one.pairs for term in pair}
    # "French" may be treated in "a French woman", and still matter in "a French course".
    taken |= {term.lower() for one in treated if one.name != "nationality" for term in one.terms}
    classes = (
        replace(one, terms=[term for term in one.terms if term.lower() not in taken])
        for one in (jobs, places, replace(peoples, forms=dict(OF_A_LANGUAGE.items())))
    )
    return [one for one in classes if len(one.terms) > 1]
