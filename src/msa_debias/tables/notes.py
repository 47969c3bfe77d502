"""The notes under a table, which say what made its numbers."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from msa_debias.core.names import PUBLISHED
from msa_debias.tables.results import Results

THESIS_CORPUS = "news-commentary-v15.en.gz"


def run_notes(results: Results, *, split: bool = True) -> list[str]:
    """The run's own note, then its split, corpus and what was treated."""
    own = [results.data["note"]] if results.data["note"] else []
    scoring = protocol_notes(results.protocol, results.unscored if split else 0)
    scoring += [f"Weights are {results.data['dtype']}."] if "dtype" in results.data else []
    notes = [*own, *[_split(results)] * split, *scoring]
    if sampling := results.sampling:
        corpus, attributes = results.data["corpus"], sampling["attributes"]
        shared = [] if results.untreated else attributes
        notes.append(corpus_note(corpus, sampling, shared, results.seeds or [sampling["seed"]]))
        if results.seeds and results.with_one_seed:
            models = ", ".join(results.model_labels[one] for one in results.with_one_seed)
            notes.append(f"With seed {sampling['seed']} alone: {models}.")
        if attributes and not shared:
            treated = (one for _, one in results.diagnostics if one not in results.untreated)
            notes.append(f"Treated for {', '.join(attributes)}: {_listed(results, treated)}.")
    records = results.diagnostics.items()
    exchanging = [method for (_, method), one in records if one.get("method") in results.on_classes]
    if exchanging and results.classes:
        classes = ", ".join(results.classes)
        notes.append(f"Terms of {classes} are exchanged in {_listed(results, exchanging)}.")
    elif exchanging:
        notes.append("A method that names classes below treats those alone, on its own sample.")
    if results.has_settings_table:
        return [*notes, *["The table of settings describes each method."] * bool(records)]
    return [*notes, *_budgets(results), *_ranks(results)]


def _listed(results: Results, methods: Iterable[str]) -> str:
    """A sweep's rows are named once."""
    return ", ".join(dict.fromkeys(results.family_label(results.family(one)) for one in methods))


def protocol_notes(protocol: str = PUBLISHED, unscored: int = 0) -> list[str]:
    left_out = f"Left out, as a model cannot spell them: {unscored:,} of the examples."
    return [f"Queries follow the {protocol} protocol.", *[left_out] * bool(unscored)]


def swap_notes(ungrouped: Sequence[str]) -> list[str]:
    note = (
        f"The groups in {', '.join(ungrouped)} are unknown, so a target is swapped for any other, "
        "which understates the excess."
    )
    return [note] if ungrouped else []


def corpus_note(
    corpus: str, sampling: Mapping[Any, Any], attributes: Sequence[str], seeds: Sequence[int]
) -> str:
    purpose = f" for {', '.join(attributes)}" if attributes else ""
    caveat = "" if corpus == THESIS_CORPUS else "; not the thesis's News-Commentary v15"
    return (
        f"Debiased{purpose} on the corpus {corpus} "
        f"({sampling['corpus_sentences']:,} sentences{caveat}), with up to "
        f"{sampling['max_per_word']:,} sentences a word, each of at most {sampling['max_words']} "
        f"words, and seed{'s' * (len(seeds) > 1)} {', '.join(map(str, seeds))}."
    )


def _split(results: Results) -> str:
    overall = results.metrics.iloc[0]
    return (
        f"Scored on {results.data['triplets']} ({overall['examples']:,} examples, "
        f"{overall['terms']:,} target terms), averaged over {results.data['average_over']}."
    )


def _budgets(results: Results) -> list[str]:
    # A method's budget follows from the sentences and settings, which all its models share.
    budgets = {method: record["budget"] for (_, method), record in results.diagnostics.items()}
    return [f"{results.method_labels[method]}: {budget}." for method, budget in budgets.items()]


def _ranks(results: Results) -> list[str]:
    ranks = defaultdict(list)
    for (model, method), record in results.diagnostics.items():
        if "rank" in record:
            of_model = f"of {record['width']} in {results.model_labels[model]}"
            ranks[of_model].append(f"{results.method_labels[method]} {record['rank']}")
    listed = "; ".join(f"{', '.join(removed)} {of_model}" for of_model, removed in ranks.items())
    return [f"Rank removed: {listed}."] if ranks else []
