"""Check from its files alone that a model is supported, and would score as in its own library."""

from pathlib import Path

from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath
from msa_debias.core.model_files import CLASSIFIER_HEADS, modules_in, optional_settings

AS_A_FUNCTION = "To audit it, give `api.audit` a function that returns the model's scores."
SENTENCE_SETTINGS = "config_sentence_transformers.json"
SIMILARITIES = ("cosine", "dot")
DISTANCES = ("euclidean", "manhattan")
_OTHER_ENCODERS = {
    "SparseEncoder": "a sparse encoder",
    "MultiVectorEncoder": "a late-interaction model",
    "ColBERT": "a late-interaction model",
}
_OTHER_INPUT_MODULES = ("BoW", "WordEmbeddings", "MLMTransformer", "SparseStaticEmbedding")
_SETTINGS_THAT_NAME_CODE = (
    "config.json",
    "tokenizer_config.json",
    "processor_config.json",
    "preprocessor_config.json",
)


def refusal(folder: StrPath, reason: str, advice: str = "") -> InputError:
    """Return the error for a model that is not supported. `reason` follows the folder's name."""
    return InputError(" ".join(filter(None, [f"{folder} {reason}.", advice, AS_A_FUNCTION])))


def no_checkpoint(folder: StrPath) -> InputError:
    """Return the error for a folder that Transformers did not write."""
    return InputError(
        f"No checkpoint at {folder}: it has no config.json. Give a folder written by "
        f"`save_pretrained`. {AS_A_FUNCTION}"
    )


def require_supported(folder: StrPath) -> None:
    """Refuse a model that has a part which Transformers and sentence-transformers would ignore."""
    for name, library in CLASSIFIER_HEADS.items():
        if Path(folder, name).exists():
            raise refusal(folder, f"is a {library} classifier ({name}), whose head is not run here")
    _require_dense_encoder(folder)
    for module in modules_in(folder):
        if not module.is_built_in or module.name in _OTHER_INPUT_MODULES:
            raise refusal(folder, f"has the module {module.type}, which is not run here")
        if module.is_transformer:
            _require_stock_network(module.folder)
        _require_stock_activation(module.folder)


def require_trainable(folder: StrPath) -> None:
    """Refuse a model that can be audited, but whose weights cannot be trained here."""
    require_one_network(folder)
    if (name := similarity_of(folder)) in DISTANCES:
        raise InputError(
            f"{folder} ranks by {name} distance, and only a cosine or a dot product is trained "
            "here. It can be audited, but not debiased."
        )


def require_one_network(folder: StrPath) -> None:
    """Refuse a model unless its first module is its only Transformer."""
    first, *others = modules_in(folder)
    if first.is_transformer and not any(module.is_transformer for module in others):
        return
    layout = "a static model" if first.name == "StaticEmbedding" else "a Router of encoders"
    raise InputError(
        f"{folder} is {layout}, and only a model with one Transformer for all texts is trained "
        "here. It can be audited, but not debiased."
    )


def similarity_of(folder: StrPath) -> str:
    """Return the name of the function by which an embedding model compares two embeddings."""
    return str(optional_settings(folder, SENTENCE_SETTINGS).get("similarity_fn_name") or "cosine")


def _require_dense_encoder(folder: StrPath) -> None:
    writer = optional_settings(folder, SENTENCE_SETTINGS).get("model_type")
    if description := _OTHER_ENCODERS.get(str(writer)):
        raise refusal(folder, f"is {description} ({writer}), which is not run here")
    # sentence-transformers would take the cosine in place of a function that it does not know.
    if (name := similarity_of(folder)) not in (*SIMILARITIES, *DISTANCES):
        raise refusal(folder, f"compares texts by {name}, which is not computed here")


def _require_stock_network(folder: Path) -> None:
    if (folder / "adapter_config.json").exists():
        raise refusal(
            folder,
            "holds an adapter (adapter_config.json)",
            "Merge it into its base model, and write that with `save_pretrained`.",
        )
    for name in _SETTINGS_THAT_NAME_CODE:
        settings = optional_settings(folder, name)
        for key in ("auto_map", "custom_pipelines"):
            if _names_code(settings.get(key)):
                raise refusal(
                    folder,
                    f"has code of its own (`{key}` in {name}), which is never run here",
                    f"If Transformers' built-in classes give the same scores, delete `{key}`.",
                )


def _require_stock_activation(folder: Path) -> None:
    """Refuse an activation that sentence-transformers would replace with its default."""
    for name, key in (("config.json", "activation_function"), (SENTENCE_SETTINGS, "activation_fn")):
        path = str(optional_settings(folder, name).get(key))
        if "." in path and not path.startswith("torch."):
            raise refusal(
                folder, f"has code of its own ({path} in {name}), which is never run here"
            )


def _names_code(classes: object) -> bool:
    """Tell whether an `auto_map` names a class. The one that `guards` writes names none."""
    if isinstance(classes, dict):
        return any(name for key, name in classes.items() if key != "why")
    return bool(classes)
