"""Runs Snakemake and its jobs' scripts in forks of one process that has imported the libraries.

Importing them takes a job ten times as long as BERT-Tiny's work does. The Snakefile, the scripts
and this package are read afresh for each run.
"""

import importlib
import json
import os
import runpy
import subprocess
import sys
import threading
import traceback

PRELOADED = [
    *("concept_erasure", "inflect", "matplotlib.figure", "matplotlib.backends.backend_pdf"),
    *("pandas", "pyarrow.parquet", "scipy.optimize", "sklearn.metrics", "snakemake.cli"),
    *("snakemake.api", "snakemake.workflow", "torch._dynamo"),
    *("transformers.models.auto.modeling_auto", "transformers.models.auto.tokenization_auto"),
    "transformers.models.bert.modeling_bert",
]
# Snakemake starts jobs from threads, and from Python 3.12 on filelock refuses two forks at once.
FORKING = threading.Lock()


def forked(work):
    """The exit status of `work`, run in a child."""
    with FORKING:
        child = os.fork()
    if child:
        return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    status = 0
    try:
        work()
    except SystemExit as stop:
        status = stop.code or 0
        if isinstance(status, str):
            print(status, file=sys.stderr)
            status = 1
    except BaseException:
        traceback.print_exc()
        status = 1
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(status)


def execute_script(script, path, edit=False):
    if script.bench_record is not None:
        script.bench_record.running_time = 0
    if status := forked(lambda: runpy.run_path(path, run_name="__main__")):
        raise subprocess.CalledProcessError(status, path)


def snakemake(arguments, folder, paths, output):
    from snakemake import cli, script

    printed = os.open(output, os.O_WRONLY | os.O_APPEND)
    for stream in (1, 2):
        os.dup2(printed, stream)
    os.chdir(folder)
    sys.path[:0] = paths
    script.PythonScript.execute_script = execute_script
    sys.argv = ["snakemake", *arguments]
    cli.main()


if __name__ == "__main__":
    for name in PRELOADED:
        importlib.import_module(name)
    for line in sys.stdin:
        print(forked(lambda: snakemake(**json.loads(line))), flush=True)  # noqa: B023
