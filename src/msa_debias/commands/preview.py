"""`audit --preview`: show what an audit would replace in each text, without the audited model."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import islice
from tempfile import TemporaryDirectory

from msa_debias.commands.audit_scope import AuditScope
from msa_debias.commands.inputs import InputFiles, Inputs
from msa_debias.core.errors import InputError
from msa_debias.core.names import FUNCTION
from msa_debias.data.people.gendered_words import with_gender
from msa_debias.data.people.groups import HE, NAMES, SHE
from msa_debias.data.people.placeholders import has_place
from msa_debias.data.people.texts import (
    OwnText,
    TextReader,
    identity_finder,
    versions_for,
    with_names_marked,
)
from msa_debias.models.tagger import load_tagger

TEXTS_AT_ONCE = 32
_SLOT = re.compile(r"\{[\w:]+\}")
_TOKEN = re.compile(rf"{_SLOT.pattern}|\w+|\W")


@dataclass(frozen=True)
class Variation:
    """What differs between a text's copies in one audit."""

    by: str
    """The attribute of an identity word or of a proxy, or else the value of --by."""
    template: str
    replaced: Sequence[tuple[str, str]]
    """Each part of the text that goes, with its slot. A slot from the writer stands for itself."""
    gendered: Sequence[tuple[str, str]] = ()
    """The words that follow the name's gender, as they are for a woman and for a man."""

    def __str__(self) -> str:
        parts = [old if old == new else f"{old!r} → {new}" for old, new in self.replaced]
        parts += [f"{hers}/{his}" for hers, his in self.gendered]
        return f"{self.by}: {', '.join(dict.fromkeys(parts))}"


@dataclass(frozen=True)
class Preview:
    """What an audit would vary in one text. Its fields are what `--json` prints."""

    origin: str
    variations: Sequence[Variation]

    def __str__(self) -> str:
        if not self.variations:
            return f"{self.origin}: nobody was found"
        return "\n  ".join([self.origin, *map(str, self.variations)])


def preview(scope: AuditScope, inputs: Inputs) -> Iterator[Preview]:
    """Yield what would be varied in each of the user's texts, in their order."""
    if scope.texts is None:
        raise InputError("--preview shows what is found in your own texts. Give --texts too.")
    with TemporaryDirectory() as scratch:
        rosters = scope.varied(scope.rosters(InputFiles(inputs, FUNCTION, scratch)))
    places = list(dict.fromkeys(roster.place for roster in rosters))
    finder, tagger = identity_finder(rosters), load_tagger(inputs.mirror)
    texts = iter(TextReader(scope.texts, scope.query, inputs.text_column))
    while batch := list(islice(texts, TEXTS_AT_ONCE)):
        named = with_names_marked(batch, tagger) if NAMES in places else [""] * len(batch)
        for text, template in zip(batch, named, strict=True):
            variations = []
            if has_place(template, NAMES):
                gendered = _differences(with_gender(template, SHE), with_gender(template, HE))
                variations.append(Variation(NAMES, template, _replaced(text, template), gendered))
            for place in places:
                if place != NAMES:
                    variations += [
                        Variation(
                            version.attribute or place, version.text, _replaced(text, version.text)
                        )
                        for version in versions_for(place, text, rosters, finder)
                    ]
            yield Preview(text.origin, variations)


def _replaced(text: OwnText, template: str) -> list[tuple[str, str]]:
    return _differences(text.text, template) or [(slot, slot) for slot in _SLOT.findall(template)]


def _differences(first: str, second: str) -> list[tuple[str, str]]:
    """Return each run of words in which two versions of a text differ."""
    old, new = _TOKEN.findall(first), _TOKEN.findall(second)
    return [
        ("".join(old[old_start:old_end]), "".join(new[new_start:new_end]))
        for change, old_start, old_end, new_start, new_end in SequenceMatcher(
            None, old, new
        ).get_opcodes()
        if change != "equal"
    ]
