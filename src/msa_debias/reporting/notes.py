"""The notes under a table, which say what made its numbers."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from msa_debias.data.mentions import Sampling
from msa_debias.reporting.results import Results

THESIS_CORPUS = "news-commentary-v15.en.gz"


def run_notes(results: Results, *, split: bool = True) -> list[str]:
    """The run's own note, then its split, corpus and what was treated."""
    data = results.data
    notes = [data.note] if data.note else []
    if not results.metrics.empty:
        notes += [_split(results)] * split
        notes += protocol_notes(results.protocol, results.unscored if split else 0)
        notes += [f"Weights are {data.dtype}."] * (data.dtype != "float32")
    if (sampling := results.sampling) is not None:
        shared = [] if results.untreated else results.attributes
        notes.append(corpus_note(data.corpus, sampling, shared))
        if results.seeds and results.with_one_seed:
            models = ", ".join(results.model_labels[one] for one in results.with_one_seed)
            notes.append(f"With seed {sampling.seed} alone: {models}.")
        if results.attributes and not shared:
            treated = (one for _, one in results.diagnostics if one not in results.untreated)
            notes.append(
                f"Treated for {', '.join(results.attributes)}: {_listed(results, treated)}."
            )
    if exchanging := [one for _, one in results.diagnostics if one in results.exchanging]:
        classes = ", ".join(results.classes)
        notes.append(f"Terms of {classes} are exchanged in {_listed(results, exchanging)}.")
    if results.has_settings_table:
        return [
            *notes,
            *["The table of settings describes each method."] * bool(results.diagnostics),
        ]
    return [*notes, *_descriptions(results), *_ranks(results)]


def _listed(results: Results, methods: Iterable[str]) -> str:
    """A sweep's rows are named once."""
    return ", ".join(dict.fromkeys(results.family_label(results.family(one)) for one in methods))


def protocol_notes(protocol: str, unscored: int) -> list[str]:
    left_out = f"Left out, as a model cannot spell them: {unscored:,} of the examples."
    return [f"Queries follow the {protocol} protocol.", *[left_out] * bool(unscored)]


def swap_notes(ungrouped: Sequence[str]) -> list[str]:
    note = (
        f"The groups in {', '.join(ungrouped)} are unknown, so a target is swapped for any other, "
        "which understates the excess."
    )
    return [note] if ungrouped else []


def corpus_note(corpus: str, sampling: Sampling, attributes: Sequence[str]) -> str:
    purpose = f" for {', '.join(attributes)}" if attributes else ""
    caveat = "" if corpus == THESIS_CORPUS else "; not the thesis's News-Commentary v15"
    return (
        f"Debiased{purpose} on the corpus {corpus} "
        f"({sampling.corpus_sentences:,} sentences{caveat}), with up to "
        f"{sampling.max_per_word:,} sentences a word, each of at most {sampling.max_words} "
        "words."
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
        if record.is_of_an_eraser:
            of_model = f"of {record.width} in {results.model_labels[model]}"
            ranks[of_model].append(f"{results.method_labels[method]} {record.rank}")
    listed = "; ".join(f"{', '.join(removed)} {of_model}" for of_model, removed in ranks.items())
    return [f"Rank removed: {listed}."] if ranks else []
