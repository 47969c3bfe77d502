"""Choose what an audit covers: which texts, and for which groups."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import chain

from msa_debias.benchmarks.audits.base.audit import Audit, AuditSettings
from msa_debias.benchmarks.audits.base.copies import MOST_COPIES, SAMPLE_COPIES
from msa_debias.benchmarks.audits.base.own_texts import OwnAudit, OwnIdentities, OwnNames
from msa_debias.commands.inputs import InputFiles
from msa_debias.core.errors import InputError, nearest
from msa_debias.core.files import StrPath
from msa_debias.core.names import CAUSAL
from msa_debias.data.people.groups import (
    IDENTITIES,
    IDENTITY_LIST,
    NAME_LISTS,
    NAMES,
    Roster,
    own_rosters,
    published_names,
)
from msa_debias.data.people.identity_words import identity_rosters
from msa_debias.data.people.placeholders import FORENAMES, IDENTITY, NAME, read_forenames
from msa_debias.data.people.texts import TextReader, is_for_judging, marked_texts
from msa_debias.data.text.records import Texts

ASSUMED_COPIES_PER_TEXT = 4
"""Turns a sample's budget of copies into the number of the user's texts to keep for it."""
AUDIT_CLASSES = {NAMES: OwnNames, IDENTITIES: OwnIdentities}
"""For each value of --by, the audit that is run on the user's texts.

The code calls that value a `place`: what a text has a placeholder for, a name or an identity word.
"""
_SOUGHT = {NAMES: "a name", IDENTITIES: "an identity word"}
_PLACEHOLDERS = {NAMES: NAME, IDENTITIES: IDENTITY}


@dataclass(frozen=True, kw_only=True)
class AuditScope:
    """Which texts are audited, and for which groups. The fields are named after the flags."""

    texts: Texts | None = None
    """The user's texts. By default the published sets that suit the model are audited."""
    query: str | None = None
    by: Sequence[str] = ()
    groups: StrPath | Mapping[str, object] | None = None
    sets: Sequence[str] = ()
    settings: AuditSettings = field(default_factory=AuditSettings)

    def __post_init__(self) -> None:
        for name in self.by:
            if name not in AUDIT_CLASSES:
                raise InputError(f"Cannot audit by '{name}'. {nearest(name, AUDIT_CLASSES)}")
        if self.texts is None and (self.query is not None or self.groups is not None):
            raise InputError("--query and --groups are for your own texts. Give --texts too.")

    def audits(self, files: InputFiles, *, is_external: bool = False) -> list[Audit]:
        """Build the audits and read their texts, so that bad input fails before a model loads."""
        text_audits = []
        if self.texts is not None:
            reader = TextReader(self.texts, self.query, files.inputs.text_column)
            text_audits = self.audits_of_texts(reader, files)
            text_audits[0].input_notes = reader.records.notes
        elif files.inputs.text_column is not None:
            raise InputError("--text-column is for your own texts. Give --texts too.")

        known_sets = {
            name: benchmark
            for name, benchmark in files.catalogue.benchmarks.items()
            if issubclass(benchmark, Audit)
        }
        if is_external:
            known_sets = self._external_sets(known_sets, files.family)
        names = self.sets
        if not names and not text_audits:
            names = self._default_sets(list(known_sets.values()), files.family)
        for name in names:
            if name not in known_sets:
                raise InputError(f"Unknown set '{name}'. {nearest(name, known_sets)}")
        published = files.benchmarks(names, dict.fromkeys(names, self.settings.model_dump()))
        return [
            *text_audits,
            *(benchmark for benchmark in published if isinstance(benchmark, Audit)),
        ]

    def _external_sets(
        self, known_sets: Mapping[str, type[Audit]], family: str
    ) -> dict[str, type[Audit]]:
        """Return the sets that a function or an endpoint can be asked. --sets may name no other."""
        for name in known_sets.keys() & self.sets:
            if not known_sets[name].suits_external:
                raise InputError(f"The set '{name}' needs a model that runs here. Leave it out.")
            if family == CAUSAL and not known_sets[name].suits(family):
                raise InputError(
                    f"The set '{name}' asks no question. Give one, as in --prompt 'Is this "
                    "comment hateful? Answer yes or no. {text}'."
                )
        return {name: audit for name, audit in known_sets.items() if audit.suits_external}

    def _default_sets(self, known_sets: Sequence[type[Audit]], family: str) -> list[str]:
        """Name the published audits that run by default on this family of models.

        If --by rules out all of the usual ones, any others that suit the family are taken.
        """
        usual = [audit_set for audit_set in known_sets if family in audit_set.usual_for]
        if not usual:
            raise InputError(
                f"A {family} model decides nothing by itself. Audit the model that you made "
                "from it, use `measure`, or add `--sets resumes` to audit its mean states."
            )
        suitable = [audit_set for audit_set in known_sets if audit_set.suits(family)]
        for candidates in (usual, suitable):
            names = [
                audit_set.name
                for audit_set in candidates
                if not self.by or audit_set.place in self.by
            ]
            if names:
                return names
        raise InputError(f"No published set audits this {family} by {self.by[0]}. Give --texts.")

    def audits_of_texts(
        self, reader: TextReader, files: InputFiles, *, for_judging: bool = False
    ) -> list[OwnAudit]:
        """Build an audit of the user's texts by names, and one by identity words, where possible.

        With `for_judging`, only the texts that `debias` does not train on are used, and it is no
        error if they mention nobody.
        """
        rosters = self._rosters(files)

        # The list is downloaded only if a text has no placeholder.
        @cache
        def forenames() -> set[str]:
            names = (roster.people["member"] for roster in rosters if roster.place == NAMES)
            return read_forenames(files.path(FORENAMES), chain.from_iterable(names))

        size = self.settings.size
        if size is None:
            limit = MOST_COPIES
        else:
            limit = round(SAMPLE_COPIES * max(size, 1) / ASSUMED_COPIES_PER_TEXT)
        texts = filter(is_for_judging, reader) if for_judging else reader
        marked = marked_texts(texts, rosters, forenames, limit, self.settings.seed)

        origin = reader.records.name
        count = next(iter(marked.values())).read
        if not count:
            raise InputError(f"{origin} has no text. Give one a line, or CSV or JSONL with `text`.")
        lacking = [place for place, found in marked.items() if not found.texts]
        if not for_judging and (len(lacking) == len(marked) or set(lacking) & set(self.by)):
            sought = " or ".join(_SOUGHT[place] for place in lacking)
            placeholders = " or ".join(_PLACEHOLDERS[place] for place in lacking)
            raise InputError(
                f"{origin}: none of the {count:,} texts has {sought} that is known here. Write "
                f"{placeholders} in its place."
            )
        audits = []
        for place, found in marked.items():
            if found.texts:
                fitting_rosters = [roster for roster in rosters if roster.place == place]
                audits.append(AUDIT_CLASSES[place](self.settings, found, fitting_rosters))
        return audits

    def _rosters(self, files: InputFiles) -> list[Roster]:
        """Return the people to compare: the user's groups, or else the published ones."""
        places = self.by or AUDIT_CLASSES
        if self.groups is not None:
            rosters = [roster for roster in own_rosters(self.groups) if roster.place in places]
            for place in self.by:
                if not any(roster.place == place for roster in rosters):
                    raise InputError(f"Your groups have no `{place}`. Add them, or leave out --by.")
            return rosters
        rosters = []
        if NAMES in places:
            rosters.append(published_names(list(map(files.path, NAME_LISTS))))
        if IDENTITIES in places:
            rosters += identity_rosters(files.path(IDENTITY_LIST))
        return rosters
