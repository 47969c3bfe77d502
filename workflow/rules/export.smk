rule export_model:
    input:
        unpack(exported_parts),
        scores=lambda wildcards: for_rows(rules.score_model.output.scores, with_original(wildcards)),
        diagnostics=[f"{RUN}/diagnostics/{{model}}/{{method}}.json"],
        mentions=lambda wildcards: mentions_for(wildcards.method),
    output:
        directory(f"{RUN}/export/{{model}}/{{method}}"),
    log:
        f"{RUN}/logs/export/{{model}}/{{method}}.log",
    wildcard_constraints:
        method=one_of(ROWS),
    conda:
        "../envs/jobs.yaml"
    resources:
        mem_mb=growing(4000),
        runtime=growing(10),
    params:
        code=code_of("export"),
        pins=pins,
        results=lambda wildcards: results_of([wildcards.model], [wildcards.method]),
        checkpoint=lambda wildcards: config["checkpoints"][wildcards.model],
    script:
        "../scripts/export.py"
