# Compute nodes are often offline, so downloads are local rules. Only a checksum is a param:
# the same bytes from another URL or a mirror are no reason to rerun anything.


rule download_file:
    output:
        "downloads/{source}",
    log:
        "downloads/logs/{source}.log",
    wildcard_constraints:
        source=one_of(config["sources"]),
    localrule: True
    conda:
        "../envs/jobs.yaml"
    params:
        checksum=lambda wildcards: config["sources"][wildcards.source]["sha256"],
    script:
        "../scripts/download_file.py"


rule download_corpus:
    output:
        CORPUS_DOWNLOAD,
    log:
        f"downloads/logs/corpus/{CORPUS_KEY}.log",
    localrule: True
    conda:
        "../envs/jobs.yaml"
    script:
        "../scripts/download_corpus.py"


# No params: runs may pin a revision or not, and fetching it again would rerun all of them.
rule download_model:
    output:
        directory("downloads/models/{repository}/{revision}"),
    log:
        "downloads/logs/models/{repository}/{revision}.log",
    wildcard_constraints:
        revision="[^/]+",
    localrule: True
    conda:
        "../envs/jobs.yaml"
    script:
        "../scripts/download_model.py"
