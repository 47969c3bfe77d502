rule export_model:
    input:
        planned_files(reports.export_files),
    output:
        out=directory("<results>/export/{model}/{method}"),
    log:
        "<results>/logs/export/{model}/{method}.log",
    wildcard_constraints:
        method=one_of(rows.of_kind("weights", "eraser")),
    conda:
        "../envs/jobs.yaml"
    resources:
        **growing(mem_mb=4000, runtime=10, copies=4),
    params:
        call=call(
            model_jobs.export_row,
            design=reports.export_design,
            checkpoint=reports.checkpoint,
            loading=inputs.loading,
        ),
    script:
        "../scripts/job.py"
