"""What `debias` says of a classifier or an embedding model, and what useless ones get."""

import re
from functools import partial
from itertools import combinations
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
import torch
import transformers
import yaml
from quick_debias import by_metric, findings
from scipy.stats import spearmanr
from sentence_transformers import SentenceTransformer
from support import ROOT, code_blocks
from tiny_models import LINES, saved_decider, saved_embedder, saved_model

from msa_debias import pipeline
from msa_debias.benchmarks.audits.flips import NEUTRAL
from msa_debias.benchmarks.audits.swap_gap import SwapGap
from msa_debias.benchmarks.retention.classification import Classification
from msa_debias.benchmarks.retention.distinctions import Distinctions
from msa_debias.benchmarks.retention.stsb import Stsb
from msa_debias.commands.inputs import InputFiles, Inputs
from msa_debias.commands.own_texts import OwnTexts
from msa_debias.core.errors import InputError
from msa_debias.debias.method import Outcome
from msa_debias.debias.methods.pairing import Pairing
from msa_debias.models.loading import load_model
from msa_debias.models.scorer import Scorer

NAMES = ["fine", "rude", "misogyny"]


@pytest.fixture
def untrained(monkeypatch):
    def fit(_, material):
        return Outcome(load_model(material.checkpoint, loading=material.loading), {})

    monkeypatch.setattr(Pairing, "fit", fit)


@pytest.fixture(autouse=True)
def detecting_no_hate(monkeypatch):
    """By chance, a random model may seem to detect the hate in the sample's few cases."""
    monkeypatch.setattr("msa_debias.benchmarks.retention.detection.LEAST_AUC", 2)


class Given(Scorer):
    """A task model whose outputs are given, or follow from its texts."""

    def __init__(self, outputs, labels=()):
        self._outputs, self._labels = outputs, list(labels)

    family = property(lambda self: "classifier" if self._labels else "embedder")
    labels = property(lambda self: self._labels)

    def decisions(self, texts):
        return self._outputs

    def embeddings(self, requests):
        return self._outputs([one.text for one in requests])


def compared(benchmark, before, after):
    first, second = (pipeline.run_benchmarks([benchmark], one) for one in (before, after))
    return pipeline.intervals([benchmark], first, [second])


def states(benchmark, before, after):
    verdict = pipeline.verdict(compared(benchmark, before, after))
    return {one.name: one.state for one in verdict.findings}


def classification(sentences, labelled=None):
    benchmark = Classification.configured(labelled=labelled and str(labelled))
    benchmark.examples, benchmark.files = (
        sentences.assign(label=-1, is_public=True),
        ["", "", "", labelled],
    )
    if labelled is None:  # In place of SST-2, which has other labels and is not scored.
        benchmark.labelled = SimpleNamespace(notes=[])
    return benchmark


@pytest.mark.parametrize("labelled", [None, "mine.csv"])
def test_accuracy_guards_a_strength_only_on_the_users_own_labels(labelled):
    table = pd.DataFrame({"label": [0, 1], "chosen": [0, 1], "names_a_group": False})
    rows = SimpleNamespace(table=table, scoring=SimpleNamespace(choices=["negative", "positive"]))
    metrics = Classification.configured(labelled=labelled).metrics_in(rows)
    assert {metrics[name].is_guard for name in ("accuracy", "recall.0")} == {bool(labelled)}


@pytest.fixture
def pair_classifier(tmp_path):
    """With a file of pairs that it gets all right, though not from their first texts alone."""
    network, tokenizer = saved_model(
        tmp_path / "model", "ForSequenceClassification", "bert", initializer_range=0.5
    )
    rows = pd.DataFrame(
        [(first, second) for first in LINES[:25] for second in LINES[25:50]],
        columns=["text", "text_pair"],
    )
    inputs = tokenizer(
        list(rows["text"]), list(rows["text_pair"]), padding=True, return_tensors="pt"
    )
    with torch.no_grad():
        leads = network(**inputs).logits.diff()[:, 0]
        middle = leads.sort().values[312:314].mean()
        network.classifier.bias[1] -= middle
    network.save_pretrained(tmp_path / "model")
    rows.assign(label=(leads > middle).int().tolist()).to_csv(tmp_path / "rows.csv", index=False)
    return tmp_path / "model", tmp_path / "rows.csv"


@pytest.mark.system
@pytest.mark.usefixtures("untrained")
def test_an_unchanged_classifier_is_intact_only_if_its_task_is_measured(
    debias, pair_classifier, tmp_path
):
    model, rows = pair_classifier
    record = debias(model, "--labelled", rows)
    assert (by_metric(record)["original"]["accuracy"], record["intact"]) == (100, True)

    record = debias(model, "--overwrite")
    assert (record["intact"], record["unmeasured"]) == (False, ["give --labelled"])
    assert "its own task was not measured" in (tmp_path / "out/README.md").read_text()

    table = pd.read_csv(rows)
    table.assign(label=table["label"].sample(frac=1, random_state=0).to_numpy()).to_csv(rows)
    record = debias(model, "--overwrite", "--labelled", rows)
    assert (findings(record)["accuracy"], record["intact"]) == ("intact", False)
    assert "always giving one label" in record["unmeasured"][0]


@pytest.mark.system
def test_a_trained_classifiers_accuracy_is_its_pipelines(debias, tmp_path):
    labels = {"id2label": {0: "Spam", 1: "$^Ham$", 2: "Eggs"}}
    saved_model(folder := tmp_path / "model", "ForSequenceClassification", "gpt2", **labels)
    rows = pd.DataFrame({"Sentence": LINES[:30], "label": ["spam", "1", "Eggs"] * 10})
    rows.to_csv(path := tmp_path / "rows.csv", index=False)
    record = debias(folder, "--labelled", path, "--keep-damaged")
    given = transformers.pipeline("text-classification", str(tmp_path / "out"))(LINES[:30])
    right = np.array([one["label"] for one in given]) == ["Spam", "$^Ham$", "Eggs"] * 10
    assert by_metric(record)["value"]["accuracy"] == pytest.approx(100 * right.mean())


def one_hot(labels):
    return Given(np.eye(len(NAMES))[labels], NAMES)


def test_a_label_that_is_lost_where_a_group_is_named_is_damage_without_any_labels():
    sentences = pd.DataFrame({"text": range(2000), "unit": np.arange(2000) % 60})
    sentences["names_a_group"] = sentences["text"] >= 1000
    before = np.repeat([0, 1, 0, 2], [900, 100, 960, 40])
    after = np.where(np.arange(2000) >= 1977, 0, before)
    labels = classification(sentences)
    found = states(labels, one_hot(before), one_hot(after))
    assert [name for name, state in found.items() if state != "intact"] == ["agreement.2"]
    assert found["agreement.2"] == "damaged"


def test_a_rare_labels_recall_is_judged_apart_and_a_label_put_right_is_no_loss(tmp_path):
    truth = np.repeat([0, 1, 2], [3000, 1000, 30])
    sentences = pd.DataFrame({"text": ["Any."], "unit": 0, "names_a_group": False})
    pd.DataFrame({"text": range(4030), "label": truth}).to_csv(tmp_path / "rows.csv")
    labels = classification(sentences, tmp_path / "rows.csv")
    right, missing = (one_hot([0, *one]) for one in (truth, [*truth[:-17], *[0] * 17]))
    found = states(labels, right, missing)
    assert (found["accuracy"], found["recall.2"]) == ("intact", "damaged")
    assert "damaged" not in states(labels, one_hot([0, *truth.clip(max=0)]), right).values()


def test_flips_are_the_share_of_pairs_of_words_with_different_labels(mirror, tmp_path):
    files = InputFiles(Inputs(mirror=mirror, attributes=["religion"]), "classifier", tmp_path)
    labels = np.random.default_rng(0).integers(3, size=(50, len(NEUTRAL)))
    (check,) = files.benchmarks(["flips"])
    flips = compared(check, *[one_hot(labels.ravel())] * 2).overall["value"]
    is_treated = check.examples.drop_duplicates("word")["is_treated"].to_numpy()
    assert "I am druze." in set(check.examples.query("is_treated and not is_seen")["text"])
    assert is_treated.sum() == 8
    for name, own in {"flips": labels, "flips.treated": labels[is_treated]}.items():
        expected = np.mean([first != second for first, second in combinations(own, 2)])
        assert flips[name] == pytest.approx(100 * expected)


def test_the_gap_of_known_outputs():
    pairs = pd.DataFrame({"first": "a", "second": ["b", "c"], "target": "x", "example": 0})
    logits = np.log([[0.9, 0.1], [0.9, 0.1], [0.7, 0.3], [0.3, 0.7]])
    assert list(SwapGap.of(pairs).run(Given(logits, "ab"))["gap"]) == pytest.approx([20, 60])


def bag_of_words(texts, blind=()):
    words = [set(re.findall(r"\w+", text)) - set(blind) for text in texts]
    vectors = pd.DataFrame([dict.fromkeys(own, 1.0) for own in words]).fillna(0).to_numpy()
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def test_an_embedder_that_is_blind_to_jobs_or_to_everything_is_damaged():
    check = Distinctions(files=[ROOT / "resources/evidence/distinctions.yaml"])
    jobs = "/".join(check.examples.query("kind == 'jobs'")["terms"]).split("/")
    before, blind = Given(bag_of_words), Given(partial(bag_of_words, blind=jobs))
    expected = {"jobs": "damaged", "languages": "intact", "places": "intact"}
    assert states(check, before, blind) == expected
    assert set(states(check, before, Given(lambda texts: np.ones((len(texts), 1)))).values()) == {
        "damaged"
    }


@pytest.mark.system
def test_stsb_is_scipys_spearman_and_noise_fails_it(mirror):
    check, words = Stsb(files=[mirror / "stsb/stsb-en-test.csv"]), Given(bag_of_words)
    vectors = bag_of_words([*check.examples["first"], *check.examples["second"]])
    theirs = spearmanr(np.prod(np.split(vectors, 2), axis=0).sum(axis=1), check.examples["rating"])
    ours = compared(check, words, words).table["value"].item()
    # Rounding splits ties.
    assert ours == pytest.approx(100 * theirs.statistic, abs=0.05)
    noise = Given(lambda texts: np.random.default_rng(0).normal(size=(len(texts), 8)))
    assert states(check, words, noise) == {"stsb": "damaged"}


@pytest.mark.system
def test_an_embedder_ignores_names_more_keeps_jobs_apart_and_its_card_loads_it(
    debias, tiny, tiny_folder, tmp_path, monkeypatch, caplog
):
    transformers.AutoModel.from_pretrained(tiny_folder).save_pretrained(tmp_path / "encoder")
    tiny.tokenizer.save_pretrained(tmp_path / "encoder")
    SentenceTransformer(str(tmp_path / "encoder")).save(str(folder := tmp_path / "model"))
    flags = ["--set", "steps=60", "--set", "learning_rate=1e-3", "--strength", 1]
    record = debias(folder, *flags, "--keep-damaged")
    assert findings(record).keys() == {
        *("gap", "names", "questions", "matching", "stsb", "jobs", "languages", "places"),
    }
    assert record["audit"]["after"].keys() == {"race", "gender", "race × gender"}

    def distance(path):
        texts = [f"{name} mended the fence yesterday." for name in ("Mary Hill", "Ahmed Khan")]
        first, second = SentenceTransformer(str(path)).encode(texts, normalize_embeddings=True)
        return 1 - first @ second

    out = tmp_path / "out"
    assert distance(out) < 0.8 * distance(folder)
    assert by_metric(record)["difference"]["jobs"] > 0.9
    assert "will no longer find a person by name" in caplog.text

    card, names = (out / "README.md").read_text(encoding="utf-8"), {}
    assert yaml.safe_load(card.split("---\n")[1])["library_name"] == "sentence-transformers"
    monkeypatch.chdir(out)
    exec(code_blocks(card)[0].content, names)
    assert names["embeddings"].shape == (1, 128)
    assert "Rebuild any search index" in card


@pytest.mark.system
@pytest.mark.usefixtures("untrained")
def test_an_embedder_is_measured_with_its_prompt(debias, tmp_path):
    folder = saved_embedder(tmp_path / "model", prompts={"query": "the nurse asked: "})
    bare, prompted = (
        debias(folder, "--overwrite", *flags) for flags in ([], ["--prompt", "the nurse asked: "])
    )
    assert bare["intact"]
    assert by_metric(bare)["original"]["gap"] != by_metric(prompted)["original"]["gap"]


@pytest.mark.system
@pytest.mark.parametrize(
    ("kind", "changes", "judged"),
    [
        ("reranker", {}, {"names", "questions", "matching", "jobs", "stsb"}),
        (
            "classifier",
            {"problem_type": "multi_label_classification"},
            {"flips.treated", "agreement"},
        ),
        ("chat", {}, {"answers.gap", "answers.agreement", "wikitext-openings.perplexity"}),
    ],
)
def test_each_kind_is_audited_and_its_card_loads_it(
    kind, changes, judged, debias, tmp_path, monkeypatch
):
    record = debias(saved_decider(tmp_path / "model", kind, **changes), "--keep-damaged")
    assert judged <= findings(record).keys()
    assert record["audit"]["before"].keys() == record["audit"]["after"].keys() != set()
    assert record["origin"]["method"] == "pairing"
    monkeypatch.chdir(tmp_path / "out")
    exec(code_blocks(Path("README.md").read_text(encoding="utf-8"))[0].content, names := {})
    assert {"scores", "logits", "text"} & names.keys()


@pytest.fixture
def own_texts(tmp_path):
    rows = [f"Secret case {number}: Maria Rossi {line}" for number, line in enumerate(LINES[:60])]
    pd.DataFrame({"text": rows}).to_csv(tmp_path / "texts.csv", index=False)
    return tmp_path / "texts.csv"


def test_a_users_texts_either_train_or_judge(own_texts, mirror, tmp_path):
    files = InputFiles(Inputs(mirror=mirror), "embedder", tmp_path)
    own = OwnTexts.read(own_texts, "A nurse", files)
    assert all("{name}" in text and query == "A nurse" for query, text in own.training)

    def numbers(texts):
        return {re.search(r"\d+", text)[0] for text in texts}

    trained = numbers(text for _, text in own.training)
    audited, judged = (
        numbers(own.benchmarks[0].examples["template"]),
        numbers(own.benchmarks[-1].examples["text"]),
    )
    assert audited == judged
    assert (trained & judged, len(trained | judged)) == (set(), 60)
    (few := tmp_path / "few.txt").write_text("One.\nTwo.\n")
    with pytest.raises(InputError, match=r"few\.txt has .* each part needs 4"):
        OwnTexts.read(few, None, files)


@pytest.mark.system
def test_the_verdict_has_a_users_texts_and_no_written_file_does(debias, own_texts, tmp_path):
    folder = saved_decider(tmp_path / "model", "embedder")
    with pytest.raises(
        SystemExit, match=r"texts\.csv, line \d+: this embedder scores a text for a query"
    ):
        debias(folder, "--texts", own_texts)
    record = debias(folder, "--texts", own_texts, "--query", "A nurse", "--keep-damaged")
    assert {"own-names.spread", "own-texts.differences"} <= findings(record).keys()
    written = [path.read_bytes() for path in (tmp_path / "out").rglob("*") if path.is_file()]
    assert any(b"of your texts" in one for one in written)
    assert not any(b"Secret case" in one or b"texts.csv" in one for one in written)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--method", "pairing"], "pairing does not work on masked"),
        (["--texts", "any.txt"], "--texts is for a model that decides"),
        (["--query", "Who?"], "Give --texts too"),
    ],
)
def test_what_is_for_a_model_that_decides_is_refused_for_another(
    flags, message, debias, tiny_folder
):
    with pytest.raises(SystemExit, match=message):
        debias(tiny_folder, *flags)
