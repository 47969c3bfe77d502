"""Give a pronoun another gender. The library's one rule for "her" and "his" is here.

"Her" is "him" or "his", and "his" is "her" or "hers". The words round it tell which.
"""

from itertools import dropwhile
from typing import NamedTuple

import regex

from msa_debias.data.text.grammar import (
    ends_a_phrase,
    is_adverb,
    is_participle,
    tokens_after,
    tokens_before,
)
from msa_debias.data.text.word_classes import (
    ADJECTIVES,
    ARTICLES,
    BARE_VERBS,
    DETERMINERS,
    FINITE_VERBS,
    FUNCTION_WORDS,
    GENDER_OF_NOUN,
    PERIODS,
    PERSON_NOUNS,
    WEEKDAYS,
    word_set,
)
from msa_debias.data.text.words import Span


class Forms(NamedTuple):
    """The forms of one personal pronoun."""

    subject: str
    object: str
    determiner: str
    independent: str
    reflexive: str


FORMS = {
    "she": Forms("she", "her", "her", "hers", "herself"),
    "he": Forms("he", "him", "his", "his", "himself"),
}
GENDER_OF_PRONOUN = {form: gender for gender, forms in FORMS.items() for form in forms}

_OPENING_MARKS = word_set("\" “ ‘ ' $ £ € ¥ # * _ [ {")
_BEFORE_MORE_ADJECTIVES = word_set('and or but yet , " “')
_ADJECTIVE_ENDING = regex.compile(r"\w{3}(?:ful|ous|[ai]ble|less|ive|ical|ional|[ae]nt|ier)$")
_TIME = regex.compile(
    r"(?:last|next|every) \L<periods>|\L<weekdays>|(?:\w+ )?\L<periods>s ago",
    periods=PERIODS,
    weekdays=WEEKDAYS,
)
_SPENDING = word_set("spend spends spent spending began started completed finished")
"""Verbs after which "her last year" is hers."""
_VERBS_OR_NOUNS = word_set("""
    cry escape fell finish gain handles laugh leads leave left likes lives look loves might needs
    raise reach runs saw set shows sound stay take thought want wants wear will win works
""")
_NOUNS_IN_ING = word_set("""
    acting bearing building calling clothing footing funding housing living meeting painting ring
    sibling standing teaching training understanding upbringing wedding writing
""")
_GIVING = word_set("""
    give gives gave giving offered award awards awarded awarding grant grants granted granting deny
    denies denied denying cost costs costing afford affords afforded garner garners garnered
    garnering wish wishes wished promised lend lent handed teach teaches taught teaching
""")
"""Verbs after which "her" is more often the receiver than the owner."""
_BRINGING = word_set("""
    earn earns earned earning win wins won winning bring brings brought bringing send sends sent
    sending pay pays paid paying tell tells told telling show shows showed ask asks asked asking buy
    bought gain gained gaining cause causes caused causing leave leaves left leaving serve served
    save saved get gets got fetched lost bid bade do does did given offer offers offering allow
    allows allowed allowing owe owes owed refused assigned
""")
"""Verbs after which "her" is the receiver only of things like the `_GIFTS`."""
_GIFTS = word_set("""
    access acclaim accolades admiration advice attention awards comfort considerable credit critical
    enough fame fans farewell feedback flowers food gifts goodbye great half harm help immense
    information international joy justice little lots many money more much multiple national
    nominations notoriety numerous pain permission plenty popularity praise questions recognition
    respect rewards room several substantial thanks thousands trouble water wide widespread
    worldwide
""")
_NUMBERS = word_set("one two three four five six seven eight nine ten eleven twelve twenty")
_BELONGINGS = word_set("""
    own first second third last final best life name services resignation consent approval blessing
    word opinion view views account reasons address number speech testimony involvement role request
    application claim appeal heart hand job career
""")
"""Words before which "her" is the owner even after a verb of giving."""
_CAUSING = word_set("""
    let lets letting make makes made making help helps helped helping see sees saw seen seeing hear
    hears heard watch watches watched watching have has had having
""")
"""Verbs that take an object and then a verb: "we saw her win"."""
_SHOWING = word_set("""
    see sees saw seen hear heard watch watched find found catch caught keep keeps kept keeping leave
    leaves left leaving show shows showed showing depict depicts depicted depicting remember imagine
""")
"""Verbs that take an object and then an -ing form: "we kept her waiting"."""
_JUDGING = word_set("""
    make makes made making find finds found finding keep keeps kept keeping leave leaves left
    leaving consider considers considered call calls called calling deem deemed declare declared
    render rendered rendering think thought believe believed get gets got have has had set drove
    want wants wanted hold held rate rated proved
""")
"""Verbs that take an object and then an adjective: "we found her reliable"."""
_NAMING = word_set("""
    appoint appoints appointed appointing elect elects elected electing crowned dubbed nicknamed
    proclaimed name names named naming voted ranked declared make makes made making
""")
"""Verbs that take an object and then a title: "we made her captain"."""
_CALLING = word_set("call calls called calling label labeled labelled labeling labelling")
_SENDING = word_set("""
    take takes took taken taking bring brings brought bringing send sends sent sending drive drives
    drove walk walked welcome welcomed call calls called hold holds held holding want wants wanted
    get gets got win won pay paid invite invited follow follows followed accompanied escorted
    carried ordered lured push pushed pull pulled hire hired have
""")
"""Verbs after which "home" and "back" are adverbs."""


def pronoun_for(gender: str, text: str, span: Span) -> str:
    """Return, in lower case, what the pronoun at `span` is for the gender "she" or "he".

    Example:
        >>> pronoun_for("he", "We hired her at once.", (9, 12))
        'him'
    """
    word, forms = text[slice(*span)].lower(), FORMS[gender]
    old_forms = FORMS[GENDER_OF_PRONOUN[word]]
    if old_forms == forms:
        return word
    if word == "her":
        return forms.object if is_an_object(text, span) else forms.determiner
    if word == "his":
        return forms.determiner if _has_a_noun(text, span) else forms.independent
    return forms[old_forms.index(word)]


def is_an_object(text: str, span: Span) -> bool:
    """Return whether "her" would be an object at `span`. The word that is there is not read."""
    if not _has_a_noun(text, span):
        return True
    verb = tokens_before(text, span[0], 1)[0].lower()
    written = _tokens_after_pronoun(text, span, 8)
    following = [token.lower() for token in written]
    length = next(index for index, token in enumerate([*following, ""]) if ends_a_phrase(token))
    phrase, rest = following[:length], [*following[length:], "", ""]

    if not phrase:
        # A quotation or a sum follows, or else a name that looks like a function word.
        takes_two_objects = verb in _CALLING | _NAMING | _GIVING | _BRINGING
        return takes_two_objects and following[0] in _OPENING_MARKS
    if _is_adverbial(verb, phrase, rest):
        return True
    if phrase[0] in _BELONGINGS or phrase[0].endswith("'s"):
        return False
    if verb in _NAMING and _is_a_title(verb, written[0], phrase):
        return True
    if _is_someone(phrase[0]):
        return False
    return (
        _is_a_verb(verb, phrase, rest)
        or _describes(verb, phrase, rest)
        or _is_a_gift(verb, phrase, rest)
    )


def _has_a_noun(text: str, span: Span) -> bool:
    """Return whether what follows a pronoun can be a noun phrase that it owns."""
    written = _tokens_after_pronoun(text, span, 5)
    first = written[0]
    if first in _OPENING_MARKS:
        # A quotation mark that touches the pronoun closes a quotation.
        return text[span[1]].isspace()
    if first[:1].isupper() and first.partition("'")[0] != "I" and text[slice(*span)].islower():
        return True
    following = [token.lower() for token in written]
    if following[0] in ("inside", "outside"):
        return not ends_a_phrase(following[1])
    return not ends_a_phrase(next(dropwhile(is_adverb, following), ""))


# In the functions below, `verb` is the word before "her", `phrase` is the words after it that
# could be a noun phrase, and `rest` is the tokens after those.


def _is_adverbial(verb: str, phrase: list[str], rest: list[str]) -> bool:
    """Match "met her last week", "sent her home" and "made her one of us"."""
    if not verb.isalpha():
        return False
    words = " ".join([*phrase, rest[0]])
    if words.startswith(("one of", "due to", "close to", "next to", "right away", "en route")):
        return True
    if _TIME.fullmatch(" ".join(phrase)):
        return verb not in FUNCTION_WORDS and verb not in _SPENDING
    return phrase in (["home"], ["back"]) and verb in _SENDING


def _is_a_title(verb: str, written: str, phrase: list[str]) -> bool:
    """Match "elected her President" and "made her captain", but not "made her London debut"."""
    if verb.startswith("ma"):
        return len(phrase) == 1 and (written.istitle() or _is_someone(phrase[0]))
    return written.istitle() or (
        len(phrase) == 1 and (phrase[0] in PERSON_NOUNS or verb.startswith(("elect", "appoint")))
    )


def _is_someone(word: str) -> bool:
    noun = word.removesuffix("s").replace("children", "child")
    return noun in PERSON_NOUNS or noun in GENDER_OF_NOUN


def _is_a_verb(verb: str, phrase: list[str], rest: list[str]) -> bool:
    """Match "let her go", "kept her waiting" and "those round her seem happy"."""
    word, next_word, *_ = [*phrase, *rest]
    has_an_object = next_word in DETERMINERS - {"that"}
    if word in ("will", "may", "might") and (
        next_word in BARE_VERBS or next_word in ("be", "have")
    ):
        return True
    if word in _NOUNS_IN_ING:
        return False
    if word.endswith("ing"):
        is_complete = len(phrase) == 1 or _is_an_adjective(next_word) or is_adverb(next_word)
        return verb in _SHOWING and is_complete and next_word != "of"
    if verb in _CAUSING and (word in BARE_VERBS or has_an_object):
        return True
    if verb.startswith("let"):
        return len(phrase) == 1 and word not in ("hair", "guard")
    return len(phrase) == 1 and word in (BARE_VERBS | FINITE_VERBS) - _VERBS_OR_NOUNS


def _describes(verb: str, phrase: list[str], rest: list[str]) -> bool:
    """Match "found her very reliable" and "got her fired", where no noun follows the adjective."""
    words = list(dropwhile(is_adverb, phrase))
    if not words or not all(map(is_adverb, words[1:])):
        return False
    if verb in _JUDGING:
        return _is_an_adjective(words[0]) and not _is_someone(words[0])
    return (
        is_participle(words[0]) and rest[0] not in _BEFORE_MORE_ADJECTIVES and words[0] != "beloved"
    )


def _is_an_adjective(word: str) -> bool:
    has_an_ending = bool(_ADJECTIVE_ENDING.search(word)) and not word.endswith("ment")
    return word in ADJECTIVES or has_an_ending or is_participle(word)


def _is_a_gift(verb: str, phrase: list[str], rest: list[str]) -> bool:
    """Match "gave her books", but not "gave her books to us" or "gave her dog a bone"."""
    is_counted = phrase[0] in _NUMBERS and not any(map(_is_someone, phrase))
    if verb in _BRINGING | _GIVING and is_counted:
        return True
    if verb not in _GIVING:
        return verb in _BRINGING and phrase[0] in _GIFTS
    is_given_away = rest[0] == "to" and rest[1] not in BARE_VERBS and phrase[0] not in _GIFTS
    is_the_receiver = any(map(_is_someone, phrase)) or rest[0] in ARTICLES
    return not (is_given_away or is_the_receiver)


def _tokens_after_pronoun(text: str, span: Span, count: int) -> list[str]:
    """Return the next tokens, and read on across the end of a wrapped line."""
    tokens = tokens_after(text, span[1], count + 1)
    return tokens[1:] if tokens[0] == "\n" and tokens[1].islower() else tokens[:-1]
