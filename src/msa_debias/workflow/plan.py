"""Everything that the rules ask about a run."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from msa_debias.workflow.attributes import uncovered
from msa_debias.workflow.checking import resolve
from msa_debias.workflow.evidence import Evidence
from msa_debias.workflow.inputs import Inputs
from msa_debias.workflow.params import Call, Param, code_of
from msa_debias.workflow.reports import Reports
from msa_debias.workflow.rows import RowPlan
from msa_debias.workflow.studies import Studies


class Plan:
    def __init__(self, given: Mapping[str, Any]) -> None:
        self.config, catalogue, families, has_own_classes = resolve(given)
        self.inputs = Inputs(self.config, families, has_own_classes)
        self.rows = RowPlan(self.config, catalogue, self.inputs)
        self.reports = Reports(self.rows)
        self.evidence = Evidence(self.reports, catalogue)
        self.studies = Studies(self.reports)

    def record(self) -> dict[str, Any]:
        """The resolved config as plain data."""
        return self.config.model_dump()

    def call(self, function: Callable[..., None], arguments: Mapping[str, Any]) -> Param:
        return Param(
            Call(function, arguments, self.inputs.results, self.inputs.checksums, code_of(function))
        )

    def gpus(self, *, wanted: bool = True) -> dict[str, int | str]:
        """A job's resources. Slurm's plugin refuses `gpu` and `gres` together."""
        if self.config.gres is None:
            return {"gpu": self.config.gpus_per_model * wanted}
        return {"gres": self.config.gres if wanted else ""}

    def data(self) -> list[str]:
        """The files that the StereoSet scores of the run's rows come from."""
        plugins = [source for source in self.config.plugins if source.endswith(".py")]
        files = [self.inputs.triplets_source, *plugins]
        for row in (self.rows[name] for name in self.rows.shown):
            if row.is_fitted:
                own = (
                    self.studies.wordlists(row.study)
                    if row.study
                    else self.inputs.wordlists().values()
                )
                files += [self.inputs.corpus_source, *own]
            if row.reads("counterfactuals"):
                samples = (
                    self.inputs.sample_of(one, of_people=row.treats_people_alone)
                    for one in self.config.models
                )
                files += [path for sample in samples for path in self.inputs.class_lists(sample)]
                files.append(self.config.counterfactuals.frames)
        return sorted(set(files))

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
