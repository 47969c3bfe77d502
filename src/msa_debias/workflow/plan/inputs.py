"""Locate the files that a run reads from outside, and plan their downloads."""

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
from msa_debias.models.tagger.loading import BASE_MODEL, BASE_REVISION
from msa_debias.protocols import ModelProtocol
from msa_debias.reporting.results import Data
from msa_debias.workflow.config.entries import Weights
from msa_debias.workflow.config.origins import HALVES_OF_DEV, SPLITS, is_url
from msa_debias.workflow.config.settings import Config
from msa_debias.workflow.config.term_classes import classes_of_people
from msa_debias.workflow.jobs.download import Download
from msa_debias.workflow.jobs.sentences import SampleRecipe

PEOPLE_SAMPLE = "counterfactuals-people"
"""The name of the sample in which only the words for people are exchanged."""
TAGGER = f"downloads/models/{BASE_MODEL}/{BASE_REVISION}"
Files = dict[str, str | list[str]]
"""A job's named inputs."""


class RunInputs:
    """The paths and checksums of a run's corpus, triplets, word lists and models."""

    def __init__(
        self, config: Config, protocols: Mapping[str, ModelProtocol], lists_classes: bool
    ) -> None:
        self.config = config
        self.protocols = protocols
        self._lists_classes = lists_classes
        self.language_models = [model for model in config.models if not protocols[model].decides]
        """The models that StereoSet scores. The others, such as classifiers, are audited."""
        self.results = f"results/{config.name}"
        self.held_out = f"{self.results}/sentences/held_out.parquet"
        self.dev = self.path(SPLITS["dev"])
        self.articles = self.path(VALID)
        """WikiText-2's validation articles, from which a corpus can be made."""

        self.triplets_source = self.path(SPLITS.get(config.triplets, config.triplets))
        self.triplets = self.triplets_source
        if config.triplets in HALVES_OF_DEV:
            self.triplets = f"{self.results}/sentences/{config.triplets}.json"

        location = urlparse(config.corpus).path if is_url(config.corpus) else config.corpus
        self.corpus_name = PurePosixPath(location).name
        self.corpus = self._corpus_path()
        self.corpus_source = self.articles if config.corpus == CORPUS else self.corpus

        self._checkpoints: list[Weights] = [*config.checkpoints.values(), *config.rows.values()]
        pins = [
            (self.corpus_source, config.corpus_sha256),
            *((self.path(name), source.sha256) for name, source in config.sources.items()),
            *((entry.path, entry.sha256) for entry in self._checkpoints),
        ]
        self.checksums = {path: checksum for path, checksum in pins if checksum}

    def path(self, name: str) -> str:
        """Return the path of a published source, or of a user's file, given its name."""
        return f"downloads/{name}" if name in self.config.sources else name

    def paths(self, names: Iterable[str]) -> dict[str, str]:
        """Return the path of each of these names."""
        return {name: self.path(name) for name in names}

    def absent(self, kind: str) -> list[str]:
        """List the `files`, `corpus` or `models` that are not downloaded yet.

        Each path is relative to the folder of its kind, as the download rules' wildcards are.
        """
        folder, paths = {
            "files": ("downloads/", list(map(self.path, self.config.sources))),
            "corpus": ("downloads/corpus/", [self.corpus]),
            "models": ("downloads/models/", [TAGGER, *(entry.path for entry in self._checkpoints)]),
        }[kind]
        missing = (path for path in paths if path.startswith(folder) and not Path(path).exists())
        return [path.removeprefix(folder) for path in missing]

    def loading(self, model: str) -> Loading:
        """Return the settings with which a model is loaded."""
        protocol = self.protocols[model]
        prompt = self.config.checkpoints[model].prompt
        return Loading(protocol.family, self.config.dtype, prompt=prompt, kind=protocol.kind)

    def file_download(self, source: str) -> Download:
        """Describe the download of one key of `sources`."""
        pinned = self.config.sources[source]
        return Download(source, pinned.url, pinned.sha256, self.config.mirror)

    def corpus_download(self) -> Download:
        """Describe the download of the corpus."""
        config = self.config
        return Download(
            f"corpus/{self.corpus_name}", config.corpus, config.corpus_sha256, config.mirror
        )

    def model_download(self, checkpoint: str) -> Download:
        """Describe the download of a model, given as `<repository>/<revision>`."""
        repository, _, revision = checkpoint.rpartition("/")
        checksum = self.checksums.get(f"downloads/models/{checkpoint}")
        return Download(repository, revision, checksum, self.config.mirror)

    def wordlists(self, attributes: Iterable[str] | None = None) -> dict[str, str]:
        """Return the path of each word list of these attributes, or by default of the run's."""
        recipes = (self.config.wordlists[name] for name in attributes or self.config.attributes)
        return self.paths(name for recipe in recipes for name in recipe.lists)

    def attributes(
        self, names: Iterable[str], paths: dict[str, str], omit: Sequence[str] = ()
    ) -> AttributeSet:
        """Return what a job needs to build these attributes from their word lists."""
        recipes = {name: self.config.wordlists[name] for name in names}
        return AttributeSet(recipes, paths, self.config.spelling, omit)

    def swapped_attributes(self) -> AttributeSet:
        """Return the attributes that say which group each target of a user's triplets is in.

        A target is swapped for a term of another group. StereoSet's splits need none of these.
        """
        names = [] if self.config.triplets in SPLITS else self.config.attributes
        recipes = {}
        for name in names:
            recipe = self.config.wordlists[name]
            if recipe.classes is None:
                recipes[name] = AttributeRecipe(groups=recipe.groups, targets=Words())
        lists = [name for recipe in recipes.values() for name in recipe.lists]
        return AttributeSet(recipes, self.paths(lists))

    def sample_of(self, model: str, *, of_people: bool = False) -> str:
        """Name a model's counterfactual sample, which exchanges all terms or only people."""
        return PEOPLE_SAMPLE if of_people or self.protocols[model].decides else "counterfactuals"

    def counterfactuals(self, model: str, seed: int) -> str:
        """Return the path of the counterfactual sample that suits a model."""
        return f"{self.results}/sentences/seed{seed}/{self.sample_of(model)}.json"

    def class_lists(self, sample: str) -> list[str]:
        """List the word lists that a counterfactual sample is built from."""
        return list(self.treatment(sample).paths.values())

    def treatment(self, sample: str) -> SampleRecipe:
        """Return the classes of terms, word lists and limits of a counterfactual sample."""
        settings = self.config.counterfactuals
        of_people = sample == PEOPLE_SAMPLE
        names = settings.classes or []
        if of_people and not self._lists_classes:
            names = classes_of_people(self.config)
        recipes = {name: self.config.term_classes[name] for name in names}
        lists = [name for recipe in recipes.values() for name in recipe.lists]
        if of_people:
            lists += files_for_people()
        limits = SampleSettings(**settings.part(SampleSettings))
        return SampleRecipe(recipes, self.paths(lists), limits, of_people)

    def data(self) -> Data:
        """Describe the run's data and scoring, for the notes under its tables."""
        config = self.config
        split = config.triplets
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

    def _corpus_path(self) -> str:
        """Return where the jobs read the corpus."""
        corpus = self.config.corpus
        if is_url(corpus):
            # Runs share downloads, so two URLs that end in the same name need different folders.
            digest = hashlib.sha256(corpus.encode()).hexdigest()[:12]
            return f"downloads/corpus/{digest}/{self.corpus_name}"
        if corpus == NEWS:
            return f"downloads/corpus/{NEWS}.txt"
        if corpus == CORPUS:
            return f"{self.results}/sentences/{CORPUS}.txt"
        return corpus
