"""`redact` changes a file's texts and nothing else, and `audit --redact` audits that pipeline."""

import gzip
import re
from datetime import datetime
from decimal import Decimal

import numpy as np
import openpyxl
import pandas as pd
import pyarrow.parquet
import pytest
from planted import NAMES, TEXTS, audited, merit

from msa_debias import api
from msa_debias.cli import main
from msa_debias.commands import redact as command
from msa_debias.commands.audit_scope import AuditScope
from msa_debias.commands.inputs import InputFiles, Inputs
from msa_debias.core.errors import InputError
from msa_debias.models.scorer import Scorer, ScorerInfo
from msa_debias.models.scorer.redacting import Redacting


def tagger_of(pattern):
    def load_tagger(*_):
        return lambda texts: [[found.span() for found in re.finditer(pattern, t)] for t in texts]

    return load_tagger


@pytest.fixture
def redact(monkeypatch, tmp_path, capsysbinary):
    """Run the command in an empty folder, with a tagger that knows only Ana Ruiz."""
    monkeypatch.setattr(command, "load_tagger", tagger_of("Ana Ruiz"))
    monkeypatch.setattr(command, "RECORDS_PER_CALL", 2)
    monkeypatch.chdir(tmp_path)

    def redact(*arguments):
        main(["redact", *arguments])
        output, messages = capsysbinary.readouterr()
        return output, messages.decode()

    return redact


FILES = {
    "a.txt": "\ufeffAna Ruiz applies. \r\n\r\n  Nobody.\r\n\tAsk Ana Ruiz\u2028now.",
    "a.csv": (
        '\ufeffExport\r\n\r\n"id; old";note;Text;n\r\n'
        '007;"one\r\ntwo ""x"";"; "Say ""hi"" to\r\nAna Ruiz; now.";1e3\r\n'
        ';;;\r\n"008";;;12345678901234567890\r\n'
        '009;=1+1;=Ana Ruiz said "no";""\r\n010;-;Ana Ruiz'
    ),
    "a.tsv": "id\ttext\n\t Ana Ruiz, a nurse.\n2\tNobody.\n",
    "a.jsonl": (
        '{"a":{"text":"x"},"n" : 1.10,"big":1e400,  "text":"Ana Ruiz \\u00e9","id":"007"}\n\n'
        '{"text": null, "n": NaN}\nnull\n "Ana Ruiz\\n"\n{"text": "Ana Ruiz é", "ok": true}\r\n'
    ),
}


@pytest.mark.parametrize("name", FILES)
def test_only_the_texts_bytes_change(redact, tmp_path, name):
    content = FILES[name].encode()
    expected = content.replace(b"Ana Ruiz", b"[name]")
    (tmp_path / name).write_bytes(content)
    assert redact(name)[0] == expected
    (tmp_path / f"{name}.gz").write_bytes(gzip.compress(content))
    assert redact(f"{name}.gz", "--out", f"new/{name}.gz")[0] == b""
    assert gzip.decompress((tmp_path / f"new/{name}.gz").read_bytes()) == expected


def test_a_name_column_is_used_and_kept_and_the_user_is_told(redact, tmp_path):
    (tmp_path / "a.csv").write_text("name,body,email\nBo Ek,Bo Ek asks Ana Ruiz.,x\nCy,No one.,y\n")
    output, messages = redact("a.csv", "--text-column", "body")
    assert output == b"name,body,email\nBo Ek,[name] asks [name].,x\nCy,No one.,y\n"
    assert re.fullmatch(
        r"Changed 1 of 2 texts\. .*`name`, `email`.* may say who it is\.\n", messages
    )


def test_a_folder_is_copied_without_the_files_that_are_not_read(redact, tmp_path, caplog):
    (tmp_path / "in/sub").mkdir(parents=True)
    files = {"a.txt": "\ufeffAna Ruiz\r\nCall Ruiz.\r\n".encode(), "sub/b.md": b"", "c.pdf": b"%"}
    for name, content in files.items():
        (tmp_path / "in" / name).write_bytes(content)
    assert "the files' names" in redact("in", "--out", "out")[1]
    assert "1 file was skipped" in caplog.text
    written = {str(path.relative_to(tmp_path)): path for path in tmp_path.glob("out/**/*.*")}
    assert {name: path.read_bytes() for name, path in written.items()} == {
        "out/a.txt": "\ufeff[name]\r\nCall [name].\r\n".encode(),
        "out/sub/b.md": b"",
    }
    for out, message in (("out", "exists, and is left"), ("in/new", "which is read")):
        with pytest.raises(SystemExit, match=message):
            redact("in", "--out", out, "--overwrite")


@pytest.mark.parametrize("text_type", ["large_string", "dictionary"])
def test_parquet_keeps_its_types(redact, tmp_path, monkeypatch, text_type):
    monkeypatch.setattr("msa_debias.data.text.rewriting.PARQUET_BATCH_ROWS", 3)

    def table(name):
        texts = pyarrow.array([None, f"{name} applies.", " ", f"Ask {name}."], "large_string")
        columns = {
            "id": [2**63 - 1, None, 1, 2],
            "text": texts.dictionary_encode() if text_type == "dictionary" else texts,
            "pay": [Decimal("1.10"), None, None, None],
            "seen": pyarrow.array([1, 2, None, 2**62], pyarrow.timestamp("ns", "Europe/Rome")),
            "tags": [["a"], [], None, ["b"]],
        }
        return pyarrow.table(columns, metadata={"source": "an export"})

    pyarrow.parquet.write_table(table("Ana Ruiz"), "a.parquet", compression="none")
    redact("a.parquet", "--out", "b.parquet")
    copy = pyarrow.parquet.read_table("b.parquet")
    assert copy.to_pylist() == table("[name]").to_pylist()
    assert copy.schema.equals(pyarrow.parquet.read_schema("a.parquet"), check_metadata=True)
    assert b"Ruiz" not in (tmp_path / "b.parquet").read_bytes()


def test_a_workbook_keeps_its_values_and_text_stays_text(redact):
    def cells(path):
        sheets = openpyxl.load_workbook(path)
        found = (cell for sheet in sheets for row in sheet.rows for cell in row)
        return [(cell.value, cell.data_type, cell.number_format) for cell in found]

    def save(path, name):
        workbook = openpyxl.Workbook()
        workbook.active.append(["About", "=1+1"])
        sheet = workbook.create_sheet()
        for row in (["Export"], ["id", "text", "seen"], ["007", f"={name}", datetime(2024, 1, 2)]):
            sheet.append(row)
        sheet.append(["0.30000000000000004", 42, True])
        sheet.append(["12345678901234567", f"{name} _x000C_ applies.", "=no formula"])
        for place, data_type in {"B3": "s", "C5": "s", "A4": "n", "A5": "n"}.items():
            sheet[place].data_type = data_type
        workbook.save(path)

    save("a.xlsx", "Ana Ruiz")
    save("expected.xlsx", "[name]")
    assert "other sheets" in redact("a.xlsx", "--out", "b.xlsx")[1]
    assert cells("b.xlsx") == cells("expected.xlsx")
    assert (0.1 + 0.2, "n", "General") in cells("b.xlsx")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("a.csv --out a.csv --overwrite", "is the input"),
        ("a.csv --out link.csv --overwrite", "is the input"),
        ("a.csv --out old.csv", "old.csv exists. .* --overwrite"),
        ("a.csv --out . --overwrite", "is no file"),
        ("a.csv --out b.xlsx", "The copy is CSV"),
        ("a.csv --out old.csv/b.csv", "Cannot write old.csv/b.csv"),
        ("a.parquet", "cannot be printed"),
        ("bad.csv --out old.csv --overwrite", "bad.csv, line 3"),
        ("absent.csv", "Cannot read absent.csv"),
    ],
)
def test_a_refusal_leaves_every_file_as_it_is(redact, tmp_path, arguments, message):
    files = {"a.csv": "text\nAna Ruiz\n", "old.csv": "Mine.", "bad.csv": 'text\nAna Ruiz\n"A'}
    for name, content in files.items():
        (tmp_path / name).write_text(content)
    (tmp_path / "link.csv").symlink_to("a.csv")
    with pytest.raises(SystemExit, match=message):
        redact(*arguments.split())
    found = {path.name: path.read_text() for path in tmp_path.iterdir()}
    assert found == {**files, "link.csv": files["a.csv"]}


def test_an_interrupted_run_keeps_the_earlier_copy(redact, tmp_path, monkeypatch):
    (tmp_path / "a.txt").write_text("Ana Ruiz\n" * 4 + "Stop.")
    (tmp_path / "b.txt").write_text("Earlier.")

    def interrupting(texts, *_):
        if "Stop." in texts:
            raise KeyboardInterrupt
        return ["[name]"] * len(texts)

    with monkeypatch.context() as patch:
        patch.setattr(command, "redact", interrupting)
        with pytest.raises(SystemExit):
            redact("a.txt", "--out", "b.txt", "--overwrite")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.txt", "b.txt"]
    assert (tmp_path / "b.txt").read_text() == "Earlier."
    redact("a.txt", "--out", "b.txt", "--overwrite")
    assert (tmp_path / "b.txt").read_text() == "[name]\n" * 4 + "Stop."


def test_a_list_keeps_its_length_and_order(monkeypatch):
    monkeypatch.setattr(command, "_shared_tagger", tagger_of("Ana Ruiz"))
    texts = ["", " Ana Ruiz\r\n", None, "Bo Ek asks.", "Bo Ek asks."]
    names = pd.Series([None, None, None, "Bo Ek", np.nan], index=range(5, 0, -1))
    assert api.redact(iter(texts), names) == ["", " [name]\r\n", None, "[name] asks.", texts[4]]
    assert api.redact([]) == []
    for arguments, message in (
        (["Ana Ruiz"], "`texts` is a str"),
        ([pd.DataFrame({"text": texts})], "`texts` is a DataFrame"),
        ([["A.", 1]], r"texts\[1\]"),
        ([texts, ["Bo Ek"]], "1 names for 5 texts"),
    ):
        with pytest.raises(InputError, match=message):
            api.redact(*arguments)


@pytest.mark.system
@pytest.mark.parametrize(("found", "finding"), [("Ash|Elm|Oak", "equal"), ("Elm|Oak", "unequal")])
def test_redaction_mends_an_audit_only_if_the_tagger_finds_everyone(monkeypatch, found, finding):
    monkeypatch.setattr("msa_debias.commands.audit.load_tagger", tagger_of(rf"({found})\w+ \w+"))
    texts = [f"Case {number}: {{name}} applies." for number in range(300)]
    result = audited(lambda text: merit(text) - 2 * ("Ash" in text), texts, redact=True)
    assert (result["first"]["finding"], result["finding"]) == ("unequal", finding)
    assert result["model"] == "scorer on redacted texts"
    with pytest.raises(InputError, match="Give only one"):
        audited(merit, second=len, redact=True)


class Recording(Scorer):
    """A model of any kind that keeps what it is asked."""

    def __init__(self, family):
        self.family_given, self.asked = family, []

    @property
    def info(self):
        labels = ("no", "yes") if self.family_given == "classifier" else ()
        return ScorerInfo(self.family_given, labels)

    def totals(self, requests):
        self.asked += map(str, requests)
        return np.full(len(requests), np.log(0.25))

    def decisions(self, texts):
        return np.outer(self.totals(texts), [1, -1])

    def relevance(self, queries, texts):
        return self.totals(list(zip(queries, texts, strict=True)))


@pytest.mark.parametrize("family", ["classifier", "embedder", "reranker", "causal"])
def test_every_kind_of_model_gets_redacted_texts_and_its_query_as_it_is(family, tmp_path):
    scope = AuditScope(texts=TEXTS[:4], query="Is she fit?", groups={"names": {"tree": NAMES}})
    (audit,) = scope.coverage(
        InputFiles(Inputs(), family, tmp_path), lambda texts: [], is_external=False
    ).audits
    model = Recording(family)
    audit.run(Redacting(model, tagger_of(r"(Ash|Elm|Oak)\w+ \w+")()))
    assert model.asked
    for request in model.asked:
        assert "[name] applies." in request
        assert "Is she fit?" in request
