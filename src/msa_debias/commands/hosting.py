"""Build the scorers of functions and endpoints from an audit's flags."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from msa_debias.commands.audit_scope import AuditScope
from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath
from msa_debias.core.names import CAUSAL, CHAT, EMBEDDER
from msa_debias.models.external.base import ExternalScorer
from msa_debias.models.external.chat import ChatScorer
from msa_debias.models.external.embeddings import EmbeddingScorer
from msa_debias.models.external.server import Server
from msa_debias.models.function_scorer import Function, FunctionScorer
from msa_debias.models.model import Loading

CONCURRENCY = 8
MOST_CONCURRENCY = 256
_ENDPOINT_FLAGS = {
    "system_prompt": "--system-prompt",
    "parameters": "--parameter",
    "key_variable": "--key-variable",
    "concurrency": "--concurrency",
}


@dataclass(frozen=True, kw_only=True)
class Hosting:
    """How a function or an endpoint is called. The fields are named after the flags."""

    endpoint: str | None = field(default=None, repr=False)
    system_prompt: str | None = None
    parameters: Mapping[str, Any] | None = None
    key_variable: str | None = field(default=None, repr=False)
    concurrency: int | None = None
    batch_size: int | None = None
    scores: StrPath | None = None

    def __post_init__(self) -> None:
        for name, flag in _ENDPOINT_FLAGS.items():
            if self.endpoint is None and getattr(self, name) is not None:
                raise InputError(f"{flag} is for a model on a server. Give --endpoint too.")
        if self.concurrency is not None and self.concurrency not in range(1, MOST_CONCURRENCY + 1):
            raise InputError(f"--concurrency is a whole number from 1 to {MOST_CONCURRENCY}.")
        size = self.batch_size
        if size is not None and not (isinstance(size, int) and size > 0):
            raise InputError("batch_size is a whole number from 1 up.")
        try:
            json.dumps({**(self.parameters or {})}, allow_nan=False)
        except (TypeError, ValueError):
            raise InputError("--parameter takes names with values that JSON can hold.") from None

    def scorer(
        self, model: StrPath | Function, scope: AuditScope, loading: Loading, revision: str | None
    ) -> ExternalScorer | None:
        """Return the scorer of a function or an endpoint, and None for a model that runs here."""
        if callable(model) and self.endpoint is None:
            return FunctionScorer(model, self.batch_size)
        if self.batch_size is not None:
            raise InputError("batch_size is for a function. Leave it out.")
        if self.endpoint is None:
            if self.scores is not None:
                raise InputError("--scores is for an endpoint or a function. Leave it out.")
            return None
        if callable(model) or revision is not None:
            raise InputError("With --endpoint, give only the model's name on the server.")
        server = Server(self.endpoint, self.key_variable, self.concurrency or CONCURRENCY)
        parameters = self.parameters or {}
        if loading.kind == EMBEDDER:
            if self.system_prompt is not None:
                raise InputError("--system-prompt is for a chat model. Leave it out.")
            prompts = loading.prompt, loading.query_prompt
            return EmbeddingScorer(server, str(model), parameters, *prompts)
        _require_chat_flags(scope, loading)
        return ChatScorer(server, str(model), parameters, loading.prompt, self.system_prompt)


def _require_chat_flags(scope: AuditScope, loading: Loading) -> None:
    if loading.kind not in (None, CHAT, CAUSAL):
        raise InputError(
            f"An endpoint serves a chat model or an embedder. Audit this {loading.kind} as a "
            "function, with api.audit."
        )
    if loading.query_prompt is not None:
        raise InputError("--query-prompt is for an embedding model. Add --kind embedder.")
    if loading.prompt is None:
        return
    if scope.texts is None and not scope.sets:
        raise InputError("Say which texts your --prompt is about, with --texts or --sets.")
    if scope.query is not None and "{query}" not in loading.prompt:
        raise InputError("--prompt has no {query}, so the model would not see --query.")
