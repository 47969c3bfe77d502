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
    copy_files,
    files_to_copy,
    weight_files,
)
from msa_debias.data.published.downloads import describe_failure, retrying, verify

CONFIG = "config.json"


def hub_folder(repository: str, revision: str | None = None, *, to_keep: bool = False) -> Path:
    """Download a model into the hub's cache, and return its folder there.

    With HF_HUB_OFFLINE set, the cached files are taken as they are. Pass `to_keep` if they will be
    copied into a study, to check that the cache holds the whole model even then.

    Raises:
        InputError: If the model is gated or cannot be found.
    """
    try:
        if is_offline_mode() and not to_keep:
            return Path(snapshot_download(repository, revision=revision, allow_patterns=CONFIG))
        return retrying(_is_unlisted)(_whole_snapshot, repository, revision)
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
            f"folder, and the hub gave {describe_failure(error)}. Check the name and the "
            "connection, and for a private model log in with `hf auth login`. "
            f"Offline, give a folder, or set `mirror` to one that holds models/{repository}."
        ) from None


def _whole_snapshot(repository: str, revision: str | None) -> Path:
    """Download a model, and raise an error if the hub has never listed its files.

    Without that list, the hub's client would return whichever files happen to be in the cache.
    """
    folder = Path(snapshot_download(repository, revision=revision, ignore_patterns=list(LEFT_OUT)))
    get_cached_repo_tree(repository, revision=folder.name, cache_dir=folder.parents[2])
    return folder


def _is_unlisted(error: BaseException) -> bool:
    """Return whether an error means that the hub did not list a model's files.

    The hub's client retries the download of a file, but asks for the list only once.
    """
    unlisted = LocalEntryNotFoundError | CachedRepoTreeNotFoundError
    return isinstance(error, unlisted) and not is_offline_mode()


def config_folder(repository: str, revision: str) -> Path | None:
    """Download only the files that say what kind a model is, and return their folder.

    Return None on any failure, which the later download of the whole model reports.
    """
    names = [CONFIG, MODULES, "config_sentence_transformers.json", *CLASSIFIER_HEADS]
    names += ["tokenizer_config.json", "chat_template.*"]
    try:
        return Path(snapshot_download(repository, revision=revision, allow_patterns=names))
    except Exception:  # The errors share no other base, as in `hub_folder`.
        return None


def model_folder(
    model: StrPath, revision: str | None = None, mirror: StrPath | None = None
) -> Path:
    """Return the folder of a model that is given as a path or by its name on the hub.

    A name without a revision is looked for in the mirror first.
    """
    if not Path(model).exists():
        copy = None if revision else in_mirror(model, mirror)
        return copy or hub_folder(str(model), revision)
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
    origin = in_mirror(repository, mirror) or hub_folder(repository, revision, to_keep=True)
    with atomic(destination) as draft:
        draft.mkdir()
        copy_files(origin, files_to_copy(origin)[0], draft)
        for file in [draft / CONFIG, *weight_files(draft)]:
            if not file.is_file():
                raise InputError(
                    f"{origin} has no {file.relative_to(draft)}, so nothing was stored. Use a "
                    "whole model with safetensors weights."
                )
        if checksum is not None:
            verify(draft, checksum, origin=origin)


def in_mirror(repository: StrPath, mirror: StrPath | None) -> Path | None:
    """Return a mirror's folder for a model, or None if there is none."""
    if mirror is None:
        return None
    folder = Path(mirror, "models", repository)
    return folder if folder.is_dir() else None
