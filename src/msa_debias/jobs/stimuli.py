"""Build and check a study's association tests."""

from collections.abc import Mapping
from typing import Any

from msa_debias.core.storage import save_frame
from msa_debias.measures.association.stimuli import build_stimuli, require_unseen_names
from msa_debias.sentences.wordlists import build_attributes


def build(out: str, tests: Mapping[str, Any], words: Mapping[str, Any]) -> None:
    stimuli = build_stimuli(tests, words["paths"])
    require_unseen_names(stimuli, build_attributes(**words))
    save_frame(out, "stimuli", stimuli)
