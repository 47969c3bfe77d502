# The benchmarks beyond StereoSet. As there, erasers reuse the original model's states.


rule swapped_triplets:
    input:
        triplets=TRIPLETS,
        terms=EVIDENCE["terms"],
    output:
        SUITES["core"]["swaps"][0],
    log:
        f"{RUN}/logs/swaps.log",
    localrule: True
    conda:
        "../envs/jobs.yaml"
    params:
        code=code_of("swapped_triplets"),
        pins=pins,
        swaps=EVIDENCE["swaps"],
    script:
        "../scripts/swapped_triplets.py"


rule held_out:
    input:
        corpus=CORPUS,
    output:
        SUITES["core"]["perplexity"][0],
    log:
        f"{RUN}/logs/held_out.log",
    conda:
        "../envs/jobs.yaml"
    resources:
        mem_mb=growing(2000),
        runtime=growing(30),
    params:
        code=code_of("held_out"),
        pins=pins,
        sentences=EVIDENCE["held_out"],
    script:
        "../scripts/held_out.py"


rule measure_model:
    input:
        unpack(scored_model),
        files=lambda wildcards: suite_files(wildcards.suite),
    output:
        scores=directory(f"{RUN}/measures/{{model}}/{{method}}/{{suite}}"),
    log:
        f"{RUN}/logs/measures/{{model}}/{{method}}/{{suite}}.log",
    benchmark:
        f"{RUN}/timings/measures/{{model}}/{{method}}/{{suite}}.tsv"
    wildcard_constraints:
        method=one_of(TRAINING),
    conda:
        "../envs/jobs.yaml"
    threads: config["threads"]
    resources:
        gpu=1,
        mem_mb=growing(4000),
        runtime=growing(60),
    params:
        code=code_of("measure"),
        pins=pins,
        suite=lambda wildcards: SUITES[wildcards.suite],
    script:
        "../scripts/measure.py"


use rule measure_model as measure_original with:
    output:
        scores=directory(f"{RUN}/measures/{{model}}/{{method}}/{{suite}}"),
        states=directory(f"{RUN}/states/{{model}}/{{method}}/{{suite}}"),
    wildcard_constraints:
        method=ORIGINAL,


use rule measure_model as measure_eraser with:
    input:
        unpack(pretrained_model),
        files=lambda wildcards: suite_files(wildcards.suite),
        states=f"{RUN}/states/{{model}}/{ORIGINAL}/{{suite}}",
        eraser=rules.fit_eraser.output.product,
    wildcard_constraints:
        method=one_of(ERASING),
    threads: 1
    resources:
        gpu=0,
        mem_mb=growing(4000),
        runtime=growing(20),


rule controls:
    input:
        unpack(pretrained_model),
        triplets=TRIPLETS,
        stereoset=f"{RUN}/states/{{model}}/{ORIGINAL}.safetensors",
        states=f"{RUN}/states/{{model}}/{ORIGINAL}/core",
        diagnostics=lambda wildcards: [
            f"{RUN}/diagnostics/{{model}}/{method}.json" for method in fitted_on(wildcards.model)
        ],
    output:
        f"{RUN}/measures/{{model}}/controls.parquet",
    log:
        f"{RUN}/logs/measures/{{model}}/controls.log",
    benchmark:
        f"{RUN}/timings/measures/{{model}}/controls.tsv"
    conda:
        "../envs/jobs.yaml"
    threads: config["threads"]
    resources:
        gpu=1,
        mem_mb=growing(4000),
        runtime=growing(60),
    params:
        code=code_of("controls"),
        pins=pins,
        shares=EVIDENCE["control_shares"],
        draws=EVIDENCE["control_draws"],
        average_over=config["average_over"],
    script:
        "../scripts/controls.py"
