# Where the config's inputs are, and their checksums.

import hashlib
import re
from pathlib import Path, PurePosixPath
from urllib.parse import urlparse

from msa_debias.configuration import HALVES_OF_DEV, SPLITS, is_url
from msa_debias.sentences.wordlists import class_list_names, list_names

RUN = f"results/{config['name']}"


def one_of(names):
    # With no names, a pattern that matches nothing.
    return "|".join(map(re.escape, names)) or "(?!)"


def absent(folder, paths):
    """A pattern for those of `paths` that are in `folder` and not there yet."""
    missing = (path for path in paths if path.startswith(f"{folder}/") and not Path(path).exists())
    return one_of(path.removeprefix(f"{folder}/") for path in missing)


def source_path(name):
    return f"downloads/{name}" if name in config["sources"] else name


def source_paths(names):
    return {name: source_path(name) for name in names}


def recipes(attributes):
    return [(name, config["wordlists"][name]) for name in attributes]


def wordlist_paths(attributes):
    return source_paths(name for _, recipe in recipes(attributes) for name in list_names(recipe))


def words_of(attributes, paths):
    return {"recipes": recipes(attributes), "paths": paths, "spelling": config["spelling"]}


CLASSES = [(name, config["term_classes"][name]) for name in config["counterfactuals"]["classes"]]
CLASS_LISTS = source_paths(name for _, recipe in CLASSES for name in class_list_names(recipe))

TRIPLETS = TRIPLETS_SOURCE = source_path(SPLITS.get(config["triplets"], config["triplets"]))
if config["triplets"] in HALVES_OF_DEV:
    TRIPLETS = f"{RUN}/sentences/{config['triplets']}.json"

CORPUS = config["corpus"]
CORPUS_NAME = PurePosixPath(urlparse(CORPUS).path if is_url(CORPUS) else CORPUS).name
if is_url(CORPUS):
    # Runs share downloads, so two URLs that end in the same name need different folders.
    CORPUS = f"downloads/corpus/{hashlib.sha256(CORPUS.encode()).hexdigest()[:12]}/{CORPUS_NAME}"

MODEL_FOLDERS = {
    name: entry.get("folder") or "downloads/models/{repository}/{revision}".format(**entry)
    for name, entry in config["checkpoints"].items()
}
CHECKSUMS = {
    CORPUS: config["corpus_sha256"],
    **{source_path(name): source["sha256"] for name, source in config["sources"].items()},
    **{
        MODEL_FOLDERS[name]: entry["sha256"]
        for name, entry in config["checkpoints"].items()
        if entry.get("sha256")
    },
}


def pins(wildcards, input):
    """Checksums that a job checks again, as a file can change after its download."""
    return {str(path): CHECKSUMS[path] for path in input if CHECKSUMS.get(path)}


def pretrained_model(wildcards):
    folder = MODEL_FOLDERS[wildcards.model]
    if "folder" not in config["checkpoints"][wildcards.model]:
        return {"model": folder}
    # Overwriting a file leaves its folder's time stamp alone.
    return {"model": folder, "model_files": sorted(map(str, Path(folder).glob("[!.]*")))}


def data_names(wildcards=None):
    split = config["triplets"]
    return {
        "corpus": CORPUS_NAME,
        "triplets": (
            f"StereoSet {HALVES_OF_DEV.get(split, split)}" if split in SPLITS else Path(split).name
        ),
        "average_over": config["average_over"],
        "note": config["note"],
    }


wildcard_constraints:
    model=one_of(config["checkpoints"]),
