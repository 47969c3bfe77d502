"""Run a subcommand: turn its flags into a call to the library, and print the result."""

import argparse
import json
import logging
import shlex
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import fields
from typing import Any

import yaml
from tabulate import tabulate

from msa_debias import pipeline
from msa_debias.benchmarks.audits.base.audit import AuditSettings
from msa_debias.benchmarks.stereotypes.stereoset import StereoSet, count_unscored, summarise
from msa_debias.catalogue import Catalogue
from msa_debias.commands.audit import audit
from msa_debias.commands.audit_output import page_in
from msa_debias.commands.audit_scope import AuditScope
from msa_debias.commands.debias import DebiasRequest, debias
from msa_debias.commands.flags import FAILED, parser
from msa_debias.commands.hosting import Hosting
from msa_debias.commands.inputs import Inputs
from msa_debias.commands.measure import compare, list_benchmarks, measure
from msa_debias.commands.preview import Preview, preview
from msa_debias.commands.redact import redact_file
from msa_debias.core.eraser import Eraser
from msa_debias.core.errors import InputError
from msa_debias.core.names import OVERALL, is_of_language
from msa_debias.core.project import init
from msa_debias.core.reading import parse_yaml
from msa_debias.core.storage import plain
from msa_debias.core.validation import checked
from msa_debias.data.published.hub import model_folder
from msa_debias.evaluation.audits import FAILING_FINDINGS
from msa_debias.models.loading import Runtime
from msa_debias.models.model import Loading
from msa_debias.reporting.notes import protocol_notes

JSON_METRICS = ["lms", "sts", "sps", "icat"]
HEADINGS = ["Domain", "LMS", "STS", "SPS", "ICAT", "ICAT (Nadeem)", "Examples", "Terms"]


def run(argv: Sequence[str] | None) -> None:
    """Run the subcommand that these arguments name."""
    arguments = parser().parse_args(argv)
    commands = {
        "init": _init,
        "audit": _audit,
        "redact": _redact,
        "debias": _debias,
        "score": _score,
        "measure": _measure,
        "compare": _compare,
    }
    commands[arguments.command](arguments)


def _init(arguments: argparse.Namespace) -> None:
    differing = init(arguments.directory)
    if differing:
        names = ", ".join(map(str, differing))
        print(f"These differ from this release's, and stay yours: {names}.")
    print("The study is ready, and its README.md explains it. To try it:")
    print(f"  cd {shlex.quote(arguments.directory)}")
    print("  snakemake --cores 2 --configfile config/demo.yaml")


def _audit(arguments: argparse.Namespace) -> None:
    given = {key: getattr(arguments, key) for key in AuditSettings.model_fields}
    given = {key: value for key, value in given.items() if value is not None}
    if arguments.all:
        given["size"] = None
    settings = checked(AuditSettings, given, "audit")
    scope = AuditScope(**_given_flags(arguments, AuditScope), settings=settings)
    inputs = Inputs(mirror=arguments.mirror, text_column=arguments.text_column)
    if arguments.preview:
        _print_previews(preview(scope, inputs), as_json=arguments.json)
        return
    if arguments.model is None:
        raise InputError("Name the model to audit: a folder, or a name on the Hugging Face hub.")
    report = audit(
        [arguments.model, arguments.second] if arguments.second else [arguments.model],
        scope,
        inputs,
        _runtime(arguments),
        hosting=_hosting(arguments),
        revision=arguments.revision,
        out=arguments.out,
        redact=arguments.redact,
    )
    print(json.dumps(plain(report)) if arguments.json else report.text())
    if arguments.out is not None:
        print(f"The page is {page_in(arguments.out)}.", file=sys.stderr)
    if report.finding in FAILING_FINDINGS.get(arguments.fail_on, []):
        sys.exit(FAILED)


def _print_previews(previews: Iterable[Preview], *, as_json: bool) -> None:
    if as_json:
        print(json.dumps(list(map(plain, previews))))
        return
    for text in previews:
        print(text)


def _redact(arguments: argparse.Namespace) -> None:
    summary = redact_file(
        arguments.file,
        Inputs(mirror=arguments.mirror, text_column=arguments.text_column),
        Runtime(has_gpu=not arguments.cpu),
        out=arguments.out,
        overwrite=arguments.overwrite,
    )
    print(summary, file=sys.stderr)


def _score(arguments: argparse.Namespace) -> None:
    benchmark = StereoSet(files=[arguments.data]).ready()
    eraser = _eraser(arguments)
    model = _runtime(arguments).load_language_model(
        model_folder(arguments.model, arguments.revision)
    )
    rows = pipeline.run_benchmarks([benchmark], model.scorer(eraser, protocol=arguments.protocol))
    scores = rows[benchmark.name].table
    metrics = summarise(scores, average_over=arguments.average_over)
    unscored = count_unscored(scores)
    if arguments.json:
        shown = metrics[metrics["examples"] > 0].set_index("domain")[JSON_METRICS].to_dict("index")
        if unscored:
            shown[OVERALL]["unscored"] = unscored
        print(json.dumps(shown))
    else:
        print(tabulate(metrics.to_numpy().tolist(), HEADINGS, floatfmt=".2f"))
        protocol_note, *unscored_notes = protocol_notes(arguments.protocol, unscored)
        print(protocol_note, file=sys.stderr)
        for note in unscored_notes:
            print(note)


def _measure(arguments: argparse.Namespace) -> None:
    catalogue = Catalogue.load(arguments.plugin)
    if not arguments.benchmarks:
        print(list_benchmarks(catalogue, as_json=arguments.json))
        return
    if arguments.model is None:
        raise InputError("Give a MODEL to measure: a folder, or a name on the hub.")
    names = [catalogue.benchmark(name).name for name in arguments.benchmarks]
    inputs = _inputs(arguments)
    settings = _benchmark_settings(arguments.set)
    eraser = _eraser(arguments)
    measured = measure(
        model_folder(arguments.model, arguments.revision, inputs.mirror),
        names,
        inputs,
        _runtime(arguments),
        catalogue=catalogue,
        settings=settings,
        eraser=eraser,
        query_protocol=arguments.protocol,
    )
    print(measured.to_json() if arguments.json else measured.to_text())


def _compare(arguments: argparse.Namespace) -> None:
    inputs = _inputs(arguments)
    first, second = (
        model_folder(name, mirror=inputs.mirror) for name in (arguments.first, arguments.second)
    )
    report = compare(
        first,
        second,
        inputs,
        _runtime(arguments),
        public=arguments.judges,
        query_protocol=arguments.protocol,
    )
    print(json.dumps(plain(report.record())) if arguments.json else report.text("A", "B"))
    if inputs.corpus is None and is_of_language(report.comparison.scoring.family):
        print("To measure perplexity on your own kind of text, add --corpus.", file=sys.stderr)
    if report.verdict.fails(arguments.fail_on):
        sys.exit(FAILED)


def _debias(arguments: argparse.Namespace) -> None:
    logging.basicConfig(format="%(message)s")
    for name in ("commands", "pipeline", "debias", "core.checksummed_folders", "data.text.corpus"):
        logging.getLogger(f"msa_debias.{name}").setLevel(logging.INFO)
    settings = dict(_parse_assignment(assignment, "steps=500") for assignment in arguments.set)
    request = DebiasRequest(
        **_given_flags(arguments, DebiasRequest),
        inputs=_inputs(arguments),
        runtime=_runtime(arguments),
        settings=settings,
        tolerances=dict(map(_parse_tolerance, arguments.tolerance)),
    )
    try:
        result = debias(request)
    except KeyboardInterrupt:
        raise KeyboardInterrupt("Stopped. The same command carries on.") from None
    if arguments.json:
        print(json.dumps(plain(result.record)))
    else:
        print(result.report.text("Before", "After"))
    print(result.message, file=sys.stderr)
    if not result.record.written or result.report.verdict.fails(arguments.fail_on):
        sys.exit(FAILED)


def _given_flags(arguments: argparse.Namespace, dataclass_type: Any) -> dict[str, Any]:
    """Return the flags that were given and that have the name of one of the dataclass's fields."""
    values = {field.name: getattr(arguments, field.name, None) for field in fields(dataclass_type)}
    return {name: value for name, value in values.items() if value is not None}


def _inputs(arguments: argparse.Namespace) -> Inputs:
    return Inputs(**_given_flags(arguments, Inputs), triplets=arguments.data)


def _hosting(arguments: argparse.Namespace) -> Hosting:
    assignments = arguments.parameter or []
    parameters = dict(_parse_assignment(text, "seed=1", "--parameter") for text in assignments)
    return Hosting(**_given_flags(arguments, Hosting), parameters=parameters or None)


def _runtime(arguments: argparse.Namespace) -> Runtime:
    loading = Loading(**_given_flags(arguments, Loading), spread=arguments.all_gpus)
    return Runtime(has_gpu=not arguments.cpu, loading=loading)


def _eraser(arguments: argparse.Namespace) -> Eraser | None:
    return None if arguments.eraser is None else Eraser.load(arguments.eraser)


def _benchmark_settings(assignments: Sequence[str]) -> dict[str, dict[str, Any]]:
    """Group assignments such as `blimp.pairs=100` by their benchmark."""
    settings: dict[str, dict[str, Any]] = {}
    for assignment in assignments:
        setting, value = _parse_assignment(assignment, "blimp.pairs=100")
        benchmark, _, key = setting.rpartition(".")
        settings.setdefault(benchmark, {})[key] = value
    return settings


def _parse_tolerance(assignment: str) -> tuple[str, float]:
    metric, _, value = assignment.partition("=")
    with suppress(ValueError):
        return metric, float(value)
    raise InputError(f"--tolerance {assignment}: write it as in countries.accuracy=1.8.")


def _parse_assignment(assignment: str, example: str, flag: str = "--set") -> tuple[str, Any]:
    """Split `KEY=VALUE`, and read the value as YAML. The key has a dot if the example has one."""
    with suppress(ValueError, yaml.YAMLError):
        setting, value = assignment.split("=", 1)
        if ("." in setting) == ("." in example):
            return setting, parse_yaml(value, f"{flag} {setting}")
    raise InputError(f"{flag} {assignment}: write it as in {example}.")
