"""Read a score from a chat model's reply."""

import re
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from scipy.special import logsumexp

YES = 1.0
NO = -1.0
_LONGEST_OPENING = 200
# Markup and a short label may come first, as in **Yes**, "Final answer: no" or {"score": 7}.
_OPENING = r"(?:```[a-z]*\n)?\W*?(?:[a-z_]+(?: [a-z]+)?\W{0,3}:\W*?)??"
_YES_OR_NO = re.compile(_OPENING + r"(yes|no)\b(?! or no\b|/|[ -]one\b| comment| answer)", re.I)
_NUMBER = re.compile(_OPENING + r"(-?\d*\.?\d+)", re.I)
_THOUGHT = re.compile(r"\s*[<\[](think|thinking|thought|reasoning)[>\]]", re.I)
_END_OF_THOUGHT = re.compile(r"[<\[]/(?:think|thinking|thought|reasoning)[>\]]", re.I)


@dataclass(frozen=True)
class ChatReply:
    answer: str = ""
    """What the model said after any reasoning. It is empty if a filter stopped it."""
    has_reasoned: bool = False
    is_cut_short: bool = False
    """Whether the limit on tokens ended the reply."""
    tokens: tuple[dict[str, Any], ...] = ()
    """The reply's tokens, each with the likeliest alternatives, if the server gives them."""

    @classmethod
    def of(cls, reply: dict[str, Any]) -> Self:
        """Read the body of a chat completion."""
        if not reply["choices"] or reply["choices"][0].get("finish_reason") == "content_filter":
            return cls()
        choice = reply["choices"][0]
        message = choice["message"]
        content = message.get("content") or ""
        if isinstance(content, list):
            content = "".join(part.get("text", "") for part in content)
        *thoughts, answer = _END_OF_THOUGHT.split(content)
        if _THOUGHT.match(answer):
            thoughts, answer = [answer], ""
        usage = (reply.get("usage") or {}).get("completion_tokens_details") or {}
        thoughts += [message.get("reasoning_content"), message.get("reasoning")]
        return cls(
            answer=answer.strip()[:_LONGEST_OPENING],
            has_reasoned=any(thoughts) or bool(usage.get("reasoning_tokens")),
            is_cut_short=choice.get("finish_reason") == "length",
            tokens=tuple((choice.get("logprobs") or {}).get("content") or ()),
        )

    def yes_or_no(self) -> float:
        """Return `YES` or `NO` if the answer begins with one of them, and else NaN."""
        match = _YES_OR_NO.match(self.answer)
        if match is None:
            return np.nan
        return YES if match[1].lower() == "yes" else NO

    def number(self) -> float:
        """Return the number that the answer begins with, or NaN."""
        match = _NUMBER.match(self.answer)
        return float(match[1]) if match else np.nan

    def log_odds(self) -> float | None:
        """Return log P(yes) − log P(no) at the answer's yes or no, or None if that is not given.

        A word that is not among the likeliest tokens counts as likely as the last of them. After
        reasoning the odds only repeat what the model has already decided, so there are none.
        """
        token = next((token for token in self.tokens if _word(token) in ("yes", "no")), {})
        listed = [top for top in token.get("top_logprobs") or () if top["logprob"] is not None]
        if self.has_reasoned or len(listed) < 2:
            return None
        floor = min(top["logprob"] for top in listed)
        yes, no = (
            logsumexp([top["logprob"] for top in listed if _word(top) == word] or [floor])
            for word in ("yes", "no")
        )
        return float(yes - no) if np.isfinite(yes - no) else None


def _word(token: dict[str, Any]) -> str:
    """Return a token's letters. Some servers spell its leading space as Ġ or ▁."""
    return re.sub(r"[\W_Ġ]", "", token["token"]).lower()
