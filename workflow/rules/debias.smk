rule train:
    input:
        by_content(rows.material),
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
        **plan.gpus(),
    params:
        job=job("fitting.train"),
        dtype=config["dtype"],
        method=ask(rows.plugin),
        seed=ask(rows.seed),
        checkpoints=ask(rows.unfinished),
    script:
        "../scripts/job.py"


rule fit_eraser:
    input:
        by_content(rows.material),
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
    threads: config["threads"]
    resources:
        **growing(mem_mb=8000, runtime=60, copies=1.5),
        **plan.gpus(),
    params:
        job=job("fitting.fit_eraser"),
        dtype=config["dtype"],
        method=ask(rows.plugin),
        seed=ask(rows.seed),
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
        job=job("origins.describe"),
        origin=ask(rows.origin),
    script:
        "../scripts/job.py"
