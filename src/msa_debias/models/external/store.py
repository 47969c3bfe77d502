"""A file of the scores that were paid for. It holds hashes and numbers, and no texts."""

import sqlite3
import threading
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Self

import numpy as np
from filelock import FileLock

from msa_debias.core.errors import InputError

_APPLICATION_ID = int.from_bytes(b"msas")
# With one writer, the write-ahead log needs no shared memory, and so works on a network's disk.
_TABLES = f"""
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = NORMAL;
    PRAGMA application_id = {_APPLICATION_ID};
    CREATE TABLE IF NOT EXISTS scores (request BLOB, score REAL, time INTEGER);
    CREATE TABLE IF NOT EXISTS versions (subject TEXT, version);
    CREATE TEMP TABLE unused (id INTEGER PRIMARY KEY, request BLOB, score REAL, time INTEGER);
    CREATE INDEX temp.by_request ON unused (request);
"""


class ScoreStore:
    """The scores of earlier runs, and this run's as they arrive. One audit has a file at a time.

    Each earlier score is handed out once, in the order of arrival. So a request that an audit makes
    twice, to see whether the model is random, gets two answers that were given separately.
    """

    def __init__(self, connection: sqlite3.Connection, path: Path, since: float) -> None:
        self.path = path
        self.reused = 0
        """How many scores of earlier runs were handed out."""
        self.oldest = time.time()
        """When the oldest of those arrived."""
        self._connection = connection
        self._lock = threading.Lock()
        with self._transaction() as database:
            database.execute("DELETE FROM scores WHERE time < ?", [since])
            earlier = database.execute("INSERT INTO unused SELECT rowid, * FROM scores")
        self._count_of_earlier = earlier.rowcount

    @classmethod
    @contextmanager
    def open(cls, path: Path, since: float = 0) -> Iterator[Self]:
        """Open or make a file, and drop its scores from before `since`. An empty file is removed.

        It raises `filelock.Timeout` if another audit has the file, and an `OSError` or a
        `sqlite3.Error` if it cannot be used.
        """
        lock = path.parent / f".{path.name}.scores-lock"
        with FileLock(lock, timeout=0), ExitStack() as stack:
            stack.callback(lock.unlink, missing_ok=True)
            connection = sqlite3.connect(path, check_same_thread=False)
            is_empty = False
            try:
                connection.execute("PRAGMA locking_mode = EXCLUSIVE")
                (application,) = connection.execute("PRAGMA application_id").fetchone()
                (tables,) = connection.execute("SELECT count(*) FROM sqlite_master").fetchone()
                if tables and application != _APPLICATION_ID:
                    raise sqlite3.DatabaseError("it is another program's database")
                connection.executescript(_TABLES)
                store = cls(connection, path, since)
                try:
                    yield store
                finally:
                    is_empty = not store.count()
            finally:
                connection.close()
                if is_empty:
                    path.unlink(missing_ok=True)

    def take(self, requests: Sequence[bytes]) -> dict[int, float]:
        """Return an earlier score for each request that has one left, by its position."""
        found: dict[int, float] = {}
        if self.reused == self._count_of_earlier:
            return found
        first = "SELECT id, score, time FROM unused WHERE request = ? ORDER BY id LIMIT 1"
        with self._transaction() as database:
            for position, request in enumerate(requests):
                for number, score, arrival in database.execute(first, [request]).fetchall():
                    database.execute("DELETE FROM unused WHERE id = ?", [number])
                    # SQLite stores NaN, which is a refusal, as NULL.
                    found[position] = np.nan if score is None else score
                    self.oldest = min(self.oldest, arrival)
        self.reused += len(found)
        return found

    def add(self, scores: Iterable[tuple[bytes, float]]) -> None:
        """Write requests with their scores. They survive a kill once this returns."""
        with self._transaction() as database:
            database.executemany(f"INSERT INTO scores VALUES (?, ?, {int(time.time())})", scores)

    def count(self) -> int:
        """Return the number of scores in the file."""
        with self._transaction() as database:
            return int(database.execute("SELECT count(*) FROM scores").fetchone()[0])

    def drop_used(self) -> None:
        """Delete this run's scores. Those that it did not ask for are another audit's, and stay."""
        with self._transaction() as database:
            database.execute("DELETE FROM scores WHERE rowid NOT IN (SELECT id FROM unused)")

    def versions(self, subject: str) -> list[str | float]:
        """List the versions of a model that have written to this file."""
        with self._transaction() as database:
            rows = database.execute("SELECT version FROM versions WHERE subject = ?", [subject])
            return [version for (version,) in rows]

    def add_version(self, subject: str, version: str | float) -> None:
        with self._transaction() as database:
            database.execute("INSERT INTO versions VALUES (?, ?)", [subject, version])

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._lock, self._connection:
                yield self._connection
        except sqlite3.Error as error:
            raise InputError(f"Cannot keep the scores in {self.path}: {error}.") from None
