rule metrics:
    input:
        scores=reports.scores(reports.scored),
    output:
        out="<results>/tables/metrics.csv",
    log:
        "<results>/logs/tables/metrics.log",
    localrule: True
    conda:
        "../envs/jobs.yaml"
    params:
        job=job("statistics.metrics"),
        scored=reports.scored_rows(),
    script:
        "../scripts/job.py"


rule table:
    input:
        paths_in(reports.runs(rows.shown)),
        by_content(**reports.files(rows.shown)),
        intervals=verdict_marks,
    output:
        out=expand("<results>/tables/{{table}}.{kind}", kind=["md", "tex", "csv"]),
    log:
        "<results>/logs/tables/{table}.log",
    wildcard_constraints:
        table=one_of(reports.tables),
    localrule: True
    conda:
        "../envs/jobs.yaml"
    params:
        job=job("tables.of_scores"),
        table="{table}",
        results=reports.results(rows.shown),
        verdicts=evidence.verdicts(),
        runs=reports.runs(rows.shown),
    script:
        "../scripts/job.py"


rule fan_table:
    input:
        paths_in(reports.runs(rows.shown)),
        by_content(**reports.files(rows.shown)),
    output:
        out=expand("<results>/tables/{{table}}.{kind}", kind=["md", "tex", "csv"]),
    log:
        "<results>/logs/tables/{table}.log",
    wildcard_constraints:
        table="seeds|sweep",
    localrule: True
    conda:
        "../envs/jobs.yaml"
    params:
        job=job("tables.of_seeds"),
        table="{table}",
        results=reports.results(rows.shown),
        runs=reports.runs(rows.shown),
    script:
        "../scripts/job.py"


rule sweep_figure:
    input:
        paths_in(reports.runs(rows.shown)),
        by_content(**reports.files(rows.shown)),
    output:
        pdf="<results>/figures/sweep.pdf",
        png=report(
            "<results>/figures/sweep.png",
            caption="../report/sweep.rst",
            category="Figures",
            labels={"figure": "sweep"},
        ),
    log:
        "<results>/logs/figures/sweep.log",
    localrule: True
    conda:
        "../envs/jobs.yaml"
    params:
        job=job("figures.of_sweep"),
        results=reports.results(rows.shown),
        runs=reports.runs(rows.shown),
    script:
        "../scripts/job.py"


rule provenance:
    input:
        by_content(data=plan.data(), models=reports.model_folders()),
        # It follows the scores, so that it never describes a run that did not finish.
        scores=reports.scores(reports.scored),
    output:
        out="<results>/provenance.json",
    log:
        "<results>/logs/provenance.log",
    localrule: True
    conda:
        "../envs/jobs.yaml"
    params:
        job=job("provenance.write"),
        config=resolved,
    script:
        "../scripts/job.py"
