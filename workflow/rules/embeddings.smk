# The embeddings that the loss and the erasers are fitted on.


rule embeddings:
    """Embed the words of the sampled sentences with the original model."""
    input:
        model=pretrained,
        mentions="<results>/sentences/mentions.parquet",
    output:
        out="<results>/embeddings/{model}.safetensors",
    log:
        "<results>/logs/embeddings/{model}.log",
    benchmark:
        "<results>/timings/embeddings/{model}.tsv"
    conda:
        "../envs/jobs.yaml"
    # Threads change the rounding, which can move the round at which INLP stops.
    threads: 1
    resources:
        **memory_and_time(mem_mb=8000, runtime=120, copies=1.5),
        **gpus(),
    params:
        call=call(embeddings_jobs.embed_words, loading=inputs.loading),
    script:
        "../scripts/embeddings.py"


use rule embeddings as seeded_embeddings with:
    """Embed the words of a further seed's sentences."""
    input:
        model=pretrained,
        mentions="<results>/sentences/seed{seed}/mentions.parquet",
    output:
        out="<results>/embeddings/seed{seed}/{model}.safetensors",
    log:
        "<results>/logs/embeddings/seed{seed}/{model}.log",
    benchmark:
        "<results>/timings/embeddings/seed{seed}/{model}.tsv"
