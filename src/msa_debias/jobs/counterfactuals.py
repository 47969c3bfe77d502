"""Sample the corpus for the methods that exchange terms."""

from collections.abc import Mapping
from typing import Any

from msa_debias.sentences.classes import build_class
from msa_debias.sentences.counterfactuals import sample_counterfactuals
from msa_debias.sentences.frames import Frames


def sample(corpus: str, frames: str, out: str, classes: Mapping[str, Any], seed: str) -> None:
    built = [build_class(name, recipe, classes["paths"]) for name, recipe in classes["recipes"]]
    patterns = Frames.read(frames, built)
    sample_counterfactuals(corpus, built, patterns, seed=int(seed), **classes["limits"]).save(out)
