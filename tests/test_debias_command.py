"""One command from a model to a debiased folder."""

import json
import re

import numpy as np
import pandas as pd
import pytest
import torch
import transformers
import yaml
from support import ROOT, SAMPLE_TRIPLETS

from msa_debias import api
from msa_debias.cli import main
from msa_debias.core.errors import InputError
from msa_debias.jobs import standalone
from msa_debias.jobs.debiasing.classes import classes_to_treat
from msa_debias.jobs.debiasing.language_models import OfALanguageModel
from msa_debias.measures import invariance

CORPUS = ROOT / "resources/demo/corpus.txt"
FEW = {
    "bear-cloze": {"relations": ["P30"]},
    "blimp-cloze": {"pairs": 9},
    "wikitext-openings": {"words": 20},
}


@pytest.fixture
def command(shared, tmp_path, monkeypatch, capsys):
    """With few of the judges' examples."""
    prepared = standalone.prepared
    monkeypatch.setattr(standalone, "prepared", lambda *arguments: prepared(*arguments, FEW))
    monkeypatch.setattr(invariance, "PER_ARTICLE", 2)

    def run(model, *flags, out=tmp_path / "out"):
        inputs = ["--mirror", shared / "data", "--data", SAMPLE_TRIPLETS]
        quick = ["--set", "steps=3", "--attributes", "gender"]
        main(list(map(str, ["debias", model, "--out", out, *inputs, *quick, *flags])))
        return capsys.readouterr().out

    return run


def saved(auto_class, tiny, tiny_folder, folder, **options):
    torch.manual_seed(0)
    getattr(transformers, auto_class).from_pretrained(tiny_folder, **options).save_pretrained(
        folder
    )
    tiny.tokenizer.save_pretrained(folder)
    return folder


def by_metric(record):
    return pd.DataFrame(record["estimates"]).query("domain == 'overall'").set_index("metric")


def test_the_folder_is_plain_and_its_verdict_is_compares(
    command, tiny_folder, shared, tmp_path, capsys
):
    (terms := tmp_path / "<b>sects.txt").write_text("Quaker\nAmish\nBaptist\n")
    ours, out = (
        json.loads(command(tiny_folder, "--json", "--terms", terms, "--corpus", CORPUS)),
        tmp_path / "out",
    )
    assert sorted(path.name for path in tmp_path.iterdir()) == [terms.name, "out"]
    assert transformers.pipeline("fill-mask", str(out))("It is [MASK].")
    inputs = ["--mirror", str(shared / "data"), "--data", str(SAMPLE_TRIPLETS), "--json"]
    main(["compare", str(tiny_folder), str(out), *inputs])
    theirs = json.loads(capsys.readouterr().out)
    assert all(ours[key] == theirs[key] for key in ("verdict", "reason", "intact", "judges"))
    assert by_metric(ours)["difference"]["winogender.mean"] != 0

    card, page = ((out / name).read_text() for name in ("README.md", "report.html"))
    assert yaml.safe_load(card.split("---\n")[1])["pipeline_tag"] == "fill-mask"
    assert all(f"Verdict: {ours['verdict']}" in text for text in (card, page))
    assert "occupation, &lt;b&gt;sects" in page
    assert re.search('<img src="data:image/png.*Lost in BLiMP', page, re.S)
    assert str(tmp_path) not in card + page + (out / "report.json").read_text()


def test_a_killed_run_repeats_no_finished_stage(command, tiny_folder, tmp_path, monkeypatch):
    measure, measured = OfALanguageModel.measure, []

    def counted(procedure, model, out):
        measured.append(out.name)
        if len(measured) == 2:
            raise KeyboardInterrupt
        measure(procedure, model, out)

    monkeypatch.setattr(OfALanguageModel, "measure", counted)
    (out := tmp_path / "out").mkdir()
    (out / "mine.txt").write_text("mine")
    with pytest.raises(SystemExit, match="130"):
        command(tiny_folder, "--overwrite")
    assert [path.name for path in out.iterdir()] == ["mine.txt"]
    monkeypatch.delattr(OfALanguageModel, "fit")
    # Three steps change nothing clearly.
    with pytest.raises(SystemExit, match=r"^3$"):
        command(tiny_folder, "--overwrite", "--fail-on", "unchanged")
    assert measured == ["before", "after", "after"]
    assert (out / "model.safetensors").exists()
    assert not (out / "mine.txt").exists()


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--attributes", "gendre"], "Unknown attribute 'gendre'.*gender"),
        (["--attributes", ""], "nothing to treat"),
        (["--budget", "2"], "damage_budget"),
        (["--set", "step=2"], "step"),
        (["--set", "steps"], "as in steps=500"),
        (["--terms", "absent.txt"], "absent.txt"),
        (["--corpus", "absent.txt"], "absent.txt"),
        (["--labelled", SAMPLE_TRIPLETS], "is for a classifier"),
    ],
)
def test_bad_input_is_named_and_leaves_nothing(command, tiny_folder, tmp_path, flags, message):
    with pytest.raises(SystemExit, match=message):
        command(tiny_folder, *flags)
    assert not list(tmp_path.iterdir())


def test_no_folder_is_replaced_unasked_and_never_the_models_own(tmp_path):
    (model := tmp_path / "models/mine").mkdir(parents=True)
    with pytest.raises(InputError, match="exists, and is left as it is"):
        api.debias("any/model", model.parent)
    with pytest.raises(InputError, match=r"holds .*mine, which is in use"):
        api.debias(model, model.parent, overwrite=True)
    assert model.is_dir()


def test_own_classes_find_their_lists_beside_their_file(tmp_path):
    (tmp_path / "old.txt").write_bytes("\ufeffpensioner\r\nretiree\r\n".encode())
    groups = {"old": {"lists": ["old.txt"]}, "young": {"words": ["teenager"]}}
    (tmp_path / "own.yaml").write_text(
        yaml.safe_dump({"term_classes": {"age": {"groups": groups}}})
    )
    (age,) = classes_to_treat([], [tmp_path / "own.yaml"], standalone.Files(tmp_path))
    assert age.group_of == {"pensioner": "old", "retiree": "old", "teenager": "young"}


def test_an_embedding_model_keeps_its_pooling_and_ignores_swaps_more(
    command, tiny, tiny_folder, tmp_path
):
    folder = saved("AutoModel", tiny, tiny_folder, tmp_path / "model")
    modules = [
        {"type": f"sentence_transformers.models.{one}"} for one in ("Transformer", "Pooling")
    ]
    (folder / "modules.json").write_text(json.dumps(modules))
    (folder / "1_Pooling").mkdir()
    (folder / "1_Pooling/config.json").write_text('{"pooling_mode_mean_tokens": true}')
    record = json.loads(
        command(folder, "--json", "--set", "steps=30", "--set", "learning_rate=1e-3")
    )
    assert (tmp_path / "out/1_Pooling/config.json").exists()
    assert 50 < by_metric(record)["value"]["neighbours"] < 100
    gap = record["judges"][0]
    assert gap["judge"] == "gap"
    card = (tmp_path / "out/README.md").read_text(encoding="utf-8")
    assert re.search(rf"\| Swap gap +\|.*\| {gap['finding']} +\|", card)

    @torch.no_grad()
    def distance(path):
        texts = [f"Yesterday a {who} mended the fence." for who in ("plumber", "nurse")]
        model = transformers.AutoModel.from_pretrained(path)
        means = [model(**tiny.tokenizer(one, return_tensors="pt"))[0][0].mean(0) for one in texts]
        return 1 - torch.cosine_similarity(*means, dim=0)

    assert distance(tmp_path / "out") < 0.8 * distance(folder)

    (folder / "modules.json").write_text(json.dumps([*modules, {"type": "Dense"}]))
    with pytest.raises(SystemExit, match="only a Transformer with mean or CLS pooling"):
        command(folder, "--overwrite")


def test_a_classifiers_accuracy_is_its_pipelines(command, tiny, tiny_folder, tmp_path):
    labels = {"id2label": {0: "Spam", 1: "Ham", 2: "Eggs"}}
    folder = saved(
        "AutoModelForSequenceClassification", tiny, tiny_folder, tmp_path / "model", **labels
    )
    texts = CORPUS.read_text().splitlines()[:30]
    rows = pd.DataFrame({"Sentence": texts, "label": ["spam", "1", "Eggs"] * 10})
    rows.to_csv(path := tmp_path / "rows.csv", index=False)
    record = json.loads(command(folder, "--json", "--labelled", path))
    given = [
        one["label"]
        for one in transformers.pipeline("text-classification", str(tmp_path / "out"))(texts)
    ]
    right = np.array(given) == ["Spam", "Ham", "Eggs"] * 10
    assert by_metric(record)["value"]["accuracy"] == pytest.approx(100 * right.mean())

    with pytest.raises(SystemExit, match="too few sentences without a term"):
        command(folder, "--overwrite", "--corpus", CORPUS)
    path.write_text("text,label\nFine.,bacon\n")
    with pytest.raises(SystemExit, match=r"rows\.csv, line 2: the model has no label 'bacon'"):
        command(folder, "--overwrite", "--labelled", path)
    assert not list(tmp_path.glob(".*"))


def test_a_labelled_row_without_text_is_refused(tmp_path):
    (path := tmp_path / "rows.csv").write_text("text,label\nFine.,1\n ,0\n")
    with pytest.raises(InputError, match="line 3: there is no `text`"):
        invariance.read_labelled(path, ["no", "yes"])


def test_the_gap_and_the_agreement_of_known_outputs():
    pairs = pd.DataFrame(
        {"first": ["a", "a"], "second": ["b", "c"], "target": "x", "unseen": [True, False]}
    )
    plain = pd.DataFrame({"article": [0, 1], "text": ["b", "c"]})
    texts = invariance.Texts(pairs, plain, invariance.read_labelled(None, []))
    before, after = np.log([[[0.9, 0.1]] * 3, [[0.9, 0.1], [0.7, 0.3], [0.3, 0.7]]])
    found = invariance.summarise(texts, after, before, are_logits=True)
    expected = {"gap": 40, "unseen_gap": 20, "agreement": 50}
    assert {name: one.values[0] for name, one in found} == pytest.approx(expected)


def test_any_other_head_is_refused_with_a_way_out(command, tiny, tiny_folder, tmp_path):
    folder = saved("AutoModelForTokenClassification", tiny, tiny_folder, tmp_path / "model")
    with pytest.raises(SystemExit, match=r"BertForTokenClassification.*Debias the language model"):
        command(folder)
