# From StereoSet's scores to the tables of the default target.

# The design names the tables' rows and their files. `design.files` lists each row's scores/,
# published_scores/ and diagnostics/ file, the sampled sentences and the thesis's reported values.
design = reports.design(rows.shown)
used_words = reports.used_words()


rule metrics:
    """Write the unrounded StereoSet metrics of every row and seed."""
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
    """Write a table that needs only StereoSet's scores, such as Table 1."""
    input:
        results=design.files,
        verdicts=from_wildcards(evidence.verdicts_for),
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
    """Write the table of the words that the methods were fitted on."""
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
    """Draw LMS against SPS for the rows of a sweep."""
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
    """Record the config, the inputs and the software that made the scores."""
    input:
        # Waiting for the scores means that it never describes a run that did not finish.
        scores=[*reports.scores(reports.scored), *evidence.task_model_measures()],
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
