"""The two columns that name the model and the method in most tables."""

import pandas as pd

from msa_debias.reporting.builder import text
from msa_debias.reporting.results import Design

NAME_FIELDS = (text("Model", "model_label"), text("Method", "method_label"))


def with_labels(tidy: pd.DataFrame, design: Design) -> pd.DataFrame:
    """Add the columns that `NAME_FIELDS` show to tidy rows of models and methods."""
    return tidy.assign(
        model_label=[design.model_labels[model] for model in tidy["model"]],
        method_label=[design.method_labels[method] for method in tidy["method"]],
    )
