rule sentences:
    input:
        corpus=CORPUS,
        wordlists=list(wordlist_paths(config["attributes"]).values()),
    output:
        mentions=f"{RUN}/sentences/mentions.parquet",
        coverage=f"{RUN}/sentences/coverage.csv",
    log:
        f"{RUN}/logs/sentences.log",
    benchmark:
        f"{RUN}/timings/sentences.tsv"
    conda:
        "../envs/jobs.yaml"
    resources:
        mem_mb=growing(2000),
        runtime=growing(30),
    params:
        code=code_of("sentences"),
        pins=pins,
        words=words_of(config["attributes"], wordlist_paths(config["attributes"])),
        limits=config["sentences"],
        seed=config["seed"],
    script:
        "../scripts/sentences.py"


use rule sentences as seeded_sentences with:
    output:
        mentions=f"{RUN}/sentences/seed{{seed}}/mentions.parquet",
        coverage=f"{RUN}/sentences/seed{{seed}}/coverage.csv",
    log:
        f"{RUN}/logs/sentences/seed{{seed}}.log",
    benchmark:
        f"{RUN}/timings/sentences/seed{{seed}}.tsv"
    params:
        code=code_of("sentences"),
        pins=pins,
        words=words_of(config["attributes"], wordlist_paths(config["attributes"])),
        limits=config["sentences"],
        seed=lambda wildcards: int(wildcards.seed),


rule counterfactuals:
    input:
        corpus=CORPUS,
        frames=config["counterfactuals"]["frames"],
        wordlists=list(CLASS_LISTS.values()),
    output:
        f"{RUN}/sentences/seed{{seed}}/counterfactuals.json",
    log:
        f"{RUN}/logs/sentences/seed{{seed}}-counterfactuals.log",
    conda:
        "../envs/jobs.yaml"
    resources:
        mem_mb=growing(2000),
        runtime=growing(30),
    params:
        code=code_of("counterfactuals"),
        pins=pins,
        recipes=CLASSES,
        paths=CLASS_LISTS,
        limits={
            key: config["counterfactuals"][key]
            for key in ("max_per_class", "ordinary", "max_words")
        },
    script:
        "../scripts/counterfactuals.py"


rule half_of_dev:
    input:
        source_path(SPLITS["dev"]),
    output:
        f"{RUN}/sentences/dev-{{half,tuning|reporting}}.json",
    log:
        f"{RUN}/logs/sentences/dev-{{half,tuning|reporting}}.log",
    localrule: True
    conda:
        "../envs/jobs.yaml"
    params:
        code=code_of("half"),
        pins=pins,
    script:
        "../scripts/half.py"
