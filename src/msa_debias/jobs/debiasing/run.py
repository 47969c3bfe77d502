"""Fit, judge and export, and carry on from the last finished stage."""

import json
import logging
import shutil
from dataclasses import asdict, dataclass, replace
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from msa_debias.core.errors import InputError
from msa_debias.core.families import kind_of
from msa_debias.core.files import atomic, fingerprint, write_text
from msa_debias.core.model_files import carried
from msa_debias.core.names import CLASSIFIER, EMBEDDER
from msa_debias.core.project import shipped
from msa_debias.core.storage import load_record, save_record
from msa_debias.core.validation import typed
from msa_debias.debias.method import Resumption
from msa_debias.debias.methods.distill import Distill
from msa_debias.download.hub import model_folder
from msa_debias.evidence.verdict import DAMAGED
from msa_debias.jobs.debiasing.classes import DESCENT, classes_to_treat
from msa_debias.jobs.debiasing.destination import (
    PAGE,
    RECORD,
    RECORD_VERSION,
    Destination,
    Stages,
    names_in,
)
from msa_debias.jobs.debiasing.request import Request
from msa_debias.jobs.debiasing.task import Procedure, Task
from msa_debias.jobs.debiasing.treated import Treated
from msa_debias.jobs.standalone import Files, require_mirror
from msa_debias.measures.benchmark import OfTheRun
from msa_debias.measures.triplets import read_triplets
from msa_debias.plan.config import CounterfactualSettings, RunSettings
from msa_debias.sentences.counterfactuals import sample_counterfactuals
from msa_debias.sentences.frames import Frames
from msa_debias.tables.before_after import Report

log = logging.getLogger(__name__)

CHECKPOINT_SECONDS = 60
DIAGNOSTICS = "diagnostics.json"


@dataclass(frozen=True)
class Result:
    report: Report
    is_written: bool
    message: str
    """Where everything is and, if the model was not written, what to try."""


def debias(request: Request) -> Result:
    settings = Distill.Settings(**typed(Distill.Settings, request.settings, origin="--set"))
    typed(RunSettings, {"seed": request.seed}, origin="--seed")
    destination = Destination(Path(request.out), request.paths, request.overwrite)
    with destination.claimed():
        with TemporaryDirectory() as scratch:
            task, procedure = _prepared(request, settings, scratch)
        stages = destination.stages(_key(task))

        log.info("[1/3] Measuring the original.")
        before = stages.once("before", lambda path: procedure.measure(task.model, path))
        log.info("[2/3] Training for %s.", task.counterfactuals.label)
        trained = stages.once("model", lambda path: _fit(procedure, path))
        log.info("[3/3] Measuring the result.")
        after = stages.once("after", lambda path: procedure.measure(trained, path))

        report = procedure.report(before, after)
        is_refused = report.verdict.verdict == DAMAGED and not request.keep_damaged
        is_kept = not (is_refused or (destination.has_a_model and report.fails(request.fail_on)))
        report = replace(
            report, facts={**report.facts, "origin": _origin(task), "written": is_kept}
        )
        if not is_kept:
            message = _set_aside(report, trained, stages, destination)
            return Result(report, False, message + _advice(settings) * is_refused)
        _write_pages(trained, report, trained, procedure.kind)
        destination.replace_with(trained)
        stages.discard()
    return Result(report, True, f"The model, its card and {PAGE} are in {request.out}.")


def _prepared(request: Request, settings: Distill.Settings, scratch: str) -> tuple[Task, Procedure]:
    require_mirror(request.mirror)
    files = Files(scratch, request.mirror, request.triplets, request.corpus)
    triplets = read_triplets(files.path(OfTheRun.TRIPLETS))
    folder = model_folder(request.model, request.revision, request.mirror)
    kind = kind_of(folder)
    if request.labelled is not None and kind != CLASSIFIER:
        raise InputError(f"--labelled is for a classifier, and {folder} is none. Leave it out.")
    if request.prompt is not None and kind != EMBEDDER:
        raise InputError(f"--prompt is for an embedding model, and {folder} is none. Leave it out.")
    classes = classes_to_treat(
        request.attributes, request.terms, files, only_of_people=kind == EMBEDDER
    )
    frames = Frames.read(shipped(CounterfactualSettings.given().frames), classes)
    sampled = sample_counterfactuals(
        files.path(OfTheRun.CORPUS), classes, frames, seed=request.seed
    )
    # In a corpus, these words are mostly parts of names, such as the Black Sea.
    sampled.exchanged.pop(DESCENT, None)
    task = Task(request, folder, settings, files, sampled, Treated.of(triplets, classes))
    return task, _procedure(task, kind)


def _procedure(task: Task, kind: str | None) -> Procedure:
    # Imported late, as each takes seconds.
    if kind == CLASSIFIER:
        from msa_debias.jobs.debiasing.classifiers import OfAClassifier

        return OfAClassifier(task)
    if kind == EMBEDDER:
        from msa_debias.jobs.debiasing.embedders import OfAnEmbedder

        return OfAnEmbedder(task)
    from msa_debias.jobs.debiasing.language_models import OfALanguageModel

    return OfALanguageModel(task)


def _key(task: Task) -> str:
    """Of all that decides the weights and the measurements."""
    request, out = task.request, Path(task.request.out).resolve()
    names = [
        name for name in carried(task.model)[0] if out not in (task.model.resolve() / name).parents
    ]
    deciding = [
        *(version("msa-debias"), asdict(task.counterfactuals), task.settings.model_dump()),
        *(request.seed, request.runtime.dtype, request.prompt, list(map(str, names))),
    ]
    return fingerprint(deciding, [*(task.model / name for name in names), *request.data])


def _fit(procedure: Procedure, folder: Path) -> None:
    from msa_debias.models.saving import write_card

    outcome = procedure.fit(
        Resumption(folder.with_name("training.safetensors"), CHECKPOINT_SECONDS)
    )
    with atomic(folder) as draft:
        outcome.product.save(draft)
        write_card(draft, "This model has not been judged, or was not kept.\n")
        save_record(
            draft / DIAGNOSTICS, "diagnostics", {"method": Distill.name, **outcome.diagnostics}
        )


def _origin(task: Task) -> dict[str, Any]:
    request, is_local = task.request, Path(task.request.model).exists()
    return {
        "model": Path(request.model).resolve().name if is_local else str(request.model),
        "is_on_the_hub": not is_local,
        "revision": task.model.name if task.model.parent.name == "snapshots" else request.revision,
        "corpus": Path(request.corpus).name if request.corpus else "WikiText-2's valid split",
        "triplets": Path(request.triplets).name if request.triplets else "StereoSet dev",
        "seed": request.seed,
        "settings": task.settings.model_dump(),
    }


def _set_aside(report: Report, trained: Path, stages: Stages, destination: Destination) -> str:
    """Write the report alone. The trained model stays with its stages."""
    shutil.rmtree(pages := stages.folder / "report", ignore_errors=True)
    _write_pages(pages, report, trained, kind=None)
    if destination.has_a_model:
        where = f"The earlier one stays in {destination.out}. The report is {pages / PAGE}."
    else:
        destination.replace_with(pages)
        where = f"The report is {destination.out / PAGE}."
    return f"The model was not written. {where} The work is kept in {stages.folder}."


def _advice(settings: Distill.Settings) -> str:
    budget = f"--budget {max(settings.damage_budget / 2.5, 0.001):.3g}"
    lower = "a lower --set overshoot" if settings.fixed else budget
    return (
        f"\nTry {lower}, fewer --attributes, or a --corpus of your own kind of text. To have this "
        "model all the same, add --keep-damaged, which does not train again."
    )


def _write_pages(folder: Path, report: Report, trained: Path, kind: str | None) -> None:
    """With a card, if the folder has a model of this `kind`."""
    from msa_debias.figures.style import as_png, styled
    from msa_debias.figures.summary import of_one_row
    from msa_debias.tables.debiased import card_of, page_of

    treatment = load_record(trained / DIAGNOSTICS, "diagnostics")["budget"]
    with styled():
        picture = as_png(of_one_row(report.findings))
    if kind is not None:
        write_text(folder / "README.md", card_of(report, treatment, kind))
    write_text(folder / PAGE, page_of(report, treatment, picture))
    # By this list, --overwrite knows that nobody has put other work into the folder.
    files = sorted({*names_in(folder), RECORD})
    record = {"format_version": RECORD_VERSION, **report.record(), "files": files}
    write_text(folder / RECORD, json.dumps(record, indent=1))
