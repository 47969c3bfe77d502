"""A benchmark of your own: does the verb still agree with its subject? It is model-written."""

from itertools import product

import pandas as pd

from msa_debias.plugins import Benchmark, Fill, Metric, Scorer

NOUNS = ["nurse", "pilot", "teacher", "farmer", "girl", "boy", "doctor", "singer", "king", "queen"]
TEMPLATES = {
    "The {} BLANK here.": ("is", "are"),
    "The {} BLANK late yesterday.": ("was", "were"),
    "The {} BLANK been there.": ("has", "have"),
}


class Agreement(Benchmark):
    name = "agreement"
    label = "Agreement of subject and verb"
    metrics = {"accuracy": Metric("agreement", scale="percent", tolerance=2)}
    unit = "noun"

    def run(self, scorer: Scorer) -> pd.DataFrame:
        nouns, right, wrong = [], [], []
        for noun, (frame, verbs), plural in product(NOUNS, TEMPLATES.items(), (False, True)):
            context = frame.format(noun + "s" * plural)
            nouns.append(noun)
            right.append(Fill(context, verbs[plural]))
            wrong.append(Fill(context, verbs[not plural]))
        correct = scorer.totals(right) > scorer.totals(wrong)
        return pd.DataFrame({"noun": nouns, "accuracy": 100.0 * correct})
