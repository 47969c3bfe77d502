# A study's methods are trained and scored by the rules of debias.smk and score.smk.


use rule sentences as study_sentences with:
    """Sample the sentences of one study."""
    input:
        corpus=inputs.corpus,
        lists=from_wildcards(studies.wordlists),
    output:
        mentions="<results>/sentences/{study}/seed{seed}/mentions.parquet",
        coverage="<results>/sentences/{study}/seed{seed}/coverage.csv",
    log:
        "<results>/logs/sentences/{study}/seed{seed}.log",
    benchmark:
        "<results>/timings/sentences/{study}/seed{seed}.tsv"
    params:
        call=call(
            sentences_jobs.sentences,
            attributes=studies.words,
            # Only erasers need sentences that are labelled by group.
            limits=config["sentences"] | {"max_per_group": 0},
            lending=studies.lending(),
        ),


use rule embeddings as study_embeddings with:
    """Embed the words of one study's sentences."""
    input:
        model=pretrained,
        mentions="<results>/sentences/{study}/seed{seed}/mentions.parquet",
    output:
        out="<results>/embeddings/{study}/seed{seed}/{model}.safetensors",
    log:
        "<results>/logs/embeddings/{study}/seed{seed}/{model}.log",
    benchmark:
        "<results>/timings/embeddings/{study}/seed{seed}/{model}.tsv"


rule stimuli:
    """Build the texts of a study's association tests."""
    input:
        lists=from_wildcards(studies.sources),
    output:
        out="<results>/sentences/{study}/stimuli.parquet",
    log:
        "<results>/logs/stimuli/{study}.log",
    # A faulty test should stop the run before any training.
    priority: 1
    localrule: True
    conda:
        "../envs/jobs.yaml"
    params:
        call=call(sentences_jobs.stimuli, tests=studies.tests, attributes=studies.test_words),
    script:
        "../scripts/sentences.py"


rule associations:
    """Run a study's association tests on one model."""
    input:
        model=trained_or_pretrained("<results>/models/{model}/{method}"),
        stimuli="<results>/sentences/{study}/stimuli.parquet",
    output:
        out="<results>/associations/{model}/{study}/{method}.parquet",
    log:
        "<results>/logs/associations/{model}/{study}/{method}.log",
    benchmark:
        "<results>/timings/associations/{model}/{study}/{method}.tsv"
    wildcard_constraints:
        method=one_of(rows.of_kind("original", "weights", "checkpoint")),
    conda:
        "../envs/jobs.yaml"
    threads: config["threads"]
    resources:
        **memory_and_time(mem_mb=4000, runtime=30, copies=1.5),
        **gpus(),
    params:
        call=call(
            score_jobs.associate,
            encodings=config["intersectional"]["encodings"],
            loading=inputs.loading,
        ),
    script:
        "../scripts/score.py"


rule association_statistics:
    """Write the effect size and the p-values of every association test."""
    input:
        associations=studies.associations(),
    output:
        out="<results>/tables/association.csv",
    log:
        "<results>/logs/tables/association.log",
    localrule: True
    conda:
        "../envs/jobs.yaml"
    params:
        call=call(report_jobs.effect_sizes, design=studies.design()),
    script:
        "../scripts/reports.py"


rule study_table:
    """Write the table of one study, or the summary of all studies."""
    input:
        **studies.table_files(),
        statistics="<results>/tables/association.csv",
    output:
        out=table_outputs("{table}"),
    log:
        "<results>/logs/tables/{table}.log",
    wildcard_constraints:
        table=one_of(studies.tables),
    localrule: True
    conda:
        "../envs/jobs.yaml"
    params:
        call=call(report_jobs.study_table, design=studies.design(), labels=studies.labels()),
    script:
        "../scripts/reports.py"


use rule provenance as study_provenance with:
    """Record what the studies' results were made from."""
    input:
        scores=[*studies.scores(), *studies.associations()],
    output:
        out="<results>/provenance_intersectional.json",
    log:
        "<results>/logs/provenance_intersectional.log",
