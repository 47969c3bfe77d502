# Snakemake would name only the Snakefile's line for a fault in a file that it loads.

import sys
from pathlib import Path

from msa_debias.core.errors import InputError
from msa_debias.core.reading import read_yaml, require_distinct_keys

WORDLISTS = [f"resources/wordlists/{name}.yaml" for name in ("attributes", "identities")]
OTHERS = ["sources.yaml", "studies.yaml", "counterfactuals/classes.yaml"]

try:
    for path in workflow.overwrite_configfiles or []:
        require_distinct_keys(path)
    for path in [*WORDLISTS, *(Path("resources", name) for name in OTHERS)]:
        read_yaml(path)
    base_config = read_yaml("config.yaml")
except InputError as error:
    sys.exit(f"Error: {error}")
