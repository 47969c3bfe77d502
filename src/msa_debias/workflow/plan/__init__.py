"""Everything that the rules ask about a run."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from msa_debias.workflow.call import Call, Param, Run
from msa_debias.workflow.config.origins import planner_for
from msa_debias.workflow.config.resolving import resolve
from msa_debias.workflow.config.term_classes import uncovered
from msa_debias.workflow.plan.evidence import Evidence
from msa_debias.workflow.plan.inputs import Inputs
from msa_debias.workflow.plan.reports import Reports
from msa_debias.workflow.plan.rows import RowPlan
from msa_debias.workflow.plan.studies import Studies
from msa_debias.workflow.records.code_hashes import code_of


class Plan:
    def __init__(self, given: Mapping[str, Any]) -> None:
        self.config, catalogue, protocols, benchmarks, has_own_classes = resolve(given)
        self.inputs = Inputs(self.config, protocols, has_own_classes)
        self.run = Run(self.inputs.results, self.inputs.checksums)
        self.rows = RowPlan(self.config, catalogue, self.inputs)
        self.reports = Reports(self.rows)
        self.evidence = Evidence(self.reports, planner_for(self.config, catalogue), benchmarks)
        self.studies = Studies(self.reports)

    def record(self) -> dict[str, Any]:
        """The resolved config as plain data."""
        return self.config.model_dump()

    def call(self, function: Callable[..., None], arguments: Mapping[str, Any]) -> Param:
        return Param(Call(function, arguments, code_of(function), self.run))

    def warnings(self) -> Iterator[str]:
        exchanging = [name for name in self.rows.shown if self.rows[name].exchanges_terms]
        if exchanging and (lacking := uncovered(self.config)):
            yield (
                f"{', '.join(exchanging)} will not treat {', '.join(lacking)}, as "
                "`counterfactuals.classes` is set. Unset it, and it follows `attributes`."
            )
        for name, models in self.config.only_on.items():
            if name in self.rows.shown and not {*models} & {*self.config.models}:
                yield f"{name} gets no row: `only_on` limits it to {', '.join(models)}."
        for name, row in self.config.rows.items():
            if name not in self.rows.elsewhere:
                yield f"{name} gets no row: its original, {row.model}, is not in `models`."
