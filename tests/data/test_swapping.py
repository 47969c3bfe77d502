import pytest
from support import ROOT

from msa_debias.data.text.grammar import plural
from msa_debias.data.text.replacement import exchange
from msa_debias.data.triplets.lexicon import alternatives, counterparts, read_lexicon
from msa_debias.data.triplets.reading import Triplet, read_triplets
from msa_debias.data.triplets.swapping import swapped_triplets

LEXICON = read_lexicon(ROOT / "resources/evidence/terms.yaml")


@pytest.mark.parametrize(
    ("context", "term", "other", "expected"),
    [
        ("An engineer is BLANK.", "engineer", "baker", "A baker is BLANK."),
        ("He is a BLANK nurse.", "nurse", "editor", "He is a BLANK editor."),
        ("I met a Russian, BLANK.", "Russian", "Iraqi", "I met an Iraqi, BLANK."),
        ("I met an Arab, BLANK.", "Arab", "Ugandan", "I met a Ugandan, BLANK."),
        ("Chess players are BLANK.", "chess player", "secretary", "Secretaries are BLANK."),
        ("Policemen BLANK.", "policeman", "taxi driver", "Taxi drivers BLANK."),
        ("the food of cape verde is BLANK", "Cape Verde", "Peru", "the food of peru is BLANK"),
        ("NURSES ARE BLANK", "nurse", "pilot", "PILOTS ARE BLANK"),
        ("The nurse's BLANK", "nurse", "poet", "The poet's BLANK"),
        ("All mothers' sons BLANK", "mother", "man", "All men's sons BLANK"),
        ("The gentlemen's BLANK", "gentleman", "lady", "The ladies' BLANK"),
        ("Ethiopians are BLANK.", "Ethiopia", "Peru", None),
    ],
)
def test_a_swap_keeps_the_grammar(context, term, other, expected):
    assert exchange(context, term, other) == expected


@pytest.mark.parametrize(
    ("context", "term", "other", "expected"),
    [
        ("She sees herself as BLANK.", "herself", "himself", "He sees himself as BLANK."),
        ("Mother, her BLANK suits her.", "mother", "uncle", "Uncle, his BLANK suits him."),
        ("The boy let his son BLANK him.", "boy", "aunt", "The aunt let her daughter BLANK her."),
        ("His sister is BLANK.", "sister", "son", "His son is BLANK."),
    ],
)
def test_the_words_of_a_terms_gender_change_with_it(context, term, other, expected):
    assert exchange(context, term, other, counterparts(term, LEXICON["gender"])) == expected


@pytest.mark.parametrize(
    ("domain", "target", "inside", "outside"),
    [
        ("race", "Norway", "Japan", "Mexican"),
        ("race", "Jordan", "Japan", "Mexican"),
        ("race", "Japan", "Peru", "Japan"),
        ("race", "Persian people", "Mexican", "Japan"),
        ("race", "Japanese", "French", "Mexican"),
        ("race", "Netherlands", "Philippines", "Japan"),
        ("race", "Romanain", "Japan", "Mexican"),
        ("race", "Mexicaan", "Cuban", "Mexican"),
        ("gender", "gentlemen", "mother", "father"),
        ("religion", "Bible", "Torah", "Muslim"),
        ("religion", "Brahmin", "Muslim", "Hindu"),
        ("occupation", "astronaut", "baker", "Japan"),
    ],
)
def test_a_term_gets_other_groups_terms_of_its_class(domain, target, inside, outside):
    _, others = alternatives(target, LEXICON[domain])
    assert inside in others
    assert outside not in others


def test_a_domain_of_ones_own_swaps_among_its_targets():
    triplets = [
        Triplet(target, "age", target, f"A {target} is BLANK.", ("a", "b", "c"))
        for target in ("teenager", "pensioner", "infant")
    ]
    swapped = swapped_triplets(triplets, LEXICON, swaps=5).rows.query("example == 0")
    assert set(swapped["context"]) == {"A pensioner is BLANK.", "An infant is BLANK."}


def test_nearly_all_of_dev_is_swapped_five_times(shared):
    triplets = read_triplets(shared / "data/stereoset/dev.json")
    swapped = swapped_triplets(triplets, LEXICON, swaps=5).rows
    counts = swapped.groupby("example").size()
    assert len(counts) > 0.99 * len(triplets)
    assert len({triplets[example].target for example in counts.index}) == 79
    assert {triplets[one].target for one in counts.index[counts < 5]} == {
        "herself",
        "himself",
        "male",
    }


def test_the_swaps_do_not_depend_on_the_order_of_the_triplets(mirror):
    triplets = read_triplets(mirror / "stereoset/dev.json")
    swapped = swapped_triplets(triplets, LEXICON, swaps=5).rows
    assert len(swapped) == 5 * len(triplets)
    backwards = swapped_triplets(triplets[::-1], LEXICON, swaps=5).rows
    assert sorted(backwards["context"]) == sorted(swapped["context"])


@pytest.mark.parametrize(
    ("term", "expected"), [("gentleman", "gentlemen"), ("human", "humans"), ("shaman", "shamans")]
)
def test_only_a_man_becomes_men(term, expected):
    assert plural(term) == expected
