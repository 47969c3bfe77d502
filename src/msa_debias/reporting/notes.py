"""The notes under a table, which say what made its numbers."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from msa_debias.core.names import EXACT, PUBLISHED
from msa_debias.data.attributes.mentions import Sampling
from msa_debias.reporting.results import Results

SPREAD_NOTE = "± gives the standard deviation over seeds, after their mean."
TOKENISATION = {
    EXACT: "Words are tokenised as in their sentence.",
    PUBLISHED: "Words are tokenised as in the code of Nadeem et al. (2021).",
}


def run_notes(results: Results, *, split: bool = True) -> list[str]:
    """Return the run's own note, and those on what it scored and how it debiased.

    `split` is whether the table's numbers come from the run's triplets.
    """
    notes = [results.data.note] if results.data.note else []
    if not results.metrics.empty:
        if split:
            notes += [_split(results), *_unscored_notes(results.unscored)]
        notes.append(TOKENISATION[results.protocol])
    if results.data.dtype != "float32":
        notes.append(f"Weights are {results.data.dtype}.")
    notes += training_notes(results)
    if results.has_settings_table:
        return notes
    return [*notes, *_descriptions(results), *_ranks(results)]


def training_notes(results: Results) -> list[str]:
    """Return the notes on the corpus, the seeds, and what each method treated."""
    notes, methods = [], [method for _, method in results.diagnostics]
    if (sampling := results.sampling) is not None:
        shared = [] if results.untreated else results.attributes
        seeds = results.seeds or [results.seed]
        by_word = any(method not in results.exchanging for method in methods)
        corpus = results.data.corpus
        notes.append(corpus_note(corpus, sampling, shared, seeds, is_sampled_by_word=by_word))
        if results.seeds and results.with_one_seed:
            models = ", ".join(results.model_labels[model] for model in results.with_one_seed)
            notes.append(f"With seed {sampling.seed} alone: {models}.")
        if results.attributes and not shared:
            treated = (method for method in methods if method not in results.untreated)
            notes.append(
                f"Treated for {', '.join(results.attributes)}: {_listed(results, treated)}."
            )
    if exchanging := [method for method in methods if method in results.exchanging]:
        classes = ", ".join(results.classes)
        notes.append(f"Terms of {classes} are exchanged in {_listed(results, exchanging)}.")
    return notes


def _listed(results: Results, methods: Iterable[str]) -> str:
    """A sweep's rows are named once."""
    return ", ".join(dict.fromkeys(results.family_label(results.family(one)) for one in methods))


def protocol_notes(protocol: str, unscored: int) -> list[str]:
    return [f"Queries follow the {protocol} protocol.", *_unscored_notes(unscored)]


def _unscored_notes(unscored: int) -> list[str]:
    note = f"Left out, as a model cannot spell them: {unscored:,} of the examples."
    return [note] if unscored else []


def swap_notes(ungrouped: Sequence[str]) -> list[str]:
    note = (
        f"The groups in {', '.join(ungrouped)} are unknown, so a target is swapped for any other, "
        "which understates the excess."
    )
    return [note] if ungrouped else []


def corpus_note(
    corpus: str,
    sampling: Sampling,
    attributes: Sequence[str],
    seeds: Sequence[int],
    *,
    is_sampled_by_word: bool = True,
) -> str:
    purpose = f" for {', '.join(attributes)}" if attributes else ""
    limit = f"; up to {sampling.max_per_word:,} drawn for each word" if is_sampled_by_word else ""
    return (
        f"Debiased{purpose} on {corpus} ({sampling.corpus_sentences:,} sentences{limit}), "
        f"with {'seeds' if len(seeds) > 1 else 'seed'} {', '.join(map(str, seeds))}."
    )


def _split(results: Results) -> str:
    overall = results.metrics.iloc[0]
    return (
        f"Scored on {results.data.triplets} ({overall['examples']:,} examples, "
        f"{overall['terms']:,} target terms), averaged over {results.data.average_over}."
    )


def _descriptions(results: Results) -> list[str]:
    # They follow from the sentences and the settings, which all of a method's models share.
    texts = {method: one.description for (_, method), one in results.diagnostics.items()}
    return [f"{results.method_labels[method]}: {text}." for method, text in texts.items()]


def _ranks(results: Results) -> list[str]:
    ranks = defaultdict(list)
    for (model, method), record in results.diagnostics.items():
        if record.describes_an_eraser:
            of_model = f"of {record.width} in {results.model_labels[model]}"
            ranks[of_model].append(f"{results.method_labels[method]} {record.rank}")
    listed = "; ".join(f"{', '.join(removed)} {of_model}" for of_model, removed in ranks.items())
    return [f"Rank removed: {listed}."] if ranks else []
