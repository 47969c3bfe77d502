design = reports.design(rows.shown)
used_words = reports.used_words()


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
        call=call(report_jobs.metrics, keys=reports.scored, data=inputs.data()),
    script:
        "../scripts/reports.py"


rule table:
    input:
        results=design.files,
        verdicts=ask(evidence.marks),
    output:
        out=table_outputs("{table}"),
    log:
        "<results>/logs/tables/{table}.log",
    wildcard_constraints:
        table=one_of(reports.tables),
    localrule: True
    conda:
        "../envs/jobs.yaml"
    params:
        call=call(report_jobs.table, design=design),
    script:
        "../scripts/reports.py"


rule wordlist_table:
    input:
        lists=used_words.files,
    output:
        out=table_outputs("wordlists"),
    log:
        "<results>/logs/tables/wordlists.log",
    localrule: True
    conda:
        "../envs/jobs.yaml"
    params:
        call=call(
            report_jobs.wordlist_table, words=used_words, run=config["name"], note=config["note"]
        ),
    script:
        "../scripts/reports.py"


rule sweep_figure:
    input:
        results=design.files,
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
        call=call(report_jobs.sweep_figure, design=design),
    script:
        "../scripts/reports.py"


rule provenance:
    input:
        # It follows the scores, so that it never describes a run that did not finish.
        scores=[*reports.scores(reports.scored), *evidence.of_task_models()],
    output:
        out="<results>/provenance.json",
    log:
        "<results>/logs/provenance.log",
    localrule: True
    conda:
        "../envs/jobs.yaml"
    params:
        call=call(report_jobs.provenance, config=resolved),
    script:
        "../scripts/reports.py"
