rule sentences:
    input:
        by_content(corpus=inputs.corpus, watched=list(inputs.wordlists().values())),
    output:
        mentions="<results>/sentences/mentions.parquet",
        coverage="<results>/sentences/coverage.csv",
    log:
        "<results>/logs/sentences.log",
    benchmark:
        "<results>/timings/sentences.tsv"
    conda:
        "../envs/jobs.yaml"
    resources:
        **growing(mem_mb=2000, runtime=30),
    params:
        job=job("sentences.sample"),
        words=inputs.words(config["attributes"], inputs.wordlists()),
        limits=config["sentences"],
        seed=config["seed"],
    script:
        "../scripts/job.py"


use rule sentences as seeded_sentences with:
    output:
        mentions="<results>/sentences/seed{seed}/mentions.parquet",
        coverage="<results>/sentences/seed{seed}/coverage.csv",
    log:
        "<results>/logs/sentences/seed{seed}.log",
    benchmark:
        "<results>/timings/sentences/seed{seed}.tsv"
    params:
        job=job("sentences.sample"),
        words=inputs.words(config["attributes"], inputs.wordlists()),
        limits=config["sentences"],
        seed="{seed}",


rule counterfactuals:
    input:
        by_content(
            corpus=inputs.corpus,
            frames=config["counterfactuals"]["frames"],
            watched=list(inputs.class_lists().values()),
        ),
    output:
        out="<results>/sentences/seed{seed}/counterfactuals.json",
    log:
        "<results>/logs/sentences/seed{seed}-counterfactuals.log",
    conda:
        "../envs/jobs.yaml"
    resources:
        **growing(mem_mb=2000, runtime=30),
    params:
        job=job("counterfactuals.sample"),
        classes=inputs.classes(),
        seed="{seed}",
    script:
        "../scripts/job.py"


rule held_out:
    input:
        by_content(corpus=inputs.corpus),
    output:
        out="<results>/sentences/held_out.parquet",
    log:
        "<results>/logs/held_out.log",
    conda:
        "../envs/jobs.yaml"
    resources:
        **growing(mem_mb=2000, runtime=30),
    params:
        job=job("held_out.sample"),
        sentences=config["evidence"]["held_out"],
    script:
        "../scripts/job.py"


rule wikitext_corpus:
    input:
        by_content(articles=inputs.articles),
    output:
        out="<results>/sentences/wikitext2-valid.txt",
    log:
        "<results>/logs/sentences/wikitext2-valid.log",
    localrule: True
    conda:
        "../envs/jobs.yaml"
    params:
        job=job("corpus.of_articles"),
    script:
        "../scripts/job.py"


rule half_of_dev:
    input:
        by_content(dev=inputs.dev),
    output:
        out="<results>/sentences/dev-{half,tuning|reporting}.json",
    log:
        "<results>/logs/sentences/dev-{half,tuning|reporting}.log",
    localrule: True
    conda:
        "../envs/jobs.yaml"
    params:
        job=job("halves.half"),
        name="{half}",
    script:
        "../scripts/job.py"


rule swapped_triplets:
    input:
        by_content(
            triplets=inputs.triplets,
            terms=config["evidence"]["terms"],
            watched=list(inputs.swapped_attributes()["paths"].values()),
        ),
    output:
        out="<results>/sentences/swaps.parquet",
    log:
        "<results>/logs/swaps.log",
    localrule: True
    conda:
        "../envs/jobs.yaml"
    params:
        job=job("swapping.swap"),
        swaps=config["evidence"]["swaps"],
        words=inputs.swapped_attributes(),
    script:
        "../scripts/job.py"
