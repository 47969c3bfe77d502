rule train:
    input:
        model=pretrained,
        mentions=of_row("<results>/sentences/{sample}mentions.parquet"),
        embeddings=of_row(
            "<results>/embeddings/{sample}{model}.safetensors", if_it_reads="embeddings"
        ),
        counterfactuals=of_row(
            "<results>/sentences/seed{seed}/{counterfactuals}.json", if_it_reads="counterfactuals"
        ),
        held_out=of_row("<results>/sentences/held_out.parquet", if_it_reads="held_out"),
        # The random control takes its rank from another row's eraser.
        match=ask(rows.matched_eraser),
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
            debias_jobs.train,
            method=rows.method,
            seed=rows.seed,
            loading=inputs.loading,
        ),
    script:
        "../scripts/debias.py"


use rule train as fit_eraser with:
    output:
        product="<results>/erasers/{model}/{method}.safetensors",
        diagnostics="<results>/diagnostics/{model}/{method}.json",
    wildcard_constraints:
        method=one_of(rows.of_kind("eraser")),
    # Threads change the rounding, which can move the round at which INLP stops.
    threads: 1
    resources:
        **growing(mem_mb=8000, runtime=60, copies=1.5),
        **gpus(),
    params:
        call=call(
            debias_jobs.fit_eraser,
            method=rows.method,
            seed=rows.seed,
            keep_mean=rows.keeps_mean,
            loading=inputs.loading,
        ),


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
        call=call(debias_jobs.describe_row, method=rows.method, checkpoint=rows.checkpoint),
    script:
        "../scripts/debias.py"
