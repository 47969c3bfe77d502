"""Keep the scores of an audit's functions and endpoints, so that a rerun does not pay again."""

import logging
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from filelock import Timeout

from msa_debias.benchmarks.rows import Measures
from msa_debias.core.errors import InputError
from msa_debias.core.files import StrPath, fingerprint
from msa_debias.data.published.downloads import cache_folder
from msa_debias.models.external.base import ExternalScorer
from msa_debias.models.external.store import ScoreStore

log = logging.getLogger(__name__)

DAYS_KEPT = 7
"""How long the cache holds an unfinished audit's scores. A model can change unseen."""
_SECONDS_KEPT = DAYS_KEPT * 24 * 3600


@dataclass
class KeptScores:
    """Where the scores are kept: in a file that the user has named, or else in the cache."""

    store: ScoreStore | None = None
    is_named: bool = False

    def with_notes(self, measures: Measures, model: object) -> Measures:
        """Return the rows, with notes on an external model and on where its scores came from."""
        if not isinstance(model, ExternalScorer):
            return measures
        notes = model.notes()
        if self.is_named and self.store and self.store.reused:
            oldest = datetime.fromtimestamp(self.store.oldest, UTC).date()
            notes.append(
                f"{self.store.reused:,} scores came from {self.store.path.name}, the oldest from "
                f"{oldest}."
            )
        name, rows = list(measures.items())[-1]
        scoring = replace(rows.scoring, notes=[*rows.scoring.notes, *notes])
        return {**measures, name: replace(rows, scoring=scoring)}

    def what_is_kept(self) -> str:
        kept = self.store.count() if self.store else 0
        if not self.store or not kept:
            return ""
        days = "" if self.is_named else f" for {DAYS_KEPT} days"
        return (
            f"{kept:,} scores are kept in {self.store.path}{days}, and the same audit carries on "
            "from them."
        )


@contextmanager
def keeping_scores(models: Sequence[object], file: StrPath | None) -> Iterator[KeptScores]:
    """Start the external scorers among the models, and keep their scores while the block runs.

    Unless the user has named a `file`, the scores are deleted once the block has succeeded.
    """
    scorers = [model for model in models if isinstance(model, ExternalScorer)]
    kept = KeptScores(is_named=file is not None)
    scores_are_kept = True
    with ExitStack() as stack:
        if file is not None:
            kept.store = _open_named(Path(file), stack)
        for scorer in scorers:
            stack.callback(lambda scorer: scorer.stop(scores_are_kept=scores_are_kept), scorer)
            scorer.start()
        if len({scorer.info.score for scorer in scorers}) > 1:
            scales = " and ".join(scorer.info.score for scorer in scorers)
            raise InputError(f"The models give {scales}. Audit each alone.")
        if scorers and file is None:
            kept.store = _open_in_cache(scorers, stack)
        if kept.store:
            if earlier := kept.store.count():
                log.warning(
                    "Carrying on: %s has %s earlier scores.", kept.store.path, f"{earlier:,}"
                )
            for position, scorer in enumerate(scorers):
                scorer.keep_in(kept.store, position)
        try:
            yield kept
        except BaseException as error:
            _add_to_message(error, kept.what_is_kept())
            raise
        if kept.store and not kept.is_named:
            kept.store.drop_used()
            scores_are_kept = bool(kept.store.count())


def _add_to_message(error: BaseException, sentence: str) -> None:
    if sentence and isinstance(error, InputError | KeyboardInterrupt):
        error.args = (f"{str(error) or 'Stopped.'} {sentence}",)
    elif sentence:
        error.add_note(sentence)


def _open_named(path: Path, stack: ExitStack) -> ScoreStore:
    try:
        return stack.enter_context(ScoreStore.open(path))
    except Timeout:
        raise InputError(f"Another audit is using {path}. Wait, or name another file.") from None
    except (OSError, sqlite3.Error) as error:
        raise InputError(f"Cannot keep scores in {path}: {error}. Name another file.") from None


def _open_in_cache(scorers: Sequence[ExternalScorer], stack: ExitStack) -> ScoreStore | None:
    """Open the first file for these models that no other audit is using, if the cache allows."""
    folder = cache_folder() / "scores"
    subjects = fingerprint([scorer.subject() for scorer in scorers], [])
    stem = f"{subjects}-{fingerprint([scorer.fingerprint() for scorer in scorers], [])}"
    since = time.time() - _SECONDS_KEPT
    try:
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        for path in folder.iterdir():
            with suppress(FileNotFoundError):
                if path.stat().st_mtime < since:
                    path.unlink()
        _mention_other_versions(folder, subjects, stem)
        for number in count(1):
            with suppress(Timeout):
                return stack.enter_context(ScoreStore.open(folder / f"{stem}-{number}.db", since))
    except (OSError, sqlite3.Error) as error:
        log.warning("Scores are not kept for a rerun, as %s cannot be used: %s.", folder, error)
    return None


def _mention_other_versions(folder: Path, subjects: str, stem: str) -> None:
    files = sorted(folder.glob(f"{subjects}-*.db"))
    if files and not any(path.name.startswith(stem) for path in files):
        log.warning(
            "An unfinished audit of a function of this name kept scores in %s. They are not used, "
            "as its code or values differ. If it scores as it did, give that file as `scores`.",
            " and ".join(map(str, files[:3])),
        )
