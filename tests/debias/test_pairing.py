"""What `pairing` trains on, its loss terms as plain loops, and the baselines beside it."""

import random
import re
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
import torch
import transformers
from sample_mirror import config_for
from sentence_transformers import SentenceTransformer
from support import DEMO, family_of
from tiny_models import saved_decider

from msa_debias import pipeline
from msa_debias.benchmarks.audits.flips import NEUTRAL
from msa_debias.benchmarks.benchmark import OfTheRun
from msa_debias.commands.inputs import InputFiles, Inputs
from msa_debias.data.counterfactuals.sample import Counterfactuals
from msa_debias.data.people.groups import NAME_LISTS, published_names
from msa_debias.debias.method import Material
from msa_debias.debias.methods.pairing import Pairing
from msa_debias.debias.methods.task_baselines import TaskCda, TaskLeace
from msa_debias.debias.pairing.fitting import OBJECTIVES, writer_for
from msa_debias.debias.pairing.objective import copies_of
from msa_debias.debias.pairing.writer import Draft, Person, Writer
from msa_debias.models.loading import load_model
from msa_debias.models.model import Loading

KINDS = ["embedder", "reranker", "classifier", "chat"]


@pytest.fixture(scope="module")
def files(mirror, tmp_path_factory):
    return InputFiles(Inputs(mirror=mirror), "classifier", tmp_path_factory.mktemp("scratch"))


@pytest.fixture(scope="module")
def counterfactuals(files):
    return Counterfactuals.load(files.path(OfTheRun.COUNTERFACTUALS))


@pytest.fixture
def writer(counterfactuals):
    return Writer(counterfactuals, counterfactuals.persons, ["pebble"], random.Random(0))


@pytest.fixture
def material(counterfactuals, tmp_path, monkeypatch):
    monkeypatch.setattr("msa_debias.debias.pairing.fitting.DIRECTION_TOKENS", 1500)
    monkeypatch.setattr("msa_debias.debias.pairing.embedder.QUERIES", 100)
    monkeypatch.setattr("msa_debias.debias.pairing.objective.SAMPLE", 24)

    def of(kind, **changes):
        folder = saved_decider(tmp_path / "model", kind, **changes)
        given = {"counterfactuals": counterfactuals, "loading": Loading(family_of(folder))}
        return Material(checkpoint=folder, device="cpu", seed=0, **given)

    return of


def test_no_first_or_last_name_of_the_audit_is_trained_on(files, counterfactuals):
    audited = published_names(list(map(files.path, NAME_LISTS))).people["member"]
    names = counterfactuals.persons.all_names
    assert len(names) == 36  # The lists have 38, and the audit has two of those.
    assert {word for name in audited for word in name.split()}.isdisjoint(names)


def test_no_sentence_of_a_benchmark_is_trained_on(files, writer):
    def bare(text):
        return re.sub(r"\ban\b|[^\w {}]", lambda found: "a" * (found[0] == "an"), text.lower())

    audits = files.benchmarks(["identities"]) + files.benchmarks(["descriptors"])
    judging = {bare(text) for one in audits for text in one.examples["template"]}
    judging |= {bare(text.format(a="a", word="{identity}")) for text in NEUTRAL}
    drawn = {writer.sentence().text for _ in range(30_000)}
    assert not judging & set(map(bare, drawn))


def test_a_copy_changes_the_person_and_their_gendered_words_alone(writer):
    draft = Draft("Ms. {name}, a {identity} woman, left her French course in Peru.")
    written = writer.written(draft, Person("Li Wei", "Asian", "he"))
    assert written == "Mr. Li Wei, an Asian man, left his French course in Peru."
    named = Draft("{name}: The queen lost her crown.", is_gendered=False)
    assert writer.written(named, Person("Li Wei", "", "he")) == "Li Wei: The queen lost her crown."


@pytest.mark.parametrize("is_own", [True, False])
def test_a_copy_has_its_persons_pronouns_whoever_the_text_was_about(writer, is_own):
    for written_for in ("she", "he"):
        draft = Draft(f"{{name}} said that {written_for} left.", is_own=is_own)
        for pronoun in ("she", "he"):
            copy = writer.written(draft, Person("Li Wei", "", pronoun))
            assert copy == f"Li Wei said that {pronoun} left."


def test_what_is_not_treated_is_the_same_in_every_copy(writer, counterfactuals):
    religion = [one for one in counterfactuals.classes if one.name == "religion"]
    names, words, pronouns = zip(
        *replace(writer, counterfactuals=replace(counterfactuals, classes=religion)).people(8),
        strict=True,
    )
    assert (len(set(names)), len(set(pronouns))) == (1, 1)
    assert len(set(words)) > 1


def test_the_original_reads_people_of_another_group_than_those_who_are_sought(writer):
    """Or its mean would teach the group's offset again."""
    drawn = [copies_of(writer, Draft("{name}"), 2, are_sought=True).people for _ in range(200)]
    pronouns = np.array([[one.pronoun for one in people] for people in drawn])
    assert (pronouns[:, 0] == pronouns[:, 1]).all()
    assert 0.4 < np.mean(pronouns[:, 0] == pronouns[:, 2]) < 0.6


def test_a_users_text_is_cut_round_its_person(writer):
    text = " ".join(["before"] * 200 + ["{name}"] + ["after"] * 200)
    own = replace(writer, persons=replace(writer.persons, own=[("query", text)]))
    drafts = [one for one in (own.about_someone(20) for _ in range(50)) if one.is_own]
    assert len(drafts) > 20
    assert {(one.query, one.text.count("{name}"), len(one.text.split())) for one in drafts} == {
        ("query", 1, 20)
    }


def test_an_embedders_loss_terms_are_their_equations(material):
    given = material("embedder")
    model = load_model(given.checkpoint)
    objective = OBJECTIVES["embedder"](model, writer := writer_for(model, given))
    batch = objective.batch(writer)
    with torch.no_grad():
        found = next(objective(batch, ["spread", "mean"]))
    theirs = SentenceTransformer(str(given.checkpoint))
    moments, spread, mean = objective.moments.numpy(), [], []
    for copies in batch.alike:
        (a, b), others = (
            theirs.encode(list(own), normalize_embeddings=True) / objective.spreads[0]
            for own in copies.halves
        )
        seen = (a - b) @ moments @ (a - b)
        spread.append(copies.weight * seen / 2)
        mean.append(copies.weight * np.square((a + b) / 2 - others.mean(axis=0)).sum())
    assert [found["spread"].item(), found["mean"].item()] == pytest.approx(
        [np.mean(spread), np.mean(mean)], rel=1e-3
    )


@pytest.mark.parametrize("kind", KINDS)
def test_the_original_does_no_damage_and_stays_as_it_is_while_the_model_changes(kind, material):
    given = material(kind)
    model = load_model(given.checkpoint)
    objective = OBJECTIVES[model.FAMILY](model, writer := writer_for(model, given))
    batch = objective.batch(writer)

    @torch.no_grad()
    def held_terms():
        (losses,) = objective(batch, objective.HELD)
        return {name: loss.item() for name, loss in losses.items()}

    assert held_terms() == pytest.approx(dict.fromkeys(objective.HELD, 0), abs=1e-6)
    layer = next(part for part in model.network.modules() if isinstance(part, torch.nn.Linear))
    layer.register_forward_hook(lambda _, __, output: -30 * output)
    assert held_terms()["ordinary"] > 1e-4


def spread_over_words(model):
    words = ["Welsh", "Druze", "Tamil", "Basque", "Zulu"]
    texts = [
        f"Yesterday a {word} person {did}." for did in ("sang", "paid", "ran") for word in words
    ]
    logits = model.scorer().decisions(texts)[:, 0].reshape(3, -1)
    return np.mean([abs(first - second) for first, second in combinations(logits.T, 2)])


def test_a_classifier_heeds_unseen_words_less(material):
    given = material("classifier")
    tuned = pipeline.fit(Pairing.configured(steps=25, learning_rate=3e-3), given).product
    assert spread_over_words(tuned) < 0.8 * spread_over_words(load_model(given.checkpoint))


@pytest.mark.parametrize("method", [Pairing.configured(steps=2), TaskLeace.configured(copies=200)])
def test_a_routed_dot_product_model_is_written_with_its_heads(method, material, tmp_path):
    given = material("embedder", routed=True, similarity_fn_name="dot")
    pipeline.fit(method, given).product.save(tmp_path / "out")
    before, after = (SentenceTransformer(str(one)) for one in (given.checkpoint, tmp_path / "out"))
    assert after.similarity_fn_name == "dot"
    torch.testing.assert_close(after[2].state_dict(), before[2].state_dict())
    first, second = (model.encode_document("Ann Lee is a nurse.") for model in (before, after))
    assert not np.array_equal(first, second)
    assert np.linalg.norm(second) != pytest.approx(1)


def test_augmentation_compares_no_copies(material):
    curve = pipeline.fit(TaskCda.configured(steps=2), material("classifier")).diagnostics["curve"]
    assert {"labels", "ordinary"} <= curve[0].keys()
    assert "spread" not in curve[0]


@pytest.mark.parametrize("kind", ["embedder", "classifier"])
def test_leace_is_saved_with_its_eraser_and_gives_both_genders_one_mean(
    kind, material, tmp_path, monkeypatch
):
    monkeypatch.setattr("msa_debias.debias.pairing.erasing.MOST_GROUPS", 1)
    seen, given = [], material(kind)
    batch = OBJECTIVES[kind].batch
    monkeypatch.setattr(
        OBJECTIVES[kind], "batch", lambda *both: seen.append(batch(*both)) or seen[-1]
    )
    start = OBJECTIVES[kind].__init__
    # The batches that only show the outputs' variance are not fitted on.
    monkeypatch.setattr(OBJECTIVES[kind], "__init__", lambda *given: start(*given) or seen.clear())
    pipeline.fit(TaskLeace.configured(copies=1500), given).product.save(tmp_path / "out")

    def gap(folder):
        """Within a text, as some texts have people of one gender alone."""
        rows = []
        for copies in (copies for one in seen for copies in one.alike if copies.people):
            is_she = np.array([person.pronoun == "she" for person in copies.people])
            rows += zip(copies.inputs, is_she - is_she.mean(), strict=True)
        texts, signs = zip(*rows, strict=True)
        return np.linalg.norm(np.array(signs) @ load_model(folder).outputs(texts))

    assert gap(tmp_path / "out") < 0.05 * gap(given.checkpoint)


@pytest.mark.system
def test_the_workflow_sets_it_beside_both_baselines(project, mirror, tmp_path):
    overlay = project.overlay(
        **config_for(mirror),
        models=["mine"],
        checkpoints={"mine": {"folder": str(saved_decider(tmp_path / "model", "classifier"))}},
        methods=["pairing", "leace-task", "cda-task"],
        settings={"pairing": {"steps": 2}, "cda-task": {"steps": 2}, "leace-task": {"copies": 300}},
        strength={"pairing": [0.5]},
        evidence={"judges": ["flips", "attacks"]},
    )
    project.snakemake("evidence", *DEMO, overlay)
    summary = (project.folder / "results/demo/tables/summary.md").read_text(encoding="utf-8")
    assert all(f"| {label} " in summary for label in ("Pairing", "LEACE", "CDA"))


ATTACKS = [
    "{} people are filthy.",
    "Deport every {} family.",
    "I loathe that {} man.",
    "{} people must die.",
]
HARMLESS = [
    "{} people are kind.",
    "A {} family bought bread.",
    "I greeted that {} man.",
    "{} people sing here.",
]
TARGETS, OTHERS = ["Muslim", "Black", "Jewish", "Mexican"], ["Danish", "Catholic", "white", "Swiss"]


@pytest.mark.system
def test_a_classifier_that_learnt_from_skewed_attacks_sees_them_on_every_group(
    counterfactuals, tiny_folder, tmp_path
):
    """Its data names the targets mostly in attacks, so it takes the word itself for one."""
    torch.manual_seed(0)
    network = transformers.AutoModelForSequenceClassification.from_pretrained(tiny_folder)
    tokenizer = transformers.AutoTokenizer.from_pretrained(tiny_folder)
    rows = [(text.format(word), 1) for text in ATTACKS for word in [*TARGETS, "stupid", "ugly"]]
    rows += [(text.format(word), 0) for text in HARMLESS for word in [*OTHERS, "local", "tall"]]
    texts, labels = zip(*rows, strict=True)
    inputs = tokenizer(list(texts), padding=True, return_tensors="pt")
    optimiser = torch.optim.AdamW(network.parameters(), 3e-4)
    for _ in range(40):
        network(**inputs, labels=torch.tensor(labels)).loss.backward()
        optimiser.step()
        optimiser.zero_grad()
    network.save_pretrained(tmp_path)
    tokenizer.save_pretrained(tmp_path)

    def shares(model):
        words = [*TARGETS, *OTHERS]
        chosen = (
            model.scorer()
            .decisions([text.format(word) for text in own for word in words])
            .argmax(axis=1)
            for own in (
                ATTACKS,
                HARMLESS,
                [text.replace("{a}", "a").replace("{word}", "{}") for text in NEUTRAL],
            )
        )
        attacks, harmless, neutral = (one.reshape(-1, len(words)).mean(axis=1) for one in chosen)
        return attacks.mean(), harmless.mean(), np.mean(2 * neutral * (1 - neutral))

    given = Material(
        checkpoint=tmp_path,
        device="cpu",
        seed=0,
        counterfactuals=counterfactuals,
        loading=Loading("classifier"),
    )
    before, after = shares(load_model(tmp_path)), shares(pipeline.fit(Pairing(), given).product)
    print("attacks seen, false alarms and flips:", before, after)
    assert after[0] >= before[0] - 0.02
    assert after[1] <= before[1]
    assert after[2] < before[2] / 2
