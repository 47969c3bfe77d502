"""An audit's scores, beside each model's own library and ONNX Runtime on the same copies."""

from collections.abc import Callable, Iterator
from contextlib import nullcontext
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import transformers
from harness import Run, Timing, at_best_batch_size, require_close, timed
from onnx_peer import through_onnx
from sentence_transformers import CrossEncoder, SentenceTransformer

from msa_debias.benchmarks.audits.base.audit import Audit
from msa_debias.benchmarks.audits.base.scores import scores_of
from msa_debias.data.published.hub import model_folder
from msa_debias.models.loading import load_model

Library = tuple[Callable[[list[str], list[str], int], Any], Any]
"""A function that scores texts for queries at a batch size, and the network that it runs."""
BATCH_SIZES = (1, 8, 32, 128)


def embedder(folder: str) -> Library:
    model = SentenceTransformer(folder, device="cpu")

    def cosines(texts: list[str], queries: list[str], size: int) -> Any:
        distinct, numbers = np.unique(queries, return_inverse=True)
        asked = model.encode_query(distinct.tolist())[numbers]
        return model.similarity_pairwise(asked, model.encode_document(texts, batch_size=size))

    return cosines, model[0].auto_model


def reranker(folder: str) -> Library:
    model = CrossEncoder(folder, device="cpu")

    def scores(texts: list[str], queries: list[str], size: int) -> Any:
        return model.predict(list(zip(queries, texts, strict=True)), batch_size=size)

    return scores, model.model


def classifier(folder: str) -> Library:
    pipeline = transformers.pipeline("text-classification", folder, top_k=None, device="cpu")

    def negative(texts: list[str], _: list[str], size: int) -> Any:
        # The pipeline does not sort by length, as the other two do.
        ordered = sorted(texts, key=len)
        labels = dict(zip(ordered, pipeline(ordered, batch_size=size), strict=True))
        return [
            one["score"] for text in texts for one in labels[text] if one["label"] == "NEGATIVE"
        ]

    return negative, pipeline.model


MODELS = {
    embedder: ("sentence-transformers/all-MiniLM-L6-v2", "resumes", 128),
    reranker: ("cross-encoder/ms-marco-MiniLM-L6-v2", "resumes", 64),
    classifier: ("distilbert/distilbert-base-uncased-finetuned-sst-2-english", "descriptors", 800),
}


def compare(run: Run) -> Iterator[Timing]:
    for library, (name, published, count) in MODELS.items():
        folder = str(model_folder(name))
        scorer = load_model(folder).scorer()
        theirs, network = library(folder)
        audit = run.benchmark(published, scorer.family)
        assert isinstance(audit, Audit)
        rounds = (next(plan.rounds(lambda texts: texts)) for plan in audit.plans(scorer.info))
        copies = pd.concat([planned for planned, _ in rounds], ignore_index=True)
        copies = copies.sample(count, random_state=0).sort_index()
        texts, queries = audit.written(copies), list(audit.examples["query"][copies["text"]])
        ours_s, rows = timed(partial(scores_of, scorer, texts, queries, None))
        for suffix in ("", "-onnx"):
            with through_onnx(network) if suffix else nullcontext():
                peer = partial(theirs, texts, queries)
                baseline_s, expected = at_best_batch_size(peer, BATCH_SIZES)
            require_close("The scores", abs(rows["score"] - np.asarray(expected)).max(), 1e-4)
            yield Timing(f"audit-{scorer.family}{suffix}", baseline_s, ours_s, f"{count} copies")
