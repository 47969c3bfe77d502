"""The config's keys. Inherited fields come before a class's own, those of its last base first."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field

from msa_debias.core.names import EXACT, Dtype, QueryProtocol
from msa_debias.core.settings import (
    DISTINCT,
    BaseSettings,
    Count,
    CountOrZero,
    Name,
    Names,
    NotNegative,
    Share,
    SomeNames,
    Text,
    cure,
)
from msa_debias.evidence.goals import GoalSettings
from msa_debias.evidence.verdict import ToleranceSettings
from msa_debias.measures.facts import Facts
from msa_debias.measures.seat import Seat
from msa_debias.measures.stereoset import StereoSet
from msa_debias.measures.swapping import SwapSettings
from msa_debias.plan import entries
from msa_debias.sentences.counterfactuals import SampleSettings
from msa_debias.sentences.extract import SentenceSettings
from msa_debias.sentences.held_out import HeldOutSettings

Seed = Annotated[int, Field(ge=0, le=2**32 - 1)]
Seeds = Annotated[
    list[Seed], Field(min_length=1), DISTINCT, cure("Give a list of different numbers, or null.")
]


def _not_reference(name: str) -> str:
    if name == "reference":
        raise ValueError("results/reference is kept for committed runs")
    return name


def _section() -> Any:
    return Field(default_factory=dict)


class CounterfactualSettings(SampleSettings):
    classes: SomeNames | None = None
    """Keys of `term_classes`. null is those that stand for `attributes`."""
    frames: Text = "resources/counterfactuals/frames.yaml"
    """Sentence frames for distill."""


class EvidenceSettings(Seat.Settings, Facts.Settings, HeldOutSettings, SwapSettings):
    judges: Names | None = None
    """Benchmarks from outside. null is the verdict's three, with published data or a `mirror`."""
    mark_damage: bool = False
    """Mark damaged rows in Tables 1 and 2, which then need all of the evidence."""
    judge_tolerance: dict[str, NotNegative] = {}
    """In place of a benchmark's own, as in {bear-cloze.groups: 3}."""
    literature_models: Names | None = None
    """Those that also get SEAT and CrowS-Pairs. null is all, and [] none."""
    control_shares: Annotated[list[Share], Field(min_length=1)] = [0.25, 0.5, 0.75, 0.9, 0.97]
    """Of the width, for the band of random erasers."""
    control_draws: Count = 4
    """At each rank."""
    tolerance: ToleranceSettings = _section()
    """A clear loss beyond these is damage."""
    goals: GoalSettings = _section()
    """For the `goals` table."""


class IntersectionalSettings(BaseSettings):
    studies: SomeNames = ["race-gender", "age-gender", "hispanic-gender"]
    """Keys of `studies`."""
    seeds: Seeds | None = None
    """A list repeats the sampling and training. null is as `seeds`."""
    encodings: Annotated[
        list[Literal["wordpiece", "characters"]], Field(min_length=1), DISTINCT
    ] = ["wordpiece"]
    """`characters` is Tan & Celis's, for comparison with printed values."""
    beta: NotNegative | None = None
    """The weight of Method 3's extra term. null is alpha."""
    threshold: Annotated[float, Field(gt=0, le=1)] = 0.01
    """Smaller p-values are bold."""
    min_per_word: CountOrZero = 20
    """A rarer word borrows sentences from words of its kind."""
    omit: list[Text] = ["marquis", "evil", "friend", "gentle", "honest", "ugly"]
    """Left out of every study's lists, because the tests use them."""


class _Run(BaseSettings):
    name: Annotated[Name, AfterValidator(_not_reference)] = "thesis"
    """Output goes to `results/<name>/`."""
    note: str | None = ""
    """Printed under every table."""
    seed: Seed = 0
    """Chooses the sentences, their order and the MLM masks."""
    seeds: Seeds | None = None
    """A list repeats every method, for a mean and a spread."""
    seeds_on: SomeNames | None = None
    """Limits the repeats to some of the models. null is all."""
    expects_gpu: bool = True
    """Warn at the start if there is none, and stop if torch cannot use the one that there is."""
    gres: Annotated[str, Field(pattern="^gpu(:|$)"), cure("Give it as in gpu:a100:1.")] | None = (
        None
    )
    """For a Slurm that takes only --gres: what a GPU job asks for, such as gpu:1."""
    gpus_per_model: Count = 1
    """With more, Accelerate lays a model's layers over them."""
    dtype: Dtype = "float32"
    """Of the weights. bfloat16 halves their memory; scores are still summed in float32."""
    threads: Count = 8
    """For each heavy job. A small model runs faster as parallel jobs of one."""
    tokens_per_batch: Count | None = None
    """For scoring and embedding. Lower it if the GPU runs out of memory."""
    checkpoint_seconds: NotNegative = 120
    """How often training saves its state, to resume after a kill."""
    models: SomeNames = ["bert", "distilbert", "albert"]
    """Keys of `checkpoints`."""
    methods: Names = ["loss", "inlp", "rlace"]
    """Methods, `variants`, or a study's methods such as race-gender-method3."""
    attributes: SomeNames = ["gender", "race", "religion"]
    """Keys of `wordlists`. Every method treats them, and erasers in this order."""
    raw_projectors: Names = ["bert", "distilbert", "albert", "bert-tiny"]
    """Models whose inlp, rlace and random move the states' mean, as in the thesis."""
    only_on: dict[str, SomeNames] = {}
    """Limits a method to some of the models, as in {cda: [distilbert]}."""
    variants: dict[Name, entries.Variant] = {}
    """Further rows: each a `method` with some `settings` changed, and a `label`."""
    rows: dict[Name, entries.LocatedRow] = {}
    """Checkpoints from elsewhere: each as in `checkpoints`, with its original `model`."""
    plugins: Names = []
    """Python files or modules with methods and benchmarks of your own."""
    benchmarks: Names | None = None
    """Further ones for the `evidence` target. null is all those of `plugins`."""
    corpus: Text = (
        "https://data.statmt.org/news-commentary/v15/training-monolingual/news-commentary-v15.en.gz"
    )
    """`wikitext2-valid`, or a URL or path: UTF-8, a sentence a line, gzipped if it ends in .gz."""
    corpus_sha256: entries.Sha256 | None = None
    """None is published for v15. To pin it, copy the one in a run's provenance.json."""
    mirror: str | None = None
    """A folder to read in place of the network."""
    triplets: Text = "dev"
    """StereoSet's `dev` or `test`, a half of dev (`dev-tuning`, `dev-reporting`), or your file."""
    protocol: QueryProtocol = EXACT
    """How queries are built. Tables with printed values use `published` whatever is set."""


class RunSettings(StereoSet.Settings, _Run):
    """All that has a default, which is the thesis at full scale."""

    sentences: SentenceSettings = _section()
    """What is sampled from the corpus for `attributes`."""
    counterfactuals: CounterfactualSettings = _section()
    """For distill, cda and sentence-debias, which exchange the terms of classes."""
    settings: dict[str, dict[str, Any]] = {}
    """Of each method and further benchmark. A list in place of a method's value is a sweep."""
    evidence: EvidenceSettings = _section()
    """For the `evidence` target."""
    intersectional: IntersectionalSettings = _section()
    """For the `intersectional` target, whose methods train with `settings.loss`."""


class Config(RunSettings):
    """With the catalogues, whose entries are data."""

    checkpoints: dict[Name, entries.LocatedCheckpoint] = {}
    """Models: a hub `repository` with its `revision` and the weights' `sha256`, or a `folder`."""
    sources: dict[str, entries.Source] = {}
    """Published files: see resources/sources.yaml."""
    wordlists: dict[Text, entries.Wordlists] = {}
    """Attributes and identities: see resources/wordlists/."""
    spelling: dict[Text, Text] = {}
    """Corrections to published word lists."""
    kinds: dict[str, entries.Words] = {}
    """Words that can lend one another sentences."""
    term_classes: dict[Text, entries.TermClass] = {}
    """See resources/counterfactuals/classes.yaml."""
    studies: dict[Name, entries.Study] = {}
    """See resources/studies.yaml."""
    association_tests: dict[Name, entries.WholeTest] = {}
    """Likewise."""
