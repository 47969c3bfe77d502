"""Fetch one model at one revision, from the Hugging Face hub or from a mirror folder."""

from pathlib import Path

from huggingface_hub import (
    get_cached_repo_tree,
    is_offline_mode,
    snapshot_download,
)
from huggingface_hub.errors import (
    CachedRepoTreeNotFoundError,
    GatedRepoError,
    LocalEntryNotFoundError,
)

from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath, atomic
from msa_debias.core.model_files import (
    CLASSIFIER_HEADS,
    LEFT_OUT,
    MODULES,
    carried,
    copy_files,
    weight_files,
)
from msa_debias.data.published.downloads import attempts, cause, verify

CONFIG = "config.json"


def hub_folder(repository: str, revision: str | None = None, *, to_keep: bool = False) -> Path:
    """The model's folder in the hub's cache.

    With HF_HUB_OFFLINE, that is whatever the user has cached, unless a copy of it is `to_keep`.
    """
    try:
        if is_offline_mode() and not to_keep:
            return Path(snapshot_download(repository, revision=revision, allow_patterns=CONFIG))
        return attempts(_is_unlisted)(_whole_snapshot, repository, revision)
    except GatedRepoError:
        raise InputError(
            f"The model {repository} is gated. Accept its terms on its page of the hub, and log in "
            "with `hf auth login` or set HF_TOKEN."
        ) from None
    except CachedRepoTreeNotFoundError:
        raise InputError(
            f"The hub does not list the files of {repository}, so the cached ones may be only a "
            "part. Try again later, or give a folder. To use a command with the cache as it is, "
            "set HF_HUB_OFFLINE=1."
        ) from None
    except Exception as error:  # The client's and its HTTP library's errors share no other base.
        raise InputError(
            f"Cannot find the checkpoint {repository}, revision {revision or 'main'}: it is not a "
            f"folder, and the hub gave {cause(error)}. Check the name and the connection, "
            "and for a private model log in with `hf auth login`. "
            f"Offline, give a folder, or set `mirror` to one that holds models/{repository}."
        ) from None


def _whole_snapshot(repository: str, revision: str | None) -> Path:
    """If the hub does not list the files, its client gives whichever of them are in the cache."""
    folder = Path(snapshot_download(repository, revision=revision, ignore_patterns=list(LEFT_OUT)))
    get_cached_repo_tree(repository, revision=folder.name, cache_dir=folder.parents[2])
    return folder


def _is_unlisted(error: BaseException) -> bool:
    """The hub's client retries and resumes a file, but asks only once which files there are."""
    unlisted = LocalEntryNotFoundError | CachedRepoTreeNotFoundError
    return isinstance(error, unlisted) and not is_offline_mode()


def config_folder(repository: str, revision: str) -> Path | None:
    """A folder with the files that say what kind a model is. Its download reports any failure."""
    names = [CONFIG, MODULES, "config_sentence_transformers.json", *CLASSIFIER_HEADS]
    names += ["tokenizer_config.json", "chat_template.*"]
    try:
        return Path(snapshot_download(repository, revision=revision, allow_patterns=names))
    except Exception:  # As above.
        return None


def model_folder(
    model: StrPath, revision: str | None = None, mirror: StrPath | None = None
) -> Path:
    """`model` if there is such a folder, else that of the mirror's or the hub's of this name."""
    if not Path(model).exists():
        if mirror is not None and not revision and (copy := Path(mirror, "models", model)).is_dir():
            return copy
        return hub_folder(str(model), revision)
    if revision is not None:
        raise InputError(f"{model} is a folder, which has no revisions. Leave out the revision.")
    return Path(model)


def fetch_model(
    repository: str,
    destination: StrPath,
    *,
    revision: str,
    checksum: str | None,
    mirror: StrPath | None = None,
) -> None:
    """Copy the model from `mirror/models/<repository>` if it is there, else from the hub."""
    if mirror is None or not (origin := Path(mirror, "models", repository)).is_dir():
        origin = hub_folder(repository, revision, to_keep=True)
    with atomic(destination) as draft:
        draft.mkdir()
        copy_files(origin, carried(origin)[0], draft)
        for file in [draft / CONFIG, *weight_files(draft)]:
            if not file.is_file():
                raise InputError(
                    f"{origin} has no {file.relative_to(draft)}, so nothing was stored. Use a "
                    "whole model with safetensors weights."
                )
        if checksum is not None:
            verify(draft, checksum, origin=origin)
