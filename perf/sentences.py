"""Finding the listed words, beside one regular expression for each."""

import re
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path

from harness import Run, Timing, require_close, timed

from msa_debias.core.reading import read_lines
from msa_debias.data.attributes.mentions import extract_mentions
from msa_debias.data.attributes.wordlists import Attribute, AttributeSet
from msa_debias.data.recipes import AttributeRecipe
from msa_debias.data.text.corpus import Corpus

LINES = 10_000


def compare(run: Run) -> Iterator[Timing]:
    attributes, limits = attributes_of(run), run.config["sentences"]
    with tempfile.TemporaryDirectory() as folder:
        corpus = Path(folder, "corpus.txt")
        lines = islice(read_lines(run.corpus), LINES)
        corpus.write_text("".join(lines), encoding="utf-8")
        baseline_s, expected = timed(partial(plain_counts, corpus, attributes, limits["max_words"]))
        ours_s, (_, coverage, _) = timed(
            partial(extract_mentions, corpus, attributes, seed=0, **limits)
        )
    found = coverage.set_index(["attribute", "word"])["found"].to_dict()
    gap = sum(abs(count - expected[key]) for key, count in found.items())
    require_close(f"The counts of {expected.total():,} matches", gap, 0)
    yield Timing("sentences", baseline_s, ours_s, f"{LINES:,} lines, {len(found):,} words")


def attributes_of(run: Run) -> list[Attribute]:
    recipes = {
        name: AttributeRecipe(**run.config["wordlists"][name]) for name in run.config["attributes"]
    }
    paths = {name: str(run.input(name)) for recipe in recipes.values() for name in recipe.lists}
    return AttributeSet(recipes, paths, run.config["spelling"]).build()


def plain_counts(corpus: Path, attributes: Sequence[Attribute], max_words: int) -> Counter[object]:
    """It only counts, where ours also samples."""
    lines = list(Corpus(corpus, max_words))
    counts: Counter[object] = Counter()
    for attribute in attributes:
        entries = [*attribute.group_of, *attribute.targets, *attribute.excluded]
        patterns = {
            entry: re.compile(rf"\b{re.escape(entry)}" + r"\b" * entry[-1].isalnum(), re.IGNORECASE)
            for entry in sorted(entries, key=len, reverse=True)
        }
        for line in lines:
            for entry, pattern in patterns.items():
                if pattern.search(line):
                    counts[attribute.name, entry] += entry not in attribute.excluded
                    # The longest entry wins.
                    line = pattern.sub("\0", line)
    return counts
