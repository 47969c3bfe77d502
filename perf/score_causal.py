"""A causal model's StereoSet scores, beside one sentence a pass with a softmax everywhere."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np
import torch
from harness import Run, Timing, require_close, timed

from msa_debias.benchmarks.stereotypes.stereoset import StereoSet, as_examples
from msa_debias.core.names import PUBLISHED
from msa_debias.data.triplets.reading import KINDS, Triplet, read_triplets
from msa_debias.models.language.language_model import LanguageModel
from msa_debias.models.language.model_scorer import ModelScorer

EVERY = 8


def compare(run: Run) -> Iterator[Timing]:
    model = run.model("distilgpt2")
    triplets = read_triplets(run.input("dev.json"))[::EVERY]
    for warm_up in (plain_scores, our_scores):
        warm_up(model, triplets[:20])
    baseline_s, expected = timed(partial(plain_scores, model, triplets))
    ours_s, scores = timed(partial(our_scores, model, triplets))
    require_close("Relative to the baseline, the scores", abs(scores / expected - 1).max(), 1e-4)
    yield Timing("score-causal", baseline_s, ours_s, f"{len(triplets)} examples")


def our_scores(model: LanguageModel, triplets: Sequence[Triplet]) -> np.ndarray:
    scores = StereoSet.of(as_examples(triplets)).run(ModelScorer(model, protocol=PUBLISHED))
    return scores[list(KINDS)].to_numpy()


@torch.inference_mode()
def plain_scores(model: LanguageModel, triplets: Sequence[Triplet]) -> np.ndarray:
    def predicted(ids: list[int]) -> torch.Tensor:
        return torch.softmax(model.network(torch.tensor([ids])).logits[0], dim=-1)

    first, scores = predicted([model.tokenizer.eos_token_id])[0], []
    for text in (text for triplet in triplets for text in triplet.texts):
        ids = model.tokenizer.encode(text)
        later = predicted(ids)
        each = [first[ids[0]], *(later[at, piece] for at, piece in enumerate(ids[1:]))]
        scores.append(np.exp(np.log([one.item() for one in each]).mean()))
    return np.reshape(scores, (-1, len(KINDS)))
