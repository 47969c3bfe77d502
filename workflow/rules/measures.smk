# The benchmarks beyond StereoSet. As there, erasers reuse the original model's states.


rule measure_model:
    input:
        model=trained_or_pretrained("<results>/models/{model}/{method}"),
        data=ask(evidence.suite_files),
    output:
        scores=directory("<results>/measures/{model}/{method}/{suite}"),
    log:
        "<results>/logs/measures/{model}/{method}/{suite}.log",
    benchmark:
        "<results>/timings/measures/{model}/{method}/{suite}.tsv"
    wildcard_constraints:
        method=one_of(rows.of_kind("weights", "wrapper", "checkpoint")),
    conda:
        "../envs/jobs.yaml"
    threads: config["threads"]
    resources:
        **growing(mem_mb=4000, runtime=60, copies=1.5),
        **gpus(),
    params:
        call=call(
            score_jobs.measure,
            suite=evidence.suite,
            protocol=config["protocol"],
            wrapper=rows.wrapper,
            loading=inputs.loading,
        ),
    script:
        "../scripts/score.py"


use rule measure_model as measure_original with:
    output:
        scores=directory("<results>/measures/{model}/{method}/{suite}"),
        states=directory("<results>/states/{model}/{method}/{suite}"),
    wildcard_constraints:
        method=one_of(rows.of_kind("original")),


use rule measure_model as measure_eraser with:
    input:
        model=pretrained,
        eraser="<results>/erasers/{model}/{method}.safetensors",
        data=ask(evidence.suite_files),
        states="<results>/states/{model}/original/{suite}",
    wildcard_constraints:
        method=one_of(rows.of_kind("eraser")),
    threads: 1
    resources:
        **growing(mem_mb=4000, runtime=20, copies=1.5),
        **gpus(wanted=False),


rule controls:
    input:
        model=pretrained,
        triplets=inputs.triplets,
        stereoset="<results>/states/{model}/original/stereoset",
        states="<results>/states/{model}/original/core",
        diagnostics=ask(evidence.erasers_diagnostics),
    output:
        out="<results>/measures/{model}/controls.parquet",
    log:
        "<results>/logs/measures/{model}/controls.log",
    benchmark:
        "<results>/timings/measures/{model}/controls.tsv"
    conda:
        "../envs/jobs.yaml"
    threads: config["threads"]
    resources:
        **growing(mem_mb=4000, runtime=60, copies=1.5),
        **gpus(),
    params:
        call=call(
            score_jobs.controls,
            settings=evidence.control_settings,
            protocol=config["protocol"],
            loading=inputs.loading,
        ),
    script:
        "../scripts/score.py"
