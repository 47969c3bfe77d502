rule score_model:
    input:
        unpack(scored_model),
        triplets=TRIPLETS,
    output:
        scores=f"{RUN}/scores/{{model}}/{{method}}.parquet",
        states=f"{RUN}/states/{{model}}/{{method}}.safetensors",
    log:
        f"{RUN}/logs/score/{{model}}/{{method}}.log",
    benchmark:
        f"{RUN}/timings/score/{{model}}/{{method}}.tsv"
    wildcard_constraints:
        method=one_of([ORIGINAL, *TRAINING]),
    conda:
        "../envs/jobs.yaml"
    threads: config["threads"]
    resources:
        gpu=1,
        mem_mb=growing(4000),
        runtime=growing(30),
    params:
        code=code_of("score_model"),
        pins=pins,
    script:
        "../scripts/score_model.py"


rule score_eraser:
    input:
        unpack(pretrained_model),
        triplets=TRIPLETS,
        states=f"{RUN}/states/{{model}}/{ORIGINAL}.safetensors",
        eraser=rules.fit_eraser.output.product,
    output:
        scores=f"{RUN}/scores/{{model}}/{{method}}.parquet",
    log:
        f"{RUN}/logs/score/{{model}}/{{method}}.log",
    benchmark:
        f"{RUN}/timings/score/{{model}}/{{method}}.tsv"
    wildcard_constraints:
        method=one_of(ERASING),
    conda:
        "../envs/jobs.yaml"
    threads: 1
    resources:
        mem_mb=growing(4000),
        runtime=growing(10),
    params:
        code=code_of("score_eraser"),
        pins=pins,
    script:
        "../scripts/score_eraser.py"
