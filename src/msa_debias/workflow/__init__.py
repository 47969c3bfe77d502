"""The library's side of the Snakemake workflow.

`config` checks a run's settings. `plan` turns them into the rows, paths and arguments that the
rules ask for. Each rule has a `call` to one function of `jobs`, which `running` carries out.
`records` notes what each output was made from, and decides from that what runs again.
"""
