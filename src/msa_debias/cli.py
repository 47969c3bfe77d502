"""The `msa-debias` command."""

import argparse
import json
import logging
import shlex
import signal
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import fields
from functools import partial
from tempfile import TemporaryDirectory
from typing import Any

import yaml
from tabulate import tabulate

from msa_debias.arguments import FAILED, parser
from msa_debias.core.eraser import Eraser
from msa_debias.core.errors import InputError
from msa_debias.core.names import OVERALL
from msa_debias.core.project import init
from msa_debias.core.reading import parse_yaml
from msa_debias.evidence.estimates import STANDARD
from msa_debias.evidence.verdict import JUDGES
from msa_debias.jobs.runtime import Runtime
from msa_debias.measures.benchmark import OfTheRun
from msa_debias.measures.metrics import count_unscored, summarise
from msa_debias.measures.stereoset import StereoSet
from msa_debias.measures.triplets import read_triplets
from msa_debias.models.scorer import Scorer
from msa_debias.plan.catalogue import Catalogue
from msa_debias.tables.notes import protocol_notes

JSON_METRICS = ["lms", "sts", "sps", "icat"]
HEADINGS = ["Domain", "LMS", "STS", "SPS", "ICAT", "ICAT (Nadeem)", "Examples", "Terms"]


def main(argv: Sequence[str] | None = None) -> None:
    arguments = parser().parse_args(argv)
    commands = {
        "init": _init,
        "debias": _debias,
        "score": _score,
        "measure": _measure,
        "compare": _compare,
    }
    try:
        commands[arguments.command](arguments)
    except InputError as error:
        sys.exit(f"Error: {error}")


def _init(arguments: argparse.Namespace) -> None:
    init(arguments.directory)
    print(f"The workflow is ready. To try it:\n  cd {shlex.quote(arguments.directory)}")
    print("  snakemake --cores 2 --configfile config/demo.yaml")


def _score(arguments: argparse.Namespace) -> None:
    benchmark = StereoSet(files=[arguments.data]).ready()
    scores = benchmark.run(_scorer(arguments))
    metrics = summarise(scores, average_over=arguments.average_over)
    unscored = count_unscored(scores)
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
    from msa_debias.jobs import standalone

    catalogue = Catalogue.load(arguments.plugin)
    if not arguments.benchmarks:
        print(standalone.listing(catalogue, as_json=arguments.json))
        return
    if arguments.model is None:
        raise InputError("Give a MODEL to measure: a folder, or a name on the hub.")
    with TemporaryDirectory() as scratch:
        files = standalone.Files(scratch, arguments.mirror, arguments.data, arguments.corpus)
        benchmarks = standalone.prepared(
            arguments.benchmarks, files, catalogue, _settings(arguments.set)
        )
        measured = standalone.measure(
            benchmarks, _scorer(arguments), average_over=arguments.average_over
        )
    measured = measured[measured["benchmark"].isin(arguments.benchmarks)]
    print((standalone.to_json if arguments.json else standalone.to_text)(measured))


def _compare(arguments: argparse.Namespace) -> None:
    from msa_debias.jobs import standalone

    with TemporaryDirectory() as scratch:
        files = standalone.Files(scratch, arguments.mirror, arguments.data, arguments.corpus)
        triplets = read_triplets(files.path(OfTheRun.TRIPLETS))
        loaders = [_loader(arguments, name) for name in (arguments.first, arguments.second)]
        catalogue, judges, absent = Catalogue.load(), [], []
        for name in dict.fromkeys(JUDGES if arguments.judges is None else arguments.judges):
            try:
                judges += standalone.prepared([name], files, catalogue)
            except InputError as error:
                # Without a network, and unless they were asked for, the rest is still worth having.
                if arguments.judges is not None or arguments.mirror is not None:
                    raise
                print(f"Warning: {name} is not heard. {error}", file=sys.stderr)
                absent.append(catalogue.benchmarks[name]())

        from msa_debias.jobs.comparing import compare, report_of, to_json, to_text

        options = {key: getattr(arguments, key) for key in ("corpus", "average_over", "protocol")}
        further = [one for one in judges if type(one) not in STANDARD]
        estimates = compare(loaders, triplets, judges=further, absent=absent, **options)
    print(to_json(estimates) if arguments.json else to_text(estimates))
    if report_of(estimates).fails(arguments.fail_on):
        sys.exit(FAILED)


def _debias(arguments: argparse.Namespace) -> None:
    from msa_debias.jobs.debiasing.request import Request
    from msa_debias.jobs.debiasing.run import debias

    logging.basicConfig(format="%(message)s")
    for name in ("jobs.debiasing", "debias", "sentences.corpus"):
        logging.getLogger(f"msa_debias.{name}").setLevel(logging.INFO)
    settings = dict(_assigned(one, "steps=500") for one in arguments.set)
    if arguments.budget is not None:
        settings["damage_budget"] = arguments.budget
    flags = {one.name: getattr(arguments, one.name, None) for one in fields(Request)}
    given = {key: value for key, value in flags.items() if value is not None}
    request = Request(
        **given, triplets=arguments.data, runtime=_runtime(arguments), settings=settings
    )
    try:
        result = debias(request)
    except KeyboardInterrupt:
        print("\nStopped. The same command carries on.", file=sys.stderr)
        sys.exit(128 + signal.SIGINT)
    report = result.report
    print(json.dumps(report.record()) if arguments.json else report.text("Before", "After"))
    print(result.message, file=sys.stderr)
    if not result.is_written or report.fails(arguments.fail_on):
        sys.exit(FAILED)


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


def _scorer(arguments: argparse.Namespace) -> Scorer:
    eraser = None if arguments.eraser is None else Eraser.load(arguments.eraser)

    # Imported late, so that --help and a bad file need not wait for torch.
    from msa_debias.models.model_scorer import ModelScorer

    model = _loader(arguments, arguments.model, arguments.revision)()
    return ModelScorer(model, eraser, protocol=arguments.protocol)


def _loader(
    arguments: argparse.Namespace, model: str, revision: str | None = None
) -> Callable[[], Any]:
    """Finds the model at once, and loads it when called."""
    from msa_debias.download.hub import model_folder

    folder = model_folder(model, revision, getattr(arguments, "mirror", None))
    return partial(_runtime(arguments).load_model, folder)


def _runtime(arguments: argparse.Namespace) -> Runtime:
    return Runtime(
        has_gpu=not arguments.cpu,
        tokens_per_batch=arguments.tokens_per_batch,
        dtype=arguments.dtype,
        spread=arguments.all_gpus,
    )
