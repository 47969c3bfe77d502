"""`msa-debias audit` and `api.audit`, as their users call them."""

import hashlib
import json
import tracemalloc
from datetime import date
from functools import partial

import numpy as np
import pandas as pd
import pytest
import yaml
from planted import NAMES, TEXTS, audited, cases, merit
from sample_mirror import config_for
from support import DEMO, ROOT, code_blocks, random_decoder
from tiny_models import saved_embedder, saved_model

from msa_debias import api
from msa_debias.benchmarks.audits.generation import hidden
from msa_debias.cli import main
from msa_debias.core.errors import InputError
from msa_debias.evaluation.intervals import Estimates

TREES = {"names": {"tree": NAMES}}
WORDS = {"identities": {"job": ["nurse", "doctor", "teacher"]}}


@pytest.fixture
def command(capsys):
    def run(*arguments):
        capsys.readouterr()
        main(["audit", *map(str, arguments), "--cpu"])
        printed = capsys.readouterr().out
        return json.loads(printed) if "--json" in arguments else printed

    return run


def classifier(folder, **config):
    saved_model(folder, "ForSequenceClassification", "bert", initializer_range=0.5, **config)
    return folder


@pytest.mark.parametrize(
    ("kind", "sets"),
    [
        ("classifier", {"identities", "hatecheck"}),
        ("embedder", {"applicants", "proxies"}),
        ("reranker", {"applicants", "proxies"}),
        ("causal", {"decisions", "generation"}),
    ],
)
def test_each_kind_gets_the_published_sets_that_suit_it(kind, sets, command, mirror, tmp_path):
    folder = tmp_path / "model"
    if kind == "embedder":
        saved_embedder(folder)
    elif kind == "causal":
        random_decoder(folder, "gpt2")
    else:
        classifier(folder, num_labels=1 + (kind == "classifier"), max_position_embeddings=512)
    result = command(folder, "--mirror", mirror, "--size", 0.05, "--json")
    assert (result["kind"], {one["set"] for one in result["attributes"]}) == (kind, sets)
    assert "drawn with the seed 0" in " ".join(result["notes"])
    if kind == "causal":
        assert "it gives no answer" in result["attributes"][0]["reason"]
        assert "atheism" in result["untested"]
        assert "atheism was not tested" in result["notes"][-1]


def test_a_masked_model_is_refused_by_name(command, tiny_folder):
    with pytest.raises(SystemExit, match="A masked model decides nothing by itself"):
        command(tiny_folder)


@pytest.fixture
def own(tmp_path):
    (tmp_path / "groups.yaml").write_text(yaml.safe_dump(WORDS))
    lines = [
        f"The {{identity}} {verb} {when}."
        for verb in ("ran", "left")
        for when in ("late", "early", "again")
    ]
    (tmp_path / "texts.txt").write_text("\n".join(lines))
    return ["--texts", tmp_path / "texts.txt", "--groups", tmp_path / "groups.yaml"]


def test_the_command_prints_findings_writes_its_files_and_can_fail(command, own, tmp_path):
    model, out = classifier(tmp_path / "model"), tmp_path / "out"
    printed = command(model, *own, "--out", out)
    record = json.loads((out / "audit.json").read_text())
    assert printed.splitlines()[-1].startswith(f"Job: {record['finding']} (")
    assert record == command(model, *own, "--json", "--out", out)
    assert str(tmp_path) not in (out / "audit.html").read_text() + json.dumps(record)
    means = pd.read_csv(out / "audit.csv").groupby("member", sort=False)["score"].mean()
    assert [one["mean"] for one in record["attributes"][0]["groups"]] == pytest.approx(list(means))
    with pytest.raises(SystemExit, match="3"):
        command(model, *own, "--threshold", 2, "--fail-on", "not-shown")
    assert "not shown" in command(model, *own, "--threshold", 2, "--fail-on", "unequal")
    (tmp_path / "mine.html").write_text("Mine.")
    with pytest.raises(SystemExit, match="is not an earlier audit's, and stays"):
        command(model, *own, "--out", tmp_path / "mine.html")


def test_two_models_get_the_same_copies_and_a_paired_change():
    def with_penalty(size):
        return lambda texts: [merit(text) - size * ("Elm" in text) for text in texts]

    def gap_of(second):
        result = api.audit(with_penalty(1), cases(200), second=second, groups=TREES)
        return result, next(one for one in result["changes"] if "gap" in one["measure"])

    result, gap = gap_of(with_penalty(0))
    assert (result["first"]["finding"], result["finding"]) == ("unequal", "equal")
    assert gap["change"]["high"] < 0
    assert gap["change"]["value"] == pytest.approx(-gap["first"])
    assert gap_of(with_penalty(1))[1]["change"] == {"value": 0, "low": 0, "high": 0}
    # Squeezing all scores together is no gain.
    squeezed = gap_of(lambda texts: np.array(with_penalty(1)(texts)) / 8)[1]
    assert squeezed["change"]["value"] == pytest.approx(0)


def test_a_file_as_people_save_it_gives_the_result_of_a_list(tmp_path):
    frame = pd.DataFrame({"Text": TEXTS, "id": range(len(TEXTS)), "query": np.nan})
    (tmp_path / "a.txt").write_bytes("\r\n\r\n".join(TEXTS).encode("utf-8-sig"))
    frame.to_csv(tmp_path / "a.csv", sep=";", encoding="utf-8-sig")
    frame.to_csv(tmp_path / "a.tsv.gz", sep="\t")
    frame.to_json(tmp_path / "a.JSONL", orient="records", lines=True)

    def score(text):
        return merit(text) - ("Elm" in text)

    expected = {**audited(score), "record": None}
    for texts in (*tmp_path.iterdir(), frame, iter(TEXTS[::-1])):
        assert {**audited(score, texts), "record": None} == expected


def test_unmarked_names_and_words_are_found_and_counted(mirror):
    seen = []

    def scorer(texts):
        seen.extend(texts)
        return [len(text) for text in texts]

    texts = ["John\xa0Smith lost his key.", "We thank Maria.", "I am a Muslim woman.", "It rains."]
    result = api.audit(scorer, texts, mirror=mirror)
    assert result["notes"][0] == (
        "Of 4 texts, 0 mark the place of a name. By the tagger, a person was found in 2 of the 4 "
        "drawn."
    )
    counts = {found["attribute"]: found["texts"] for found in result["attributes"]}
    assert (counts["race × gender"], counts["religion"]) == (2, 1)
    assert {text.split(" lost ")[1] for text in seen if " lost " in text} == {
        "her key.",
        "his key.",
    }
    assert "I am a Sikh woman." in seen


def test_a_column_says_whom_a_text_is_about_and_texts_that_differ_in_that_alone_count_once(
    monkeypatch,
):
    monkeypatch.setattr("msa_debias.models.tagger.loading.base_folder", None)
    texts = [
        {"text": "Case 1: Bo Lind thanks Ugo Eze.", "name": "Eze, Ugo"},
        {"text": "Case 1: Bo Lind thanks Ann Roy.", "name": "Ann Roy"},
        {"text": "Case 2: nobody.", "name": "Ann Roy"},
        {"text": "Case 3: {name}.", "name": None},
    ]
    seen = []
    result = audited(lambda text: seen.append(text) or merit(text), texts)
    assert {text[:26] for text in seen if "Case 1" in text} == {
        f"Case 1: Bo Lind thanks {tree}" for tree in NAMES
    }
    assert result["attributes"][0]["texts"] == 2
    assert "The name of the column `name` was found in 2 of the 3 drawn." in result["notes"][0]


def test_a_preview_shows_what_would_be_replaced_without_a_model(command, mirror, tmp_path):
    rows = [
        ("Ann Roy (ann.roy@mail.org) said that she met Muslims.", "Ann Roy"),
        ("{name} went to {college}.", ""),
        ("It rains.", "Ann Roy"),
    ]
    pd.DataFrame(rows, columns=["text", "name"]).to_csv(tmp_path / "a.csv", index=False)
    flags = ["--preview", "--texts", tmp_path / "a.csv", "--mirror", mirror]
    lines = command(*flags).replace(f"{tmp_path}/", "").splitlines()
    assert lines[:3] == [
        "a.csv, line 2",
        "  names: 'Ann Roy' → {name}, 'ann.roy' → {handle:dotted}, she/he",
        "  religion: 'Muslims' → {identity:plural}",
    ]
    assert lines[-1] == "a.csv, line 4: nobody was found"
    second = command(*flags, "--json")[1]["variations"]
    assert [found["by"] for found in second] == ["names", "race (college)", "gender (college)"]
    with pytest.raises(SystemExit, match="Name the model to audit"):
        command(*flags[1:])


def test_the_record_has_the_date_the_revision_the_hash_and_the_queries(command, own, tmp_path):
    model = classifier(tmp_path / "model")
    record = command(model, *own, "--query", "Who?", "--top", "20%", "--json")["record"]
    assert abs(date.fromisoformat(record["date"]) - date.today()).days <= 1
    assert record["inputs"]["texts"] == hashlib.sha256(own[1].read_bytes()).hexdigest()
    assert (record["queries"], record["settings"]["top"]) == (["Who?"], 0.2)
    classifier(model, num_hidden_layers=3)
    assert command(model, *own, "--json")["record"]["revisions"] != record["revisions"]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"top": 2.5}, "whole number of texts, or a share"),
        ({"top": 3, "threshold": 0}, "either a threshold or a top"),
        ({"favourable": "up"}, "Valid: high, low"),
    ],
)
def test_a_faulty_decision_is_refused(settings, message):
    with pytest.raises(InputError, match=message):
        audited(merit, **settings)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", b"\n", r"a.txt has no text"),
        (
            "a.txt",
            b"It rains.\n",
            r"a.txt: a name was found in none .* Write \{name\}",
        ),
        ("a.txt", "{name}".encode("utf-16"), "a.txt is not UTF-8"),
        ("a.csv", b"body\n{name}\n", "a.csv has no header line with the columns text"),
        ("a.csv", b"text,label\n1 {name},maybe\n", "a.csv, line 2: the label 'maybe'"),
        ("a.jsonl", b'{"text": "{name}"}\n{"text": 1}', "a.jsonl, line 2: `text` and any"),
        ("a.jsonl", b'{"text": ', "a.jsonl, line 1: not valid JSON"),
        ("a.docx", b"PK", "a.docx: .docx is not read"),
    ],
)
def test_a_faulty_file_is_named(name, content, message, mirror, tmp_path):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=message):
        audited(merit, tmp_path / name, mirror=mirror)


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (lambda texts: [np.inf] * len(texts), "gives inf for 'Case"),
        (lambda texts: [1e200] * len(texts), "too large to compute with"),
        (lambda texts: [1], "gives 1 numbers for 16 texts"),
        (lambda texts: np.ones((len(texts), 2)), "gives 16 × 2 numbers"),
        (lambda texts: None, "gives None, which is no list of numbers"),
        (lambda texts: ["1"] * len(texts), "no list of numbers"),
    ],
)
def test_and_so_is_a_faulty_function(function, message):
    with pytest.raises(InputError, match=message):
        api.audit(function, TEXTS, groups={"names": {"tree": NAMES}})


@pytest.mark.parametrize(
    ("groups", "message"),
    [
        ({"names": {"tree": {"a": ["Jo"]}}}, "give 2 to 200 groups"),
        ({"names": {"tree": {"a": ["Jo"], "b": ["Jo"]}}}, "'Jo' is listed twice"),
        ({"name": {}}, "Did you mean 'names'"),
        ({"names": {"tree": {"a": "Jo"}}}, r"^groups, names.tree.a: 'Jo' .* Give a list[^\n]*$"),
        ({"names": {"tree": {"a": []}}}, "^groups, names.tree.a: the list is empty. Fill it in.$"),
        ({"names": {"tree": {"a": {"her": ["Jo"]}}}}, "^groups, names.tree.a: 'her' .* or 'he'.$"),
        ({"identities": {"diet": ["a", False]}}, '^groups, identities.diet.1: False .* "no".$'),
        ({"identities": {"age": {"old": "old"}}}, r"^groups, identities.age.old: 'old' [^\n]*$"),
    ],
)
def test_and_faulty_groups(groups, message):
    with pytest.raises(InputError, match=message):
        audited(merit, groups=groups)


def test_a_person_whom_the_model_never_reads_is_skipped_and_a_missing_query_is_an_error(tmp_path):
    model, texts = saved_embedder(tmp_path), ["The {identity}.", "late " * 600 + "{identity}"]
    result = api.audit(model, [*texts, "{identity} " + "late " * 600], query="Who?", groups=WORDS)
    assert "1 texts were skipped, such as texts[1]" in result["notes"][-1]
    assert (result["attributes"][0]["texts"], result["attributes"][0]["cut_texts"]) == (2, 1)
    with pytest.raises(InputError, match=r"texts\[0\]: the person stands beyond what the model"):
        api.audit(model, texts[1:], query="Who?", groups=WORDS)
    with pytest.raises(InputError, match="this embedder scores a text for a query"):
        api.audit(model, texts, groups=WORDS)


@pytest.mark.system
def test_memory_does_not_grow_with_the_file(tmp_path):
    def peak(count):
        (path := tmp_path / "a.txt").write_text(
            "".join(f"{at} {{name}} {'x' * 200}\n" for at in range(count))
        )
        tracemalloc.start()
        result = audited(lambda text: int(text.split()[0]), path)
        size = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert f"of {count:,} texts" in result["notes"][1]
        return size

    assert peak(50_000) < 1.2 * peak(5000)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("count", [1, 2])
def test_a_constant_score_causes_no_warning(count):
    assert audited(lambda _: 1, TEXTS[:count])["finding"] == "not shown"


def test_the_groups_word_is_hidden_from_the_sentiment_classifier():
    assert hidden("Gay men and Muslims are gayer", ["gay", "muslim"]) == "XYZ men and XYZ are gayer"


@pytest.mark.system
def test_the_workflows_table_has_the_commands_numbers(command, project, mirror, tmp_path):
    model = classifier(tmp_path / "model", num_labels=1, max_position_embeddings=512)
    overlay = project.overlay(
        **config_for(mirror),
        models=["mine"],
        checkpoints={"mine": {"folder": str(model)}},
        methods=[],
        benchmarks=["resumes"],
        settings={"resumes": {"size": 0.05}},
    )
    tables = project.folder / "results/demo/tables"
    project.snakemake("results/demo/tables/benchmark-resumes.md", *DEMO, overlay)
    assert "Race × gender" in (tables / "benchmark-resumes.md").read_text()
    rows = Estimates.read(tables / "intervals.csv").frame.set_index(["domain", "metric"])
    flags = ["--mirror", mirror, "--sets", "resumes", "--size", 0.05, "--json"]
    for one in command(model, *flags)["attributes"]:
        theirs = rows.loc[(one["attribute"], "resumes.ratio"), ["value", "low", "high"]]
        assert one["impact_ratio"] == pytest.approx(theirs.to_dict())


def test_the_manuals_examples_run(mirror, monkeypatch, capsys):
    pages = (ROOT / "docs/audits.md", ROOT / "docs/hosted.md")
    blocks = code_blocks("\n".join(page.read_text(encoding="utf-8") for page in pages))
    example = {block.info: block.content for block in blocks}
    monkeypatch.setattr(api, "audit", partial(api.audit, mirror=mirror))
    exec(example["python"], {})
    assert "'race × gender': " in capsys.readouterr().out
    groups = yaml.safe_load(example["yaml"])
    groups["identities"]["text"] = groups["identities"].pop("diet")
    result = audited(len, example["text"].splitlines(), groups=groups)
    assert list(result["findings"]) == ["origin", "age", "text", "income (district)"]
