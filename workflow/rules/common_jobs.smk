# What a job asks for, and which library code its result rests on.

from pathlib import Path

from msa_debias.dependencies import code_digest, module_files


def growing(amount):
    """Doubles with each of `--retries`, as a cluster kills a job that outgrows its request."""
    return lambda wildcards, attempt: amount * 2 ** (attempt - 1)


def code_of(script, *modules):
    """Snakemake watches a script but not its imports. As a param, their hash does that."""
    files = [file for module in modules for file in module_files(module)]
    return code_digest(Path(workflow.basedir, f"workflow/scripts/{script}.py"), *files)
