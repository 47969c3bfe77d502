"""Every rule's script. The rule's param `call` has a function of `msa_debias.workflow.jobs`."""

import gc
import sys
from importlib import import_module

job = sys.modules["__main__"].snakemake
# A conda environment has only the dependencies, so that a job runs the very code that planned it.
sys.path.append(job.params.call["library"])
# Importing torch makes millions of lasting objects. Searching them for garbage, during the import
# and again at exit, would cost each job about two seconds.
gc.set_threshold(100_000)
import_module("msa_debias.workflow.running").run(job)
gc.freeze()
