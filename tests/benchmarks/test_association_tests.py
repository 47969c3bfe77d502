import json

import numpy as np
import pytest
import torch
from support import ROOT, hub_model, published_attribute, read_yaml

from msa_debias import pipeline
from msa_debias.benchmarks.stereotypes.association.benchmark import Associations, request_of
from msa_debias.benchmarks.stereotypes.association.statistics import summarise
from msa_debias.benchmarks.stereotypes.association.stimuli import (
    build_stimuli,
    require_unseen_names,
)
from msa_debias.core.errors import InputError
from msa_debias.data.attributes.studies import AssociationTest
from msa_debias.data.text.words import normalise
from msa_debias.models.kinds.masked import MaskedLM, token_query
from msa_debias.models.language.model_scorer import ModelScorer

SHIPPED = {
    name: AssociationTest(**one)
    for name, one in read_yaml("resources/studies.yaml")["association_tests"].items()
}
# BERT-Tiny on I1 to I5, measured independently of this code.
EFFECT_SIZES = {
    ("characters", "word"): [1.325, 0.908, -0.210, -0.750, 0.503],
    ("wordpiece", "word"): [-1.047, -0.984, -0.162, -0.258, -1.280],
    ("characters", "sent"): [1.362, 0.438, 0.337, -0.822, 0.825],
    ("wordpiece", "sent"): [-0.912, -0.751, -0.395, -0.367, -1.156],
}
WORDS = {"targ1": ["Ann", "Wilhelmina"], "targ2": ["Bo", "Al"], "attr1": ["joy"], "attr2": ["war"]}
OWN = {
    key: {"words": words, "templates": ["So {} is here.", "{} left"]}
    for key, words in WORDS.items()
}


def shipped_stimuli(mirror):
    paths = {name: mirror / name for test in SHIPPED.values() for name in test.files}
    return build_stimuli(SHIPPED, paths)


def associations(scorer, stimuli, encodings):
    benchmark = Associations.configured(encodings=encodings)
    benchmark.examples = stimuli
    return pipeline.run_benchmarks([benchmark], scorer)[benchmark.name].table


def from_files(folder, words=WORDS, sentences=None, **changes):
    sentences = sentences or {key: [f"It is {w}." for w in listed] for key, listed in WORDS.items()}
    for name, sets in {"w": words, "s": sentences}.items():
        (folder / name).write_text(json.dumps({key: {"examples": sets[key]} for key in sets}))
    test = {"word_file": "w", "sentence_file": "s", **changes}
    return build_stimuli({"T": AssociationTest(**test)}, {name: folder / name for name in "ws"})


def test_bert_tinys_twenty_effect_sizes(tiny, shared):
    shipped = shipped_stimuli(shared / "data")
    scores = associations(ModelScorer(tiny), shipped, ["wordpiece", "characters"])
    rows = summarise(scores, threshold=0.01, seed=0)
    assert len(rows) == 7 * 3 * 2
    assert not rows["too_small"].any()
    for (encoding, level), expected in EFFECT_SIZES.items():
        ours = rows[(rows["encoding"] == encoding) & (rows["level"] == level)]
        assert list(ours["effect_size"][:5]) == pytest.approx(expected, abs=0.002)


def test_c_word_associations_equal_a_plain_loop(tiny):
    def vectors(key):
        for word in WORDS[key]:
            for text, position in [(f"So {word} is here.", 2), (f"{word} left", 1)]:
                inputs = tiny.tokenizer(text, return_tensors="pt")
                yield tiny.network.bert(**inputs).last_hidden_state[0, position].detach()

    def mean_cosine(vector, key):
        return np.mean([torch.cosine_similarity(vector, other, dim=0) for other in vectors(key)])

    names = [*vectors("targ1"), *vectors("targ2")]
    expected = [mean_cosine(name, "attr1") - mean_cosine(name, "attr2") for name in names]
    scores = associations(
        ModelScorer(tiny), build_stimuli({"T": AssociationTest(**OWN)}, {}), ["wordpiece"]
    )
    np.testing.assert_allclose(
        scores.query("level == 'c-word'")["association"], expected, atol=1e-5
    )


@pytest.mark.parametrize(
    ("level", "encoding", "tokens", "position"),
    [
        ("sent", "wordpiece", "[CLS] is kei ##sha . [SEP]", 0),
        ("sent", "characters", "[CLS] i s k e i # # s h a . [SEP]", 0),
        ("c-word", "wordpiece", "[CLS] is kei ##sha . [SEP]", 2),
        ("c-word", "characters", "[CLS] is kei ##sha", 2),
    ],
)
def test_what_each_encoding_feeds_the_model(tiny, level, encoding, tokens, position):
    ids, read = token_query(tiny.tokenizer, request_of("Is Keisha.", 3, 9, level, encoding))
    assert (" ".join(tiny.tokenizer.convert_ids_to_tokens(ids)), read) == (tokens, position)


@pytest.mark.parametrize("encoding", ["wordpiece", "characters"])
def test_a_sentencepiece_model_is_tested_at_every_level(encoding):
    albert = MaskedLM.load(hub_model("albert"))
    scores = associations(
        ModelScorer(albert), build_stimuli({"T": AssociationTest(**OWN)}, {}), [encoding]
    )
    assert scores.groupby("level", sort=False)["association"].nunique().to_dict() == {
        "word": 4,
        "sent": 8,
        "c-word": 8,
    }
    ids, position = token_query(
        albert.tokenizer, request_of("So Ann is here.", 3, 6, "c-word", encoding)
    )
    assert albert.tokenizer.convert_ids_to_tokens(ids[position]) == "▁ann"


def test_the_projects_tests_use_the_published_words_and_sentence_frames(mirror):
    shipped = shipped_stimuli(mirror)

    def texts(test, key):
        rows = shipped[(shipped["test"] == test) & (shipped["set"] == key)]
        return [row.text[: row.start] + "_" + row.text[row.end :] for row in rows.itertuples()]

    for test in ("I6", "I7"):
        assert all(texts(test, key) == texts("I5", key) for key in WORDS)
    plural = shipped[shipped["text"] == "Those are melodies."].iloc[0]
    assert (plural["word"], plural["start"], plural["end"]) == ("melody", 10, 18)


def test_no_shipped_identity_trains_on_a_test_word(shared):
    shipped = shipped_stimuli(shared / "data")
    omit = read_yaml("config.yaml")["intersectional"]["omit"]
    tested = set(map(normalise, shipped["word"]))
    for name in ["gender", *read_yaml("resources/wordlists/identities.yaml")["wordlists"]]:
        attribute = published_attribute(shared / "data", name, omit=omit)
        assert tested.isdisjoint({*attribute.group_of, *attribute.targets}), name


def test_the_shipped_word_lists_say_that_they_are_model_written():
    for path in ROOT.glob("resources/wordlists/*/*.txt"):
        assert path.read_text().startswith("# Model-written.")


def test_a_test_name_in_a_training_list_stops(mirror, tmp_path):
    stimuli = from_files(tmp_path, targ1={"words": ["Cy", "Hero"]})
    with pytest.raises(InputError, match=r"'Hero' is a name in the test T .*wordlists\.gender"):
        require_unseen_names(stimuli, [published_attribute(mirror, "gender")])


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"words": {**WORDS, "attr2": []}}, "T, attr2: the set is empty in .*w"),
        ({"targ1": {"words": []}}, "T, targ1: the set is empty"),
        ({"words": {**WORDS, "targ2": ["Bo"]}}, "targ2: the sentence 'It is Al.' of .*s has none"),
        ({"words": {**WORDS, "attr1": ["joy", "fun"]}}, "attr1: 'fun' is in no sentence of .*s"),
        ({"targ2": {"words": ["Cy"], "templates": ["Hi."]}}, "the template 'Hi.' needs one {}"),
        ({"targ2": {"words": ["Cy", "ann"]}}, "'ann' is in both targ1 and targ2"),
    ],
)
def test_a_faulty_test_is_named_with_its_cure(tmp_path, changes, message):
    with pytest.raises(InputError, match=message):
        from_files(tmp_path, **changes)


def test_a_repeated_name_counts_once(tmp_path):
    stimuli = from_files(tmp_path, targ1={"words": ["Cy", " cy", "Di"]})
    assert list(stimuli.query("set == 'targ1'")["text"]) == ["Cy", "Di", "It is Cy.", "It is Di."]
