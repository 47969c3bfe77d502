# Checks that come before any job.

import shutil
import sys
from pathlib import Path

import yaml

from msa_debias.configuration import check_config, require_distinct_keys
from msa_debias.errors import InputError


def gpu_is_usable():
    # Importing torch takes seconds, so rule out the plain cases first.
    if workflow.global_resources.get("gpu").value == 0 or shutil.which("nvidia-smi") is None:
        return False
    if workflow.output_settings.dryrun:
        return True
    import torch

    return torch.cuda.is_available()


schema = Path(workflow.basedir, "workflow/schemas/config.schema.yaml")
try:
    for path in workflow.configfiles:
        require_distinct_keys(path)
    config.update(check_config(config, yaml.safe_load(schema.read_text(encoding="utf-8"))))
except InputError as error:
    sys.exit(f"Error: {error}")

for name, models in config["only_on"].items():
    if (
        name in config["methods"]
        and workflow.is_main_process
        and not {*models} & {*config["models"]}
    ):
        logger.warning(f"{name} gets no row: `only_on` limits it to {', '.join(models)}.")

if config["expects_gpu"] and workflow.is_main_process and not gpu_is_usable():
    logger.warning(
        "No GPU is available here. Unless the jobs go to a cluster, this full-scale run will be "
        "slow: days on a laptop. The CPU preset takes under an hour:\n"
        "    snakemake --cores 2 --configfile config/cpu.yaml"
    )
