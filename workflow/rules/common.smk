# The plan that the rules ask, and what ties it to Snakemake.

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

inputs, rows = plan.inputs, plan.rows
reports, evidence, studies = plan.reports, plan.evidence, plan.studies

if workflow.is_main_process:
    for warning in [*notices, *plan.warnings()]:
        logger.warning(warning)
    is_allowed = workflow.global_resources.get("gpu").value != 0
    if config["expects_gpu"] and not (
        is_allowed and has_gpu(quickly=workflow.output_settings.dryrun)
    ):
        logger.warning(
            "No GPU is available here. Unless the jobs go to a cluster, this full-scale run will "
            "be slow: days on a laptop. The CPU preset takes a few hours:\n"
            "    snakemake --cores 2 --configfile config/cpu.yaml"
        )


onstart:
    # On a cluster, each job checks its own node.
    if workflow.local_exec and is_allowed:
        try:
            require_usable_gpu(expected=config["expects_gpu"])
        except InputError as error:
            sys.exit(f"Error: {error}")
    # Under a limit, each finished job leaves a timer that looks at all waiting jobs every second: a
    # quarter of a core after a hundred. No run reaches the default limit.
    limit = workflow.scheduling_settings.max_jobs_per_timespan
    if limit is not None and limit.max_jobs >= 100 * limit.timespan:
        workflow.scheduler.job_rate_limiter = None


onsuccess:
    if workflow.is_main_process and Path(inputs.results, "tables").is_dir():
        print(f"The tables are in {inputs.results}/tables/.", file=sys.stderr)


def ask(function):
    """Calls a function of the plan with the wildcards that it names."""
    names = inspect.signature(function).parameters
    return lambda wildcards: function(**{name: wildcards[name] for name in names})


def pretrained(wildcards):
    """The original model: downloads/models/<repository>/<revision>, or the user's folder."""
    return plan.config.checkpoints[wildcards.model].path


def trained_or_pretrained(trained):
    """This path for a row that is trained, and otherwise the checkpoint that the row starts from."""

    def path(wildcards):
        row = rows[wildcards.method]
        if row.kind == "weights":
            return _filled(trained, **wildcards)
        return pretrained(wildcards) if row.checkpoint is None else row.checkpoint.path

    return path


def of_row(pattern, *, if_it_reads=None):
    """A path that depends on the row, or none if its method does not read that part.

    `{seed}` is the row's seed. `{sample}` is the folder of its study and seed, and is empty for the
    run's own seed. `{counterfactuals}` says whether people or all terms are exchanged.
    """

    def path(wildcards):
        if if_it_reads is not None and not rows[wildcards.method].reads(if_it_reads):
            return []
        return _filled(pattern, **wildcards, **rows.path_parts(wildcards.model, wildcards.method))

    return path


def _filled(pattern, **parts):
    return pattern.format(**parts).replace("<results>", inputs.results)


def call(function, **arguments):
    """A job's function and its arguments. A function of the plan is asked for its argument."""

    def param(wildcards):
        given = {
            name: ask(value)(wildcards) if callable(value) else value
            for name, value in arguments.items()
        }
        return plan.call(function, given)

    return param


def table_outputs(table):
    """A table's page and its files, all of which `--report` includes."""
    formats = {"md": "Markdown", "tex": "LaTeX", "tabular.tex": "bare tabular", "csv": "CSV"}
    page = f"<results>/pages/tables/{table}.html"
    outputs = [report(page, category="Tables", labels={"table": table})]
    for suffix, name in formats.items():
        file, labels = f"<results>/tables/{table}.{suffix}", {"table": table, "format": name}
        outputs.append(report(file, category="Tables to download", labels=labels))
    return outputs


def gpus(*, wanted=True):
    """A job's request for GPUs. A run that expects none takes one only if this machine has it."""

    def is_asked():
        is_local = workflow.is_main_process and workflow.local_exec
        return wanted and (config["expects_gpu"] or (is_local and has_gpu(quickly=True)))

    # Slurm's plugin refuses `gpu` and `gres` together.
    if config["gres"] is None:
        return {"gpu": lambda wildcards: config["gpus_per_model"] if is_asked() else 0}
    return {"gres": lambda wildcards: config["gres"] if is_asked() else ""}


def one_of(names):
    # With no names, a pattern that matches nothing.
    return "|".join(map(re.escape, names)) or "(?!)"


def growing(*, mem_mb, runtime, copies=0):
    """Both double with each of `--retries`, as a cluster kills a job that outgrows its request.

    The memory also has room for so many `copies` of the job's model.
    """

    def memory(wildcards, input, attempt):
        weights = copies and copies * megabytes_of(input.model, config["dtype"])
        return round(mem_mb + weights) * 2 ** (attempt - 1)

    return {"mem_mb": memory, "runtime": lambda wildcards, attempt: runtime * 2 ** (attempt - 1)}


pathvars:
    results=inputs.results,


wildcard_constraints:
    model=one_of(config["checkpoints"]),
    study=one_of(config["studies"]),
    suite=one_of(evidence.suites),
    seed=r"\d+",
