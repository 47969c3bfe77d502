# Compute nodes are often offline, so downloads are local rules. Each rule matches only files that
# are absent. Snakemake then never locks or replaces a download, so runs can share it side by side.


rule download_file:
    """Download a published file that `sources` names."""
    output:
        out="downloads/{source}",
    log:
        "downloads/logs/{source}.log",
    wildcard_constraints:
        source=one_of(inputs.absent("files")),
    localrule: True
    conda:
        "../envs/jobs.yaml"
    params:
        call=call(download_jobs.download_file, origin=inputs.file_download),
    script:
        "../scripts/download.py"


rule download_corpus:
    """Download the corpus."""
    output:
        out="downloads/corpus/{corpus}",
    log:
        "downloads/logs/corpus/{corpus}.log",
    wildcard_constraints:
        corpus=one_of(inputs.absent("corpus")),
    localrule: True
    conda:
        "../envs/jobs.yaml"
    params:
        call=call(download_jobs.download_corpus, origin=inputs.corpus_download()),
    script:
        "../scripts/download.py"


rule download_model:
    """Download one revision of a model."""
    output:
        out=directory("downloads/models/{checkpoint}"),
    log:
        "downloads/logs/models/{checkpoint}.log",
    wildcard_constraints:
        checkpoint=one_of(inputs.absent("models")),
    localrule: True
    conda:
        "../envs/jobs.yaml"
    params:
        call=call(download_jobs.download_model, origin=inputs.model_download),
    script:
        "../scripts/download.py"
