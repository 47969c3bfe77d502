rule export_model:
    input:
        by_content(reports.export_files),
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
        job=job("exporting.write"),
        dtype=config["dtype"],
        results=ask(reports.export_results),
        checkpoint=ask(reports.checkpoint),
    script:
        "../scripts/job.py"
