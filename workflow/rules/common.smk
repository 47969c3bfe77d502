# The names and helpers that all rules use.
#
# Every rule has a `call` param, which names a function in src/msa_debias/workflow/jobs/. The rule's
# script runs that function, and fills its parameters by name from the rule's inputs, outputs,
# wildcards and `call` arguments.

import inspect
import re
import sys
from pathlib import Path

from msa_debias.core.errors import InputError
from msa_debias.core.gpus import has_gpu, require_usable_gpu
from msa_debias.core.model_files import megabytes_of
from msa_debias.workflow.jobs import debias as debias_jobs
from msa_debias.workflow.jobs import download as download_jobs
from msa_debias.workflow.jobs import embeddings as embeddings_jobs
from msa_debias.workflow.jobs import export as export_jobs
from msa_debias.workflow.jobs import reports as report_jobs
from msa_debias.workflow.jobs import score as score_jobs
from msa_debias.workflow.jobs import sentences as sentences_jobs

# Each of these is described in the module of its name, in src/msa_debias/workflow/plan/.
inputs = plan.inputs
rows = plan.rows
reports = plan.reports
evidence = plan.evidence
studies = plan.studies

if workflow.is_main_process:
    for warning in [*notices, *plan.warnings()]:
        logger.warning(warning)
    allows_gpu = workflow.global_resources.get("gpu").value != 0
    is_dry_run = workflow.output_settings.dryrun
    if config["expects_gpu"] and not (allows_gpu and has_gpu(quickly=is_dry_run)):
        logger.warning(
            "No GPU is available here. Unless the jobs go to a cluster, this full-scale run will "
            "be slow: days on a laptop. The CPU preset takes a few hours:\n"
            "    snakemake --cores 2 --configfile config/cpu.yaml"
        )


onstart:
    # On a cluster, each job checks its own node.
    if workflow.local_exec and allows_gpu:
        try:
            require_usable_gpu(expected=config["expects_gpu"])
        except InputError as error:
            sys.exit(f"Error: {error}")
    # Turn off Snakemake's default limit on jobs per second, which no run reaches. Under it, each
    # finished job leaves a timer running, and a hundred of those take a quarter of a core.
    limit = workflow.scheduling_settings.max_jobs_per_timespan
    if limit is not None and limit.max_jobs >= 100 * limit.timespan:
        workflow.scheduler.job_rate_limiter = None


onsuccess:
    if workflow.is_main_process and Path(inputs.results, "tables").is_dir():
        print(f"The tables are in {inputs.results}/tables/.", file=sys.stderr)


def from_wildcards(function):
    """Return an input function that calls a method of the plan with the wildcards that it names."""
    names = inspect.signature(function).parameters
    return lambda wildcards: function(**{name: wildcards[name] for name in names})


def pretrained(wildcards):
    """Return the original model: downloads/models/<repository>/<revision>, or the user's folder."""
    return plan.config.checkpoints[wildcards.model].path


def trained_or_pretrained(trained):
    """Return an input function for a row's weights: `trained`, its checkpoint or the original."""

    def path(wildcards):
        row = rows[wildcards.method]
        if row.kind == "weights":
            return _filled(trained, **wildcards)
        return pretrained(wildcards) if row.checkpoint is None else row.checkpoint.path

    return path


def row_path(pattern, *, if_it_reads=None):
    """Return an input function that fills in a path for the job's row.

    `{seed}` is the row's seed. `{sample}` is the folder of its study and seed, and is empty for the
    run's main seed. `{counterfactuals}` says whether people or all terms are exchanged. If
    `if_it_reads` names an input that the row's method does not use, there is no path.
    """

    def path(wildcards):
        if if_it_reads is not None and not rows[wildcards.method].reads(if_it_reads):
            return []
        return _filled(pattern, **wildcards, **rows.path_parts(wildcards.model, wildcards.method))

    return path


def _filled(pattern, **parts):
    return pattern.format(**parts).replace("<results>", inputs.results)


def call(function, **arguments):
    """Name the function that a rule's job runs, with its further arguments.

    An argument that is itself a function is first called with the job's wildcards.
    """

    def param(wildcards):
        given = {
            name: from_wildcards(value)(wildcards) if callable(value) else value
            for name, value in arguments.items()
        }
        return plan.call(function, given)

    return param


def table_outputs(table):
    """List a table's page and its files, all of which `--report` includes."""
    formats = {"md": "Markdown", "tex": "LaTeX", "tabular.tex": "bare tabular", "csv": "CSV"}
    page = f"<results>/pages/tables/{table}.html"
    outputs = [report(page, category="Tables", labels={"table": table})]
    for suffix, name in formats.items():
        file = f"<results>/tables/{table}.{suffix}"
        labels = {"table": table, "format": name}
        outputs.append(report(file, category="Tables to download", labels=labels))
    return outputs


def gpus(*, wanted=True):
    """Return a rule's GPU resources. Without `expects_gpu`, only a local GPU is requested."""

    def needs_gpu():
        is_local = workflow.is_main_process and workflow.local_exec
        return wanted and (config["expects_gpu"] or (is_local and has_gpu(quickly=True)))

    # Slurm's plugin refuses `gpu` and `gres` together.
    if config["gres"] is None:
        return {"gpu": lambda wildcards: config["gpus_per_model"] if needs_gpu() else 0}
    return {"gres": lambda wildcards: config["gres"] if needs_gpu() else ""}


def one_of(names):
    """Return a pattern that matches exactly these names, and nothing if there are none."""
    return "|".join(map(re.escape, names)) or "(?!)"


def memory_and_time(*, mem_mb, runtime, copies=0):
    """Request `runtime` minutes, and `mem_mb` plus room for so many `copies` of the job's model.

    Both double with each of `--retries`, because a cluster kills a job that outgrows its request.
    """

    def memory(wildcards, input, attempt):
        weights = copies * megabytes_of(input.model, config["dtype"]) if copies else 0
        return round(mem_mb + weights) * 2 ** (attempt - 1)

    return {"mem_mb": memory, "runtime": lambda wildcards, attempt: runtime * 2 ** (attempt - 1)}


pathvars:
    results=inputs.results,


wildcard_constraints:
    model=one_of(config["checkpoints"]),
    study=one_of(config["studies"]),
    suite=one_of(evidence.suites),
    seed=r"\d+",
