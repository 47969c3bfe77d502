"""Peak memory on small models, beside the formula that docs/guide.md extrapolates with."""

import re
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from msa_debias import api
from msa_debias.core.csv_files import frame_to_csv
from msa_debias.core.files import write_text
from msa_debias.core.names import Dtype
from msa_debias.core.reading import read_yaml

DEMO = Path("resources/demo")
MODELS = ["distilgpt2", "smollm2"]


class Job(NamedTuple):
    dtype: Dtype
    bytes_per_weight: int
    method: str | None = None
    settings: dict[str, Any] = {}


JOBS = {
    "scoring": Job("float32", 4),
    "scoring, bfloat16": Job("bfloat16", 2),
    "LoRA": Job("float32", 4, "distill", {"steps": 2, "lora_rank": 8}),
    # The weights, their teacher, a gradient and its logged sum, and AdamW's two moments.
    "full training": Job("float32", 24, "loss", {"max_steps": 2, "batch_size": 4}),
}


def gigabytes(key: str) -> float:
    """Linux's count for this process."""
    (kibibytes,) = re.findall(rf"{key}:\s+(\d+)", Path("/proc/self/status").read_text())
    return int(kibibytes) * 1024 / 1e9


def measure(checkpoint: dict[str, str], job: Job) -> dict[str, float]:
    """From the moment when the model is loaded, as a change of dtype first reads it whole."""
    # Its imports and first uses are no part of a model's cost.
    api.score(api.load("google/bert_uncased_L-2_H-128_A-2"), DEMO / "triplets.json")
    idle = gigabytes("VmRSS")
    model = api.load(checkpoint["repository"], revision=checkpoint["revision"], dtype=job.dtype)
    weights = model.network.num_parameters()
    words = {name: api.read_wordlist(DEMO / f"wordlists/{name}.txt") for name in ("female", "male")}
    gender = api.attribute("gender", groups=words, targets=["doctor", "nurse"])
    material = api.prepare(model, DEMO / "corpus.txt", [gender], max_per_word=1, max_per_group=1)
    Path("/proc/self/clear_refs").write_text("5")
    if job.method is None:
        api.score(model, DEMO / "triplets.json")
    else:
        del model
        api.fit(material, job.method, **job.settings)
    formula, peak = job.bytes_per_weight * weights / 1e9, gigabytes("VmHWM") - idle
    return {
        "millions": weights / 1e6,
        "formula_gb": formula,
        "peak_gb": peak,
        "rest_gb": peak - formula,
    }


def main() -> None:
    checkpoints, rows = read_yaml("config.yaml")["checkpoints"], []
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        for model in MODELS:
            for name, job in JOBS.items():
                rows.append(
                    {
                        "model": model,
                        "job": name,
                        **pool.submit(measure, checkpoints[model], job).result(),
                    }
                )
                print(rows[-1], flush=True)
    write_text("results/reference/memory.csv", frame_to_csv(pd.DataFrame(rows).round(2)))


if __name__ == "__main__":
    main()
