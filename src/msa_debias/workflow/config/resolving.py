"""Check a config before any job runs, and fill in what follows from it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from pydantic_core import to_jsonable_python

from msa_debias.benchmarks.benchmark import Published
from msa_debias.benchmarks.stereotypes import seat
from msa_debias.catalogue import Catalogue
from msa_debias.core.errors import InputError, nearest
from msa_debias.core.migrations import migrated_config
from msa_debias.core.names import CONTROL, ORIGINAL
from msa_debias.core.plugin import Plugin, blaming
from msa_debias.core.validation import checked, typed
from msa_debias.data.attributes.studies import FORMS, method_name
from msa_debias.data.counterfactuals.selection import shipped_classes
from msa_debias.data.published.downloads import published_sources
from msa_debias.debias.method import Method
from msa_debias.planning import Planner, protocol_for
from msa_debias.protocols import ModelProtocol, protocol_of, relative_of
from msa_debias.workflow.config.entries import SweptVariant
from msa_debias.workflow.config.origins import SPLITS, is_published, kind_in, planner_for
from msa_debias.workflow.config.required_files import require_files, require_models
from msa_debias.workflow.config.settings import Config
from msa_debias.workflow.config.sweeps import expand_sweeps, with_first_values
from msa_debias.workflow.config.term_classes import require_groups, with_classes
from msa_debias.workflow.config.unlisted_models import with_unlisted_models

# A study's table is named after the study, so no study may have one of these names.
TABLE_NAMES = (
    *("table1", "table2", "comparison", "comparison_domains", "erasers", "metrics", "association"),
    *("intersectional_summary", "evidence", "controls", "literature", "seat", "crows"),
    *("intervals", "seeds", "sweep", "generalisation", "settings", "summary"),
    "wordlists",
)


class Resolved(NamedTuple):
    """A checked config, and what follows from it."""

    config: Config
    """Here every method and variant has all its settings, and each sweep has become variants."""
    catalogue: Catalogue
    protocols: Mapping[str, ModelProtocol]
    """For each model, how it is debiased and judged."""
    benchmarks: Mapping[str, Sequence[str]]
    """The benchmarks that the `evidence` target runs on each model."""
    lists_classes: bool
    """Whether the user set `counterfactuals.classes`, which otherwise follows from `attributes`."""


def resolve(given: Mapping[str, Any]) -> Resolved:
    """Check the merged config and complete it, or raise an `InputError` at its first fault."""
    config = checked(Config, migrated_config(given))
    config = with_unlisted_models(_with_shipped(config))
    catalogue = Catalogue.load(config.plugins)
    _check_rows(config, catalogue)
    _require_known("attributes", config.attributes, config.wordlists, "attribute")
    lists_classes = config.counterfactuals.classes is not None
    config = with_classes(config)
    _check_names(config)
    config = _with_settings(config, catalogue)
    if config.seeds and config.seed not in config.seeds:
        config = config.model_copy(update={"seed": config.seeds[0]})
    _check_matches(config, catalogue)
    for name, method in _methods_used(config, catalogue).items():
        require_groups(config, name, method, lists_classes=lists_classes)
    require_models(config)
    protocols = {model: _protocol_of(config, catalogue, model) for model in config.models}
    config, benchmarks = _with_benchmarks(config, catalogue, protocols)
    require_files(config, catalogue)
    _check_families(config, catalogue, protocols)
    return Resolved(config, catalogue, protocols, benchmarks, lists_classes)


def _protocol_of(config: Config, catalogue: Catalogue, model: str) -> ModelProtocol:
    """Return the protocol by which a model is judged, given the methods that run on it."""
    kind = kind_in(config, model)
    if kind is None:
        raise InputError(
            f"config, checkpoints.{model}: cannot fetch its settings from the hub. Check its "
            "`repository` and the connection, or set its `kind`."
        )
    methods = list(_methods_on(config, catalogue, model))
    # A chat model that is only scored gets the thesis's tables, as any causal model does.
    if not methods and config.checkpoints[model].kind is None:
        return relative_of(protocol_of(kind), decides=False)
    return protocol_for(kind, methods)


def _with_shipped(config: Config) -> Config:
    """Add the package's sources and classes of terms, which a user's older copies may lack."""
    changes = {
        "sources": {**published_sources(), **config.sources},
        "term_classes": {**shipped_classes(), **config.term_classes},
    }
    return config.model_copy(update=changes)


def _with_defaults(plugin: type[Plugin], given: dict[str, Any]) -> dict[str, Any]:
    """Add a plugin's default settings to those given.

    The given keys keep their order, because the names of a sweep's rows follow it.
    """
    defaults = {
        key: field.get_default(call_default_factory=True)
        for key, field in plugin.Settings.model_fields.items()
        if key not in given
    }
    return given | dict(to_jsonable_python(defaults))


def _with_settings(config: Config, catalogue: Catalogue) -> Config:
    """Check and complete the settings of every method and benchmark, and expand the sweeps."""
    # The other benchmarks have their settings at the top of the config or under `evidence`.
    benchmarks = {
        name: benchmark
        for name, benchmark in catalogue.benchmarks.items()
        if benchmark.settings_in(config, config.evidence) is None
    }
    plugins: dict[str, type[Plugin]] = {**catalogue.methods, **benchmarks}
    _require_known("settings", config.settings, plugins, "method")

    def check(name: str, settings: dict[str, Any], place: list[str]) -> dict[str, Any]:
        with blaming(plugins[name]):
            return dict(to_jsonable_python(typed(plugins[name].Settings, settings, place)))

    with_lists = {
        name: _with_defaults(plugin, config.settings.get(name, {}))
        for name, plugin in plugins.items()
    }
    # A method that reads no training data gets the run's attributes through its settings.
    for block in with_lists.values():
        if "attributes" in block and block["attributes"] is None:
            block["attributes"] = config.attributes
    settings = {
        name: check(name, block, ["settings", name])
        for name, block in with_first_values(with_lists, catalogue.methods).items()
    }
    methods, variants = expand_sweeps(config, with_lists, check, catalogue.methods)
    return config.model_copy(
        update={"methods": methods, "settings": settings, "variants": variants}
    )


def _with_benchmarks(
    config: Config, catalogue: Catalogue, protocols: Mapping[str, ModelProtocol]
) -> tuple[Config, dict[str, list[str]]]:
    """Choose the benchmarks, and return the updated config and each model's benchmark names.

    That config lists the public and the further benchmarks under `benchmarks`, and has their
    published files under `sources`.
    """
    known = catalogue.benchmarks
    planner = planner_for(config, catalogue)
    chosen_public = config.evidence.judges
    further = config.benchmarks
    if further is None:
        further = [name for name in known if name in catalogue.listed]
    _require_known("benchmarks", further, known, "benchmark")
    _require_known("evidence.judges", chosen_public or [], known, "benchmark")
    metrics = [
        benchmark.metric_name(key) for benchmark in known.values() for key in benchmark.metrics
    ]
    _require_known("evidence.judge_tolerance", config.evidence.judge_tolerance, metrics, "metric")

    literature_models = config.evidence.literature_models
    all_public = []
    by_model = {}
    for model, protocol in protocols.items():
        public = chosen_public
        if public is None:
            public = [name for name in protocol.public if _runs_by_default(config, planner, name)]
        all_public += public
        has_literature = literature_models is None or model in literature_models
        asked = [*(protocol.literature if has_literature else []), *public, *further]
        suited = [name for name in asked if known[name].suits(protocol.family)]
        by_model[model] = planner.with_needs(planner.benchmarks_of(protocol, suited))

    published = {
        source.name: {"url": source.url, "sha256": source.sha256}
        for names in by_model.values()
        for name in names
        for source in planner.sources_of(name)
        if isinstance(source, Published)
    }
    changes = {
        "benchmarks": list(dict.fromkeys([*all_public, *further])),
        "sources": checked(Config, {"sources": published}).sources | config.sources,
    }
    return config.model_copy(update=changes), by_model


def _runs_by_default(config: Config, planner: Planner, benchmark: str) -> bool:
    """Return whether a public benchmark runs when the config does not list any.

    A run on local files must not start to need a network.
    """
    is_remote = any(str(source) in config.sources for source in planner.sources_of(benchmark))
    is_published_run = config.triplets in SPLITS or is_published(config.corpus)
    return not is_remote or is_published_run or config.mirror is not None


def _check_rows(config: Config, catalogue: Catalogue) -> None:
    """Check that no two rows share a name, and that the methods and models they name exist."""
    study_rows = [method_name(study, form) for study in config.studies for form in FORMS]
    known = list(catalogue.methods)
    new_rows = {"studies": study_rows, "variants": config.variants, "rows": config.rows}
    for place, names in new_rows.items():
        for name in names:
            if name in (ORIGINAL, *known):
                raise InputError(f"config, {place}: the name '{name}' is taken. Choose another.")
            known.append(name)
    for name, variant in config.variants.items():
        _require_known(f"variants.{name}.method", [variant.method], catalogue.methods, "method")
    for name, row in config.rows.items():
        _require_known(f"rows.{name}.model", [row.model], config.checkpoints, "model")
    _require_known("methods", config.methods, known, "method")
    _require_known("only_on", config.only_on, known, "method")
    methods = {name: name for name in catalogue.methods} | dict.fromkeys(study_rows, "loss")
    methods |= {name: variant.method for name, variant in config.variants.items()}
    trained = [row for row, name in methods.items() if catalogue.methods[name].yields == "weights"]
    _require_known("strength", config.strength, trained, "method that yields weights")
    _require_known("seeds_on", config.seeds_on or [], config.checkpoints, "model")
    for name, models in config.only_on.items():
        _require_known(f"only_on.{name}", models, config.checkpoints, "model")


def _check_names(config: Config) -> None:
    """Check the names of classes, tests and studies that the config refers to."""
    for name, recipe in config.wordlists.items():
        classes = recipe.classes or []
        _require_known(f"wordlists.{name}.classes", classes, config.term_classes, "class")
    classes = config.counterfactuals.classes or []
    _require_known("counterfactuals.classes", classes, config.term_classes, "class")
    models = config.evidence.literature_models or []
    _require_known("evidence.literature_models", models, config.checkpoints, "model")
    files = (name for name in config.sources if name.startswith(seat.PREFIX))
    tests = [name.removeprefix(seat.PREFIX).removesuffix(seat.SUFFIX) for name in files]
    _require_known("evidence.seat", config.evidence.seat, tests, "SEAT test")
    _require_known("intersectional.studies", config.intersectional.studies, config.studies, "study")
    for name, study in config.studies.items():
        if name in TABLE_NAMES:
            raise InputError(f"config, studies: '{name}' is another table's name. Choose another.")
        _require_known(f"studies.{name}", study.attributes, config.wordlists, "word list")
        _require_known(f"studies.{name}", study.tests, config.association_tests, "test")
        if study.intersection in study.identities:
            raise InputError(
                f"config, studies.{name}: the intersection '{study.intersection}' is also one "
                "of the identities. Give it word lists of its own."
            )


def _check_matches(config: Config, catalogue: Catalogue) -> None:
    """Check that the `match` of each random control names a fitted eraser."""
    rows = {name: (name, config.settings[name]) for name in catalogue.methods}
    rows |= {name: (variant.method, variant.settings) for name, variant in config.variants.items()}
    fitted = [name for name, (method, _) in rows.items() if catalogue.is_fitted_eraser(method)]
    for name, (method, settings) in rows.items():
        if method == CONTROL and settings["match"]:
            _require_known(f"the `match` of {name}", [settings["match"]], fitted, "eraser")


def _methods_used(config: Config, catalogue: Catalogue) -> dict[str, type[Method]]:
    """Return the method of each row in `methods`, leaving out studies and checkpoints."""
    variants = {name: variant.method for name, variant in config.variants.items()}
    names = {name: variants.get(name, name) for name in config.methods}
    return {
        row: catalogue.methods[name] for row, name in names.items() if name in catalogue.methods
    }


def _methods_on(config: Config, catalogue: Catalogue, model: str) -> Iterator[type[Method]]:
    """Yield the methods that run on a model, as limited by `only_on`."""
    for row, method in _methods_used(config, catalogue).items():
        variant = config.variants.get(row)
        swept = variant.sweep[0] if isinstance(variant, SweptVariant) else row
        if model in config.only_on.get(swept, [model]):
            yield method


def _check_families(
    config: Config, catalogue: Catalogue, protocols: Mapping[str, ModelProtocol]
) -> None:
    """Check that each method suits all its models, and each benchmark at least one model."""
    for model, protocol in protocols.items():
        for method in _methods_on(config, catalogue, model):
            method.require_family(protocol.family, model)
    first = config.models[0]
    for benchmark in map(catalogue.benchmark, config.benchmarks or []):
        if not any(benchmark.suits(protocol.family) for protocol in protocols.values()):
            benchmark.require_family(protocols[first].family, first)


def _require_known(place: str, names: Iterable[str], known: Iterable[str], what: str) -> None:
    """Refuse the first unknown name, and suggest the nearest known one."""
    for name in names:
        if name not in known:
            raise InputError(f"config, {place}: unknown {what} '{name}'. {nearest(name, known)}")
