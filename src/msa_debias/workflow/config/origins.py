"""Where the corpus, the triplets and the models that a config names come from."""

from pathlib import Path

from msa_debias.catalogue import Catalogue
from msa_debias.data.published.news_commentary import NEWS
from msa_debias.data.published.wikitext import CORPUS
from msa_debias.models.loading import kind_of
from msa_debias.planning import Planner
from msa_debias.workflow.config.entries import Weights
from msa_debias.workflow.config.settings import Config

HALVES_OF_DEV = {"dev-tuning": "dev, tuning half", "dev-reporting": "dev, reporting half"}
"""The tuning and test splits that are cut from StereoSet's dev set, with their labels."""
SPLITS = {
    **dict.fromkeys(["dev", *HALVES_OF_DEV], "stereoset/dev.json"),
    "test": "stereoset/test.json",
}
"""The published file behind each name that `triplets` accepts."""
NAMED_CORPORA = (NEWS, CORPUS)


def is_url(location: str) -> bool:
    return location.startswith(("http://", "https://"))


def is_published(corpus: str) -> bool:
    """Return whether a corpus is downloaded, as opposed to being the user's file."""
    return is_url(corpus) or corpus in NAMED_CORPORA


def kind_in(config: Config, model: str) -> str | None:
    """Return a model's kind, or None if the model can be neither found nor fetched.

    Unless the config gives the kind, it is read from the model's settings files. That takes
    seconds, and may fetch those files from the hub.
    """
    entry = config.checkpoints[model]
    if entry.kind is not None:
        return entry.kind
    folder = settings_folder(entry, config.mirror)
    return None if folder is None else kind_of(folder)


def settings_folder(entry: Weights, mirror: str | None) -> Path | None:
    """Return a folder with the model's settings files, or None if the hub does not give them."""
    candidates = [Path(entry.path)]
    if mirror and entry.repository:
        candidates.append(Path(mirror, "models", entry.repository))
    for folder in candidates:
        if folder.is_dir():
            return folder
    from msa_debias.data.published.hub import config_folder

    return config_folder(str(entry.repository), str(entry.revision))


def planner_for(config: Config, catalogue: Catalogue) -> Planner:
    """Return the planner that chooses benchmarks under this config's settings."""
    return Planner(catalogue, [config, config.evidence], config.settings)
