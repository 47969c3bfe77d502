"""Write config.yaml's settings, their schema and reference page, and the jobs' environment."""

import textwrap
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import yaml
from packaging.requirements import Requirement
from pydantic import BaseModel

from msa_debias.catalogue import Catalogue
from msa_debias.workflow.config.settings import Config, RunSettings

ROOT = Path(__file__).parents[1]
WIDTH = 100
CONFIG_HEAD = """\
# The thesis at full scale. Change values here, in an overlay (--configfile config/cpu.yaml) or on
# the command line (--config seed=1). An overlay merges into mappings and replaces lists.
"""
# What follows it in config.yaml is data, and is left as it is.
CATALOGUES = "\n# A hub `repository` with a `revision`"
PAGE_HEAD = """\
# Settings

Each setting has its default and its limits in brackets. A benchmark's settings go under
`settings` too, and `msa-debias measure` takes them with `--set`.
"""


class Setting(NamedTuple):
    place: tuple[str, ...]
    help: str
    default: Any = None
    limits: str = ""
    is_section: bool = False
    is_repeated: bool = False


def settings_of(kind: type[BaseModel]) -> Iterator[Setting]:
    explained = set()
    for setting in _walk(kind, ()):
        is_repeated = (setting.place[0], setting.place[-1], setting.help) in explained
        yield setting._replace(is_repeated=is_repeated and setting.place[0] == "settings")
        explained.add((setting.place[0], setting.place[-1], setting.help))


def config_file() -> str:
    lines = [CONFIG_HEAD]
    for setting in settings_of(RunSettings):
        indent, key = "  " * (len(setting.place) - 1), setting.place[-1]
        comment = "" if setting.is_repeated else setting.help
        entry = f"{indent}{key}: {'' if setting.is_section else _yaml(setting.default)}".rstrip()
        beside = f"{entry}  # {comment}" if comment else entry
        if setting.is_section and not indent:
            lines += ["", f"# {comment}", entry]
        elif len(beside) <= WIDTH:
            lines.append(beside)
        else:
            lines += textwrap.wrap(comment, WIDTH, **_indented(f"{indent}# "))
            is_list = isinstance(setting.default, list)
            lines += (
                textwrap.wrap(entry, WIDTH, subsequent_indent=f"{indent}  ") if is_list else [entry]
            )
    _, mark, data = (ROOT / "config.yaml").read_text(encoding="utf-8").partition(CATALOGUES)
    return "\n".join(lines) + "\n" + mark + data


def schema_file() -> str:
    """For editors. The workflow checks against the classes themselves."""
    schema, methods = Config.model_json_schema(), {}
    for name, method in Catalogue.built_in().methods.items():
        own = method.Settings.model_json_schema()
        swept = {
            key: {"anyOf": [one, {"type": "array", "items": dict(one)}]}
            for key, one in own["properties"].items()
        }
        methods[name] = own | {"properties": swept}
    schema["properties"]["settings"]["properties"] = methods
    schema = {"$schema": "https://json-schema.org/draft/2020-12/schema", **_untitled(schema)}
    text = yaml.safe_dump(
        schema, sort_keys=False, default_flow_style=None, allow_unicode=True, width=WIDTH
    )
    return f"# Written by `make settings`.\n{text}"


def reference_page() -> str:
    settings = list(settings_of(Config))
    for name, benchmark in Catalogue.built_in().benchmarks.items():
        if (
            benchmark.Settings.model_fields
            and benchmark.settings_in(Config(), Config().evidence) is None
        ):
            at = max(at for at, one in enumerate(settings) if one.place[0] == "settings") + 1
            own = _walk(benchmark.Settings, place := ("settings", name))
            settings[at:at] = [Setting(place, "", is_section=True), *own]
    top = [one for one in settings if len(one.place) == 1 and not one.is_section]
    lines = [PAGE_HEAD]
    for setting in [*top, *(one for one in settings if one not in top)]:
        if setting.is_section:
            heading = f"{'#' * (1 + len(setting.place))} `{'.'.join(setting.place)}`"
            lines += ["", heading, "", *([setting.help, ""] if setting.help else [])]
        else:
            value = "; ".join(filter(None, [_yaml(setting.default), setting.limits]))
            entry = f"- `{setting.place[-1]}` ({value})"
            lines.append(f"{entry}: {setting.help}")
    return "\n".join(lines).replace("\n\n\n", "\n\n") + "\n"


def jobs_environment() -> str:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    lines = (ROOT / "requirements.lock").read_text(encoding="utf-8").splitlines()
    locked = [Requirement(line) for line in lines if not line.startswith("#")]
    python = {"python_version": "3.11", "python_full_version": "3.11.0", "sys_platform": "linux"}
    needed = {Requirement(line).name for line in project["dependencies"]} | {"tokenizers"}
    pip = [
        f"{pin.name}{pin.specifier}"
        for pin in locked
        if pin.name in needed and (pin.marker is None or pin.marker.evaluate(python))
    ]
    environment = {
        "channels": ["conda-forge"],
        "dependencies": ["python=3.11", "pip", {"pip": pip}],
    }
    heading = "# For `--sdm conda`: the package's dependencies, as `make settings` pins them.\n"
    return heading + yaml.safe_dump(environment, sort_keys=False)


FILES = {
    "workflow/envs/jobs.yaml": jobs_environment,
    "config.yaml": config_file,
    "workflow/schemas/config.schema.yaml": schema_file,
    "docs/settings.md": reference_page,
}


def _walk(kind: type[BaseModel], place: tuple[str, ...]) -> Iterator[Setting]:
    schemas = kind.model_json_schema()["properties"]
    for key, field in kind.model_fields.items():
        own, text = (*place, key), _help(kind, key)
        if own == ("settings",):
            yield Setting(own, text, is_section=True)
            for name, method in Catalogue.built_in().methods.items():
                yield Setting((*own, name), "", is_section=True)
                yield from _walk(method.Settings, (*own, name))
        elif isinstance(field.annotation, type) and issubclass(field.annotation, BaseModel):
            yield Setting(own, text, is_section=True)
            yield from _walk(field.annotation, own)
        else:
            yield Setting(own, text, field.default, _limits(schemas[key]))


def _help(kind: type[BaseModel], key: str) -> str:
    """A class that changes only a default keeps the explanation."""
    fields = (getattr(base, "model_fields", {}).get(key) for base in kind.__mro__)
    return str(next(field.description for field in fields if field and field.description))


def _limits(schema: dict[str, Any]) -> str:
    schema = schema.get("anyOf", [schema])[0]
    signs = {"minimum": "≥", "exclusiveMinimum": ">", "maximum": "≤"}
    bounds = [f"{sign}{schema[key]:.12g}" for key, sign in signs.items() if key in schema]
    return "/".join(schema.get("enum", [])) or ",".join(bounds)


def _yaml(value: Any) -> str:
    text: str = yaml.safe_dump([value], default_flow_style=True, width=10_000).strip()[1:-1]
    return value if isinstance(value, str) and "://" in value else text


def _indented(prefix: str) -> dict[str, Any]:
    return {"initial_indent": prefix, "subsequent_indent": prefix}


def _untitled(schema: Any) -> Any:
    if isinstance(schema, dict):
        return {key: _untitled(value) for key, value in schema.items() if key != "title"}
    return list(map(_untitled, schema)) if isinstance(schema, list) else schema


if __name__ == "__main__":
    for name, make in FILES.items():
        (ROOT / name).write_text(make(), encoding="utf-8")
