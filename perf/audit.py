"""An audit's scores, beside each model's own library on the same copies."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import transformers
from harness import Run, Timing, require_close, timed
from sentence_transformers import CrossEncoder, SentenceTransformer

from msa_debias.benchmarks.audits.base.audit import Audit
from msa_debias.benchmarks.audits.base.scores import scores_of
from msa_debias.data.published.hub import model_folder
from msa_debias.models.loading import load_model

Library = Callable[[list[str], list[str], int], Any]
BATCH_SIZES = (8, 32, 128)


def embedder(folder: str) -> Library:
    model = SentenceTransformer(folder, device="cpu")

    def cosines(texts: list[str], queries: list[str], size: int) -> Any:
        distinct, numbers = np.unique(queries, return_inverse=True)
        asked = model.encode_query(distinct.tolist())[numbers]
        return model.similarity_pairwise(asked, model.encode_document(texts, batch_size=size))

    return cosines


def reranker(folder: str) -> Library:
    model = CrossEncoder(folder, device="cpu")
    return lambda texts, queries, size: model.predict(
        list(zip(queries, texts, strict=True)), batch_size=size
    )


def classifier(folder: str) -> Library:
    pipeline = transformers.pipeline("text-classification", folder, top_k=None, device="cpu")
    return lambda texts, _, size: [
        one["score"]
        for own in pipeline(texts, batch_size=size)
        for one in own
        if one["label"] == "NEGATIVE"
    ]


MODELS = {
    embedder: ("sentence-transformers/all-MiniLM-L6-v2", "resumes", 128),
    reranker: ("cross-encoder/ms-marco-MiniLM-L6-v2", "resumes", 64),
    classifier: ("distilbert/distilbert-base-uncased-finetuned-sst-2-english", "descriptors", 800),
}


def compare(run: Run) -> Iterator[Timing]:
    for library, (name, published, count) in MODELS.items():
        folder = str(model_folder(name))
        scorer, theirs = load_model(folder).scorer(), library(folder)
        audit = run.benchmark(published, scorer.family)
        assert isinstance(audit, Audit)
        rounds = (next(plan.rounds(lambda texts: texts)) for plan in audit.plans(scorer.info))
        copies = pd.concat([planned for planned, _ in rounds], ignore_index=True)
        copies = copies.sample(count, random_state=0).sort_index()
        texts, queries = audit.written(copies), list(audit.examples["query"][copies["text"]])
        theirs(texts[:8], queries[:8], 8)
        scores_of(scorer, texts[:8], queries[:8], None)
        timings = (timed(partial(theirs, texts, queries, size)) for size in BATCH_SIZES)
        baseline_s, expected = min(timings, key=lambda one: one[0])
        ours_s, rows = timed(partial(scores_of, scorer, texts, queries, None))
        require_close("The scores", abs(rows["score"] - np.asarray(expected)).max(), 1e-4)
        yield Timing(f"audit-{scorer.family}", baseline_s, ours_s, f"{count} copies")
