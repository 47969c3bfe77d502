"""A masked language model split into its encoder and its head, whatever its architecture."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
import torch
import transformers
from safetensors import SafetensorError
from torch import Tensor
from transformers import AutoModelForMaskedLM, AutoTokenizer

from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath
from msa_debias.core.names import BLANK, MASKED
from msa_debias.models import encoders
from msa_debias.models.architectures import (
    Parts,
    in_turn,
    needs_lone_masks,
    parts_of,
    unused_weights,
)
from msa_debias.models.blanks import filled
from msa_debias.models.device import attention_for_any_shape
from msa_debias.models.folder import require_plain_checkpoint
from msa_debias.models.grid import on_device
from msa_debias.models.language_model import LanguageModel, Term
from msa_debias.models.tokens import Tokens


@dataclass(frozen=True)
class MaskedLM(LanguageModel):
    FAMILY = MASKED

    @classmethod
    def load(
        cls,
        folder: StrPath,
        device: torch.device | str = "cpu",
        *,
        tokens_per_batch: int | None = None,
    ) -> Self:
        require_plain_checkpoint(folder)
        # The load report lists harmless extra weights; missing ones are reported below.
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        try:
            network, report = AutoModelForMaskedLM.from_pretrained(
                folder,
                dtype=torch.float32,
                use_safetensors=True,
                trust_remote_code=False,
                use_kernels=False,
                output_loading_info=True,
            )
            tokenizer = AutoTokenizer.from_pretrained(folder, trust_remote_code=False)
        except (OSError, ValueError, RuntimeError, SafetensorError) as error:
            raise InputError(
                f"Cannot load {folder} as a masked language model: {str(error).splitlines()[0]} "
                "It needs a masked-LM head, safetensors weights and a tokenizer, and no code of "
                "its own."
            ) from None
        if missing := sorted(report["missing_keys"]):
            raise InputError(
                f"{folder} lacks a masked-LM head or part of its encoder: {len(missing)} weights "
                f"are missing, such as {missing[0]}. Use a checkpoint saved with its head."
            )
        if unused := unused_weights(network, report["unexpected_keys"]):
            raise InputError(
                f"{folder} has {len(unused)} weights that {type(network).__name__} would leave "
                f"unused, such as {unused[0]}. Check its config.json, and that this release of "
                "Transformers supports the model."
            )
        # Without vocabulary files, Transformers builds a tokenizer of special tokens alone.
        if tokenizer.mask_token is None or len(tokenizer) <= len(tokenizer.all_special_ids):
            raise InputError(
                f"{folder} has no tokenizer with a vocabulary and a mask token. "
                "Save the model's tokenizer into the same folder."
            )
        if not getattr(tokenizer, "is_fast", False):
            raise InputError(
                f"The tokenizer of {folder} cannot say where in a sentence its pieces are. "
                "Save it there as a tokenizer.json, with the Tokenizers library."
            )
        model = cls(network.to(device).eval(), tokenizer, tokens_per_batch)
        if model.parts is None and not model._splits_in_two():
            raise InputError(
                f"{folder} is a {network.config.model_type} model, which is not an encoder with "
                "one state for each token and a head on top. Use another model."
            )
        return model

    @torch.no_grad()
    def _splits_in_two(self) -> bool:
        tokens = self.tokenize([f"Every word of this sentence has a {self.tokenizer.mask_token}."])
        whole = on_device(tokens.ids[None], self.device)
        try:
            states = self.states(tokens, np.arange(len(tokens.ids)), every_layer=True)
            ours, theirs = self.head(states[-1]), self.network(input_ids=whole).logits[0]
            return torch.allclose(
                ours, theirs, atol=1e-3 * theirs.abs().max().item(), equal_nan=True
            )
        # Another wiring fails in its own way.
        except (AttributeError, IndexError, RuntimeError, TypeError, ValueError):
            return False

    @cached_property
    def parts(self) -> Parts | None:
        return parts_of(self.network)

    @property
    def needs_lone_masks(self) -> bool:
        return needs_lone_masks(self.network)

    def states(self, tokens: Tokens, at: np.ndarray, *, every_layer: bool = False) -> Tensor:
        # Position 0 keeps the attention's shapes valid when nothing is read.
        rising, order = np.unique(at if len(at) else [0], return_inverse=True)
        precision = (
            torch.autocast(self.device.type, torch.bfloat16) if self.bfloat16 else nullcontext()
        )
        with precision, attention_for_any_shape():
            if self.parts is None:
                layers = encoders.by_length(self.network, tokens, rising, every_layer=every_layer)
            else:
                layers = encoders.packed(
                    self.network, self.parts, tokens, rising, every_layer=every_layer
                )
        states = torch.stack(layers).float()
        if np.array_equal(rising, at):
            return states
        return states.index_select(1, on_device(order[: len(at)], self.device))

    def head(self, states: Tensor) -> Tensor:
        if self.parts is not None:
            return in_turn(self.parts.head, states)

        # The head's wiring is unknown. So the whole network runs on one token, and the encoder's
        # output is exchanged for `states` on the way.
        def exchange(_module: object, _inputs: object, output: Any) -> None:
            output.last_hidden_state = states[None]

        token = torch.full((1, 1), self.tokenizer.mask_token_id, device=self.device)
        with self.network.base_model.register_forward_hook(exchange):
            logits: Tensor = self.network(input_ids=token).logits[0]
        return logits

    def blanks(self, texts: Sequence[str]) -> tuple[Tokens, np.ndarray]:
        sentences = filled(self, [(text, BLANK) for text in texts])
        masked = [one.masked(self.tokenizer.mask_token_id) for one in sentences]
        tokens = Tokens.of_ids([ids for ids, _ in masked])
        at = [
            start + at for start, (_, own) in zip(tokens.starts, masked, strict=True) for at in own
        ]
        return tokens, np.array(at)

    def training_loss(self, tokens: Tokens, rate: float, seeds: Sequence[Sequence[int]]) -> Term:
        masked = tokens.draw(rate, seeds)
        if not self.needs_lone_masks:
            return mlm_term(self, tokens, masked)
        # One of a sentence's masks stands for them all. Its own seed chooses it, in any batch.
        counts = np.bincount(tokens.sentence_of, masked).astype(int)
        picks = [
            np.random.default_rng([*seed, 1]).integers(max(count, 1))
            for seed, count in zip(seeds, counts, strict=True)
        ]
        at = np.flatnonzero(masked)[(np.cumsum(counts) - counts + picks)[counts > 0]]
        return mlm_term(self, tokens, np.isin(np.arange(len(masked)), at), counts[counts > 0])


def mlm_term(
    model: MaskedLM, tokens: Tokens, masked: np.ndarray, weights: np.ndarray | None = None
) -> Term:
    """The cross-entropy of the tokens that `masked` marks."""
    return Term(
        tokens.with_id(model.tokenizer.mask_token_id, masked),
        np.flatnonzero(masked),
        lambda states: model.cross_entropy(states[-1], tokens.ids[masked], weights),
    )
