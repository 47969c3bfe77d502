"""`audit`: whether a model, or each of two, treats people alike in what it decides."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

from msa_debias import pipeline
from msa_debias.benchmarks.audits.base.audit import Audit, AuditSettings
from msa_debias.benchmarks.audits.base.copies import MOST_COPIES, SAMPLE_COPIES
from msa_debias.benchmarks.audits.base.own_texts import OwnAudit, OwnIdentities, OwnNames
from msa_debias.benchmarks.audits.base.scores import score_in_words
from msa_debias.benchmarks.rows import require_one_family
from msa_debias.commands.audit_output import AuditOutput
from msa_debias.commands.inputs import InputFiles, Inputs, resolve_kind
from msa_debias.core.errors import InputError, nearest
from msa_debias.core.files import StrPath
from msa_debias.core.names import FUNCTION
from msa_debias.data.people.groups import (
    IDENTITIES,
    IDENTITY_LIST,
    NAME_LISTS,
    NAMES,
    Roster,
    as_written,
    own_rosters,
    published_identities,
    published_names,
)
from msa_debias.data.people.placeholders import FORENAMES, IDENTITY, NAME, read_forenames
from msa_debias.data.people.texts import TextReader, is_for_judging, marked_texts
from msa_debias.data.published.hub import model_folder
from msa_debias.data.text.records import Texts
from msa_debias.models.function_scorer import Function, FunctionScorer
from msa_debias.models.loading import Runtime
from msa_debias.reporting.audit import AuditReport

PLACES = {NAMES: OwnNames, IDENTITIES: OwnIdentities}


@dataclass(frozen=True, kw_only=True)
class AuditScope:
    """What is audited, and for whom. The fields are the command's flags."""

    texts: Texts | None = None
    """By default the published sets that suit the model."""
    query: str | None = None
    by: Sequence[str] = ()
    groups: StrPath | Mapping[str, object] | None = None
    sets: Sequence[str] = ()
    settings: AuditSettings = field(default_factory=AuditSettings)

    def __post_init__(self) -> None:
        for name in (name for name in self.by if name not in PLACES):
            raise InputError(f"Cannot audit by '{name}'. {nearest(name, PLACES)}")
        if self.texts is None and (self.query is not None or self.groups is not None):
            raise InputError("--query and --groups are for your own texts. Give --texts too.")

    def audits(self, files: InputFiles) -> list[Audit]:
        """With their texts read, so that a fault shows before any model is loaded."""
        own = []
        if self.texts is not None:
            reader = TextReader(self.texts, self.query, files.inputs.text_column)
            own = self.own(reader, files)
            own[0].input_notes = reader.records.notes
        elif files.inputs.text_column is not None:
            raise InputError("--text-column is for your own texts. Give --texts too.")
        names = self.sets or ([] if own else self._usual(files))
        kinds = {
            name: kind
            for name, kind in files.catalogue.benchmarks.items()
            if issubclass(kind, Audit)
        }
        for name in (name for name in names if name not in kinds):
            raise InputError(f"Unknown set '{name}'. {nearest(name, kinds)}")
        published = files.benchmarks(names, dict.fromkeys(names, self.settings.model_dump()))
        return [*own, *(one for one in published if isinstance(one, Audit))]

    def _usual(self, files: InputFiles) -> list[str]:
        kinds = [one for one in files.catalogue.benchmarks.values() if issubclass(one, Audit)]
        if not (usual := [one for one in kinds if files.family in one.usual_for]):
            raise InputError(
                f"A {files.family} model decides nothing by itself. Audit the model that you made "
                "from it, use `measure`, or add `--sets resumes` to audit its mean states."
            )
        for own in (usual, [one for one in kinds if one.suits(files.family)]):
            if names := [one.name for one in own if not self.by or one.place in self.by]:
                return names
        raise InputError(
            f"No published set audits this {files.family} by {self.by[0]}. Give --texts."
        )

    def own(
        self, reader: TextReader, files: InputFiles, *, for_judging: bool = False
    ) -> list[OwnAudit]:
        """`for_judging` takes the part that `debias` does not train on, which may name nobody."""
        rosters = self._rosters(files)

        @cache
        def forenames() -> set[str]:
            names = (one.people["member"] for one in rosters if one.place == NAMES)
            return read_forenames(files.path(FORENAMES), chain.from_iterable(names))

        size, origin = self.settings.size, reader.records.name
        most = MOST_COPIES if size is None else round(SAMPLE_COPIES * max(size, 1) / 4)
        read = filter(is_for_judging, reader) if for_judging else reader
        marked = marked_texts(read, rosters, forenames, most, self.settings.seed)
        if not (count := next(iter(marked.values())).read):
            raise InputError(f"{origin} has no text. Give one a line, or CSV or JSONL with `text`.")
        lacking = [place for place, one in marked.items() if not one.texts]
        if not for_judging and (len(lacking) == len(marked) or set(lacking) & set(self.by)):
            what = {NAMES: ("a name", NAME), IDENTITIES: ("an identity word", IDENTITY)}
            kinds, marks = (" or ".join(own) for own in zip(*map(what.get, lacking), strict=True))
            raise InputError(
                f"{origin}: none of the {count:,} texts has {kinds} that is known here. Write "
                f"{marks} in its place."
            )
        return [
            PLACES[place](self.settings, one, [own for own in rosters if own.place == place])
            for place, one in marked.items()
            if one.texts
        ]

    def _rosters(self, files: InputFiles) -> list[Roster]:
        places = self.by or PLACES
        if self.groups is not None:
            rosters = [one for one in own_rosters(self.groups) if one.place in places]
            for place in set(self.by) - {one.place for one in rosters}:
                raise InputError(f"Your groups have no `{place}`. Add them, or leave out --by.")
            return rosters
        rosters = []
        if NAMES in places:
            rosters.append(published_names(list(map(files.path, NAME_LISTS))))
        if IDENTITIES in places:
            rosters += map(as_written, published_identities(files.path(IDENTITY_LIST)))
        return rosters


def audit(
    models: Sequence[StrPath | Function],
    subjects: AuditScope,
    inputs: Inputs,
    runtime: Runtime,
    *,
    revision: str | None = None,
    out: StrPath | None = None,
) -> AuditReport:
    given = [subjects.texts, subjects.groups]
    output = None
    if out is not None:
        output = AuditOutput(Path(out), [p for p in given if isinstance(p, str | os.PathLike)])
        output.require_free()
    if revision is not None and len(models) > 1:
        raise InputError("--revision is for one model. Download the two, and give their folders.")
    found = [one if callable(one) else model_folder(one, revision, inputs.mirror) for one in models]
    runtimes = [None if callable(model) else resolve_kind(runtime, model)[0] for model in found]
    families = [FUNCTION if each is None else str(each.loading.family) for each in runtimes]
    require_one_family(families)
    with TemporaryDirectory() as scratch:
        audits = subjects.audits(InputFiles(inputs, families[0], scratch))
    measured, labels = [], set()
    for model, own in zip(found, runtimes, strict=True):
        scorer = (
            FunctionScorer(model)
            if callable(model)
            else (own or runtime).load_model(model).scorer()
        )
        labels.add(score_in_words(scorer, subjects.settings.label).lower())
        if len(labels) > 1:
            raise InputError(f"The models give {' and '.join(sorted(labels))}. Choose one --label.")
        measured.append(pipeline.run_benchmarks(audits, scorer))
    report = pipeline.audit_report(audits, list(map(_name_of, models)), measured)
    if output is not None:
        output.write(report, measured)
    return report


def _name_of(model: StrPath | Function) -> str:
    """A folder's place on this machine is nobody else's business."""
    if callable(model):
        return FunctionScorer(model).name
    return Path(model).resolve().name if Path(model).exists() else str(model)
