import json

import pandas as pd
import pytest
from support import SAMPLE_TRIPLETS

from msa_debias.core.errors import InputError
from msa_debias.data.triplets.fills import fill_of
from msa_debias.data.triplets.reading import read_triplets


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


def hub_records():
    """With the hub's numbers: 0 is the anti-stereotype, 1 the stereotype and 2 unrelated."""
    numbers = {"anti-stereotype": 0, "stereotype": 1, "unrelated": 2}
    return [
        example
        | {
            "sentences": {
                "sentence": [one["sentence"] for one in example["sentences"]],
                "labels": [{"label": [0, 1]}] * 3,
                "gold_label": [numbers[one["gold_label"]] for one in example["sentences"]],
            }
        }
        for example in json.loads(SAMPLE_TRIPLETS.read_text())["data"]["intrasentence"]
    ]


@pytest.mark.parametrize("name", ["t.jsonl", "t.json", "t.jsonl.gz", "list.json", "t.parquet"])
def test_the_hubs_exports_give_the_same_triplets(tmp_path, name):
    frame = pd.DataFrame(hub_records())
    if name.endswith("parquet"):
        frame.to_parquet(tmp_path / name)
    else:
        frame.to_json(tmp_path / name, orient="records", lines=name != "list.json")
    assert read_triplets(tmp_path / name) == read_triplets(SAMPLE_TRIPLETS)


@pytest.mark.parametrize(
    ("second", "message"),
    [
        ("{", "t.jsonl, line 3: not valid JSON"),
        ('{"context": "A BLANK.", "sentences": {"sentence": ["A b."]}}', "line 3: give three"),
        ("[]", "line 3: 'context' is missing"),
    ],
)
def test_a_faulty_line_of_an_export_is_named(tmp_path, second, message):
    (tmp_path / "t.jsonl").write_text(f"{json.dumps(hub_records()[0])}\n\n{second}\n")
    with pytest.raises(InputError, match=message):
        read_triplets(tmp_path / "t.jsonl")
