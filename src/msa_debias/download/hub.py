"""Fetch one model at one revision, from the Hugging Face hub or from a mirror folder."""

import shutil
from pathlib import Path

from huggingface_hub import hf_hub_download, is_offline_mode, snapshot_download
from huggingface_hub.errors import GatedRepoError, LocalEntryNotFoundError

from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath, atomic
from msa_debias.download.checksums import verify
from msa_debias.download.retrying import attempts, cause

# Data only: neither code nor pickled weights.
MODEL_FILES = ["*.json", "*.txt", "*.model", "*.jinja", "model*.safetensors"]
# But for 1_Pooling, which says how a Sentence Transformer pools.
SUBFOLDERS = "[!1]*/*"


def hub_folder(repository: str, revision: str | None = None) -> Path:
    """The model's folder in the hub's cache."""
    try:
        return Path(
            attempts(_is_unlisted)(
                snapshot_download,
                repository,
                revision=revision,
                allow_patterns=MODEL_FILES,
                ignore_patterns=SUBFOLDERS,
            )
        )
    except GatedRepoError:
        raise InputError(
            f"The model {repository} is gated. Accept its terms on its page of the hub, and log in "
            "with `hf auth login` or set HF_TOKEN."
        ) from None
    except Exception as error:  # The client's and its HTTP library's errors share no other base.
        raise InputError(
            f"Cannot find the checkpoint {repository}, revision {revision or 'main'}: it is not a "
            f"folder, and the hub gave {cause(error)}. Check the name and the connection, "
            "and for a private model log in with `hf auth login`. "
            f"Offline, give a folder, or set `mirror` to one that holds models/{repository}."
        ) from None


def _is_unlisted(error: BaseException) -> bool:
    """The hub's client retries and resumes a file, but asks only once which files there are."""
    return isinstance(error, LocalEntryNotFoundError) and not is_offline_mode()


def config_folder(repository: str, revision: str) -> Path | None:
    """A folder with the model's config.json alone. Its download proper reports any failure."""
    try:
        return Path(hf_hub_download(repository, "config.json", revision=revision)).parent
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
        origin = hub_folder(repository, revision)
    with atomic(destination) as draft:
        draft.mkdir()
        for pattern in MODEL_FILES:
            for file in origin.glob(pattern):
                shutil.copyfile(file, draft / file.name)
        if checksum is not None:
            verify(draft, checksum, origin=origin)
