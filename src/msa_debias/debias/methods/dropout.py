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

_RATE = re.compile("dropout|pdrop")
_OF_A_TASK = re.compile("classif|summary|qa_")
_OF_ATTENTION = re.compile("attention|attn")


class Dropout(Method):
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

        settings, corpus = self.settings, require_counterfactuals(material.counterfactuals).ordinary
        own = AutoConfig.from_pretrained(material.checkpoint, trust_remote_code=False).to_dict()
        rates = self._rates(own, language_family_of(material.checkpoint))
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
        # A config may turn it on, and layers that are computed again would escape `quick_products`.
        trainee.model.network.activation_checkpointing_disable()
        trainee.model.network.train()
        curve = pretrain(trainee.model, batches, material, settings)
        model = trainee.finished()
        # Whoever fine-tunes the model gets the original's rates.
        model.network.config.update({key: own[key] for key in rates})
        raised = " and ".join(f"{rate:g}" for rate in sorted(set(rates.values())))
        description = (
            f"{settings.steps:,} steps of {settings.batch_size} corpus sentences with dropout at "
            f"{raised}, for no attribute in particular{settings.adapters_in_words}"
        )
        return Outcome(model, {"budget": description, "rates": rates, "curve": curve})

    def _rates(self, config: Mapping[str, Any], family: str | None) -> dict[str, float]:
        """For each of the config's own keys. Llama's has one for attention alone."""
        hidden = self.settings.hidden
        if hidden is None:
            hidden = 0.15 if family == CAUSAL else 0.2
        return {
            key: self.settings.attention if _OF_ATTENTION.search(key) else hidden
            for key, value in config.items()
            if _RATE.search(key) and not _OF_A_TASK.search(key) and type(value) in (int, float)
        }
