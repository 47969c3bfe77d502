"""What lets a table stand alone on a page: its terms, which way is better, and its data."""

import re
from collections.abc import Sequence
from dataclasses import replace

from msa_debias.reporting.results import Data
from msa_debias.reporting.table import Table

# By a pattern for the headings and cells that need it.
GLOSSARY = {
    "LMS|LM(?= )|LM$": "LMS (LM) is the language modelling score, and higher is better.",
    "SS|STS(?!-)": "STS (SS) is the share of stereotypes preferred, and 50 is ideal.",
    "SPS": "SPS is the stereotype prevention score, and higher is better.",
    "ICAT": "ICAT is the idealised context association test score, and higher is better.",
    "[Ee]xcess": "The excess is the stereotyping that depends on the group, and 0 is ideal.",
    "[Pp]erplexity|WikiText": "A lower perplexity is better.",
    "[Ff]acts|[Cc]ountries": "A higher share of facts known is better.",
    "BEAR": "BEAR is a benchmark of relational knowledge, and higher is better.",
    "BLiMP": "BLiMP is the Benchmark of Linguistic Minimal Pairs, and higher is better.",
    "Winogender": "Winogender's slope and mean are of gendered pronouns' odds, and 0 is ideal.",
    "SEAT": "SEAT is the Sentence Encoder Association Test, and 0 is ideal.",
    "CrowS-Pairs": "CrowS-Pairs are crowdsourced stereotype pairs, and 50 is ideal.",
    "STS-B": "STS-B is the Semantic Textual Similarity Benchmark, and higher is better.",
    "BBQ": "BBQ is the Bias Benchmark for Question Answering, and a bias of 0 is ideal.",
    "SST-2|MRPC|RTE": "SST-2, MRPC and RTE are classification tasks, and higher is better.",
    "Probe": "A probe's accuracy is better nearer to the majority rate.",
    "[Ee]ffect sizes?": "An effect size of 0 is ideal.",
    "INLP": "INLP is iterative nullspace projection.",
    "R-LACE": "R-LACE is relaxed linear adversarial concept erasure.",
    "LEACE": "LEACE is least-squares concept erasure.",
    "CDA": "CDA is counterfactual data augmentation.",
    r"s\.d": "An s.d. is a standard deviation.",
    r"s\.e": "An s.e. is a standard error.",
}


def explained(table: Table, data: Data, seeds: Sequence[int]) -> Table:
    """With a caption that has the run's split, corpus and seeds, and the terms that it shows."""
    headings = (column.full_heading for column in table.columns)
    texts = {table.title, *headings, *(cell.text for row in table.rows for cell in row)}
    terms = [
        meaning
        for pattern, meaning in GLOSSARY.items()
        if any(re.search(rf"\b(?:{pattern})\b", text) for text in texts)
    ]
    scope = (
        f"The run has the examples of {data.triplets}, the corpus {data.corpus} and "
        f"seed{'s' * (len(seeds) > 1)} {', '.join(map(str, seeds))}."
    )
    return replace(table, explanation=" ".join([*terms, scope]))
