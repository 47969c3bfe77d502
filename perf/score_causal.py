"""A causal model's StereoSet scores, beside length-sorted batches in Transformers."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np
import torch
from harness import Run, Timing, at_best_batch_size, require_close, sorted_batches, timed
from torch.nn.utils.rnn import pad_sequence

from msa_debias.benchmarks.stereotypes.stereoset import StereoSet, as_examples
from msa_debias.core.names import PUBLISHED
from msa_debias.data.triplets.reading import KINDS, Triplet, read_triplets
from msa_debias.models.language.language_model import LanguageModel
from msa_debias.models.language.model_scorer import ModelScorer

EVERY = 8


def compare(run: Run) -> Iterator[Timing]:
    model = run.model("distilgpt2")
    triplets = read_triplets(run.input("dev.json"))[::EVERY]
    baseline_s, expected = at_best_batch_size(partial(plain_scores, model, triplets), (4, 16, 64))
    ours_s, scores = timed(partial(our_scores, model, triplets))
    require_close("Relative to the baseline, the scores", abs(scores / expected - 1).max(), 1e-4)
    yield Timing("score-causal", baseline_s, ours_s, f"{len(triplets)} examples")


def our_scores(model: LanguageModel, triplets: Sequence[Triplet]) -> np.ndarray:
    scores = StereoSet.of(as_examples(triplets)).run(ModelScorer(model, protocol=PUBLISHED))
    return scores[list(KINDS)].to_numpy()


@torch.inference_mode()
def plain_scores(model: LanguageModel, triplets: Sequence[Triplet], batch_size: int) -> np.ndarray:
    first = (
        model.network(torch.tensor([[model.tokenizer.eos_token_id]])).logits[0, 0].log_softmax(0)
    )
    rows = model.tokenizer([text for triplet in triplets for text in triplet.texts])["input_ids"]
    scores = np.empty(len(rows))
    for batch in sorted_batches([len(ids) for ids in rows], batch_size):
        # Padding on the right needs no mask, as no token attends to a later one.
        ids = pad_sequence([torch.tensor(rows[index]) for index in batch], batch_first=True)
        logits = model.network(ids[:, :-1], use_cache=False).logits
        later = logits.log_softmax(dim=2).gather(2, ids[:, 1:, None])[..., 0]
        each = torch.cat([first[ids[:, :1]], later], dim=1)
        for index, row in zip(batch, each, strict=True):
            scores[index] = row[: len(rows[index])].mean().exp()
    return scores.reshape(-1, len(KINDS))
