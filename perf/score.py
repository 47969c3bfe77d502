"""StereoSet scores, beside length-sorted batches of the distinct queries in Transformers."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np
import pandas as pd
import torch
from harness import RUNS, Run, Timing, at_best_batch_size, require_close, sorted_batches, timed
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
    baseline_s, expected = at_best_batch_size(partial(plain_scores, model, triplets))
    ours_s, scores = timed(partial(our_scores, model, triplets))
    gap = abs(scores[list(KINDS)].to_numpy() / expected - 1).max()
    require_close("Relative to the baseline, the scores", gap, 1e-4)
    yield Timing("score", baseline_s, ours_s, f"{len(triplets)} examples")
    yield encoder_share(model, triplets)


def our_scores(model: MaskedLM, triplets: Sequence[Triplet]) -> pd.DataFrame:
    return StereoSet.of(as_examples(triplets)).run(ModelScorer(model))


@torch.inference_mode()
def plain_scores(model: MaskedLM, triplets: Sequence[Triplet], batch_size: int) -> np.ndarray:
    tokenizer = model.tokenizer
    asked = [list(queries(tokenizer, one.context, fill)) for one in triplets for fill in one.fills]
    texts = list({text for steps in asked for text, _ in steps})
    probabilities: dict[str, torch.Tensor] = {}
    for batch in sorted_batches([len(ids) for ids in tokenizer(texts)["input_ids"]], batch_size):
        inputs = tokenizer([texts[index] for index in batch], padding=True, return_tensors="pt")
        first_masks = (inputs["input_ids"] == tokenizer.mask_token_id).int().argmax(dim=1)
        logits = model.network(**inputs).logits[range(len(batch)), first_masks]
        probabilities |= dict(
            zip((texts[index] for index in batch), logits.softmax(dim=1), strict=True)
        )
    scores = [np.mean([probabilities[text][piece] for text, piece in steps]) for steps in asked]
    return np.reshape(scores, (-1, len(KINDS)))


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
        rate = 2 * 2048**3 / min(timed(partial(linear, square, square), 1)[0] for _ in range(10))
    return Timing("encoder", sum(operations) / RUNS / rate, ours_s, f"{rate / 1e9:.0f} GFLOP/s")
