"""Remove several social biases at once from language models, and measure what that did."""

import sys

# An earlier release's rules fail at their first import from this package, so only this file can
# still give their upgrade step.
if "snakemake" in sys.modules:
    from msa_debias.core.migrations import refuse_copied_rules

    refuse_copied_rules()
