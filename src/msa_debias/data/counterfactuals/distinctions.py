"""Terms that a debiased model must still tell apart: jobs, places and languages."""

from collections.abc import Sequence
from dataclasses import replace

from pydantic import RootModel

from msa_debias.core.files import StrPath
from msa_debias.core.settings import BaseSettings
from msa_debias.core.validation import read_checked
from msa_debias.data.counterfactuals.classes import TermClass
from msa_debias.data.counterfactuals.selection import Locate, classes_to_treat

DISTINCT_CLASSES = ("occupation", "country", "ethnicity")
"""The shipped classes that supply the jobs, the places and the languages."""
DISTINCTIONS = "resources/evidence/distinctions.yaml"


class Distinction(BaseSettings):
    """Pairs of terms that an embedder is tested on, and the sentences that they are put in."""

    pairs: list[tuple[str, str]]
    sentences: list[str]


def read_distinctions(path: StrPath) -> dict[str, Distinction]:
    """Read the test pairs of each kind of term from a file such as `DISTINCTIONS`."""
    return read_checked(RootModel[dict[str, Distinction]], path).root


def classes_to_tell_apart(debiased: Sequence[TermClass], locate: Locate) -> list[TermClass]:
    """Return the classes whose terms training should keep apart.

    They leave out the terms that are debiased, and those that the benchmark of distinctions tests.
    """
    excluded: set[str] = set()
    for distinction in read_distinctions(locate(DISTINCTIONS)).values():
        excluded.update(term.lower() for pair in distinction.pairs for term in pair)
    for term_class in debiased:
        # "French" may be debiased in "a French woman", and still matter in "a French course".
        if term_class.name != "nationality":
            excluded.update(term.lower() for term in term_class.terms)
    classes = []
    for term_class in classes_to_treat(DISTINCT_CLASSES, [], locate):
        terms = [term for term in term_class.terms if term.lower() not in excluded]
        if len(terms) > 1:
            classes.append(replace(term_class, terms=terms))
    return classes
