# The targets are below, and the rules that make their files are in workflow/rules/. `reports`,
# `evidence` and `studies` are parts of the run's plan, which common.smk introduces.
#
# "The thesis" is Pluym (2023), whose tables the default target reproduces. A "row" is one row of
# such a table: a model as it was, or after one method. `<results>` stands for results/<run's name>.

from snakemake.utils import min_version

min_version("9.27")


report: "workflow/report/workflow.rst"


include: "workflow/rules/config.smk"
include: "workflow/rules/common.smk"
include: "workflow/rules/reruns.smk"
include: "workflow/rules/download.smk"
include: "workflow/rules/sentences.smk"
include: "workflow/rules/embeddings.smk"
include: "workflow/rules/debias.smk"
include: "workflow/rules/score.smk"
include: "workflow/rules/tables.smk"
include: "workflow/rules/measures.smk"
include: "workflow/rules/evidence.smk"
include: "workflow/rules/export.smk"
include: "workflow/rules/intersectional.smk"


rule all:
    """Make the thesis's tables, and the others that need only StereoSet's scores."""
    default_target: True
    input:
        reports.default_files(),
        evidence.default_files(),
        "<results>/provenance.json",


rule table1:
    """Make Table 1 of the thesis, with the unrounded metrics and the provenance."""
    input:
        reports.table_files(["table1"]),
        "<results>/tables/metrics.csv",
        "<results>/provenance.json",


rule table2:
    """Make Table 2 of the thesis, with the unrounded metrics and the provenance."""
    input:
        reports.table_files(["table2"]),
        "<results>/tables/metrics.csv",
        "<results>/provenance.json",


rule evidence:
    """Make all that `all` does, with intervals, verdicts, further benchmarks and figures."""
    input:
        rules.all.input,
        evidence.files(),
        rules.pages.output,


rule export:
    """Export every debiased model as a folder that Transformers loads."""
    input:
        reports.export_folders(),


rule intersectional:
    """Run the intersectional studies, and make their tables."""
    input:
        reports.table_files(studies.tables),
        "<results>/tables/association.csv",
        "<results>/provenance_intersectional.json",
