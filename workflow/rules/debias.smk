# Fit each method on each model. `{method}` is a row's name, such as inlp or loss+seed1.


rule train:
    """Train the weights of a debiased model."""
    input:
        model=pretrained,
        mentions=row_path("<results>/sentences/{sample}mentions.parquet"),
        embeddings=row_path(
            "<results>/embeddings/{sample}{model}.safetensors", if_it_reads="embeddings"
        ),
        counterfactuals=row_path(
            "<results>/sentences/seed{seed}/{counterfactuals}.json", if_it_reads="counterfactuals"
        ),
        held_out=row_path("<results>/sentences/held_out.parquet", if_it_reads="held_out"),
        # The random control takes its rank from another row's eraser.
        match=from_wildcards(rows.matched_eraser),
        tagger=from_wildcards(rows.tagger),
    output:
        product=directory("<results>/models/{model}/{method}"),
        diagnostics="<results>/diagnostics/{model}/{method}.json",
    log:
        "<results>/logs/debias/{model}/{method}.log",
    benchmark:
        "<results>/timings/debias/{model}/{method}.tsv"
    wildcard_constraints:
        method=one_of(rows.trained(scaled=False)),
    conda:
        "../envs/jobs.yaml"
    threads: config["threads"]
    resources:
        **memory_and_time(mem_mb=16000, runtime=240, copies=3),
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


use rule train as train_unscaled with:
    """Train the weights of a model whose change is then scaled."""
    output:
        product=directory("<results>/trained/{model}/{method}"),
        diagnostics="<results>/trained/{model}/{method}.json",
    wildcard_constraints:
        method=one_of(rows.trained(scaled=True)),


rule choose_strength:
    """Scale a trained change to the highest strength that passes the guards."""
    input:
        model=pretrained,
        trained="<results>/trained/{model}/{method}",
        training="<results>/trained/{model}/{method}.json",
        data=from_wildcards(evidence.guard_files),
        baselines=from_wildcards(evidence.guard_baselines),
    output:
        product=directory("<results>/models/{model}/{method}"),
        diagnostics="<results>/diagnostics/{model}/{method}.json",
        rows=directory("<results>/guards/{model}/{method}"),
    log:
        "<results>/logs/strength/{model}/{method}.log",
    benchmark:
        "<results>/timings/strength/{model}/{method}.tsv"
    wildcard_constraints:
        method=one_of(rows.trained(scaled=True)),
    conda:
        "../envs/jobs.yaml"
    threads: config["threads"]
    resources:
        **memory_and_time(mem_mb=6000, runtime=240, copies=3),
        **gpus(),
    params:
        call=call(
            debias_jobs.choose_strength,
            strength=rows.strength,
            guards=evidence.guards,
            probes=evidence.probes,
            tolerances=evidence.tolerances(),
            protocol=config["protocol"],
            loading=inputs.loading,
        ),
    script:
        "../scripts/debias.py"


use rule train as fit_eraser with:
    """Fit an eraser, which removes directions from the hidden states."""
    output:
        product="<results>/erasers/{model}/{method}.safetensors",
        diagnostics="<results>/diagnostics/{model}/{method}.json",
    wildcard_constraints:
        method=one_of(rows.of_kind("eraser")),
    # Threads change the rounding, which can move the round at which INLP stops.
    threads: 1
    resources:
        **memory_and_time(mem_mb=8000, runtime=60, copies=1.5),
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
    """Describe a row that needs no fitting: a scoring-time method or an outside checkpoint."""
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
