# From stored scores to intervals, tables, figures and the report's pages.


rule intervals:
    input:
        paths_in(evidence.runs()),
    output:
        out="<results>/tables/intervals.csv",
    log:
        "<results>/logs/tables/intervals.log",
    localrule: True
    conda:
        "../envs/jobs.yaml"
    params:
        job=job("statistics.intervals"),
        runs=evidence.runs(),
        further=evidence.summaries(),
        data=inputs.names(),
    script:
        "../scripts/job.py"


rule evidence_table:
    input:
        by_content(**reports.files(evidence.rows)),
        intervals="<results>/tables/intervals.csv",
        swapped="<results>/sentences/swaps.parquet",
        controls=expand("<results>/measures/{model}/controls.parquet", model=config["models"]),
    output:
        out=expand("<results>/tables/{{table}}.{kind}", kind=["md", "tex", "csv"]),
    log:
        "<results>/logs/tables/{table}.log",
    wildcard_constraints:
        table=one_of(evidence.tables),
    localrule: True
    conda:
        "../envs/jobs.yaml"
    params:
        job=job("tables.of_evidence"),
        table="{table}",
        results=reports.results(evidence.rows),
        limits=evidence.limits(),
        further=evidence.metrics(),
    script:
        "../scripts/job.py"


rule generalisation:
    input:
        paths_in(evidence.generalising_runs()),
        by_content(**reports.files(evidence.generalising)),
        counterfactuals=f"<results>/sentences/seed{config['seed']}/counterfactuals.json",
    output:
        out=expand("<results>/tables/generalisation.{kind}", kind=["md", "tex", "csv"]),
    log:
        "<results>/logs/tables/generalisation.log",
    localrule: True
    conda:
        "../envs/jobs.yaml"
    params:
        job=job("tables.by_listing"),
        results=reports.results(evidence.generalising),
        runs=evidence.generalising_runs(),
    script:
        "../scripts/job.py"


rule figure:
    input:
        by_content(**reports.files(evidence.rows)),
        intervals="<results>/tables/intervals.csv",
        controls=expand("<results>/measures/{model}/controls.parquet", model=config["models"]),
    output:
        pdf="<results>/figures/{figure}.pdf",
        png=report(
            "<results>/figures/{figure}.png",
            caption="../report/figure.rst",
            category="Figures",
            labels={"figure": "{figure}"},
        ),
    log:
        "<results>/logs/figures/{figure}.log",
    wildcard_constraints:
        figure=one_of(evidence.figures),
    localrule: True
    conda:
        "../envs/jobs.yaml"
    params:
        job=job("figures.of_evidence"),
        figure="{figure}",
        verdicts=evidence.verdicts(),
        results=reports.results(evidence.rows),
    script:
        "../scripts/job.py"


use rule provenance as evidence_provenance with:
    input:
        by_content(data=[*plan.data(), *evidence.data()], models=reports.model_folders()),
        scores=paths_in(evidence.runs()),
    output:
        out="<results>/provenance_evidence.json",
    log:
        "<results>/logs/provenance_evidence.log",


rule pages:
    input:
        by_content(**reports.files(evidence.rows), triplets=inputs.triplets),
        markdown=expand("<results>/tables/{table}.md", table=evidence.page_tables),
        record="<results>/provenance_evidence.json",
        figure=["<results>/figures/summary.png"] * bool(evidence.rows),
    output:
        summary="<results>/pages/summary.html",
        tables=report(
            directory("<results>/pages/tables"),
            patterns=["{table}.html"],
            category="Tables",
            labels={"table": "{table}"},
        ),
        changed=report(
            "<results>/pages/changed.html",
            category="Examples",
            labels={"examples": "changed most"},
        ),
        provenance=report(
            "<results>/pages/provenance.html",
            category="Provenance",
            labels={"record": "settings, inputs and software"},
        ),
    log:
        "<results>/logs/pages.log",
    localrule: True
    conda:
        "../envs/jobs.yaml"
    params:
        job=job("pages.write"),
        further=evidence.examples(),
        results=reports.results(evidence.rows),
    script:
        "../scripts/job.py"
