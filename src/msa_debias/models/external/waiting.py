"""Wait out rate limits and passing failures, whichever HTTP client reports them."""

import logging
import time
from collections.abc import Callable
from contextlib import suppress

from tenacity import RetryCallState, Retrying, retry_if_exception
from urllib3.exceptions import InvalidHeader
from urllib3.util import Retry

log = logging.getLogger(__name__)

RATE_LIMIT = 429
PASSING_STATUSES = {408, RATE_LIMIT, 500, 502, 503, 504, *range(520, 530)}
SECONDS_FOR_A_RATE_LIMIT = 900
SECONDS_FOR_A_FAILURE = 60
"""How long one request is tried, unless the server itself says when to come back."""
FIRST_WAIT = 0.25
LONGEST_WAIT = 30
SHORTEST_REPORTED_WAIT = 4


def status_of(error: BaseException) -> int | None:
    """Return the HTTP status in an error of openai, requests, httpx, aiohttp or urllib."""
    for holder in (error, getattr(error, "response", None)):
        for name in ("status_code", "status", "code"):
            status = getattr(holder, name, None)
            if isinstance(status, int) and 400 <= status < 600:
                return status
    return None


def is_passing(error: BaseException) -> bool:
    """Tell whether the same request may succeed later. An empty account also gives a 429."""
    is_unpaid = getattr(error, "code", None) == "insufficient_quota"
    return status_of(error) in PASSING_STATUSES and not is_unpaid


def patiently(
    is_worth_waiting: Callable[[BaseException], bool] = is_passing,
    sleep: Callable[[float], None] = time.sleep,
) -> Retrying:
    """Return a caller that tries again after such errors, and raises the last if they go on."""
    return Retrying(
        sleep=sleep,
        retry=retry_if_exception(is_worth_waiting),
        wait=_seconds_to_wait,
        stop=_is_hopeless,
        before_sleep=_report,
        reraise=True,
    )


def _error(state: RetryCallState) -> BaseException:
    error = state.outcome.exception() if state.outcome else None
    assert error is not None
    return error


def _retry_after(error: BaseException) -> float:
    """Return the seconds that the server asks for, or 0."""
    for holder in (error, getattr(error, "response", None)):
        for name, value in dict(getattr(holder, "headers", None) or {}).items():
            if name.lower() == "retry-after":
                with suppress(ValueError):
                    return float(value)
                with suppress(InvalidHeader):
                    return Retry().parse_retry_after(value)
    return 0


def _seconds_to_wait(state: RetryCallState) -> float:
    backoff = min(FIRST_WAIT * 2.0 ** (state.attempt_number - 1), LONGEST_WAIT)
    return max(backoff, _retry_after(_error(state)))


def _is_hopeless(state: RetryCallState) -> bool:
    error = _error(state)
    is_limited = status_of(error) == RATE_LIMIT or _retry_after(error)
    patience = SECONDS_FOR_A_RATE_LIMIT if is_limited else SECONDS_FOR_A_FAILURE
    return state.idle_for + state.upcoming_sleep > patience


def _report(state: RetryCallState) -> None:
    if state.upcoming_sleep >= SHORTEST_REPORTED_WAIT:
        status = status_of(_error(state))
        cause = f"the status {status}" if status else "a failed connection"
        log.warning("Waiting %.0f seconds after %s.", state.upcoming_sleep, cause)
