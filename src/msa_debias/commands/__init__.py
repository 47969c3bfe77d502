"""The subcommands of `msa-debias`. Start at `dispatch`, which calls one function for each.

They run the same steps as the workflow, from `pipeline`, but in one process and on one model.
"""
