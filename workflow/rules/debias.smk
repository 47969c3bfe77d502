rule train:
    input:
        planned_files(rows.material),
    output:
        product=directory("<results>/models/{model}/{method}"),
        diagnostics="<results>/diagnostics/{model}/{method}.json",
    log:
        "<results>/logs/debias/{model}/{method}.log",
    benchmark:
        "<results>/timings/debias/{model}/{method}.tsv"
    wildcard_constraints:
        method=one_of(rows.of_kind("weights")),
    conda:
        "../envs/jobs.yaml"
    threads: config["threads"]
    resources:
        **growing(mem_mb=16000, runtime=240, copies=3),
        **gpus(),
    params:
        call=call(
            model_jobs.train,
            method=rows.method,
            seed=rows.seed,
            loading=inputs.loading,
        ),
    script:
        "../scripts/job.py"


rule fit_eraser:
    input:
        planned_files(rows.material),
    output:
        product="<results>/erasers/{model}/{method}.safetensors",
        diagnostics="<results>/diagnostics/{model}/{method}.json",
    log:
        "<results>/logs/debias/{model}/{method}.log",
    benchmark:
        "<results>/timings/debias/{model}/{method}.tsv"
    wildcard_constraints:
        method=one_of(rows.of_kind("eraser")),
    conda:
        "../envs/jobs.yaml"
    # Threads change the rounding, which can move the round at which INLP stops.
    threads: 1
    resources:
        **growing(mem_mb=8000, runtime=60, copies=1.5),
        **gpus(),
    params:
        call=call(
            model_jobs.fit_eraser,
            method=rows.method,
            seed=rows.seed,
            keep_mean=rows.keeps_mean,
            loading=inputs.loading,
        ),
    script:
        "../scripts/job.py"


rule describe_row:
    output:
        out="<results>/diagnostics/{model}/{method}.json",
    log:
        "<results>/logs/debias/{model}/{method}.log",
    wildcard_constraints:
        method=one_of(rows.of_kind("wrapper", "checkpoint")),
    localrule: True
    conda:
        "../envs/jobs.yaml"
    params:
        call=call(model_jobs.describe_row, method=rows.method, checkpoint=rows.checkpoint),
    script:
        "../scripts/job.py"
