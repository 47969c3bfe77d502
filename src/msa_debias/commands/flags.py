"""The flags of the `msa-debias` command."""

from argparse import ArgumentParser, ArgumentTypeError
from importlib.metadata import version
from typing import get_args

from msa_debias.benchmarks.stereoset import AVERAGES
from msa_debias.core.names import EXACT, Dtype, QueryProtocol
from msa_debias.evaluation.verdict import FAILING

FAILED = 3
COMMANDS = {
    "debias": "debias a model, judge the result, and write it as a plain checkpoint",
    "score": "StereoSet scores of a masked or causal language model",
    "measure": "any benchmarks on any model; without --benchmarks, their list",
    "compare": "whether B is less biased than A, or damaged",
    "init": "make a folder for a study, or add what an earlier one lacks",
}


def parser() -> ArgumentParser:
    whole = ArgumentParser(prog="msa-debias")
    whole.add_argument("--version", action="version", version=version("msa-debias"))
    commands = whole.add_subparsers(title="commands", dest="command", required=True)
    debias, score, measure, compare, init = (
        commands.add_parser(name, help=about, description=about) for name, about in COMMANDS.items()
    )
    init.add_argument("directory", metavar="DIR")
    for command, count in ((debias, None), (score, None), (measure, "?")):
        about = "a folder, or a name on the Hugging Face hub"
        command.add_argument("model", metavar="MODEL", nargs=count, help=about)
        command.add_argument("--revision", help="the hub model's commit (default: main)")
    _of_debias(debias)
    _of_measure(measure)
    _of_compare(compare)
    for command in (score, measure):
        command.add_argument(
            "--eraser", metavar="FILE", help="an eraser that a run fitted on MODEL"
        )
    for command in (debias, compare):
        about = f"exit with status {FAILED} on this verdict, or if a benchmark was not measured"
        command.add_argument("--fail-on", choices=FAILING, help=about)
    for command in (debias, measure, compare):
        _of_inputs(command)
    for command in (score, measure, compare):
        add, about = command.add_argument, "how queries are built; published is for printed values"
        add("--average-over", choices=AVERAGES, default=AVERAGES[0], help="(default: %(default)s)")
        add("--protocol", choices=get_args(QueryProtocol), default=EXACT, help=about)
    for command in (debias, score, measure, compare):
        _of_any_model(command, needs_data=command is score)
    return whole


def _of_debias(command: ArgumentParser) -> None:
    add = command.add_argument
    add("--out", metavar="DIR", required=True, help="a new folder")
    about = "replace a model that this command wrote there, if the new one is kept"
    add("--overwrite", action="store_true", help=about)
    add("--keep-damaged", action="store_true", help="write the model even if it is damaged")
    add(
        "--budget",
        metavar="NATS",
        type=float,
        help="for damage (default: 0.05); lower is safer",
    )
    add("--set", metavar="KEY=VALUE", action="append", default=[], help="a setting of distill")
    add("--seed", metavar="N", type=int)


def _of_inputs(command: ArgumentParser) -> None:
    add = command.add_argument
    add("--mirror", metavar="DIR", help="published files, in place of the network")
    about = "sentences or paragraphs, one a line (default: WikiText-2's valid split)"
    add("--corpus", metavar="FILE", help=about)
    about = "what is treated, and so measured (default: gender,race,religion)"
    add("--attributes", metavar="A,B", type=_names, help=about)
    about = "your own: a list of words to treat alike, or YAML with term_classes"
    add("--terms", metavar="FILE", action="append", help=about)
    about = "CSV with text, label and any text_pair; without it, no classifier is shown intact"
    add("--labelled", metavar="FILE", help=about)
    about = "what you put before an embedding model's texts, if its own settings do not say"
    add("--prompt", metavar="TEXT", help=about)


def _of_measure(command: ArgumentParser) -> None:
    add = command.add_argument
    add("--benchmarks", metavar="A,B", type=_names, default=[])
    add("--set", metavar="BENCHMARK.KEY=VALUE", action="append", default=[], help="a setting")
    add("--plugin", metavar="FILE", action="append", default=[], help="benchmarks of your own")


def _of_compare(command: ArgumentParser) -> None:
    add = command.add_argument
    add("first", metavar="A", help="the original: a folder, or a name on the hub")
    add("second", metavar="B", help="the changed model")
    about = "the benchmarks that find damage; by default those from outside"
    add("--judges", metavar="A,B", type=_names, help=about)


def _of_any_model(command: ArgumentParser, *, needs_data: bool) -> None:
    add, default = command.add_argument, "" if needs_data else " (default: StereoSet dev)"
    about = f"StereoSet JSON, JSONL or Parquet, or CSV{default}"
    add("--data", metavar="FILE", required=needs_data, help=about)
    add("--dtype", choices=get_args(Dtype), default="float32", help="of the weights")
    add("--all-gpus", action="store_true", help="lay a large model's layers over them")
    add("--cpu", action="store_true", help="leave the GPU alone")
    add("--tokens-per-batch", metavar="N", type=_count, help="lower it if GPU memory runs out")
    add("--json", action="store_true", help="print only JSON, unrounded")


def _names(text: str) -> list[str]:
    return text.replace(",", " ").split()


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"{text!r} is no whole number from 1 up")
    return int(text)
