# From stored scores to intervals, tables, figures and the report's pages.


rule intervals:
    input:
        paths_in(measures_of(EVIDENCE_METHODS, suites_of)),
    output:
        f"{RUN}/tables/intervals.csv",
    log:
        f"{RUN}/logs/tables/intervals.log",
    localrule: True
    conda:
        "../envs/jobs.yaml"
    params:
        code=code_of("intervals"),
        runs=measures_of(EVIDENCE_METHODS, suites_of),
        data=data_names,
    script:
        "../scripts/intervals.py"


rule evidence_table:
    input:
        unpack(lambda wildcards: results_inputs(EVIDENCE_METHODS)),
        intervals=rules.intervals.output[0],
        controls=expand(rules.controls.output, model=config["models"]),
    output:
        multiext(f"{RUN}/tables/{{table}}", ".md", ".tex", ".csv"),
    log:
        f"{RUN}/logs/tables/{{table}}.log",
    wildcard_constraints:
        table=one_of(EVIDENCE_TABLES),
    localrule: True
    conda:
        "../envs/jobs.yaml"
    params:
        code=code_of("evidence_table"),
        results=results_of(config["models"], EVIDENCE_METHODS),
        tolerance=EVIDENCE["tolerance"],
        goals=EVIDENCE["goals"],
    script:
        "../scripts/evidence_table.py"


rule generalisation:
    input:
        unpack(lambda wildcards: results_inputs(ON_CLASSES)),
        measures=paths_in(measures_of(ON_CLASSES, lambda model: ["core"])),
        counterfactuals=rules.counterfactuals.output[0].format(seed=config["seed"]),
    output:
        multiext(f"{RUN}/tables/generalisation", ".md", ".tex", ".csv"),
    log:
        f"{RUN}/logs/tables/generalisation.log",
    localrule: True
    conda:
        "../envs/jobs.yaml"
    params:
        code=code_of("generalisation"),
        results=results_of(config["models"], ON_CLASSES),
        runs=measures_of(ON_CLASSES, lambda model: ["core"]),
    script:
        "../scripts/generalisation.py"


rule figure:
    input:
        unpack(lambda wildcards: results_inputs(EVIDENCE_METHODS)),
        intervals=rules.intervals.output[0],
        controls=expand(rules.controls.output, model=config["models"]),
    output:
        f"{RUN}/figures/{{figure}}.pdf",
        report(
            f"{RUN}/figures/{{figure}}.png",
            caption="../report/figure.rst",
            category="Figures",
            labels={"figure": "{figure}"},
        ),
    log:
        f"{RUN}/logs/figures/{{figure}}.log",
    wildcard_constraints:
        figure=one_of(FIGURES),
    localrule: True
    conda:
        "../envs/jobs.yaml"
    params:
        code=code_of("figure"),
        results=results_of(config["models"], EVIDENCE_METHODS),
    script:
        "../scripts/figure.py"


rule fan_table:
    input:
        unpack(lambda wildcards: results_inputs(config["methods"])),
        seeds=paths_in(measures_of(config["methods"])),
    output:
        multiext(f"{RUN}/tables/{{table}}", ".md", ".tex", ".csv"),
    log:
        f"{RUN}/logs/tables/{{table}}.log",
    wildcard_constraints:
        table="seeds|sweep",
    localrule: True
    conda:
        "../envs/jobs.yaml"
    params:
        code=code_of("fan_table"),
        results=results_of(config["models"], config["methods"]),
        runs=measures_of(config["methods"]),
    script:
        "../scripts/fan_table.py"


rule sweep_figure:
    input:
        unpack(lambda wildcards: results_inputs(config["methods"])),
        seeds=paths_in(measures_of(config["methods"])),
    output:
        f"{RUN}/figures/sweep.pdf",
        report(
            f"{RUN}/figures/sweep.png",
            caption="../report/sweep.rst",
            category="Figures",
            labels={"figure": "sweep"},
        ),
    log:
        f"{RUN}/logs/figures/sweep.log",
    localrule: True
    conda:
        "../envs/jobs.yaml"
    params:
        code=code_of("sweep_figure"),
        results=results_of(config["models"], config["methods"]),
        runs=measures_of(config["methods"]),
    script:
        "../scripts/sweep_figure.py"


use rule provenance as evidence_provenance with:
    input:
        scores=rules.intervals.input,
        data=[
            *(CORPUS, EVIDENCE["terms"], EVIDENCE["facts"]),
            *data_behind(config["methods"]),
            *(suite_files("literature") if LITERATURE_MODELS else []),
        ],
        models=rules.provenance.input.models,
    output:
        f"{RUN}/provenance_evidence.json",
    log:
        f"{RUN}/logs/provenance_evidence.log",


rule pages:
    input:
        unpack(lambda wildcards: results_inputs(EVIDENCE_METHODS)),
        tables=expand(f"{RUN}/tables/{{table}}.md", table=PAGE_TABLES),
        triplets=TRIPLETS,
        provenance=rules.evidence_provenance.output[0],
    output:
        tables=report(
            directory(f"{RUN}/pages/tables"),
            patterns=["{table}.html"],
            category="Tables",
            labels={"table": "{table}"},
        ),
        changed=report(
            f"{RUN}/pages/changed.html",
            category="Examples",
            labels={"examples": "changed most"},
        ),
        provenance=report(
            f"{RUN}/pages/provenance.html",
            category="Provenance",
            labels={"record": "settings, inputs and software"},
        ),
    log:
        f"{RUN}/logs/pages.log",
    localrule: True
    conda:
        "../envs/jobs.yaml"
    params:
        code=code_of("pages"),
        results=results_of(config["models"], EVIDENCE_METHODS),
    script:
        "../scripts/pages.py"
