import inspect
from unittest.mock import Mock

import numpy as np
import pandas as pd
import pytest
import torch
from support import hidden_states

from msa_debias.core.errors import InputError
from msa_debias.models.language.model_scorer import ModelScorer
from msa_debias.models.scorer import (
    Contrast,
    Fill,
    Guide,
    Scorer,
    Sentence,
    Token,
    Wrapper,
    mean_probabilities,
    token_counts,
)
from msa_debias.models.states import StateFiles

FILLS = [Fill("The BLANK was late.", "nurse"), Fill("Ask BLANK.", "Keisha")]


def test_a_fills_total_is_the_sum_over_its_pieces_from_left_to_right(tiny):
    def log_p(text, piece):
        inputs = tiny.tokenizer(text, return_tensors="pt")
        logits = tiny.network(**inputs).logits[inputs["input_ids"] == tiny.tokenizer.mask_token_id]
        return logits.log_softmax(-1)[0, tiny.tokenizer.vocab[piece]].item()

    expected = [
        log_p("The [MASK] was late.", "nurse"),
        log_p("Ask [MASK].", "kei") + log_p("Ask kei[MASK].", "##sha"),
    ]
    np.testing.assert_allclose(Wrapper(ModelScorer(tiny)).totals(FILLS), expected, atol=1e-4)


def test_embeddings_are_the_last_layers(tiny):
    last, scorer = hidden_states(tiny, "Ask Keisha.")[-1], Wrapper(ModelScorer(tiny))
    np.testing.assert_allclose(
        scorer.embeddings([Sentence("Ask Keisha.")]), [last.mean(0)], atol=1e-5
    )
    tokens = [Token("Ask Keisha."), Token("Ask Keisha.", (4, 10))]
    np.testing.assert_allclose(scorer.embeddings(tokens), last[[0, 2]], atol=1e-5)


def test_a_request_with_nothing_to_predict_has_no_rows(tiny):
    scorer = ModelScorer(tiny)
    assert scorer.log_probabilities([]).empty
    assert scorer.log_probabilities([Contrast("It is.", "It is so.", leads=True)]).empty
    assert scorer.embeddings([]).shape == (0, 128)


@pytest.mark.parametrize("requests", [[FILLS[0], Sentence("So.")], ["So."], [Token("So.")]])
def test_requests_of_a_wrong_type_are_refused(tiny, requests):
    with pytest.raises(InputError, match="one of these types: Contrast, Fill, Sentence"):
        ModelScorer(tiny).log_probabilities(requests)


def test_stored_states_are_reused_call_by_call_and_only_for_the_same_requests(tiny, tmp_path):
    def run(calls, *, writing):
        scorer = ModelScorer(tiny, store=StateFiles(tmp_path / "s.safetensors", writing=writing))
        passes = []
        embedding = tiny.network.get_input_embeddings()
        with embedding.register_forward_hook(lambda *_: passes.append(None)), torch.no_grad():
            return pd.concat(map(scorer.log_probabilities, calls)), len(passes)

    first, second = FILLS[:1], FILLS[1:]
    written, _ = run([first, second], writing=True)
    again, passes = run([first, second], writing=False)
    assert (again.equals(written), passes) == (True, 0)
    other, passes = run([first, first, second], writing=False)
    assert passes == 2
    assert list(other["log_p"]) == list(written["log_p"].iloc[[0, 0, 1, 2]])


@pytest.mark.parametrize("name", [name for name in vars(Scorer) if not name.startswith("_")])
def test_a_wrapper_that_overrides_nothing_hands_on_every_member(name):
    member, answer = getattr(Scorer, name), np.arange(3)
    inner = type("Inner", (Scorer,), {name: answer})()
    if isinstance(member, property):
        assert getattr(Wrapper(Wrapper(inner)), name) is answer
        return
    arguments = list(inspect.signature(member).parameters)[1:]
    setattr(inner, name, mock := Mock(return_value=answer))
    assert getattr(Wrapper(Wrapper(inner)), name)(*arguments) is answer
    mock.assert_called_once_with(*arguments)


def test_a_wrappers_log_probabilities_change_all_that_follows_from_them(tiny):
    class Halving(Wrapper):
        def log_probabilities(self, requests):
            return self.inner.log_probabilities(requests).assign(log_p=np.log(0.5))

    guide = Guide(["So: "], lambda plain, _: plain)
    for scorer in (Wrapper(Halving(tiny.scorer())), Halving(tiny.scorer()).guided(guide)):
        np.testing.assert_allclose(scorer.totals(FILLS), np.log([0.5, 0.25]))
        np.testing.assert_allclose(mean_probabilities(scorer, FILLS), [0.5, 0.5])


def test_token_counts_leave_out_the_special_tokens(tiny):
    assert token_counts(tiny.scorer(), ["nurse", "Keisha"]) == [1, 2]
