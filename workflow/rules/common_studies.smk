# What each study reads, and the models that its tests are run on.

from msa_debias.studies import attributes_of, files_of

STUDIES = config["intersectional"]["studies"]


def runs_of(study):
    """Every model that a study's table shows, with `row` as its name in paths."""
    trained = [
        (form, method_name(study, form), seed, seeded_name(method_name(study, form), seed))
        for form in FORMS
        for seed in SEEDS
    ]
    return [
        {"model": model, "method": method, "study": study, "form": form, "seed": seed, "row": row}
        for model in config["models"]
        for form, method, seed, row in [(ORIGINAL, ORIGINAL, None, ORIGINAL), *trained]
    ]


STUDY_RUNS = [run for study in STUDIES for run in runs_of(study)]
# The notes under a table give these runs' budgets.
FIRST_SEED_RUNS = [run for run in STUDY_RUNS if run["seed"] == SEEDS[0]]


def for_runs(pattern, runs):
    return [pattern.format(**{**run, "method": run["row"]}) for run in runs]


def study_words(study, paths):
    words = words_of(attributes_of(config["studies"][study]), paths)
    return words | {"omit": config["intersectional"]["omit"]}


def study_wordlists(study):
    lenders = [name for kind in config["kinds"].values() for name in kind.get("lists", [])]
    return wordlist_paths(attributes_of(config["studies"][study])) | source_paths(lenders)


def study_tests(study):
    """Without their labels, which no score depends on."""
    tests = {name: config["association_tests"][name] for name in config["studies"][study]["tests"]}
    return [
        (name, {key: value for key, value in test.items() if key != "label"})
        for name, test in tests.items()
    ]


def study_sources(study):
    """The word lists and the tests' files."""
    tests = [name for _, test in study_tests(study) for name in files_of(test)]
    return study_wordlists(study) | source_paths(tests)


def study_labels(wildcards):
    return {
        "models": labels(config["checkpoints"], config["models"]),
        "studies": labels(config["studies"], STUDIES),
        "tests": labels(config["association_tests"], config["association_tests"]),
    }


def study_files():
    return [
        *expand(rules.study_table.output, table=[*STUDIES, "intersectional_summary"]),
        *rules.association_statistics.output,
        *rules.study_provenance.output,
    ]


wildcard_constraints:
    study=one_of(config["studies"]),
    seed=r"\d+",
