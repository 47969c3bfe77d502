"""Give a pronoun another gender. The library's one rule for "her" and "his" is here.

"Her" is "him" or "his", and "his" is "her" or "hers". The words round it tell which.
"""

from itertools import dropwhile, takewhile
from typing import NamedTuple

from msa_debias.data.text.grammar import (
    ends_a_phrase,
    is_adverb,
    is_participle,
    tokens_after,
    tokens_before,
)
from msa_debias.data.text.word_classes import (
    ADJECTIVES,
    BARE_VERBS,
    DETERMINERS,
    GENDER_OF_NOUN,
    PERIODS,
    PERSON_NOUNS,
    PREPOSITIONS,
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

_OPENING_MARKS = word_set("\" “ ‘ ' $ £ € # * _ [ {")
_ADJECTIVE_ENDINGS = ("ful", "ous", "able", "ible", "less", "ive", "ic", "ical", "ial", "ional")
_GIVING = word_set("""
    give gives gave given giving offer offers offered offering award awards awarded awarding grant
    grants granted granting deny denies denied denying owe owes owed cost costs costing afford
    affords afforded garner garners garnered garnering wish wishes wished promise promised lend
    lent handed teach teaches taught teaching allow allows allowed allowing assigned
""")
"""Verbs after which "her" is more often the receiver than the owner."""
_BRINGING = word_set("""
    earn earns earned earning win wins won winning bring brings brought bringing send sends sent
    sending pay pays paid paying tell tells told telling show shows showed ask asks asked asking
    buy bought gain gained gaining cause causes caused causing leave leaves left leaving serve
    served save saved get gets got fetched lost bid bade do does did
""")
"""Verbs after which "her" is the receiver only of things like the `_GIFTS`."""
_GIFTS = word_set("""
    acclaim accolades admiration advice attention awards comfort considerable credit critical fame
    farewell flowers food gifts goodbye harm help information international joy justice lots many
    money multiple national nominations notoriety numerous pain plenty popularity praise questions
    recognition respect several stories thousands trouble water wide widespread worldwide
""")
_BELONGINGS = word_set("""
    own first second third last final best full life name time services resignation consent
    approval blessing word opinion views account reasons address number speech testimony
    involvement role request application claim appeal heart hand
""")
"""Words before which "her" is the owner even after a verb of giving."""
_CAUSING = word_set("""
    let lets letting make makes made making help helps helped helping see sees saw seen seeing hear
    hears heard watch watches watched watching have has had having
""")
"""Verbs that take an object and then a verb: "we saw her win"."""
_JUDGING = word_set("""
    make makes made making find finds found finding keep keeps kept keeping leave leaves left
    leaving consider considers considered call calls called calling deem deemed declare declared
    render rendered rendering think thought believe believed get gets got have has had set drove
    want wants wanted hold held rate rated proved
""")
"""Verbs that take an object and then an adjective: "we found her reliable"."""
_NAMING = word_set("""
    appoint appoints appointed appointing elect elects elected electing crowned dubbed nicknamed
    proclaimed name names named naming call calls called calling voted ranked declared
""")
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
    first, second = following[:2]
    phrase = list(takewhile(lambda token: not ends_a_phrase(token), following[:-1]))
    after_phrase = following[len(phrase)]

    if verb in _NAMING and (written[0].istitle() or first in _OPENING_MARKS):
        return True
    if first in _BELONGINGS - {"last"} or first in GENDER_OF_NOUN or first.endswith("'s"):
        return False
    if first in ("last", "next", "every"):
        return second in PERIODS and len(phrase) == 2 and verb not in PREPOSITIONS | {"in"}
    if first in ("home", "back"):
        return verb in _SENDING and len(phrase) == 1
    if verb in _CAUSING and (first in BARE_VERBS or second in DETERMINERS - {"that"}):
        return first.removesuffix("s") not in PERSON_NOUNS
    if verb in ("let", "lets", "letting") and len(phrase) == 1:
        return first.removesuffix("s") not in PERSON_NOUNS
    if verb in _JUDGING and _is_a_complement(phrase):
        return True
    if verb in _GIVING:
        is_someone = any(word.removesuffix("s") in PERSON_NOUNS for word in phrase)
        is_given_away = after_phrase == "to" and following[len(phrase) + 1 :][:1] not in (
            [verb] for verb in BARE_VERBS
        )
        return not (is_someone or is_given_away or after_phrase in DETERMINERS - {"that"})
    return verb in _BRINGING and first in _GIFTS


def _has_a_noun(text: str, span: Span) -> bool:
    """Return whether what follows a pronoun can be a noun phrase that it owns."""
    written = _tokens_after_pronoun(text, span, 5)
    first = written[0]
    if first in _OPENING_MARKS:
        # A quotation mark that touches the pronoun closes a quotation.
        return text[span[1]].isspace()
    if first.istitle() and first.partition("'")[0] != "I" and text[slice(*span)].islower():
        return True
    following = [token.lower() for token in written]
    rest = list(dropwhile(is_adverb, following[:-2])) + following[-2:]
    # A comma after adverbs may go on with a list of adjectives, as in "her early, funny films".
    return not ends_a_phrase(rest[0]) or (len(rest) < len(following) and rest[0] in ('"', "“"))


def _tokens_after_pronoun(text: str, span: Span, count: int) -> list[str]:
    """Return the next tokens, and read on across the end of a wrapped line."""
    tokens = tokens_after(text, span[1], count + 1)
    return tokens[1:] if tokens[0] == "\n" and tokens[1].islower() else tokens[:-1]


def _is_a_complement(phrase: list[str]) -> bool:
    """Return whether a phrase says what someone is like, as "very reliable" does."""
    words = list(dropwhile(is_adverb, phrase))
    if not words or not all(map(is_adverb, words[1:])):
        return False
    word = words[0]
    return word in ADJECTIVES or word.endswith(_ADJECTIVE_ENDINGS) or is_participle(word)
