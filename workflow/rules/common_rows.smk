# The rows that a table can have, and each one's own slice of the settings.

from itertools import product

from msa_debias.configuration import ORIGINAL, is_fitted_eraser
from msa_debias.debias.registry import METHODS
from msa_debias.studies import FORMS, loss_pairs, method_name

RUN_SEEDS = config["seeds"] or [config["seed"]]
SEEDS = config["intersectional"]["seeds"] or RUN_SEEDS


def seeded_name(name, seed):
    return name if seed == config["seed"] else f"{name}+seed{seed}"


# Methods, variants and a study's methods are all rows, so the rules know only one kind.
UNSEEDED = {
    **{
        name: {"method": name, "label": method.label, "settings": config["settings"].get(name, {})}
        for name, method in METHODS.items()
    },
    **config["variants"],
    **{
        method_name(name, form): {
            "method": "loss",
            "label": f"{label} ({name})",
            "settings": config["settings"]["loss"]
            | loss_pairs(study, form, beta=config["intersectional"]["beta"]),
            "study": name,
        }
        for name, study in config["studies"].items()
        for form, label in FORMS.items()
    },
}
ROWS = {
    seeded_name(name, seed): row | {"seed": seed}
    for name, row in UNSEEDED.items()
    for seed in [config["seed"], *RUN_SEEDS, *SEEDS]
}
ERASING = [name for name, row in ROWS.items() if METHODS[row["method"]].yields == "eraser"]
TRAINING = [name for name in ROWS if name not in ERASING]
FITTED_ERASERS = [name for name in config["methods"] if is_fitted_eraser(ROWS[name]["method"])]


def reads(method, part):
    return part in METHODS[ROWS[method]["method"]].reads


def runs_on(model, method):
    family = ROWS[method]["sweep"][0] if "sweep" in ROWS.get(method, {}) else method
    return model in config["only_on"].get(family, [model])


def rows_of(models, methods):
    return [row for row in product(models, methods) if runs_on(*row)]


DEBIASED = rows_of(config["models"], config["methods"])
SCORED = rows_of(config["models"], [ORIGINAL, *config["methods"]])
TABLES = ["table1", "table2", "comparison", "comparison_domains"]
if any(reads(name, "embeddings") for name in FITTED_ERASERS):
    TABLES.append("erasers")
SWEEPS = {name: ROWS[name]["sweep"] for name in config["methods"] if "sweep" in ROWS[name]}
FAN_TABLES = ["seeds"] * (len(RUN_SEEDS) > 1) + ["sweep"] * bool(SWEEPS)


def method_of(wildcards):
    return {key: ROWS[wildcards.method][key] for key in ("method", "settings")}


def module_of(wildcards):
    return METHODS[ROWS[wildcards.method]["method"]].module


def seed_of(wildcards):
    return ROWS[wildcards.method]["seed"]


def rules_for(row):
    """Those that make a row's sentences and its embeddings."""
    if "study" in row:
        return rules.study_sentences, rules.study_embeddings
    if row["seed"] != config["seed"]:
        return rules.seeded_sentences, rules.seeded_embeddings
    return rules.sentences, rules.embeddings


def mentions_for(method):
    return rules_for(ROWS[method])[0].output.mentions.format(**ROWS[method])


def material(wildcards):
    row = ROWS[wildcards.method]
    parts = {
        "embeddings": rules_for(row)[1].output[0].format(model=wildcards.model, **row),
        "counterfactuals": rules.counterfactuals.output[0].format(**row),
        "held_out": rules.held_out.output[0],
    }
    read = {part: path for part, path in parts.items() if reads(wildcards.method, part)}
    return {"mentions": mentions_for(wildcards.method), **read}


def fitted_on(model):
    return [name for name in FITTED_ERASERS if runs_on(model, name)]


def matched_eraser(wildcards):
    """The eraser whose rank a random one takes."""
    row = ROWS[wildcards.method]
    if row["method"] != "random" or row["settings"]["rank"] is not None:
        return {}
    name = row["settings"]["match"] or [*fitted_on(wildcards.model), "inlp"][0]
    return {
        "match": f"{RUN}/erasers/{wildcards.model}/{seeded_name(name, row['seed'])}.safetensors"
    }


def scored_model(wildcards):
    if wildcards.method == ORIGINAL:
        return pretrained_model(wildcards)
    return {"model": rules.train.output.product.format(**wildcards)}


def exported_parts(wildcards):
    if wildcards.method in TRAINING:
        return scored_model(wildcards)
    eraser = rules.fit_eraser.output.product.format(**wildcards)
    return {**pretrained_model(wildcards), "eraser": eraser}


def with_original(wildcards):
    return [(wildcards.model, ORIGINAL), (wildcards.model, wildcards.method)]


def for_rows(pattern, rows):
    return [pattern.format(model=model, method=method) for model, method in rows]


def data_behind(methods):
    """The data files that the StereoSet scores of these methods come from."""
    files = [TRIPLETS_SOURCE]
    for method in methods:
        study = ROWS[method].get("study")
        lists = study_wordlists(study) if study else wordlist_paths(config["attributes"])
        files += [CORPUS, *lists.values()]
        if reads(method, "counterfactuals"):
            files += [config["counterfactuals"]["frames"], *CLASS_LISTS.values()]
    return sorted(set(files))


def labels(catalogue, names):
    return {name: catalogue[name].get("label", name) for name in names}


def results_of(models, methods):
    """What `load_results` needs beside the files."""
    # The others have identities or classes of their own, which their notes name.
    on_attributes = any("study" not in ROWS[name] and reads(name, "embeddings") for name in methods)
    return {
        "scored": rows_of(models, [ORIGINAL, *methods]),
        "debiased": rows_of(models, methods),
        "model_labels": labels(config["checkpoints"], models),
        "method_labels": {ORIGINAL: "Original"} | labels(ROWS, methods),
        "attributes": config["attributes"] if on_attributes else [],
        "data": data_names(),
        "sweeps": SWEEPS,
    }


def results_inputs(methods):
    """What `load_results` reads."""
    return {
        "scores": for_rows(
            rules.score_model.output.scores, rows_of(config["models"], [ORIGINAL, *methods])
        ),
        "diagnostics": for_rows(rules.train.output.diagnostics, rows_of(config["models"], methods)),
        # All methods share the corpus, the limits and the seed, so any one's sample gives them.
        "mentions": mentions_for(methods[0]) if methods else [],
        "printed": "resources/printed.yaml",
    }


def table_files(*tables):
    return [
        *expand(rules.table.output, table=tables),
        *rules.metrics.output,
        *rules.provenance.output,
    ]
