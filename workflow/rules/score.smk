# StereoSet. An eraser reuses the original model's states, so only the head runs.


rule score_model:
    input:
        model=trained_or_pretrained("<results>/models/{model}/{method}"),
        triplets=inputs.triplets,
    output:
        scores="<results>/scores/{model}/{method}.parquet",
        published="<results>/published_scores/{model}/{method}.parquet",
        states=directory("<results>/states/{model}/{method}/stereoset"),
    log:
        "<results>/logs/score/{model}/{method}.log",
    benchmark:
        "<results>/timings/score/{model}/{method}.tsv"
    wildcard_constraints:
        method=one_of(rows.of_kind("original", "weights", "checkpoint")),
    # Triplets that a model cannot spell should stop the run before any training.
    priority: 1
    conda:
        "../envs/jobs.yaml"
    threads: config["threads"]
    resources:
        **growing(mem_mb=4000, runtime=30, copies=1.5),
        **gpus(),
    params:
        call=call(
            score_jobs.score,
            protocol=config["protocol"],
            wrapper=rows.wrapper,
            loading=inputs.loading,
        ),
    script:
        "../scripts/score.py"


use rule score_model as score_wrapper with:
    output:
        scores="<results>/scores/{model}/{method}.parquet",
        published="<results>/published_scores/{model}/{method}.parquet",
    wildcard_constraints:
        method=one_of(rows.of_kind("wrapper")),


use rule score_model as score_eraser with:
    input:
        model=pretrained,
        eraser="<results>/erasers/{model}/{method}.safetensors",
        triplets=inputs.triplets,
        states="<results>/states/{model}/original/stereoset",
    output:
        scores="<results>/scores/{model}/{method}.parquet",
        published="<results>/published_scores/{model}/{method}.parquet",
    wildcard_constraints:
        method=one_of(rows.of_kind("eraser")),
    threads: 1
    resources:
        **growing(mem_mb=4000, runtime=10, copies=1.5),
        **gpus(wanted=False),
