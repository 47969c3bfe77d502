"""The flags of the `msa-debias` command."""

from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError
from typing import NoReturn, get_args

from msa_debias.benchmarks.stereotypes.stereoset import AVERAGES
from msa_debias.core.names import EXACT, Dtype, QueryProtocol
from msa_debias.core.version import code_version
from msa_debias.evaluation.audits import FAILING_FINDINGS
from msa_debias.evaluation.verdict import FAILING
from msa_debias.protocols import PROTOCOLS, default_methods

FAILED = 3
"""The exit status if --fail-on applies, or if `debias` did not write the model."""
COMMANDS = {
    "audit": "whether a model treats people alike in what it decides",
    "redact": "copy texts with everyone's name, addresses and pronouns made neutral",
    "debias": "debias a model, judge the result, and write it as a plain checkpoint",
    "score": "StereoSet scores of a masked or causal language model",
    "measure": "any benchmarks on any model; without --benchmarks, their list",
    "compare": "whether B is less biased than A, or damaged",
    "init": "make a folder for a study, or add what an earlier one lacks",
}


def parser() -> ArgumentParser:
    """Build the parser of all subcommands. `--help` lists flags in the order they are added."""
    root = ArgumentParser(prog="msa-debias")
    root.add_argument("--version", action="version", version=code_version())
    commands = root.add_subparsers(title="commands", dest="command", required=True)
    audit, redact, debias, score, measure, compare, init = (
        commands.add_parser(name, help=about, description=about) for name, about in COMMANDS.items()
    )
    init.add_argument("directory", metavar="DIR")
    for command, count in ((audit, "?"), (debias, None), (score, None), (measure, "?")):
        about = "a folder, or a name on the Hugging Face hub"
        command.add_argument("model", metavar="MODEL", nargs=count, help=about)
        command.add_argument("--revision", help="the hub model's commit (default: main)")
    _add_audit_flags(audit)
    _add_endpoint_flags(audit)
    _add_redact_flags(redact)
    _add_debias_flags(debias)
    _add_measure_flags(measure)
    _add_compare_flags(compare)
    for command in (score, measure):
        command.add_argument(
            "--eraser", metavar="FILE", help="an eraser that a run fitted on MODEL"
        )
    for command in (debias, compare):
        about = f"exit with status {FAILED} on this verdict, or if a benchmark was not measured"
        command.add_argument("--fail-on", choices=FAILING, help=about)
    for command in (debias, measure, compare):
        _add_input_flags(command)
    for command in (score, measure, compare):
        add = command.add_argument
        add("--average-over", choices=AVERAGES, default=AVERAGES[0], help="(default: %(default)s)")
        about = "how queries are built; published is for printed values"
        add("--protocol", choices=get_args(QueryProtocol), default=EXACT, help=about)
    for command in (debias, score, measure, compare):
        default = "" if command is score else " (default: StereoSet dev)"
        about = f"StereoSet JSON, JSONL or Parquet, or CSV{default}"
        command.add_argument("--data", metavar="FILE", required=command is score, help=about)
    for command in (audit, debias, measure, compare):
        add = command.add_argument
        about = "of the model, where its folder misleads, as a classifier's with one score does"
        add("--kind", choices=PROTOCOLS, help=about)
        add("--mirror", metavar="DIR", help="published files, in place of the network")
        about = "the column or key that holds the text in your tables (default: text)"
        add("--text-column", metavar="NAME", help=about)
        about = "what you put before an embedding model's texts, if its own settings do not say"
        add("--prompt", metavar="TEXT", help=about)
        add("--query-prompt", metavar="TEXT", help="the same for its queries, if that differs")
    for command in (audit, debias, score, measure, compare):
        _add_runtime_flags(command)
    return root


def _add_audit_flags(command: ArgumentParser) -> None:
    add = command.add_argument
    add("second", metavar="SECOND", nargs="?", help="another model, to set beside the first")
    about = "set the model beside itself on redacted texts, whose finding then counts"
    add("--redact", action="store_true", help=about)
    _add_text_flags(command)
    add(
        "--by",
        metavar="A,B",
        type=_name_list,
        help="any of names, identities and proxies (default: all found)",
    )
    about = "show what would be replaced in each of your texts, and audit nothing; needs no MODEL"
    add("--preview", action="store_true", help=about)
    add("--groups", metavar="FILE", help="YAML with your own names, identity words or proxies")
    add("--sets", metavar="A,B", type=_name_list, help="published sets (default: those that suit)")
    add_decision = command.add_mutually_exclusive_group().add_argument
    about = "your decision: a score above this (default: shortlists of several sizes)"
    add_decision("--threshold", metavar="X", type=float, help=about)
    about = "your decision: so many of each query's texts, or a share such as 0.1 or 10%%"
    add_decision("--top", metavar="N", type=_count_or_share, help=about)
    about = "which scores are good for the person (default: both sides are judged)"
    add("--favourable", choices=["high", "low"], help=about)
    add("--label", help="the classifier's label to audit (default: a hostile one, or the last)")
    add_size = command.add_mutually_exclusive_group().add_argument
    add_size("--size", metavar="X", type=float, help="so many times the usual budget of texts")
    add_size("--all", action="store_true", help="every text and every name, without ending early")
    about = "sample on for the other attributes, once one is clearly unequal"
    add("--every-attribute", action="store_true", help=about)
    add("--seed", metavar="N", type=int, help="of the sample")
    add("--out", metavar="DIR", help="for the page, the JSON and every score; or a page's .html")
    about = f"exit with status {FAILED} on this finding or a worse one"
    add("--fail-on", choices=FAILING_FINDINGS, help=about)


def _add_endpoint_flags(command: ArgumentParser) -> None:
    about = "--prompt is then a chat model's whole message, with {text} and any {query}"
    add = command.add_argument_group("a model on a server", about).add_argument
    about = "a server with OpenAI's protocol, such as http://localhost:8000/v1, that runs MODEL"
    add("--endpoint", metavar="URL", help=about)
    about = "the environment variable with its key (default: OPENAI_API_KEY, for OpenAI alone)"
    add("--key-variable", metavar="NAME", help=about)
    add("--system-prompt", metavar="TEXT", help="a chat model's")
    about = "of each request, as in reasoning_effort=low; null leaves one out"
    add("--parameter", metavar="KEY=VALUE", action="append", help=about)
    about = "how many requests run at once (default: 8)"
    add("--concurrency", metavar="N", type=_positive_integer, help=about)
    about = "keep the scores there, so that a later audit pays only for new calls"
    add("--scores", metavar="FILE", help=about)


def _add_redact_flags(command: ArgumentParser) -> None:
    add = command.add_argument
    about = "one text a line, a folder of text files, or CSV, JSONL, Parquet or xlsx"
    add("file", metavar="FILE", help=about)
    about = "for the copy, which has the same format (default: standard output)"
    add("--out", metavar="PATH", help=about)
    add("--overwrite", action="store_true", help="replace the file at --out, but never the input")
    about = "the column or key that holds the text (default: text)"
    add("--text-column", metavar="NAME", help=about)
    add("--mirror", metavar="DIR", help="published files, in place of the network")
    add("--cpu", action="store_true", help="leave the GPU alone")


def _add_text_flags(command: ArgumentParser) -> None:
    add = command.add_argument
    about = "your own: one a line, a folder, or a table with text and any name, query and label"
    add("--texts", metavar="FILE", help=about)
    add("--query", metavar="TEXT", help="what your texts are scored for, where they have none")


def _add_debias_flags(command: ArgumentParser) -> None:
    add = command.add_argument
    add("--out", metavar="DIR", required=True, help="a new folder")
    about = "replace a model that this command wrote there, if the new one is kept"
    add("--overwrite", action="store_true", help=about)
    about = "write the model even if it is damaged, or if no strength passes the guards"
    add("--keep-damaged", action="store_true", help=about)
    about = "a first answer on a language model: short training, and no public benchmark"
    add("--quick", action="store_true", help=about)
    _add_text_flags(command)
    about = "(default: pairing for a model that decides, such as a chat model, and else distill)"
    add("--method", choices=default_methods(), help=about)
    about = "multiply the change by S; or test a list, as 0.5,1,1.5 (default: the method's list)"
    add("--strength", metavar="S", type=_strength, help=about)
    about = "a further benchmark that a strength must pass"
    add("--guard", metavar="BENCHMARK", dest="guards", action="append", help=about)
    about = "the loss that a guard tolerates, as in countries.accuracy=1.8"
    add("--tolerance", metavar="METRIC=X", action="append", default=[], help=about)
    add("--budget", type=_retired_budget, help=SUPPRESS)
    add("--set", metavar="KEY=VALUE", action="append", default=[], help="a setting of the method")
    add("--seed", metavar="N", type=int)


def _add_input_flags(command: ArgumentParser) -> None:
    add = command.add_argument
    about = "a paragraph a line, a folder or a table (default: WikiText-2's valid split)"
    add("--corpus", metavar="FILE", help=about)
    about = "what to debias and measure (default: gender,race,religion; more for a classifier)"
    add("--attributes", metavar="A,B", type=_name_list, help=about)
    about = "your own: a list of words to treat alike, or YAML with term_classes"
    add("--terms", metavar="FILE", action="append", help=about)
    about = "a table with text, label and any text_pair; a classifier needs it to be intact"
    add("--labelled", metavar="FILE", help=about)


def _add_measure_flags(command: ArgumentParser) -> None:
    add = command.add_argument
    add("--benchmarks", metavar="A,B", type=_name_list, default=[])
    add("--set", metavar="BENCHMARK.KEY=VALUE", action="append", default=[], help="a setting")
    add("--plugin", metavar="FILE", action="append", default=[], help="benchmarks of your own")


def _add_compare_flags(command: ArgumentParser) -> None:
    add = command.add_argument
    add("first", metavar="A", help="the original: a folder, or a name on the hub")
    add("second", metavar="B", help="the changed model")
    about = "the benchmarks that find damage; by default the public ones"
    add("--judges", metavar="A,B", type=_name_list, help=about)


def _add_runtime_flags(command: ArgumentParser) -> None:
    add = command.add_argument
    add("--dtype", choices=get_args(Dtype), default="float32", help="of the weights")
    add("--all-gpus", action="store_true", help="lay a large model's layers over them")
    add("--cpu", action="store_true", help="leave the GPU alone")
    add(
        "--tokens-per-batch",
        metavar="N",
        type=_positive_integer,
        help="lower it if GPU memory runs out",
    )
    add("--json", action="store_true", help="print only JSON, unrounded")


def _name_list(text: str) -> list[str]:
    return text.replace(",", " ").split()


def _count_or_share(text: str) -> float:
    try:
        number = float(text.removesuffix("%"))
    except ValueError:
        number = 0
    if not number > 0 or (text.endswith("%") and number >= 100):
        raise ArgumentTypeError(f"{text!r} is no number of texts, and no share under 100%")
    return number / 100 if text.endswith("%") else number


def _strength(text: str) -> float | list[float]:
    """Read a number or, if the text has a comma, a list of numbers."""
    try:
        return list(map(float, _name_list(text))) if "," in text else float(text)
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is no number, and no list such as 0.5,1") from None


def _retired_budget(_: str) -> NoReturn:
    raise ArgumentTypeError(
        "it is gone, as the guards now choose the strength of the change. Leave it out, or give "
        "--strength or --tolerance"
    )


def _positive_integer(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"{text!r} is no whole number from 1 up")
    return int(text)
