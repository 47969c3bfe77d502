"""`debias`: measure a model, train it, measure it again and write it. A killed run carries on."""

import json
import logging
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from msa_debias import pipeline
from msa_debias.benchmarks.benchmark import Benchmark, OfTheRun
from msa_debias.benchmarks.rows import Measures, load_measures, save_measures
from msa_debias.catalogue import Catalogue
from msa_debias.commands.checksummed_folders import make_once
from msa_debias.commands.destination import PAGE, RECORD, Destination, Stages, file_names_in
from msa_debias.commands.inputs import ATTRIBUTES, InputFiles, Inputs, resolve_kind
from msa_debias.commands.measurement_cache import cached_measures, versions
from msa_debias.commands.own_texts import OwnTexts
from msa_debias.core.diagnostics import Diagnostics
from msa_debias.core.errors import InputError, nearest
from msa_debias.core.files import StrPath, atomic, fingerprint, write_text
from msa_debias.core.model_files import carried
from msa_debias.core.storage import plain
from msa_debias.core.validation import checked
from msa_debias.data.counterfactuals.classes import TermClass
from msa_debias.data.counterfactuals.covered_triplets import CoveredTriplets
from msa_debias.data.counterfactuals.sample import Counterfactuals
from msa_debias.data.published.hub import model_folder
from msa_debias.debias.method import Material, Method, Resumption
from msa_debias.debias.methods.distill import Distill
from msa_debias.debias.outcomes import diagnostics_of
from msa_debias.evaluation.verdict import DAMAGED
from msa_debias.models.loading import Runtime, model_kinds
from msa_debias.planning import protocol_for
from msa_debias.protocols import ModelProtocol, default_methods
from msa_debias.reporting.card import debiased_card, debiased_page
from msa_debias.reporting.licence import licence_of
from msa_debias.reporting.report import ModelOrigin, Report, ReportRecord

log = logging.getLogger(__name__)

CHECKPOINT_SECONDS = 60
DIAGNOSTICS, CARD = "diagnostics.json", "README.md"
REPORTS = (CARD, PAGE, RECORD)
"""The files that join the trained model once it is judged."""
QUICK = {"steps": 40, "learning_rate": 4e-4}


@dataclass(frozen=True, kw_only=True)
class DebiasRequest:
    """The fields are the command's flags."""

    model: StrPath
    out: StrPath
    inputs: Inputs
    runtime: Runtime
    revision: str | None = None
    overwrite: bool = False
    keep_damaged: bool = False
    fail_on: str | None = None
    method: str | None = None
    """By default the one that suits the model."""
    settings: Mapping[str, Any] = field(default_factory=dict)
    """Those of the method."""
    texts: StrPath | None = None
    query: str | None = None

    @property
    def data(self) -> list[StrPath]:
        return [*self.inputs.data, *filter(None, [self.texts])]

    @property
    def paths(self) -> list[StrPath]:
        """All that is in use."""
        lists = (one for one in self.inputs.terms if not isinstance(one, TermClass))
        given = [self.model, *self.data, *filter(None, [self.inputs.mirror]), *lists]
        return [path for path in given if Path(path).exists()]


@dataclass(frozen=True)
class DebiasResult:
    report: Report
    record: ReportRecord
    message: str
    """Where everything is and, if the model was not written, what to try."""


def debias(request: DebiasRequest) -> DebiasResult:
    inputs = request.inputs
    inputs = replace(inputs, attributes=ATTRIBUTES) if inputs.attributes is None else inputs
    destination = Destination(Path(request.out), request.paths, request.overwrite)
    with destination.claimed(), TemporaryDirectory() as scratch:
        folder = model_folder(request.model, request.revision, inputs.mirror)
        runtime, protocol = resolve_kind(request.runtime, folder)
        method = _method(request, protocol)
        protocol = protocol_for(protocol.kind, [type(method)])
        files = InputFiles(inputs, protocol.family, scratch, of_people=protocol.decides)
        own = None if request.texts is None else OwnTexts.read(request.texts, request.query, files)
        left_out = protocol.guards if inputs.quick else []
        names = [name for name in files.benchmark_names(protocol) if name not in left_out]
        benchmarks = [*files.benchmarks(names), *(own.benchmarks if own else [])]
        counterfactuals = Counterfactuals.load(files.path(OfTheRun.COUNTERFACTUALS))
        material = Material(
            checkpoint=folder,
            device=runtime.device(),
            seed=inputs.seed,
            counterfactuals=own.added_to(counterfactuals) if own else counterfactuals,
            loading=runtime.loading,
        )
        method.check(material)
        weights = _files_of(folder, request.out)
        stages = destination.stages(_key(request, method, material, weights))

        def measured(model: StrPath, own: Sequence[Benchmark] = benchmarks) -> Measures:
            return pipeline.run_benchmarks(own, runtime.load_model(model).scorer())

        def once(stage: str, measure: Callable[[], Measures]) -> Measures:
            make_once(stages.folder / stage, lambda path: save_measures(path, measure()))
            return load_measures(stages.folder / stage)

        log.info("[1/3] Measuring the original.")
        of_the_original = partial(measured, folder)
        before = once(
            "before", partial(cached_measures, benchmarks, weights, runtime, of_the_original)
        )
        log.info("[2/3] Training for %s.", ", ".join(one.name for one in files.classes))
        trained = stages.folder / "model"
        checksum = make_once(trained, partial(_train, method, material), ignoring=REPORTS)
        log.info("[3/3] Measuring the result.")
        # A model that had to be trained again may differ from the one that was measured.
        after = once(f"after-{checksum}", partial(measured, trained))

        absent = [files.catalogue.benchmark(name)() for name in left_out]
        has_swaps = any(OfTheRun.SWAPPED_TRIPLETS in one.sources() for one in benchmarks)
        treated = CoveredTriplets.of(files.triplets, files.classes) if has_swaps else None
        report = pipeline.report([*benchmarks, *absent], before, after, protocol.kind, treated)
        is_refused = report.verdict.verdict == DAMAGED and not request.keep_damaged
        is_kept = not is_refused and not (
            destination.has_a_model and report.verdict.fails(request.fail_on)
        )
        origin = _origin(request, folder, method, has_swaps=has_swaps)
        record = report.record(origin, written=is_kept)

        pages = trained if is_kept else stages.empty("report")
        treatment = Diagnostics.load(trained / DIAGNOSTICS).description
        if is_kept:
            usage = model_kinds()[protocol.kind].usage(folder)
            card = debiased_card(report, origin, treatment, usage, licence_of(folder))
            write_text(pages / CARD, card)
        write_text(pages / PAGE, debiased_page(report, origin, treatment))
        _write_record(pages, report, origin, is_kept=is_kept)
        message = _deliver(pages, destination, stages, is_kept=is_kept)
    if is_refused:
        message += _advice(method)
    return DebiasResult(report, record, message)


def _method(request: DebiasRequest, protocol: ModelProtocol) -> Method:
    name = request.method or protocol.method
    if name not in default_methods():
        raise InputError(f"Unknown method '{name}'. {nearest(name, default_methods())}")
    kind = Catalogue.built_in().method(name)
    if not kind.suits(protocol.family):
        raise InputError(
            f"--method {name} does not work on {protocol.family} models. Leave it out."
        )
    if request.texts is None and request.query is not None:
        raise InputError("--query is for your own texts. Give --texts too.")
    if request.texts is not None and not kind.treats_people_alone:
        raise InputError(f"--texts is for a model that decides. Give '{kind.name}' a --corpus.")
    if request.inputs.quick and kind is not Distill:
        raise InputError(f"--quick is for 'distill', and this run has '{name}'. Leave it out.")
    settings = {**(QUICK if request.inputs.quick else {}), **request.settings}
    return kind(checked(kind.Settings, settings, "--set"))


def _files_of(model: Path, out: StrPath) -> list[Path]:
    """Those that a model's folder hands on. The output may lie within it."""
    paths = (model.resolve() / name for name in carried(model)[0])
    return [path for path in paths if Path(out).resolve() not in path.parents]


def _key(request: DebiasRequest, method: Method, material: Material, files: Sequence[Path]) -> str:
    """Of all that decides the weights and the measurements."""
    loading, model = material.loading, Path(material.checkpoint).resolve()
    deciding = [
        *(versions(), plain(material.counterfactuals), request.query),
        *(method.name, method.settings.model_dump(), material.seed, request.inputs.quick),
        *(
            loading.kind,
            loading.dtype,
            loading.prompt,
            loading.query_prompt,
            request.inputs.text_column,
        ),
        [str(path.relative_to(model)) for path in files],
    ]
    return fingerprint(deciding, [*files, *request.data])


def _train(method: Method, material: Material, folder: Path) -> None:
    from msa_debias.models.checkpoints.saving import write_card

    resumption = Resumption(folder.with_name("training.safetensors"), CHECKPOINT_SECONDS)
    outcome = pipeline.fit(method, replace(material, resumption=resumption))
    with atomic(folder) as draft:
        outcome.product.save(draft)
        write_card(draft, "This model has not been judged, or was not kept.\n")
        diagnostics_of(method, outcome.diagnostics).save(draft / DIAGNOSTICS)


def _origin(
    request: DebiasRequest, folder: Path, method: Method, *, has_swaps: bool
) -> ModelOrigin:
    inputs, is_local = request.inputs, Path(request.model).exists()
    triplets = Path(inputs.triplets).name if inputs.triplets else "StereoSet dev"
    return ModelOrigin(
        model=Path(request.model).resolve().name if is_local else str(request.model),
        is_on_the_hub=not is_local,
        revision=folder.name if folder.parent.name == "snapshots" else request.revision,
        corpus=Path(inputs.corpus).name if inputs.corpus else "WikiText-2's valid split",
        triplets=f"{'a sample of ' * inputs.quick}{triplets}" * has_swaps,
        method=method.name,
        seed=inputs.seed,
        settings=method.settings.model_dump(),
    )


def _write_record(folder: Path, report: Report, origin: ModelOrigin, *, is_kept: bool) -> None:
    # By this list, --overwrite knows that nobody has put other work into the folder.
    files = sorted({*file_names_in(folder), RECORD})
    record = report.record(origin, written=is_kept, files=files)
    write_text(folder / RECORD, json.dumps(plain(record), indent=1))


def _deliver(pages: Path, destination: Destination, stages: Stages, *, is_kept: bool) -> str:
    """Move the model or else its report into place, and say where they are."""
    out = destination.out
    if is_kept:
        destination.replace_with(pages)
        stages.discard()
        return f"The model, its card and {PAGE} are in {out}."
    if destination.has_a_model:
        where = f"The earlier one stays in {out}. The report is {pages / PAGE}."
    else:
        destination.replace_with(pages)
        where = f"The report is {out / PAGE}."
    return f"The model was not written. {where} The work is kept in {stages.folder}."


def _advice(method: Method) -> str:
    """Say what to try after a damaged model."""
    options = "fewer --attributes, or a --corpus of your own kind of text"
    if budget := getattr(method.settings, "damage_budget", None):
        options = f"--budget {max(budget / 2.5, 0.001):.3g}, {options}"
    return (
        f"\nTry {options}. To have this model all the same, add --keep-damaged, which does not "
        "train again."
    )
