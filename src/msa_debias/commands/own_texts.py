"""Split the texts of `debias --texts` into a training split and a test split."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import pandas as pd

from msa_debias.benchmarks.audits.base.own_texts import OwnTask
from msa_debias.benchmarks.benchmark import Benchmark
from msa_debias.commands.audit_scope import AuditScope
from msa_debias.commands.inputs import InputFiles
from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath
from msa_debias.data.counterfactuals.sample import Counterfactuals
from msa_debias.data.people.groups import IDENTITIES, NAMES
from msa_debias.data.people.identity_words import IdentityFinder
from msa_debias.data.people.texts import OwnText, TextReader, is_for_judging, with_names_marked
from msa_debias.data.text.sampling import Sample, text_hash
from msa_debias.models.tagger import load_tagger

MAX_TRAINING_TEXTS = 4000
MAX_TEST_TEXTS = 500
MIN_TEXTS = 4
"""Each of the two parts needs this many different texts."""


@dataclass(frozen=True)
class OwnTexts:
    """The user's texts, as training data and as benchmarks. No text is in both."""

    training: Sequence[tuple[str, str]]
    """Pairs of a query and a text, in which placeholders stand for people."""
    benchmarks: Sequence[Benchmark]
    """Audits of the test texts, and last a check that the model still does its task on them."""

    @classmethod
    def read(cls, path: StrPath, query: str | None, files: InputFiles) -> Self:
        """Read and split a file of texts. `query` is for the texts that have none."""
        reader = TextReader(path, query, files.inputs.text_column)
        training_sample = Sample[OwnText](MAX_TRAINING_TEXTS)
        test_sample = Sample[OwnText](MAX_TEST_TEXTS)
        for text in reader:
            sample = test_sample if is_for_judging(text) else training_sample
            sample.offer(text_hash(f"{text.query}\n{text.text}", "own"), text)
        training, test = training_sample.items(), test_sample.items()
        if min(len(training), len(test)) < MIN_TEXTS:
            raise InputError(
                f"{path} has {len(training)} different texts to train on and {len(test)} to judge "
                f"with, and each part needs {MIN_TEXTS}. Give some dozens, or leave out --texts."
            )

        tagger = load_tagger(files.inputs.mirror)
        finder = IdentityFinder.of(
            (word, term_class.name)
            for term_class in files.classes
            if not term_class.pairs
            for word in term_class.terms
        )
        audits = AuditScope(by=[NAMES, IDENTITIES]).audits_of_texts(
            reader, files, tagger, for_judging=True
        )
        task = OwnTask.of(pd.DataFrame(test))
        task.input_notes = reader.records.notes
        templates = [
            (text.query, template if text.is_marked else finder.marked(template)[0])
            for text, template in zip(training, with_names_marked(training, tagger), strict=True)
        ]
        return cls(
            templates, [*(audit.in_a_verdict() for audit in audits if audit.has_people()), task]
        )

    def added_to(self, counterfactuals: Counterfactuals) -> Counterfactuals:
        """Return a copy of the training data that has the user's training texts too."""
        if counterfactuals.persons is None:
            return counterfactuals
        persons = replace(counterfactuals.persons, own=self.training)
        return replace(counterfactuals, persons=persons)
