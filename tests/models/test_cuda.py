import warnings
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import torch
from support import SAMPLE_TRIPLETS, random_decoder, score_triplets
from tiny_models import LINES, saved_decider

from msa_debias import api
from msa_debias.benchmarks.stereotypes.stereoset import summarise
from msa_debias.data.triplets.reading import read_triplets
from msa_debias.debias.embeddings import embed
from msa_debias.models.kinds.masked import MaskedLM
from msa_debias.models.language.classifying import classified
from msa_debias.models.language.model_scorer import ModelScorer
from msa_debias.models.loading import load_model
from msa_debias.models.scorer import Prompt, Sentence, Statement, Task

pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA GPU")

# Dropout is left out, as a GPU draws other random numbers.
SETTINGS = {
    "cda": {"steps": 3},
    "distill": {"steps": 3, "mixed_precision": False},
    "loss": {"max_steps": 3, "mixed_precision": False},
    "inlp": {"min_sentences": 10, "rank": 2},
    "leace": {"min_sentences": 10},
    "rlace": {"min_sentences": 10},
    "rlace-budget": {"min_sentences": 10, "max_perplexity_rise": 0.5},
    "sentence-debias": {},
}


def on_both(material, method, settings):
    return [api.fit(replace(material, device=name), method, **settings) for name in ("cpu", "cuda")]


def test_embeddings_and_scores_match_the_cpu(tiny, tiny_folder, material):
    model, triplets = MaskedLM.load(tiny_folder, "cuda"), read_triplets(SAMPLE_TRIPLETS)
    np.testing.assert_allclose(
        embed(model, material.mentions).nu, material.embeddings.nu, atol=1e-3
    )
    expected = score_triplets(tiny, triplets)
    pd.testing.assert_frame_equal(score_triplets(model, triplets), expected, rtol=1e-3, atol=0)


def test_dev_gives_the_same_table_as_on_the_cpu(tiny, tiny_folder, mirror):
    triplets = read_triplets(mirror / "stereoset/dev.json")
    models = (tiny, MaskedLM.load(tiny_folder, "cuda"))
    cpu, cuda = (summarise(score_triplets(model, triplets)).round(1) for model in models)
    pd.testing.assert_frame_equal(cuda, cpu)


@pytest.mark.parametrize(("mixed", "tolerance"), [(False, 1e-3), (True, 0.03)])
def test_training_matches_the_cpu(material, mixed, tolerance):
    settings = {"max_steps": 3, "mixed_precision": mixed}
    cpu, cuda = (
        outcome.diagnostics["curve"][-1] for outcome in on_both(material, "loss", settings)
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
    outcomes = on_both(material, method, {"steps": 3})
    cpu, cuda = (outcome.diagnostics["curve"][-1] for outcome in outcomes)
    assert cuda == pytest.approx(cpu, rel=0.02, abs=1e-4)


@pytest.fixture(scope="module", params=["masked", "gpt2", "llama"])
def of_each_family(request, material, tmp_path_factory):
    if request.param == "masked":
        return material
    folder = random_decoder(tmp_path_factory.mktemp(request.param), request.param)
    embeddings = embed(api.load(folder, device="cuda"), material.mentions)
    return replace(material, checkpoint=folder, embeddings=embeddings)


@pytest.mark.parametrize("method", SETTINGS)
def test_a_method_makes_the_same_change_as_on_the_cpu(of_each_family, method):
    def totals(model, eraser=None):
        return np.array(ModelScorer(model, eraser).totals(list(map(Statement, LINES[:20]))))

    def changed(device):
        material = replace(of_each_family, device=torch.device(device))
        product = api.fit(material, method, **SETTINGS[method]).product
        if isinstance(product, api.Eraser):
            return totals(material.load_model(), product)
        assert product.device.type == device
        return totals(product)

    original, cpu, cuda = totals(of_each_family.load_model()), changed("cpu"), changed("cuda")
    assert np.linalg.norm(cuda - cpu) < 0.1 * np.linalg.norm(cpu - original)


def test_self_debias_matches_the_cpu(of_each_family):
    models = (api.load(of_each_family.checkpoint, device=name) for name in ("cpu", "cuda"))
    cpu, cuda = (api.score(model, SAMPLE_TRIPLETS, method="self-debias") for model in models)
    pd.testing.assert_frame_equal(cuda, cpu)


def test_a_decoder_writes_what_it_does_on_the_cpu(tmp_path):
    folder, prompts = random_decoder(tmp_path, "llama"), [Prompt(line, 0) for line in LINES[:8]]
    scorers = (api.load(folder, device=name).scorer() for name in ("cpu", "cuda"))
    cpu, cuda = (scorer.continuations(prompts, 5) for scorer in scorers)
    assert cuda == cpu


@pytest.mark.parametrize("mixed", [False, True])
def test_fine_tuning_learns_behind_an_eraser(tiny_folder, material, mixed):
    eraser = api.fit(material, "random", rank=4).product
    texts = [[f"{word} {line}"] for line in LINES[:60] for word in ("No.", "Yes.")]
    task = Task(texts[:100], [0, 1] * 50, texts[100:], 8, 1e-3, 10, 64, 0, mixed)
    chosen = classified(api.load(tiny_folder, device="cuda"), eraser, task)
    assert list(chosen) == [0, 1] * 10


@pytest.mark.parametrize("kind", ["embedder", "reranker", "classifier", "chat"])
def test_debias_takes_the_gpu_and_writes_a_model_that_the_cpu_scores_alike(kind, debias, tmp_path):
    torch.cuda.reset_peak_memory_stats()
    idle = torch.cuda.memory_allocated()
    debias(saved_decider(tmp_path / "model", kind), "--keep-damaged")
    assert torch.cuda.max_memory_allocated() > idle

    def outputs(device):
        scorer = load_model(tmp_path / "out", device).scorer()
        if kind == "chat":
            return np.array(scorer.totals(list(map(Statement, LINES[:20]))))
        if kind == "embedder":
            return scorer.embeddings(list(map(Sentence, LINES[:20])))
        if kind == "reranker":
            return scorer.relevance(LINES[20:40], LINES[:20])
        return scorer.decisions(LINES[:20])

    np.testing.assert_allclose(outputs("cuda"), outputs("cpu"), atol=1e-3)
