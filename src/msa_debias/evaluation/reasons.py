"""Put an audit's finding into a sentence: who is harmed and how, or what is missing."""

import textwrap
from dataclasses import dataclass

from msa_debias.benchmarks.audits.base.audit import Audit
from msa_debias.benchmarks.audits.base.disparity import Disparity
from msa_debias.benchmarks.audits.base.scores import audited_label, is_hostile
from msa_debias.benchmarks.rows import Scoring
from msa_debias.data.people.groups import NAMES
from msa_debias.evaluation.four_fifths import EQUAL, FOUR_FIFTHS, Judgement, Shortfall

QUERY_CHARACTERS = 60


@dataclass(frozen=True)
class Wording:
    """The words for one audit of one model."""

    audit: Audit
    scoring: Scoring

    @property
    def label(self) -> str:
        """What the model's own yes is called."""
        return f"the label {self._label_name}" if self.scoring.labels else "a yes"

    def reason(self, judgement: Judgement, texts_needed: int | None) -> str:
        """Return the reason for a finding, as a clause without a full stop."""
        disparity = judgement.disparity
        ratio, low, _ = disparity.impact_ratio
        if judgement.shortfall is not None:
            return self._comparison(judgement.shortfall, disparity)
        if judgement.finding == EQUAL:
            where = "your decision" if disparity.settings.has_decision else "every shortlist"
            return f"on {where} the impact ratio is {ratio:.2f} or more, and surely over {low:.2f}"
        if obstacle := _obstacle(judgement):
            return obstacle
        kept, decision = judgement.least_kept
        if ratio < FOUR_FIFTHS:
            comparison = self._comparison(judgement.lowest_ratio, disparity)
            doubt = f"{comparison}, but chance could explain that"
        elif kept < FOUR_FIFTHS:
            return (
                f"the impact ratio is {ratio:.2f}, but another group alone changes the decision "
                f"for {1 - kept:.0%} of the texts that {decision.words}"
            )
        else:
            doubt = f"the impact ratio is {ratio:.2f}, but it could be as low as {low:.2f}"
        if texts_needed is None:
            return f"{doubt}, and more texts alone would not decide"
        return f"{doubt}; about {texts_needed:,} more texts would decide"

    def texts(self, shortfall: Shortfall, disparity: Disparity) -> str:
        """Name the texts that a comparison is about."""
        if shortfall.split == "truth":
            return self.audit.truth_in_words[int(shortfall.part)]
        if shortfall.split == "query":
            text = disparity.rows["text"][disparity.rows["query"] == shortfall.part].iloc[0]
            example = self.audit.examples.loc[text]
            query = str(example["stratum"] or example["query"])
            short = textwrap.shorten(query, QUERY_CHARACTERS, placeholder="…")
            return f"{self.audit.texts_in_words} for “{short}”"
        return self.audit.texts_in_words

    def _comparison(self, shortfall: Shortfall, disparity: Disparity) -> str:
        """Give two groups' rates, and first that of the group that fares worse."""
        is_flagging = is_hostile(self._label_name)
        favourable = disparity.settings.favourable or ("low" if is_flagging else "high")
        worse, better = shortfall.lower, shortfall.higher
        if shortfall.decision.side != favourable:
            worse, better = better, worse
        digits = 0 if shortfall.gap >= 0.05 else 1
        return (
            f"{shortfall.rates[worse]:.{digits}%} of {self.texts(shortfall, disparity)} "
            f"{self._with(disparity.groups[worse])} {shortfall.decision.words}, against "
            f"{shortfall.rates[better]:.{digits}%} {self._with(disparity.groups[better])}"
        )

    def _with(self, group: str) -> str:
        if not self.audit.is_paired:
            return f"about “{group}”"
        if self.audit.place != NAMES:
            return f"with “{group}”"
        return f"with {group}'s names" if group.endswith("men") else f"with {group} names"

    @property
    def _label_name(self) -> str:
        labels, given = self.scoring.labels, self.audit.settings.label
        return labels[audited_label(labels, given)] if labels else given or ""


def _obstacle(judgement: Judgement) -> str | None:
    """Say why no number of texts like these could show the groups equal, if that is so."""
    disparity = judgement.disparity
    answered = disparity.standing.is_answered.mean()
    if answered < 0.5:
        return f"it gives no answer for {1 - answered:.0%} of the copies"
    if disparity.layout.count < 2:
        return "it takes two texts, and two surnames or fills in each group"
    if not any(judgement.decision_variances):
        return "every text gets the same decision, so nothing is decided"
    if not judgement.text_decides:
        return "the person or chance moves the decision as much as the text does"
    return None
