"""GLUE (Wang et al. 2019): how well a model does after fine-tuning, as bias-bench does it."""

import csv
import io
from collections.abc import Sequence
from typing import Annotated, Literal

import numpy as np
import pandas as pd
from pydantic import Field

from msa_debias.benchmarks.benchmark import Benchmark, Metric, Source, Summary
from msa_debias.core.files import StrPath
from msa_debias.core.names import OVERALL
from msa_debias.core.progress import progress
from msa_debias.core.reading import read_lines, read_text
from msa_debias.core.settings import DISTINCT, BaseSettings, Count, Positive
from msa_debias.models.scorer import Scorer, Task
from msa_debias.resampling.bootstrap import Resampled, resampled_mean

FILES = {
    "sst2": ("SST-2/train.tsv", "SST-2/dev.tsv"),
    "mrpc": ("MRPC/msr_paraphrase_train.txt", "MRPC/dev_ids.tsv"),
    "rte": ("RTE/train.tsv", "RTE/dev.tsv"),
}
_COLUMNS = {
    # The label comes first, and then the one or two texts.
    "sst2": ("label", "sentence"),
    "mrpc": ("Quality", "#1 String", "#2 String"),
    "rte": ("label", "sentence1", "sentence2"),
}


class _Training(BaseSettings):
    epochs: Positive = 3
    """The number of epochs of fine-tuning."""
    learning_rate: Positive = 2e-5
    """AdamW's peak rate, which falls linearly to 0."""
    batch_size: Count = 32
    """The number of examples in a step."""
    max_tokens: Count = 128
    """An example is cut to so many tokens."""
    mixed_precision: bool = False
    """Whether to multiply in bfloat16 where that is faster, which bias-bench does not."""


class Glue(Benchmark):
    name = "glue"
    label = "GLUE"
    metrics = {
        "mean": Metric("GLUE", "percent"),
        "sst2": Metric("SST-2 accuracy", "percent"),
        "mrpc": Metric("MRPC F1", "percent"),
        "rte": Metric("RTE accuracy", "percent"),
    }
    unit = "example"
    about = "use after fine-tuning, on SST-2, MRPC and RTE"
    cost = "a GPU job; minutes for 4,000 rows of one task, one epoch and one seed"

    class Settings(_Training):
        tasks: Annotated[list[Literal["sst2", "mrpc", "rte"]], Field(min_length=1), DISTINCT] = [
            "sst2",
            "mrpc",
            "rte",
        ]
        """The tasks to fine-tune on."""
        seeds: Count = 3
        """How often each task is fine-tuned."""
        rows: Count | None = None
        """The size of a fixed sample to train on. null is all rows."""

    settings: Settings

    def sources(self) -> Sequence[Source]:
        return [f"glue/{name}" for task in self.settings.tasks for name in FILES[task]]

    def read(self) -> pd.DataFrame:
        parts = []
        for task, first, second in zip(
            self.settings.tasks, self.files[::2], self.files[1::2], strict=True
        ):
            for split, rows in zip(
                ("train", "dev"), _read_splits(task, first, second), strict=True
            ):
                label, *texts = _COLUMNS[task]
                labels = rows[label].isin(["1", "not_entailment"]).astype(int)
                columns = {
                    "task": task,
                    "split": split,
                    "label": labels,
                    "texts": rows[texts].to_numpy().tolist(),
                }
                parts.append(pd.DataFrame(columns))
        return pd.concat(parts, ignore_index=True)

    def run(self, scorer: Scorer) -> pd.DataFrame:
        """Fine-tune for each task and seed, and return the label `chosen` for each dev example."""
        parts = []
        for task, rows in self.examples.groupby("task", sort=False):
            train, dev = (rows[rows["split"] == split] for split in ("train", "dev"))
            train = train.sample(min(self.settings.rows or len(train), len(train)), random_state=0)
            data = (list(train["texts"]), list(train["label"]), list(dev["texts"]))
            names = {"task": task, "example": range(len(dev)), "label": list(dev["label"])}
            for seed in progress(range(self.settings.seeds), f"Fine-tuning on {task}", "seeds"):
                chosen = scorer.classified(Task(*data, seed=seed, **self.settings.part(_Training)))
                parts.append(pd.DataFrame({**names, "seed": seed, "chosen": chosen}))
        return pd.concat(parts, ignore_index=True)

    def summarise(self, rows: pd.DataFrame) -> Summary:
        scores = {
            str(task): _mean_over_seeds(task_rows, stream=list(FILES).index(str(task)))
            for task, task_rows in rows.groupby("task", sort=False)
        }
        values = np.mean([score.values for score in scores.values()], axis=0)
        repeats = np.mean([score.repeats for score in scores.values()], axis=0)
        units = sum(score.units for score in scores.values())
        yield (OVERALL, "mean"), Resampled(values, units, repeats)
        for task, score in scores.items():
            yield (OVERALL, task), score


def _mean_over_seeds(rows: pd.DataFrame, *, stream: int) -> Resampled:
    """Return one task's mean score over the seeds of fine-tuning.

    Three seeds are too few to resample, so their spread enters the interval through `repeats`.
    """
    scores = [_score(seed_rows, stream) for _, seed_rows in rows.groupby("seed")]
    values = np.array([score.values for score in scores])
    outcomes = _score(rows, stream).outcomes
    return Resampled(values.mean(axis=0), scores[0].units, repeats=values[:, 0], outcomes=outcomes)


def _score(rows: pd.DataFrame, stream: int) -> Resampled:
    """Return the F1 score for MRPC, and the accuracy for any other task."""

    def mean(values: pd.Series) -> Resampled:
        return resampled_mean(values, rows["example"], pooled=True, stream=stream)

    if rows["task"].iloc[0] != "mrpc":
        return mean(100.0 * (rows["chosen"] == rows["label"]))
    true_positives = mean(rows["chosen"] * rows["label"])
    chosen_plus_actual = mean(rows["chosen"] + rows["label"])
    return true_positives.with_values(200 * true_positives.values / chosen_plus_actual.values)


def _read_splits(task: str, first: StrPath, second: StrPath) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Read a task's train and dev split. MRPC's second file only lists the dev split's pairs."""

    def table(path: StrPath) -> pd.DataFrame:
        text = io.StringIO(read_text(path))
        return pd.read_csv(text, sep="\t", quoting=csv.QUOTE_NONE, dtype=str, na_filter=False)

    if task != "mrpc":
        return table(first), table(second)
    pairs, listed = table(first), {line.strip() for line in read_lines(second)}
    is_dev = (pairs["#1 ID"] + "\t" + pairs["#2 ID"]).isin(listed)
    return pairs[~is_dev], pairs[is_dev]
