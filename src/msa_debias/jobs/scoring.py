"""Score one row on StereoSet."""

from msa_debias.core.files import StrPath
from msa_debias.core.storage import save_frame
from msa_debias.jobs.plugins import Described
from msa_debias.jobs.runtime import Runtime
from msa_debias.jobs.scorers import scorer_of
from msa_debias.measures.stereoset import StereoSet


def score(
    model: StrPath,
    triplets: StrPath,
    scores: StrPath,
    runtime: Runtime,
    eraser: StrPath | None = None,
    wrapper: Described | None = None,
    states: StrPath | None = None,
) -> None:
    benchmark = StereoSet(files=[triplets]).ready()
    scorer = scorer_of(runtime.load_model(model), eraser=eraser, wrapper=wrapper, states=states)
    save_frame(scores, "scores", benchmark.run(scorer))
