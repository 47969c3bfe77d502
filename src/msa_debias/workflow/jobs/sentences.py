"""The jobs that sample sentences from the corpus, or rewrite a benchmark's texts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from msa_debias.benchmarks.stereotypes.association.stimuli import (
    build_stimuli,
    require_unseen_names,
)
from msa_debias.core.csv_files import frame_to_csv
from msa_debias.core.files import write_text
from msa_debias.core.storage import save_frame
from msa_debias.data.attributes.mentions import extract_mentions
from msa_debias.data.attributes.studies import AssociationTest
from msa_debias.data.attributes.substitution import Substitution
from msa_debias.data.attributes.wordlists import AttributeSet, listed_words
from msa_debias.data.counterfactuals.classes import build_class
from msa_debias.data.counterfactuals.sample import SampleSettings, counterfactuals_for
from msa_debias.data.published.wikitext import write_corpus
from msa_debias.data.recipes import ClassRecipe, Words
from msa_debias.data.splits import write_half
from msa_debias.data.text.sampling import held_out_sentences
from msa_debias.data.triplets.lexicon import read_lexicon
from msa_debias.data.triplets.reading import read_triplets
from msa_debias.data.triplets.swapping import swapped_triplets


@dataclass(frozen=True)
class SentenceBorrowing:
    """Sets of similar words. One with under `min_per_word` sentences borrows from its set."""

    kinds: Sequence[Words]
    min_per_word: int


@dataclass(frozen=True)
class SampleRecipe:
    """The classes whose terms one counterfactual sample exchanges, and that sample's limits."""

    recipes: Mapping[str, ClassRecipe]
    paths: Mapping[str, str]
    limits: SampleSettings
    of_people: bool
    """Whether only the words for people are exchanged, and not jobs, languages or places."""


def wikitext_corpus(articles: str, out: str) -> None:
    """Turn WikiText's articles into a corpus."""
    write_corpus(articles, out)


def half_of_dev(dev: str, out: str, half: str) -> None:
    """Write the tuning or the reporting split of StereoSet's dev set."""
    write_half(out, read_triplets(dev), half)


def sentences(
    corpus: str,
    mentions: str,
    coverage: str,
    attributes: AttributeSet,
    limits: Mapping[str, int],
    seed: int | str,
    lending: SentenceBorrowing | None = None,
) -> None:
    """Sample the sentences that mention the attributes' words, and count them for each word."""
    substitution = None
    if lending is not None:
        kinds = [listed_words(kind, attributes.paths) for kind in lending.kinds]
        substitution = Substitution(kinds, lending.min_per_word)
    found = extract_mentions(
        corpus, attributes.build(), seed=int(seed), substitution=substitution, **limits
    )
    save_frame(mentions, "mentions", found.mentions, found.sampling)
    write_text(coverage, frame_to_csv(found.coverage))


def counterfactuals(
    corpus: str, templates: str, out: str, treatment: SampleRecipe, seed: str
) -> None:
    """Sample the texts whose terms the counterfactual methods exchange."""
    classes = [
        build_class(name, recipe, treatment.paths) for name, recipe in treatment.recipes.items()
    ]
    locate = treatment.paths.__getitem__
    counterfactuals_for(
        corpus,
        classes,
        templates,
        locate,
        of_people=treatment.of_people,
        seed=int(seed),
        limits=treatment.limits,
    ).save(out)


def held_out(corpus: str, out: str, count: int) -> None:
    """Save the held-out sentences, on which perplexity is measured."""
    save_frame(out, "held-out", held_out_sentences(corpus, count))


def swapped(triplets: str, terms: str, out: str, swaps: int, attributes: AttributeSet) -> None:
    """Save copies of the triplets in which the target is swapped for other terms."""
    examples = read_triplets(triplets)
    lexicon = read_lexicon(terms)
    groupings = [attribute.group_of for attribute in attributes.build()]
    swapped_triplets(examples, lexicon, swaps=swaps, groupings=groupings).save(out)


def stimuli(out: str, tests: Mapping[str, AssociationTest], attributes: AttributeSet) -> None:
    """Build the texts of a study's association tests, and refuse names that training uses."""
    built = build_stimuli(tests, attributes.paths)
    require_unseen_names(built, attributes.build())
    save_frame(out, "stimuli", built)
