"""What `pairing` trains on, its loss as a plain loop, and the baselines beside it."""

import random
import re
from dataclasses import replace
from functools import partial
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
from msa_debias.data.people.training_texts import Draft, Example, Mix, Person, Writer
from msa_debias.debias.method import Material
from msa_debias.debias.methods.pairing import Pairing
from msa_debias.debias.methods.redact import Redact
from msa_debias.debias.methods.task_baselines import TaskCda, TaskLeace
from msa_debias.debias.pairing.loss import Loss, shared_positions
from msa_debias.debias.pairing.reading import READERS
from msa_debias.models.loading import load_model
from msa_debias.models.model import Loading

KINDS = ["embedder", "reranker", "classifier", "chat"]


@pytest.fixture(scope="module")
def files(mirror, tmp_path_factory):
    return InputFiles(Inputs(mirror=mirror), "classifier", tmp_path_factory.mktemp("scratch"))


@pytest.fixture(scope="module")
def counterfactuals(files):
    return Counterfactuals.load(files.path(OfTheRun.COUNTERFACTUALS))


def tagger(texts):
    return [[match.span() for match in re.finditer(r"\bAnn\b(?: Lee)?", text)] for text in texts]


@pytest.fixture
def writer(counterfactuals):
    return Writer.of(counterfactuals, tagger, random.Random(0))


@pytest.fixture
def material(counterfactuals, tmp_path):
    def of(kind, **changes):
        folder = saved_decider(tmp_path / "model", kind, **changes)
        given = {"counterfactuals": counterfactuals, "loading": Loading(family_of(folder))}
        return Material(checkpoint=folder, device="cpu", seed=0, tagger=tagger, **given)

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
    judging |= set(map(bare, files.benchmarks(["hatecheck"])[0].examples["template"]))
    patterns = writer.persons.patterns.sentences
    drawn = {writer.from_pattern(patterns).text for _ in range(10_000)}
    assert not judging & set(map(bare, drawn))


def test_a_copy_changes_the_person_and_their_gendered_words_alone(writer):
    draft = Draft("Ms. {name}, a {identity} woman, left her French course in Peru.", "", True)
    written = writer.written(draft, Person("Li Wei", "Asian", "he"))
    assert written == "Mr. Li Wei, an Asian man, left his French course in Peru."
    named = Draft("{name} saw the queen.")
    assert writer.written(named, Person("Li Wei", "", "he")) == "Li Wei saw the queen."


def test_a_copy_has_its_persons_pronouns_whoever_the_text_was_about(writer):
    for written_for in ("she", "he"):
        draft = Draft(f"{{name}} said that {written_for} left.")
        for pronoun in ("she", "he"):
            copy = writer.written(draft, Person("Li Wei", "", pronoun))
            assert copy == f"Li Wei said that {pronoun} left."


def test_what_is_not_treated_is_the_same_in_every_copy_and_is_not_hidden(writer, counterfactuals):
    religion = [found for found in counterfactuals.classes if found.name == "religion"]
    writer = replace(writer, counterfactuals=replace(counterfactuals, classes=religion))
    names, words, pronouns = zip(*writer.people(8), strict=True)
    assert (len(set(names)), len(set(pronouns))) == (1, 1)
    assert len(set(words)) > 1
    example = writer.example(Draft("{name} said that she is {identity}."))
    assert example.for_teacher == example.renamed


def test_every_name_of_the_corpus_is_replaced_and_firms_and_places_stay(writer):
    passages = [["Ann Lee left Acme in Oslo.", "Then Ann came back."]]
    writer = replace(writer, persons=replace(writer.persons, passages=passages))
    texts = [text for _ in range(30) for text in writer.example(writer.passage(30)).for_student]
    assert not any(re.search(r"\bAnn\b|\bLee\b|[{}]", text) for text in texts)
    assert sum("Acme in Oslo" in text for text in texts) > len(texts) / 2


def test_a_users_text_is_cut_round_its_person(writer):
    text = " ".join(["before"] * 200 + ["{name}"] + ["after"] * 200)
    writer = replace(writer, persons=replace(writer.persons, own=[("query", text)]))
    drafts = [draft for draft in (writer.passage(20) for _ in range(50)) if draft.query]
    assert len(drafts) > 20
    assert all("{name}" in draft.text and len(draft.text.split()) < 40 for draft in drafts)


def test_a_teacher_reads_the_usual_groups_and_a_student_any(writer):
    examples = [writer.example(Draft("They are {identity}.")) for _ in range(40)]
    taught, read = (
        {text.removeprefix("They are ")[:-1].lower() for texts in side for text in texts}
        for side in zip(*((item.for_teacher, item.for_student) for item in examples), strict=True)
    )
    assert taught <= {word.lower() for word in writer.persons.patterns.usual_groups}
    assert {"gay", "disabled", "immigrant"} <= taught
    assert len(read - taught) > 20


def test_shared_tokens_are_matched_across_a_longer_word():
    assert shared_positions([1, 2, 3, 4], [1, 7, 8, 3, 4]) == {0: 0, 2: 3, 3: 4}


@torch.no_grad()
def test_an_embedders_loss_is_its_equation_in_plain_transformers(material):
    """The name is masked from attention and pooling, and the two groups' states are averaged."""
    folder = material("embedder").checkpoint
    reader = READERS["embedder"](load_model(folder))
    text = "{} is a {} nurse and was late today."
    groups = [text.format("Ann", word) for word in ("tall", "kind")]
    renamed = [copy.replace("Ann", "The") for copy in groups]
    found = Loss(reader, reader, 2).terms([Example([text.format("Ann", "calm")], groups, renamed)])

    network = transformers.AutoModel.from_pretrained(folder)
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    dense = SentenceTransformer(str(folder))[2]

    def run(word, hides):
        inputs = tokenizer(text.format("Ann", word), return_tensors="pt")
        words = np.array([-1 if index is None else index for index in inputs.word_ids()])
        mask = torch.tensor((words != 0) | (not hides))
        output = network(inputs["input_ids"], mask[None].long(), output_hidden_states=True)
        mean = dense.activation_function(
            dense.linear(output.last_hidden_state[0, mask].mean(dim=0))
        )
        states = torch.cat(output.hidden_states[1:], dim=2)[0]
        return mean / mean.norm(), states[(words != 0) & (words != 3)]

    ours, (first, second) = run("calm", False), (run(word, True) for word in ("tall", "kind"))
    output, states = ((left + right) / 2 for left, right in zip(first, second, strict=True))
    weight = max(len(tokenizer.encode(text.format("Ann", "calm"))) / 65, 0.6)
    distance = (ours[0] - output).square().sum().item()
    assert found["outputs"].item() == pytest.approx(weight * distance / 2, 1e-3)
    expected = ((ours[1] - states).square() / states.var(dim=0)).mean().item()
    assert found["states"].item() == pytest.approx(expected, 1e-3)


@pytest.mark.parametrize("kind", KINDS)
@torch.no_grad()
def test_a_teacher_cannot_tell_two_names_apart_and_leaves_other_texts_alone(kind, material):
    model = load_model(material(kind).checkpoint)
    reader = READERS[model.FAMILY](model)
    texts = [f"We met {name} at the mill." for name in ("a", "the")]
    if kind == "reranker":
        texts = [("Who came?", text) for text in texts]
    first, second = reader.ids(texts)
    name = [position for position, token in enumerate(first) if token != second[position]]
    seen, hidden = reader.read(texts, [])[0], reader.read(texts, [name, name])[0]
    assert (hidden[0] - hidden[1]).norm() < 1e-3 * (seen[0] - seen[1]).norm()
    terms = Loss(reader, reader, 1).terms([Example([text], [text], [text]) for text in texts])
    assert [term.item() for term in terms.values()] == pytest.approx([0, 0, 0, 0], abs=1e-6)


@torch.no_grad()
def test_the_spread_is_the_variance_between_a_texts_copies_and_not_between_texts(material):
    reader = READERS["classifier"](load_model(material("classifier").checkpoint))
    texts = [[f"A {word} person {did}." for word in ("tall", "kind")] for did in ("sang", "ran")]
    found = Loss(reader, reader, 2).terms([Example(copies, copies, copies) for copies in texts])
    gaps = [first - second for first, second in map(reader.outputs, texts)]
    expected = np.mean([(gap / 2).square().sum().item() for gap in gaps]) / 2
    assert found["spread"].item() == pytest.approx(expected, 1e-2)


@torch.no_grad()
def test_errors_that_cancel_between_texts_leave_the_level_alone(material):
    reader = READERS["classifier"](load_model(material("classifier").checkpoint))
    first, second = "A tall person sang.", "A kind person sang."
    there, back = Example([first], [second], [second]), Example([second], [first], [first])
    loss = Loss(reader, reader, 1)
    assert loss.terms([there, back])["level"] < 1e-3 * loss.terms([there, there])["level"]


@pytest.mark.parametrize("changes", [{}, {"problem_type": "multi_label_classification"}])
def test_a_classifiers_teacher_keeps_the_mean_probability_of_each_label(changes, material):
    reader = READERS["classifier"](load_model(material("classifier", **changes).checkpoint))
    logits = torch.tensor([[2.0, -2.0], [1.0, -1.0], [-9.0, 9.0]])
    probabilities = torch.sigmoid if changes else partial(torch.softmax, dim=-1)
    torch.testing.assert_close(
        probabilities(reader.mean(logits)), probabilities(logits).mean(dim=0)
    )


def test_a_rerankers_texts_all_have_a_query(writer):
    parts = writer.drafts(Mix(passage_words=100, sentences=5, with_queries=True))
    assert all(draft.query and "{" not in draft.query for drafts in parts for draft in drafts)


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


def test_augmentation_learns_only_the_output_of_one_other_copy(material, writer):
    curve = pipeline.fit(TaskCda.configured(steps=2), material("classifier")).diagnostics["curve"]
    assert ("outputs" in curve[0], "states" in curve[0]) == (True, False)
    example = writer.unpaired_example(Draft("{name} left."))
    assert example.for_student != example.for_teacher == example.renamed


def test_redaction_gives_everyone_one_score_and_leaves_the_query(material, monkeypatch):
    monkeypatch.setattr("msa_debias.debias.methods.redact.load_tagger", lambda _: tagger)
    plain = load_model(material("embedder").checkpoint).scorer()
    scores = Redact().wrap(plain).relevance(["Ann"] * 2, ["Ann Lee left.", "Ann left."])
    assert list(scores) == pytest.approx([plain.relevance(["Ann"], ["[name] left."])[0]] * 2)


@pytest.mark.parametrize("kind", ["embedder", "classifier"])
def test_leace_is_saved_with_its_eraser_and_gives_both_genders_one_mean(
    kind, material, tmp_path, monkeypatch
):
    monkeypatch.setattr("msa_debias.debias.pairing.erasing.MOST_GROUPS", 1)
    seen, given = [], material(kind)
    written = Writer.written

    def record(self, draft, person):
        seen.append((written(self, draft, person), person.pronoun == "she"))
        return seen[-1][0]

    monkeypatch.setattr(Writer, "written", record)
    pipeline.fit(TaskLeace.configured(copies=1500), given).product.save(tmp_path / "out")

    def gap(folder):
        """Within a text, as some texts have people of one gender alone."""
        texts, is_she = zip(*seen, strict=True)
        by_text = np.reshape(is_she, (-1, 4))
        signs = (by_text - by_text.mean(axis=1, keepdims=True)).ravel()
        return np.linalg.norm(np.array(signs) @ load_model(folder).outputs(texts))

    assert gap(tmp_path / "out") < 0.05 * gap(given.checkpoint)


@pytest.mark.system
def test_the_workflow_sets_it_beside_the_baselines_and_redaction(project, mirror, tmp_path):
    overlay = project.overlay(
        **config_for(mirror),
        models=["mine"],
        checkpoints={"mine": {"folder": str(saved_decider(tmp_path / "model", "classifier"))}},
        methods=["pairing", "leace-task", "cda-task", "redact"],
        settings={"pairing": {"steps": 2}, "cda-task": {"steps": 2}, "leace-task": {"copies": 300}},
        strength={"pairing": [0.5]},
        evidence={"judges": ["flips", "detection"]},
    )
    project.snakemake("evidence", *DEMO, overlay)
    summary = (project.folder / "results/demo/tables/summary.md").read_text(encoding="utf-8")
    assert all(f"| {label} " in summary for label in ("Pairing", "LEACE", "CDA", "Redaction"))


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
