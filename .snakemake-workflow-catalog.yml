# How the Snakemake workflow catalog shows this workflow.
usage:
  mandatory-flags:
    desc: >-
      Install the package first, with `pip install .`, as the Snakefile imports it. Without a GPU,
      use the CPU preset.
    flags: --configfile config/cpu.yaml
  software-stack-deployment:
    conda: true
    apptainer: false
    apptainer+conda: false
  report: true
