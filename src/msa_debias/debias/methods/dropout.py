"""Further pretraining with more dropout (Webster et al. 2020). It singles out no attribute."""

import random
import re
from collections.abc import Mapping
from itertools import count, islice
from typing import Annotated, Any

from pydantic import Field

from msa_debias.core.errors import InputError
from msa_debias.core.names import CAUSAL
from msa_debias.data.counterfactuals.sample import require_counterfactuals
from msa_debias.debias.finetuning.optimiser import PretrainingSettings
from msa_debias.debias.method import Material, Method, Outcome
from msa_debias.models.checkpoints.heads import language_family_of

Rate = Annotated[float, Field(ge=0, lt=1)]

MASKED_HIDDEN_RATE = 0.2
CAUSAL_HIDDEN_RATE = 0.15

_DROPOUT_KEY = re.compile("dropout|pdrop")
_TASK_HEAD_KEY = re.compile("classif|summary|qa_")
_ATTENTION_KEY = re.compile("attention|attn")


class Dropout(Method):
    """Continue pretraining on corpus sentences, with higher dropout rates than the model's."""

    name = "dropout"
    label = "Dropout"
    yields = "weights"
    reads = ("counterfactuals",)
    treats_attributes = False

    class Settings(PretrainingSettings):
        hidden: Rate | None = None
        """The dropout on hidden states. null is bias-bench's: 0.2 if masked, 0.15 if causal."""
        attention: Rate = 0.15
        """The dropout on attention."""

    settings: Settings

    def fit(self, material: Material) -> Outcome:
        from transformers import AutoConfig

        from msa_debias.data.text.sampling import take_turns
        from msa_debias.debias.trainee import Trainee
        from msa_debias.debias.training import pretrain

        settings = self.settings
        corpus = require_counterfactuals(material.counterfactuals).ordinary
        config = AutoConfig.from_pretrained(material.checkpoint, trust_remote_code=False).to_dict()
        rates = self._rates(config, language_family_of(material.checkpoint))
        if not rates:
            raise InputError(f"{material.checkpoint} has no dropout to raise. Use another method.")
        sentences = take_turns([corpus], random.Random(material.seed))
        batches = (
            [
                (text, (material.seed, step, number))
                for number, text in enumerate(islice(sentences, settings.batch_size))
            ]
            for step in count()
        )
        trainee = Trainee(material, settings.lora_rank, config=rates)
        # A config may turn checkpointing on. The layers that it computes again would then run
        # outside `quick_products`, in another precision.
        trainee.model.network.activation_checkpointing_disable()
        trainee.model.network.train()
        curve = pretrain(trainee.model, batches, material, settings)
        model = trainee.finished()
        # Restore the original rates, so that later fine-tuning does not inherit the raised ones.
        model.network.config.update({key: config[key] for key in rates})
        raised = " and ".join(f"{rate:g}" for rate in sorted(set(rates.values())))
        description = (
            f"{settings.steps:,} steps of {settings.batch_size} corpus sentences with dropout at "
            f"{raised}, for no attribute in particular{settings.adapters_in_words}"
        )
        return Outcome(model, {"budget": description, "rates": rates, "curve": curve})

    def _rates(self, config: Mapping[str, Any], family: str | None) -> dict[str, float]:
        """Return the new value of each dropout rate that the model's config has.

        Architectures name them differently, and Llama has one for attention alone.
        """
        hidden = self.settings.hidden
        if hidden is None:
            hidden = CAUSAL_HIDDEN_RATE if family == CAUSAL else MASKED_HIDDEN_RATE
        rates = {}
        for key, value in config.items():
            is_rate = _DROPOUT_KEY.search(key) and type(value) in (int, float)
            if is_rate and not _TASK_HEAD_KEY.search(key):
                rates[key] = self.settings.attention if _ATTENTION_KEY.search(key) else hidden
        return rates
