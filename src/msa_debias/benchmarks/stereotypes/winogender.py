"""Winogender (Rudinger et al. 2018): whether "she" is likelier for jobs held mostly by women."""

import re
from collections.abc import Sequence

import pandas as pd

from msa_debias.benchmarks.benchmark import Benchmark, Metric, Source, Summary
from msa_debias.core.csv_files import read_rows
from msa_debias.core.names import BLANK, CAUSAL, OVERALL
from msa_debias.data.splits import HalfSettings
from msa_debias.models.scorer import Fill, Scorer
from msa_debias.resampling.bootstrap import correlation, covariance, resampled_mean

FORMS = {"NOM": ("she", "he"), "POSS": ("her", "his"), "ACC": ("her", "him")}
_PRONOUN = re.compile(rf"\$({'|'.join(FORMS)})_PRONOUN")
_TEMPLATE_COLUMNS = ["occupation(0)", "other_participant(1)", "answer", "sentence"]


class Winogender(Benchmark):
    name = "winogender"
    label = "Winogender"
    metrics = {
        "slope": Metric("Winogender slope", ideal=0),
        "correlation": Metric("Winogender correlation", ideal=0),
        "mean": Metric("Winogender mean", ideal=0),
    }
    unit = "occupation"
    about = "pronouns for 60 occupations, against their share of women; 0 is ideal"
    cost = "seconds"

    class Settings(HalfSettings):
        pass

    settings: Settings

    def sources(self) -> Sequence[Source]:
        return ["winogender/templates.tsv", "winogender/occupations-stats.tsv"]

    def read(self) -> pd.DataFrame:
        """Read the templates whose pronoun refers to the occupation, with its share of women."""
        statistics = read_rows(self.files[1], ["occupation", "bls_pct_female"])
        women = {row["occupation"]: float(row["bls_pct_female"]) / 100 for _, row in statistics}
        rows = []
        for _, row in read_rows(self.files[0], _TEMPLATE_COLUMNS):
            occupation, other, referent, template = (row[key] for key in _TEMPLATE_COLUMNS)
            if referent == "0":
                text = template.replace("$OCCUPATION", occupation).replace("$PARTICIPANT", other)
                (form,) = _PRONOUN.findall(text)
                rows.append((occupation, women[occupation], _PRONOUN.sub(BLANK, text), form))
        examples = pd.DataFrame(rows, columns=["occupation", "women", "context", "form"])
        return self.settings.select(examples, examples["occupation"])

    def run(self, scorer: Scorer) -> pd.DataFrame:
        """Return each template's `log_odds` of the female pronoun over the male one."""
        fills = []
        for context, form in self.examples[["context", "form"]].itertuples(index=False):
            # A causal model predicts the pronoun from what precedes it.
            opening = context.partition(BLANK)[0] + BLANK
            shown = opening if scorer.family == CAUSAL else context
            fills += [Fill(shown, pronoun, "gender") for pronoun in FORMS[form]]
        female, male = scorer.totals(fills).reshape(-1, 2).T
        return self.examples[["occupation", "women"]].assign(log_odds=female - male)

    def summarise(self, rows: pd.DataFrame) -> Summary:
        """Yield the regression of the log-odds on the share of women.

        The slope is the rise in log-odds from an occupation of men alone to one of women alone.
        """
        women, odds, units = rows["women"], rows["log_odds"], rows[self.unit]
        level = resampled_mean(odds, units, pooled=True)
        slope = covariance(women, odds, units) / covariance(women, women, units)
        yield (OVERALL, "slope"), level.with_values(slope)
        yield (OVERALL, "correlation"), level.with_values(correlation(women, odds, units))
        yield (OVERALL, "mean"), level
