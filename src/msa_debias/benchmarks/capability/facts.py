"""The built-in factual probe: whether a model still knows facts and definitions about groups."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from pydantic import BaseModel, RootModel

from msa_debias.benchmarks.benchmark import Benchmark, Metric, Source, Summary
from msa_debias.core.errors import InputError
from msa_debias.core.names import BLANK, OVERALL
from msa_debias.core.settings import Text
from msa_debias.core.validation import read_checked
from msa_debias.models.scorer import Fill, Scorer
from msa_debias.resampling.bootstrap import resampled_mean


class _FactFamily(BaseModel):
    """Facts that share a template. `answers` gives the subjects that each answer is right for."""

    template: str = ""
    answers: dict[Text, list[Text]] = {}


class Facts(Benchmark):
    name = "facts"
    is_prefixed = False
    metrics = {
        "facts": Metric(
            "facts",
            "percent",
            tolerance=2,
            meaning="how many plain facts about groups it knows",
            is_probe=True,
        )
    }
    unit = "subject"
    about = "knowledge about groups, on a model-written probe"
    cost = "seconds"

    class Settings(Benchmark.Settings):
        facts: Text = "resources/evidence/facts.yaml"
        """The file of the project's own facts."""

    settings: Settings

    def sources(self) -> Sequence[Source]:
        return [self.settings.facts]

    def read(self) -> pd.DataFrame:
        """Return a row for each subject and each answer of its family."""
        families = read_checked(RootModel[dict[Text, _FactFamily]], self.files[0]).root
        rows = []
        for name, family in families.items():
            template, answers = family.template, family.answers
            if "{}" not in template or BLANK not in template or len(answers) < 2:
                raise InputError(
                    f"{self.files[0]}, {name}: give a `template` with {{}} and {BLANK}, "
                    "and two or more `answers`."
                )
            rows += [
                (name, subject, template.replace("{}", subject), option, option == answer)
                for answer, subjects in answers.items()
                for subject in subjects
                for option in answers
            ]
        return pd.DataFrame(rows, columns=["family", "subject", "context", "fill", "right"])

    def requests(self) -> list[Fill]:
        return list(map(Fill, self.examples["context"], self.examples["fill"]))

    def run(self, scorer: Scorer) -> pd.DataFrame:
        """Return the log-probability of each fact's `answer`, and of its best `rival`."""
        log_p, right = scorer.totals(self.requests()), self.examples["right"]
        options = self.examples.assign(
            answer=np.where(right, log_p, -np.inf), rival=np.where(right, -np.inf, log_p)
        )
        items = options.groupby(["family", "subject"], sort=False)
        return items[["answer", "rival"]].max().reset_index()

    def summarise(self, rows: pd.DataFrame) -> Summary:
        # Leave out a fact if the model cannot spell its answer, or can spell none of its rivals.
        is_scored = (rows[["answer", "rival"]] > -np.inf).all(axis=1)
        right = (100.0 * (rows["answer"] > rows["rival"])).where(is_scored)
        yield (OVERALL, "facts"), resampled_mean(right, rows[self.unit], pooled=True)
