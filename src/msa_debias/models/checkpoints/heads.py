"""Tell from a checkpoint's settings which task it was saved for, without loading its weights."""

from pathlib import Path
from typing import Any

from msa_debias.core.files import StrPath
from msa_debias.core.model_files import MODULES, optional_settings
from msa_debias.core.names import CAUSAL, CLASSIFIER, EMBEDDER, MASKED
from msa_debias.models.checkpoints.layouts import SENTENCE_SETTINGS

OTHER = "other"
_LANGUAGE_HEADS = ("ForMaskedLM", "ForCausalLM", "LMHeadModel", "ForPreTraining")


def saved_as(folder: StrPath) -> str | None:
    """Return the name of the sentence-transformers class that wrote the folder, if one did."""
    if not Path(folder, MODULES).is_file():
        return None
    settings = optional_settings(folder, SENTENCE_SETTINGS)
    return str(settings.get("model_type", "SentenceTransformer"))


def head_of(folder: StrPath) -> str | None:
    """Return the family of the model's head: `OTHER` if it is unsupported, None if unknown."""
    return _head_of(optional_settings(folder))


def name_of(folder: StrPath) -> str:
    """Return the name of the model's class, for a message that refuses it."""
    return str(saved_as(folder) or optional_settings(folder)["architectures"][0])


def count_of_labels(folder: StrPath) -> int:
    """Return the number of outputs of a classifier's head."""
    config = optional_settings(folder)
    return len(config.get("id2label", ())) or int(config.get("num_labels", 2))


def decides_entailment(folder: StrPath) -> bool:
    """Tell whether a classifier has the label that the zero-shot pipeline looks for."""
    config = optional_settings(folder)
    labels = [*(config.get("id2label") or {}).values(), *(config.get("label2id") or ())]
    return any(str(label).lower().startswith("entail") for label in labels)


def is_a_regressor(folder: StrPath) -> bool:
    """Tell whether a head gives plain numbers, which Transformers' pipeline leaves as they are."""
    is_a_cross_encoder = saved_as(folder) is not None or activation_of(folder) is not None
    return optional_settings(folder).get("problem_type") == "regression" and not is_a_cross_encoder


def activation_of(folder: StrPath) -> str | None:
    """Return the name of the activation that `CrossEncoder` stored, where any release put it."""
    config = optional_settings(folder)
    path = (
        optional_settings(folder, SENTENCE_SETTINGS).get("activation_fn")
        or (config.get("sentence_transformers") or {}).get("activation_fn")
        or config.get("sbert_ce_default_activation_function")
    )
    return str(path).rpartition(".")[2] if path else None


def language_family_of(folder: StrPath) -> str | None:
    """Return the family of the language head that the model has, or else could be given."""
    config = optional_settings(folder)
    family = _head_of(config)
    return family if family in (MASKED, CAUSAL) else _language_head(config)


def needs_its_image_class(folder: StrPath) -> bool:
    """Tell whether the model also reads images, and has no class for text alone."""
    kind = optional_settings(folder).get("model_type")
    return kind in _classes("FOR_IMAGE_TEXT_TO_TEXT") and kind not in _classes("FOR_CAUSAL_LM")


def _head_of(config: dict[str, Any]) -> str | None:
    if not config.get("architectures"):
        return _language_head(config)

    def is_for(task: str) -> bool:
        listed: set[str] = set()
        for names in _classes(task).values():
            listed.update([names] if isinstance(names, str) else names)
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
    # A language model that Transformers does not list is left to the loader, which says what
    # it lacks.
    import transformers

    name = config["architectures"][0]
    if name.endswith(_LANGUAGE_HEADS) and name not in dir(transformers):
        return _language_head(config)
    return EMBEDDER if is_for("") or is_for("FOR_TEXT_ENCODING") else OTHER


def _language_head(config: dict[str, Any]) -> str | None:
    """Return the family of the architecture's language head, if it has one.

    If it has both heads, the config says whether a token can see later tokens.
    """
    heads = {MASKED: "FOR_MASKED_LM", CAUSAL: "FOR_CAUSAL_LM"}
    found = [kind for kind, task in heads.items() if config.get("model_type") in _classes(task)]
    if len(found) == len(heads):
        return CAUSAL if config.get("is_decoder") or config.get("causal") else MASKED
    return found[0] if found else None


def _classes(task: str) -> dict[str, Any]:
    """Return the names of the classes that Transformers lists for a task, by model type."""
    # Imported late: it takes seconds, and planning a run seldom needs it.
    from transformers.models.auto import modeling_auto

    return dict(getattr(modeling_auto, f"MODEL_{task}_MAPPING_NAMES".replace("__", "_")))


def has_a_chat_template(folder: StrPath) -> bool:
    """Tell whether the folder has a chat template, in any of the usual places."""
    in_settings = bool(optional_settings(folder, "tokenizer_config.json").get("chat_template"))
    return in_settings or any(Path(folder).glob("chat_template.*"))
