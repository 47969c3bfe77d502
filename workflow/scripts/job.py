"""Find the library and run a rule's function. The script of every stage calls this."""

import gc
import sys
from importlib import import_module
from pathlib import Path


def run_job(stage: str) -> None:
    """Run the function of the module `stage` that the rule's `call` names."""
    job = sys.modules["__main__"].snakemake
    # These scripts must not hide a user's modules of the same names.
    sys.path[:] = [folder for folder in sys.path if not _holds_these_scripts(Path(folder))]
    # A conda environment has only the dependencies, so that a job runs the code that planned it.
    sys.path.append(job.params.call["library"])
    # Importing torch makes millions of lasting objects. Searching them for garbage, during the
    # import and again at exit, would cost each job about two seconds.
    gc.set_threshold(100_000)
    import_module("msa_debias.workflow.running").run(job, import_module(stage))
    gc.freeze()


def _holds_these_scripts(folder: Path) -> bool:
    """Recognise this folder and its cached copy, both of which Snakemake adds to the path."""
    return folder.name == "scripts" and (folder / Path(__file__).name).is_file()
