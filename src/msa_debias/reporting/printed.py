"""Read the scores that the thesis reports in its Tables 1 and 2."""

from typing import Annotated

import pandas as pd
from pydantic import BaseModel, Field

from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath
from msa_debias.core.settings import SomeNames
from msa_debias.core.validation import read_checked

PRINTED = "resources/printed.yaml"
KEYS = ["model", "method", "domain"]
THESIS_METRICS = ("lms", "sps", "icat")


class _Printed(BaseModel):
    domains: SomeNames
    values: dict[
        str, dict[str, list[Annotated[list[float | None], Field(min_length=3, max_length=3)]]]
    ]


def read_printed(path: StrPath) -> pd.DataFrame:
    """Read `resources/printed.yaml` into one row for each model, method and domain."""
    document = read_checked(_Printed, path)
    for model, methods in document.values.items():
        for method, triples in methods.items():
            if len(triples) != len(document.domains):
                place = f"{path}, values.{model}.{method}"
                raise InputError(f"{place}: give one entry for each domain.")
    rows = [
        (model, method, domain, *values)
        for model, methods in document.values.items()
        for method, triples in methods.items()
        for domain, values in zip(document.domains, triples, strict=True)
    ]
    return pd.DataFrame(rows, columns=[*KEYS, *THESIS_METRICS])
