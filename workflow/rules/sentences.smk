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
