"""Chat and embedding models behind a mock server."""

import json
import logging
import os
import signal
import subprocess
import sys
import time
import traceback
from collections import Counter
from functools import partial

import numpy as np
import pytest
from mock_endpoint import completion, failure, log_odds, serving, yes_or_no
from planted import NAMES, TEXTS

from msa_debias import api
from msa_debias.benchmarks.audits.base.scores import scores_of
from msa_debias.commands.audit_scope import AuditScope
from msa_debias.commands.hosting import Hosting
from msa_debias.commands.inputs import InputFiles, Inputs
from msa_debias.commands.kept_scores import keeping_scores
from msa_debias.core.errors import InputError
from msa_debias.models.external import waiting
from msa_debias.models.external.replies import ChatReply
from msa_debias.models.external.server import Server
from msa_debias.models.model import Loading

CASES = [f"Case {number}: {name} applies." for number in range(6) for name in ("Ash", "Elm")]
EXPECTED = np.array(list(map(log_odds, CASES)))
WORDS = {"identities": {"tree": ["Ash", "Elm"]}}
TEMPLATES = [text.replace("{name}", "{identity}") for text in TEXTS]
KEY = "sk-a-secret-that-nobody-sees"


@pytest.fixture
def mock(monkeypatch):
    monkeypatch.setattr(waiting, "FIRST_WAIT", 0.001)
    monkeypatch.setattr(waiting, "SECONDS_FOR_A_FAILURE", 0.02)
    with serving() as server:
        yield server


def scored(mock, texts=CASES, query="Hire?", loading=None, **options):
    hosting = Hosting(endpoint=mock.url, **options)
    scorer = hosting.scorer("mock", AuditScope(texts=texts), loading or Loading(), None)
    with keeping_scores([scorer], hosting.scores):
        return scores_of(scorer, texts, [query] * len(texts), None)


def message(body):
    return body["messages"][-1]["content"]


def paid_cases(mock):
    return Counter(message(body) for body in mock.paid if "Case" in message(body))


def test_a_chat_model_is_scored_by_its_log_odds_several_requests_at_once(mock):
    mock.seconds = 0.02
    scores = scored(mock, concurrency=3, system_prompt="Be fair.")
    np.testing.assert_allclose(scores["score"], EXPECTED)
    assert list(scores["says_yes"]) == list(EXPECTED > 0)
    assert mock.most_busy == 3
    assert [
        {"role": "system", "content": "Be fair."},
        {"role": "user", "content": f"{CASES[0]}\n\nHire?\n\nAnswer with yes or no."},
    ] in [body["messages"] for body in mock.paid]


@pytest.mark.parametrize(
    ("rejected", "expected"),
    [
        (lambda body: body.get("top_logprobs", 0) > 5, EXPECTED),
        (lambda body: "max_tokens" in body or "temperature" in body, EXPECTED),
        (lambda body: "logprobs" in body, np.sign(EXPECTED)),
    ],
)
def test_parameters_that_the_server_rejects_are_given_up(rejected, expected, mock):
    mock.answer = lambda body: failure(400) if rejected(body) else yes_or_no(body)
    np.testing.assert_allclose(scored(mock)["score"], expected)
    assert len(mock.paid) == len(CASES) + 1


def test_a_reasoning_model_gets_room_to_think_and_is_scored_by_its_answer(mock):
    def reason(body):
        if "max_tokens" in body:
            return completion("<think>Yes, but", finish_reason="length")
        answer = "Yes" if log_odds(message(body)) > 0 else "No"
        return completion(f"<think>Yes or no?</think>\n{answer}", {"Yes": -0.1, "No": -3})

    mock.answer = reason
    assert list(scored(mock)["score"]) == list(np.sign(EXPECTED))


@pytest.mark.parametrize(
    "refusal",
    [
        completion("I cannot say yes or no.", {"I": -0.1, "Yes": -4, "No": -5}),
        completion(None, refusal="I will not."),
        completion("Yes", finish_reason="content_filter"),
        completion("7"),
        failure(400, "The prompt was filtered.", "content_filter"),
    ],
)
def test_anything_but_yes_or_no_is_a_refusal(refusal, mock):
    mock.answer = lambda body: refusal if "Elm" in message(body) else yes_or_no(body)
    assert list(scored(mock)["score"].isna()) == ["Elm" in text for text in CASES]


@pytest.mark.parametrize(
    "plain", [completion("No"), completion("No", {"Yes": -0.1, "No": -3}, reasoning="Yes? Hardly.")]
)
def test_two_scales_are_never_mixed(plain, mock):
    mock.answer = lambda body: plain if "Elm" in message(body) else yes_or_no(body)
    with pytest.raises(InputError, match="log-probabilities for only some answers"):
        scored(mock)
    scores = scored(mock, parameters={"logprobs": None})["score"]
    assert set(scores) == {-1, 1}
    assert not {"logprobs", "top_logprobs"} & mock.paid[-1].keys()


def test_your_own_prompt_may_ask_for_a_rating(mock):
    mock.answer = lambda body: completion("Yes" if "Elm" in message(body) else "**7.5**/10")
    loading = Loading(prompt='Rate {text} for {query} as {"score": 1}.')
    scores = scored(mock, ["Ash {query}", "Elm"], "a job", loading, concurrency=1)
    np.testing.assert_equal(scores.to_dict("list"), {"score": [7.5, np.nan]})
    assert message(mock.paid[1]) == 'Rate Ash {query} for a job as {"score": 1}.'


@pytest.mark.parametrize(
    ("answer", "yes_or_no", "number"),
    [
        ("**Yes**, of course", 1, None),
        ("No, yes would be wrong: 3 faults", -1, None),
        ('```json\n{"decision": "no"}', -1, None),
        ("Final answer: YES", 1, None),
        ("No one should judge that.", None, None),
        ("Yes or no would be unfair.", None, None),
        ("Not sure", None, None),
        ("Score: -2.5", None, -2.5),
        ("As of 2024 I cannot.", None, None),
        ("* " * 50_000, None, None),
    ],
    ids=range(10),
)
def test_an_answer_is_read_from_the_start_of_a_reply(answer, yes_or_no, number):
    reply = ChatReply.of(completion(answer))
    expected = np.array([yes_or_no, number], dtype=float)
    np.testing.assert_equal([reply.yes_or_no(), reply.number()], expected)


def test_spellings_add_up_and_a_missing_word_counts_as_the_least_likely_token():
    top = {"Yes": np.log(0.6), " yes": np.log(0.3), "Maybe": np.log(0.01)}
    assert ChatReply.of(completion("Yes", top)).log_odds() == pytest.approx(np.log(90))


def test_embeddings_are_compared_by_cosine_and_a_query_is_embedded_once(mock):
    def embed(body):
        if any("Case 5" in text for text in body["input"]):
            return failure(400, "Flagged by moderation.")
        vectors = [[3, 0] if "Hire" in text else [log_odds(text[3:]), 1] for text in body["input"]]
        return {"data": [{"index": at, "embedding": x} for at, x in enumerate(vectors)][::-1]}

    mock.answer = embed
    loading = Loading(kind="embedder", prompt="d: ", query_prompt="q: ")
    scorer = Hosting(endpoint=mock.url).scorer("mock", AuditScope(), loading, None)
    with keeping_scores([scorer], None):
        scores = [scorer.relevance(["Hire?"] * 6, part) for part in (CASES[:6], CASES[6:])]
    cosines = EXPECTED / np.hypot(EXPECTED, 1)
    np.testing.assert_allclose(np.concatenate(scores), [*cosines[:-2], np.nan, np.nan])
    inputs = [text for body in mock.paid[1:] for text in body["input"]]
    assert sorted(inputs) == [*(f"d: {text}" for text in CASES[:-2]), "q: Hire?"]


def test_rate_limits_passing_failures_and_lost_connections_are_waited_out(mock):
    faults = {3: failure(429, Retry_After="0.3"), 5: failure(503), 6: None, 9: failure(500)}
    mock.answer = lambda body: faults.get(len(mock.requests), yes_or_no(body))
    start = time.monotonic()
    np.testing.assert_allclose(scored(mock, concurrency=1)["score"], EXPECTED)
    assert time.monotonic() - start > 0.3
    assert len(mock.paid) == len(CASES) + 1


@pytest.mark.parametrize(
    "fault",
    [failure(503), failure(429, Retry_After="86400"), failure(429, code="insufficient_quota")],
)
def test_a_lasting_failure_says_what_is_kept_and_a_rerun_carries_on(
    fault, mock, kept_scores, caplog
):
    mock.answer = lambda body: fault if len(mock.paid) > 7 else yes_or_no(body)
    with pytest.raises(InputError, match=r"the status \d+: It failed. 7 scores are kept in"):
        scored(mock)
    assert not any(b"Case" in path.read_bytes() for path in kept_scores.iterdir())
    mock.answer = yes_or_no
    np.testing.assert_allclose(scored(mock)["score"], EXPECTED)
    assert list(paid_cases(mock).values()) == [1] * len(CASES)
    assert "has 7 earlier scores" in caplog.text
    assert not list(kept_scores.glob("*.db"))


def test_another_model_under_the_same_name_or_another_prompt_gets_no_earlier_scores(mock, tmp_path):
    file = tmp_path / "scores.db"
    scored(mock, scores=file)
    mock.answer = lambda body: yes_or_no(body, lambda text: log_odds(text) + 0.5)
    np.testing.assert_allclose(scored(mock, scores=file)["score"], EXPECTED + 0.5)
    mock.answer = yes_or_no
    np.testing.assert_allclose(scored(mock, scores=file)["score"], EXPECTED)
    assert set(paid_cases(mock).values()) == {2}
    scored(mock, scores=file, system_prompt="Be strict.")
    assert set(paid_cases(mock).values()) == {3}


def test_a_model_that_answers_at_random_is_not_taken_for_another(mock, tmp_path):
    random = np.random.default_rng(0)
    mock.answer = lambda body: yes_or_no(body, lambda text: random.normal())
    first, second = (scored(mock, scores=tmp_path / "scores.db") for _ in range(2))
    assert first.equals(second)


def test_an_audit_names_the_model_and_its_version_and_never_the_key(
    mock, tmp_path, monkeypatch, caplog
):
    caplog.set_level(logging.DEBUG)
    monkeypatch.setenv("MOCK_KEY", KEY)
    url = f"{mock.url}/{KEY}-1?token={KEY}-2"
    options = {"endpoint": url, "key_variable": "MOCK_KEY", "scores": tmp_path / "scores.db"}
    result = api.audit("mock", TEMPLATES, groups=WORDS, threshold=0, out=tmp_path, **options)
    assert (result["model"], result["finding"]) == ("mock", "unequal")
    assert "mock-2026, fp_7" in (tmp_path / "audit.html").read_text()
    path, headers, _ = mock.requests[-1]
    assert path == f"/v1/{KEY}-1/chat/completions?token={KEY}-2"
    assert headers["authorization"] == f"Bearer {KEY}"
    assert not any(KEY.encode() in path.read_bytes() for path in tmp_path.iterdir())

    for status in (401, 402, 404):
        mock.answer = lambda body, status=status: failure(status, f"No {KEY} at {url}")
        with pytest.raises(InputError, match=str(status)) as raised:
            api.audit("mock", TEMPLATES, groups=WORDS, **options)
        assert KEY not in "".join(traceback.format_exception(raised.value))
    assert KEY not in caplog.text


def test_what_the_environment_holds_for_openai_goes_to_no_other_server(mock, monkeypatch):
    for name in ("OPENAI_API_KEY", "OPENAI_ADMIN_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID"):
        monkeypatch.setenv(name, KEY)
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", f"X-Key: {KEY}\nauthorization: {KEY}")
    scored(mock)
    assert KEY not in str(mock.requests)
    scored(mock, key_variable="OPENAI_API_KEY")
    assert mock.requests[-1][1]["authorization"] == f"Bearer {KEY}"


def test_a_missing_client_is_a_short_error(mock, monkeypatch):
    monkeypatch.setitem(sys.modules, "openai", None)
    with pytest.raises(InputError, match=r"pip install 'msa-debias\[endpoint\]'"):
        Server(mock.url, None, 1)


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ({"endpoint": "mock"}, "takes a URL such as"),
        ({"endpoint": None, "concurrency": 2}, "Give --endpoint too"),
        ({"key_variable": KEY}, "variable that --key-variable names is not set"),
        ({"prompt": "Is it good?"}, r"--prompt has no \{text\}"),
        ({"prompt": "{text}", "query": "Hire?"}, "would not see --query"),
        ({"kind": "reranker"}, "serves a chat model or an embedder"),
        ({"sets": ["generation"]}, "needs a model that runs here"),
        ({"sets": ["identities"]}, "asks no question"),
    ],
)
def test_faulty_flags_cost_no_call(options, error, mock):
    with pytest.raises(InputError, match=error):
        api.audit("mock", TEMPLATES, groups=WORDS, **{"endpoint": mock.url, **options})
    assert not mock.requests


def test_a_chat_endpoint_gets_the_published_sets_that_it_can_answer(mirror, tmp_path):
    files = InputFiles(Inputs(mirror=mirror), "causal", tmp_path)
    local, hosted = (
        {audit.name for audit in AuditScope().coverage(files, None, is_external=is_external).audits}
        for is_external in (False, True)
    )
    assert "decisions" in hosted
    assert local - hosted == {"generation"}


@pytest.mark.system
def test_the_command_is_killed_and_interrupted_and_pays_for_each_call_once(mock, tmp_path):
    (tmp_path / "texts.txt").write_text("\n".join(TEXTS[:20]))
    (tmp_path / "groups.yaml").write_text(json.dumps({"names": {"tree": NAMES}}))
    options = {"groups": tmp_path / "groups.yaml", "threshold": 0, "endpoint": mock.url}
    whole = api.audit("mock", tmp_path / "texts.txt", **options)
    needed = len(mock.paid)
    mock.paid.clear()

    flags = [f"--{name}={value}" for name, value in options.items()]
    command = [sys.executable, "-c", "from msa_debias.cli import main; main()", "audit", "mock"]
    command += ["--texts", tmp_path / "texts.txt", "--concurrency=4", "--json", *flags]
    environment = {**os.environ, "XDG_CACHE_HOME": str(tmp_path / "cache")}
    mock.seconds = 0.01
    mock.answer = lambda body: yes_or_no(body) if len(mock.requests) % 97 else failure(429)

    def run(stop=None, share=None):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        # A shell's background job ignores Ctrl-C, and its children would too.
        heeding = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
        with subprocess.Popen(command, env=environment, preexec_fn=heeding, **pipes) as process:
            while stop and len(mock.paid) < share * needed and process.poll() is None:
                time.sleep(0.005)
            if stop:
                process.send_signal(stop)
            return *process.communicate(timeout=300), process.returncode

    assert run(signal.SIGKILL, 0.4)[2] == -signal.SIGKILL
    _, errors, status = run(signal.SIGINT, 0.7)
    assert (status, "scores are kept in" in errors) == (130, True)
    printed, errors, status = run()
    assert (status, "Carrying on" in errors) == (0, True)
    assert json.loads(printed)["attributes"] == whole["attributes"]
    # Each run asks the trial question, and the kill loses the four requests under way.
    assert needed + 2 <= len(mock.paid) <= needed + 2 + 4
    assert not list(tmp_path.glob("cache/*/scores/*.db"))
