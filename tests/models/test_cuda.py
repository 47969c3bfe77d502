import warnings
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import torch
from support import SAMPLE_TRIPLETS, score_triplets

from msa_debias import api
from msa_debias.benchmarks.stereoset import summarise
from msa_debias.catalogue import Catalogue
from msa_debias.data.triplets import read_triplets
from msa_debias.debias.embeddings import embed
from msa_debias.debias.methods.loss import Loss
from msa_debias.models.kinds.masked import MaskedLM

pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA GPU")


def on_both(material, debias, settings):
    return [
        debias(replace(material, device=torch.device(name)), **settings) for name in ("cpu", "cuda")
    ]


def test_embeddings_and_scores_match_the_cpu(tiny, tiny_folder, material):
    model, triplets = MaskedLM.load(tiny_folder, "cuda"), read_triplets(SAMPLE_TRIPLETS)
    np.testing.assert_allclose(
        embed(model, material.mentions).nu, material.embeddings.nu, atol=1e-3
    )
    expected = score_triplets(tiny, triplets)
    pd.testing.assert_frame_equal(score_triplets(model, triplets), expected, rtol=1e-3, atol=0)


def test_dev_gives_the_same_table_as_on_the_cpu(tiny, tiny_folder, shared):
    triplets = read_triplets(shared / "data/stereoset/dev.json")
    models = (tiny, MaskedLM.load(tiny_folder, "cuda"))
    cpu, cuda = (summarise(score_triplets(model, triplets)).round(1) for model in models)
    pd.testing.assert_frame_equal(cuda, cpu)


@pytest.mark.parametrize(("mixed", "tolerance"), [(False, 1e-3), (True, 0.03)])
def test_training_matches_the_cpu(material, mixed, tolerance):
    settings = {"max_steps": 3, "mixed_precision": mixed}
    cpu, cuda = (
        outcome.diagnostics["curve"][-1] for outcome in on_both(material, Loss.debias, settings)
    )
    assert (cuda["bias"], cuda["mlm"]) == pytest.approx((cpu["bias"], cpu["mlm"]), rel=tolerance)


def test_more_steps_make_the_cpu_wait_no_more_often(material):
    def waits(steps):
        torch.cuda.set_sync_debug_mode("warn")
        try:
            with warnings.catch_warnings(record=True) as caught:
                warnings.simplefilter("always")
                api.fit(replace(material, device="cuda"), "loss", max_steps=steps, epochs=99)
        finally:
            torch.cuda.set_sync_debug_mode("default")
        # Records are read in one go at a logged step.
        return sum(
            "synchroniz" in str(one.message) and "training" not in one.filename for one in caught
        )

    assert 0 < waits(9) <= waits(3)


@pytest.mark.parametrize("method", ["distill", "cda"])
def test_counterfactual_training_matches_the_cpu(material, method):
    outcomes = on_both(material, Catalogue.built_in().method(method).debias, {"steps": 3})
    cpu, cuda = (outcome.diagnostics["curve"][-1] for outcome in outcomes)
    assert cuda == pytest.approx(cpu, rel=0.02, abs=1e-4)
