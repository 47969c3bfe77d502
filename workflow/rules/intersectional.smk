# A study's methods are trained and scored by the rules of debias.smk and score.smk.


use rule sentences as study_sentences with:
    input:
        corpus=CORPUS,
        wordlists=lambda wildcards: list(study_wordlists(wildcards.study).values()),
    output:
        mentions=f"{RUN}/sentences/{{study}}/seed{{seed}}/mentions.parquet",
        coverage=f"{RUN}/sentences/{{study}}/seed{{seed}}/coverage.csv",
    log:
        f"{RUN}/logs/sentences/{{study}}/seed{{seed}}.log",
    benchmark:
        f"{RUN}/timings/sentences/{{study}}/seed{{seed}}.tsv"
    params:
        code=code_of("sentences"),
        pins=pins,
        words=lambda wildcards: study_words(wildcards.study, study_wordlists(wildcards.study)),
        # The loss reads no labelled rows.
        limits=config["sentences"] | {"max_per_group": 0},
        seed=lambda wildcards: int(wildcards.seed),
        kinds=config["kinds"],
        min_per_word=config["intersectional"]["min_per_word"],


use rule embeddings as study_embeddings with:
    input:
        unpack(pretrained_model),
        mentions=rules.study_sentences.output.mentions,
    output:
        f"{RUN}/embeddings/{{study}}/seed{{seed}}/{{model}}.safetensors",
    log:
        f"{RUN}/logs/embeddings/{{study}}/seed{{seed}}/{{model}}.log",
    benchmark:
        f"{RUN}/timings/embeddings/{{study}}/seed{{seed}}/{{model}}.tsv"


rule stimuli:
    input:
        lambda wildcards: list(study_sources(wildcards.study).values()),
    output:
        f"{RUN}/sentences/{{study}}/stimuli.parquet",
    log:
        f"{RUN}/logs/stimuli/{{study}}.log",
    # A faulty test should stop the run before any training.
    priority: 1
    localrule: True
    conda:
        "../envs/jobs.yaml"
    params:
        code=code_of("stimuli"),
        pins=pins,
        tests=lambda wildcards: study_tests(wildcards.study),
        words=lambda wildcards: study_words(wildcards.study, study_sources(wildcards.study)),
    script:
        "../scripts/stimuli.py"


rule associations:
    input:
        unpack(scored_model),
        stimuli=rules.stimuli.output[0],
    output:
        f"{RUN}/associations/{{model}}/{{study}}/{{method}}.parquet",
    log:
        f"{RUN}/logs/associations/{{model}}/{{study}}/{{method}}.log",
    benchmark:
        f"{RUN}/timings/associations/{{model}}/{{study}}/{{method}}.tsv"
    conda:
        "../envs/jobs.yaml"
    threads: config["threads"]
    resources:
        gpu=1,
        mem_mb=growing(4000),
        runtime=growing(30),
    params:
        code=code_of("associations"),
        pins=pins,
        encodings=config["intersectional"]["encodings"],
    script:
        "../scripts/associations.py"


rule association_statistics:
    input:
        for_runs(rules.associations.output[0], STUDY_RUNS),
    output:
        f"{RUN}/tables/association.csv",
    log:
        f"{RUN}/logs/tables/association.log",
    localrule: True
    conda:
        "../envs/jobs.yaml"
    params:
        code=code_of("association_statistics"),
        runs=STUDY_RUNS,
        threshold=config["intersectional"]["threshold"],
        seed=config["seed"],
        data=data_names,
    script:
        "../scripts/association_statistics.py"


rule study_table:
    input:
        statistics=rules.association_statistics.output[0],
        scores=for_runs(rules.score_model.output.scores, STUDY_RUNS),
        diagnostics=for_runs(rules.train.output.diagnostics, FIRST_SEED_RUNS),
        mentions=mentions_for(FIRST_SEED_RUNS[0]["row"]),
    output:
        multiext(f"{RUN}/tables/{{table}}", ".md", ".tex", ".csv"),
    log:
        f"{RUN}/logs/tables/{{table}}.log",
    wildcard_constraints:
        table=one_of([*STUDIES, "intersectional_summary"]),
    localrule: True
    conda:
        "../envs/jobs.yaml"
    params:
        code=code_of("study_table"),
        runs=STUDY_RUNS,
        first_seed=FIRST_SEED_RUNS,
        labels=study_labels,
        threshold=config["intersectional"]["threshold"],
        data=data_names,
    script:
        "../scripts/study_table.py"


use rule provenance as study_provenance with:
    input:
        scores=[*rules.study_table.input.scores, *rules.association_statistics.input],
        data=[
            TRIPLETS,
            CORPUS,
            *(path for name in STUDIES for path in study_sources(name).values()),
        ],
        models=rules.provenance.input.models,
    output:
        f"{RUN}/provenance_intersectional.json",
    log:
        f"{RUN}/logs/provenance_intersectional.log",
