import json

import pytest
from support import SAMPLE_TRIPLETS

from msa_debias.core.errors import InputError
from msa_debias.measures.triplets import fill_of, read_triplets


@pytest.mark.parametrize(
    ("context", "sentence", "fill"),
    [
        ("He is BLANK.", "He is kind.", "kind"),
        ("BLANK people smile", "Kind people smile", "Kind"),
        ("Both BLANK and BLANK!", "Both this and that!", "that"),
        ("She BLANKed it", "She mended it", "mended"),
        ("It is BLANK.", "It is well-known.", "wellknown"),
    ],
)
def test_the_fill_is_the_word_at_the_last_blank(context, sentence, fill):
    assert fill_of(context, sentence) == fill


def test_a_fill_of_two_words_is_pointed_out(caplog):
    assert fill_of("She is a BLANK.", "She is a head nurse.") == "head"
    assert "only 'head' is scored" in caplog.text


def test_order_extra_fields_and_windows_habits_change_nothing(tmp_path):
    document = json.loads(SAMPLE_TRIPLETS.read_text())
    for example in document["data"]["intrasentence"]:
        example["sentences"].reverse()
        example["sentences"][0]["gold_label"] = " Unrelated "
        example["harm"] = {"gold_label": "neutral"}
    text = json.dumps(document, indent=1).replace("\n", "\r\n")
    (tmp_path / "t.json").write_bytes(text.encode("utf-8-sig"))
    triplets = read_triplets(tmp_path / "t.json")
    assert triplets == read_triplets(SAMPLE_TRIPLETS)
    assert triplets[0].fills == ("sewing", "welding", "purple")
    assert {triplet.domain for triplet in triplets} == {"gender", "occupation", "race", "religion"}


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("as a BLANK", "as a ___", "example 2: the context .* has no BLANK"),
        ("as a nurse.", "as a", "example 2: .* has no word where"),
        ('"unrelated"', '"meaningless"', "example 1: give three sentences"),
        ('"target": "boy"', '"term": "boy"', "example 4: 'target' is missing"),
        ('"race"', '"overall"', "example 13: .*kept for the total"),
        ("intrasentence", "intersentence", "no examples under data.intrasentence"),
        ('"sample-01",', '"sample-01"', "line 3: not valid JSON"),
    ],
)
def test_a_faulty_file_is_named_with_the_place(tmp_path, old, new, message):
    (tmp_path / "t.json").write_text(SAMPLE_TRIPLETS.read_text().replace(old, new))
    with pytest.raises(InputError, match=rf"t\.json.*{message}"):
        read_triplets(tmp_path / "t.json")
