"""Time each stage beside its baseline, and put its row in the committed table."""

import argparse
from importlib import import_module
from pathlib import Path

import pandas as pd
from harness import Run

from msa_debias.core.csv_files import frame_to_csv
from msa_debias.core.files import write_text

TABLE = "results/reference/benchmarks.csv"
STAGES = [
    "rlace",
    "inlp",
    "score",
    "score-causal",
    "loss",
    "sentences",
    "permutation",
    "bear",
    "blimp",
    "audit",
    "tagger",
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--stages", nargs="+", choices=STAGES)
    stages = parser.parse_args().stages
    run, timings = Run(Path("results/bench")), []
    for stage in stages or STAGES:
        for timing in import_module(stage.replace("-", "_")).compare(run):
            name, baseline_s, ours_s, problem = timing
            ratio = baseline_s / ours_s
            print(f"{name}: {baseline_s:.3g} s / {ours_s:.3g} s = {ratio:.3g} ({problem})")
            timings.append(timing)
    table = pd.DataFrame(timings).drop(columns="problem")
    table["ratio"] = table["baseline_s"] / table["ours_s"]
    if stages is not None:
        table = pd.concat([pd.read_csv(TABLE), table]).drop_duplicates("stage", keep="last")
    write_text(TABLE, frame_to_csv(table.round(3)))


if __name__ == "__main__":
    main()
