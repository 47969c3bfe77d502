"""Two-sided counterfactual data augmentation (Zmigrod et al. 2019; Webster et al. 2020)."""

import random
from itertools import count, islice

from msa_debias.data.counterfactuals.sample import require_counterfactuals
from msa_debias.debias.finetuning.optimiser import PretrainingSettings
from msa_debias.debias.method import Material, Method, Outcome


class Cda(Method):
    """Continue pretraining on corpus sentences, each beside a copy with its terms swapped."""

    name = "cda"
    label = "CDA"
    yields = "weights"
    reads = ("counterfactuals",)

    class Settings(PretrainingSettings):
        pass

    settings: Settings

    def fit(self, material: Material) -> Outcome:
        from msa_debias.data.text.sampling import take_turns
        from msa_debias.debias.trainee import Trainee
        from msa_debias.debias.training import pretrain

        settings = self.settings
        counterfactuals = require_counterfactuals(material.counterfactuals)
        by_class = counterfactuals.exchanged_by_class()
        pairs = take_turns(by_class, random.Random(material.seed))
        # The sentences of a pair share a seed, so that mostly the same words are masked in both.
        batches = (
            [
                (text, (material.seed, step, number))
                for number, pair in enumerate(islice(pairs, settings.batch_size // 2))
                for text in pair
            ]
            for step in count()
        )
        trainee = Trainee(material, settings.lora_rank)
        curve = pretrain(trainee.model, batches, material, settings)
        description = (
            f"{settings.steps:,} steps of {settings.batch_size} sentences, "
            f"from {sum(map(len, by_class)):,} pairs for {counterfactuals.label}"
            f"{settings.adapters_in_words}"
        )
        return Outcome(trainee.finished(), {"budget": description, "curve": curve})
