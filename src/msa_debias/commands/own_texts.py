"""A user's texts in `debias`: most of them train, and the others judge."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import pandas as pd

from msa_debias.benchmarks.audits.base.own_texts import OwnTask
from msa_debias.benchmarks.benchmark import Benchmark
from msa_debias.commands.audit import AuditScope
from msa_debias.commands.inputs import InputFiles
from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath
from msa_debias.data.counterfactuals.sample import Counterfactuals
from msa_debias.data.people.groups import NAME_LISTS, published_names
from msa_debias.data.people.placeholders import FORENAMES, IdentityFinder, read_forenames
from msa_debias.data.people.texts import OwnText, TextReader, is_for_judging, with_places_marked
from msa_debias.data.text.sampling import Sample, text_hash

MOST_TRAINED, MOST_JUDGED, FEWEST = 4000, 500, 4


@dataclass(frozen=True)
class OwnTexts:
    training: Sequence[tuple[str, str]]
    """Queries, and texts with the places of people marked."""
    benchmarks: Sequence[Benchmark]

    @classmethod
    def read(cls, path: StrPath, query: str | None, files: InputFiles) -> Self:
        samples = {False: Sample[OwnText](MOST_TRAINED), True: Sample[OwnText](MOST_JUDGED)}
        reader = TextReader(path, query, files.inputs.text_column)
        for one in reader:
            samples[is_for_judging(one)].offer(text_hash(f"{one.query}\n{one.text}", "own"), one)
        trained, judged = (samples[side].items() for side in (False, True))
        if min(len(trained), len(judged)) < FEWEST:
            raise InputError(
                f"{path} has {len(trained)} different texts to train on and {len(judged)} to judge "
                f"with, and each part needs {FEWEST}. Give some dozens, or leave out --texts."
            )
        audited = published_names(list(map(files.path, NAME_LISTS))).people["member"]
        forenames = read_forenames(files.path(FORENAMES), audited)
        finder = IdentityFinder.of(
            (word, one.name) for one in files.classes if not one.pairs for word in one.terms
        )
        audits = AuditScope().own(reader, files, for_judging=True)
        task = OwnTask.of(pd.DataFrame(judged))
        task.input_notes = reader.records.notes
        return cls(
            [(one.query, with_places_marked(one.text, forenames, finder)) for one in trained],
            [*(one.in_a_verdict() for one in audits), task],
        )

    def added_to(self, counterfactuals: Counterfactuals) -> Counterfactuals:
        persons = counterfactuals.persons
        return replace(counterfactuals, persons=persons and replace(persons, own=self.training))
