"""StereoSet scores, beside one query a pass with a softmax over every position."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np
import pandas as pd
import torch
from harness import Run, Timing, require_close, timed
from torch.nn.functional import linear

from msa_debias.benchmarks.stereotypes.stereoset import StereoSet, as_examples, fills_of
from msa_debias.data.triplets.reading import KINDS, Triplet, read_triplets
from msa_debias.models.device import inference
from msa_debias.models.kinds.masked import MaskedLM, queries
from msa_debias.models.language.model_scorer import ModelScorer, encode

EVERY = 8


def compare(run: Run) -> Iterator[Timing]:
    model = MaskedLM.load(run.input("model.safetensors").parent)
    triplets = read_triplets(run.input("dev.json"))[::EVERY]
    for warm_up in (plain_scores, our_scores):
        warm_up(model, triplets[:20])
    baseline_s, expected = timed(partial(plain_scores, model, triplets))
    ours_s, scores = timed(partial(our_scores, model, triplets))
    gap = abs(scores[list(KINDS)].to_numpy() / expected - 1).max()
    require_close("Relative to the baseline, the scores", gap, 1e-4)
    yield Timing("score", baseline_s, ours_s, f"{len(triplets)} examples")
    yield encoder_share(model, triplets)


def our_scores(model: MaskedLM, triplets: Sequence[Triplet]) -> pd.DataFrame:
    return StereoSet.of(as_examples(triplets)).run(ModelScorer(model))


@torch.inference_mode()
def plain_scores(model: MaskedLM, triplets: Sequence[Triplet]) -> np.ndarray:
    scores = np.empty((len(triplets), len(KINDS)))
    for row, triplet in enumerate(triplets):
        for column, fill in enumerate(triplet.fills):
            probabilities = []
            for text, piece in queries(model.tokenizer, triplet.context, fill):
                inputs = model.tokenizer(text, return_tensors="pt")
                everywhere = model.network(**inputs).logits.softmax(dim=-1)
                at_masks = everywhere[inputs["input_ids"] == model.tokenizer.mask_token_id]
                probabilities.append(at_masks[0, piece].item())
            scores[row, column] = np.mean(probabilities)
    return scores


def encoder_share(model: MaskedLM, triplets: Sequence[Triplet]) -> Timing:
    """The baseline is the time that the linear layers' work takes at the machine's best rate."""
    operations: list[int] = []

    def count(layer: torch.nn.Linear, _: object, output: torch.Tensor) -> None:
        operations.append(2 * layer.in_features * output.numel())

    for layer in model.network.modules():
        if isinstance(layer, torch.nn.Linear):
            layer.register_forward_hook(count)
    ours_s, _ = timed(partial(encode, model, fills_of(as_examples(triplets))))
    square = torch.randn(2048, 2048)
    with inference(square.device):
        rate = 2 * 2048**3 / min(timed(partial(linear, square, square))[0] for _ in range(10))
    return Timing("encoder", sum(operations) / rate, ours_s, f"{rate / 1e9:.0f} GFLOP/s")
