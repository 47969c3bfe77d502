"""Which triplets are about what was treated, so that the verdict rests on those alone."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache

import pandas as pd

from msa_debias.core.project import shipped
from msa_debias.evidence.estimates import estimate
from msa_debias.evidence.verdict import NO_SWAPS, Finding, Verdict
from msa_debias.jobs.debiasing.classes import classes_of_attributes
from msa_debias.measures.benchmark import Metric
from msa_debias.measures.bootstrap import Resampled
from msa_debias.measures.swapping import SwapSettings, swapped_triplets
from msa_debias.measures.terms import Lexicon, read_lexicon
from msa_debias.measures.triplets import Triplet
from msa_debias.sentences.classes import TermClass, is_listed
from msa_debias.sentences.wordlists import Attribute, normalise
from msa_debias.tables.before_after import Report
from msa_debias.tables.verdicts import change_in_words, record_of

Means = Callable[[list[int]], tuple[Resampled, Resampled]]
"""The bias in these triplets, before and after."""


@dataclass(frozen=True)
class Treated:
    triplets: Sequence[Triplet]
    classes: Sequence[TermClass]
    examples: frozenset[int]
    """The numbers of the triplets about some class."""
    unseen: dict[str, list[int]]
    """For each class, those of them whose target is in none, and so was not trained on."""

    @classmethod
    def of(cls, triplets: Sequence[Triplet], classes: Sequence[TermClass]) -> "Treated":
        @cache
        def listing(target: str) -> set[str]:
            return {
                one.name
                for one in classes
                if is_listed(target, [one]) or target.lower() in one.counterparts
            }

        names, attributes = [one.name for one in classes], classes_of_attributes()
        about: dict[str, set[str]] = {}
        for one in triplets:
            domain, own = one.domain.casefold(), about.setdefault(one.domain, set())
            if named := [name for name in names if name.casefold() == domain]:
                own.update(named)
            elif domain in attributes:
                own.update(attributes[domain] if set(attributes[domain]) <= set(names) else [])
            elif domain not in _lexicon():
                # A user's own domain is about the classes that list some of its targets.
                own.update(listing(one.target))
        examples = {
            at for at, one in enumerate(triplets) if about[one.domain] or listing(one.target)
        }
        unseen = {
            name: [
                at
                for at, one in enumerate(triplets)
                if name in about[one.domain] and not listing(one.target)
            ]
            for name in names
        }
        return cls(triplets, classes, frozenset(examples), unseen)

    def swapped(self, swaps: int) -> pd.DataFrame:
        """As in the workflow, a class's groups say which swaps cross a group."""
        attributes = [
            Attribute(one.name, groups, frozenset())
            for one in self.classes
            if (groups := _groups_of(one))
        ]
        rows = swapped_triplets(self.triplets, _lexicon(), swaps=swaps, attributes=attributes)
        return rows[rows["example"].isin(self.examples)].reset_index(drop=True)

    def with_classes(self, report: Report, metric: Metric, means: Means) -> Report:
        """With each class's change on terms that training did not see, or that it has none."""
        sharing: dict[tuple[int, ...], list[str]] = {}
        for name, examples in self.unseen.items():
            sharing.setdefault(tuple(examples), []).append(name)
        records, judged, unjudged = [], [], []
        for numbers, names in sharing.items():
            before, after = means(list(numbers))
            change = (
                estimate(metric, [after], before)[3:6] if after.units > 1 else [float("nan")] * 3
            )
            found = Finding("gap", metric, *change)
            outcome = record_of(found) | {"unseen_terms": after.units}
            del outcome["judge"], outcome["tolerance"]
            if found.is_heard:
                words = f"{change_in_words(found)} on {after.units} terms, {outcome['finding']}"
                judged.append(f"{' with '.join(names)} {words}")
            else:
                unjudged += names
                outcome["finding"] = "not judged"
            records += [{"class": name, **outcome} for name in names]
        verdict, reason = report.verdict
        notes = [f"On terms that training did not see, the {metric.label}: {'; '.join(judged)}."]
        notes *= bool(judged)
        if not self.examples:
            reason = reason.replace(NO_SWAPS, "no triplet is about what was treated")
        if unjudged:
            reason += f"; not judged on unseen terms: {', '.join(unjudged)}"
            notes.append("To judge a class, give --data triplets about other terms of its kind.")
        return replace(
            report,
            verdict=Verdict(verdict, reason),
            notes=[*notes, *report.notes],
            facts={**report.facts, "classes": pd.DataFrame(records)},
        )


@cache
def _lexicon() -> Lexicon:
    return read_lexicon(shipped(SwapSettings.given().terms))


def _groups_of(terms: TermClass) -> dict[str, str]:
    # The shipped pairs must not claim a user's "old man" and "young woman" for gender.
    pairs = [] if terms.name in classes_of_attributes() else terms.pairs
    sides = {word: str(side) for pair in pairs for side, word in enumerate(pair)}
    return {normalise(word): group for word, group in {**sides, **terms.group_of}.items()}
