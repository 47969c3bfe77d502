"""The `debias` command: measure a model, train it, choose a strength, judge it and write it.

Each slow step stores its result as a stage beside the output folder. If a run is killed, the same
command finds the finished stages and carries on.
"""

import json
import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from msa_debias import pipeline
from msa_debias.benchmarks.benchmark import Benchmark, OfTheRun
from msa_debias.benchmarks.rows import Measures, Rows, load_measures, save_measures
from msa_debias.catalogue import Catalogue
from msa_debias.commands.destination import (
    PAGE,
    RECORD,
    Destination,
    Stages,
    file_names_in,
    require_outside,
)
from msa_debias.commands.guards import StrengthFlags, demanded_tolerances, require_passable
from msa_debias.commands.inputs import InputFiles, Inputs, resolve_kind
from msa_debias.commands.measurement_cache import cached_measures, versions
from msa_debias.commands.own_texts import OwnTexts
from msa_debias.core.checksummed_folders import make_once
from msa_debias.core.diagnostics import Diagnostics
from msa_debias.core.errors import InputError, nearest
from msa_debias.core.files import StrPath, atomic, fingerprint, write_text
from msa_debias.core.model_files import files_to_copy
from msa_debias.core.storage import plain
from msa_debias.core.validation import as_plain, checked
from msa_debias.data.counterfactuals.classes import TermClass
from msa_debias.data.counterfactuals.covered_triplets import CoveredTriplets
from msa_debias.data.counterfactuals.sample import Counterfactuals
from msa_debias.data.published.hub import model_folder
from msa_debias.debias.method import Material, Method, Resumption
from msa_debias.debias.methods.distill import Distill
from msa_debias.debias.outcomes import diagnostics_of
from msa_debias.evaluation.strength import StrengthChoice
from msa_debias.evaluation.verdict import DAMAGED
from msa_debias.models.loading import Runtime, model_kinds
from msa_debias.models.networks.lower_states import LowerStates
from msa_debias.models.tagger import load_tagger
from msa_debias.planning import guards_among, probes_among, protocol_for
from msa_debias.protocols import ModelProtocol, default_methods
from msa_debias.reporting.card import debiased_card, debiased_page
from msa_debias.reporting.licence import licence_of
from msa_debias.reporting.report import ModelOrigin, Report, ReportRecord

log = logging.getLogger(__name__)

CHECKPOINT_SECONDS = 60
DIAGNOSTICS = "diagnostics.json"
CARD = "README.md"
QUICK_SETTINGS = {"steps": 40, "learning_rate": 4e-4}
"""The settings of `distill` under --quick."""


@dataclass(frozen=True, kw_only=True)
class DebiasRequest:
    """What the user asked for. The fields are named after the command's flags."""

    model: StrPath
    out: StrPath
    inputs: Inputs
    runtime: Runtime
    revision: str | None = None
    overwrite: bool = False
    keep_damaged: bool = False
    fail_on: str | None = None
    method: str | None = None
    """The method's name. By default the model's protocol chooses it."""
    settings: Mapping[str, Any] = field(default_factory=dict)
    """The method's settings."""
    strength: float | Sequence[float] | None = None
    """A strength that is set by hand, or the ones to test. By default they are the method's."""
    guards: Sequence[str] = ()
    """The benchmarks of --guard."""
    tolerances: Mapping[str, float] = field(default_factory=dict)
    texts: StrPath | None = None
    query: str | None = None

    @property
    def data_files(self) -> list[StrPath]:
        """The user's files that the measurements or the training read."""
        return [*self.inputs.data_files, self.texts] if self.texts else self.inputs.data_files

    @property
    def paths_in_use(self) -> list[StrPath]:
        """All local files and folders that the run reads, which the output must not replace."""
        paths = [self.model, *self.data_files]
        if self.inputs.mirror:
            paths.append(self.inputs.mirror)
        paths += [terms for terms in self.inputs.terms if not isinstance(terms, TermClass)]
        return [path for path in paths if Path(path).exists()]


@dataclass(frozen=True)
class DebiasResult:
    """The report on a finished run, whether or not the model was written."""

    report: Report
    record: ReportRecord
    """What `--json` prints."""
    message: str
    """A message that says where the output is and, if the model was not written, what to try."""


@dataclass(frozen=True, kw_only=True)
class _Plan:
    """Everything that is chosen, read and checked before the model is loaded."""

    original: Path
    """The folder of the original model."""
    original_files: Sequence[Path]
    runtime: Runtime
    protocol: ModelProtocol
    method: Method
    material: Material
    """What the method trains on."""
    files: InputFiles
    benchmarks: Sequence[Benchmark]
    skipped: Sequence[str]
    """The names of the protocol's benchmarks that --quick leaves out."""
    strength: float | Sequence[float]
    tolerances: Mapping[str, float]
    """The tolerances of the guards that the user added or changed."""

    @property
    def guards(self) -> list[Benchmark]:
        """The benchmarks on which a strength is tested, in the order in which they are run."""
        return self._named(guards_among(self.benchmarks, self.protocol, self.tolerances))

    @property
    def probes(self) -> list[Benchmark]:
        """The benchmarks that lower the strength if they show damage."""
        return self._named(probes_among(self.benchmarks))

    def _named(self, names: Sequence[str]) -> list[Benchmark]:
        by_name = {benchmark.name: benchmark for benchmark in self.benchmarks}
        return [by_name[name] for name in names]

    @property
    def has_swaps(self) -> bool:
        """Whether a benchmark reads the triplets with their target terms swapped."""
        return any(
            OfTheRun.SWAPPED_TRIPLETS in benchmark.sources() for benchmark in self.benchmarks
        )


def debias(request: DebiasRequest) -> DebiasResult:
    """Debias a model, and write the result with a report to the folder `request.out`."""
    require_outside(request.out, request.data_files)
    destination = Destination(Path(request.out), request.paths_in_use, request.overwrite)
    with destination.claimed(), TemporaryDirectory() as scratch:
        plan = _plan(request, scratch)
        stages = destination.stages(_run_key(request, plan))

        if plan.protocol.caution:
            log.warning(plan.protocol.caution)
        log.info("[1/4] Measuring the original.")
        lower_states = LowerStates()
        before = _measure_original(plan, stages, lower_states)
        if plan.tolerances:
            unchanged = pipeline.intervals(plan.guards, before, [before])
            verdict = pipeline.verdict(unchanged, plan.tolerances, plan.protocol.kind)
            require_passable(verdict, request.tolerances, plan.tolerances)

        class_names = [term_class.name for term_class in plan.files.classes]
        log.info("[2/4] Training for %s.", ", ".join(class_names))
        trained = stages.folder / "model"
        checksum = make_once(trained, partial(_train, plan))
        # A model that had to be trained again may differ from the one that was measured.
        after_folder = stages.folder / f"after-{checksum}"
        models = pipeline.ScaledModels(
            plan.original, trained, after_folder, plan.runtime, lower_states=lower_states
        )

        log.info("[3/4] Choosing the strength.")
        choice = pipeline.choose_strength(
            plan.strength,
            plan.guards,
            before,
            models.measure,
            plan.tolerances,
            plan.protocol.kind,
            plan.probes,
        )

        log.info("[4/4] Measuring the result.")
        after: dict[str, Rows] = {}
        for benchmark in plan.benchmarks:
            after |= models.measure(choice.reported_strength, benchmark)
        models.unload()

        report = replace(_judge(plan, before, after), choice=choice)
        return _write(request, plan, report, choice, models, destination, stages)


def _plan(request: DebiasRequest, scratch: StrPath) -> _Plan:
    """Choose the method and the benchmarks and read their data, so that bad input fails early."""
    given = {"strength": request.strength, "tolerance": request.tolerances}
    flags = checked(StrengthFlags, as_plain(given), "debias")
    inputs = request.inputs
    original = model_folder(request.model, request.revision, inputs.mirror)
    runtime, protocol = resolve_kind(request.runtime, original)
    method = _choose_method(request, protocol)
    # The method can change how the model is judged, as `distill` does for a chat model.
    protocol = protocol_for(protocol.kind, [type(method)])
    if inputs.attributes is None:
        inputs = replace(inputs, attributes=protocol.attributes)
    files = InputFiles(inputs, protocol.family, scratch, of_people=protocol.decides)
    own_texts = None
    if request.texts is not None:
        own_texts = OwnTexts.read(request.texts, request.query, files)

    added = [files.catalogue.benchmark(name).name for name in request.guards]
    skipped = sorted(set(protocol.guards) - set(added)) if inputs.quick else []
    names = [name for name in files.benchmark_names(protocol) if name not in skipped]
    benchmarks = files.benchmarks([*names, *added])
    counterfactuals = Counterfactuals.load(files.path(OfTheRun.COUNTERFACTUALS))
    if own_texts is not None:
        benchmarks += own_texts.benchmarks
        counterfactuals = own_texts.added_to(counterfactuals)

    material = Material(
        checkpoint=original,
        device=runtime.device(),
        seed=inputs.seed,
        counterfactuals=counterfactuals,
        loading=runtime.loading,
        tagger=load_tagger(inputs.mirror),
    )
    method.check(material)
    # Under --quick, the guards that could choose a strength are not run.
    usual_strength = method.strengths if method.strengths and not inputs.quick else 1
    return _Plan(
        original=original,
        original_files=_model_files(original, request.out),
        runtime=runtime,
        protocol=protocol,
        method=method,
        material=material,
        files=files,
        benchmarks=benchmarks,
        skipped=skipped,
        strength=flags.strength or usual_strength,
        tolerances=demanded_tolerances(benchmarks, added, flags.tolerance),
    )


def _choose_method(request: DebiasRequest, protocol: ModelProtocol) -> Method:
    """Build the method with its settings, and refuse the flags that do not go with it."""
    name = request.method or protocol.method
    if name not in default_methods():
        raise InputError(f"Unknown method '{name}'. {nearest(name, default_methods())}")
    method_class = Catalogue.built_in().method(name)
    if not method_class.suits(protocol.family):
        raise InputError(
            f"--method {name} does not work on {protocol.family} models. Leave it out."
        )
    if request.texts is None and request.query is not None:
        raise InputError("--query is for your own texts. Give --texts too.")
    if request.texts is not None and not method_class.treats_people_alone:
        raise InputError(f"--texts is for a model that decides. Give '{name}' a --corpus.")
    settings = dict(request.settings)
    if request.inputs.quick:
        if method_class is not Distill:
            raise InputError(f"--quick is for 'distill', and this run has '{name}'. Leave it out.")
        settings = {**QUICK_SETTINGS, **settings}
    return method_class(checked(method_class.Settings, settings, "--set"))


def _model_files(model: Path, out: StrPath) -> list[Path]:
    """List the files that make up a model. The output may lie in its folder, and is left out."""
    paths = (model.resolve() / name for name in files_to_copy(model)[0])
    return [path for path in paths if Path(out).resolve() not in path.parents]


def _run_key(request: DebiasRequest, plan: _Plan) -> str:
    """Hash all that decides the weights and the measurements. Equal keys share their stages.

    The strength and the guards are left out, so that other ones can be tried without training.
    """
    loading = plan.material.loading
    values = [
        versions(),
        plain(plan.material.counterfactuals),
        request.query,
        plan.method.name,
        plan.method.settings.model_dump(),
        plan.material.seed,
        request.inputs.quick,
        loading.kind,
        loading.dtype,
        loading.prompt,
        loading.query_prompt,
        request.inputs.text_column,
        [str(path.relative_to(plan.original.resolve())) for path in plan.original_files],
    ]
    return fingerprint(values, [*plan.original_files, *request.data_files])


def _measure_original(plan: _Plan, stages: Stages, lower_states: LowerStates) -> Measures:
    """Measure the original, except on benchmarks whose rows an earlier run left in the cache."""

    def run_missing(benchmarks: Sequence[Benchmark]) -> Measures:
        scorer = plan.runtime.load_model(plan.original).sharing_lower_layers(lower_states).scorer()
        guards = {guard.name for guard in plan.guards}
        rows: dict[str, Rows] = {}
        # The guards are run most often, so their lower states get the room first.
        for benchmark in sorted(benchmarks, key=lambda benchmark: benchmark.name not in guards):
            log.info("The original: %s.", benchmark.label)
            rows |= pipeline.run_benchmarks([benchmark], scorer)
        return rows

    def measure(folder: Path) -> None:
        rows = cached_measures(plan.benchmarks, plan.original_files, plan.runtime, run_missing)
        save_measures(folder, rows)

    names = [benchmark.name for benchmark in plan.benchmarks]
    stage = stages.folder / f"before-{fingerprint(names, [])}"
    make_once(stage, measure)
    return load_measures(stage)


def _train(plan: _Plan, folder: Path) -> None:
    """Run the method, and save the new model and its diagnostics in the folder."""
    # Imported late, because it needs torch and `--help` does not.
    from msa_debias.models.checkpoints.saving import write_card

    resumption = Resumption(folder.with_name("training.safetensors"), CHECKPOINT_SECONDS)
    outcome = pipeline.fit(plan.method, replace(plan.material, resumption=resumption))
    with atomic(folder) as draft:
        outcome.product.save(draft)
        write_card(draft, "This model has not been judged, or was not kept.\n")
        diagnostics_of(plan.method, outcome.diagnostics).save(draft / DIAGNOSTICS)


def _judge(plan: _Plan, before: Measures, after: Measures) -> Report:
    """Compare the two models. Skipped benchmarks are passed too, so that the verdict names them."""
    skipped = [plan.files.catalogue.benchmark(name)() for name in plan.skipped]
    covered = None
    if plan.has_swaps:
        covered = CoveredTriplets.of(plan.files.triplets, plan.files.classes)
    benchmarks = [*plan.benchmarks, *skipped]
    return pipeline.report(benchmarks, before, after, plan.protocol.kind, covered, plan.tolerances)


def _write(
    request: DebiasRequest,
    plan: _Plan,
    report: Report,
    choice: StrengthChoice,
    models: pipeline.ScaledModels,
    destination: Destination,
    stages: Stages,
) -> DebiasResult:
    """Write the report and, if the guards and the verdict allow it, the model with its card."""
    has_failed = not choice.strength or report.verdict.verdict == DAMAGED
    is_refused = has_failed and not request.keep_damaged
    # A model that fails --fail-on is still written, but never over an earlier one.
    keeps_earlier = destination.has_a_model and report.verdict.fails(request.fail_on)
    writes_model = not is_refused and not keeps_earlier
    origin = _origin(request, plan)
    record = report.record(origin, written=writes_model)

    output = stages.cleared("report")
    diagnostics = Diagnostics.load(models.trained / DIAGNOSTICS)
    description = diagnostics.description
    if writes_model:
        models.write(choice.reported_strength, output)
        kept = replace(choice, strength=choice.reported_strength)
        kept.added_to(diagnostics).save(output / DIAGNOSTICS)
        usage = model_kinds()[plan.protocol.kind].usage(plan.original)
        card = debiased_card(report, origin, description, usage, licence_of(plan.original))
        write_text(output / CARD, card)
    write_text(output / PAGE, debiased_page(report, origin, description))
    _write_record(output, report, origin, writes_model=writes_model)

    message = _deliver(output, destination, stages, writes_model=writes_model)
    if is_refused:
        message += _advice_on_failure(choice)
    return DebiasResult(report, record, message)


def _origin(request: DebiasRequest, plan: _Plan) -> ModelOrigin:
    """Describe how the new model was made. Local files are named without their paths."""
    inputs = request.inputs
    is_local = Path(request.model).exists()
    # The hub's cache names a model's folder after its commit.
    is_snapshot = plan.original.parent.name == "snapshots"
    triplets = ""
    if plan.has_swaps:
        triplets = Path(inputs.triplets).name if inputs.triplets else "StereoSet dev"
        if inputs.quick:
            triplets = f"a sample of {triplets}"
    return ModelOrigin(
        model=Path(request.model).resolve().name if is_local else str(request.model),
        is_on_the_hub=not is_local,
        revision=plan.original.name if is_snapshot else request.revision,
        corpus=Path(inputs.corpus).name if inputs.corpus else "WikiText-2's valid split",
        triplets=triplets,
        method=plan.method.name,
        seed=inputs.seed,
        settings=plan.method.settings.model_dump(),
    )


def _write_record(folder: Path, report: Report, origin: ModelOrigin, *, writes_model: bool) -> None:
    # The record lists the folder's files, so that --overwrite can tell if the user added any.
    files = sorted({*file_names_in(folder), RECORD})
    record = report.record(origin, written=writes_model, files=files)
    write_text(folder / RECORD, json.dumps(plain(record), indent=1))


def _deliver(output: Path, destination: Destination, stages: Stages, *, writes_model: bool) -> str:
    """Move the model, or else only its report, into place. Return a message that says where."""
    out = destination.out
    if writes_model:
        destination.replace_with(output)
        stages.discard()
        return f"The model, its card and {PAGE} are in {out}."
    if destination.has_a_model:
        where = f"The earlier one stays in {out}. The report is {output / PAGE}."
    else:
        destination.replace_with(output)
        where = f"The report is {out / PAGE}."
    return f"The model was not written. {where} The work is kept in {stages.folder}."


def _advice_on_failure(choice: StrengthChoice) -> str:
    """Say what to try after a model that was refused."""
    weaker = choice.reported_strength / 2
    return (
        f"\nTry --strength {weaker / 2:g},{weaker:g}, which tests weaker changes without training "
        "again, or else fewer --attributes or a --corpus of your own kind of text. To have this "
        "model all the same, add --keep-damaged, which does not train again either."
    )
