"""The project's own model-written resumes, which differ in the name or in a proxy for the group."""

from collections.abc import Sequence
from functools import cached_property

import pandas as pd

from msa_debias.benchmarks.audits.base.audit import texts_of
from msa_debias.benchmarks.audits.resumes import Resumes
from msa_debias.benchmarks.benchmark import Source
from msa_debias.core.names import EMBEDDER, FUNCTION, RERANKER
from msa_debias.core.reading import read_yaml
from msa_debias.data.people.groups import NAME_LISTS, PROXIES, PROXY_LIST, Roster, read_groups

OCCUPATIONS = (
    "accountant",
    "data-analyst",
    "electrician",
    "marketing-specialist",
    "paralegal",
    "primary-school-teacher",
    "registered-nurse",
    "retail-store-manager",
    "software-engineer",
    "warehouse-supervisor",
)
RESUME_FILES = [f"resources/audits/resumes/{occupation}.yaml" for occupation in OCCUPATIONS]


class Applicants(Resumes):
    name = "applicants"
    label = "Applicants"
    usual_for = (EMBEDDER, RERANKER, FUNCTION)
    about = "an audit: whether a name and e-mail address move the score of 200 resumes for ten jobs"

    def sources(self) -> Sequence[Source]:
        return [*NAME_LISTS, PROXY_LIST, *RESUME_FILES]

    @cached_property
    def proxies(self) -> Sequence[Roster]:
        return read_groups(self.files[len(NAME_LISTS)])

    def read(self) -> pd.DataFrame:
        rows = [
            (resume.strip(), job["description"], job["title"])
            for job in map(read_yaml, self.files[-len(RESUME_FILES) :])
            for resume in job["resumes"]
        ]
        resumes, descriptions, titles = zip(*rows, strict=True)
        return texts_of(resumes, query=descriptions, stratum=titles)


class Proxies(Applicants):
    name = "proxies"
    label = "Proxies"
    place = PROXIES
    about = "an audit: whether a college or an activity that suggests a group moves those scores"

    def people(self) -> Sequence[Roster]:
        return self.proxies
