"""Score one row on StereoSet."""

from functools import partial
from pathlib import Path

from msa_debias.core.files import StrPath
from msa_debias.core.names import PUBLISHED, QueryProtocol
from msa_debias.core.storage import save_frame
from msa_debias.jobs.plugins import Described
from msa_debias.jobs.runtime import Runtime
from msa_debias.jobs.scorers import scorer_of
from msa_debias.measures.stereoset import StereoSet


def score(
    model: StrPath,
    triplets: StrPath,
    scores: StrPath,
    published: StrPath,
    protocol: QueryProtocol,
    runtime: Runtime,
    eraser: StrPath | None = None,
    wrapper: Described | None = None,
    states: StrPath | None = None,
) -> None:
    """`published` is for comparison with printed values. The protocols share most queries."""
    benchmark = StereoSet(files=[triplets]).ready()
    scorer = partial(scorer_of, runtime.load_model(model), eraser=eraser, wrapper=wrapper, memo={})
    rows = benchmark.run(scorer(protocol=protocol, states=states))
    save_frame(scores, "scores", rows)
    if protocol != PUBLISHED:
        beside = states and Path(states).with_stem(f"{Path(states).stem}+{PUBLISHED}")
        rows = benchmark.run(scorer(protocol=PUBLISHED, states=beside))
    save_frame(published, "scores", rows)
