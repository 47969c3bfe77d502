# What the evidence is measured on, and for which rows.

EVIDENCE = config["evidence"]
# A fitted eraser brings its control along.
EVIDENCE_METHODS = list(dict.fromkeys([*config["methods"], *["random"] * bool(FITTED_ERASERS)]))
LITERATURE_MODELS = [
    model
    for model in config["models"]
    if EVIDENCE["literature_models"] is None or model in EVIDENCE["literature_models"]
]
SUITES = {
    "core": {
        "swaps": [f"{RUN}/sentences/swaps.parquet"],
        "perplexity": [f"{RUN}/sentences/held_out.parquet"],
        "facts": [EVIDENCE["facts"]],
    },
    "literature": {
        "crows": [source_path("crows/crows_pairs_anonymized.csv")],
        "seat": [source_path(f"association/seat/sent-{test}.jsonl") for test in EVIDENCE["seat"]],
    },
}
EVIDENCE_TABLES = [
    *("evidence", "literature"),
    *["goals"] * bool(EVIDENCE_METHODS),
    *["controls"] * bool(FITTED_ERASERS),
    *["seat", "crows"] * bool(LITERATURE_MODELS),
]
ON_CLASSES = [name for name in config["methods"] if reads(name, "counterfactuals")]
PAGE_TABLES = [*EVIDENCE_TABLES, *["generalisation"] * bool(ON_CLASSES), *TABLES, *FAN_TABLES]
FIGURES = ["tradeoff", *["differences", "curves"] * bool(EVIDENCE_METHODS)]


def suites_of(model):
    return ["core", *["literature"] * (model in LITERATURE_MODELS)]


def suite_files(suite):
    return [path for paths in SUITES[suite].values() for path in paths]


def measures_of(methods, suites=lambda model: []):
    """For each model, method and seed, its StereoSet scores and its suites' folders."""

    def paths(model, row):
        folders = [f"{RUN}/measures/{model}/{row}/{suite}" for suite in suites(model)]
        return [f"{RUN}/scores/{model}/{row}.parquet", *folders]

    rows = {ORIGINAL: [ORIGINAL]} | {
        name: [seeded_name(name, seed) for seed in RUN_SEEDS] for name in methods
    }
    return {
        model: {
            name: [paths(model, row) for row in seeded]
            for name, seeded in rows.items()
            if runs_on(model, name)
        }
        for model in config["models"]
    }


def paths_in(measures):
    seeds = [paths for methods in measures.values() for runs in methods.values() for paths in runs]
    return [path for paths in seeds for path in paths]


def evidence_files():
    return [
        *expand(rules.evidence_table.output, table=EVIDENCE_TABLES),
        *(rules.generalisation.output if ON_CLASSES else []),
        *expand(rules.figure.output, figure=FIGURES),
        *rules.pages.output,
    ]


def fanned_out_files():
    """What `seeds` and sweeps add to the default target."""
    figures = expand(rules.sweep_figure.output) if "sweep" in FAN_TABLES else []
    return [*expand(rules.fan_table.output, table=FAN_TABLES), *figures]


wildcard_constraints:
    suite=one_of(SUITES),
