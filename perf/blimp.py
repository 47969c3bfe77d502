"""BLiMP on a causal model beside lm-eval, and on a masked one beside minicons."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from harness import Run, Timing, at_best_batch_size, require_close, timed
from lm_eval.api.instance import Instance
from lm_eval.models.huggingface import HFLM
from minicons import scorer

from msa_debias.models.language.model_scorer import ModelScorer


def compare(run: Run) -> Iterator[Timing]:
    yield beside_lm_eval(run)
    agree_with_minicons(run)


def beside_lm_eval(run: Run) -> Timing:
    model, blimp = run.model("distilgpt2"), run.benchmark("blimp", pairs=20)
    texts = blimp.examples[["good", "bad"]].to_numpy().flatten()
    requests = [Instance("loglikelihood", {}, ("", text), 0) for text in texts]
    peer = HFLM(model.network.name_or_path, device="cpu", dtype="float32")

    def theirs(batch_size: int) -> np.ndarray:
        peer.batch_size_per_gpu = batch_size
        return np.array([total for total, _ in peer.loglikelihood(requests, disable_tqdm=True)])

    baseline_s, totals = at_best_batch_size(theirs)
    ours_s, rows = timed(partial(blimp.run, ModelScorer(model)))
    require_close("lm-eval's margins", abs(rows["margin"] - totals[::2] + totals[1::2]).max(), 1e-3)
    return Timing("blimp", baseline_s, ours_s, f"{len(rows)} pairs")


def agree_with_minicons(run: Run) -> None:
    model, blimp = run.model("bert-tiny"), run.benchmark("blimp", pairs=5)
    peer = scorer.MaskedLMScorer(model.network.name_or_path, "cpu")
    # It calls a name that Transformers 5 dropped.
    peer.tokenizer.batch_encode_plus = peer.tokenizer
    options = {"reduction": lambda each: each.sum().item(), "PLL_metric": "within_word_l2r"}
    good, bad = (
        np.array(peer.sequence_score(list(blimp.examples[kind]), **options))
        for kind in ("good", "bad")
    )
    margins = blimp.run(ModelScorer(model))["margin"]
    require_close("minicons's margins", abs(margins - good + bad).max(), 1e-3)
