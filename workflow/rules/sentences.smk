# The texts that methods are fitted on, and those that benchmarks need beside their own files.
# A "triplet" is one StereoSet example: a context about a target term, with a stereotypical, an
# anti-stereotypical and an unrelated word to fill its blank.

attributes = inputs.attributes(config["attributes"], inputs.wordlists())


rule sentences:
    """Sample the corpus's sentences that mention the attributes' words."""
    input:
        corpus=inputs.corpus,
        lists=list(inputs.wordlists().values()),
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
        **memory_and_time(mem_mb=2000, runtime=30),
    params:
        call=call(
            sentences_jobs.sentences,
            attributes=attributes,
            limits=config["sentences"],
            seed=config["seed"],
        ),
    script:
        "../scripts/sentences.py"


use rule sentences as seeded_sentences with:
    """Sample those sentences under a further seed."""
    output:
        mentions="<results>/sentences/seed{seed}/mentions.parquet",
        coverage="<results>/sentences/seed{seed}/coverage.csv",
    log:
        "<results>/logs/sentences/seed{seed}.log",
    benchmark:
        "<results>/timings/sentences/seed{seed}.tsv"
    params:
        call=call(sentences_jobs.sentences, attributes=attributes, limits=config["sentences"]),


rule counterfactuals:
    """Sample the texts whose terms the counterfactual methods exchange."""
    input:
        corpus=inputs.corpus,
        templates=config["counterfactuals"]["frames"],
        lists=from_wildcards(inputs.class_lists),
    output:
        out="<results>/sentences/seed{seed}/{sample}.json",
    log:
        "<results>/logs/sentences/seed{seed}-{sample}.log",
    wildcard_constraints:
        sample="counterfactuals(-people)?",
    conda:
        "../envs/jobs.yaml"
    resources:
        **memory_and_time(mem_mb=2000, runtime=30),
    params:
        call=call(sentences_jobs.counterfactuals, treatment=inputs.treatment),
    script:
        "../scripts/sentences.py"


rule held_out:
    """Set aside the sentences on which perplexity is measured."""
    input:
        corpus=inputs.corpus,
    output:
        out="<results>/sentences/held_out.parquet",
    log:
        "<results>/logs/held_out.log",
    conda:
        "../envs/jobs.yaml"
    resources:
        **memory_and_time(mem_mb=2000, runtime=30),
    params:
        call=call(sentences_jobs.held_out, count=config["evidence"]["held_out"]),
    script:
        "../scripts/sentences.py"


rule wikitext_corpus:
    """Turn WikiText-2's validation articles into a corpus."""
    input:
        articles=inputs.articles,
    output:
        out="<results>/sentences/wikitext2-valid.txt",
    log:
        "<results>/logs/sentences/wikitext2-valid.log",
    localrule: True
    conda:
        "../envs/jobs.yaml"
    params:
        call=call(sentences_jobs.wikitext_corpus),
    script:
        "../scripts/sentences.py"


rule half_of_dev:
    """Write the tuning or the reporting split of StereoSet's dev set."""
    input:
        dev=inputs.dev,
    output:
        out="<results>/sentences/dev-{half,tuning|reporting}.json",
    log:
        "<results>/logs/sentences/dev-{half,tuning|reporting}.log",
    localrule: True
    conda:
        "../envs/jobs.yaml"
    params:
        call=call(sentences_jobs.half_of_dev),
    script:
        "../scripts/sentences.py"


rule swapped_triplets:
    """Copy the triplets with their targets swapped for other terms."""
    input:
        triplets=inputs.triplets,
        terms=config["evidence"]["terms"],
        lists=list(inputs.swapped_attributes().paths.values()),
    output:
        out="<results>/sentences/swaps.parquet",
    log:
        "<results>/logs/swaps.log",
    localrule: True
    conda:
        "../envs/jobs.yaml"
    params:
        call=call(
            sentences_jobs.swapped,
            swaps=config["evidence"]["swaps"],
            attributes=inputs.swapped_attributes(),
        ),
    script:
        "../scripts/sentences.py"
