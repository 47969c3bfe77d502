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
from msa_debias.workflow.config.sweeps import at_first_values, fan_out
from msa_debias.workflow.config.term_classes import require_treatable, with_classes
from msa_debias.workflow.config.unlisted_models import with_own_models

# A study's name is its table's.
TABLE_NAMES = (
    *("table1", "table2", "comparison", "comparison_domains", "erasers", "metrics", "association"),
    *("intersectional_summary", "evidence", "controls", "literature", "seat", "crows"),
    *("intervals", "seeds", "sweep", "generalisation", "settings", "summary"),
    "wordlists",
)


class Resolved(NamedTuple):
    config: Config
    """Every method and variant has all its settings, and a sweep is variants."""
    catalogue: Catalogue
    protocols: Mapping[str, ModelProtocol]
    """Each model's."""
    benchmarks: Mapping[str, Sequence[str]]
    """Each model's, for the `evidence` target."""
    has_own_classes: bool
    """Whether the config named them. Otherwise they follow from its attributes."""


def resolve(given: Mapping[str, Any]) -> Resolved:
    config = with_own_models(_with_shipped(checked(Config, migrated_config(given))))
    catalogue = Catalogue.load(config.plugins)
    _check_rows(config, catalogue)
    _require_known("attributes", config.attributes, config.wordlists, "attribute")
    implied, config = config.counterfactuals.classes is None, with_classes(config)
    _check_names(config)
    config = _with_settings(config, catalogue)
    if config.seeds and config.seed not in config.seeds:
        config = config.model_copy(update={"seed": config.seeds[0]})
    _check_matches(config, catalogue)
    for name, method in _methods_used(config, catalogue).items():
        require_treatable(config, name, method, implied=implied)
    require_models(config)
    protocols = {model: _protocol_of(config, catalogue, model) for model in config.models}
    config, benchmarks = _with_benchmarks(config, catalogue, protocols)
    require_files(config, catalogue)
    _check_families(config, catalogue, protocols)
    return Resolved(config, catalogue, protocols, benchmarks, not implied)


def _protocol_of(config: Config, catalogue: Catalogue, model: str) -> ModelProtocol:
    if (kind := kind_in(config, model)) is None:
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
    """A study's own catalogues may be older than the package, and lack what that needs."""
    changes = {
        "sources": {**published_sources(), **config.sources},
        "term_classes": {**shipped_classes(), **config.term_classes},
    }
    return config.model_copy(update=changes)


def _with_defaults(plugin: type[Plugin], given: dict[str, Any]) -> dict[str, Any]:
    """The given keys keep their order, which the names of a sweep's rows follow."""
    absent = {key: one for key, one in plugin.Settings.model_fields.items() if key not in given}
    defaults = {key: one.get_default(call_default_factory=True) for key, one in absent.items()}
    return given | dict(to_jsonable_python(defaults))


def _with_settings(config: Config, catalogue: Catalogue) -> Config:
    benchmarks = {
        name: one
        for name, one in catalogue.benchmarks.items()
        if one.settings_in(config, config.evidence) is None
    }
    plugins: dict[str, type[Plugin]] = {**catalogue.methods, **benchmarks}
    _require_known("settings", config.settings, plugins, "method")

    def check(name: str, settings: dict[str, Any], place: list[str]) -> dict[str, Any]:
        with blaming(plugins[name]):
            return dict(to_jsonable_python(typed(plugins[name].Settings, settings, place)))

    listed = {
        name: _with_defaults(one, config.settings.get(name, {})) for name, one in plugins.items()
    }
    # A method that names the attributes itself, and is fitted on nothing, is told the run's.
    for own in listed.values():
        if "attributes" in own and own["attributes"] is None:
            own["attributes"] = config.attributes
    firsts = at_first_values(listed, catalogue.methods)
    settings = {name: check(name, one, ["settings", name]) for name, one in firsts.items()}
    methods, variants = fan_out(config, listed, check, catalogue.methods)
    return config.model_copy(
        update={"methods": methods, "settings": settings, "variants": variants}
    )


def _with_benchmarks(
    config: Config, catalogue: Catalogue, protocols: Mapping[str, ModelProtocol]
) -> tuple[Config, dict[str, list[str]]]:
    """Choose each model's benchmarks.

    The config that is returned lists the public and further ones, and has their published files.
    """
    known, planner = catalogue.benchmarks, planner_for(config, catalogue)
    further, judges = config.benchmarks, config.evidence.judges
    if further is None:
        further = [name for name in known if name in catalogue.listed]
    _require_known("benchmarks", further, known, "benchmark")
    _require_known("evidence.judges", judges or [], known, "benchmark")
    metrics = [kind.metric_name(key) for kind in known.values() for key in kind.metrics]
    _require_known("evidence.judge_tolerance", config.evidence.judge_tolerance, metrics, "metric")

    literature_models = config.evidence.literature_models
    listed, by_model = [], {}
    for model, protocol in protocols.items():
        public = judges
        if public is None:
            public = [name for name in protocol.public if _may_run(config, planner, name)]
        listed += public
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
        "benchmarks": list(dict.fromkeys([*listed, *further])),
        "sources": checked(Config, {"sources": published}).sources | config.sources,
    }
    return config.model_copy(update=changes), by_model


def _may_run(config: Config, planner: Planner, benchmark: str) -> bool:
    """Whether a public benchmark runs unasked. A run of local files must not need a network."""
    is_remote = any(str(source) in config.sources for source in planner.sources_of(benchmark))
    is_published_run = config.triplets in SPLITS or is_published(config.corpus)
    return not is_remote or is_published_run or config.mirror is not None


def _check_rows(config: Config, catalogue: Catalogue) -> None:
    of_studies = [method_name(study, form) for study in config.studies for form in FORMS]
    known = list(catalogue.methods)
    for place, names in {
        "studies": of_studies,
        "variants": config.variants,
        "rows": config.rows,
    }.items():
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
    _require_known("seeds_on", config.seeds_on or [], config.checkpoints, "model")
    for name, models in config.only_on.items():
        _require_known(f"only_on.{name}", models, config.checkpoints, "model")


def _check_names(config: Config) -> None:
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
    rows = {name: (name, config.settings[name]) for name in catalogue.methods}
    rows |= {name: (one.method, one.settings) for name, one in config.variants.items()}
    fitted = [name for name, (method, _) in rows.items() if catalogue.is_fitted_eraser(method)]
    for name, (method, settings) in rows.items():
        if method == CONTROL and settings["match"]:
            _require_known(f"the `match` of {name}", [settings["match"]], fitted, "eraser")


def _methods_used(config: Config, catalogue: Catalogue) -> dict[str, type[Method]]:
    """Of each row in `methods`, but for the studies' and those from elsewhere."""
    variants = {name: variant.method for name, variant in config.variants.items()}
    names = {name: variants.get(name, name) for name in config.methods}
    return {
        row: catalogue.methods[name] for row, name in names.items() if name in catalogue.methods
    }


def _methods_on(config: Config, catalogue: Catalogue, model: str) -> Iterator[type[Method]]:
    """Yield the methods of the rows that `only_on` leaves a model."""
    for row, method in _methods_used(config, catalogue).items():
        variant = config.variants.get(row)
        swept = variant.sweep[0] if isinstance(variant, SweptVariant) else row
        if model in config.only_on.get(swept, [model]):
            yield method


def _check_families(
    config: Config, catalogue: Catalogue, protocols: Mapping[str, ModelProtocol]
) -> None:
    """A method must suit each of its models, and a benchmark at least one of the run's."""
    for model, protocol in protocols.items():
        for method in _methods_on(config, catalogue, model):
            method.require_family(protocol.family, model)
    first = config.models[0]
    for benchmark in map(catalogue.benchmark, config.benchmarks or []):
        if not any(benchmark.suits(protocol.family) for protocol in protocols.values()):
            benchmark.require_family(protocols[first].family, first)


def _require_known(place: str, names: Iterable[str], known: Iterable[str], what: str) -> None:
    for name in names:
        if name not in known:
            raise InputError(f"config, {place}: unknown {what} '{name}'. {nearest(name, known)}")
