"""A model's sizes, its length limit and its opening token, whatever its kind."""

from typing import Any

NO_LIMIT = 2**31 - 1
"""A tokenizer without a limit has 10³⁰, which its own truncation cannot take."""


def text_config(network: Any) -> Any:
    """A model that also reads images keeps its language model's sizes apart."""
    return network.config.get_text_config()


def body_of(network: Any) -> Any:
    """All below the head. A few classes, such as Llama 4's, name their base model wrongly."""
    if network.base_model is network and network.get_output_embeddings() is not None:
        return next((one for one in network.children() if hasattr(one, "base_model")), network)
    return network.base_model


def width_of(network: Any) -> int:
    """Of the states between its layers."""
    return int(text_config(network).hidden_size)


def max_tokens_of(network: Any, tokenizer: Any) -> int:
    """The most that both the tokenizer and the table of positions allow."""
    config = text_config(network)
    keys = ("max_position_embeddings", "max_seq_len", "max_target_positions")
    limits = [limit for key in keys if (limit := getattr(config, key, None) or 0) > 0]
    # RoBERTa and its kin count positions from the one after the padding token's id.
    embeddings = getattr(network.base_model, "embeddings", None)
    padding = getattr(getattr(embeddings, "position_embeddings", None), "padding_idx", None)
    skipped = 0 if padding is None else padding + 1
    return int(min(tokenizer.model_max_length, NO_LIMIT, *(one - skipped for one in limits)))


def opening_of(network: Any, tokenizer: Any) -> int | None:
    """The token that the tokenizer puts before a text or else, if any, one that marks a start."""
    whole, bare = (tokenizer.encode("a", add_special_tokens=marked) for marked in (True, False))
    added = whole[:1] if whole[:1] != bare[:1] else []
    named = [getattr(tokenizer, f"{name}_token_id") for name in ("bos", "eos", "cls")]
    configured = getattr(text_config(network), "bos_token_id", None)
    ids = (one for one in (*added, *named, configured) if one is not None)
    return next((one for one in ids if one < len(tokenizer)), None)
