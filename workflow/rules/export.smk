rule export_model:
    input:
        model="<results>/models/{model}/{method}",
        results=ask(reports.export_files),
    output:
        out=directory("<results>/export/{model}/{method}"),
    log:
        "<results>/logs/export/{model}/{method}.log",
    wildcard_constraints:
        method=one_of(rows.of_kind("weights")),
    conda:
        "../envs/jobs.yaml"
    resources:
        **growing(mem_mb=4000, runtime=10, copies=4),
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
    input:
        model=pretrained,
        eraser="<results>/erasers/{model}/{method}.safetensors",
        results=ask(reports.export_files),
    wildcard_constraints:
        method=one_of(rows.of_kind("eraser")),
