# Compute nodes are often offline, so downloads are local rules. Each applies only to what is absent:
# Snakemake then never locks or replaces a download, and runs can share it side by side.


rule download_file:
    output:
        "downloads/{source}",
    log:
        "downloads/logs/{source}.log",
    wildcard_constraints:
        source=absent("downloads", map(source_path, config["sources"])),
    localrule: True
    conda:
        "../envs/jobs.yaml"
    script:
        "../scripts/download_file.py"


rule download_corpus:
    output:
        "downloads/corpus/{corpus}",
    log:
        "downloads/logs/corpus/{corpus}.log",
    wildcard_constraints:
        corpus=absent("downloads/corpus", [CORPUS]),
    localrule: True
    conda:
        "../envs/jobs.yaml"
    script:
        "../scripts/download_corpus.py"


rule download_model:
    output:
        directory("downloads/models/{checkpoint}"),
    log:
        "downloads/logs/models/{checkpoint}.log",
    wildcard_constraints:
        checkpoint=absent("downloads/models", MODEL_FOLDERS.values()),
    localrule: True
    conda:
        "../envs/jobs.yaml"
    params:
        checksum=lambda wildcards, output: CHECKSUMS.get(output[0]),
    script:
        "../scripts/download_model.py"
