"""The subcommands of `msa-debias`. Each calls the library and prints what it gives."""

import argparse
import json
import logging
import shlex
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import fields
from typing import Any

import yaml
from tabulate import tabulate

from msa_debias import pipeline
from msa_debias.benchmarks.audits.base.audit import AuditSettings
from msa_debias.benchmarks.stereotypes.stereoset import StereoSet, count_unscored, summarise
from msa_debias.catalogue import Catalogue
from msa_debias.commands.audit import AuditScope, audit
from msa_debias.commands.audit_output import page_in
from msa_debias.commands.debias import DebiasRequest, debias
from msa_debias.commands.flags import FAILED, parser
from msa_debias.commands.inputs import Inputs
from msa_debias.commands.measure import compare, list_benchmarks, measure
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
        "debias": _debias,
        "score": _score,
        "measure": _measure,
        "compare": _compare,
    }
    commands[arguments.command](arguments)


def _init(arguments: argparse.Namespace) -> None:
    if kept := init(arguments.directory):
        print(f"These differ from this release's, and stay yours: {', '.join(map(str, kept))}.")
    print("The study is ready, and its README.md explains it. To try it:")
    print(f"  cd {shlex.quote(arguments.directory)}")
    print("  snakemake --cores 2 --configfile config/demo.yaml")


def _audit(arguments: argparse.Namespace) -> None:
    given = {key: getattr(arguments, key) for key in AuditSettings.model_fields}
    given = {key: value for key, value in given.items() if value is not None}
    settings = checked(AuditSettings, given | ({"size": None} if arguments.all else {}), "audit")
    report = audit(
        [arguments.model, *filter(None, [arguments.second])],
        AuditScope(**_flags(arguments, AuditScope), settings=settings),
        Inputs(mirror=arguments.mirror, text_column=arguments.text_column),
        _runtime(arguments),
        revision=arguments.revision,
        out=arguments.out,
    )
    print(json.dumps(plain(report)) if arguments.json else report.text())
    if arguments.out is not None:
        print(f"The page is {page_in(arguments.out)}.", file=sys.stderr)
    if report.finding in FAILING_FINDINGS.get(arguments.fail_on, []):
        sys.exit(FAILED)


def _score(arguments: argparse.Namespace) -> None:
    benchmark, eraser = StereoSet(files=[arguments.data]).ready(), _eraser(arguments)
    model = _runtime(arguments).load_language_model(
        model_folder(arguments.model, arguments.revision)
    )
    rows = pipeline.run_benchmarks([benchmark], model.scorer(eraser, protocol=arguments.protocol))
    scores = rows[benchmark.name].table
    metrics, unscored = (
        summarise(scores, average_over=arguments.average_over),
        count_unscored(scores),
    )
    if arguments.json:
        shown = metrics[metrics["examples"] > 0].set_index("domain")[JSON_METRICS].to_dict("index")
        shown[OVERALL] |= {"unscored": unscored} if unscored else {}
        print(json.dumps(shown))
    else:
        print(tabulate(metrics.to_numpy().tolist(), HEADINGS, floatfmt=".2f"))
        named, *left_out = protocol_notes(arguments.protocol, unscored)
        print(named, file=sys.stderr)
        for note in left_out:
            print(note)


def _measure(arguments: argparse.Namespace) -> None:
    catalogue = Catalogue.load(arguments.plugin)
    if not arguments.benchmarks:
        print(list_benchmarks(catalogue, as_json=arguments.json))
        return
    if arguments.model is None:
        raise InputError("Give a MODEL to measure: a folder, or a name on the hub.")
    names = [catalogue.benchmark(name).name for name in arguments.benchmarks]
    inputs, settings, eraser = _inputs(arguments), _settings(arguments.set), _eraser(arguments)
    measured = measure(
        model_folder(arguments.model, arguments.revision, inputs.mirror),
        names,
        inputs,
        _runtime(arguments),
        catalogue=catalogue,
        settings=settings,
        eraser=eraser,
        protocol=arguments.protocol,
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
        protocol=arguments.protocol,
    )
    print(json.dumps(plain(report.record())) if arguments.json else report.text("A", "B"))
    if inputs.corpus is None and is_of_language(report.comparison.scoring.family):
        print("To measure perplexity on your own kind of text, add --corpus.", file=sys.stderr)
    if report.verdict.fails(arguments.fail_on):
        sys.exit(FAILED)


def _debias(arguments: argparse.Namespace) -> None:
    logging.basicConfig(format="%(message)s")
    for name in ("commands", "debias", "data.text.corpus"):
        logging.getLogger(f"msa_debias.{name}").setLevel(logging.INFO)
    settings = dict(_assigned(one, "steps=500") for one in arguments.set)
    if arguments.budget is not None:
        settings["damage_budget"] = arguments.budget
    request = DebiasRequest(
        **_flags(arguments, DebiasRequest),
        inputs=_inputs(arguments),
        runtime=_runtime(arguments),
        settings=settings,
    )
    try:
        result = debias(request)
    except KeyboardInterrupt:
        raise KeyboardInterrupt("Stopped. The same command carries on.") from None
    print(
        json.dumps(plain(result.record))
        if arguments.json
        else result.report.text("Before", "After")
    )
    print(result.message, file=sys.stderr)
    if not result.record.written or result.report.verdict.fails(arguments.fail_on):
        sys.exit(FAILED)


def _flags(arguments: argparse.Namespace, kind: Any) -> dict[str, Any]:
    """Those that were given, and are named as this dataclass's fields."""
    values = {one.name: getattr(arguments, one.name, None) for one in fields(kind)}
    return {name: value for name, value in values.items() if value is not None}


def _inputs(arguments: argparse.Namespace) -> Inputs:
    return Inputs(**_flags(arguments, Inputs), triplets=arguments.data)


def _runtime(arguments: argparse.Namespace) -> Runtime:
    return Runtime(
        not arguments.cpu, Loading(**_flags(arguments, Loading), spread=arguments.all_gpus)
    )


def _eraser(arguments: argparse.Namespace) -> Eraser | None:
    return None if arguments.eraser is None else Eraser.load(arguments.eraser)


def _settings(assignments: Sequence[str]) -> dict[str, dict[str, Any]]:
    settings: dict[str, dict[str, Any]] = {}
    for assignment in assignments:
        place, value = _assigned(assignment, "blimp.pairs=100")
        benchmark, _, key = place.rpartition(".")
        settings.setdefault(benchmark, {})[key] = value
    return settings


def _assigned(assignment: str, example: str) -> tuple[str, Any]:
    with suppress(ValueError, yaml.YAMLError):
        place, value = assignment.split("=", 1)
        if ("." in place) == ("." in example):
            return place, parse_yaml(value, f"--set {place}")
    raise InputError(f"--set {assignment}: write it as in {example}.")
