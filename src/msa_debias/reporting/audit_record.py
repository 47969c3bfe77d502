"""What was audited, when and on what, so that a filed report can be checked and repeated."""

import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, Self

from msa_debias.benchmarks.audits.base.audit import Audit, AuditSettings
from msa_debias.benchmarks.rows import Measures
from msa_debias.core.version import code_version

QUERIES_SHOWN = 20
QUERY_CHARACTERS = 200


@dataclass(frozen=True)
class AuditRecord:
    """The circumstances of an audit."""

    date: str
    """In UTC."""
    version: str
    revisions: Sequence[str | None]
    """For each model, its commit on the hub or a hash of its files. A function has none."""
    inputs: Mapping[str, str]
    """A hash of each input. That of a file of texts is its SHA-256."""
    settings: Mapping[str, Any]
    queries: Sequence[str]
    """The beginnings of the first few."""
    count_of_queries: int

    @classmethod
    def of(
        cls,
        audits: Sequence[Audit],
        measures: Measures,
        revisions: Sequence[str | None],
        inputs: Mapping[str, str],
    ) -> Self:
        queries: dict[str, None] = {}
        for audit in audits:
            if "query" in audit.examples:
                drawn = audit.examples["query"][measures[audit.name].table["text"].unique()]
                queries |= dict.fromkeys(drawn[drawn != ""])
        return cls(
            date=datetime.now(UTC).date().isoformat(),
            version=code_version(),
            revisions=revisions,
            inputs=inputs,
            settings=audits[0].settings.part(AuditSettings),
            queries=[
                textwrap.shorten(query, QUERY_CHARACTERS, placeholder="…")
                for query in list(queries)[:QUERIES_SHOWN]
            ],
            count_of_queries=len(queries),
        )
