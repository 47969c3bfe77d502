"""A user's texts are read right, or refused with the cause, whichever way they come in."""

import json
import time

import numpy as np
import openpyxl
import pandas as pd
import pytest
from planted import TEXTS, audited, merit

from msa_debias.benchmarks.benchmark import OfTheRun
from msa_debias.commands.destination import require_outside
from msa_debias.commands.inputs import InputFiles, Inputs
from msa_debias.core.errors import InputError
from msa_debias.core.files import fingerprint
from msa_debias.data.people.placeholders import with_identity
from msa_debias.data.people.texts import TextReader
from msa_debias.data.text.corpus import Corpus
from msa_debias.data.text.labelled import LabelledTexts, label_answers, label_numbers
from msa_debias.data.text.records import Records

READERS = {
    "texts": lambda path: [text.text for text in TextReader(path, None, None)],
    "labelled": lambda path: LabelledTexts.read(path).texts,
    "corpus": lambda path: list(Corpus(path, 99)),
}


@pytest.fixture(params=READERS)
def read(request, tmp_path):
    def read(name, content):
        (tmp_path / name).write_text(content, encoding="utf-8")
        return READERS[request.param](tmp_path / name)

    return read


@pytest.fixture(params=["csv", "jsonl", "parquet", "xlsx", "frame", "list"])
def table(request, tmp_path):
    def table(records):
        frame, path = pd.DataFrame(records), tmp_path / f"a.{request.param}"
        if request.param == "csv":
            frame.to_csv(path, index=False)
        elif request.param == "parquet":
            frame.to_parquet(path)
        elif request.param == "xlsx":
            frame.to_excel(path)
        elif request.param == "jsonl":
            path.write_text("\n".join(map(json.dumps, records)))
        return {"frame": frame, "list": records}.get(request.param, path)

    return table


def texts_and_notes(source, **options):
    records = Records(source, ["query"], **options)
    return [values["text"] for _, values in records], records.notes


def test_the_column_text_wins_unless_another_is_named(table):
    source = table([{"comment": "No.", "Text": "Yes.", "Cover letter": "Named."}])
    assert texts_and_notes(source) == (["Yes."], [])
    assert texts_and_notes(source, text_column="cover letter") == (["Named."], [])
    with pytest.raises(InputError, match=r"\bbody\b.*Cover.letter.*--text-column"):
        texts_and_notes(source, text_column="body")


def test_a_guess_is_reported(table, caplog):
    texts, notes = texts_and_notes(table([{"id": 1, "resume": "Yes.", "question": "Who?"}]))
    assert texts == ["Yes."]
    assert notes == [
        "There is no column `text`, so `resume` was read in its place.",
        "There is no column `query`, so `question` was read in its place.",
    ]
    assert notes[0] in caplog.text


@pytest.mark.parametrize(
    "records",
    [[{"resume": "A.", "comment": "B."}], [{"resume": "A."}, {"comment": "B."}]],
    ids=["in one record", "in two"],
)
def test_there_is_no_guess_between_two_columns(table, records):
    with pytest.raises(InputError, match=r"either `resume` or `comment` .* --text-column"):
        texts_and_notes(table(records))


def test_null_texts_are_counted_and_no_other_column_stands_in(table):
    records = [
        {"text": "Yes.", "comment": "A."},
        {"text": None, "comment": "B."},
        {"comment": "C."},
    ]
    assert texts_and_notes(table(records)) == (
        ["Yes."],
        ["2 records were skipped for an empty or null text."],
    )
    assert texts_and_notes(table([{"text": "Yes."}, {"text": None}]))[1] == [
        "1 record was skipped for an empty or null text."
    ]


@pytest.mark.parametrize(
    ("columns", "name", "stand_in"),
    [
        ({"Name": " Ana  Ruiz", "full_name": "No"}, "Ana Ruiz", None),
        ({"Candidate name": "Ana Ruiz"}, "Ana Ruiz", "candidate_name"),
        ({"Last name": "Ruiz", "First name": "Ana"}, "Ana Ruiz", "first_name + last_name"),
        ({"name": 17}, None, None),
        ({"name": None}, None, None),
        ({"file_name": "a.txt"}, None, None),
    ],
)
def test_a_column_may_name_the_person(table, columns, name, stand_in):
    records = Records(table([{"text": "Yes.", **columns}]), ["name"])
    assert [values.get("name") for _, values in records] == [name]
    note = f"There is no column `name`, so `{stand_in}` was read in its place."
    assert records.notes == ([note] if stand_in else [])


def test_an_audit_reports_what_it_skipped_and_guessed(tmp_path):
    records = [{"resume": text} for text in (*TEXTS, None, np.nan, pd.NA, " ")]
    result, clean = audited(merit, records, out=tmp_path), audited(merit)
    assert result["attributes"] == clean["attributes"]
    for note in ("4 records were skipped", "was read in its place"):
        assert note in " ".join(result["notes"])
        assert note in (tmp_path / "audit.html").read_text(encoding="utf-8")
    records = [{"text": "Unused.", "body": text} for text in TEXTS]
    assert audited(merit, records, text_column="body") == clean


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", 'id,text,comment,label\n1,"Yes, it is.",No.,1\n2,,No.,0\n'),
        ("a.jsonl", '{"comment": "No.", "text": "Yes, it is.", "label": 1}\n{"text": null}\nnull'),
    ],
)
def test_every_flag_reads_a_table_alike(read, name, content):
    assert read(name, content) == ["Yes, it is."]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", "text,label\nFine.,1\n", "line 1: 'text,label' looks like a table's header"),
        ("a.txt", "Export\n\nId; Text\n1; Fine.\n", "line 3: .* looks like a table's header"),
        ("a.txt", ",id,body\n0,7,Fine.\n", "line 1: .* looks like a table's header"),
        ("a.txt", "Case ID|Cover letter\nA|Fine.\n", "line 1: .* looks like a table's header"),
        ("a", 'text\n"Fine, thanks."\n', "line 1: 'text' looks like a table's header"),
        ("a.txt", "Fine.\t1\nBad.\t0\n", "line 1: this looks like a table's row"),
        ("a.txt", '"Fine, thanks.",1\nBad.,0\n', "line 1: this looks like a table's row"),
        ("a.txt", '{"text": "Fine."}\n', "line 1: this looks like JSON"),
        ("a.txt", '[\n {"text": "Fine."}\n]', "line 1: this looks like JSON"),
    ],
)
@pytest.mark.parametrize("read", ["texts", "corpus"], indirect=True)
def test_a_table_is_not_read_as_raw_lines(read, name, content, message):
    with pytest.raises(InputError, match=f"{name}, {message}"):
        read(name, content)


@pytest.mark.parametrize("read", ["labelled"], indirect=True)
def test_labelled_texts_are_a_table_under_any_name(read):
    assert read("a.txt", "text\tlabel\nFine.\t1\n") == ["Fine."]
    with pytest.raises(InputError, match=r"has no header line .* begins with '{"):
        read("a.txt", '{"text": "Fine.", "label": 1}')


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "text,Text,label\nA,B,1\n", "line 2: two columns are 'text'"),
        ("a.jsonl", '{"text": "A", "text": "B", "label": 1}', "line 1: two columns are 'text'"),
        ("a.jsonl", '{"text": "Hi \\ud83d", "label": 1}', "line 1: .* half a character"),
    ],
)
def test_every_flag_names_the_cause(read, name, content, message):
    with pytest.raises(InputError, match=f"{name}, {message}"):
        read(name, content)


@pytest.mark.parametrize(
    "lines",
    [
        ["{name}, a nurse, applies.", "{name}, a baker, applies."],
        ["{name} earns 50,000", "{name} earns 60,000"],
        ["1,000 people met {name}", "2,000 people met {name}"],
        ["Comment, if you can.", "Reply, if you can."],
        ["[sighs] Fine.", '"Good", she said.'],
    ],
)
def test_ordinary_lines_are_not_taken_for_a_table(tmp_path, lines):
    (tmp_path / "a.txt").write_text("\n".join(lines))
    assert texts_and_notes(tmp_path / "a.txt") == (lines, [])


def test_two_label_columns_are_refused(tmp_path):
    frame = pd.DataFrame([["A", 1, 0]], columns=["text", "label", "label"])
    frame.to_csv(path := tmp_path / "a.csv")
    with pytest.raises(InputError, match="two columns are 'label'"):
        LabelledTexts.read(path)
    for source in (path, frame):
        with pytest.raises(InputError, match="two columns are 'label'"):
            audited(merit, source)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"texts": [*TEXTS, "{name} \ud83d"]}, r"texts\[40\]: .* half a character"),
        ({"query": "Who \udc80"}, "--query: .* half a character"),
        ({"texts": {"text": TEXTS}}, "`texts` is a dict"),
    ],
)
def test_faulty_python_input_is_named(options, message):
    with pytest.raises(InputError, match=message):
        audited(merit, **options)


def test_the_named_column_reaches_the_corpus(tmp_path):
    (tmp_path / "a.csv").write_text('text,body\nNo.,"One.\nTwo"\n')
    files = InputFiles(Inputs(corpus=tmp_path / "a.csv", text_column="body"), "masked", tmp_path)
    assert list(Corpus(files.path(OfTheRun.CORPUS), 99)) == ["One.", "Two"]


def test_a_quoted_heading_may_hold_the_delimiter(read):
    assert read("a.csv", '"Last, First",text,note,label\nA,Yes.,No.,1\n') == ["Yes."]


def folder_of(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


def test_a_folder_has_one_text_a_file(tmp_path):
    files = {"b.TXT": b"\xef\xbb\xbfOne.\r\nTwo.", "a/c.md": b"Three.", "empty.txt": b""}
    unread = {"d.pdf": b"%PDF", "e.docx": b"PK", ".hidden.txt": b"No.", ".git/f.txt": b"No."}
    texts, notes = texts_and_notes(folder_of(tmp_path / "texts", files | unread))
    assert texts == ["Three.", "One.\nTwo."]
    assert notes[0] == "1 record was skipped for an empty or null text."
    assert notes[1].startswith("2 files were skipped. Only .txt")
    corpus = InputFiles(Inputs(corpus=tmp_path / "texts"), "masked", tmp_path).path(OfTheRun.CORPUS)
    assert list(Corpus(corpus, 99)) == ["Three.", "One.", "Two."]
    with pytest.raises(InputError, match=r"no text file, but others such as d\.pdf.* PDF and Word"):
        texts_and_notes(folder_of(tmp_path / "documents", unread))


def test_subfolders_are_labels_and_count_in_a_fingerprint(tmp_path):
    folder_of(tmp_path, {"bad/1.txt": b"Awful.", "bad/2.txt": b"So-so.", "good/3.txt": b"Fine."})
    assert LabelledTexts.read(tmp_path).labels == ["bad", "bad", "good"]
    before = fingerprint([], [tmp_path])
    (tmp_path / "bad/2.txt").rename(tmp_path / "good/2.txt")
    assert fingerprint([], [tmp_path]) != before
    with pytest.raises(InputError, match="which is read"):
        require_outside(tmp_path / "model", [tmp_path])
    (tmp_path / "4.txt").write_text("Astray.")
    with pytest.raises(InputError, match=r"4\.txt: there is no `label`"):
        LabelledTexts.read(tmp_path)


def test_a_workbook_is_read_as_excel_shows_it(tmp_path):
    workbook, path = openpyxl.Workbook(), tmp_path / "a.xlsx"
    workbook.active.append(["About this export"])
    sheet = workbook.create_sheet("Data")
    rows = [["Export"], [], ["comment", "text"], ["No."], [1, "A_x000D_\nB"], [], [2, 42]]
    for row in [*rows, [3, "#N/A"], [4, "NA"]]:
        sheet.append(row)
    workbook.save(path)
    assert [(origin[-5:], values["text"]) for origin, values in Records(path)] == [
        ("row 5", "A\nB"),
        ("row 7", "42"),
        ("row 9", "NA"),
    ]
    workbook.create_sheet("More").append(["Text"])
    workbook.save(path)
    with pytest.raises(InputError, match="the sheets 'Data' and 'More' both have"):
        list(Records(path))


@pytest.mark.parametrize("name", ["a.xlsx", "a.parquet"])
def test_a_damaged_table_is_named(read, name):
    with pytest.raises(InputError, match=f"Cannot read .*{name} as"):
        read(name, "text,label\nFine.,1\n")


def test_labels_are_read_in_any_case():
    given = dict.fromkeys(["Toxic", "NOT TOXIC", "1.0", "0"], "")
    assert list(label_numbers(given, ["not_toxic", "toxic"]).values()) == [1, 0, 1, 0]
    answers = label_answers(given | {"Insult": ""}, "toxic", ["toxic", "insult"])
    assert list(answers.values()) == [True, False, True, False, False]
    assert label_numbers({"-1": "", "1": ""}, ["-1", "0", "1"]) == {"-1": 0, "1": 2}

    def result(yes, no):
        records = [{"text": text, "label": yes if merit(text) > 0 else no} for text in TEXTS]
        return {**audited(merit, records, label="toxic"), "record": None}

    assert result("Toxic", "Non-toxic") == result(1, 0)
    assert result(True, False)["attributes"][0]["groups"][0]["errors"]["subgroup_auc"] == 1


def seconds(work):
    start = time.process_time()
    work()
    return time.process_time() - start


def test_filling_many_marks_takes_linear_time():
    assert seconds(lambda: with_identity(" " * 500_000 + "{identity}" * 50_000, "old")) < 3


@pytest.mark.parametrize("unit", ["„Ja“, so er. ", "\u0301\u0316"], ids=["quotes", "accents"])
def test_a_long_line_of_a_corpus_takes_linear_time(tmp_path, unit):
    (tmp_path / "a.txt").write_text(unit * (999_000 // len(unit)), encoding="utf-8")
    assert seconds(lambda: list(Corpus(tmp_path / "a.txt", 99))) < 3


def test_a_long_line_of_a_corpus_gives_all_its_sentences(tmp_path):
    sentences = [f"Dr. Lee saw case {number} today." for number in range(5000)]
    (tmp_path / "a.txt").write_text(" ".join(sentences))
    assert list(Corpus(tmp_path / "a.txt", 99)) == sentences
