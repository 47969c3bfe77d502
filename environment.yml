# conda env create --file environment.yml && conda activate msa-debias
name: msa-debias
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.11
  - git
  - pip
  - pip:
      # Snakemake is not on conda-forge. pyproject.toml names it and every other package.
      - --constraint requirements.lock
      - --editable .[slurm]
