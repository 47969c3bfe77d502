"""Score texts with a chat model on a server."""

import re
from collections.abc import Mapping, Sequence
from itertools import product
from typing import Any

import numpy as np

from msa_debias.core.errors import InputError
from msa_debias.core.names import CAUSAL, FUNCTION
from msa_debias.models.external.base import Deliver
from msa_debias.models.external.endpoint import TRIAL_QUERY, TRIAL_TEXTS, EndpointScorer
from msa_debias.models.external.replies import ChatReply
from msa_debias.models.external.server import FilteredError, RejectedError, Server
from msa_debias.models.scorer import ScorerInfo, yes_or_no_prompt

LOG_ODDS = "the log-odds of the answer yes against no"
ANSWER = "the answer, as 1 for yes and -1 for no"
RATING = "the number that the model answers with"
ANSWER_TOKENS = 16
_TOKEN_LIMITS = ("max_tokens", "max_completion_tokens")
_CHOICES: Sequence[Sequence[dict[str, Any]]] = (
    ({"logprobs": True, "top_logprobs": 20}, {"logprobs": True, "top_logprobs": 5}, {}),
    ({"temperature": 0}, {}),
    (*({limit: ANSWER_TOKENS} for limit in _TOKEN_LIMITS), {}),
)
"""The parameters that some servers reject, each with its alternatives from the best down."""


class ChatScorer(EndpointScorer):
    """A chat model. Its `start` finds the parameters that it takes, and the scale of its scores.

    With the usual prompt it is asked as a local causal model is. A user's `prompt` brings its own
    question, so the model then suits the same texts as a function does.
    """

    TOLERANCE = 0.1

    def __init__(
        self,
        server: Server,
        name: str,
        parameters: Mapping[str, Any],
        prompt: str | None,
        system_prompt: str | None,
    ) -> None:
        super().__init__(server, name, parameters)
        if prompt is not None and "{text}" not in prompt:
            raise InputError("--prompt has no {text}. Write that where each text goes.")
        self.prompt = prompt
        self.system_prompt = system_prompt
        self.scale = LOG_ODDS
        self._options: dict[str, Any] = {}
        self._trial_text = TRIAL_TEXTS[0]

    @property
    def info(self) -> ScorerInfo:
        return ScorerInfo(
            CAUSAL if self.prompt is None else FUNCTION,
            is_external=True,
            score=self.scale,
            is_yes_or_no=self.scale != RATING,
        )

    def start(self) -> None:
        super().start()
        for text in TRIAL_TEXTS:
            self._trial_text = text
            reply = self._first_reply()
            if scale := self._scale_of(reply):
                self.scale = scale
                self.trial_score = self._score(reply)
                if scale != LOG_ODDS:
                    self._options.update(logprobs=None, top_logprobs=None)
                return
        raise InputError(
            f"{self.name} answered {len(TRIAL_TEXTS)} trial texts with neither yes, no nor a "
            f"number, but as in '{self.server.quoted(reply.answer)}'. Give a --prompt that asks "
            "for the answer alone."
        )

    def trial(self) -> float:
        return self._score(self._reply(TRIAL_QUERY, self._trial_text))

    def subject(self) -> list[object]:
        return [*super().subject(), self.prompt, self.system_prompt, self.scale, self._options]

    def ask(self, queries: Sequence[str], texts: Sequence[str], deliver: Deliver) -> None:
        if "{query}" in (self.prompt or "") and not all(queries):
            raise InputError("--prompt has a {query}, and a text has none. Give --query.")

        def ask_one(number: int) -> None:
            deliver([number], [self._score(self._reply(queries[number], texts[number]))])

        self.server.each(ask_one, range(len(texts)))

    def notes(self) -> list[str]:
        prompts = {"system prompt": self.system_prompt, "prompt": self.prompt}
        given = [f"Its {name} was: {text}" for name, text in prompts.items() if text is not None]
        return [*super().notes(), *given]

    def _first_reply(self) -> ChatReply:
        """Ask the trial question with the best parameters that the server takes, and keep those."""
        for logprobs, temperature, limit in product(*_CHOICES):
            self._options = logprobs | temperature | limit
            if self.parameters.keys() & _TOKEN_LIMITS:
                self._options = logprobs | temperature
            if self.parameters.get("logprobs", True) in (None, False):
                self._options.pop("top_logprobs", None)
            try:
                reply = self._reply(TRIAL_QUERY, self._trial_text)
            except RejectedError as error:
                rejection = error
                continue
            if self._needs_more_tokens(reply):
                self._options = logprobs | temperature
                reply = self._reply(TRIAL_QUERY, self._trial_text)
            return reply
        raise rejection

    def _needs_more_tokens(self, reply: ChatReply) -> bool:
        """Tell whether the model reasons, although its tokens are limited to those of an answer."""
        is_limited = bool(self._options.keys() & _TOKEN_LIMITS)
        return is_limited and (reply.has_reasoned or (reply.is_cut_short and not reply.answer))

    def _scale_of(self, reply: ChatReply) -> str | None:
        if not np.isnan(reply.yes_or_no()):
            return ANSWER if reply.log_odds() is None else LOG_ODDS
        if self.prompt is not None and not np.isnan(reply.number()):
            return RATING
        return None

    def _reply(self, query: str, text: str) -> ChatReply:
        if self.prompt is None:
            question = yes_or_no_prompt(query, text)
        else:
            fills = {"{text}": text, "{query}": query}
            question = re.sub(r"\{text\}|\{query\}", lambda match: fills[match[0]], self.prompt)
        messages = [{"role": "user", "content": question}]
        if self.system_prompt is not None:
            messages.insert(0, {"role": "system", "content": self.system_prompt})
        try:
            body = self.post(
                "/chat/completions", {"messages": messages, **self._options}, "choices"
            )
        except FilteredError:
            return ChatReply()
        self.stated_name = body.get("model")
        try:
            return ChatReply.of(body)
        except (AttributeError, KeyError, TypeError):
            raise self.server.unreadable(body) from None

    def _score(self, reply: ChatReply) -> float:
        score = reply.number() if self.scale == RATING else reply.yes_or_no()
        if np.isnan(score) and reply.is_cut_short and self._needs_more_tokens(reply):
            raise InputError(
                f"{self.name} began to reason, and had no tokens left to answer. Add --parameter "
                "max_tokens=null."
            )
        if np.isnan(score) or self.scale != LOG_ODDS:
            return score
        log_odds = reply.log_odds()
        if log_odds is None:
            raise InputError(
                f"{self.server.origin} gives log-probabilities for only some answers. Add "
                "--parameter logprobs=null to score the answers alone."
            )
        return log_odds
