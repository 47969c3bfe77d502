"""Run a study's association tests on one row."""

from collections.abc import Sequence

from msa_debias.core.storage import load_frame, save_frame
from msa_debias.jobs.runtime import Runtime
from msa_debias.jobs.scorers import scorer_of
from msa_debias.measures.association.encoding import associations


def associate(
    model: str, stimuli: str, out: str, encodings: Sequence[str], runtime: Runtime
) -> None:
    scorer = scorer_of(runtime.load_model(model))
    save_frame(out, "associations", associations(scorer, load_frame(stimuli, "stimuli"), encodings))
