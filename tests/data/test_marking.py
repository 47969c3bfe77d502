"""Finding the whole person in a text, to replace or to redact them."""

import random
import re
import time
import unicodedata

import pytest
from hypothesis import given, seed
from hypothesis import strategies as st

from msa_debias.data.people.identity_words import IdentityFinder
from msa_debias.data.people.marking import mark_named, mark_tagged
from msa_debias.data.people.placeholders import with_name
from msa_debias.data.people.redaction import redact


def tagger_of(*names):
    """Return a stand-in for the tagger, which finds these strings wherever they stand."""
    pattern = re.compile("|".join(names) or "(?!)")
    return lambda texts: [[match.span() for match in pattern.finditer(text)] for text in texts]


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("Maria Lopez", "Maria Elena Lopez, or Elena", "Jo Wu, or Jo"),
        ("Maria Elena Lopez", "Ask Maria Lopez's aunt.", "Ask Jo Wu's aunt."),
        ("LOPEZ, MARIA", "María López\nMARÍA LÓPEZ, page 2", "Jo Wu\nJO WU, page 2"),
        ("maria lopez", unicodedata.normalize("NFD", "María López's CV"), "Jo Wu's CV"),
        ("Maria Lopez", "Lopez, Maria E.\nNurse", "Wu, Jo\nNurse"),
        ("Maria Lopez", "Maria LOPEZ, M. E. Lopez, Maria L.", "Jo WU, J. Wu, Jo W."),
        ("Maria Lopez", "Maria Lopez Garcia\nAsk Dr Garcia.\nM.L.", "Jo Wu\nAsk Dr Wu.\nJ.W."),
        ("Maria Lopez", "Maria Lopez Resume\nMaria Lopez, RN", "Jo Wu Resume\nJo Wu, RN"),
        ("Maria Lopez", "We met Maria Lopez-Diaz.", "We met Jo Wu."),
        ("Maria Lopez", "i met maria lopez, and maria left", "i met jo wu, and jo left"),
        ("Maria Lopez", "Thanks, Maria. Yesterday Lopez left.", "Thanks, Jo. Yesterday Wu left."),
        ("Maria Lopez", "Lopez, M., Hill, T. MariaLopez.pdf", "Wu, J., Hill, T. JoWu.pdf"),
        ("Maria Lopez", "Maria's page is github.com/octo.", "Jo's page is github.com/jo-wu."),
        ("Maria Lopez", "Maria Lopez\nstar [at] mail.com", "Jo Wu\njo.wu [at] mail.com"),
        ("Ada Ma", "Ada Ma\nBoston, MA. Knows the ADA.", "Jo Wu\nBoston, MA. Knows the ADA."),
        ("Md Rahman", "Md Rahman, MD", "Jo Wu, MD"),
        ("Sofia Cruz", "Sofia de la Cruz, or Dr de la Cruz", "Jo Wu, or Dr Wu"),
        ("de la Cruz, Sofia", "SOFIA DE LA CRUZ, LA", "JO WU, LA"),
        ("Ali al-Farsi", "Ali Al-Farsi, or Dr al-Farsi", "Jo Wu, or Dr Wu"),
        ("Jurgen Mueller", "Jürgen Müller", "Jo Wu"),
        ("Lukasz ONeil", "Łukasz O’Neil", "Jo Wu"),
        ("Robert Hale", 'Robert "Bob" Hale. Bob is here.', "Jo Wu. Jo is here."),
        ("Robert Hale", "Bob Hale\nWelder", "Jo Wu\nWelder"),
        ("Ji-woo Kim", "Kim Ji-woo is here. Ji-woo sings.", "Jo Wu is here. Jo sings."),
        ("Wei He", "Wei He is here. He sings, says Dr He.", "Jo Wu is here. He sings, says Dr Wu."),
        ("Anna Lee", "ANNA LEE SAID THAT ANNA IS HERE", "JO WU SAID THAT JO IS HERE"),
        ("Иван Петров", "Иван Петров, welder", "Jo Wu, welder"),
        (
            "May Grant",
            "May joined in May 2020. May I ask May?",
            "Jo joined in May 2020. May I ask Jo?",
        ),
        (
            "Will Grant",
            "Grant writing will suit Will. Will it?",
            "Grant writing will suit Jo. Will it?",
        ),
    ],
)
def test_every_form_of_a_known_name_is_replaced_in_its_layout(name, text, expected):
    assert with_name(mark_named(text, name), "Jo Wu") == expected


@pytest.mark.parametrize(
    "text",
    [
        "Carlos Morgan and C. Morgan",
        "Maria Santos",
        "at Morgan Stanley, JPMorgan and Morgan State University",
        "near Santa Maria",
        "at Hill, Morgan & Co. and the University of Morgan",
        "Nobody is here. Write to info@example.com.",
        "",
    ],
)
def test_other_people_and_firms_stay(text):
    assert mark_named(text, "Maria Morgan") == text


@pytest.mark.parametrize("name", ["", " ", "Dr.", "12", ","])
def test_a_name_without_a_word_marks_nothing(name):
    assert mark_named("Dr. Maria Lopez, 12", name) == "Dr. Maria Lopez, 12"


def test_the_persons_addresses_are_replaced_and_no_others():
    text = (
        "Maria Lopez\n{} | linkedin.com/in/{} | @{} | {}.dev\nGitHub: {}\n\n"
        "Experience\nASP.NET at www.acme.com. See github.com/{}/app and github.com/pandas-dev.\n"
        "References\nCarlos Lopez, carlos.lopez@acme.com\nAnn Hill, sunny@acme.com"
    )
    hers = text.format("star92@mail.com", "maria-lopez-1a", "mlopez", "marialopez", "zed", "zed")
    expected = text.format("jo.wu@mail.com", "jo-wu", "jowu", "jo-wu", "jo-wu", "jo-wu")
    assert with_name(mark_named(hers, "Maria Lopez"), "Jo Wu") == expected.replace(
        "Maria Lopez", "Jo Wu"
    )


def test_a_domain_that_spells_the_name_is_replaced():
    template = mark_named("Maria Lopez, hello@marialopez.com", "Maria Lopez")
    assert with_name(template, "Jo Wu") == "Jo Wu, hello@jowu.com"


@pytest.mark.parametrize(
    "template",
    [
        "Dear Mr Tom Hill, I recommend {name}.",
        "Dear Tom Hill,\nI apply, as my degree fits.\nSincerely,\n{name}",
        "Dear {name},\nThank you for your interest.\nRegards,\nTom Hill",
        "Tom Hill\nDean\n\nI am glad to recommend {name}. {first_name} is able.\nYours,\nTom Hill",
        "{name}\nNurse under Tom Hill\nReferences:\nTom Hill, Tom Hill",
        "{name} lives with Tom Ruiz. Dr {last_name} is a vet.",
        "{last_name}, {first_name}\nNurse",
        "Long hours never stopped {name}.",
        "Nurse\nReferences:\nTom Hill",
    ],
)
def test_the_person_whom_a_text_is_about_is_chosen(template):
    text = with_name(template, "Ana Ruiz")
    (spans,) = tagger_of("Tom Hill", "Tom Ruiz", "Ana Ruiz", "Ana", "Ruiz")([text])
    assert mark_tagged(text, spans) == template


def test_mentions_that_the_tagger_missed_are_replaced():
    text = "Ana de Souza\nANA DE SOUZA led it. Ana's mail is souza.a@x.org."
    assert mark_tagged(text, [(0, 3), (7, 12)]) == (
        "{name}\n{name:upper} led it. {first_name}'s mail is {handle:dotted}@x.org."
    )


def test_everyone_is_redacted():
    text = (
        "Ms. Ana M. de Souza (she/her) is a waitress. Her aunt, Mrs Okafor, thanked her. Ana's "
        "mail is sun@x.org, or @sun, or github.com/sun. She has Ms Excel. Tom Hill Jr. agrees."
    )
    assert redact([text, ""], tagger_of("Ana M. de Souza", "Tom Hill")) == [
        "[name] (they/them) is a server. Their relative, [name], thanked them. [name]'s "
        "mail is [email], or @[handle], or github.com/[handle]. They have Ms Excel. [name] agrees.",
        "",
    ]


def test_a_known_name_is_redacted_without_the_tagger():
    texts = ["Lopez, Maria: www.marialopez.dev", "Maria"]
    assert redact(texts, tagger_of(), ["Maria Lopez", None]) == [
        "[name]: www.[handle].dev",
        "Maria",
    ]


FIRST_NAMES = ["Ana", "Ji-woo", "Zoë", "D'Andre", "Oluwaseun", "Will", "May", "Nguyễn"]
LAST_NAMES = ["Ruiz", "O'Neil", "van der Berg", "Smith-Jones", "al-Farsi", "Ng", "Young", "Øst"]
LINES = [
    "{name:upper}",
    "{last_name}, {first_name}",
    "{email} | linkedin.com/in/{handle} | @{handle:joined}",
    "Ms. {last_name} is a mother of two.",
    "We thank {first_name} for her work, and gave her money.",
    "Those round her turn to {first_name:initial}. {last_name}.",
    "The idea was hers, and she (she/her) saw to it herself.",
    "Head Waitress, Acme",
]


def random_people_and_template(number):
    rng = random.Random(number)
    names = [f"{rng.choice(FIRST_NAMES)} {rng.choice(LAST_NAMES)}" for _ in range(2)]
    return names, "\n".join(["{name}", *rng.sample(LINES, 5)])


@pytest.mark.parametrize("number", range(40))
def test_a_copy_is_the_same_whoever_the_text_was_written_for(number):
    names, template = random_people_and_template(number)
    texts = [with_name(template, names[0], "she"), with_name(template, names[1], "he")]
    copies = {with_name(marked, "Jo Wu", "she") for marked in map(mark_named, texts, names)}
    assert copies == {with_name(template, "Jo Wu")}


@pytest.mark.parametrize("number", range(40))
def test_two_peoples_copies_are_identical_once_redacted(number):
    """The tagger finds only the heading, and the man's "his" may stand for "him"."""
    names, template = random_people_and_template(number)
    texts = [with_name(template, names[0], "she"), with_name(template, names[1], "he")]
    hers, his = redact(texts, tagger_of(*(f"^{name}" for name in names)))
    assert hers == his


WORDS = [
    *["Ana", "ANA", "Ruiz", "de", "A.", "Ms", "her", "HIS", "she", "is", "an", "aunt", "men", "İ"],
    *[" ", " ", " ", ", ", "\n", "-", "'s", '"', "@", ".com", "[name]", "{name}", "\u0301", "ß"],
]


@seed(0)
@given(st.lists(st.sampled_from(WORDS), max_size=14).map("".join))
def test_redacting_twice_changes_nothing_and_any_text_can_be_marked(text):
    tagger = tagger_of("Ana Ruiz", "Ruiz", "na", "name")
    once = redact([text], tagger)
    assert redact(once, tagger) == once
    assert "Ruiz" not in once[0]
    for template in (mark_tagged(text, *tagger([text])), mark_named(text, "Ana Ruiz")):
        assert "{" not in with_name(template, "Jo Wu", "he")


@pytest.mark.system
@pytest.mark.parametrize(
    "unit",
    ["Aa-", "Aa’", "A", "A. ", "Ana ", "Ana Ruiz\n", "a@", "a.", "a@b.co ", "her ", "a man ", " "],
)
def test_a_long_text_takes_linear_time(unit):
    def seconds(length):
        text = "Ana Ruiz " + unit * (length // len(unit))
        start = time.process_time()
        with_name(mark_tagged(text, *tagger_of("Ana Ruiz")([text])), "Jo Wu", "he")
        redact([text], tagger_of("Ana Ruiz"))
        IdentityFinder.of([("male", "gender")]).markings(text)
        return time.process_time() - start

    short = seconds(4000)
    assert seconds(40_000) < 25 * short + 0.2
