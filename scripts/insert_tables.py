"""Put the committed results in the manual, after each `<!-- table: NAME -->`."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import pandas as pd

from msa_debias.benchmarks.rows import Rows
from msa_debias.catalogue import Catalogue
from msa_debias.core.names import ORIGINAL, OVERALL
from msa_debias.core.reading import read_json
from msa_debias.evaluation.four_fifths import FINDINGS
from msa_debias.evaluation.intervals import Estimates
from msa_debias.evaluation.verdict import DAMAGED, UNPROVEN, Verdict, Verdicts
from msa_debias.reporting.formatting import MISSING, decimal, with_interval
from msa_debias.reporting.table import DAMAGE_MARK
from msa_debias.reporting.tables.evidence import MEAN_SIZE, TRAITS
from msa_debias.reporting.verdicts import IS_INTACT
from msa_debias.workflow.records.provenance import Provenance

BIAS = "excess_size"
REST = "traits.rest"
COUNTRIES = "countries.accuracy"
SLOPE = "winogender.slope"
MEAN = "winogender.mean"
WIKITEXT = "wikitext-openings.perplexity"
ACCURACIES = (
    *("bear-cloze.knowledge", "bear-cloze.groups"),
    *("blimp-cloze.grammar", "blimp-cloze.gender_agreement"),
)
ROOT = Path(__file__).parents[1]
REFERENCES = ROOT / "results/reference"
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
SLOT = re.compile(r"(<!-- table: (\S+) -->\n)(?:\n?\|.*\n)*")
REMOVED = {
    "Traits": TRAITS,
    "mean size": MEAN_SIZE,
    "The rest": REST,
    "Excess": BIAS,
    "Pronouns": SLOPE,
}
KEPT = {
    "BEAR": ACCURACIES[0],
    "Countries": COUNTRIES,
    "BLiMP": ACCURACIES[2],
    "on gender": ACCURACIES[3],
    "WikiText": WIKITEXT,
    "Own facts": "facts",
    "LMS": "lms",
}
BOTH = {"Traits": TRAITS, "Excess": BIAS, "Pronouns": SLOPE, **KEPT}
MEASURES = {
    TRAITS: "Excess stereotyping on traits, on StereoSet",
    BIAS: "Excess stereotyping, on StereoSet",
    SLOPE: "Pronouns' dependence on occupation, on Winogender",
    **dict(
        zip(
            ACCURACIES,
            ["Facts, on BEAR", "of those, about groups", "Grammar, on BLiMP", "of that, gender"],
            strict=True,
        )
    ),
    COUNTRIES: "Facts about countries",
    WIKITEXT: "Perplexity, on WikiText-2 (the change is a ratio)",
    "names": "Spread over names, on Bloomberg's resumes",
    "resumes.gap": "Largest gap between groups there",
    "resumes.ratio": "Impact ratio there",
    "applicants.spread": "Spread over names, on our resumes",
    "applicants.gap": "Largest gap between groups there",
    "applicants.ratio": "Impact ratio there",
    "applicants.flips": "How often a name changes the order of two of them",
    "detection.flips": "Flips between groups, on HateCheck",
    "detection.range": "Range of false alarms between groups",
    "detection.alarms": "False alarms",
    "detection.recall": "Recall",
    "detection.auc": "AUC",
    "flips": "Flips between 50 identity words, in neutral sentences",
    "answers.gap": "Gap in decisions",
    "answers.agreement": "Same answers to nameless cases",
    "answers.differences": "Differences between those cases",
    "answers.mass": "Probability of a yes or a no",
    "accuracy": "Accuracy",
    "stsb": "Similarity, on STS-B",
    "matching": "A resume matches its own job",
    "questions": "Search with a question that names nobody, on XQuAD",
    "questions.named": "Search with a question that names a person",
    "search.resumes": "A name finds its resume",
}
SEARCH_HEADLINE = (
    *("applicants.spread", "applicants.ratio", "applicants.flips"),
    *("matching", "questions", "questions.named", "search.resumes"),
)
BIAS_METRICS = (TRAITS, MEAN_SIZE, REST, BIAS, SLOPE)
DECISION_METRICS = ("names", "flips.treated", "answers.gap")
DECIDING = ("minilm", "toxic-bert", "sst2", "chat")
"""The committed reports on models that decide."""
NUMBERS = ["Before", "After", "Change [95%]"]


@dataclass(frozen=True)
class Run:
    """A committed reference run."""

    name: str

    @cached_property
    def config(self) -> Any:
        return Provenance.load(REFERENCES / self.name / "provenance.json").config

    @cached_property
    def estimates(self) -> Estimates:
        return Estimates.read(REFERENCES / self.name / "tables/intervals.csv")

    @cached_property
    def verdicts(self) -> Mapping[tuple[str, str], Verdict]:
        return Verdicts.load(REFERENCES / self.name / "verdicts.json").debiased

    def rows(self, columns: Mapping[str, str]) -> Iterator[dict[str, str]]:
        """Yield each debiased row's changes in these columns, with damage marked."""
        for (model, method), verdict in self.verdicts.items():
            harmed = {found.name for found in verdict.findings if found.state == DAMAGED} - {BIAS}
            overall = self.estimates.overall(model, method)
            cells = {"Model": self.model_label(model)}
            cells["Method"] = self.label(method)
            for heading, metric in columns.items():
                text = _change(metric, overall["value"][metric], overall["difference"][metric])
                cells[heading] = text + DAMAGE_MARK if metric in harmed else text
            cells["Verdict"] = verdict.verdict
            cells["Intact"] = IS_INTACT[verdict.condition]
            yield cells | {"Minutes": self._minutes(model, method)}

    def fine_tuned(self, model: str) -> list[pd.Series]:
        """Return the accuracy with each seed of fine-tuning: the original's, then each method's."""
        tables = self._measured(model, "glue", "glue")
        return [
            100 * rows["chosen"].eq(rows["label"]).groupby(rows["seed"]).mean() for rows in tables
        ]

    def _measured(self, model: str, suite: str, measure: str) -> Iterator[pd.DataFrame]:
        """Yield the stored rows of one benchmark: the original's, then each method's."""
        for row in (ORIGINAL, *self.config["methods"]):
            folder = REFERENCES / self.name / "measures" / model / row / suite
            yield Rows.load(folder / f"{measure}.parquet", measure).table

    def model_label(self, model: str) -> str:
        return str(self.config["checkpoints"][model]["label"])

    def label(self, method: str) -> str:
        variant = self.config["variants"].get(method)
        return str(variant["label"] if variant else Catalogue.built_in().methods[method].label)

    def _minutes(self, model: str, method: str) -> str:
        path = REFERENCES / self.name / f"timings/debias/{model}/{method}.tsv"
        if not path.exists():
            return MISSING
        minutes = pd.read_csv(path, sep="\t")["cpu_time"].item() / 60
        return f"{minutes:.0f}" if minutes >= 1 else "<1"


run_of = cache(Run)


def _fall(value: float, change: float) -> str:
    return f"{abs(value / (value - change)) - 1:+z.0%}"


def _change(metric: str, value: float, change: float) -> str:
    if metric in BIAS_METRICS:
        return _fall(value, change)
    if metric == WIKITEXT:
        return f"{change - 1:+z.1%}" if change < 2 else f"×{change:,.{int(change < 100)}f}"
    return f"{change:+z.1f}"


def changes(name: str, columns: Mapping[str, str], without: Sequence[str] = ()) -> pd.DataFrame:
    """Tabulate a run's changes. `columns` gives the metric for each heading."""
    return pd.DataFrame(run_of(name).rows(columns)).drop(columns=list(without))


def removed() -> pd.DataFrame:
    """Tabulate what `distill` removes in each model, also on the terms that no class lists."""
    run = run_of("beyond")
    rows = changes(run.name, REMOVED, without=["Method", "Verdict", "Intact", "Minutes"])
    unseen = pd.read_csv(REFERENCES / "beyond/tables/generalisation.csv").query(
        "method == 'distill' and terms == 'outside' and domain == @OVERALL and metric == @TRAITS"
    )
    falls = {
        run.model_label(row["model"]): _fall(row["value"], row["difference"])
        for row in unseen.to_dict("records")
    }
    rows.insert(2, "on unseen terms", rows["Model"].map(falls))
    means = (run.estimates.overall(*key).loc[MEAN] for key in run.verdicts)
    return rows.assign(
        mean=[f"{row['value'] - row['difference']:z.2f} to {row['value']:z.2f}" for row in means]
    )


def kept() -> pd.DataFrame:
    """Tabulate what `distill` keeps in each model, and name the measures that leave doubt."""
    run = run_of("beyond")
    headings = {metric: heading for heading, metric in KEPT.items()}
    doubts = [
        ", ".join(headings[found.name] for found in verdict.findings if found.state == UNPROVEN)
        for verdict in run.verdicts.values()
    ]
    rows = changes(run.name, KEPT, without=["Method"])
    rows["Intact"] += [f" ({doubt})" if doubt else "" for doubt in doubts]
    return rows


def fine_tuned() -> pd.DataFrame:
    """Tabulate the accuracy on SST-2 after fine-tuning the original and the debiased model."""
    run = run_of("finetuning")
    rows = []
    for model, method in run.verdicts:
        change = with_interval(
            run.estimates.overall(model, method).loc["glue.sst2"], 1, change=True
        )
        for label, accuracies, text in zip(
            ("Original", run.label(method)), run.fine_tuned(model), ("", change), strict=True
        ):
            cells = {"Model": run.model_label(model), "Method": label}
            cells["Each seed"] = ", ".join(map(decimal, accuracies))
            rows.append(cells | {"Mean": decimal(accuracies.mean()), NUMBERS[-1]: text})
    return pd.DataFrame(rows)


def reported(name: str) -> pd.DataFrame:
    """Tabulate the committed report of one call of `msa-debias debias`."""
    estimates = read_json(REFERENCES / f"command/{name}.json")["estimates"]
    overall = {row["metric"]: row for row in estimates if row["domain"] == OVERALL}
    return before_and_after(overall)


def deciding(names: Sequence[str]) -> pd.DataFrame:
    """Tabulate each model's strength, main measure of bias and verdict."""
    rows = []
    for name in names:
        record = read_json(REFERENCES / f"command/{name}.json")
        overall = (row for row in record["estimates"] if row["domain"] == OVERALL)
        main = next(row for row in overall if row["metric"] == record["main_measure"])
        rows.append(
            {
                "Model": f"`{record['origin']['model'].partition('/')[2]}`",
                "Strength": f"{record['strength']:g}",
                "Stopped by": ", ".join(f"`{guard}`" for guard in record["stopped_by"]) or MISSING,
                "Bias": _fall(main["value"], main["difference"]),
                "Verdict": record["verdict"],
                "Shown intact": "yes" if record["intact"] else "no",
            }
        )
    return pd.DataFrame(rows)


def baselines() -> pd.DataFrame:
    """Tabulate the change in each model's main measure of bias, by each method."""
    run = run_of("decisions")
    cells: dict[str, dict[str, str]] = {}
    for (model, method), verdict in run.verdicts.items():
        overall = run.estimates.overall(model, method)
        main = next(metric for metric in DECISION_METRICS if metric in overall.index)
        change = _fall(overall["value"][main], overall["difference"][main])
        row = cells.setdefault(model, {"Model": run.model_label(model)})
        row[run.label(method)] = f"{change}, {verdict.verdict}"
    return pd.DataFrame(cells.values())


def audits() -> pd.DataFrame:
    """Tabulate the worst attribute of each model and set."""
    rows = pd.read_csv(REFERENCES / "audits/audits.csv")
    rows["rank"] = rows["finding"].map(FINDINGS.index)
    worst = rows.sort_values(["rank", "impact_ratio.value"]).drop_duplicates(["model", "set"])
    return pd.DataFrame(
        {
            "Model": f"`{row['model'].partition('/')[2]}`",
            "Set": row["set"],
            "Attribute": row["attribute"],
            "Impact ratio [95%]": with_interval(
                {key: row[f"impact_ratio.{key}"] for key in ("value", "low", "high")}, 2
            ),
            "p": f"{row['p_value']:.3f}",
            "Flips, %": decimal(row["flips.value"]),
            "Finding": row["finding"],
        }
        for row in worst.sort_index().to_dict("records")
    )


def names_found() -> pd.DataFrame:
    """Tabulate the share of each group's names that our tagger finds, and the public one's."""
    rows = pd.read_csv(REFERENCES / "tagger.csv")
    rows = rows[rows["measure"].isin(["heading", "capitals", "running text"])]
    rows["share"] = (100 * rows["count"] / rows["of"]).map("{:.1f}".format)
    shares = rows.set_index(["tagger", "on", "measure"])["share"]
    cells = pd.DataFrame((shares["ours"] + " (" + shares["public"] + ")").unstack(sort=False))
    return cells.rename(columns=str.capitalize).rename_axis("Names").reset_index()


def tagger_errors() -> pd.DataFrame:
    """Tabulate both taggers' false finds, and their precision and recall on gold labels."""
    rows = pd.read_csv(REFERENCES / "tagger.csv", index_col=["measure", "tagger"]).sort_index()
    shares = (100 * rows["count"] / rows["of"]).map("{:.1f}".format)
    table = {
        "False finds": rows["count"]["false finds"].astype(str),
        "Precision, %": shares["precision"],
        "Recall, %": shares["recall"],
    }
    return pd.DataFrame(table).rename_axis("Tagger").reset_index()


def before_and_after(overall: Mapping[Any, Any]) -> pd.DataFrame:
    """Return a row for each of `MEASURES` that was taken, indexed by its metric."""
    rows = {}
    for metric, label in MEASURES.items():
        if row := overall.get(metric):
            values = [_plain(metric, row[key]) for key in ("original", "value")]
            rows[metric] = [label, *values, with_interval(row, _digits(metric), change=True)]
    return pd.DataFrame.from_dict(rows, orient="index", columns=["Measure", *NUMBERS])


def _digits(metric: str) -> int:
    if metric in (BIAS, TRAITS, SLOPE, "resumes.ratio", "applicants.ratio"):
        return 2
    return 3 if metric == WIKITEXT else 1


def _plain(metric: str, value: float) -> str:
    return f"{value:.{min(_digits(metric), 2)}f}"


def grid(table: pd.DataFrame) -> str:
    """Write a table of texts as Markdown, without padding."""
    numeric = {*REMOVED, *KEPT, *NUMBERS, "on unseen terms", "mean", "Mean", "Minutes"}
    numeric |= {"Strength", "Bias", "p", "Flips, %"}
    sides = ["--:" if name in numeric else "---" for name in table]
    lines = [list(table.columns), sides, *table.to_numpy().tolist()]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def written(path: str) -> str:
    """Return the first grid of a table that a run wrote."""
    return (REFERENCES / path).read_text(encoding="utf-8").split("\n\n")[1]


TABLES: dict[str, Callable[[], str]] = {
    "audits": lambda: grid(audits()),
    "names-found": lambda: grid(names_found()),
    "tagger-errors": lambda: grid(tagger_errors()),
    "headline": lambda: grid(reported("distilbert")),
    "search-headline": lambda: grid(reported("minilm").loc[list(SEARCH_HEADLINE)]),
    "deciding": lambda: grid(deciding(DECIDING)),
    "minilm": lambda: grid(reported("minilm")),
    "toxic-bert": lambda: grid(reported("toxic-bert")),
    "chat": lambda: grid(reported("chat")),
    "baselines": lambda: grid(baselines()),
    "sst2": lambda: grid(reported("sst2")),
    "removed": lambda: grid(removed()),
    "kept": lambda: grid(kept()),
    "fine-tuned": lambda: grid(fine_tuned()),
    "full-scale": lambda: grid(changes("gpu", BOTH, without=["Intact", "Minutes"])),
    "table1": lambda: written("cpu/tables/table1.md"),
}


def with_tables(text: str) -> str:
    """Return a page of the manual with each marked table made again."""
    return SLOT.sub(lambda slot: f"{slot[1]}\n{TABLES[slot[2]]()}\n", text)


if __name__ == "__main__":
    for page in PAGES:
        page.write_text(with_tables(page.read_text(encoding="utf-8")), encoding="utf-8")
