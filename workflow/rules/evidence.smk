# From stored scores to intervals, tables, figures and the report's pages.

benchmarks = evidence.benchmarks()


rule intervals:
    """Compare every row with its original, and write the intervals and the verdicts."""
    input:
        measures=evidence.design.measures,
    output:
        intervals="<results>/tables/intervals.csv",
        verdicts="<results>/verdicts.json",
    log:
        "<results>/logs/tables/intervals.log",
    localrule: True
    conda:
        "../envs/jobs.yaml"
    params:
        call=call(
            report_jobs.intervals_and_verdicts,
            rows=evidence.design.rows,
            benchmarks=benchmarks,
            kinds=evidence.kinds(),
            tolerances=evidence.tolerances(),
            data=inputs.data(),
        ),
    script:
        "../scripts/reports.py"


rule evidence_table:
    """Write a table from the intervals and the verdicts."""
    input:
        results=evidence.design.files,
        intervals="<results>/tables/intervals.csv",
        verdicts="<results>/verdicts.json",
        swapped="<results>/sentences/swaps.parquet",
        controls=evidence.controls,
    output:
        out=table_outputs("{table}"),
    log:
        "<results>/logs/tables/{table}.log",
    wildcard_constraints:
        table=one_of(evidence.tables),
    localrule: True
    conda:
        "../envs/jobs.yaml"
    params:
        call=call(report_jobs.evidence_table, design=evidence.design, benchmarks=benchmarks),
    script:
        "../scripts/reports.py"


rule generalisation:
    """Write the table of bias on terms inside and outside the training lists."""
    input:
        results=evidence.generalisation_design().files,
        counterfactuals=f"<results>/sentences/seed{config['seed']}/counterfactuals.json",
    output:
        out=table_outputs("generalisation"),
    log:
        "<results>/logs/tables/generalisation.log",
    localrule: True
    conda:
        "../envs/jobs.yaml"
    params:
        call=call(report_jobs.generalisation_table, design=evidence.generalisation_design()),
    script:
        "../scripts/reports.py"


rule figure:
    """Draw a figure of the evidence."""
    input:
        results=evidence.design.files,
        intervals="<results>/tables/intervals.csv",
        verdicts="<results>/verdicts.json",
        controls=evidence.controls,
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
        call=call(report_jobs.figure, design=evidence.design),
    script:
        "../scripts/reports.py"


use rule provenance as evidence_provenance with:
    """Record what the evidence was made from."""
    input:
        scores=evidence.design.measures,
    output:
        out="<results>/provenance_evidence.json",
    log:
        "<results>/logs/provenance_evidence.log",


rule pages:
    """Write the report's pages: the summary, the examples and the provenance."""
    input:
        results=evidence.design.files,
        triplets=inputs.triplets,
        markdown=["<results>/tables/summary.md"] if evidence.rows else [],
        record="<results>/provenance_evidence.json",
        figure=["<results>/figures/summary.png"] if evidence.rows else [],
    output:
        summary="<results>/pages/summary.html",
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
        call=call(report_jobs.pages, design=evidence.design, benchmarks=benchmarks),
    script:
        "../scripts/reports.py"
