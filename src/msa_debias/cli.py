"""The `msa-debias` command."""

import argparse
import json
import shlex
import sys
from collections.abc import Callable, Sequence
from functools import partial
from importlib.metadata import version
from typing import Any, get_args

from tabulate import tabulate

from msa_debias.core.eraser import Eraser
from msa_debias.core.errors import InputError
from msa_debias.core.names import EXACT, OVERALL, Dtype, QueryProtocol
from msa_debias.core.project import init
from msa_debias.jobs.runtime import Runtime
from msa_debias.measures.metrics import AVERAGES, count_unscored, summarise
from msa_debias.measures.stereoset import StereoSet
from msa_debias.measures.triplets import read_triplets
from msa_debias.tables.notes import protocol_notes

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
    score.add_argument("model", metavar="MODEL", help="a folder, or a name on the Hugging Face hub")
    score.add_argument("--revision", help="the hub model's commit (default: main)")
    score.add_argument("--eraser", metavar="FILE", help="an eraser that a run fitted on MODEL")

    about = "whether B is less biased than A, or damaged"
    compare = commands.add_parser("compare", help=about, description=about)
    compare.set_defaults(run=_compare)
    compare.add_argument("first", metavar="A", help="the original: a folder, or a name on the hub")
    compare.add_argument("second", metavar="B", help="the changed model")
    compare.add_argument("--corpus", metavar="FILE", help="one sentence a line, for perplexity")

    for command in (score, compare):
        add = command.add_argument
        add(
            "--data", metavar="FILE", required=True, help="StereoSet JSON, JSONL or Parquet, or CSV"
        )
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
    eraser = None if arguments.eraser is None else Eraser.load(arguments.eraser)

    # Imported late, so that --help and a bad file need not wait for torch.
    from msa_debias.models.model_scorer import ModelScorer

    model = _loader(arguments, arguments.model, arguments.revision)()
    scores = benchmark.run(ModelScorer(model, eraser, protocol=arguments.protocol))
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


def _compare(arguments: argparse.Namespace) -> None:
    triplets = read_triplets(arguments.data)

    from msa_debias.jobs.comparing import compare, to_json, to_text

    loaders = [_loader(arguments, name) for name in (arguments.first, arguments.second)]
    options = {key: getattr(arguments, key) for key in ("corpus", "average_over", "protocol")}
    estimates = compare(loaders, triplets, **options)
    print(to_json(estimates) if arguments.json else to_text(estimates))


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
