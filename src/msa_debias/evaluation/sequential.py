"""Sample an audit's texts in rounds, until its finding is clear or its budget is spent."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import pandas as pd

from msa_debias.benchmarks.audits.base.audit import Audit
from msa_debias.benchmarks.audits.base.scoring import Look, joined
from msa_debias.evaluation.four_fifths import UNEQUAL, Judgement
from msa_debias.models.scorer import Scorer

ERROR_SHARE_OF_A_LOOK = 0.05
"""Each look before the end spends this share of the error rates, and the last look the rest."""


@dataclass
class _Sample:
    """The sample of one roster, as far as it has been drawn."""

    audit: Audit
    looks: Iterator[Look]
    rows: pd.DataFrame = field(default_factory=pd.DataFrame)
    earlier_looks: int = 0
    is_open: bool = True
    is_unequal: bool = False

    def draw(self, attributes: int) -> None:
        """Score another round, and end if that was the last or if all its findings are clear."""
        look = next(self.looks, None)
        if look is None:
            self.is_open = False
            return
        if len(self.rows):
            self.earlier_looks += 1
        self.rows = look.rows.assign(error_share=ERROR_SHARE_OF_A_LOOK)
        if look.is_last:
            self.end()
        judgements = [Judgement(found, attributes) for found in self.audit.disparities(self.rows)]
        if all(judgement.is_clear(look.has_all_queries) for judgement in judgements):
            self.is_open = False
        self.is_unequal = any(
            judgement.finding == UNEQUAL and judgement.is_clear(True) for judgement in judgements
        )

    def end(self) -> None:
        """End for a reason other than its own findings, and so spend what the looks have left."""
        self.rows["error_share"] = 1 - ERROR_SHARE_OF_A_LOOK * self.earlier_looks
        self.is_open = False


def sample_until_clear(
    audits: Sequence[Audit], scorer: Scorer, *, every_attribute: bool = False
) -> dict[str, pd.DataFrame]:
    """Return each audit's rows by its name.

    The rosters take their rounds in turn, and each takes at least one. Once an attribute is clearly
    unequal, the model's finding is known, and all end unless `every_attribute` is set.
    """
    attributes = sum(audit.count_of_attributes for audit in audits)
    samples = [_Sample(audit, looks) for audit in audits for looks in audit.looks(scorer)]
    waiting = deque(samples)
    while waiting:
        sample = waiting.popleft()
        sample.draw(attributes)
        if sample.is_open:
            waiting.append(sample)
        has_drawn_all = all(len(other.rows) for other in waiting)
        if not every_attribute and has_drawn_all and any(other.is_unequal for other in samples):
            break
    for sample in waiting:
        if not sample.is_unequal:
            sample.end()
    return {
        audit.name: joined(
            [sample.rows for sample in samples if sample.audit is audit and len(sample.rows)]
        )
        for audit in audits
    }
