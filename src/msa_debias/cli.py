"""The `msa-debias` command."""

import argparse
import json
import shlex
import sys
from collections.abc import Callable, Sequence
from functools import partial
from importlib.metadata import version
from tempfile import TemporaryDirectory
from typing import Any, get_args

import yaml
from tabulate import tabulate

from msa_debias.core.eraser import Eraser
from msa_debias.core.errors import InputError
from msa_debias.core.names import EXACT, OVERALL, Dtype, QueryProtocol
from msa_debias.core.project import init
from msa_debias.evidence.estimates import STANDARD
from msa_debias.evidence.verdict import DAMAGED, JUDGES, UNCLEAR
from msa_debias.jobs.runtime import Runtime
from msa_debias.measures.benchmark import OfTheRun
from msa_debias.measures.metrics import AVERAGES, count_unscored, summarise
from msa_debias.measures.stereoset import StereoSet
from msa_debias.measures.triplets import read_triplets
from msa_debias.models.scorer import Scorer
from msa_debias.plan.catalogue import Catalogue
from msa_debias.tables.notes import protocol_notes

FAILED, FAILING = 3, {"damaged": [DAMAGED], "unchanged": [DAMAGED, UNCLEAR]}
JSON_METRICS = ["lms", "sts", "sps", "icat"]
HEADINGS = ["Domain", "LMS", "STS", "SPS", "ICAT", "ICAT (Nadeem)", "Examples", "Terms"]


def main(argv: Sequence[str] | None = None) -> None:
    arguments = _parser().parse_args(argv)
    try:
        arguments.run(arguments)
    except InputError as error:
        sys.exit(f"Error: {error}")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="msa-debias")
    parser.add_argument("--version", action="version", version=version("msa-debias"))
    commands = parser.add_subparsers(title="commands", dest="command", required=True)

    about = "make a working directory that holds the workflow"
    start = commands.add_parser("init", help=about, description=about)
    start.set_defaults(run=_init)
    start.add_argument("directory", metavar="DIR")

    about = "StereoSet scores of a masked or causal language model"
    score = commands.add_parser("score", help=about, description=about)
    score.set_defaults(run=_score)

    about = "any benchmarks on any model; without --benchmarks, their list"
    measure = commands.add_parser("measure", help=about, description=about)
    measure.set_defaults(run=_measure)
    add = measure.add_argument
    add("--benchmarks", metavar="A,B", type=_names, default=[])
    add("--set", metavar="BENCHMARK.KEY=VALUE", action="append", default=[], help="a setting")
    add("--plugin", metavar="FILE", action="append", default=[], help="benchmarks of your own")

    for command, count in ((score, None), (measure, "?")):
        add = command.add_argument
        add(
            "model",
            metavar="MODEL",
            nargs=count,
            help="a folder, or a name on the Hugging Face hub",
        )
        add("--revision", help="the hub model's commit (default: main)")
        add("--eraser", metavar="FILE", help="an eraser that a run fitted on MODEL")

    about = "whether B is less biased than A, or damaged"
    compare = commands.add_parser("compare", help=about, description=about)
    compare.set_defaults(run=_compare)
    compare.add_argument("first", metavar="A", help="the original: a folder, or a name on the hub")
    compare.add_argument("second", metavar="B", help="the changed model")
    about = "the benchmarks that find damage; by default three from outside, if they can be had"
    compare.add_argument("--judges", metavar="A,B", type=_names, help=about)
    about = f"exit with status {FAILED}; unchanged includes damaged"
    compare.add_argument("--fail-on", choices=FAILING, help=about)

    for command in (measure, compare):
        command.add_argument("--corpus", metavar="FILE", help="one sentence a line, for perplexity")
        command.add_argument(
            "--mirror", metavar="DIR", help="published files, in place of the network"
        )

    for command in (score, measure, compare):
        add, about = command.add_argument, "StereoSet JSON, JSONL or Parquet, or CSV"
        if command is not score:
            about += " (default: StereoSet dev)"
        add("--data", metavar="FILE", required=command is score, help=about)
        add("--average-over", choices=AVERAGES, default=AVERAGES[0], help="(default: %(default)s)")
        about = "how queries are built; published is for comparison with printed values"
        add("--protocol", choices=get_args(QueryProtocol), default=EXACT, help=about)
        add("--dtype", choices=get_args(Dtype), default="float32", help="of the weights")
        add("--all-gpus", action="store_true", help="lay a large model's layers over them")
        add("--cpu", action="store_true", help="leave the GPU alone")
        add("--tokens-per-batch", metavar="N", type=int, help="lower it if GPU memory runs out")
        add("--json", action="store_true", help="print only JSON, unrounded")
    return parser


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
        names, judges = JUDGES if arguments.judges is None else arguments.judges, []
        try:
            judges = standalone.prepared(names, files, Catalogue.load())
        except InputError as error:
            # Without a network, and unless they were asked for, the rest is still worth having.
            if arguments.judges is not None or arguments.mirror is not None:
                raise
            print(f"Warning: no judges from outside. {error}", file=sys.stderr)

        from msa_debias.jobs.comparing import compare, to_json, to_text, verdict_in

        options = {key: getattr(arguments, key) for key in ("corpus", "average_over", "protocol")}
        further = [one for one in judges if type(one) not in STANDARD]
        estimates = compare(loaders, triplets, judges=further, **options)
    print(to_json(estimates) if arguments.json else to_text(estimates))
    if verdict_in(estimates).verdict in FAILING.get(arguments.fail_on, ()):
        sys.exit(FAILED)


def _names(text: str) -> list[str]:
    return text.replace(",", " ").split()


def _settings(assignments: Sequence[str]) -> dict[str, dict[str, Any]]:
    settings: dict[str, dict[str, Any]] = {}
    for assignment in assignments:
        try:
            place, value = assignment.split("=", 1)
            benchmark, key = place.rsplit(".", 1)
            settings.setdefault(benchmark, {})[key] = yaml.safe_load(value)
        except (ValueError, yaml.YAMLError):
            raise InputError(f"--set {assignment}: write it as in blimp.pairs=100.") from None
    return settings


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

    runtime = Runtime(
        has_gpu=not arguments.cpu,
        tokens_per_batch=arguments.tokens_per_batch,
        dtype=arguments.dtype,
        spread=arguments.all_gpus,
    )
    return partial(runtime.load_model, model_folder(model, revision))
