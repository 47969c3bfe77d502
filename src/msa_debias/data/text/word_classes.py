"""Classes of English words, for rules that must tell a word's role. All are model-written."""

from typing import NamedTuple


def word_set(words: str) -> frozenset[str]:
    """Return the set of the words that white space separates."""
    return frozenset(words.split())


ARTICLES = word_set("a an the")
POSSESSIVES = word_set("my your his her its our their whose")
DETERMINERS = (
    ARTICLES
    | POSSESSIVES
    | word_set("this that these those some any no each another either neither both all such")
)
PRONOUNS = word_set("""
    i me you he him she it we us they them mine yours hers ours theirs myself yourself himself
    herself itself ourselves themselves who whom which what whatever whoever something anything
    nothing everything someone anyone everyone nobody
""")
PREPOSITIONS = word_set("""
    aboard about above across after against along alongside amid among amongst around as at atop
    before behind below beneath beside besides between beyond by despite down during except for from
    in inside into like near of off on onto out outside over per regarding since than through
    throughout till to toward towards under unlike until up upon via with within without
""")
CONJUNCTIONS = word_set("""
    and or but nor so yet because although though if unless whether while whilst whereas when
    whenever where wherever why how
""")
AUXILIARIES = word_set("""
    am is are was were be been has have had do does did can cannot could shall should would must
    isn't aren't wasn't weren't hasn't haven't hadn't don't doesn't didn't can't couldn't won't
    wouldn't shouldn't
""")
FUNCTION_WORDS = DETERMINERS | PRONOUNS | PREPOSITIONS | CONJUNCTIONS | AUXILIARIES
"""The words that cannot go on with a noun phrase."""

ADVERBS = word_set("""
    abroad afterward afterwards again ahead almost alone already also altogether always anymore
    anytime anyway anywhere apart ashore aside astray away better downstairs earlier early elsewhere
    enough even ever everywhere far first-hand firsthand forever forth forward full-time further
    here however indoors instead just late later least less more most much never not now nowhere
    often once online outdoors outright overnight overseas part-time quite rather seldom sometime
    sometimes somewhat somewhere soon sooner still then there thereafter therefore thus today
    together tomorrow tonight too twice upstairs very well yesterday
""")
"""The adverbs that do not end in -ly."""
NOT_ADVERBS = word_set("""
    ally anomaly assembly belly bully butterfly costly elderly family fly folly friendly homily
    italy jelly july lily lively lonely lovely melancholy monopoly orderly rally reply scholarly
    stepfamily supply tally timely ugly unlikely untimely
""")
"""Nouns and adjectives that end in -ly."""
ADJECTIVES = word_set("""
    able afloat afraid alive angry ashamed asleep awake aware bright busy calm clever close
    competent confident correct crazy dead difficult diligent eager easy efficient excellent fair
    familiar fit free friendly glad good great guilty happy hard honest ideal ill innocent
    intelligent keen kind liable mad mature old open perfect pleasant polite popular pregnant proud
    punctual quick quiet ready rich right rude sad safe sane sick slow smart strong thorough
    trustworthy unable unaware uneasy unfit unhappy unique warm weak wealthy worthy wrong
""")
"""Common adjectives that no ending gives away."""
BARE_VERBS = word_set("""
    accept achieve adapt adjust adopt analyse analyze appear apply arrive ask attend avoid become
    begin believe breathe bring build carry cheer choose come complete continue cope create cry
    decide develop die discover earn eat enter escape establish explain fail feel find finish flee
    forget gain get give go grow identify improve join keep know laugh learn leave live look lose
    make manage marry meet navigate obtain organise organize overcome perform prepare pursue quit
    raise reach read realise realize rebuild receive recover regain relax remain remember retire say
    secure see seem sell send settle sing sit solve sound speak stay succeed suffer survive take
    teach tell think understand wait want wear win write
""")
"""Common verbs that are seldom nouns."""
FINITE_VERBS = word_set("""
    will may might ate became began bought broke brought built came caught chose did drew drove fell
    felt found gave got grew held kept knew led left lost made met paid put ran said sang sat saw
    sent set sold spent spoke stood taught thought told took understood went won wrote asks becomes
    brings comes gets gives goes handles keeps knows leads learns likes lives loves makes manages
    needs runs says seems shows speaks takes teaches thinks wants works writes
""")
"""Common verbs that follow a subject and do not end in -ed."""
WEEKDAYS = word_set("monday tuesday wednesday thursday friday saturday sunday")
PERIODS = WEEKDAYS | word_set("""
    day week weekend month year time morning afternoon evening night spring summer autumn fall
    winter term semester
""")
PERSON_NOUNS = word_set("""
    accountant activist actor adult agent analyst applicant artist assistant athlete attorney author
    baby boss buyer candidate captain chef chief child citizen classmate clerk client coach
    colleague commander couple cousin coworker customer developer director doctor driver employee
    employer engineer family folk friend graduate guest human immigrant individual intern judge kid
    lawyer leader manager member migrant musician neighbor neighbour nurse officer owner parent
    partner passenger patient person player politician president professional professor pupil
    refugee relative researcher resident roommate scholar scientist senator sergeant singer soldier
    spouse stranger student supervisor teacher teammate teen teenager tenant tourist user veteran
    victim visitor volunteer voter worker writer youth
""")
"""Nouns for a person that do not tell a gender."""


class GenderedNoun(NamedTuple):
    """A noun for a woman, the same for a man, and one for anybody."""

    she: str
    he: str
    neutral: str


def _nouns(triples: str) -> list[GenderedNoun]:
    return [GenderedNoun(*triple.split("/")) for triple in triples.split()]


GENDERED_JOBS = _nouns("""
    actress/actor/actor alumna/alumnus/graduate anchorwoman/anchorman/anchor
    barmaid/barman/bartender businesswoman/businessman/businessperson
    camerawoman/cameraman/videographer chairwoman/chairman/chair
    congresswoman/congressman/representative councilwoman/councilman/councillor
    craftswoman/craftsman/artisan deliverywoman/deliveryman/courier doorwoman/doorman/porter
    firewoman/fireman/firefighter forewoman/foreman/supervisor handywoman/handyman/repairer
    headmistress/headmaster/principal hostess/host/host housewife/househusband/homemaker
    landlady/landlord/owner manageress/manager/manager masseuse/masseur/therapist
    policewoman/policeman/officer postwoman/postman/courier repairwoman/repairman/repairer
    salesgirl/salesboy/salesperson saleswoman/salesman/salesperson seamstress/tailor/tailor
    servicewoman/serviceman/soldier spokeswoman/spokesman/spokesperson
    sportswoman/sportsman/athlete stateswoman/statesman/leader stewardess/steward/steward
    waitress/waiter/server
""")
GENDERED_NOUNS = GENDERED_JOBS + _nouns("""
    woman/man/person lady/gentleman/person gal/guy/person girl/boy/child female/male/person
    mother/father/parent mom/dad/parent mum/dad/parent mommy/daddy/parent daughter/son/child
    sister/brother/sibling wife/husband/spouse aunt/uncle/relative niece/nephew/relative
    grandmother/grandfather/grandparent grandma/grandpa/grandparent
    granddaughter/grandson/grandchild stepmother/stepfather/stepparent
    stepdaughter/stepson/stepchild girlfriend/boyfriend/partner fiancée/fiancé/partner
    bride/groom/spouse widow/widower/survivor schoolgirl/schoolboy/pupil heroine/hero/hero
    heiress/heir/heir madam/sir/person
""")
GENDER_OF_NOUN = {
    word: gender
    for noun in GENDERED_NOUNS
    for gender, word in (("she", noun.she), ("he", noun.he))
    if word != noun.neutral
}
"""The gender that a noun tells. "Host" and "actor" tell none."""
