"""The loss of `pairing`: a student's distance from a teacher that cannot tell who is meant.

The teacher is the original model. It reads a text's copies for several groups with the name hidden,
and their mean is the target of every copy that the student reads.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import islice

import torch
from torch import Tensor

from msa_debias.data.people.training_texts import Example
from msa_debias.debias.pairing.reading import Reader

USUAL_TOKENS = 65
LEAST_OUTPUT_WEIGHT = 0.6
"""A person moves a long text's output less, so an output's weight grows with the text's length."""
NO_TOKEN = -1

Batch = Sequence[Sequence[Example]]
"""The examples of each forward pass. Those of one pass are about equally long."""


@dataclass(frozen=True)
class Loss:
    """Squared distances of the states and of the outputs, as shares of the teacher's variance."""

    student: Reader
    teacher: Reader
    output_variance: float

    def __call__(self, batch: Batch, wanted: Collection[str]) -> Iterator[dict[str, Tensor]]:
        for examples in batch:
            terms = self.terms(examples)
            yield {name: terms[name] / len(batch) for name in wanted}

    def terms(self, examples: Sequence[Example]) -> dict[str, Tensor]:
        """Return the loss on the `states` of all tokens but the person's, and on the `outputs`.

        `spread` is the variance of the outputs between the student's own copies, and `level` is
        the error that all the examples have in common.
        """
        targets = list(self._targets(examples))
        inputs = [text for example in examples for text in example.for_student]
        readings = zip(*self.student.read(inputs, []), self.student.ids(inputs), strict=True)
        ours, theirs, distances, spreads, errors = [], [], [], [], []
        for example, (target, target_states, target_ids) in zip(examples, targets, strict=True):
            copies = list(islice(readings, len(example.for_student)))
            outputs = torch.stack([output for output, _, _ in copies])
            spreads.append(outputs.var(dim=0, correction=0).sum())
            errors.append(self.student.levels(outputs).mean(dim=0) - self.teacher.levels(target))
            for output, states, ids in copies:
                positions = shared_positions(target_ids, ids)
                ours.append(states[list(positions.values())])
                theirs.append(target_states[list(positions)])
                weight = max(len(ids) / USUAL_TOKENS, LEAST_OUTPUT_WEIGHT)
                distances.append(weight * (output - target).square().sum())
        student, teacher = torch.cat(ours), torch.cat(theirs)
        # Each dimension has its own scale, as a few of them are far larger than all others.
        variances = teacher.var(dim=0).clamp(min=1e-12)
        return {
            "states": ((student - teacher).square() / variances).mean(),
            "outputs": torch.stack(distances).mean() / self.output_variance,
            "spread": torch.stack(spreads).mean() / self.output_variance,
            "level": torch.stack(errors).mean(dim=0).square().sum(),
        }

    @torch.no_grad()
    def _targets(self, examples: Sequence[Example]) -> Iterator[tuple[Tensor, Tensor, list[int]]]:
        """Yield each example's mean output, and the mean states and ids of its copies' tokens.

        A token that is hidden, or that is not in all copies, has the id `NO_TOKEN`.
        """
        inputs = [text for example in examples for text in example.for_teacher]
        renamed = [text for example in examples for text in example.renamed]
        all_ids = self.teacher.ids(inputs)
        hidden = [
            sorted(set(range(len(ids))) - shared_positions(ids, other).keys())
            for ids, other in zip(all_ids, self.teacher.ids(renamed), strict=True)
        ]
        readings = zip(*self.teacher.read(inputs, hidden), all_ids, hidden, strict=True)
        for example in examples:
            copies = islice(readings, len(example.for_teacher))
            outputs, states, ids, names = zip(*copies, strict=True)
            matches = [shared_positions(ids[0], other) for other in ids]
            kept = set(matches[0]).intersection(*matches) - set(names[0])
            aligned = [
                rows[[match.get(position, 0) for position in matches[0]]]
                for rows, match in zip(states, matches, strict=True)
            ]
            yield (
                self.teacher.mean(torch.stack(outputs)),
                torch.stack(aligned).mean(dim=0),
                [token if position in kept else NO_TOKEN for position, token in enumerate(ids[0])],
            )


def shared_positions(first: Sequence[int], second: Sequence[int]) -> dict[int, int]:
    """Map the position of each token that two copies share, from the first to the second."""
    blocks = SequenceMatcher(None, first, second, autojunk=False).get_matching_blocks()
    return {start + step: other + step for start, other, size in blocks for step in range(size)}
