rule train:
    input:
        unpack(pretrained_model),
        unpack(material),
    output:
        product=directory(f"{RUN}/models/{{model}}/{{method}}"),
        diagnostics=f"{RUN}/diagnostics/{{model}}/{{method}}.json",
    log:
        f"{RUN}/logs/debias/{{model}}/{{method}}.log",
    benchmark:
        f"{RUN}/timings/debias/{{model}}/{{method}}.tsv"
    wildcard_constraints:
        method=one_of(TRAINING),
    conda:
        "../envs/jobs.yaml"
    threads: config["threads"]
    resources:
        gpu=1,
        mem_mb=growing(16000),
        runtime=growing(240),
    params:
        code=lambda wildcards: code_of("train", module_of(wildcards)),
        pins=pins,
        module=module_of,
        row=method_of,
        seed=seed_of,
        checkpoints=f"{RUN}/checkpoints/{{model}}/{{method}}",
    script:
        "../scripts/train.py"


rule fit_eraser:
    input:
        unpack(pretrained_model),
        unpack(matched_eraser),
        unpack(material),
    output:
        product=f"{RUN}/erasers/{{model}}/{{method}}.safetensors",
        diagnostics=f"{RUN}/diagnostics/{{model}}/{{method}}.json",
    log:
        f"{RUN}/logs/debias/{{model}}/{{method}}.log",
    benchmark:
        f"{RUN}/timings/debias/{{model}}/{{method}}.tsv"
    wildcard_constraints:
        method=one_of(ERASING),
    conda:
        "../envs/jobs.yaml"
    threads: config["threads"]
    resources:
        mem_mb=growing(8000),
        runtime=growing(60),
    params:
        code=lambda wildcards: code_of("fit_eraser", module_of(wildcards)),
        module=module_of,
        row=method_of,
        seed=seed_of,
    script:
        "../scripts/fit_eraser.py"
