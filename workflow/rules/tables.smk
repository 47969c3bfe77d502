rule metrics:
    input:
        scores=for_rows(rules.score_model.output.scores, SCORED),
    output:
        f"{RUN}/tables/metrics.csv",
    log:
        f"{RUN}/logs/tables/metrics.log",
    localrule: True
    conda:
        "../envs/jobs.yaml"
    params:
        code=code_of("metrics"),
        scored=SCORED,
        data=data_names,
    script:
        "../scripts/metrics.py"


rule table:
    input:
        unpack(lambda wildcards: results_inputs(config["methods"])),
    output:
        multiext(f"{RUN}/tables/{{table}}", ".md", ".tex", ".csv"),
    log:
        f"{RUN}/logs/tables/{{table}}.log",
    wildcard_constraints:
        table=one_of(TABLES),
    localrule: True
    conda:
        "../envs/jobs.yaml"
    params:
        code=code_of("table"),
        results=results_of(config["models"], config["methods"]),
    script:
        "../scripts/table.py"


rule provenance:
    input:
        # It follows the scores, so that it never describes a run that did not finish.
        scores=rules.metrics.input.scores,
        data=lambda wildcards: data_behind(config["methods"]),
        models=[MODEL_FOLDERS[model] for model in config["models"]],
    output:
        f"{RUN}/provenance.json",
    log:
        f"{RUN}/logs/provenance.log",
    localrule: True
    conda:
        "../envs/jobs.yaml"
    params:
        code=code_of("provenance"),
        config=config,
    script:
        "../scripts/provenance.py"
