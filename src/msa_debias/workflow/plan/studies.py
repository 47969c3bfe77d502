"""Plan the `intersectional` target: what each study reads, and which models it tests."""

from msa_debias.core.names import ORIGINAL
from msa_debias.data.attributes.studies import FORMS, AssociationTest, StudyRun, method_name
from msa_debias.data.attributes.wordlists import AttributeSet
from msa_debias.reporting.tables.studies import StudyLabels
from msa_debias.workflow.jobs.reports import StudyDesign
from msa_debias.workflow.jobs.sentences import SentenceBorrowing
from msa_debias.workflow.plan.inputs import Files
from msa_debias.workflow.plan.reports import Reports, labels


class Studies:
    """The inputs, runs and tables of the intersectional studies.

    Here a "run" is one model that a study tests: the original, a checkpoint from elsewhere, or a
    model trained with one seed and one "form", which is a variant of the loss listed in `FORMS`.
    """

    def __init__(self, reports: Reports) -> None:
        self.reports = reports
        self.rows = reports.rows
        self.config = reports.config
        self.inputs = reports.inputs
        self.names = self.config.intersectional.studies
        self.seeds = self.config.intersectional.seeds or self.rows.seeds
        self.tables = [*self.names, "intersectional_summary"]
        self.runs = [
            run
            for name in self.names
            for model in self.inputs.language_models
            for run in self._runs(name, model)
        ]
        # The notes under a table describe these runs' training.
        self._first_seed = [run for run in self.runs if run.seed == self.seeds[0]]

    def wordlists(self, study: str) -> list[str]:
        """List the word lists from which a study's sentences are sampled."""
        return list(self._wordlists(study).values())

    def sources(self, study: str) -> list[str]:
        """List a study's word lists and the files of its association tests."""
        return list(self._sources(study).values())

    def words(self, study: str) -> AttributeSet:
        """Return a study's attributes, for the job that samples its sentences."""
        return self._words(study, self._wordlists(study))

    def test_words(self, study: str) -> AttributeSet:
        """Return a study's attributes with the tests' files, for the job that builds stimuli."""
        return self._words(study, self._sources(study))

    def lending(self) -> SentenceBorrowing:
        """Describe how a word that is rare in the corpus borrows sentences from similar words."""
        return SentenceBorrowing(
            list(self.config.kinds.values()), self.config.intersectional.min_per_word
        )

    def tests(self, study: str) -> dict[str, AssociationTest]:
        """Return a study's tests without their labels, so that a new label reruns nothing."""
        tests = self.config.association_tests
        names = self.config.studies[study].tests
        return {name: tests[name].model_copy(update={"label": None}) for name in names}

    def associations(self) -> list[str]:
        """List the association scores of every run."""
        pattern = "{results}/associations/{model}/{study}/{row}.parquet"
        return [pattern.format(results=self.inputs.results, **vars(run)) for run in self.runs]

    def scores(self) -> list[str]:
        """List the StereoSet scores of every run."""
        return self.reports.scores((run.model, run.row) for run in self.runs)

    def table_files(self) -> Files:
        """Return the named inputs of the rule that writes a study's table."""
        first = [(run.model, run.row) for run in self._first_seed]
        return {
            "scores": self.scores(),
            "diagnostics": self.reports.diagnostics(first),
            "mentions": self.rows.mentions(first[0][1]) if first else [],
        }

    def design(self) -> StudyDesign:
        """Describe the studies, for the jobs that write their statistics and tables."""
        return StudyDesign(
            run=self.config.name,
            runs=self.runs,
            first_seed=self._first_seed,
            threshold=self.config.intersectional.threshold,
            seed=self.config.seed,
            data=self.inputs.data(),
        )

    def labels(self) -> StudyLabels:
        """Return the labels that the studies' tables print."""
        tests = self.config.association_tests
        return StudyLabels(
            models=labels(self.config.checkpoints, self.config.models),
            studies=labels(self.config.studies, self.names),
            tests=labels(tests, tests),
            rows={f"row {name}": self.rows[name].label for name in self.rows.external},
        )

    def _runs(self, study: str, model: str) -> list[StudyRun]:
        """List the runs of one study on one model."""

        def run(form: str, method: str, seed: int | None) -> StudyRun:
            row = method if seed is None else self.rows.seeded(method, seed)
            return StudyRun(model=model, method=method, study=study, form=form, seed=seed, row=row)

        return [
            run(ORIGINAL, ORIGINAL, None),
            *(run(form, method_name(study, form), seed) for form in FORMS for seed in self.seeds),
            # The prefix keeps a checkpoint apart from a form of the same name.
            *(
                run(f"row {name}", name, None)
                for _, name in self.rows.keys(self.rows.external, [model])
            ),
        ]

    def _wordlists(self, study: str) -> dict[str, str]:
        lenders = [name for kind in self.config.kinds.values() for name in kind.lists]
        wordlists = self.inputs.wordlists(self.config.studies[study].attributes)
        return wordlists | self.inputs.paths(lenders)

    def _sources(self, study: str) -> dict[str, str]:
        files = [name for test in self.tests(study).values() for name in test.files]
        return self._wordlists(study) | self.inputs.paths(files)

    def _words(self, study: str, paths: dict[str, str]) -> AttributeSet:
        attributes = self.config.studies[study].attributes
        return self.inputs.attributes(attributes, paths, self.config.intersectional.omit)
