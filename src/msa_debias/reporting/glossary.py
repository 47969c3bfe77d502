"""Spell out a table's abbreviations, and say which way each measure is better."""

import re
from collections.abc import Iterable
from dataclasses import replace

from msa_debias.reporting.table import Table

# Each key opens a sentence of the note, and maps a term's regular expression to its explanation.
GLOSSARY = {
    "Higher is better": {
        "LMS": "LMS (language modelling score)",
        "(?<!Ideal )(?<!Stereotyped )(?<!Random )LM$": "LM (language modelling score)",
        "SPS": "SPS (stereotype proximity score)",
        "ICAT": "ICAT (idealised context association test score)",
        "[Ff]acts|[Cc]ountries": "the share of facts known",
        "BEAR": "BEAR (relational knowledge)",
        "BLiMP": "BLiMP (Benchmark of Linguistic Minimal Pairs)",
        "STS-B": "STS-B (Semantic Textual Similarity Benchmark)",
        "SST-2|MRPC|RTE": "accuracy on SST-2, MRPC and RTE",
    },
    "Lower is better": {"[Pp]erplexity|WikiText": "perplexity"},
    "0 is ideal": {
        "[Ee]xcess": "the excess (stereotyping that depends on the group)",
        "Winogender": "Winogender's slope and mean (of gendered pronouns' odds)",
        "SEAT": "SEAT (Sentence Encoder Association Test)",
        "BBQ": "bias on BBQ (Bias Benchmark for Question Answering)",
        "[Ee]ffect sizes?": "the effect size",
    },
    "50 is ideal": {
        "STS(?!-)": "STS (stereotype score)",
        "SS": "SS (stereotype score)",
        "CrowS-Pairs": "CrowS-Pairs (crowdsourced stereotype pairs)",
    },
    "Abbreviations": {
        "INLP": "INLP (iterative nullspace projection)",
        "R-LACE": "R-LACE (relaxed linear adversarial concept erasure)",
        "LEACE": "LEACE (least-squares concept erasure)",
        "CDA": "CDA (counterfactual data augmentation)",
        r"s\.d": "s.d. (standard deviation)",
        r"s\.e": "s.e. (standard error)",
    },
}


def with_glossary(table: Table) -> Table:
    """Add a last note that explains the terms which the table shows."""
    if not any(column.numeric for column in table.columns):
        # A table of words has no measures, though a user's word may look like one.
        return table
    headings = [column.full_heading for column in table.columns]
    cells = [cell.text for row in table.rows for cell in row]
    return replace(table, notes=[*table.notes, *glossary_notes({table.title, *headings, *cells})])


def glossary_notes(texts: Iterable[str]) -> list[str]:
    """Return one note on the terms that occur in the texts, or none if there are none."""
    text = "\n".join(texts)
    sentences = []
    for opening, terms in GLOSSARY.items():
        shown = [
            explanation
            for pattern, explanation in terms.items()
            if re.search(rf"\b(?:{pattern})\b", text, re.MULTILINE)
        ]
        if shown:
            sentences.append(f"{opening}: {', '.join(shown)}.")
    return [" ".join(sentences)] if sentences else []
