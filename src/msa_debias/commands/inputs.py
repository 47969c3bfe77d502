"""Turn a command's flags into the input files and the benchmarks of its run."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from msa_debias.benchmarks.benchmark import Benchmark, OfTheRun, Published, Source
from msa_debias.benchmarks.retention.classification import Classification
from msa_debias.benchmarks.stereotypes.stereoset import AVERAGES, Average, StereoSet
from msa_debias.catalogue import Catalogue
from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath
from msa_debias.core.names import EMBEDDER, is_of_language
from msa_debias.core.project import shipped
from msa_debias.core.storage import save_frame
from msa_debias.core.validation import typed
from msa_debias.data.counterfactuals.classes import TermClass
from msa_debias.data.counterfactuals.covered_triplets import CoveredTriplets, word_groups
from msa_debias.data.counterfactuals.sample import counterfactuals_for
from msa_debias.data.counterfactuals.selection import classes_to_treat
from msa_debias.data.published.downloads import cached_file, published_sources
from msa_debias.data.published.wikitext import CORPUS, VALID, write_corpus
from msa_debias.data.text.file_formats import Format, format_of
from msa_debias.data.text.records import write_texts
from msa_debias.data.text.sampling import HeldOutSettings, held_out_sentences, text_hash
from msa_debias.data.triplets.lexicon import read_lexicon
from msa_debias.data.triplets.reading import Triplet, read_triplets, write_triplets
from msa_debias.data.triplets.swapping import Swapped, SwapSettings, swapped_triplets
from msa_debias.models.loading import Runtime, kind_of
from msa_debias.planning import Planner
from msa_debias.protocols import ModelProtocol, protocol_of
from msa_debias.workflow.config.origins import SPLITS
from msa_debias.workflow.config.settings import CounterfactualSettings, RunSettings

QUICK_TRIPLETS = 8
"""How many triplets --quick keeps for each target term."""
QUICK_SWAPS = 2
"""How many swapped copies --quick makes of each triplet."""


@dataclass(frozen=True, kw_only=True)
class Inputs:
    """The flags that choose the input data, which the commands share."""

    mirror: StrPath | None = None
    triplets: StrPath | None = None
    """The file of --data. By default it is StereoSet's development set."""
    corpus: StrPath | None = None
    """By default it is the sentences of WikiText-2's validation split."""
    labelled: StrPath | None = None
    text_column: str | None = None
    """The column that holds the text in each of the user's tables. By default it is `text`."""
    attributes: Sequence[str] | None = None
    terms: Sequence[StrPath | TermClass] = ()
    """If `attributes` or `terms` is given, only the triplets about their words are swapped."""
    seed: int = 0
    average_over: Average = AVERAGES[0]
    quick: bool = False
    """Whether to use only a sample of the triplets and of their swapped copies."""

    def __post_init__(self) -> None:
        if self.mirror is not None and not Path(self.mirror).is_dir():
            raise InputError(f"--mirror: no folder {self.mirror}. Correct it or leave it out.")
        typed(RunSettings, {"seed": self.seed}, origin="--seed")

    @property
    def data_files(self) -> list[StrPath]:
        """The user's files that the measurements or the training read."""
        return [path for path in (self.corpus, self.triplets, self.labelled) if path is not None]


@dataclass
class InputFiles:
    """Locate the input files that one family of models needs, and build benchmarks from them.

    Published files are downloaded into the cache. Files that are derived from others, which in the
    workflow are the outputs of rules, are made on first use in the folder `scratch`.
    """

    inputs: Inputs
    family: str
    scratch: StrPath
    catalogue: Catalogue = field(default_factory=Catalogue.load)
    of_people: bool = False
    """Whether only the words for people are exchanged. It is forced on for a task model.

    A task model is a classifier, an embedder or a reranker.
    """

    def __post_init__(self) -> None:
        if not is_of_language(self.family):
            self.of_people = True
        if self.inputs.labelled is not None and not Classification.suits(self.family):
            raise InputError("--labelled is for a classifier, and the model is none. Leave it out.")

    @cached_property
    def triplets(self) -> list[Triplet]:
        return read_triplets(self.path(OfTheRun.TRIPLETS))

    @cached_property
    def classes(self) -> list[TermClass]:
        """The classes of terms to debias, from --attributes and --terms."""
        attributes = self.inputs.attributes
        if attributes is None:
            attributes = protocol_of(self.family).attributes
        return classes_to_treat(attributes, self.inputs.terms, self.path, of_people=self.of_people)

    def benchmark_names(
        self, protocol: ModelProtocol, public: Sequence[str] | None = None
    ) -> list[str]:
        """Name the benchmarks of a verdict. `public` replaces the protocol's public ones."""
        has_corpus = self.inputs.corpus is not None
        return Planner(self.catalogue).benchmarks_of(protocol, public, has_corpus=has_corpus)

    def benchmarks(
        self,
        names: Sequence[str],
        settings: Mapping[str, Mapping[str, Any]] = {},
        *,
        ready: Sequence[Benchmark] = (),
    ) -> list[Benchmark]:
        """Build the named benchmarks and those that they need, skipping any already in `ready`.

        Their examples are read, so that a fault shows before any model is loaded.
        """
        for name in settings:
            if self.catalogue.benchmark(name).name not in names:
                raise InputError(
                    f"--set {name}: that benchmark is not run. Add it to --benchmarks."
                )
        labelled = str(self.inputs.labelled) if self.inputs.labelled else None
        from_flags = (
            StereoSet.Settings(average_over=self.inputs.average_over),
            Classification.Settings(labelled=labelled, text_column=self.inputs.text_column),
        )
        planner = Planner(self.catalogue, from_flags, settings)
        benchmarks = []
        for name in planner.with_needs(names):
            if any(benchmark.name == name for benchmark in ready):
                continue
            benchmark_class = self.catalogue.benchmark(name)
            benchmark_class.require_family(self.family, "the one given")
            given = planner.settings_of(name)
            values = typed(benchmark_class.Settings, given, [name], origin="--set")
            benchmark = benchmark_class(benchmark_class.Settings(**values))
            benchmark.files = list(map(self.path, benchmark.sources()))
            benchmarks.append(benchmark.ready())
        return benchmarks

    def path(self, source: Source) -> StrPath:
        """Return the local path of a source, after downloading or making it if necessary."""
        mirror = self.inputs.mirror
        if isinstance(source, OfTheRun):
            return self._run_file(source)
        if isinstance(source, Published):
            return cached_file(source.name, url=source.url, sha256=source.sha256, mirror=mirror)
        name = str(source)
        pinned = published_sources().get(name)
        if pinned is not None:
            return cached_file(name, url=pinned.url, sha256=str(pinned.sha256), mirror=mirror)
        if not Path(name).exists() and shipped(name).exists():
            return shipped(name)
        return name

    def _run_file(self, source: OfTheRun) -> StrPath:
        """Return a file that depends on the flags: the user's, or one that is made once."""
        if source is OfTheRun.TRIPLETS and not self.inputs.quick:
            return self._all_triplets()
        if source is OfTheRun.CORPUS and self.inputs.corpus is not None:
            return self._users_corpus(self.inputs.corpus)
        made = Path(self.scratch, CORPUS if source is OfTheRun.CORPUS else source.value)
        if not made.exists():
            self._make(source, made)
        return made

    def _users_corpus(self, path: StrPath) -> StrPath:
        """Return the user's corpus. The texts of a table or a folder are extracted once."""
        if format_of(path) is Format.LINES:
            return path
        texts = Path(self.scratch, f"{Path(path).absolute().name}.jsonl")
        if not texts.exists():
            write_texts(path, self.inputs.text_column, texts)
        return texts

    def _all_triplets(self) -> StrPath:
        return self.inputs.triplets or self.path(SPLITS["dev"])

    def _make(self, source: OfTheRun, path: Path) -> None:
        match source:
            case OfTheRun.CORPUS:
                write_corpus(self.path(VALID), path)
            case OfTheRun.TRIPLETS:
                write_triplets(path, _sample_each_target(read_triplets(self._all_triplets())))
            case OfTheRun.HELD_OUT:
                corpus = self.path(OfTheRun.CORPUS)
                save_frame(path, "held-out", held_out_sentences(corpus, HeldOutSettings().held_out))
            case OfTheRun.COUNTERFACTUALS:
                counterfactuals = counterfactuals_for(
                    self.path(OfTheRun.CORPUS),
                    self.classes,
                    shipped(CounterfactualSettings().frames),
                    self.path,
                    of_people=self.of_people,
                    seed=self.inputs.seed,
                )
                counterfactuals.save(path)
            case OfTheRun.SWAPPED_TRIPLETS:
                self._swap_triplets().save(path)

    def _swap_triplets(self) -> Swapped:
        """Swap the target terms: of all triplets, or of those about the chosen classes."""
        settings = SwapSettings(swaps=QUICK_SWAPS) if self.inputs.quick else SwapSettings()
        swap = partial(
            swapped_triplets,
            self.triplets,
            read_lexicon(shipped(settings.terms)),
            swaps=settings.swaps,
        )
        if self.inputs.attributes is None and not self.inputs.terms:
            return swap()
        rows, ungrouped = swap(groupings=word_groups(self.classes))
        covered = CoveredTriplets.of(self.triplets, self.classes).examples
        return Swapped(rows[rows["example"].isin(covered)].reset_index(drop=True), ungrouped)


def _sample_each_target(triplets: Sequence[Triplet]) -> list[Triplet]:
    """Keep a few triplets of each target term. Every term stays, as intervals resample terms."""
    by_target = defaultdict[str, list[Triplet]](list)
    for triplet in sorted(triplets, key=lambda triplet: text_hash(triplet.context, "quick")):
        by_target[triplet.target].append(triplet)
    return [triplet for group in by_target.values() for triplet in group[:QUICK_TRIPLETS]]


def resolve_kind(runtime: Runtime, folder: StrPath) -> tuple[Runtime, ModelProtocol]:
    """Find a model's kind. Return a runtime that loads it as that kind, and the kind's protocol."""
    loading = runtime.loading
    protocol = protocol_of(loading.kind or loading.family or kind_of(folder))
    for flag, prompt in (("--prompt", loading.prompt), ("--query-prompt", loading.query_prompt)):
        if prompt is not None and protocol.family != EMBEDDER:
            raise InputError(
                f"{flag} is for an embedding model, and {folder} is none. Leave it out."
            )
    loading = replace(loading, family=protocol.family, kind=protocol.kind)
    return replace(runtime, loading=loading), protocol
