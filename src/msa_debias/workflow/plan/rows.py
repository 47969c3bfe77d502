"""The rows that a table can have. A row is a model and how it was made."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from msa_debias.catalogue import Catalogue
from msa_debias.core.names import CONTROL, ORIGINAL, Key
from msa_debias.core.plugin import Described
from msa_debias.data.attributes.studies import FORMS, method_name
from msa_debias.debias.method import Method, Part, Yield
from msa_debias.workflow.config.entries import CheckpointRow, SweptVariant
from msa_debias.workflow.config.settings import Config
from msa_debias.workflow.config.term_classes import uncovered
from msa_debias.workflow.plan.inputs import Inputs
from msa_debias.workflow.records.code_hashes import described

Kind = Yield | Literal["original", "checkpoint"]


@dataclass(frozen=True)
class Row:
    label: str
    kind: Kind
    seed: int
    method: type[Method] | None = None
    settings: Mapping[str, Any] = field(default_factory=dict)
    study: str | None = None
    sweep: Sequence[str] | None = None
    """The name and the label of the method or variant that was swept."""
    checkpoint: CheckpointRow | None = None

    @property
    def is_fitted(self) -> bool:
        return self.kind in ("weights", "eraser")

    @property
    def is_control(self) -> bool:
        return self.method is not None and self.method.name == CONTROL

    @property
    def exchanges_terms(self) -> bool:
        return self.method is not None and self.method.exchanges_terms()

    @property
    def treats_people_alone(self) -> bool:
        return self.method is not None and self.method.treats_people_alone

    def reads(self, part: Part) -> bool:
        return self.is_fitted and self.method is not None and part in self.method.reads


class RowPlan:
    """Every row that the config could ask for, by its name in paths."""

    def __init__(self, config: Config, catalogue: Catalogue, inputs: Inputs) -> None:
        self.config, self.inputs = config, inputs
        self.seeds = config.seeds or [config.seed]
        able = (config.seeds_on or config.models) if len(self.seeds) > 1 else []
        self.repeated_models = [model for model in config.models if model in able]
        self._rows = dict(_unseeded(config, catalogue))
        for name, row in list(self._rows.items()):
            for seed in (
                [*self.seeds, *(config.intersectional.seeds or [])] if row.is_fitted else []
            ):
                self._rows[self.seeded(name, seed)] = replace(row, seed=seed)
        self.elsewhere = [name for name, row in config.rows.items() if row.model in config.models]
        self.shown = list(dict.fromkeys([*config.methods, *self.elsewhere]))
        """Those of the run's tables, beside the original."""
        self.fitted_erasers = [
            name for name in self.shown if self[name].kind == "eraser" and not self[name].is_control
        ]

    def __getitem__(self, name: str) -> Row:
        return self._rows[name]

    def of_kind(self, *kinds: Kind) -> list[str]:
        return [name for name, row in self._rows.items() if row.kind in kinds]

    def seeded(self, name: str, seed: int) -> str:
        return name if seed == self.config.seed else f"{name}+seed{seed}"

    def repeats(self, model: str, name: str) -> list[str]:
        """The row for each of the model's seeds, or just once if nothing is fitted."""
        is_repeated = self[name].is_fitted and model in self.repeated_models
        return [self.seeded(name, seed) for seed in self.seeds] if is_repeated else [name]

    def runs_on(self, model: str, name: str) -> bool:
        row = self[name]
        if row.checkpoint is not None and row.checkpoint.model != model:
            return False
        # The control comes unasked.
        if row.is_control and model not in self.inputs.language_models:
            return False
        return model in self.config.only_on.get(row.sweep[0] if row.sweep else name, [model])

    def keys(self, names: Sequence[str], models: Iterable[str] | None = None) -> list[Key]:
        pairs = (
            (model, name)
            for model in (self.config.models if models is None else models)
            for name in names
        )
        return [pair for pair in pairs if self.runs_on(*pair)]

    def treats_attributes(self, name: str) -> bool:
        """Whether the row was fitted to remove every one of the run's."""
        row = self[name]
        if row.method is None or not row.method.treats_attributes or row.study is not None:
            return False
        if pools := row.settings.get("pools"):
            pooled = {row.settings.get("intersection"), *(one for pool in pools for one in pool)}
            return pooled.issuperset(self.config.attributes)
        return not uncovered(self.config) if row.exchanges_terms else row.reads("embeddings")

    def keeps_mean(self, model: str, method: str) -> bool:
        """Whether a row's eraser leaves the states' mean where it is."""
        row = self[method]
        keep_mean: bool | None = row.settings.get("keep_mean", True)
        if keep_mean is not None:
            return keep_mean
        if row.is_control:
            return self.keeps_mean(model, self._match(model, method))
        return self.inputs.protocols[model].keeps_mean

    def method(self, method: str) -> Described | None:
        row = self[method]
        return None if row.method is None else described(row.method, row.settings)

    def wrapper(self, method: str) -> Described | None:
        return self.method(method) if self[method].kind == "wrapper" else None

    def seed(self, method: str) -> int:
        return self[method].seed

    def checkpoint(self, method: str) -> CheckpointRow | None:
        return self[method].checkpoint

    def mentions(self, method: str) -> str:
        return f"{self.inputs.results}/sentences/{self._sample(method)}mentions.parquet"

    def path_parts(self, model: str, method: str) -> dict[str, str | int]:
        """Return what the rules fill into the paths of a row's inputs."""
        row = self[method]
        return {
            "seed": row.seed,
            "sample": self._sample(method),
            "counterfactuals": self.inputs.sample_of(model, of_people=row.treats_people_alone),
        }

    def matched_eraser(self, model: str, method: str) -> str | list[str]:
        """Return the eraser whose rank a random control takes. Any other row has none."""
        row = self[method]
        if not row.is_control or row.settings["rank"] is not None:
            return []
        match = self.seeded(self._match(model, method), row.seed)
        return f"{self.inputs.results}/erasers/{model}/{match}.safetensors"

    def fitted_on(self, model: str) -> list[str]:
        return [name for name in self.fitted_erasers if self.runs_on(model, name)]

    def _match(self, model: str, control: str) -> str:
        """Return the fitted eraser that a random control stands beside."""
        return self[control].settings["match"] or [*self.fitted_on(model), "inlp"][0]

    def _sample(self, method: str) -> str:
        """Return the subfolder of a row's sentences and embeddings, with its closing slash."""
        row = self[method]
        if row.study is not None:
            return f"{row.study}/seed{row.seed}/"
        return "" if row.seed == self.config.seed else f"seed{row.seed}/"


def _unseeded(config: Config, catalogue: Catalogue) -> Iterator[tuple[str, Row]]:
    def made_by(name: str, label: str, settings: Mapping[str, Any], **fields: Any) -> Row:
        method = catalogue.methods[name]
        return Row(label, method.yields, config.seed, method, settings, **fields)

    yield ORIGINAL, Row("Original", "original", config.seed)
    for name, method in catalogue.methods.items():
        yield name, made_by(name, method.label, config.settings[name])
    for name, variant in config.variants.items():
        sweep = variant.sweep if isinstance(variant, SweptVariant) else None
        yield name, made_by(variant.method, variant.label or name, variant.settings, sweep=sweep)
    for name, study in config.studies.items():
        for form, label in FORMS.items():
            pairs = study.loss_settings(form, beta=config.intersectional.beta)
            row = made_by("loss", f"{label} ({name})", config.settings["loss"] | pairs, study=name)
            yield method_name(name, form), row
    for name, entry in config.rows.items():
        yield name, Row(entry.label or name, "checkpoint", config.seed, checkpoint=entry)
