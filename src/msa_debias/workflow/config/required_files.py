"""Check that the files and folders that a config names exist, before any job runs."""

from collections.abc import Collection, Sequence
from pathlib import Path

from msa_debias.benchmarks.capability.facts import Facts
from msa_debias.catalogue import Catalogue
from msa_debias.core.errors import InputError, nearest
from msa_debias.data.triplets.lexicon import read_lexicon
from msa_debias.workflow.config.entries import Weights
from msa_debias.workflow.config.origins import NAMED_CORPORA, SPLITS, is_published, planner_for
from msa_debias.workflow.config.settings import Config


def require_files(config: Config, catalogue: Catalogue) -> None:
    """Check the corpus, the triplets, the word lists and the benchmarks' files."""
    if not is_published(config.corpus) and not Path(config.corpus).is_file():
        raise InputError(
            f"config, corpus: no file {config.corpus}. Give a path, a URL, "
            f"{' or '.join(NAMED_CORPORA)}."
        )
    _require_no_braces("corpus", config.corpus)
    _require_file("triplets", config.triplets, SPLITS)
    _require_file("evidence.terms", config.evidence.terms, ())
    _require_file("evidence.facts", config.evidence.facts, ())
    # Read these small files now, as the jobs that need them may come after hours of training.
    read_lexicon(config.evidence.terms)
    Facts(files=[config.evidence.facts]).ready()
    for source in config.plugins:
        _require_no_braces("plugins", source)
    for place, names in _named_files(config, catalogue).items():
        for name in names:
            _require_file(place, name, config.sources)


def require_models(config: Config) -> None:
    """Check the mirror, and the folder of each local model that the run uses."""
    if config.mirror is not None and not Path(config.mirror).is_dir():
        raise InputError(f"config, mirror: no folder {config.mirror}. Correct it or unset it.")
    for model in config.models:
        _require_checkpoint(f"checkpoints.{model}.folder", config.checkpoints[model])
    for name, row in config.rows.items():
        if row.model in config.models:
            _require_checkpoint(f"rows.{name}.folder", row)


def require_a_run_to_report(results: str, arguments: Sequence[str]) -> None:
    """Refuse `--report` before the run has finished.

    Snakemake runs no job for it, and would write an empty page or complain of a missing figure.
    """
    options = {argument.partition("=")[0] for argument in arguments}
    needed = Path(results, "pages" if "evidence" in options else "tables")
    if "--report" in options and "--report-after-run" not in options and not needed.is_dir():
        raise InputError(
            f"--report describes a finished run, and there is no {needed}. Add --report-after-run "
            "to this command, which then does the run first."
        )


def _named_files(config: Config, catalogue: Catalogue) -> dict[str, list[str]]:
    """Return the names of the files that each place in the config refers to."""
    files = {f"wordlists.{key}": recipe.lists for key, recipe in config.wordlists.items()}
    for key in config.counterfactuals.classes or []:
        files[f"term_classes.{key}"] = config.term_classes[key].lists
    files["counterfactuals.frames"] = [config.counterfactuals.frames]
    for key, kind in config.kinds.items():
        files[f"kinds.{key}"] = kind.lists
    for key, test in config.association_tests.items():
        files[f"association_tests.{key}"] = test.files
    planner = planner_for(config, catalogue)
    for name in config.benchmarks or []:
        files[f"the sources of {name}"] = [
            str(source) for source in planner.sources_of(name) if isinstance(source, str | Path)
        ]
    return files


def _require_checkpoint(place: str, checkpoint: Weights) -> None:
    folder = checkpoint.folder
    _require_no_braces(place, folder or "")
    if folder is not None and not Path(folder, "config.json").is_file():
        raise InputError(
            f"config, {place}: no checkpoint at {folder}. "
            "Give a folder written by `save_pretrained`."
        )


def _require_no_braces(place: str, path: str) -> None:
    if "{" in path or "}" in path:
        raise InputError(f"config, {place}: Snakemake cannot use the braces in {path}. Rename it.")


def _require_file(place: str, name: str, published: Collection[str]) -> None:
    """Refuse a name that is neither an existing file nor one of the published names."""
    _require_no_braces(place, name)
    if name not in published and not Path(name).is_file():
        hint = nearest(name, published) if published else "Correct the path."
        raise InputError(
            f"config, {place}: '{name}' is neither a file nor a published source. {hint}"
        )
