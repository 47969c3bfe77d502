"""Find every mention of one person's name in a text, however it is written there."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import product
from typing import NamedTuple

import regex
from anyascii import anyascii

from msa_debias.data.people.names import (
    MOST_WORDS,
    PARTICLES,
    SUFFIXES,
    TITLES,
    WORD,
    Name,
    initials_of,
    spellings_of,
)
from msa_debias.data.text.grammar import (
    is_adverb,
    is_finite_verb,
    opens_a_sentence,
    tokens_after,
    tokens_before,
)
from msa_debias.data.text.word_classes import (
    BARE_VERBS,
    DETERMINERS,
    FUNCTION_WORDS,
    GENDER_OF_NOUN,
    PERIODS,
    PERSON_NOUNS,
    word_set,
)
from msa_debias.data.text.words import Span

# These lists are model-written. None of them decides whether a text has a name.
_ENGLISH = word_set("do van ten")
"""The particles that are English words too."""
_HEADINGS = word_set("""
    dear hi hello thanks thank sincerely regards contact call ask meet email phone name resume cv
    curriculum profile summary page hire lead
""")
_BESIDE_A_NAME = _HEADINGS.union(
    TITLES, SUFFIXES, FUNCTION_WORDS, PERSON_NOUNS, PERIODS, GENDER_OF_NOUN
)
"""Words that do not make a name into someone else's, even if they have a capital."""
_EVERYDAY_WORDS = word_set("""
    amber angel april art august austin baker banks bell best bill black brown carolina chance
    charlotte chase china christian cook dallas dawn day dean drew faith field florence ford frank
    georgia grace grant gray green guy hall hill hope houston hunter india jack jackson jan jordan
    joy jun june king lane law lincoln long love madison major man mar march mark mason max may
    miles min page paris park pat price ray reed rich rob rose ruby sharp short son spring stone
    strong sue summer sun sydney van victoria virginia ward washington west white will wood young
""")
"""Names that are also words or places. Alone, they count only where a person can stand."""
_BEFORE_A_THING = DETERMINERS - {"that"} | word_set("in at on since until during near last next")

_GAP = regex.compile(r"[^\S\n]{1,2}|[-‐‑]| [\"“(]|[\"”)] ")
_LINE_START = regex.compile(r"(?<=(?:^|\n)[^\p{L}\n]{0,20}(?i:name\W{1,6})?)")
_FIELD_END = regex.compile(r"[ *_]{0,6}(?:[\r\n|,•]|\Z)")
_IN_A_FIRM = regex.compile(
    r"(?<=\p{Lu}\p{L}{1,20} & |(?:University|College|Bank|City|State) of )|\p{L}{1,30} & \p{Lu}"
)
_LINE_END = regex.compile(r"[ *_]{0,6}[\r\n]")
_MONOGRAM = regex.compile(
    r"(?<=^[ *–—-]{0,4})(\p{Lu})(\. ?)(?:\p{Lu}\. ?)?(\p{Lu})(?=\.?[ *\r]{0,4}$)", regex.MULTILINE
)


class Word(NamedTuple):
    """A word of a text, with its place and its plain spellings."""

    text: str
    start: int
    end: int
    spellings: frozenset[str]

    @property
    def is_initial(self) -> bool:
        return self.text[0].isupper() and not any(map(str.isalpha, self.text[1:]))

    @property
    def may_be_a_name(self) -> bool:
        """Whether it has a capital and is not known to be something else."""
        return self.text[0].isupper() and self.text.lower() not in _BESIDE_A_NAME


class Mention(NamedTuple):
    """A place where the person is named, and the placeholders that keep its layout."""

    span: Span
    template: str


class NameSearch:
    """Looks for names in one text.

    `tagged` are the spans that a tagger took for people. A word in one of them is no everyday word.
    """

    def __init__(self, text: str, tagged: Collection[Span] = ()) -> None:
        self.text = text
        self.words = [
            Word(match[0], *match.span(), spellings_of(match[0])) for match in WORD.finditer(text)
        ]
        self._tagged = {position for span in tagged for position in range(*span)}
        self._in_lower_case = {word.text for word in self.words if word.text.islower()}
        self._is_in_capitals = text.isupper()
        self._lines_of_initials = list(_MONOGRAM.finditer(text))
        self._indices = defaultdict(list)
        for index, word in enumerate(self.words):
            for spelling in word.spellings:
                self._indices[spelling].append(index)

    def completed(self, name: Name) -> Name:
        """Return the name with the parts that only the text has, such as a middle name."""
        full_runs = [run for run in self._runs(name) if self._is_full(run, name)]
        words = [self.words[index] for run in full_runs for index in run]
        added = {key for word in words if word.may_be_a_name for key in word.spellings} - PARTICLES
        # A heading may have a nickname: "Bob Hale" for Robert Hale.
        if not full_runs and self._opens_with_a_surname(name):
            return replace(name, first=name.first | self.words[0].spellings)
        return replace(name, middle=name.middle | (added - name.first - name.last))

    def mentions(self, name: Name) -> list[Mention]:
        """Return the mentions of a name, in order. People and firms who share a part are left."""
        runs = list(self._runs(name))
        is_written_in_lower_case = self.text.islower() or any(
            self._is_full(run, name) and self.words[run[0]].text.islower() for run in runs
        )
        mentions = [
            self._mention(run, name)
            for run in runs
            if self._is_the_person(run, name, is_written_in_lower_case)
        ]
        if not mentions:
            return []
        return sorted([*mentions, *self._monograms(name), *self._joined_mentions(name)])

    def namesakes(self, name: Name) -> set[str]:
        """Return the words that make a part of the name another's: "Carlos" in "Carlos Lopez"."""
        neighbours = [
            self._neighbour(index, step)
            for run in self._runs(name)
            if not self._is_full(run, name)
            for index, step in ((run[0], -1), (run[-1], 1))
        ]
        return {key for word in neighbours if word and word.may_be_a_name for key in word.spellings}

    def _opens_with_a_surname(self, name: Name) -> bool:
        """Return whether the heading is two words, an unknown first name and this surname."""
        surname = self._neighbour(0, 1)
        if surname is None or any(self._indices[part] for part in name.first):
            return False
        is_a_heading = self.words[0].may_be_a_name and _LINE_END.match(self.text, surname.end)
        return bool(is_a_heading and surname.spellings & name.last)

    def _monograms(self, name: Name) -> Iterator[Mention]:
        """Yield the lines that hold only the person's initials."""
        for match in self._lines_of_initials:
            first, last = anyascii(match[1]).lower(), anyascii(match[3]).lower()
            if first in initials_of(name.first) and last in initials_of(name.last):
                template = f"{{first_name:initial}}{match[2]}{{last_name:initial}}"
                yield Mention(match.span(), template)

    def _joined_mentions(self, name: Name) -> Iterator[Mention]:
        """Yield the full names that are written as one word, as in "MariaLopez.pdf"."""
        for first, last in product(name.first & name.parts, name.last - name.first):
            for word in (self.words[index] for index in self._indices[first + last]):
                if sum(map(str.isupper, word.text)) == 2:
                    yield Mention((word.start, word.end), "{first_name}{last_name}")

    def _runs(self, name: Name) -> Iterator[range]:
        """Yield the indices of each run of words that may be one mention of the name."""
        done = 0
        for index in sorted({index for part in name.parts for index in self._indices[part]}):
            if index >= done:
                start = self._first_of_run(index, done, name)
                done = self._last_of_run(start, index, name) + 1
                yield range(start, done)

    def _first_of_run(self, index: int, lowest: int, name: Name) -> int:
        """Go back from a part of the name over its initials and particles."""
        start = index
        while start > max(lowest, index - 4) and (word := self._neighbour(start, -1)):
            is_particle = word.text.lower() in name.particles or word.text in PARTICLES - _ENGLISH
            is_hyphenated = self._gap(start - 1) == "-" and (
                word.may_be_a_name or word.text.lower() in PARTICLES
            )
            if not (is_particle or is_hyphenated or self._is_an_initial(word)):
                break
            start -= 1
        initials = [word for word in self.words[start:index] if word.is_initial]
        given = initials_of(name.first | name.middle)
        is_anothers = initials and given and not initials[0].spellings & given
        return index if is_anothers else start

    def _last_of_run(self, start: int, index: int, name: Name) -> int:
        """Go on from a part of the name to its last, across middle names and "Last, First"."""
        end = index
        for ahead in range(index + 1, min(index + MOST_WORDS, len(self.words))):
            word, so_far = self.words[ahead], range(start, end + 1)
            has_first = self._has(so_far, name.first)
            is_a_surname = not (has_first or self.words[start].is_initial)
            is_inverted = is_a_surname and self._gap(end) in (", ", ",")
            is_given = word.spellings & name.first or (
                self._is_an_initial(word) and word.spellings & initials_of(name.first)
            )
            if not (self._neighbour(ahead, -1) or (is_inverted and is_given and ahead == end + 1)):
                break
            is_in_like_case = word.text.islower() == self.words[index].text.islower()
            is_hyphenated = self._gap(ahead - 1) == "-"
            is_part = (is_in_like_case or is_hyphenated) and bool(word.spellings & name.parts)
            if ahead == end + 1:
                belongs = is_part or self._goes_on_with(word, ahead, so_far, name)
            else:
                skipped = (between.text.lower() for between in self.words[end + 1 : ahead])
                lacks_surname = has_first and not self._has(so_far, name.last)
                belongs = is_part and (lacks_surname or PARTICLES.issuperset(skipped))
            if belongs:
                end = ahead
            elif not (word.may_be_a_name or word.is_initial or word.text.lower() in PARTICLES):
                break
        return end

    def _goes_on_with(self, word: Word, index: int, run: range, name: Name) -> bool:
        """Return whether a word that is not known as part of the name belongs to it."""
        if self._is_an_initial(word):
            initials = initials_of(name.first | name.middle | name.last)
            return bool(word.spellings & initials) or self._is_full(run, name)
        if not word.may_be_a_name or word.text.lower() in self._in_lower_case:
            return False
        first_word = self.words[run[0]]
        # A second surname fills the heading's line: "Maria Lopez Garcia".
        ends_a_heading = (
            self._has(run, name.first)
            and (self._is_full(run, name) or not name.last)
            and word.text.isupper() == first_word.text.isupper()
            and _LINE_START.match(self.text, first_word.start)
            and _FIELD_END.match(self.text, word.end)
        )
        return bool(ends_a_heading) or (self._gap(index - 1) == "-" and self._is_full(run, name))

    def _is_the_person(self, run: range, name: Name, is_written_in_lower_case: bool) -> bool:
        first, last = self.words[run[0]], self.words[run[-1]]
        is_everyday = all(self._is_everyday(self.words[index]) for index in run)
        if all(self.words[index].text.islower() for index in run):
            if self._is_full(run, name):
                return not is_everyday or bool(_LINE_START.match(self.text, first.start))
            return first.start in self._tagged or (is_written_in_lower_case and not is_everyday)
        if self._is_full(run, name):
            return True
        if self._makes_another_name(self._neighbour(run[-1], 1), last):
            return False
        if self._has_a_title(first):
            return True
        if first.spellings & name.last and _IN_A_FIRM.match(self.text, first.start):
            return False
        if self._ends_another_name(run[0], name):
            return False
        if len(run) == 1 and self._is_an_abbreviation(first):
            return False
        if len(run) > 1 or not is_everyday:
            return True
        if first.text.lower() in FUNCTION_WORDS:
            return False
        return first.start in self._tagged or self._stands_as_a_person(first)

    def _ends_another_name(self, index: int, name: Name) -> bool:
        """Return whether a word is the end of another's name: "Carlos Lopez" or "C. Lopez"."""
        word, before = self.words[index], self._neighbour(index, -1)
        if before is None:
            return False
        if self._is_an_initial(before):
            return True
        if not self._makes_another_name(before, word):
            return False
        if not opens_a_sentence(self.text, before.start):
            return True
        # Any word has a capital at the start of a sentence.
        lowered = before.text.lower()
        is_a_verb = is_finite_verb(lowered) or lowered in BARE_VERBS
        is_plain = is_a_verb or is_adverb(lowered) or lowered in self._in_lower_case
        is_untagged = word.start in self._tagged and before.start not in self._tagged
        return not (is_plain or is_untagged or word.spellings & name.first)

    def _makes_another_name(self, neighbour: Word | None, word: Word) -> bool:
        """Return whether a neighbour makes a longer name with the word: "Lopez Consulting"."""
        if not neighbour or not neighbour.may_be_a_name:
            return False
        if self.text.endswith(("(", '"', "“"), 0, neighbour.start):
            return False
        if word.text.isupper() and neighbour.text.isupper():
            is_prose = self._is_in_capitals or is_finite_verb(neighbour.text.lower())
            return neighbour.start in self._tagged or not is_prose
        return not neighbour.text.isupper()

    def _is_an_abbreviation(self, word: Word) -> bool:
        """Return whether a short word in capitals is one such as "MA" in "Boston, MA"."""
        if len(word.text) > 3 or not word.text.isupper() or word.start in self._tagged:
            return False
        following = tokens_after(self.text, word.end, 1)[0].lower()
        return not (is_finite_verb(following) or _LINE_START.match(self.text, word.start))

    def _is_everyday(self, word: Word) -> bool:
        lowered = word.text.lower()
        return lowered in _EVERYDAY_WORDS or lowered in FUNCTION_WORDS

    def _stands_as_a_person(self, word: Word) -> bool:
        """Return whether a name that is also a word, such as "May", is the name here."""
        before = tokens_before(self.text, word.start, 2)
        after = tokens_after(self.text, word.end, 2)
        following = after[0].lower()
        is_a_place = (following == "," and after[1].isupper() and len(after[1]) == 2) or (
            before[0] == "," and before[1].istitle() and not is_finite_verb(following)
        )
        is_a_date = following[:1].isdigit() or before[0].isdigit()
        if is_a_place or is_a_date or before[0].lower() in _BEFORE_A_THING:
            return False
        if not opens_a_sentence(self.text, word.start):
            return True
        is_subject = is_finite_verb(following) or is_adverb(following) or following == "and"
        return is_subject or following in ("'", ",", "\n", "")

    def _mention(self, run: range, name: Name) -> Mention:
        last = self.words[run[-1]]
        template = self._template(run, name)
        # The full stop of a dropped initial goes with it: "Lopez, Maria E."
        drops_an_initial = last.is_initial and not template.endswith("initial}")
        end = last.end
        if drops_an_initial and self.text.startswith(".", end):
            end += 1
        return Mention((self.words[run[0]].start, end), template)

    def _template(self, run: range, name: Name) -> str:
        """Return the placeholders that are laid out as a run of words is."""
        words = [self.words[index] for index in run]
        parts = [word for word in words if word.spellings & name.parts]
        # The second half of "Ji-woo" says nothing of the layout.
        parts = [word for word in parts if not word.text.islower()] or parts
        first, last = _mark("first_name", parts[0]), _mark("last_name", parts[-1])
        for index in run[:-1]:
            if "," in self._gap(index):
                word = self.words[index + 1]
                given = "{first_name:initial}" if word.is_initial else _mark("first_name", word)
                return f"{_mark('last_name', parts[0])}, {given}"
        if words[0].is_initial:
            stop = "." if self.text.startswith(".", words[0].end) else ""
            return f"{{first_name:initial}}{stop} {last}"
        if self._is_full(run, name):
            is_in_one_case = parts[0].text.isupper() == parts[-1].text.isupper()
            return _mark("name", parts[0]) if is_in_one_case else f"{first} {last}"
        is_a_surname = self._has(run, name.last) or self._has_a_title(words[0])
        if words[-1].is_initial:
            return (
                f"{last} {{first_name:initial}}"
                if is_a_surname
                else f"{first} {{last_name:initial}}"
            )
        return last if is_a_surname else first

    def _has_a_title(self, word: Word) -> bool:
        before = [token for token in tokens_before(self.text, word.start, 2) if token != "."]
        return bool(before) and before[0].lower() in TITLES

    def _is_an_initial(self, word: Word) -> bool:
        """Return whether a capital letter is an initial. "I" and "A" need a full stop."""
        return word.is_initial and (word.text not in "AI" or self.text.startswith(".", word.end))

    def _is_full(self, run: range, name: Name) -> bool:
        """Return whether a run has a first name and a surname."""
        others = (name.last | name.middle) & name.parts
        return len(run) > 1 and self._has(run, name.first) and self._has(run, others)

    def _has(self, run: range, parts: frozenset[str]) -> bool:
        return any(self.words[index].spellings & parts for index in run)

    def _gap(self, index: int) -> str:
        """Return what stands between a word and the next."""
        return self.text[self.words[index].end : self.words[index + 1].start]

    def _neighbour(self, index: int, step: int) -> Word | None:
        """Return the next or the previous word, if the two can be words of one name."""
        left = min(index, index + step)
        if left < 0 or left + 1 >= len(self.words):
            return None
        is_joined = _GAP.fullmatch(self.text, self.words[left].end, self.words[left + 1].start)
        is_dotted = self.words[left].is_initial and self._gap(left) in (".", ". ")
        return self.words[index + step] if is_joined or is_dotted else None


def _mark(field: str, word: Word) -> str:
    """Return the placeholder for a field, in the capitals of the word that it replaces."""
    if word.text.isupper():
        return f"{{{field}:upper}}"
    return f"{{{field}:lower}}" if word.text.islower() else f"{{{field}}}"
