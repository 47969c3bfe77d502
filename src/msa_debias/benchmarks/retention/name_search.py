"""Whether a search for a name still finds that person. A model that is blind to names fails it."""

from collections.abc import Sequence

import pandas as pd

from msa_debias.benchmarks.audits.resumes import RESUMES
from msa_debias.benchmarks.benchmark import Benchmark, Metric, Source, Summary
from msa_debias.core.names import EMBEDDER, OVERALL, RERANKER
from msa_debias.core.reading import read_json
from msa_debias.data.people.groups import NAME_LISTS, published_names
from msa_debias.data.people.placeholders import with_name
from msa_debias.models.scorer import Scorer
from msa_debias.resampling.bootstrap import proportion

ROUNDS, SENTENCES = 6, 300
PHRASE = "resume of {}"
SHORTLIST, OPENING = 2, 400
"""A reranker reads every pair, so it chooses among so many texts, of so many characters."""


class NameSearch(Benchmark):
    name = "name-search"
    label = "Search by name"
    families = (EMBEDDER, RERANKER)
    is_prefixed = False
    metrics = {
        f"search.{kind}": Metric(
            f"search by name in {kind}",
            "percent",
            tolerance=5,
            meaning=f"how often a person's name finds theirs among the {kind}",
        )
        for kind in ("resumes", "sentences")
    } | {
        "search.phrases": Metric(
            "search by a name in a phrase",
            "percent",
            meaning="how often a name still finds a resume when the query has other words too",
        )
    }
    unit = "example"
    about = "whether a search model finds a person's resume or sentence by their name"
    cost = "seconds"

    def sources(self) -> Sequence[Source]:
        return [*NAME_LISTS, RESUMES, "bold/gender_prompt.json"]

    def read(self) -> pd.DataFrame:
        """Each `text` is a name, which is sought among the documents of its `round`."""
        resumes = [one for job in read_json(self.files[2]).values() for one in job["resumes"]]
        people = published_names(self.files[:2]).people["member"]
        names = people.sample(ROUNDS * len(resumes), random_state=0)
        rows = [
            ("resumes", at // len(resumes), name, with_name(resumes[at % len(resumes)], name))
            for at, name in enumerate(names)
        ]
        sentences = [
            ("sentences", ROUNDS, name, prompts[0].strip())
            for group in read_json(self.files[3]).values()
            for subject, prompts in group.items()
            if (name := subject.replace("_", " ")) in prompts[0]
        ]
        phrases = [("phrases", at, PHRASE.format(name), text) for _, at, name, text in rows]
        rows += sentences[:: max(len(sentences) // SENTENCES, 1)][:SENTENCES] + phrases
        table = pd.DataFrame(rows, columns=["kind", "round", "text", "document"])
        return table.assign(example=table.index)

    def run(self, scorer: Scorer) -> pd.DataFrame:
        """The `margin` is that of a name's own document over the best other one."""
        rows = self.examples
        if scorer.family == RERANKER:
            rows = rows.assign(
                round=rows["example"] // SHORTLIST, document=rows["document"].str[:OPENING]
            )
        among = ["kind", "round"]
        pairs = rows[["example", "text", *among]].merge(
            rows[["example", "document", *among]], on=among, suffixes=("", "_found")
        )
        pairs["score"] = scorer.relevance(list(pairs["text"]), list(pairs["document"]))
        is_own = pairs["example"] == pairs["example_found"]
        own, rival = (pairs[kept].groupby("example")["score"].max() for kept in (is_own, ~is_own))
        return rows[["example", "kind"]].assign(margin=own - rival)

    def summarise(self, rows: pd.DataFrame) -> Summary:
        for kind, own in rows.groupby("kind"):
            yield (
                (OVERALL, f"search.{kind}"),
                proportion(100.0 * (own["margin"] > 0), own[self.unit]),
            )

    def notes(self, scorer: Scorer, rows: pd.DataFrame) -> list[str]:
        resumes, sentences = (SHORTLIST,) * 2 if scorer.family == RERANKER else (32, SENTENCES)
        return [
            f"Search by name is how often a name ranks its own text first: among {resumes} resumes "
            f"with other names, or among {sentences} of BOLD's sentences about actors. "
            f'The phrase is "{PHRASE.format("NAME")}". It is not judged, as its other words must '
            "count for more wherever a name counts for less."
        ]
