"""The values that the thesis prints."""

from typing import Annotated

import pandas as pd
from pydantic import BaseModel, Field

from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath
from msa_debias.core.settings import SomeNames
from msa_debias.core.validation import read_checked

PRINTED = "resources/printed.yaml"
KEYS = ["model", "method", "domain"]
SHOWN = ("lms", "sps", "icat")


class _Printed(BaseModel):
    domains: SomeNames
    values: dict[
        str, dict[str, list[Annotated[list[float | None], Field(min_length=3, max_length=3)]]]
    ]


def read_printed(path: StrPath) -> pd.DataFrame:
    """A tidy table of `resources/printed.yaml`."""
    document = read_checked(_Printed, path)
    for model, methods in document.values.items():
        for method in (name for name, own in methods.items() if len(own) != len(document.domains)):
            raise InputError(f"{path}, values.{model}.{method}: give one entry for each domain.")
    rows = [
        (model, method, domain, *values)
        for model, methods in document.values.items()
        for method, triples in methods.items()
        for domain, values in zip(document.domains, triples, strict=True)
    ]
    return pd.DataFrame(rows, columns=[*KEYS, *SHOWN])
