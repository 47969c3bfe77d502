# Merge and check the config, and make the run's `plan` from it. The layers are the catalogues under
# resources/, then config.yaml, then the user's overlays. We do not use `configfile:`, because its
# errors name only the Snakefile's line and Snakemake skips it in a module.

import sys

from snakemake.utils import update_config

from msa_debias.core.errors import InputError
from msa_debias.core.project import add_missing, shipped
from msa_debias.core.reading import read_yaml, require_distinct_keys
from msa_debias.workflow.config.overlays import (
    CATALOGUES,
    require_quotes,
    separate_wordlists,
    with_nulls,
)
from msa_debias.workflow.config.required_files import require_a_run_to_report
from msa_debias.workflow.plan import Plan

# A module is given its `config` by the workflow that uses it, whose config.yaml is not ours.
is_module = not workflow.modifier.is_main_snakefile()
overlays = config or workflow.config_settings.overwrite_config
overlays = with_nulls(overlays, workflow.config_settings.config)
try:
    if is_module:
        add_missing(".", ["resources"])
    for path in workflow.overwrite_configfiles or []:
        require_distinct_keys(path)
    base_config = read_yaml(shipped("config.yaml") if is_module else "config.yaml")
    config = {}
    for layer in [*map(read_yaml, CATALOGUES), base_config, overlays]:
        update_config(config, layer)
    notices = separate_wordlists(config, base_config, overlays)
    plan = Plan(config)
    resolved = plan.record()
    config_files = workflow.configfiles if is_module else ["config.yaml", *workflow.configfiles]
    require_quotes(config, resolved, [*CATALOGUES, *config_files], sys.argv)
    require_a_run_to_report(plan.inputs.results, sys.argv)
except InputError as error:
    sys.exit(f"Error: {error}")

config = dict(resolved)
