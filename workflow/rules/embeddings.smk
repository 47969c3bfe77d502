rule embeddings:
    input:
        unpack(pretrained_model),
        mentions=rules.sentences.output.mentions,
    output:
        f"{RUN}/embeddings/{{model}}.safetensors",
    log:
        f"{RUN}/logs/embeddings/{{model}}.log",
    benchmark:
        f"{RUN}/timings/embeddings/{{model}}.tsv"
    conda:
        "../envs/jobs.yaml"
    threads: config["threads"]
    resources:
        gpu=1,
        mem_mb=growing(8000),
        runtime=growing(120),
    params:
        code=code_of("embeddings"),
        pins=pins,
    script:
        "../scripts/embeddings.py"


use rule embeddings as seeded_embeddings with:
    input:
        unpack(pretrained_model),
        mentions=rules.seeded_sentences.output.mentions,
    output:
        f"{RUN}/embeddings/seed{{seed}}/{{model}}.safetensors",
    log:
        f"{RUN}/logs/embeddings/seed{{seed}}/{{model}}.log",
    benchmark:
        f"{RUN}/timings/embeddings/seed{{seed}}/{{model}}.tsv"
