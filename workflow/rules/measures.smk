# Run the benchmarks other than StereoSet. A suite is a group of benchmarks that share one job.
# As in score.smk, an eraser reuses the original model's hidden states.


rule measure_model:
    """Run one suite of benchmarks on a debiased model."""
    input:
        model=trained_or_pretrained("<results>/models/{model}/{method}"),
        data=from_wildcards(evidence.suite_files),
        known=from_wildcards(evidence.guard_rows),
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
        **memory_and_time(mem_mb=4000, runtime=60, copies=1.5),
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
    """Run one suite on the original model, and keep its hidden states."""
    output:
        scores=directory("<results>/measures/{model}/{method}/{suite}"),
        states=directory("<results>/states/{model}/{method}/{suite}"),
    wildcard_constraints:
        method=one_of(rows.of_kind("original")),


use rule measure_model as measure_eraser with:
    """Run one suite with an eraser, on the original model's hidden states."""
    input:
        model=pretrained,
        eraser="<results>/erasers/{model}/{method}.safetensors",
        data=from_wildcards(evidence.suite_files),
        states="<results>/states/{model}/original/{suite}",
    wildcard_constraints:
        method=one_of(rows.of_kind("eraser")),
    threads: 1
    resources:
        **memory_and_time(mem_mb=4000, runtime=20, copies=1.5),
        **gpus(wanted=False),


rule controls:
    """Score erasers of random directions, for comparison with the fitted ones."""
    input:
        model=pretrained,
        triplets=inputs.triplets,
        stereoset="<results>/states/{model}/original/stereoset",
        states="<results>/states/{model}/original/core",
        diagnostics=from_wildcards(evidence.erasers_diagnostics),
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
        **memory_and_time(mem_mb=4000, runtime=60, copies=1.5),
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
