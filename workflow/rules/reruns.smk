# Snakemake decides what to run again from files' dates and from what it remembers in .snakemake/.
# Neither survives copying a study, and Snakemake has no public way to decide otherwise. So this
# file replaces some of its internal methods, and answers them from the records under results/.
# Snakemake's flags keep their meaning, and the rules of other workflows are not affected.

import itertools
import math
import os
import sys

from snakemake.dag import DAG
from snakemake.jobs import Job as SnakemakeJob
from snakemake.persistence import ParamsChange, PersistenceBase

from msa_debias.core.errors import InputError
from msa_debias.workflow.jobs.download import require_mirrored
from msa_debias.workflow.records.job import Job
from msa_debias.workflow.records.reruns import Changes, Reuse, changes_of
from msa_debias.workflow.records.store import Records

changes = {}
"""For each of this workflow's jobs, how it differs from its records."""


def answer_from_records(question, answer):
    """Replace the method `question` of Snakemake's persistence by `answer(changes, job)`."""
    original = getattr(PersistenceBase, question)

    def method(persistence, job, *arguments, **options):
        if job in changes:
            return answer(changes[job], job)
        return original(persistence, job, *arguments, **options)

    setattr(PersistenceBase, question, method)


answer_from_records("has_metadata", lambda changed, job: True)
answer_from_records("has_outdated_metadata", lambda changed, job: False)
answer_from_records("software_stack_changed", lambda changed, job: [])
answer_from_records("input_changed", lambda changed, job: job.output if changed.inputs else [])
answer_from_records("code_changed", lambda changed, job: job.output if changed.code else [])
answer_from_records(
    "params_changed",
    lambda changed, job: ParamsChange(
        set(changed.old_arguments),
        set(changed.new_arguments),
        set(job.output if changed.old_arguments or changed.new_arguments else []),
    ),
)


def ignore_dates():
    """Make Snakemake treat no output as older than its inputs or its script."""
    original_mintime = SnakemakeJob.output_mintime.fget
    original_older = SnakemakeJob.outputs_older_than_script_or_notebook

    async def output_mintime(job):
        return math.inf if job in changes else await original_mintime(job)

    async def outputs_older_than_script(job):
        if job not in changes:
            async for output in original_older(job):
                yield output

    SnakemakeJob.output_mintime = property(output_mintime)
    SnakemakeJob.outputs_older_than_script_or_notebook = outputs_older_than_script


def as_library_job(job):
    """Return a job of Snakemake's graph as the library sees it, or None if it is not this run's."""
    param = job.params.get("call") if job.is_script else None
    call = getattr(param, "call", None)
    return Job.from_snakemake(job, call) if getattr(call, "run", None) is plan.run else None


def record_touched_outputs():
    """Make `--touch` write records, so that the touched outputs count as up to date."""
    original = PersistenceBase.finished

    async def finished(persistence, job):
        if workflow.touch and job in changes and all(map(os.path.exists, job.output)):
            records = Records(inputs.results)
            touched = as_library_job(job)
            touched.record(touched.recipe(records), records, touched=True)
        await original(persistence, job)

    PersistenceBase.finished = finished


def compare_with_records(dag):
    """Fill in `changes`, and copy to a job any outputs that exist under another name."""
    records = Records(inputs.results, is_dry_run=workflow.dryrun)
    is_forcing = dag.forcerules or dag.forcefiles
    may_reuse = workflow.executor_plugin and not (is_forcing or workflow.persistence.locked)
    reuse = Reuse(records)
    will_run = set()
    for job in itertools.chain.from_iterable(dag.toposorted()):
        library_job = None if job in changes else as_library_job(job)
        if library_job is None:
            continue
        changes[job] = changes_of(library_job, records)
        is_made = all(records.of(path) for path in job.output if records.holds(path))
        if not will_run.isdisjoint(dag.dependencies[job]):
            will_run.add(job)
        elif changes[job] or not is_made:
            if may_reuse and reuse.copy_outputs(library_job):
                changes[job] = Changes()
                workflow.iocache.clear()
                if workflow.dryrun:
                    dag._finished.add(job)
            else:
                will_run.add(job)
        dag.reason(job).updated_input.update(
            file for file in job.input if file in changes[job].inputs
        )


def decide_from_records():
    """Compare the jobs with their records whenever Snakemake decides which of them must run."""
    original = DAG.update_needrun

    async def update_needrun(dag, **options):
        # Forcing a target such as `table1` means its files, as it has no outputs of its own.
        for job in dag.targetjobs:
            if dag.forcerules.issuperset([job.rule]) and not job.output:
                dag.forcefiles.update(filter(Records(inputs.results).holds, job.input))
        try:
            compare_with_records(dag)
            # Hide the downloads' readers from Snakemake while it decides. Otherwise fetching a
            # deleted file again for one job would rerun every job that reads it.
            downloads = [job for job in changes if job.output[0].startswith("downloads/")]
            readers = {job: dag.depending.pop(job) for job in downloads if job in dag.depending}
            await original(dag, **options)
            dag.depending.update(readers)
            require_mirrored(as_library_job(job).call for job in downloads if dag.needrun(job))
        except InputError as error:
            sys.exit(f"Error: {error}")
        kept = (job for job in changes if changes[job] and not dag.needrun(job))
        plan.run.kept[:] = [str(output) for job in kept for output in job.output]

    DAG.update_needrun = update_needrun


# On a cluster, each job starts a Snakemake of its own, which is told what to run.
if workflow.is_main_process:
    ignore_dates()
    record_touched_outputs()
    decide_from_records()
