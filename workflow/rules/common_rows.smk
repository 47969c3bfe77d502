# The rows that a table can have, and each one's own slice of the settings.

from itertools import product

from msa_debias.configuration import ORIGINAL
from msa_debias.debias.registry import METHODS
from msa_debias.studies import FORMS, loss_pairs, method_name

SEEDS = config["intersectional"]["seeds"] or [config["seed"]]


def seeded_name(study, form, seed):
    name = method_name(study, form)
    return name if seed == config["seed"] else f"{name}+seed{seed}"


# Methods, variants and a study's methods are all rows, so the rules know only one kind.
ROWS = {
    **{
        name: {"method": name, "label": method.label, "settings": config["settings"].get(name, {})}
        for name, method in METHODS.items()
    },
    **config["variants"],
    **{
        seeded_name(name, form, seed): {
            "method": "loss",
            "label": f"{label} ({name})",
            "settings": config["settings"]["loss"]
            | loss_pairs(study, form, beta=config["intersectional"]["beta"]),
            "study": name,
            "seed": seed,
        }
        for name, study in config["studies"].items()
        for form, label in FORMS.items()
        for seed in [config["seed"], *SEEDS]
    },
}
ERASING = [name for name, row in ROWS.items() if METHODS[row["method"]].yields == "eraser"]
TRAINING = [name for name in ROWS if name not in ERASING]

DEBIASED = list(product(config["models"], config["methods"]))
SCORED = list(product(config["models"], [ORIGINAL, *config["methods"]]))
TABLES = ["table1", "table2", "comparison", "comparison_domains"]
if set(ERASING) & set(config["methods"]):
    TABLES.append("erasers")


def method_of(wildcards):
    return {key: ROWS[wildcards.method][key] for key in ("method", "settings")}


def module_of(wildcards):
    return METHODS[ROWS[wildcards.method]["method"]].module


def seed_of(wildcards):
    return ROWS[wildcards.method].get("seed", config["seed"])


def mentions_for(method):
    row = ROWS[method]
    maker = rules.study_sentences if "study" in row else rules.sentences
    return maker.output.mentions.format(**row)


def material(wildcards):
    row = ROWS[wildcards.method]
    maker = rules.study_embeddings if "study" in row else rules.embeddings
    return {
        "mentions": mentions_for(wildcards.method),
        "embeddings": maker.output[0].format(model=wildcards.model, **row),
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
    files = [TRIPLETS]
    for method in methods:
        study = ROWS[method].get("study")
        lists = study_wordlists(study) if study else wordlist_paths(config["attributes"])
        files += [CORPUS, *lists.values()]
    return sorted(set(files))


def sampled_for_tables(wildcards):
    """All methods share the corpus, the limits and the seed, so any one's sample gives them."""
    return mentions_for(config["methods"][0]) if config["methods"] else []


def labels(catalogue, names):
    return {name: catalogue[name].get("label", name) for name in names}


def results_of(models, methods):
    """What `load_results` needs beside the files."""
    # A study's methods have identities of their own, which their notes name.
    on_attributes = any("study" not in ROWS[method] for method in methods)
    return {
        "scored": list(product(models, [ORIGINAL, *methods])),
        "debiased": list(product(models, methods)),
        "model_labels": labels(config["checkpoints"], models),
        "method_labels": {ORIGINAL: "Original"} | labels(ROWS, methods),
        "attributes": config["attributes"] if on_attributes else [],
        "data": data_names(),
    }


def table_files(*tables):
    return [
        *expand(rules.table.output, table=tables),
        *rules.metrics.output,
        *rules.provenance.output,
    ]
