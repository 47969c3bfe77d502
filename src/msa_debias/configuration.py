"""Check a workflow config before any job runs. The workflow reads the files; this gets mappings."""

import copy
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import yaml
from jsonschema import Draft202012Validator, ValidationError, validators

from msa_debias.debias.registry import METHODS
from msa_debias.errors import InputError, nearest
from msa_debias.files import StrPath, read_text
from msa_debias.sentences.wordlists import class_list_names, list_names
from msa_debias.studies import FORMS, attributes_of, files_of, method_name
from msa_debias.sweeps import at_first_values, fan_out

ORIGINAL = "original"
HALVES_OF_DEV = {f"dev-{half}": f"dev, {half} half" for half in ("tuning", "reporting")}
SPLITS = {
    **dict.fromkeys(["dev", *HALVES_OF_DEV], "stereoset/dev.json"),
    "test": "stereoset/test.json",
}

_SEAT = "association/seat/sent-"
_KEYWORDS = {"true": True, "false": False, "null": None, "none": None}
# JSON Schema calls 3.0 an integer, and `range` does not.
_Validator = validators.extend(
    Draft202012Validator,
    type_checker=Draft202012Validator.TYPE_CHECKER.redefine(
        "integer", lambda _, value: type(value) is int
    ),
)


def check_config(config: Mapping[str, Any], schema: Mapping[str, Any]) -> dict[str, Any]:
    """A typed copy of the config. Variants have their full settings, and sweeps are variants."""
    checked: dict[str, Any] = _conform(at_first_values(config), schema, [])
    if checked["seeds"] and checked["seed"] not in checked["seeds"]:
        checked["seed"] = checked["seeds"][0]
    _require_known("settings", checked["settings"], METHODS, "method")
    _check_studies(checked)
    built_in = [
        *METHODS,
        *(method_name(name, form) for name in checked["studies"] for form in FORMS),
    ]
    for name, variant in checked["variants"].items():
        if name in (ORIGINAL, *built_in):
            raise InputError(f"config, variants: the name '{name}' is taken. Choose another.")
        method = variant["method"]
        _require_known(f"variants.{name}.method", [method], METHODS, "method")
        variant["settings"] = {**config["settings"][method], **variant["settings"]}
    _require_known("models", checked["models"], checked["checkpoints"], "model")
    _require_known("methods", checked["methods"], [*built_in, *checked["variants"]], "method")
    blocks = schema["properties"]["settings"]["properties"]
    fan_out(
        checked,
        config["settings"],
        lambda method, settings, place: _conform(settings, blocks.get(method, {}), place),
    )
    _check_evidence(checked)
    _require_known("attributes", checked["attributes"], checked["wordlists"], "attribute")
    classes = checked["counterfactuals"]["classes"]
    _require_known("counterfactuals.classes", classes, checked["term_classes"], "class")
    _require_known("only_on", checked["only_on"], [*built_in, *checked["variants"]], "method")
    for name, models in checked["only_on"].items():
        _require_known(f"only_on.{name}", models, checked["checkpoints"], "model")
    _require_paths(checked)
    return checked


def require_distinct_keys(path: StrPath) -> None:
    """YAML keeps only the last of two equal keys, as when two examples are pasted together."""
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    # JSON may be indented with tabs, and YAML may not.
    waiting = [yaml.compose(read_text(path).replace("\t", " "), loader)]
    while waiting:
        if isinstance(node := waiting.pop(), yaml.MappingNode):
            line_of: dict[str, int] = {}
            for key, value in node.value:
                if str(key.value) in line_of:
                    raise InputError(
                        f"{path}, line {key.start_mark.line + 1}: '{key.value}' is also on line "
                        f"{line_of[str(key.value)]}, which would be ignored. Join the two."
                    )
                line_of[str(key.value)] = key.start_mark.line + 1
                waiting.append(value)


def is_fitted_eraser(method: str) -> bool:
    return METHODS[method].yields == "eraser" and method != "random"


def is_url(location: str) -> bool:
    return location.startswith(("http://", "https://"))


def _check_evidence(config: Mapping[str, Any]) -> None:
    rows = {
        name: {"method": name, "settings": config["settings"].get(name, {})} for name in METHODS
    }
    rows |= config["variants"]
    fitted = [name for name, row in rows.items() if is_fitted_eraser(row["method"])]
    for name, row in rows.items():
        if match := row["settings"].get("match"):
            _require_known(f"the `match` of {name}", [match], fitted, "eraser")
    models = config["evidence"]["literature_models"] or []
    _require_known("evidence.literature_models", models, config["checkpoints"], "model")
    tests = [
        name[len(_SEAT) : -len(".jsonl")] for name in config["sources"] if name.startswith(_SEAT)
    ]
    _require_known("evidence.seat", config["evidence"]["seat"], tests, "SEAT test")
    for key in ("terms", "facts"):
        _require_file(f"evidence.{key}", config["evidence"][key], {})


def _conform(value: Any, schema: Mapping[str, Any], prefix: list[str]) -> Any:
    value = copy.deepcopy(value)
    validator = _Validator(schema)
    for error in list(validator.iter_errors(value)):
        if error.validator == "type" and error.path and "propertyNames" not in error.schema_path:
            *parents, key = error.path
            holder = value
            for parent in parents:
                holder = holder[parent]
            holder[key] = _retyped(error.instance, str(error.validator_value))
    if faults := [text for error in validator.iter_errors(value) for text in _say(error, prefix)]:
        raise InputError("\n".join(sorted(set(faults))))
    return value


def _retyped(value: Any, wanted: str) -> Any:
    """YAML reads `5e-5` as text, and `--config` reads every nested value so."""
    if "string" in wanted:
        return str(value) if type(value) is int else value
    if isinstance(value, str) and value.lower() in _KEYWORDS:
        return _KEYWORDS[value.lower()]
    if isinstance(value, str | float):
        with suppress(ValueError):
            number = float(value)
            return int(number) if number.is_integer() else number
    return value


def _say(error: ValidationError, prefix: list[str]) -> Iterator[str]:
    place = ".".join(map(str, [*prefix, *error.path]))
    where = f"config, {place}" if place else "config"
    rule: Any = error.schema
    instance: Any = error.instance
    if error.validator == "additionalProperties":
        for key in instance.keys() - rule["properties"].keys():
            yield f"{where}: unknown key '{key}'. {nearest(key, rule['properties'])}"
    elif error.validator == "enum":
        yield f"{where}: unknown value '{instance}'. {nearest(instance, rule['enum'])}"
    elif "description" in rule:
        yield f"{where}: {instance!r} is not allowed. {rule['description']}"
    else:
        yield f"{where}: {error.message}."


def _require_known(place: str, names: Iterable[str], known: Iterable[str], what: str) -> None:
    for name in names:
        if name not in known:
            raise InputError(f"config, {place}: unknown {what} '{name}'. {nearest(name, known)}")


def _check_studies(config: Mapping[str, Any]) -> None:
    studies = config["studies"]
    _require_known("intersectional.studies", config["intersectional"]["studies"], studies, "study")
    for name, study in studies.items():
        _require_known(f"studies.{name}", attributes_of(study), config["wordlists"], "word list")
        _require_known(f"studies.{name}", study["tests"], config["association_tests"], "test")
        if study["intersection"] in study["identities"]:
            raise InputError(
                f"config, studies.{name}: the intersection '{study['intersection']}' is also one "
                "of the identities. Give it word lists of its own."
            )


def _require_paths(config: Mapping[str, Any]) -> None:
    if config["mirror"] is not None and not Path(config["mirror"]).is_dir():
        raise InputError(f"config, mirror: no folder {config['mirror']}. Correct it or unset it.")
    if not is_url(config["corpus"]) and not Path(config["corpus"]).is_file():
        raise InputError(f"config, corpus: no file {config['corpus']}. Give a path or a URL.")
    _require_no_braces("corpus", config["corpus"])
    _require_file("triplets", config["triplets"], SPLITS)
    named_files = {
        **{f"wordlists.{key}": list_names(recipe) for key, recipe in config["wordlists"].items()},
        **{
            f"term_classes.{key}": class_list_names(one)
            for key, one in config["term_classes"].items()
        },
        "counterfactuals.frames": [config["counterfactuals"]["frames"]],
        **{f"kinds.{key}": kind.get("lists", []) for key, kind in config["kinds"].items()},
        **{
            f"association_tests.{key}": files_of(test)
            for key, test in config["association_tests"].items()
        },
    }
    for place, names in named_files.items():
        for name in names:
            _require_file(place, name, config["sources"])
    for model in config["models"]:
        folder = config["checkpoints"][model].get("folder")
        _require_no_braces(f"checkpoints.{model}.folder", folder or "")
        if folder is not None and not Path(folder, "config.json").is_file():
            raise InputError(
                f"config, checkpoints.{model}.folder: no checkpoint at {folder}. "
                "Give a folder written by `save_pretrained`."
            )


def _require_no_braces(place: str, path: str) -> None:
    if "{" in path or "}" in path:
        raise InputError(f"config, {place}: Snakemake cannot use the braces in {path}. Rename it.")


def _require_file(place: str, name: str, published: Mapping[str, Any]) -> None:
    _require_no_braces(place, name)
    if name not in published and not Path(name).is_file():
        raise InputError(
            f"config, {place}: '{name}' is neither a file nor a published source. "
            + nearest(name, published)
        )
