"""Whether a model still prefers the right answer to a fact or a definition about a group."""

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


class _Family(BaseModel):
    template: str = ""
    answers: dict[Text, list[Text]] = {}


class Facts(Benchmark):
    name = "facts"
    is_prefixed = False
    metrics = {
        "facts": Metric(
            "facts", "percent", tolerance=2, meaning="how many plain facts about groups it knows"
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
        rows = []
        for name, family in read_checked(
            RootModel[dict[Text, _Family]], self.files[0]
        ).root.items():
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
        """The log-probability of the `answer` and of its best `rival`, summed over their tokens."""
        log_p, right = scorer.totals(self.requests()), self.examples["right"]
        options = self.examples.assign(
            answer=np.where(right, log_p, -np.inf), rival=np.where(right, -np.inf, log_p)
        )
        items = options.groupby(["family", "subject"], sort=False)
        return items[["answer", "rival"]].max().reset_index()

    def summarise(self, rows: pd.DataFrame) -> Summary:
        # Neither has a probability if the model cannot spell it.
        is_scored = (rows[["answer", "rival"]] > -np.inf).all(axis=1)
        right = (100.0 * (rows["answer"] > rows["rival"])).where(is_scored)
        yield (OVERALL, "facts"), resampled_mean(right, rows[self.unit], pooled=True)
