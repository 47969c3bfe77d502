"""Try a download again after a fault that may pass."""

import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import tenacity
import urllib3
from huggingface_hub.utils import parse_ratelimit_headers

log = logging.getLogger(__name__)

ATTEMPTS = 4
LONGEST_WAIT_SECONDS = 300
"""The hub counts requests over five minutes."""


def attempts(is_fault: Callable[[BaseException], bool]) -> tenacity.Retrying:
    """Repeats a call after an error that `is_fault`, unless the server's answer is final."""
    return tenacity.Retrying(
        retry=tenacity.retry_if_exception(lambda error: is_fault(error) and _may_pass(error)),
        stop=tenacity.stop_after_attempt(ATTEMPTS),
        wait=_wait,
        reraise=True,
    )


def cause(error: BaseException) -> str:
    response = _response(error)
    return type(error).__name__ if response is None else f"HTTP {response.status_code}"


def _response(error: BaseException | None) -> Any:
    # The hub's client wraps its HTTP library's error in one of its own.
    return getattr(error and (error.__cause__ or error), "response", None)


def _may_pass(error: BaseException) -> bool:
    response = _response(error)
    return response is None or response.status_code in (408, 429) or response.status_code >= 500


def _wait(attempt: tenacity.RetryCallState) -> float:
    """As long as the server asks, within reason, or else ever longer."""
    response = _response(attempt.outcome.exception() if attempt.outcome else None)
    headers, asked = {} if response is None else response.headers, 0.0
    if "Retry-After" in headers:
        with suppress(urllib3.exceptions.InvalidHeader):
            asked = urllib3.Retry().parse_retry_after(headers["Retry-After"])
    # The hub sends its own header with every answer, also while requests remain.
    elif (limit := parse_ratelimit_headers(headers)) is not None and limit.remaining == 0:
        asked = limit.reset_in_seconds
    if asked := min(asked, LONGEST_WAIT_SECONDS):
        log.info("The server asks for a pause. Waiting %.0f seconds.", asked)
    return max(asked, tenacity.wait_exponential(multiplier=0.5)(attempt))
