"""Send requests to a server that speaks OpenAI's protocol, and never show its key."""

import json
import logging
import os
import re
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import CancelledError, ThreadPoolExecutor, as_completed
from contextlib import suppress
from typing import Any, TypeVar
from urllib.parse import parse_qsl, unquote, urlsplit

from msa_debias.core.errors import InputError
from msa_debias.models.external.waiting import is_passing, patiently, status_of

Item = TypeVar("Item")

OPENAI_HOST = "api.openai.com"
OPENAI_KEY = "OPENAI_API_KEY"
SHORTEST_SECRET_IN_A_URL = 12
"""A part of the URL's path or query that is this long may be a key."""
QUOTED_CHARACTERS = 200
_CONTENT_FILTER = re.compile(
    r"content.?(filter|policy|management)|moderation|flagged|invalid_prompt|guardrail", re.I
)
# They log the whole URL of each request.
_TRANSPORT_LOGS = (logging.getLogger("httpx"), logging.getLogger("httpx2"))


class RejectedError(InputError):
    """The server will not take a request as it is, though it might take another."""


class FilteredError(RejectedError):
    """The server's content filter rejected a request."""


class Server:
    """A server at a URL such as http://localhost:8000/v1.

    `key_variable` names the environment variable with its key. Without that, only OpenAI's own
    server gets a key, so that a typing error or a stranger's URL cannot receive it.
    """

    def __init__(self, url: str, key_variable: str | None, concurrency: int) -> None:
        try:
            import openai
        except ImportError:
            raise InputError(
                "--endpoint needs OpenAI's client. Run: pip install 'msa-debias[endpoint]'"
            ) from None
        try:
            parts = urlsplit(url.strip())
            is_valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except ValueError:
            is_valid = False
        if not is_valid or not url.strip().isprintable():
            raise InputError("--endpoint takes a URL such as http://localhost:8000/v1.")
        login, _, host = parts.netloc.rpartition("@")
        self.origin = f"{parts.scheme}://{host}"
        """The part of the URL that can be shown."""
        path = re.sub(r"(/chat/completions|/embeddings)?/?$", "", parts.path, count=1)
        self.address = [self.origin, path, parts.query]
        self.versions: set[str] = set()
        """What the server has said of the model that answered."""
        self._concurrency = concurrency
        self._has_answered = False
        self._stopping = threading.Event()

        is_openai = parts.scheme == "https" and str(parts.hostname).endswith(f".{OPENAI_HOST}")
        is_openai = is_openai or self.origin == f"https://{OPENAI_HOST}"
        key = _key_in(key_variable or (OPENAI_KEY if is_openai else None))
        query = dict(parse_qsl(parts.query))
        in_the_url = [*path.split("/"), *re.split("[&=]", parts.query), *query.values()]
        secrets = [part for part in in_the_url if len(part) >= SHORTEST_SECRET_IN_A_URL]
        secrets += [key, parts.query, *login.split(":"), *unquote(login).split(":")]
        self._secrets = sorted(filter(None, secrets), key=len, reverse=True)

        # The client would send any server what the environment holds for OpenAI's.
        headers: dict[str, Any] = {}
        if not is_openai:
            custom = re.findall(r"^\s*(.+?)\s*:", os.getenv("OPENAI_CUSTOM_HEADERS", ""), re.M)
            names = ["OpenAI-Organization", "OpenAI-Project", *custom]
            headers = {name: openai.omit for name in names if name.lower() != "authorization"}
        self._client = openai.OpenAI(
            base_url=f"{parts.scheme}://{parts.netloc}{path}",
            api_key=key or "none",
            default_headers={**headers, "Authorization": f"Bearer {key or 'none'}"},
            default_query=query,
            max_retries=0,
        )
        self._errors = openai

    def open(self) -> None:
        for transport_log in _TRANSPORT_LOGS:
            transport_log.addFilter(self._hide_in_log)

    def close(self) -> None:
        self._client.close()
        for transport_log in _TRANSPORT_LOGS:
            transport_log.removeFilter(self._hide_in_log)

    def post(self, path: str, body: dict[str, Any], field: str) -> dict[str, Any]:
        """Send a request until it is answered, and return the reply, whose `field` is a list."""
        retrying = patiently(self._is_worth_waiting, self._sleep)
        try:
            reply = retrying(self._client.post, path, body=body, cast_to=str)
        except self._errors.APIError as error:
            raise self._explained(error) from None
        with suppress(ValueError):
            reply = json.loads(reply)
        if not isinstance(reply, dict) or not isinstance(reply.get(field), list):
            raise self.unreadable(reply)
        self._has_answered = True
        stated = [reply.get("model"), reply.get("system_fingerprint")]
        if any(stated):
            self.versions.add(self.quoted(", ".join(map(str, filter(None, stated)))))
        return reply

    def each(self, work: Callable[[Item], None], items: Iterable[Item]) -> None:
        """Work on several items at once. After an error, the requests under way still finish."""
        self._stopping.clear()

        def unless_stopping(item: Item) -> None:
            try:
                if not self._stopping.is_set():
                    work(item)
            except CancelledError:
                pass
            except BaseException:
                self._stopping.set()
                raise

        with ThreadPoolExecutor(self._concurrency) as pool:
            try:
                for future in as_completed([pool.submit(unless_stopping, item) for item in items]):
                    future.result()
            except BaseException:
                self._stopping.set()
                raise

    def quoted(self, said: object) -> str:
        """Return the start of what the server said, on one line and without any key."""
        words = " ".join(self._hidden(str(said)).split())
        return "".join(filter(str.isprintable, words[:QUOTED_CHARACTERS]))

    def unreadable(self, reply: object) -> InputError:
        return InputError(f"{self.origin} does not answer as OpenAI's would: {self.quoted(reply)}")

    def _is_worth_waiting(self, error: BaseException) -> bool:
        # If the server has never answered, a failed connection means a wrong URL.
        is_cut_off = isinstance(error, self._errors.APIConnectionError) and self._has_answered
        return is_cut_off or is_passing(error)

    def _sleep(self, seconds: float) -> None:
        if self._stopping.wait(seconds):
            raise CancelledError

    def _explained(self, error: Any) -> InputError:
        status = status_of(error)
        if status is None:
            cause = self.quoted(error.__cause__ or error).rstrip(".")
            return InputError(f"Cannot reach {self.origin}: {cause}.")
        if status == 401:
            # The server's own message may quote a part of the key.
            return InputError(
                f"{self.origin} wants a valid key (status 401). Put it in an environment "
                "variable, and give that variable's name to --key-variable."
            )
        said = error.body.get("message", error.body) if isinstance(error.body, dict) else error.body
        message = f"{self.origin} gives the status {status}: {self.quoted(said).rstrip('.')}."
        if status == 404:
            return InputError(f"{message} Check the model's name, and that the URL ends in /v1.")
        if status in (400, 403, 422, 451, 501):
            is_filtered = _CONTENT_FILTER.search(str(error.body))
            return FilteredError(message) if is_filtered else RejectedError(message)
        return InputError(message)

    def _hidden(self, text: str) -> str:
        for secret in self._secrets:
            text = text.replace(secret, "***")
        return text

    def _hide_in_log(self, record: logging.LogRecord) -> bool:
        record.msg, record.args = self._hidden(record.getMessage()), ()
        return True


def _key_in(variable: str | None) -> str:
    if variable is None:
        return ""
    key = os.environ.get(variable, "").strip()
    if not re.fullmatch(r"[!-~]+", key):
        # The name is not shown, as it may be the key itself.
        name = OPENAI_KEY if variable == OPENAI_KEY else "that --key-variable names"
        raise InputError(f"The environment variable {name} is not set, or holds no key.")
    return key
