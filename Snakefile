from snakemake.utils import min_version

min_version("9.27")


configfile: "resources/sources.yaml"
configfile: "resources/wordlists/attributes.yaml"
configfile: "resources/wordlists/identities.yaml"
configfile: "resources/counterfactuals/classes.yaml"
configfile: "resources/studies.yaml"
configfile: "config.yaml"


report: "workflow/report/workflow.rst"


include: "workflow/rules/startup.smk"
include: "workflow/rules/common.smk"
include: "workflow/rules/common_jobs.smk"
include: "workflow/rules/common_rows.smk"
include: "workflow/rules/common_studies.smk"
include: "workflow/rules/common_evidence.smk"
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
        table_files(*TABLES),
        fanned_out_files(),


rule table1:
    input:
        table_files("table1"),


rule table2:
    input:
        table_files("table2"),


rule evidence:
    input:
        rules.all.input,
        evidence_files(),


rule export:
    input:
        for_rows(rules.export_model.output[0], DEBIASED),


rule intersectional:
    input:
        study_files(),
