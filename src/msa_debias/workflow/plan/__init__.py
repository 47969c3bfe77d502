"""The plan of a run: the rows, paths and arguments that the rules ask for.

A rule can name a method of the plan without calling it. The method is then called for each job,
with the wildcards that its parameters name, such as `model`, `method` or `suite`. So these
parameters must keep the names of the wildcards.
"""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from msa_debias.workflow.call import Call, Param, Run
from msa_debias.workflow.config.origins import planner_for
from msa_debias.workflow.config.resolving import resolve
from msa_debias.workflow.config.term_classes import attributes_without_class
from msa_debias.workflow.plan.evidence import Evidence
from msa_debias.workflow.plan.inputs import RunInputs
from msa_debias.workflow.plan.reports import Reports
from msa_debias.workflow.plan.rows import RowPlan
from msa_debias.workflow.plan.studies import Studies
from msa_debias.workflow.records.code_hashes import job_code_hash


class Plan:
    """The plan of one run, made from its merged config, which is checked first.

    `inputs` locates the files from outside the run, and `rows` lists the debiased models.
    `reports`, `evidence` and `studies` plan the tables of the default, `evidence` and
    `intersectional` targets.
    """

    def __init__(self, given: Mapping[str, Any]) -> None:
        resolved = resolve(given)
        self.config = resolved.config
        self.inputs = RunInputs(self.config, resolved.protocols, resolved.lists_classes)
        self.run = Run(self.inputs.results, self.inputs.checksums)
        self.rows = RowPlan(self.config, resolved.catalogue, self.inputs)
        self.reports = Reports(self.rows)
        planner = planner_for(self.config, resolved.catalogue)
        self.evidence = Evidence(self.reports, planner, resolved.benchmarks)
        self.studies = Studies(self.reports)

    def record(self) -> dict[str, Any]:
        """Return the resolved config as plain data."""
        return self.config.model_dump()

    def call(self, function: Callable[..., None], arguments: Mapping[str, Any]) -> Param:
        """Return the value of a rule's `call` param, for a job's function and its arguments."""
        return Param(Call(function, arguments, job_code_hash(function), self.run))

    def warnings(self) -> Iterator[str]:
        """Yield a warning for each setting that leaves out something the user may expect."""
        exchanging = [name for name in self.rows.shown if self.rows[name].exchanges_terms]
        lacking = attributes_without_class(self.config)
        if exchanging and lacking:
            yield (
                f"{', '.join(exchanging)} will not treat {', '.join(lacking)}, as "
                "`counterfactuals.classes` is set. Unset it, and it follows `attributes`."
            )
        for name, models in self.config.only_on.items():
            if name in self.rows.shown and set(models).isdisjoint(self.config.models):
                yield f"{name} gets no row: `only_on` limits it to {', '.join(models)}."
        for name, row in self.config.rows.items():
            if name not in self.rows.external:
                yield f"{name} gets no row: its original, {row.model}, is not in `models`."
