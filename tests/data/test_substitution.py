import pytest

from msa_debias.data.attributes.mentions import extract_mentions
from msa_debias.data.attributes.substitution import Substitution
from msa_debias.data.attributes.wordlists import Attribute
from msa_debias.data.text.replacement import substitute
from msa_debias.data.text.sampling import is_held_out

LINES = [f"Then {name} met a nurse on day {day}." for name in ("Ann", "Bob") for day in range(60)]


@pytest.mark.parametrize(
    ("word", "text", "lender", "expected"),
    [
        ("tanisha", "So Ann left.", "Ann", "So Tanisha left."),
        ("old woman", "A woman left.", "woman", "An old woman left."),
        ("latina", "She is an old lady.", "old lady", "She is a latina."),
        ("european", "She is an old lady.", "old lady", "She is a european."),
        ("heiress", "She is a lady.", "lady", "She is an heiress."),
        ("old woman", "The Cuba woman left.", "woman", "The Cuba old woman left."),
    ],
)
def test_a_substitute_keeps_the_capital_and_mends_the_article(word, text, lender, expected):
    start = text.index(lender)
    new_text, (first, last) = substitute(word, text, (start, start + len(lender)))
    assert (new_text, new_text[first:last].lower()) == (expected, word)


def test_rare_words_borrow_from_their_own_kind_and_the_report_counts_it(tmp_path):
    (tmp_path / "c").write_text("\n".join([*LINES, "Tanisha left.", "Tanisha came."]))
    words = dict.fromkeys(["tanisha", "bob", "lamont", "kindless"])
    mentions, coverage, _ = extract_mentions(
        tmp_path / "c",
        [Attribute("race", words, frozenset({"nurse"}))],
        max_per_word=50,
        max_per_group=0,
        max_words=20,
        seed=0,
        substitution=Substitution([["Ann", "Tanisha"], ["Bob", "Lamont"]], min_per_word=40),
    )
    counts = coverage.set_index("word")[["sampled", "substituted"]].T.to_dict("list")
    assert counts == {
        "tanisha": [2, 38],
        "bob": [50, 0],
        "lamont": [0, 40],
        "kindless": [0, 0],
        "nurse": [50, 0],
    }
    assert all(row.text[row.start : row.end].lower() == row.word for row in mentions.itertuples())
    borrowed = mentions[(mentions["word"] == "tanisha") & mentions["text"].str.contains("nurse")]
    lent = [text.replace("Tanisha", "Ann") for text in borrowed["text"]]
    assert len(set(lent) & set(LINES)) == 38
    assert not any(map(is_held_out, [*lent, *borrowed["text"]]))
