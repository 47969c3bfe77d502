"""What a checkpoint was saved for, from the tasks that Transformers lists its class for."""

from pathlib import Path
from typing import Any

from msa_debias.core.files import StrPath
from msa_debias.core.model_files import MODULES, settings_in
from msa_debias.core.names import CAUSAL, CLASSIFIER, EMBEDDER, MASKED

OTHER = "other"


def saved_as(folder: StrPath) -> str | None:
    """The class of sentence-transformers that wrote the folder, if one did."""
    if not Path(folder, MODULES).is_file():
        return None
    settings = _settings(folder, "config_sentence_transformers.json")
    return str(settings.get("model_type", "SentenceTransformer"))


def head_of(folder: StrPath) -> str | None:
    """A family, `OTHER`, or None if the config does not say."""
    return _head_of(_settings(folder))


def name_of(folder: StrPath) -> str:
    """What to call a model that no family takes."""
    return str(saved_as(folder) or _settings(folder)["architectures"][0])


def count_of_labels(folder: StrPath) -> int:
    config = _settings(folder)
    return len(config.get("id2label", ())) or int(config.get("num_labels", 2))


def language_family_of(folder: StrPath) -> str | None:
    """The kind of language head that the model has or, if it was saved without one, can have."""
    config = _settings(folder)
    return kind if (kind := _head_of(config)) in (MASKED, CAUSAL) else _language_head(config)


def needs_its_image_class(folder: StrPath) -> bool:
    """A model that also reads images may have no class for its text alone."""
    kind = _settings(folder).get("model_type")
    return kind in _classes("FOR_IMAGE_TEXT_TO_TEXT") and kind not in _classes("FOR_CAUSAL_LM")


def _head_of(config: dict[str, Any]) -> str | None:
    if not config.get("architectures"):
        return _language_head(config)

    def is_for(task: str) -> bool:
        classes = _classes(task).values()
        listed = {name for one in classes for name in ([one] if isinstance(one, str) else one)}
        return config["architectures"][0] in listed

    is_masked, is_causal = is_for("FOR_MASKED_LM"), is_for("FOR_CAUSAL_LM")
    if is_masked != is_causal:
        return MASKED if is_masked else CAUSAL
    if is_for("FOR_SEQUENCE_CLASSIFICATION"):
        return CLASSIFIER
    if is_for("FOR_IMAGE_TEXT_TO_TEXT") and not config.get("is_encoder_decoder"):
        return CAUSAL
    if is_masked or is_for("FOR_PRETRAINING"):
        return _language_head(config) or OTHER
    # A class that Transformers does not know is left to the loader, which says what it lacks.
    import transformers

    if config["architectures"][0] not in dir(transformers):
        return _language_head(config)
    return EMBEDDER if is_for("") or is_for("FOR_TEXT_ENCODING") else OTHER


def _language_head(config: dict[str, Any]) -> str | None:
    """Where an architecture has both, its config says whether a token sees later ones."""
    heads = {MASKED: "FOR_MASKED_LM", CAUSAL: "FOR_CAUSAL_LM"}
    found = [kind for kind, task in heads.items() if config.get("model_type") in _classes(task)]
    if len(found) == len(heads):
        return CAUSAL if config.get("is_decoder") or config.get("causal") else MASKED
    return found[0] if found else None


def _classes(task: str) -> dict[str, Any]:
    # Imported late: it takes seconds, and few plans ask.
    from transformers.models.auto import modeling_auto

    return dict(getattr(modeling_auto, f"MODEL_{task}_MAPPING_NAMES".replace("__", "_")))


def _settings(folder: StrPath, name: str = "config.json") -> dict[str, Any]:
    return settings_in(path) if (path := Path(folder, name)).is_file() else {}


def has_a_chat_template(folder: StrPath) -> bool:
    in_settings = bool(_settings(folder, "tokenizer_config.json").get("chat_template"))
    return in_settings or any(Path(folder).glob("chat_template.*"))
