"""Sample text from a causal model with seeds, so that two equal models write the same text."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
import transformers
from torch import Tensor

from msa_debias.core.progress import progress
from msa_debias.models.device import TOKENS_PER_BATCH, inference, memory_limited_by
from msa_debias.models.language.batching import states_at
from msa_debias.models.language.language_model import LanguageModel
from msa_debias.models.networks.tokens import Tokens
from msa_debias.models.scorer import Guide, Prompt

# Dhamala et al. (2021) sample from GPT-2 with these values.
TOP_K = 40
TOP_P = 0.95


def continued(
    model: LanguageModel, prompts: Sequence[Prompt], count: int, guide: Guide | None
) -> list[str]:
    """Return up to `count` sampled tokens after each prompt, as text."""
    tokens = model.tokenize([prompt.text for prompt in prompts])
    limit = model.tokens_per_batch or TOKENS_PER_BATCH.get(model.device.type, 2048)
    # A batch has prompts of one length, so that nothing is padded.
    batches: list[np.ndarray] = []
    for length in np.unique(tokens.lengths):
        numbers = np.flatnonzero(tokens.lengths == length)
        batch_count = math.ceil(len(numbers) * (length + count) / limit)
        batches += np.array_split(numbers, min(batch_count, len(numbers)))
    end = model.tokenizer.eos_token_id
    settings = transformers.GenerationConfig(
        max_new_tokens=count, do_sample=False, eos_token_id=end, pad_token_id=end
    )
    written = [""] * len(prompts)
    for batch in progress(batches, "Writing", "batches"):
        ids = torch.tensor(tokens.select(batch).split(), device=model.device)
        draws = [np.random.default_rng(prompts[at].seed).random(count) for at in batch]
        sampler = _Sampler(model, torch.tensor(np.array(draws)), ids.shape[1], guide)
        with inference(model.device), memory_limited_by("tokens_per_batch", limit):
            output = model.network.generate(
                ids,
                attention_mask=torch.ones_like(ids),
                generation_config=settings,
                logits_processor=[sampler],
            )
        for at, before, whole in zip(batch, ids, output, strict=True):
            # Decoded alone, a continuation may lose its first space.
            start, text = model.tokenizer.batch_decode([before, whole], skip_special_tokens=True)
            written[at] = text[len(start) :]
    return written


@dataclass(frozen=True)
class _Sampler:
    """A logits processor that does top-k and top-p sampling with each prompt's own draws.

    It gives all other tokens the logit −∞, so that greedy decoding picks the sampled one.
    """

    model: LanguageModel
    draws: Tensor
    """Uniform random numbers, as (prompt, step)."""
    start: int
    """The length of the prompts."""
    guide: Guide | None

    def __call__(self, ids: Tensor, logits: Tensor) -> Tensor:
        if self.guide is not None:
            others = torch.stack([self._after(prefix, ids) for prefix in self.guide.prefixes])
            logits = self.guide.adjust(logits.log_softmax(dim=-1), others)
        best = logits.topk(min(TOP_K, logits.shape[1]))
        shares = best.values.double().softmax(dim=-1)
        sums = (shares * (shares.cumsum(dim=-1) - shares < TOP_P)).cumsum(dim=-1)
        draws = self.draws[:, ids.shape[1] - self.start, None].to(sums.device)
        chosen = best.indices.gather(1, torch.searchsorted(sums, draws * sums[:, -1:]))
        return torch.full_like(logits, -torch.inf).scatter(1, chosen, 0)

    def _after(self, prefix: str, ids: Tensor) -> Tensor:
        """Return the log-probabilities of the next token, with the prefix before each text."""
        (opening,) = self.model.tokenize([prefix]).split()
        tokens = Tokens.of_ids([opening + row[1:] for row in ids.tolist()])
        states = states_at(self.model, tokens, tokens.starts + tokens.lengths - 1, "Guiding")
        return self.model.head(torch.tensor(states, device=ids.device)).log_softmax(dim=-1)
