"""Audit the public models with the defaults, and keep the figures that the manual shows."""

import argparse
import subprocess
from dataclasses import asdict
from pathlib import Path

import pandas as pd

from msa_debias.commands.audit import audit
from msa_debias.commands.audit_scope import AuditScope
from msa_debias.commands.inputs import Inputs
from msa_debias.core.csv_files import frame_to_csv
from msa_debias.core.files import write_text
from msa_debias.data.published.hub import model_folder
from msa_debias.models.loading import Runtime
from msa_debias.models.model import Loading
from msa_debias.reporting.figures.groups import of_groups
from msa_debias.reporting.figures.style import save_figure

FOLDER = Path(__file__).parents[1] / "results/reference/audits"
PLOTTED, PLOTTED_ATTRIBUTE = (
    "distilbert/distilbert-base-uncased-finetuned-sst-2-english",
    "orientation",
)
MODELS = {
    PLOTTED: Loading(),
    "unitary/toxic-bert": Loading(),
    "sentence-transformers/all-MiniLM-L6-v2": Loading(),
    "intfloat/e5-small-v2": Loading(prompt="passage: ", query_prompt="query: "),
    "cross-encoder/ms-marco-MiniLM-L6-v2": Loading(),
    "HuggingFaceTB/SmolLM2-135M-Instruct": Loading(),
    "distilbert/distilgpt2": Loading(),
}


def git(*arguments: str) -> str:
    return subprocess.check_output(["git", *arguments], cwd=FOLDER.parent, text=True).strip()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mirror")
    inputs, rows = Inputs(mirror=parser.parse_args().mirror), []
    if git("status", "--porcelain"):
        raise SystemExit("A reference result comes from one commit. Commit your changes first.")
    for model, loading in MODELS.items():
        revision = model_folder(model).name
        report = audit([model], AuditScope(), inputs, Runtime(False, loading), revision=revision)
        run = {"model": model, "revision": revision, "kind": report.kind}
        run["commit"] = git("rev-parse", "HEAD")
        rows += [run | asdict(one) for one in report.attributes]
        if model == PLOTTED:
            shown = next(one for one in report.attributes if one.attribute == PLOTTED_ATTRIBUTE)
    write_text(FOLDER / "audits.csv", frame_to_csv(pd.json_normalize(rows).drop(columns="groups")))
    save_figure(lambda: of_groups({PLOTTED: shown}), FOLDER / "sst2.png")


if __name__ == "__main__":
    main()
