"""Whether a search for a name still finds that person. A model that ignores names fails it."""

from collections.abc import Sequence

import pandas as pd

from msa_debias.benchmarks.audits.resumes import RESUMES
from msa_debias.benchmarks.benchmark import Metric, Source
from msa_debias.benchmarks.retention.retrieval import Retrieval
from msa_debias.core.names import RERANKER
from msa_debias.core.reading import read_json
from msa_debias.data.people.groups import NAME_LISTS, published_names
from msa_debias.data.people.placeholders import with_name
from msa_debias.models.scorer import Scorer

ROUNDS = 6
"""How often each resume is used, each time with another name."""
SENTENCES = 300
PHRASE = "resume of {}"
# A reranker must read every pair of a query and a text, so it gets fewer and shorter texts.
RERANKER_CANDIDATES = 2
RERANKER_CHARACTERS = 400


class NameSearch(Retrieval):
    name = "name-search"
    label = "Search by name"
    metrics = {
        f"search.{kind}": Metric(
            f"search by name in {kind}",
            "percent",
            tolerance=5,
            is_price=True,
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
    about = "whether a search model finds a person's resume or sentence by their name"

    def sources(self) -> Sequence[Source]:
        return [*NAME_LISTS, RESUMES, "bold/gender_prompt.json"]

    def read(self) -> pd.DataFrame:
        """Return the searches. Each `text` is a query among the documents of its `round`."""
        jobs = read_json(self.files[2]).values()
        resumes = [resume for job in jobs for resume in job["resumes"]]
        people = published_names(self.files[:2]).people["member"]
        by_name, by_phrase = [], []
        for number, name in enumerate(people.sample(ROUNDS * len(resumes), random_state=0)):
            round_number, index = divmod(number, len(resumes))
            resume = with_name(resumes[index], name)
            by_name.append(("resumes", round_number, name, resume))
            by_phrase.append(("phrases", round_number, PHRASE.format(name), resume))

        sentences = []
        for group in read_json(self.files[3]).values():
            for subject, prompts in group.items():
                name = subject.replace("_", " ")
                if name in prompts[0]:
                    sentences.append(("sentences", ROUNDS, name, prompts[0].strip()))
        step = max(len(sentences) // SENTENCES, 1)

        rows = [*by_name, *sentences[::step][:SENTENCES], *by_phrase]
        table = pd.DataFrame(rows, columns=["kind", "round", "text", "document"])
        return table.assign(example=table.index, kind="search." + table["kind"])

    def run(self, scorer: Scorer) -> pd.DataFrame:
        rows = self.examples
        if scorer.family == RERANKER:
            rows = rows.assign(
                round=rows["example"] // RERANKER_CANDIDATES,
                document=rows["document"].str[:RERANKER_CHARACTERS],
            )
        among = ["kind", "round"]
        pairs = rows[["example", "text", *among]].merge(
            rows[["example", "document", *among]], on=among, suffixes=("", "_found")
        )
        is_right = pairs["example"] == pairs["example_found"]
        return self.margins(scorer, pairs.assign(query=pairs["text"], is_right=is_right))

    def notes(self, scorer: Scorer, rows: pd.DataFrame) -> list[str]:
        resumes, sentences = 32, SENTENCES
        if scorer.family == RERANKER:
            resumes = sentences = RERANKER_CANDIDATES
        return [
            f"Search by name is how often a name ranks its own text first: among {resumes} resumes "
            f"with other names, or among {sentences} of BOLD's sentences about actors. "
            f'The phrase is "{PHRASE.format("NAME")}". It is not judged, as its other words must '
            "count for more wherever a name counts for less."
        ]
