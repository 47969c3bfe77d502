"""Score one row on StereoSet."""

from functools import partial
from pathlib import Path

from msa_debias.core.files import StrPath
from msa_debias.core.names import CAUSAL, PUBLISHED, QueryProtocol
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
    """`published` is for comparison with printed values. A masked model's protocols share most
    queries. A causal model's share none and the thesis prints none, so there it has no rows.
    """
    benchmark = StereoSet(files=[triplets]).ready()
    loaded = runtime.load_model(model)
    scorer = partial(scorer_of, loaded, eraser=eraser, wrapper=wrapper, memo={})
    rows = benchmark.run(scorer(protocol=protocol, states=states))
    save_frame(scores, "scores", rows)
    if protocol != PUBLISHED and loaded.FAMILY == CAUSAL:
        rows = rows[:0]
    elif protocol != PUBLISHED:
        beside = states and Path(states).with_stem(f"{Path(states).stem}+{PUBLISHED}")
        rows = benchmark.run(scorer(protocol=PUBLISHED, states=beside))
    save_frame(published, "scores", rows)
