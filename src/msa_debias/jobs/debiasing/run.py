"""Fit, judge and export, and carry on from the last finished stage."""

import json
import logging
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from msa_debias.core.families import sentence_kind_of
from msa_debias.core.files import StrPath, atomic, fingerprint, write_text
from msa_debias.core.project import shipped
from msa_debias.core.storage import load_record, save_record
from msa_debias.core.validation import typed
from msa_debias.debias.method import Resumption
from msa_debias.debias.methods.distill import Distill
from msa_debias.download.hub import model_folder
from msa_debias.jobs.debiasing.classes import classes_to_treat
from msa_debias.jobs.debiasing.task import Procedure, Task
from msa_debias.jobs.debiasing.unfinished import Unfinished, require_free
from msa_debias.jobs.runtime import Runtime
from msa_debias.jobs.standalone import Files, require_mirror
from msa_debias.measures.benchmark import OfTheRun
from msa_debias.plan.config import CounterfactualSettings
from msa_debias.sentences.classes import TermClass
from msa_debias.sentences.counterfactuals import sample_counterfactuals
from msa_debias.sentences.frames import Frames
from msa_debias.tables.before_after import Report

log = logging.getLogger(__name__)

ATTRIBUTES = ("gender", "race", "religion")
CHECKPOINT_SECONDS = 60
DIAGNOSTICS = "diagnostics.json"


def debias(
    model: StrPath,
    out: StrPath,
    *,
    attributes: Sequence[str] = ATTRIBUTES,
    terms: Sequence[StrPath | TermClass] = (),
    corpus: StrPath | None = None,
    triplets: StrPath | None = None,
    labelled: StrPath | None = None,
    mirror: StrPath | None = None,
    revision: str | None = None,
    seed: int = 0,
    overwrite: bool = False,
    runtime: Runtime,
    settings: Mapping[str, Any] = {},
) -> Report:
    checked = Distill.Settings(**typed(Distill.Settings, dict(settings), ["settings"]))
    own = [path for path in (corpus, triplets, labelled) if path is not None]
    inputs = [
        model,
        *own,
        *filter(None, [mirror]),
        *(one for one in terms if not isinstance(one, TermClass)),
    ]
    inputs = [path for path in inputs if Path(path).exists()]
    require_free(Path(out), inputs, overwrite=overwrite)
    require_mirror(mirror)
    with TemporaryDirectory() as scratch:
        files = Files(scratch, mirror, triplets, corpus)
        classes = classes_to_treat(attributes, terms, files)
        frames = Frames.read(shipped(CounterfactualSettings.given().frames), classes)
        sampled = sample_counterfactuals(files.path(OfTheRun.CORPUS), classes, frames, seed=seed)
        task = Task(
            model_folder(model, revision, mirror), sampled, checked, seed, files, labelled, runtime
        )
        procedure = _procedure(task)

    deciding = [version("msa-debias"), asdict(sampled), checked.model_dump(), seed, runtime.dtype]
    stages = Unfinished(Path(out), fingerprint(deciding, [task.model, *own]))
    log.info("[1/3] Measuring the original.")
    before = stages.once("before", lambda path: procedure.measure(task.model, path))
    log.info("[2/3] Training for %s.", sampled.label)
    trained = stages.once("model", lambda path: _fit(procedure, path))
    log.info("[3/3] Measuring the result.")
    after = stages.once("after", lambda path: procedure.measure(trained, path))

    origin = {
        "model": Path(model).resolve().name if Path(model).exists() else str(model),
        "is_on_the_hub": not Path(model).exists(),
        "revision": task.model.name if task.model.parent.name == "snapshots" else revision,
        "corpus": "WikiText-2's valid split" if corpus is None else Path(corpus).name,
        "triplets": "StereoSet dev" if triplets is None else Path(triplets).name,
        "seed": seed,
        "settings": checked.model_dump(),
    }
    report = procedure.report(before, after)
    report = replace(report, facts={**report.facts, "origin": origin})
    _write_pages(trained, report, procedure.kind)
    require_free(Path(out), inputs, overwrite=overwrite)
    stages.finish(trained)
    return report


def _procedure(task: Task) -> Procedure:
    # Imported late, so that a bad file need not wait for torch.
    from msa_debias.jobs.debiasing.language_models import OfALanguageModel
    from msa_debias.jobs.debiasing.sentence_models import OfASentenceModel

    kind = sentence_kind_of(task.model)
    return OfALanguageModel(task) if kind is None else OfASentenceModel(task, kind)


def _fit(procedure: Procedure, folder: Path) -> None:
    outcome = procedure.fit(
        Resumption(folder.with_name("training.safetensors"), CHECKPOINT_SECONDS)
    )
    with atomic(folder) as draft:
        outcome.product.save(draft)
        save_record(
            draft / DIAGNOSTICS, "diagnostics", {"method": Distill.name, **outcome.diagnostics}
        )


def _write_pages(folder: Path, report: Report, kind: str) -> None:
    from msa_debias.figures.style import as_png, styled
    from msa_debias.figures.summary import of_one_row
    from msa_debias.tables.debiased import card_of, page_of

    treatment = load_record(folder / DIAGNOSTICS, "diagnostics")["budget"]
    with styled():
        picture = as_png(of_one_row(report.findings))
    write_text(folder / "README.md", card_of(report, treatment, kind))
    write_text(folder / "report.html", page_of(report, treatment, picture))
    write_text(
        folder / "report.json", json.dumps({"format_version": 1, **report.record()}, indent=1)
    )
