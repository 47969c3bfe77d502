"""Every rule's script. The rule's `job` param names the function of `msa_debias.jobs` to call."""

import gc
import sys

from msa_debias.jobs.running import run

# Importing torch makes millions of lasting objects. Searching them for garbage, during the import
# and again at exit, would cost each job about two seconds.
gc.set_threshold(100_000)
run(sys.modules["__main__"].snakemake)
gc.freeze()
