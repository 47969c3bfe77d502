usage:
  mandatory-flags:
    desc: >-
      Install the package beside Snakemake first, with `pip install .` in a clone.
      Without a GPU, add `--configfile config/cpu.yaml`.
    flags: ""
  software-stack-deployment:
    conda: true
  report: true
