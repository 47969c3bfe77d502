"""Let `models` name a folder or a hub model that has no entry in `checkpoints`."""

import re
from pathlib import Path

from pydantic import ValidationError

from msa_debias.core.errors import InputError, nearest
from msa_debias.workflow.config.entries import Checkpoint
from msa_debias.workflow.config.origins import settings_folder
from msa_debias.workflow.config.settings import Config


def with_unlisted_models(config: Config) -> Config:
    """Give each such model an entry, whose key is the last part of the model's name."""
    checkpoints = dict(config.checkpoints)
    keys = {}
    for name in config.models:
        if name in config.checkpoints:
            continue
        entry = _entry_for(name, config)
        existing = (key for key, known in checkpoints.items() if _is_same_model(known, entry))
        keys[name] = next(existing, None) or _free_key(str(entry.label), checkpoints)
        checkpoints.setdefault(keys[name], entry)

    def renamed(names: list[str]) -> list[str]:
        return list(dict.fromkeys(keys.get(name, name) for name in names))

    changes = {
        "checkpoints": checkpoints,
        "models": renamed(config.models),
        "seeds_on": config.seeds_on and renamed(config.seeds_on),
        "only_on": {method: renamed(names) for method, names in config.only_on.items()},
    }
    return config.model_copy(update=changes)


def _entry_for(name: str, config: Config) -> Checkpoint:
    """Return the entry for a folder, or for a hub name with an optional @revision."""
    folder = Path(name).expanduser()
    if folder.is_dir():
        return Checkpoint(folder=str(folder), label=folder.resolve().name)
    repository, _, revision = name.partition("@")
    try:
        label = repository.rpartition("/")[2]
        entry = Checkpoint(repository=repository, revision=revision or "main", label=label)
        if settings_folder(entry, config.mirror) is not None:
            return entry
    except ValidationError:
        pass
    raise InputError(
        f"config, models: unknown model '{name}'. It is no key of `checkpoints` and no folder, and "
        f"the hub did not give it. {nearest(name, config.checkpoints)}"
    )


def _is_same_model(known: Checkpoint, entry: Checkpoint) -> bool:
    """Compare two entries. A hub name without a revision matches the pinned entry."""
    is_unpinned = entry.revision == "main" and entry.repository == known.repository
    return is_unpinned or known.path == entry.path


def _free_key(label: str, taken: dict[str, Checkpoint]) -> str:
    """Turn a label into a key that is safe in paths, and number it if it is taken."""
    key = stem = re.sub(r"[^A-Za-z0-9_.-]+", "-", label).strip("-_.") or "model"
    number = 1
    while key.lower() in map(str.lower, taken):
        number += 1
        key = f"{stem}-{number}"
    return key
