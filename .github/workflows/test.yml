name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    env:
      # The runner has no GPU, and no room for three copies of torch's CUDA libraries.
      PIP_EXTRA_INDEX_URL: https://download.pytorch.org/whl/cpu
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0  # Tests read the last release from the history.
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: sudo .ci/install-packages
      - run: make test
      - run: make docs
      # Slurm's daemons need root.
      - run: sudo --preserve-env env "PATH=$PATH" REQUIRE_SLURM=1 make test-system
