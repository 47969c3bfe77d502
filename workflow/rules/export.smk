# Write debiased models for use outside the workflow.


rule export_model:
    """Export trained weights with their model card."""
    input:
        model="<results>/models/{model}/{method}",
        results=from_wildcards(reports.export_files),
    output:
        out=directory("<results>/export/{model}/{method}"),
    log:
        "<results>/logs/export/{model}/{method}.log",
    wildcard_constraints:
        method=one_of(rows.of_kind("weights")),
    conda:
        "../envs/jobs.yaml"
    resources:
        **memory_and_time(mem_mb=4000, runtime=10, copies=4),
    params:
        call=call(
            export_jobs.export_row,
            design=reports.export_design,
            checkpoint=reports.checkpoint,
            loading=inputs.loading,
        ),
    script:
        "../scripts/export.py"


use rule export_model as export_eraser with:
    """Export the original model with an eraser and a model card."""
    input:
        model=pretrained,
        eraser="<results>/erasers/{model}/{method}.safetensors",
        results=from_wildcards(reports.export_files),
    wildcard_constraints:
        method=one_of(rows.of_kind("eraser")),
