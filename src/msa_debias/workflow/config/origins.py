"""Where the corpus, the triplets and the models that a config names come from."""

from pathlib import Path

from msa_debias.catalogue import Catalogue
from msa_debias.data.published.news_commentary import NEWS
from msa_debias.data.published.wikitext import CORPUS
from msa_debias.models.loading import kind_of
from msa_debias.planning import Planner
from msa_debias.workflow.config.entries import Weights
from msa_debias.workflow.config.settings import Config

HALVES_OF_DEV = {f"dev-{half}": f"dev, {half} half" for half in ("tuning", "reporting")}
SPLITS = {
    **dict.fromkeys(["dev", *HALVES_OF_DEV], "stereoset/dev.json"),
    "test": "stereoset/test.json",
}


NAMED_CORPORA = (NEWS, CORPUS)


def is_url(location: str) -> bool:
    return location.startswith(("http://", "https://"))


def is_published(corpus: str) -> bool:
    return is_url(corpus) or corpus in NAMED_CORPORA


def kind_in(config: Config, model: str) -> str | None:
    """Return a model's kind, or None if the model can be neither found nor fetched.

    Unless the config says, that takes seconds and, for a hub model, its settings files.
    """
    entry = config.checkpoints[model]
    if entry.kind is not None:
        return entry.kind
    folder = settings_folder(entry, config.mirror)
    return None if folder is None else kind_of(folder)


def settings_folder(entry: Weights, mirror: str | None) -> Path | None:
    mirrored = [Path(mirror, "models", entry.repository)] if mirror and entry.repository else []
    if (folder := next(filter(Path.is_dir, [Path(entry.path), *mirrored]), None)) is not None:
        return folder
    from msa_debias.data.published.hub import config_folder

    return config_folder(str(entry.repository), str(entry.revision))


def planner_for(config: Config, catalogue: Catalogue) -> Planner:
    return Planner(catalogue, [config, config.evidence], config.settings)
