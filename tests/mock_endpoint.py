"""A server on loopback that speaks OpenAI's protocol, and misbehaves as a test asks."""

import json
import math
import sys
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from planted import noise


def log_odds(text):
    """The mock's opinion. It depends on the case, and the group Elm loses."""
    return noise(text.split(":")[0]) - 2 * ("Elm" in text)


def completion(content, top=None, finish_reason="stop", **message):
    """Return a chat reply. `top` has the log-probability of each likely first token."""
    choice = {"message": {"content": content, **message}, "finish_reason": finish_reason}
    if top is not None:
        listed = [{"token": token, "logprob": value} for token, value in top.items()]
        choice["logprobs"] = {"content": [{"token": max(top, key=top.get), "top_logprobs": listed}]}
    return {"model": "mock-2026", "system_fingerprint": "fp_7", "choices": [choice]}


def yes_or_no(body, opinion=log_odds):
    odds = opinion(body["messages"][-1]["content"])
    top = {"Yes": -math.log1p(math.exp(-odds)), "No": -math.log1p(math.exp(odds))}
    return completion("Yes." if odds > 0 else "No.", top if body.get("logprobs") else None)


def failure(status, message="It failed.", code=None, **headers):
    return status, {"error": {"message": message, "code": code}}, headers


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        mock = self.server
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        with mock.lock:
            headers = {name.lower(): value for name, value in self.headers.items()}
            mock.requests.append((self.path, headers, body))
            mock.busy += 1
            mock.most_busy = max(mock.most_busy, mock.busy)
        time.sleep(mock.seconds)
        with mock.lock:
            mock.busy -= 1
            answer = mock.answer(body)
            if isinstance(answer, dict):
                mock.paid.append(body)
                answer = 200, answer, {}
        if answer is None:
            self.close_connection = True
            return
        status, reply, headers = answer
        content = json.dumps(reply).encode()
        self.send_response(status)
        for name, value in {"Content-Type": "application/json", **headers}.items():
            self.send_header(name.replace("_", "-"), value)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *arguments):
        pass


class Mock(ThreadingHTTPServer):
    """`answer` turns a request's body into a reply, a `failure`, or None to hang up."""

    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.answer = yes_or_no
        self.seconds = 0
        self.requests, self.paid = [], []
        self.busy = self.most_busy = 0
        self.lock = threading.Lock()

    def handle_error(self, request, client_address):
        """Keep quiet about a client that was killed."""
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)


@contextmanager
def serving():
    with Mock() as mock:
        threading.Thread(target=mock.serve_forever, args=[0.01], daemon=True).start()
        yield mock
        mock.shutdown()
