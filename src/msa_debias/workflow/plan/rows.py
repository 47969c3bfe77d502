"""The rows that a table can have.

A row is one way to obtain a model: the original, a method with its settings and seed, or a
checkpoint from elsewhere. Its name, such as `inlp+seed1`, is the `{method}` wildcard in paths.
"""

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
from msa_debias.workflow.config.term_classes import attributes_without_class
from msa_debias.workflow.plan.inputs import TAGGER, RunInputs
from msa_debias.workflow.records.code_hashes import described

Kind = Yield | Literal["original", "checkpoint"]
"""What a row consists of. A method yields `weights`, an `eraser` or a scoring-time `wrapper`."""


@dataclass(frozen=True)
class RowRecipe:
    """How the model of one row is made."""

    label: str
    kind: Kind
    seed: int
    method: type[Method] | None = None
    settings: Mapping[str, Any] = field(default_factory=dict)
    study: str | None = None
    sweep: Sequence[str] | None = None
    """The name and the label of the method or variant that was swept."""
    checkpoint: CheckpointRow | None = None
    strength: float | Sequence[float] = 1
    """What its change to the weights is multiplied by, or the strengths for the guards to test."""

    @property
    def is_fitted(self) -> bool:
        """Whether a job trains weights or fits an eraser for this row."""
        return self.kind in ("weights", "eraser")

    @property
    def is_control(self) -> bool:
        """Whether the row removes random directions, for comparison with the erasers."""
        return self.method is not None and self.method.name == CONTROL

    @property
    def exchanges_terms(self) -> bool:
        return self.method is not None and self.method.exchanges_terms()

    @property
    def treats_people_alone(self) -> bool:
        """Whether its method varies only the words for people, and not jobs or places."""
        return self.method is not None and self.method.treats_people_alone

    def reads(self, part: Part) -> bool:
        """Return whether the row's method is fitted on this input, such as `embeddings`."""
        return self.is_fitted and self.method is not None and part in self.method.reads


class RowPlan:
    """Every row that the config could ask for, looked up by its name."""

    def __init__(self, config: Config, catalogue: Catalogue, inputs: RunInputs) -> None:
        self.config = config
        self.inputs = inputs
        self.seeds = config.seeds or [config.seed]
        repeated = (config.seeds_on or config.models) if len(self.seeds) > 1 else []
        self.repeated_models = [model for model in config.models if model in repeated]
        """The models whose methods are fitted once for each seed."""
        self._rows = dict(_rows_with_main_seed(config, catalogue))
        all_seeds = [*self.seeds, *(config.intersectional.seeds or [])]
        for name, row in list(self._rows.items()):
            if row.is_fitted:
                for seed in all_seeds:
                    self._rows[self.seeded(name, seed)] = replace(row, seed=seed)
        self.external = [name for name, row in config.rows.items() if row.model in config.models]
        """The rows whose checkpoints were debiased elsewhere, and are only scored here."""
        self.shown = list(dict.fromkeys([*config.methods, *self.external]))
        """The rows that the run's tables show beside the original."""
        self.fitted_erasers = [
            name for name in self.shown if self[name].kind == "eraser" and not self[name].is_control
        ]
        """The erasers among them, apart from the random control."""

    def __getitem__(self, name: str) -> RowRecipe:
        return self._rows[name]

    def of_kind(self, *kinds: Kind) -> list[str]:
        """Name the rows of these kinds."""
        return [name for name, row in self._rows.items() if row.kind in kinds]

    def trained(self, *, scaled: bool) -> list[str]:
        """Name the rows whose trained change is scaled, or else those that keep it as it is."""
        return [name for name in self.of_kind("weights") if (self[name].strength != 1) == scaled]

    def strength(self, method: str) -> float | Sequence[float]:
        return self[method].strength

    def seeded(self, name: str, seed: int) -> str:
        """Return the name of a row under this seed. The main seed adds no suffix."""
        return name if seed == self.config.seed else f"{name}+seed{seed}"

    def repeats(self, model: str, name: str) -> list[str]:
        """Name a row once for each of the model's seeds, or just once if it is not fitted."""
        is_repeated = self[name].is_fitted and model in self.repeated_models
        return [self.seeded(name, seed) for seed in self.seeds] if is_repeated else [name]

    def runs_on(self, model: str, name: str) -> bool:
        """Return whether a model has this row."""
        row = self[name]
        if row.checkpoint is not None and row.checkpoint.model != model:
            return False
        # The random control is added without being asked for, and needs a language model.
        if row.is_control and model not in self.inputs.language_models:
            return False
        listed_name = row.sweep[0] if row.sweep else name
        return model in self.config.only_on.get(listed_name, [model])

    def keys(self, names: Sequence[str], models: Iterable[str] | None = None) -> list[Key]:
        """Pair these rows with the models that they run on, by default out of all the run's."""
        if models is None:
            models = self.config.models
        return [(model, name) for model in models for name in names if self.runs_on(model, name)]

    def treats_attributes(self, name: str) -> bool:
        """Return whether a row was fitted to remove every one of the run's attributes."""
        row = self[name]
        if row.method is None or not row.method.treats_attributes or row.study is not None:
            return False
        pools = row.settings.get("pools")
        if pools:
            pooled = {attribute for pool in pools for attribute in pool}
            pooled.add(row.settings.get("intersection"))
            return pooled.issuperset(self.config.attributes)
        if row.exchanges_terms:
            return not attributes_without_class(self.config)
        return row.reads("embeddings")

    def keeps_mean(self, model: str, method: str) -> bool:
        """Return whether a row's eraser leaves the mean of the hidden states where it is."""
        row = self[method]
        keep_mean: bool | None = row.settings.get("keep_mean", True)
        if keep_mean is not None:
            return keep_mean
        if row.is_control:
            return self.keeps_mean(model, self._match(model, method))
        return self.inputs.protocols[model].keeps_mean

    def method(self, method: str) -> Described | None:
        """Describe a row's method so that a job can build it. Return None if it has none."""
        row = self[method]
        return None if row.method is None else described(row.method, row.settings)

    def wrapper(self, method: str) -> Described | None:
        """Describe a row's method if it is applied while scoring, or else return None."""
        return self.method(method) if self[method].kind == "wrapper" else None

    def seed(self, method: str) -> int:
        return self[method].seed

    def checkpoint(self, method: str) -> CheckpointRow | None:
        return self[method].checkpoint

    def mentions(self, method: str) -> str:
        """Return the path of the sentences that a row is fitted on."""
        return f"{self.inputs.results}/sentences/{self._sample(method)}mentions.parquet"

    def path_parts(self, model: str, method: str) -> dict[str, str | int]:
        """Return what the rules fill into the paths of a row's inputs."""
        row = self[method]
        return {
            "seed": row.seed,
            "sample": self._sample(method),
            "counterfactuals": self.inputs.sample_of(model, of_people=row.treats_people_alone),
        }

    def tagger(self, method: str) -> str | list[str]:
        """Return the folder of the name tagger's base model if a row needs it, or else `[]`."""
        return TAGGER if self[method].treats_people_alone else []

    def matched_eraser(self, model: str, method: str) -> str | list[str]:
        """Return the path of the eraser whose rank a random control copies, or else `[]`."""
        row = self[method]
        if not row.is_control or row.settings["rank"] is not None:
            return []
        match = self.seeded(self._match(model, method), row.seed)
        return f"{self.inputs.results}/erasers/{model}/{match}.safetensors"

    def fitted_on(self, model: str) -> list[str]:
        """Name the erasers that are fitted on a model."""
        return [name for name in self.fitted_erasers if self.runs_on(model, name)]

    def _match(self, model: str, control: str) -> str:
        """Name the fitted eraser that a random control is compared with."""
        fitted = self.fitted_on(model)
        return self[control].settings["match"] or (fitted[0] if fitted else "inlp")

    def _sample(self, method: str) -> str:
        """Return the subfolder of a row's sentences and embeddings, with its closing slash."""
        row = self[method]
        if row.study is not None:
            return f"{row.study}/seed{row.seed}/"
        return "" if row.seed == self.config.seed else f"seed{row.seed}/"


def _rows_with_main_seed(config: Config, catalogue: Catalogue) -> Iterator[tuple[str, RowRecipe]]:
    """Yield the original, and each method, variant, study's loss and checkpoint, by name."""

    def made_by(
        row: str, name: str, label: str, settings: Mapping[str, Any], **fields: Any
    ) -> RowRecipe:
        method = catalogue.methods[name]
        # A variant without a strength of its own has its method's.
        strength = config.strength.get(row, config.strength.get(name, method.strengths or 1))
        return RowRecipe(
            label, method.yields, config.seed, method, settings, strength=strength, **fields
        )

    yield ORIGINAL, RowRecipe("Original", "original", config.seed)
    for name, method in catalogue.methods.items():
        yield name, made_by(name, name, method.label, config.settings[name])
    for name, variant in config.variants.items():
        sweep = variant.sweep if isinstance(variant, SweptVariant) else None
        listed_name = sweep[0] if sweep else name
        label = variant.label or name
        yield name, made_by(listed_name, variant.method, label, variant.settings, sweep=sweep)
    for name, study in config.studies.items():
        for form, label in FORMS.items():
            pairs = study.loss_settings(form, beta=config.intersectional.beta)
            row = method_name(name, form)
            settings = config.settings["loss"] | pairs
            yield row, made_by(row, "loss", f"{label} ({name})", settings, study=name)
    for name, entry in config.rows.items():
        yield name, RowRecipe(entry.label or name, "checkpoint", config.seed, checkpoint=entry)
