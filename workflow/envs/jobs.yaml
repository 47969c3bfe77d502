# For `--sdm conda`, and written by `make settings`. Snakemake builds it in
# .snakemake/conda/, so the lock file is two folders up.
channels:
- conda-forge
dependencies:
- python=3.11
- pip
- pip:
  - --constraint ../../requirements.lock
  - accelerate>=1.10
  - concept-erasure>=0.2.4
  - filelock>=3.15
  - huggingface-hub>=2.8
  - inflect>=7
  - joblib>=1.4
  - markdown-it-py>=3
  - matplotlib>=3.9
  - numpy>=2.1
  - pandas>=3.0
  - peft>=0.18
  - pyarrow>=20
  - pydantic>=2.11
  - pyyaml>=6
  - regex>=2024.11
  - requests>=2.32
  - safetensors>=0.8
  - scikit-learn>=1.6
  - scipy>=1.13
  - snakemake>=9.27,<10
  - snakemake-executor-plugin-slurm>=2.8,<3
  - tabulate>=0.10
  - tenacity>=9
  - torch>=2.7,<2.14
  - tqdm>=4.66
  - transformers>=5.27,<6
  - typing-extensions>=4.12
  - urllib3>=2
