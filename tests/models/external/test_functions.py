"""A user's function: what it gets, what it may return, and which of its scores are kept."""

import os
import sqlite3
import threading
import time
from contextlib import closing
from functools import partial
from types import SimpleNamespace
from urllib.error import HTTPError

import numpy as np
import pytest
import requests
import torch

from msa_debias.commands.kept_scores import keeping_scores
from msa_debias.core.errors import InputError
from msa_debias.models.external import waiting
from msa_debias.models.external.fingerprints import function_fingerprint
from msa_debias.models.function_scorer import FunctionScorer

TEXTS = [str(number) for number in range(300)]


def scored(function, texts=TEXTS, file=None, then=None):
    scorer = FunctionScorer(function)
    with keeping_scores([scorer], file):
        scores = scorer.relevance([""] * len(texts), texts)
        if then:
            raise then
    return scores.tolist()


def interrupted(function, texts=TEXTS):
    with pytest.raises(KeyboardInterrupt, match=f"Stopped. {len(texts)} scores are kept"):
        scored(function, texts, then=KeyboardInterrupt)


def adding(offset):
    def score(texts):
        return [int(text) + offset for text in texts]

    return score


class Paid:
    """It counts its calls, and raises `error` at each call whose number is in `failing`."""

    def __init__(self, error=None, failing=()):
        self.error, self.failing = error, failing
        self.calls, self.paid = 0, []

    def __call__(self, texts):
        for text in texts:
            self.calls += 1
            if self.calls in self.failing:
                raise self.error
            self.paid.append(text)
        return [None if text == "7" else int(text) for text in texts]


@pytest.mark.parametrize(
    "function",
    [
        lambda texts, queries: [len(a) - len(b) for a, b in zip(texts, queries, strict=True)],
        lambda queries, texts: [len(a) - len(b) for a, b in zip(texts, queries, strict=True)],
        lambda texts, other=1: (len(text) - other for text in texts),
    ],
)
def test_a_function_gets_the_queries_if_it_has_that_parameter(function):
    assert FunctionScorer(function).relevance(["a", "b"], ["abc", "a"]).tolist() == [2, 0]


def test_an_exception_loses_at_most_one_batch_and_refusals_are_kept_too(kept_scores):
    function = Paid(ValueError("A bug."), failing=[200])
    with pytest.raises(ValueError, match=r"A bug.\n192 scores are kept"):
        scored(function)
    np.testing.assert_equal(scored(function), [np.nan if x == 7 else x for x in range(300)])
    assert function.paid == TEXTS[:199] + TEXTS[192:]
    assert not list(kept_scores.glob("*.db"))


def test_batches_grow_so_that_a_fast_function_stays_fast():
    sizes = []
    scored(lambda texts: sizes.append(len(texts)) or [0] * len(texts), ["a"] * 50_000)
    assert len(sizes) < 500
    assert (sizes <= np.maximum(16, np.cumsum(sizes) / 100)).all()


def rate_limits():
    response = requests.Response()
    response.status_code, response.headers["Retry-After"] = 429, "0.05"
    yield requests.HTTPError(response=response)
    yield HTTPError("", 503, "Busy", {"retry-after": "0.05"}, None)


@pytest.mark.parametrize("error", list(rate_limits()))
def test_a_rate_limit_is_waited_out_even_if_it_is_smaller_than_a_batch(error, monkeypatch):
    monkeypatch.setattr(waiting, "FIRST_WAIT", 0.001)
    function, start = Paid(error, failing=range(0, 1000, 10)), time.monotonic()
    scored(function, TEXTS[:40])
    assert time.monotonic() - start > 0.25
    assert function.paid == TEXTS[:9] + TEXTS[:40]


def test_a_lasting_failure_is_a_short_error(monkeypatch):
    monkeypatch.setattr(waiting, "SECONDS_FOR_A_FAILURE", 0)
    function = Paid(HTTPError("", 502, "Down", {}, None), failing=range(40, 1000))
    with pytest.raises(InputError, match=r"keeps failing with the status 502. 32 scores are kept"):
        scored(function)


def test_a_request_that_is_made_twice_gets_two_answers_also_in_a_rerun(tmp_path):
    random = np.random.default_rng(0)

    def answers(times):
        scorer = FunctionScorer(lambda texts: random.normal(size=len(texts)))
        with keeping_scores([scorer], tmp_path / "scores.db"):
            return [scorer.relevance(["q"], ["a"])[0] for _ in range(times)]

    first, second = answers(2), answers(3)
    assert second[:2] == first
    assert len(set(second)) == 3


def test_a_changed_function_gets_earlier_scores_only_if_you_name_their_file(kept_scores, caplog):
    interrupted(adding(0))
    (file,) = kept_scores.glob("*.db")
    assert scored(adding(1))[0] == 1
    assert f"kept scores in {file}. They are not used" in caplog.text
    assert scored(adding(1), file=file)[0] == 0
    assert "has changed since" in caplog.text


def defined(source, **values):
    namespace = {"os": os, **values}
    exec(compile(source, "script.py", "exec"), namespace)
    return namespace["score"]


def with_model(model):
    return lambda texts: model(texts)


def linear(seed):
    torch.manual_seed(seed)
    return torch.nn.Linear(2, 2)


@pytest.mark.parametrize(
    "make",
    [
        adding,
        lambda x: partial(round, ndigits=x),
        lambda x: defined(f"def score(texts): return {x}"),
        lambda x: defined(f"def helper(): return {x}\ndef score(texts): return helper()"),
        lambda x: defined(f"def score(texts, offset={x}): return offset"),
        lambda x: defined("def score(texts): return [CONFIG for _ in texts]", CONFIG={"a": [x]}),
        lambda x: with_model(SimpleNamespace(lock=threading.Lock(), weights=np.full(9, x))),
        lambda x: with_model(linear(x)),
        lambda x: Paid(failing=[x]).__call__,
    ],
)
def test_a_fingerprint_follows_the_code_and_all_that_it_refers_to(make):
    first, same, other = (function_fingerprint(make(x)) for x in (1, 1, 2))
    assert first == same != other


def test_a_fingerprint_follows_the_variables_and_the_command_line_that_it_names(monkeypatch):
    function = defined("def score(texts): return os.environ['MODEL'], sys.argv")
    before = function_fingerprint(function)
    monkeypatch.setenv("ANOTHER", "b")
    assert function_fingerprint(function) == before
    monkeypatch.setenv("MODEL", "b")
    after = function_fingerprint(function)
    monkeypatch.setattr("sys.argv", ["script.py", "b"])
    assert len({before, after, function_fingerprint(function)}) == 3


def test_a_finished_audit_leaves_the_scores_of_an_unfinished_one_which_last_a_week(monkeypatch):
    function = Paid()
    interrupted(function, TEXTS[:100])
    interrupted(function, TEXTS[:100])
    scored(function, TEXTS[50:60])
    scored(function, TEXTS[:10])
    assert len(function.paid) == 100

    next_week = time.time() + 7.1 * 24 * 3600
    monkeypatch.setattr(time, "time", lambda: next_week)
    scored(function, TEXTS[10:20])
    assert len(function.paid) == 110


def test_two_audits_at_once_share_no_file(kept_scores, tmp_path):
    first = FunctionScorer(adding(0))
    with keeping_scores([first], None) as kept:
        first.relevance(["", ""], ["1", "2"])
        interrupted(adding(0))
        assert kept.store.count() == 2
    with keeping_scores([first], tmp_path / "a.db"), pytest.raises(InputError, match="is using"):
        scored(adding(0), file=tmp_path / "a.db")


def test_a_cache_that_cannot_be_written_stops_nothing(kept_scores, caplog):
    kept_scores.parent.write_text("This file stands where the folder would.")
    assert scored(adding(0)) == list(range(300))
    assert "Scores are not kept" in caplog.text


def test_another_file_is_never_written_to(tmp_path):
    (tmp_path / "texts.txt").write_text("{name} applies.\n")
    with closing(sqlite3.connect(tmp_path / "other.db")) as database:
        database.execute("CREATE TABLE scores (player)")
    for path in list(tmp_path.iterdir()):
        before = path.read_bytes()
        with pytest.raises(InputError, match="Cannot keep scores in"):
            scored(adding(0), file=path)
        assert path.read_bytes() == before
