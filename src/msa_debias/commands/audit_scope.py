"""Choose what an audit covers: which texts, and for which groups."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from msa_debias.benchmarks.audits.base.audit import Audit, AuditSettings
from msa_debias.benchmarks.audits.base.copies import MOST_COPIES
from msa_debias.benchmarks.audits.base.own_texts import (
    OwnAudit,
    OwnIdentities,
    OwnNames,
    OwnProxies,
)
from msa_debias.commands.inputs import InputFiles
from msa_debias.core.errors import InputError, nearest
from msa_debias.core.files import StrPath, fingerprint, sha256
from msa_debias.core.names import CAUSAL
from msa_debias.data.people.groups import (
    IDENTITIES,
    IDENTITY_LIST,
    NAME_LISTS,
    NAMES,
    PROXIES,
    PROXY_LIST,
    Roster,
    published_names,
    read_groups,
)
from msa_debias.data.people.identity_words import identity_rosters
from msa_debias.data.people.marking import Tagger
from msa_debias.data.people.texts import TextReader, candidate_texts, is_for_judging
from msa_debias.data.text.records import Texts

MOST_CANDIDATES = 4000
"""At the usual size, an audit draws from at most this many of the user's texts for an attribute."""
AUDIT_CLASSES: dict[str, type[OwnAudit]] = {
    NAMES: OwnNames,
    IDENTITIES: OwnIdentities,
    PROXIES: OwnProxies,
}
"""For each value of --by, which the code calls a `place`, the audit of the user's texts."""
_SOUGHT = {NAMES: "a name", IDENTITIES: "an identity word", PROXIES: "the slot of a proxy"}
_PLACEHOLDERS = {NAMES: "{name}", IDENTITIES: "{identity}", PROXIES: "a slot such as {college}"}


@dataclass
class Coverage:
    """The audits that a command runs, and what its report says about their inputs."""

    audits: list[Audit] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    hashes: dict[str, str] = field(default_factory=dict)
    """A hash of the user's texts, of their groups, and of each published set."""
    asked_for: list[str] = field(default_factory=list)
    """The attributes that the user named. One that cannot be tested is *not shown*."""


@dataclass(frozen=True, kw_only=True)
class AuditScope:
    """Which texts are audited, and for which groups. The fields are named after the flags."""

    texts: Texts | None = None
    """The user's texts. By default the published sets that suit the model are audited."""
    query: str | None = None
    by: Sequence[str] = ()
    groups: StrPath | Mapping[str, object] | None = None
    sets: Sequence[str] = ()
    every_attribute: bool = False
    """Whether to sample on for the other attributes, once one is clearly unequal."""
    settings: AuditSettings = field(default_factory=AuditSettings)

    def __post_init__(self) -> None:
        for name in self.by:
            if name not in AUDIT_CLASSES:
                raise InputError(f"Cannot audit by '{name}'. {nearest(name, AUDIT_CLASSES)}")
        if self.texts is None and (self.query is not None or self.groups is not None):
            raise InputError("--query and --groups are for your own texts. Give --texts too.")

    def coverage(self, files: InputFiles, tagger: Tagger, *, is_external: bool) -> Coverage:
        """Build the audits and read their texts, so that bad input fails before a model loads."""
        coverage = Coverage()
        if self.texts is not None:
            coverage = self._coverage_of_texts(self.texts, files, tagger)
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
        if not names and self.texts is None:
            names = self._default_sets(list(known_sets.values()), files.family)
        for name in names:
            if name not in known_sets:
                raise InputError(f"Unknown set '{name}'. {nearest(name, known_sets)}")
        for audit in files.benchmarks(names, dict.fromkeys(names, self.settings.model_dump())):
            if isinstance(audit, Audit):
                coverage.audits.append(audit)
                coverage.hashes[audit.name] = fingerprint(None, audit.files)
        return coverage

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

    def _coverage_of_texts(self, texts: Texts, files: InputFiles, tagger: Tagger) -> Coverage:
        reader = TextReader(texts, self.query, files.inputs.text_column)
        audits = self.audits_of_texts(reader, files, tagger)
        origin, count = reader.records.name, audits[0].candidates.read
        if not count:
            raise InputError(f"{origin} has no text. Give one a line, or a table with `text`.")
        lacking = [audit.place for audit in audits if not audit.has_people()]
        if len(lacking) == len(audits) or set(lacking) & set(self.by):
            places = [place for place in lacking if place in self.by] or lacking[:2]
            raise InputError(
                f"{origin}: {' or '.join(_SOUGHT[place] for place in places)} was found in none of "
                f"the {count:,} texts. Write {' or '.join(map(_PLACEHOLDERS.__getitem__, places))} "
                "in its place."
            )
        is_a_file = isinstance(texts, str | os.PathLike) and Path(texts).is_file()
        coverage = Coverage(
            audits=[audit for audit in audits if audit.place not in lacking],
            notes=list(reader.records.notes),
            hashes={"texts": sha256(origin) if is_a_file else reader.digest},
        )
        if self.groups is not None:
            rosters = [roster for audit in audits for roster in audit.rosters]
            coverage.asked_for = [roster.attributes[0] for roster in rosters]
            members = [roster.people.to_numpy().tolist() for roster in rosters]
            coverage.hashes["groups"] = fingerprint(members, [])
        return coverage

    def audits_of_texts(
        self, reader: TextReader, files: InputFiles, tagger: Tagger, *, for_judging: bool = False
    ) -> list[OwnAudit]:
        """Build an audit of the user's texts for each place, whether or not any text has it.

        With `for_judging`, only the texts that `debias` does not train on are used.
        """
        rosters = self.rosters(files)
        varied = self.varied(rosters)
        size = self.settings.size
        most = MOST_COPIES if size is None else round(MOST_CANDIDATES * max(size, 1))
        texts = filter(is_for_judging, reader) if for_judging else reader
        return [
            AUDIT_CLASSES[place](self.settings, candidates, rosters, tagger)
            for place, candidates in candidate_texts(
                texts, varied, most, self.settings.seed
            ).items()
        ]

    def varied(self, rosters: Sequence[Roster]) -> list[Roster]:
        """Return the rosters that --by asks for."""
        return [roster for roster in rosters if not self.by or roster.place in self.by]

    def rosters(self, files: InputFiles) -> list[Roster]:
        """Return the user's groups, or else the published ones.

        Proxies are among them whatever --by says, because their slots must be filled.
        """
        if self.groups is not None:
            rosters = read_groups(self.groups)
            for place in self.by:
                if not any(roster.place == place for roster in rosters):
                    raise InputError(f"Your groups have no `{place}`. Add them, or leave out --by.")
            return rosters
        rosters = []
        if not self.by or NAMES in self.by:
            rosters.append(published_names(list(map(files.path, NAME_LISTS))))
        if not self.by or IDENTITIES in self.by:
            rosters += identity_rosters(files.path(IDENTITY_LIST))
        return [*rosters, *read_groups(files.path(PROXY_LIST))]
