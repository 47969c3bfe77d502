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
    default_target: True
    input:
        reports.default_files(),
        evidence.default_files(),
        "<results>/provenance.json",


rule table1:
    input:
        reports.table_files(["table1"]),
        "<results>/tables/metrics.csv",
        "<results>/provenance.json",


rule table2:
    input:
        reports.table_files(["table2"]),
        "<results>/tables/metrics.csv",
        "<results>/provenance.json",


rule evidence:
    input:
        rules.all.input,
        evidence.files(),
        rules.pages.output,


rule export:
    input:
        reports.export_folders(),


rule intersectional:
    input:
        reports.table_files(studies.tables),
        "<results>/tables/association.csv",
        "<results>/provenance_intersectional.json",
