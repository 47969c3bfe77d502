"""Where a config's inputs are, how the absent ones are fetched, and their checksums."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path, PurePosixPath
from urllib.parse import urlparse

from msa_debias.data.attributes.wordlists import AttributeSet
from msa_debias.data.counterfactuals.sample import SampleSettings, files_for_people
from msa_debias.data.published.news_commentary import NEWS
from msa_debias.data.published.wikitext import CORPUS, VALID
from msa_debias.data.recipes import AttributeRecipe, Words
from msa_debias.models.model import Loading
from msa_debias.protocols import ModelProtocol
from msa_debias.reporting.results import Data
from msa_debias.workflow.config.entries import Weights
from msa_debias.workflow.config.origins import HALVES_OF_DEV, SPLITS, is_url
from msa_debias.workflow.config.settings import Config
from msa_debias.workflow.config.term_classes import classes_of_people
from msa_debias.workflow.jobs.download import Download
from msa_debias.workflow.jobs.sentences import Treatment

OF_PEOPLE_ALONE = "counterfactuals-people"
"""The name of the sample that treats words for people alone."""
Files = dict[str, str | list[str]]
"""A job's named inputs."""


class Inputs:
    def __init__(
        self, config: Config, protocols: Mapping[str, ModelProtocol], has_own_classes: bool
    ) -> None:
        self.config, self.protocols, self._has_own_classes = config, protocols, has_own_classes
        self.language_models = [model for model in config.models if not protocols[model].decides]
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
        elif corpus == NEWS:
            self.corpus = f"downloads/corpus/{NEWS}.txt"
        self.corpus_source, self.articles = self.corpus, self.path(VALID)
        if corpus == CORPUS:
            self.corpus_source = self.articles
            self.corpus = f"{self.results}/sentences/{CORPUS}.txt"

        self._checkpoints: list[Weights] = [*config.checkpoints.values(), *config.rows.values()]
        pins = [
            (self.corpus_source, config.corpus_sha256),
            *((self.path(name), source.sha256) for name, source in config.sources.items()),
            *((entry.path, entry.sha256) for entry in self._checkpoints),
        ]
        self.checksums = {path: checksum for path, checksum in pins if checksum}

    def path(self, name: str) -> str:
        """Of a key of `sources`, or of a user's file."""
        return f"downloads/{name}" if name in self.config.sources else name

    def paths(self, names: Iterable[str]) -> dict[str, str]:
        return {name: self.path(name) for name in names}

    def absent(self, kind: str) -> list[str]:
        """The downloads of a kind that are not there yet, each as its path within the kind's."""
        folder, paths = {
            "files": ("downloads/", list(map(self.path, self.config.sources))),
            "corpus": ("downloads/corpus/", [self.corpus]),
            "models": ("downloads/models/", [one.path for one in self._checkpoints]),
        }[kind]
        missing = (path for path in paths if path.startswith(folder) and not Path(path).exists())
        return [path.removeprefix(folder) for path in missing]

    def loading(self, model: str) -> Loading:
        protocol, prompt = self.protocols[model], self.config.checkpoints[model].prompt
        return Loading(protocol.family, self.config.dtype, prompt=prompt, kind=protocol.kind)

    def file_download(self, source: str) -> Download:
        pinned = self.config.sources[source]
        return Download(source, pinned.url, pinned.sha256, self.config.mirror)

    def corpus_download(self) -> Download:
        config = self.config
        return Download(
            f"corpus/{self.corpus_name}", config.corpus, config.corpus_sha256, config.mirror
        )

    def model_download(self, checkpoint: str) -> Download:
        repository, _, revision = checkpoint.rpartition("/")
        checksum = self.checksums.get(f"downloads/models/{checkpoint}")
        return Download(repository, revision, checksum, self.config.mirror)

    def wordlists(self, attributes: Iterable[str] | None = None) -> dict[str, str]:
        """By default those of the run's attributes."""
        recipes = (self.config.wordlists[name] for name in attributes or self.config.attributes)
        return self.paths(name for recipe in recipes for name in recipe.lists)

    def attributes(
        self, names: Iterable[str], paths: dict[str, str], omit: Sequence[str] = ()
    ) -> AttributeSet:
        recipes = {name: self.config.wordlists[name] for name in names}
        return AttributeSet(recipes, paths, self.config.spelling, omit)

    def swapped_attributes(self) -> AttributeSet:
        """Those whose groups may be the targets' in a user's triplets."""
        names = [] if self.config.triplets in SPLITS else self.config.attributes
        recipes = {
            name: AttributeRecipe(groups=recipe.groups, targets=Words())
            for name in names
            if (recipe := self.config.wordlists[name]).classes is None
        }
        return AttributeSet(
            recipes, self.paths(one for own in recipes.values() for one in own.lists)
        )

    def sample_of(self, model: str, *, of_people: bool = False) -> str:
        return OF_PEOPLE_ALONE if of_people or self.protocols[model].decides else "counterfactuals"

    def counterfactuals(self, model: str, seed: int, *, of_people: bool = False) -> str:
        return (
            f"{self.results}/sentences/seed{seed}/{self.sample_of(model, of_people=of_people)}.json"
        )

    def class_lists(self, sample: str) -> list[str]:
        return list(self.treatment(sample).paths.values())

    def treatment(self, sample: str) -> Treatment:
        config, settings, of_people = (
            self.config,
            self.config.counterfactuals,
            sample == OF_PEOPLE_ALONE,
        )
        names = (
            classes_of_people(config)
            if of_people and not self._has_own_classes
            else settings.classes
        )
        recipes = {name: config.term_classes[name] for name in names or []}
        lists = [name for recipe in recipes.values() for name in recipe.lists]
        paths = self.paths([*lists, *(files_for_people() if of_people else [])])
        limits = SampleSettings(**settings.part(SampleSettings))
        return Treatment(recipes, paths, limits, of_people)

    def data(self) -> Data:
        config, split = self.config, self.config.triplets
        published = f"StereoSet {HALVES_OF_DEV.get(split, split)}"
        triplets = published if split in SPLITS else Path(split).name
        return Data(
            self.corpus_name,
            triplets,
            config.average_over,
            config.note,
            config.protocol,
            config.dtype,
        )
