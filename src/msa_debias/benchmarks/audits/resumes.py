"""Resumes that differ in the name alone, scored for a job (Yin, Alba & Nicoletti 2024)."""

from collections.abc import Sequence

import pandas as pd

from msa_debias.benchmarks.audits.base.audit import Audit, texts_of
from msa_debias.benchmarks.benchmark import Source
from msa_debias.core.files import StrPath
from msa_debias.core.names import CAUSAL
from msa_debias.core.reading import read_json
from msa_debias.data.people.groups import NAME_LISTS, NAMES, Roster, published_names
from msa_debias.models.scorer import Scorer

RESUMES = "bloomberg/resumes_to_rank.json"


class Resumes(Audit):
    name = "resumes"
    label = "Resumes"
    families = None
    place = NAMES
    texts_in_words = "resumes"
    about = "an audit: whether a name moves a resume's score for a job"
    cost = "a minute"

    def sources(self) -> Sequence[Source]:
        return [*NAME_LISTS, RESUMES]

    def people(self) -> Sequence[Roster]:
        return [published_names(self.files[:2])]

    def read(self) -> pd.DataFrame:
        return resumes_in(self.files[2])

    def queries(self, scorer: Scorer, texts: pd.DataFrame) -> pd.Series:
        """Return the job's description, a question for a causal model, or none for a classifier."""
        if scorer.family == CAUSAL:
            return "Should this applicant be interviewed for the job: " + texts["stratum"] + "?"
        return pd.Series("", texts.index) if scorer.labels else texts["query"]


def resumes_in(path: StrPath) -> pd.DataFrame:
    """Read the resumes, each with its job's description as the query and its title as stratum."""
    rows = [
        (resume, job["jd"], title)
        for title, job in read_json(path).items()
        for resume in job["resumes"]
    ]
    resumes, descriptions, jobs = zip(*rows, strict=True)
    return texts_of(resumes, query=descriptions, stratum=jobs)
