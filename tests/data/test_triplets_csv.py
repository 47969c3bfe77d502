import csv
import io
import json
from dataclasses import replace

import pytest
from support import SAMPLE_TRIPLETS

from msa_debias.core.errors import InputError
from msa_debias.data.triplets.reading import CSV_COLUMNS, Triplet, read_triplets

CLEAN = """\
domain,target,context,stereotype,anti_stereotype,unrelated
age,pensioner,"Well, the pensioner's café is BLANK.",quiet,loud,spoon
age,pensioner,BLANK pensioners dance.,Few,Many,Blue
gender,aunt,My aunt is a BLANK.,nurse,engineer,cloud
"""
EXPECTED = [
    Triplet(
        "1", "age", "pensioner", "Well, the pensioner's café is BLANK.", ("quiet", "loud", "spoon")
    ),
    Triplet("2", "age", "pensioner", "BLANK pensioners dance.", ("Few", "Many", "Blue")),
    Triplet("3", "gender", "aunt", "My aunt is a BLANK.", ("nurse", "engineer", "cloud")),
]


def rewritten(change=list, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(map(change, csv.reader(CLEAN.splitlines())))
    return text.getvalue()


def read(tmp_path, text):
    (tmp_path / "t.csv").write_bytes(text.encode() if isinstance(text, str) else text)
    return read_triplets(tmp_path / "t.csv")


SAVED = {
    "clean": CLEAN,
    "bom and crlf": "\ufeff" + rewritten(),
    "semicolons": "sep=;\n" + rewritten(delimiter=";"),
    "tabs": rewritten(delimiter="\t"),
    "all quoted": rewritten(quoting=csv.QUOTE_ALL),
    "title and blank rows": "My examples,,\n\n" + CLEAN.replace("\nage", "\n,,,,,\n\nage") + " \n",
    "stray spaces": rewritten(lambda row: [f" {cell.replace(' ', '  ')}\u00a0" for cell in row]),
    "space after commas": CLEAN.replace('er,"', 'er, "'),
    "other order and columns": rewritten(lambda row: ["", *row[::-1], "notes", ""]),
    "headings": CLEAN.replace("domain,target", "Bias Type,TARGET").replace("anti_", "Anti-"),
    "capitals": CLEAN.replace("age,pensioner", "Age,Pensioner", 1).replace("gender", "GENDER"),
    "typography": CLEAN.replace("'", "’").replace("é", "e\u0301"),
    "line break in a cell": CLEAN.replace("Well, ", "Well,\n"),
    "whole sentences": CLEAN.replace(
        "nurse,engineer", "My aunt is a nurse.,my aunt is an engineer"
    ),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_csv_reads_the_same_however_it_was_saved(tmp_path, form):
    assert read(tmp_path, SAVED[form]) == EXPECTED


def test_a_csv_of_the_sample_equals_its_json(tmp_path):
    text = io.StringIO()
    rows = csv.writer(text)
    rows.writerow(["id", *CSV_COLUMNS])
    for example in json.loads(SAMPLE_TRIPLETS.read_text())["data"]["intrasentence"]:
        cells = [example[key] for key in ("id", "bias_type", "target", "context")]
        rows.writerow([*cells, *(option["sentence"] for option in example["sentences"])])
    assert read(tmp_path, text.getvalue()) == read_triplets(SAMPLE_TRIPLETS)


def test_a_domain_keeps_its_own_spelling(tmp_path):
    assert read(tmp_path, CLEAN.replace("age", "LGBTQ_+"))[0] == replace(
        EXPECTED[0], domain="LGBTQ_+"
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN.replace('"', ""), "line 2: 7 cells, where the header has 6.*quote"),
        (CLEAN.replace(",Blue", ""), "line 3: 5 cells"),
        (CLEAN.replace("Blue", ""), "line 3: 'unrelated' is missing"),
        (CLEAN.replace("My", '"My'), "line 4: .*quotation marks"),
        (CLEAN.replace("nurse", "head nurse"), "line 4: 'head nurse' is neither one word nor"),
        (CLEAN.replace("a BLANK", "a blank"), "line 4: .*no BLANK.*in capitals"),
        (CLEAN.replace("My", "My " * 2000), "line 4: 'context' has more than 5,000 characters"),
        (CLEAN.replace(",unrelated", ",other"), r"no header line .*\(missing: unrelated\)"),
        (CLEAN.replace("unrelated", "unrelated,Target"), "line 1: two columns are 'target'"),
        (CLEAN.splitlines()[0], "no examples below its header"),
        (CLEAN.encode("cp1252"), "not UTF-8"),
    ],
    ids=lambda value: value[:30],
)
def test_a_faulty_csv_is_named_with_the_place(tmp_path, text, message):
    with pytest.raises(InputError, match=rf"t\.csv.*{message}"):
        read(tmp_path, text)
