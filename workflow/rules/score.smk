# Score each row on StereoSet. An eraser reuses the original model's hidden states, so only the
# model's head runs again.


rule score_model:
    """Score a model on StereoSet, and keep its hidden states."""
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
    # Triplets that a model cannot tokenise should stop the run before any training.
    priority: 1
    conda:
        "../envs/jobs.yaml"
    threads: config["threads"]
    resources:
        **memory_and_time(mem_mb=4000, runtime=30, copies=1.5),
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
    """Score a method that is applied while scoring."""
    output:
        scores="<results>/scores/{model}/{method}.parquet",
        published="<results>/published_scores/{model}/{method}.parquet",
    wildcard_constraints:
        method=one_of(rows.of_kind("wrapper")),


use rule score_model as score_eraser with:
    """Score an eraser on the original model's hidden states."""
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
        **memory_and_time(mem_mb=4000, runtime=10, copies=1.5),
        **gpus(wanted=False),
