"""Where a config's inputs are, how the absent ones are fetched, and their checksums."""

import hashlib
from collections.abc import Iterable
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import urlparse

from msa_debias.core.families import family_of
from msa_debias.plan.config import Config
from msa_debias.plan.entries import Checkpoint
from msa_debias.plan.params import Brief
from msa_debias.sentences.counterfactuals import SampleSettings
from msa_debias.sentences.wikitext import VALID
from msa_debias.sentences.wordlists import class_list_names, list_names

HALVES_OF_DEV = {f"dev-{half}": f"dev, {half} half" for half in ("tuning", "reporting")}
SPLITS = {
    **dict.fromkeys(["dev", *HALVES_OF_DEV], "stereoset/dev.json"),
    "test": "stereoset/test.json",
}

WIKITEXT = "wikitext2-valid"
"""A corpus that is published as articles."""

Files = dict[str, str | list[str]]
"""A job's named inputs."""


def is_url(location: str) -> bool:
    return location.startswith(("http://", "https://"))


def is_published(corpus: str) -> bool:
    return is_url(corpus) or corpus == WIKITEXT


def folder_of(checkpoint: Checkpoint) -> str:
    return checkpoint.get("folder") or "downloads/models/{repository}/{revision}".format(
        **checkpoint
    )


class Inputs:
    def __init__(self, config: Config) -> None:
        self.config = config
        self.results = f"results/{config.name}"
        self.held_out = f"{self.results}/sentences/held_out.parquet"
        self.dev = self.path(SPLITS["dev"])
        self.triplets = self.triplets_source = self.path(
            SPLITS.get(config.triplets, config.triplets)
        )
        if config.triplets in HALVES_OF_DEV:
            self.triplets = f"{self.results}/sentences/{config.triplets}.json"

        self.corpus = corpus = config.corpus
        self.corpus_name = PurePosixPath(urlparse(corpus).path if is_url(corpus) else corpus).name
        if is_url(corpus):
            # Runs share downloads, so two URLs that end in the same name need different folders.
            digest = hashlib.sha256(corpus.encode()).hexdigest()[:12]
            self.corpus = f"downloads/corpus/{digest}/{self.corpus_name}"
        self.corpus_source, self.articles = self.corpus, self.path(VALID)
        if corpus == WIKITEXT:
            self.corpus_source = self.articles
            self.corpus = f"{self.results}/sentences/{WIKITEXT}.txt"

        self._checkpoints = [*config.checkpoints.values(), *config.rows.values()]
        pins = [
            (self.corpus_source, config.corpus_sha256),
            *((self.path(name), source["sha256"]) for name, source in config.sources.items()),
            *((folder_of(entry), entry.get("sha256")) for entry in self._checkpoints),
        ]
        self.checksums = {path: checksum for path, checksum in pins if checksum}

    def path(self, name: str) -> str:
        """Of a key of `sources`, or of a user's file."""
        return f"downloads/{name}" if name in self.config.sources else name

    def paths(self, names: Iterable[str]) -> dict[str, str]:
        return {name: self.path(name) for name in names}

    def pretrained(self, model: str) -> Files:
        return {"model": folder_of(self.config.checkpoints[model])}

    def family(self, model: str) -> str | None:
        entry = self.config.checkpoints[model]
        folders = [Path(folder_of(entry))]
        if self.config.mirror is not None and "repository" in entry:
            folders.append(Path(self.config.mirror, "models", entry["repository"]))
        folder = next(filter(Path.is_dir, folders), None)
        if folder is None:
            # Imported late: it takes a moment, and few runs come here.
            from msa_debias.download.hub import config_folder

            folder = config_folder(entry["repository"], entry["revision"])
        return None if folder is None else family_of(folder)

    def absent(self, kind: str) -> list[str]:
        """The downloads of a kind that are not there yet, each as its path within the kind's."""
        folder, paths = {
            "files": ("downloads/", list(map(self.path, self.config.sources))),
            "corpus": ("downloads/corpus/", [self.corpus]),
            "models": ("downloads/models/", list(map(folder_of, self._checkpoints))),
        }[kind]
        missing = (path for path in paths if path.startswith(folder) and not Path(path).exists())
        return [path.removeprefix(folder) for path in missing]

    def file_origin(self, source: str) -> dict[str, Any]:
        entry = self.config.sources[source]
        return self._origin(name=source, url=entry["url"], checksum=entry["sha256"])

    def corpus_origin(self) -> dict[str, Any]:
        name = f"corpus/{self.corpus_name}"
        return self._origin(name=name, url=self.config.corpus, checksum=self.config.corpus_sha256)

    def model_origin(self, checkpoint: str) -> dict[str, Any]:
        repository, _, revision = checkpoint.rpartition("/")
        checksum = self.checksums.get(f"downloads/models/{checkpoint}")
        return self._origin(repository=repository, revision=revision, checksum=checksum)

    def wordlists(self, attributes: Iterable[str] | None = None) -> dict[str, str]:
        """By default those of the run's attributes."""
        recipes = (self.config.wordlists[name] for name in attributes or self.config.attributes)
        return self.paths(name for recipe in recipes for name in list_names(recipe))

    def words(self, attributes: Iterable[str], paths: dict[str, str], **options: Any) -> Brief:
        """The arguments of `build_attributes`."""
        recipes = [(name, self.config.wordlists[name]) for name in attributes]
        words = {"recipes": recipes, "paths": paths, "spelling": self.config.spelling}
        return Brief("word lists", words | options)

    def swapped_attributes(self) -> Brief:
        """Those whose groups may be the targets' in a user's triplets, as `words`."""
        own = self.config.triplets not in SPLITS
        names = [
            name
            for name in self.config.attributes
            if own and "classes" not in self.config.wordlists[name]
        ]
        recipes = [
            (name, {"groups": self.config.wordlists[name].get("groups", {}), "targets": {}})
            for name in names
        ]
        paths = self.paths(name for _, recipe in recipes for name in list_names(recipe))
        return Brief("groups", {"recipes": recipes, "paths": paths, "spelling": {}})

    def class_lists(self) -> dict[str, str]:
        names = self.config.counterfactuals.classes or []
        recipes = (self.config.term_classes[name] for name in names)
        return self.paths(name for recipe in recipes for name in class_list_names(recipe))

    def classes(self) -> Brief:
        """The arguments of `build_class`, and the limits of the sample."""
        settings = self.config.counterfactuals
        recipes = [(name, self.config.term_classes[name]) for name in settings.classes or []]
        limits = settings.part(SampleSettings)
        return Brief(
            "term classes", {"recipes": recipes, "paths": self.class_lists(), "limits": limits}
        )

    def names(self) -> dict[str, Any]:
        """What tables say of the data."""
        split = self.config.triplets
        published = f"StereoSet {HALVES_OF_DEV.get(split, split)}"
        return {
            "corpus": self.corpus_name,
            "triplets": published if split in SPLITS else Path(split).name,
            "average_over": self.config.average_over,
            "note": self.config.note,
            "protocol": self.config.protocol,
            **({} if self.config.dtype == "float32" else {"dtype": self.config.dtype}),
        }

    def _origin(self, **where: Any) -> dict[str, Any]:
        return {**where, "mirror": self.config.mirror}
