"""The weighted loss's batches, and their terms."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from torch import Tensor

from msa_debias.debias import objective
from msa_debias.debias.objective import TargetSentence
from msa_debias.debias.trainee import teacher_of
from msa_debias.models.language_model import LanguageModel


@dataclass(frozen=True)
class Batch:
    targets: dict[str, list[TargetSentence]]
    """For each term that has the form of L_bias."""
    attributes: list[str]
    seed: tuple[int, ...]
    """Of its masks."""


class Terms:
    """A batch's terms, in `passes` parts that add up to them."""

    def __init__(self, model: LanguageModel, mask_rate: float, passes: int = 1) -> None:
        self.model, self.mask_rate, self.passes = model, mask_rate, passes
        self.pretrained = teacher_of(model)

    def __call__(self, batch: Batch, names: Collection[str]) -> Iterator[dict[str, Tensor]]:
        for first in range(self.passes):
            part = slice(first, None, self.passes)
            terms = {
                name: objective.bias_term(self.model, sentences[part])
                for name, sentences in batch.targets.items()
                if name in names and sentences[part]
            }
            if numbers := range(len(batch.attributes))[part]:
                tokens = self.model.tokenize(batch.attributes[part])
                if "regulariser" in names:
                    terms["regulariser"] = objective.regulariser_term(self.pretrained, tokens)
                if "mlm" in names:
                    seeds = [(*batch.seed, number) for number in numbers]
                    terms["mlm"] = self.model.training_loss(tokens, self.mask_rate, seeds)
            if terms:
                whole = {name: len(batch.targets.get(name, batch.attributes)) for name in terms}
                yield {
                    name: mean * (len(terms[name].tokens.lengths) / whole[name])
                    for name, mean in objective.evaluate(self.model, terms).items()
                }
