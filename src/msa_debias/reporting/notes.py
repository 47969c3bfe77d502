"""The notes under a table, which say how its numbers were obtained."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from msa_debias.core.names import EXACT, PUBLISHED
from msa_debias.data.attributes.mentions import Sampling
from msa_debias.evaluation.intervals import Estimates
from msa_debias.reporting.results import Results
from msa_debias.resampling.bootstrap import RESAMPLES
from msa_debias.resampling.interval import LEVEL

SPREAD_NOTE = "± gives the standard deviation over seeds, after their mean."
TOKENISATION = {
    EXACT: "Words are tokenised as in their sentence.",
    PUBLISHED: "Words are tokenised as in the code of Nadeem et al. (2021).",
}


def run_notes(results: Results, *, on_triplets: bool = True) -> list[str]:
    """Return the user's note, and the notes on what the run scored and how it debiased.

    `on_triplets` is whether the table's numbers come from the run's triplets.
    """
    notes = user_notes(results.data.note)
    if not results.metrics.empty:
        if on_triplets:
            notes += [_triplets_note(results), *_unscored_notes(results.unscored)]
        notes.append(TOKENISATION[results.protocol])
    if results.data.dtype != "float32":
        notes.append(f"Weights are {results.data.dtype}.")
    notes += training_notes(results)
    if results.has_settings_table:
        return notes
    return [*notes, *_descriptions(results), *_ranks(results)]


def user_notes(note: str | None) -> list[str]:
    """Return the config's `note` in a list, which is empty if there is none."""
    return [note] if note else []


def interval_notes(estimates: Estimates, units: str = "target terms") -> list[str]:
    """Return the notes that explain the intervals, given what was resampled."""
    note = (
        f"Brackets hold {LEVEL:.0%} intervals over the {units}: from exact limits for a "
        f"share, and otherwise from {RESAMPLES:,} resamples. "
        "Those of a change are paired with the original."
    )
    return [note, *seed_notes(estimates)]


def seed_notes(estimates: Estimates) -> list[str]:
    """Return the note on means over seeds, if there are several."""
    note = (
        f"Repeated rows are means over {estimates.seeds} seeds. Intervals include the "
        "variation between them; ranks and settings are those of one."
    )
    return [note] if estimates.seeds > 1 else []


def training_notes(results: Results) -> list[str]:
    """Return the notes on the corpus, the seeds, and the attributes that each method debiased."""
    notes = []
    methods = [method for _, method in results.diagnostics]
    sampling = results.sampling
    if sampling is not None:
        # The attributes go into the corpus's note only if every method was fitted on them.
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
                f"Treated for {', '.join(results.attributes)}: {_method_names(results, treated)}."
            )
    if exchanging := [method for method in methods if method in results.exchanging]:
        classes = ", ".join(results.classes)
        notes.append(f"Terms of {classes} are exchanged in {_method_names(results, exchanging)}.")
    return notes


def _method_names(results: Results, methods: Iterable[str]) -> str:
    """Join the methods' labels. All rows of a sweep count as one method."""
    labels = (results.base_method_label(results.base_method(method)) for method in methods)
    return ", ".join(dict.fromkeys(labels))


def protocol_notes(protocol: str, unscored: int) -> list[str]:
    """Return the notes on how a model was queried, and on the examples that it had to skip."""
    return [f"Queries follow the {protocol} protocol.", *_unscored_notes(unscored)]


def _unscored_notes(unscored: int) -> list[str]:
    note = f"Left out, as a model cannot spell them: {unscored:,} of the examples."
    return [note] if unscored else []


def swap_notes(ungrouped: Sequence[str]) -> list[str]:
    """Return the note on the domains whose targets have no known groups, if there are any."""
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
    """Say on which corpus, for which attributes and with which seeds the methods were fitted."""
    purpose = f" for {', '.join(attributes)}" if attributes else ""
    limit = f"; up to {sampling.max_per_word:,} drawn for each word" if is_sampled_by_word else ""
    return (
        f"Debiased{purpose} on {corpus} ({sampling.corpus_sentences:,} sentences{limit}), "
        f"with {'seeds' if len(seeds) > 1 else 'seed'} {', '.join(map(str, seeds))}."
    )


def _triplets_note(results: Results) -> str:
    overall = results.metrics.iloc[0]
    return (
        f"Scored on {results.data.triplets} ({overall['examples']:,} examples, "
        f"{overall['terms']:,} target terms), averaged over {results.data.average_over}."
    )


def _descriptions(results: Results) -> list[str]:
    """Return a note on each method's settings. All models share them, so any one's will do."""
    texts = {method: record.description for (_, method), record in results.diagnostics.items()}
    return [f"{results.method_labels[method]}: {text}." for method, text in texts.items()]


def _ranks(results: Results) -> list[str]:
    """Return the note on how many directions each eraser removed, if there is an eraser."""
    ranks = defaultdict(list)
    for (model, method), record in results.diagnostics.items():
        if record.describes_an_eraser:
            width = f"of {record.width} in {results.model_labels[model]}"
            ranks[width].append(f"{results.method_labels[method]} {record.rank}")
    listed = "; ".join(f"{', '.join(removed)} {width}" for width, removed in ranks.items())
    return [f"Rank removed: {listed}."] if ranks else []
