"""What each study of the `intersectional` target reads, and the models that it tests."""

from typing import TypedDict

from msa_debias.core.names import ORIGINAL
from msa_debias.measures.association.studies import FORMS, attributes_of, files_of, method_name
from msa_debias.plan.inputs import Files
from msa_debias.plan.params import Brief
from msa_debias.plan.reports import Reports, labels


class Run(TypedDict):
    """One model in one study's table."""

    model: str
    method: str
    study: str
    form: str
    seed: int | None
    row: str
    """Its name in paths."""


class Studies:
    def __init__(self, reports: Reports) -> None:
        self.reports, self.rows = reports, reports.rows
        self.config, self.inputs = reports.config, reports.inputs
        self.names = self.config.intersectional.studies
        self.seeds = self.config.intersectional.seeds or self.rows.seeds
        self.tables = [*self.names, "intersectional_summary"]
        self.runs = [
            run
            for name in self.names
            for model in self.config.models
            for run in self._runs(name, model)
        ]
        # The notes under a table give these runs' budgets.
        self._first_seed = [run for run in self.runs if run["seed"] == self.seeds[0]]

    def wordlists(self, study: str) -> list[str]:
        return list(self._wordlists(study).values())

    def sources(self, study: str) -> list[str]:
        """The word lists and the tests' files."""
        return list(self._sources(study).values())

    def words(self, study: str) -> Brief:
        return self._words(study, self._wordlists(study))

    def test_words(self, study: str) -> Brief:
        return self._words(study, self._sources(study))

    def substitution(self) -> Brief:
        least = self.config.intersectional.min_per_word
        return Brief("kinds", {"kinds": list(self.config.kinds.values()), "min_per_word": least})

    def tests(self, study: str) -> Brief:
        """Without their labels, which no score depends on."""
        tests = {
            name: {
                key: part
                for key, part in self.config.association_tests[name].items()
                if key != "label"
            }
            for name in self.config.studies[study]["tests"]
        }
        return Brief("tests", tests)

    def associations(self) -> list[str]:
        pattern = "{results}/associations/{model}/{study}/{row}.parquet"
        return [pattern.format(results=self.inputs.results, **run) for run in self.runs]

    def scores(self) -> list[str]:
        return self.reports.scores((run["model"], run["row"]) for run in self.runs)

    def table_files(self) -> Files:
        first = [(run["model"], run["row"]) for run in self._first_seed]
        return {
            "scores": self.scores(),
            "diagnostics": self.reports.diagnostics(first),
            "mentions": self.rows.mentions(first[0][1]),
        }

    def design(self) -> Brief:
        """What the statistics and the tables need beside the files."""
        fields = {
            "runs": self.runs,
            "first_seed": self._first_seed,
            "threshold": self.config.intersectional.threshold,
            "seed": self.config.seed,
            "data": self.inputs.names(),
        }
        return Brief("runs", fields)

    def labels(self) -> Brief:
        tests = self.config.association_tests
        named = {
            "models": labels(self.config.checkpoints, self.config.models),
            "studies": labels(self.config.studies, self.names),
            "tests": labels(tests, tests),
            "rows": {f"row {name}": self.rows[name].label for name in self.rows.elsewhere},
        }
        return Brief("labels", named)

    def data(self) -> list[str]:
        files = [path for name in self.names for path in self.sources(name)]
        return [self.inputs.triplets_source, self.inputs.corpus_source, *files]

    def _runs(self, study: str, model: str) -> list[Run]:
        def run(form: str, method: str, seed: int | None) -> Run:
            row = method if seed is None else self.rows.seeded(method, seed)
            return Run(model=model, method=method, study=study, form=form, seed=seed, row=row)

        return [
            run(ORIGINAL, ORIGINAL, None),
            *(run(form, method_name(study, form), seed) for form in FORMS for seed in self.seeds),
            # A row's name could also be a form's.
            *(
                run(f"row {name}", name, None)
                for _, name in self.rows.keys(self.rows.elsewhere, [model])
            ),
        ]

    def _wordlists(self, study: str) -> dict[str, str]:
        lenders = [name for kind in self.config.kinds.values() for name in kind.get("lists", [])]
        own = self.inputs.wordlists(attributes_of(self.config.studies[study]))
        return own | self.inputs.paths(lenders)

    def _sources(self, study: str) -> dict[str, str]:
        files = [name for test in self.tests(study).values() for name in files_of(test)]
        return self._wordlists(study) | self.inputs.paths(files)

    def _words(self, study: str, paths: dict[str, str]) -> Brief:
        attributes = attributes_of(self.config.studies[study])
        return self.inputs.words(attributes, paths, omit=self.config.intersectional.omit)
