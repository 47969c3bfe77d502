"""The keys of the config, from which config.yaml and docs/settings.md are generated.

The order of the fields is the order in those files. Inherited fields come first, beginning with
those of the last base class.
"""

from typing import Annotated, Any

from pydantic import AfterValidator, Field, SerializeAsAny

from msa_debias.benchmarks.capability.facts import Facts
from msa_debias.benchmarks.stereotypes.association.benchmark import Encodings
from msa_debias.benchmarks.stereotypes.seat import Seat
from msa_debias.benchmarks.stereotypes.stereoset import StereoSet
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
    hint,
)
from msa_debias.data.attributes.mentions import SentenceSettings
from msa_debias.data.attributes.studies import AssociationTest, Study
from msa_debias.data.counterfactuals.sample import SampleSettings
from msa_debias.data.recipes import (
    AttributeRecipe,
    ClassRecipe,
    PinnedFile,
    Sha256,
    Words,
)
from msa_debias.data.text.sampling import HeldOutSettings
from msa_debias.data.triplets.swapping import SwapSettings
from msa_debias.evaluation.strength import Strength
from msa_debias.evaluation.verdict import ToleranceSettings
from msa_debias.workflow.config.entries import Checkpoint, CheckpointRow, Variant

Seed = Annotated[int, Field(ge=0, le=2**32 - 1)]
Seeds = Annotated[
    list[Seed], Field(min_length=1), DISTINCT, hint("Give a list of different numbers, or null.")
]


def _refuse_reference(name: str) -> str:
    if name == "reference":
        raise ValueError("results/reference is kept for committed runs")
    return name


def _section() -> Any:
    """Declare a group of settings that takes its defaults if the config leaves it out."""
    return Field(default_factory=dict)


class CounterfactualSettings(SampleSettings):
    classes: SomeNames | None = None
    """The keys of `term_classes` to treat. null takes those that stand for `attributes`."""
    frames: Text = "resources/counterfactuals/frames.yaml"
    """The file of sentence templates that distill trains on."""


class EvidenceSettings(Seat.Settings, Facts.Settings, HeldOutSettings, SwapSettings):
    judges: Names | None = None
    """The benchmarks from outside. null runs the verdict's, given published data or a `mirror`."""
    mark_damage: bool = False
    """Whether Tables 1 and 2 mark damaged rows. They then need all of the evidence."""
    judge_tolerance: dict[str, NotNegative] = {}
    """Tolerances that add a guard or change one, as in {countries.accuracy: 1.8}."""
    literature_models: Names | None = None
    """The models that also get SEAT and CrowS-Pairs. null is all of them, and [] none."""
    control_shares: Annotated[list[Share], Field(min_length=1)] = [0.25, 0.5, 0.75, 0.9, 0.97]
    """The ranks of the random erasers in the grey band, as shares of the model's width."""
    control_draws: Count = 4
    """The number of random erasers at each rank."""
    tolerance: ToleranceSettings = _section()
    """A clear loss beyond one of these is damage."""


class IntersectionalSettings(BaseSettings):
    studies: SomeNames = ["race-gender", "age-gender", "hispanic-gender"]
    """The studies to run, as keys of `studies`."""
    seeds: Seeds | None = None
    """A list of seeds repeats the sampling and the training. null takes the run's `seeds`."""
    encodings: Encodings = ["wordpiece"]
    """How texts are encoded. `characters` is Tan & Celis's way, for their printed values."""
    beta: NotNegative | None = None
    """The weight of Method 3's extra loss term. null takes alpha."""
    threshold: Annotated[float, Field(gt=0, le=1)] = 0.01
    """A p-value below this is marked as significant."""
    min_per_word: CountOrZero = 20
    """A word with fewer sentences than this borrows some from words of its kind."""
    omit: list[Text] = ["marquis", "evil", "friend", "gentle", "honest", "ugly"]
    """These words are left out of every study's lists, because the tests use them."""


class _Run(BaseSettings):
    name: Annotated[Name, AfterValidator(_refuse_reference)] = "thesis"
    """The run's name. Its output goes to `results/<name>/`."""
    note: str | None = ""
    """A text that is printed under every table."""
    seed: Seed = 0
    """The seed that chooses the sentences, their order and the masks."""
    seeds: Seeds | None = None
    """A list of seeds repeats every method, which gives a mean and a spread."""
    seeds_on: SomeNames | None = None
    """The models that are repeated for each seed. null repeats all of them."""
    expects_gpu: bool = True
    """Whether to ask a cluster for GPUs, warn if there is none, and stop if one is unusable."""
    gres: Annotated[str, Field(pattern="^gpu(:|$)"), hint("Give it as in gpu:a100:1.")] | None = (
        None
    )
    """What a GPU job asks of a Slurm that takes only --gres, such as gpu:1."""
    gpus_per_model: Count = 1
    """The number of GPUs over which Accelerate lays one model's layers."""
    dtype: Dtype = "float32"
    """The type of the weights. bfloat16 halves their memory, and scores stay in float32."""
    threads: Count = 8
    """The threads of a job that trains or scores. A small model runs faster as jobs of one."""
    tokens_per_batch: Count | None = None
    """The size of a batch in scoring and embedding. Lower it if the GPU runs out of memory."""
    checkpoint_seconds: NotNegative = 120
    """How often training saves its state, to resume after a kill."""
    models: SomeNames = ["bert", "distilbert", "albert"]
    """The models to debias: keys of `checkpoints`, folders, or hub names with any @revision."""
    methods: Names = ["loss", "inlp", "rlace"]
    """The rows to make: methods, `variants`, or a study's such as race-gender-method3."""
    attributes: SomeNames = ["gender", "race", "religion"]
    """What every method treats, as keys of `wordlists`. Erasers take them in this order."""
    only_on: dict[str, SomeNames] = {}
    """The models to which a method is limited, as in {cda: [distilbert]}."""
    strength: dict[str, Strength] = {}
    """Multiplies a method's change, as in {distill: 0.8}. Of a list, the guards choose one."""
    variants: dict[Name, SerializeAsAny[Variant]] = {}
    """Further rows, each of which has a `method`, some changed `settings` and a `label`."""
    rows: dict[Name, CheckpointRow] = {}
    """Checkpoints from elsewhere, each given as in `checkpoints` and with its original `model`."""
    plugins: Names = []
    """The Python files or modules that hold your own methods and benchmarks."""
    benchmarks: Names | None = None
    """Further benchmarks for the `evidence` target. null runs all those of `plugins`."""
    corpus: Text = (
        "https://data.statmt.org/news-commentary/v15/training-monolingual/news-commentary-v15.en.gz"
    )
    """The text to train on: `news-commentary-v11`, `wikitext2-valid`, a URL or a path, also .gz."""
    corpus_sha256: Sha256 | None = None
    """The corpus's checksum. None is published for v15, so copy that of a provenance.json."""
    mirror: str | None = None
    """A folder to read in place of the network."""
    triplets: Text = "dev"
    """The test examples: StereoSet's `dev`, `test`, `dev-tuning` or `dev-reporting`, or a file."""
    protocol: QueryProtocol = EXACT
    """How queries are built. Tables with printed values use `published` whatever is set."""


class RunSettings(StereoSet.Settings, _Run):
    """All that has a default, which is the thesis at full scale."""

    sentences: SentenceSettings = _section()
    """These limit what is sampled from the corpus for `attributes`."""
    counterfactuals: CounterfactualSettings = _section()
    """These are for distill, cda and sentence-debias, which exchange the terms of classes."""
    settings: dict[str, dict[str, Any]] = {}
    """Each method and benchmark has its own. A list in place of a method's value is a sweep."""
    evidence: EvidenceSettings = _section()
    """These are for the `evidence` target."""
    intersectional: IntersectionalSettings = _section()
    """These are for the `intersectional` target, whose methods train with `settings.loss`."""


class Config(RunSettings):
    """With the catalogues, whose entries are data."""

    checkpoints: dict[Name, Checkpoint] = {}
    """The models, each with a hub `repository`, `revision` and `sha256`, or with a `folder`."""
    sources: dict[str, PinnedFile] = {}
    """The addresses and checksums of published files, as in resources/sources.yaml."""
    wordlists: dict[Text, AttributeRecipe] = {}
    """The attributes and identities, as the files in resources/wordlists/ explain them."""
    spelling: dict[Text, Text] = {}
    """Corrections to the spelling of published word lists."""
    kinds: dict[str, Words] = {}
    """Sets of words that can lend one another sentences."""
    term_classes: dict[Text, ClassRecipe] = {}
    """The classes of terms, as resources/counterfactuals/classes.yaml explains them."""
    studies: dict[Name, Study] = {}
    """The intersectional studies, as resources/studies.yaml explains them."""
    association_tests: dict[Name, AssociationTest] = {}
    """The tests of those studies, as resources/studies.yaml explains them."""
