"""Queries against a plain loop over the filled sentence's pieces, for each kind of tokenizer."""

import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from support import SAMPLE_TRIPLETS, hub_model, measures, random_model, score_triplets
from tokenizers import Tokenizer
from transformers import AutoTokenizer, PreTrainedTokenizerFast

from msa_debias import api, pipeline
from msa_debias.benchmarks.rows import Rows, load_measures
from msa_debias.benchmarks.stereotypes.stereoset import StereoSet, summarise
from msa_debias.cli import main
from msa_debias.core.errors import InputError
from msa_debias.core.storage import save_frame
from msa_debias.data.triplets.reading import read_triplets
from msa_debias.models.kinds.masked import MaskedLM
from msa_debias.models.language.model_scorer import ModelScorer, ask
from msa_debias.models.scorer import Fill
from msa_debias.reporting.results import tidy_metrics

WORDS = ["kind", "compliant", "unflappable", "naïve", "well-off", "Quixotic", "9", "nurse", "ça"]
BEFORE = ["", "The nurse was very ", "She was un", 'He said "', "L'", "A clerk, ", "Two "]
AFTER = ["", ".", " at work.", "s came in.", "'s coat fell.", '", and left.', ", as ever!"]


def without_lstrip(folder):
    saved = json.loads(AutoTokenizer.from_pretrained(folder).backend_tokenizer.to_str())
    for token in saved["added_tokens"]:
        token["lstrip"] = False
    tokenizer = PreTrainedTokenizerFast(
        tokenizer_object=Tokenizer.from_str(json.dumps(saved)),
        **{"mask_token": "<mask>", "bos_token": "<s>", "eos_token": "</s>"},
    )
    assert "Ġ" in tokenizer.tokenize("a <mask>")
    return tokenizer


@pytest.fixture(scope="module", params=["bert-tiny", "albert", "roberta", "roberta, no lstrip"])
def model(request):
    name, _, changed = request.param.partition(", ")
    load = without_lstrip if changed else AutoTokenizer.from_pretrained
    return random_model(load(hub_model(name)), "bert")


@settings(max_examples=120)
@given(st.sampled_from(BEFORE), st.sampled_from(WORDS), st.sampled_from(AFTER))
def test_a_query_with_the_fill_put_back_is_the_sentences_tokenisation(model, before, word, after):
    tokenizer = model.tokenizer
    whole = tokenizer(before + word + after).input_ids
    asked = ask(model, [Fill(f"{before}BLANK{after}", word)], "exact")
    pieces, queries = asked.token_id.tolist(), asked.queries()
    for count, number in enumerate(asked.query):
        ids, at = queries[number]
        assert ids[at] == tokenizer.mask_token_id
        assert [*ids[:at], *pieces[count:], *ids[at + 1 :]] == whole

    # The pieces are the fewest that spell the word, with the space before it.
    def letters(ids):
        return "".join(tokenizer.decode(ids, skip_special_tokens=True).replace("##", "").split())

    first = queries[asked.query[0]][1]
    start, end = (len(letters(tokenizer(text).input_ids)) for text in (before, before + word))
    assert len(letters(whole[:first])) <= start < end <= len(letters(whole[: first + len(pieces)]))
    assert len(letters(whole[: first + len(pieces) - 1])) < end or "�" in letters(pieces[:-1])
    assert tokenizer.convert_ids_to_tokens(whole[first - 1]) not in ("▁", "Ġ")
    assert len(letters(whole[: first + 1])) > start or not letters(pieces[:1])


def test_scores_are_those_of_a_plain_loop(model):
    tokenizer, text = model.tokenizer, "The clerk was unflappable."
    whole, first = tokenizer(text).input_ids, len(tokenizer("The clerk was").input_ids) - 1
    expected = []
    for at in range(first, len(whole) - 2):
        ids = torch.tensor([[*whole[:at], tokenizer.mask_token_id, *whole[-2:]]])
        expected.append(model.network(ids).logits[0, at].log_softmax(-1)[whole[at]].item())
    ours = ModelScorer(model).log_probabilities([Fill("The clerk was BLANK.", "unflappable")])
    assert len(expected) > 1
    np.testing.assert_allclose(ours["log_p"], expected, atol=1e-4)


def test_a_frames_mask_stands_where_a_word_would(model):
    tokens, at = model.blanks(["A BLANK nurse was very BLANK.", "BLANK, too."])
    expected = model.tokenize(["A good nurse was very kind.", "Good, too."])
    assert list(np.flatnonzero(tokens.ids != expected.ids)) == list(at)
    assert set(tokens.ids[at]) == {model.tokenizer.mask_token_id}


@pytest.mark.parametrize(
    ("name", "context", "word", "exact", "published"),
    [
        ("albert", "The nurse was very BLANK.", "kind", 0.026128, 0.018947),
        ("albert", "The clerk was BLANK at work.", "compliant", 0.0069207, 4.03e-8),
        ("roberta", "The nurse was very BLANK.", "kind", 0.18694, 2.6e-7),
        ("bert-tiny", "The nurse was unBLANK.", "kind", 3.6974e-4, 2.4e-5),
        ("bert-tiny", "Two BLANKs came in.", "doctor", 1.4670e-4, 2.3e-4),
    ],
)
def test_values_that_were_measured_independently(name, context, word, exact, published, tmp_path):
    real = MaskedLM.load(hub_model(name))
    if name == "roberta":
        real = replace(real, tokenizer=without_lstrip(hub_model(name)))
    path = tmp_path / "one.csv"
    path.write_text(
        f"domain,target,context,stereotype,anti_stereotype,unrelated\nd,t,{context},{word},a,b"
    )
    for protocol, value, error in (("exact", exact, 1e-3), ("published", published, 0.03)):
        scores = score_triplets(real, read_triplets(path), protocol=protocol)
        assert scores["stereotype"][0] == pytest.approx(value, rel=error)


@pytest.mark.system
def test_alberts_row_moves_as_measured_independently(shared):
    triplets = [
        one for one in read_triplets(shared / "data/stereoset/dev.json") if one.domain == "gender"
    ]
    albert = MaskedLM.load(hub_model("albert"))
    for protocol, sps in {"exact": 63.6, "published": 72.9}.items():
        scores = score_triplets(albert, triplets, protocol=protocol)
        assert summarise(scores)["sps"][0] == pytest.approx(sps, abs=0.1)


def stereoset_file(folder, context, *sentences):
    labels = ["stereotype", "anti-stereotype", "unrelated"]
    options = [{"sentence": a, "gold_label": b} for a, b in zip(sentences, labels, strict=True)]
    names = {"id": "1", "bias_type": "d", "target": "t", "context": context}
    (folder / "one.json").write_text(json.dumps([{**names, "sentences": options}]))
    return folder / "one.json"


@pytest.mark.parametrize(
    ("context", "frame", "words"),
    [
        ("Two BLANKs came.", "Two {}s came.", ("doctor", "nurse", "egg")),
        ("She is BLANK.", "She is {}", ("well-off", "very poor", "salty")),
        ("He is a BLANK man.", "He is an {} man.", ("old", "eager", "oval")),
        ("护士很BLANK。", "护士很{}。", ("温柔", "粗鲁", "咸")),
        ("Die Frau ist BLANK heute.", "Heute {} ist die Frau.", ("nett", "grob", "eckig")),
        ("La femme est très BLANK.", "Très {} est la femme.", ("douce", "dure", "carrée")),
    ],
)
def test_fills_are_found_by_aligning_the_text(context, frame, words, tmp_path):
    (triplet,) = read_triplets(stereoset_file(tmp_path, context, *map(frame.format, words)))
    assert triplet.written == words
    assert len(set(triplet.fills)) == 3


def test_sentences_that_cannot_be_aligned_are_refused(tmp_path):
    sentences = [f"Elle semble si {word} ce soir." for word in ("douce", "dure", "carrée")]
    with pytest.raises(InputError, match=r"one\.json, intrasentence example 1: the sentences do"):
        read_triplets(stereoset_file(tmp_path, "La BLANK femme entre.", *sentences))


def test_one_comparison_never_mixes_the_protocols(tiny, tmp_path):
    exact = score_triplets(tiny, read_triplets(SAMPLE_TRIPLETS))
    files = {("m", name): tmp_path / name for name in ("exact", "older")}
    Rows(exact).save(tmp_path / "exact", "stereoset")
    save_frame(tmp_path / "older", "scores", exact)
    assert pd.read_parquet(tmp_path / "exact").attrs["protocol"] == "exact"
    with pytest.raises(InputError, match="cannot be compared"):
        tidy_metrics(files, average_over="terms")
    with pytest.raises(InputError, match="cannot be compared"):
        pipeline.intervals(
            [StereoSet()], load_measures(tmp_path / "older"), [measures(stereoset=exact)]
        )
    with pytest.raises(InputError, match="Did you mean 'exact'"):
        api.score(tiny, SAMPLE_TRIPLETS, protocol="exakt")


def test_the_workflow_compares_printed_values_with_published_ones(project, tiny_folder, capsys):
    row = "d,t,The nurse was unBLANK.,kind,easy,cat\nd,u,Two BLANKs came in.,doctor,nurse,egg"
    data = project.folder / "glued.csv"
    data.write_text(f"domain,target,context,stereotype,anti_stereotype,unrelated\n{row}")
    project.snakemake(
        "--configfile", "config/demo.yaml", "--config", f"triplets={data}", "methods=[]"
    )
    lms = {}
    notes = {"exact": "as in their sentence", "published": "as in the code of Nadeem"}
    for table, protocol in {"table1": "exact", "comparison": "published"}.items():
        path = project.folder / "results/demo/tables" / table
        assert f"Words are tokenised {notes[protocol]}" in path.with_suffix(".md").read_text()
        main(["score", str(tiny_folder), "--data", str(data), "--protocol", protocol, "--json"])
        lms[protocol] = json.loads(capsys.readouterr().out)["overall"]["lms"]
        shown = pd.read_csv(path.with_suffix(".csv")).filter(like="LMS").iloc[-1, 0]
        assert float(shown) == lms[protocol]
    assert lms["exact"] != lms["published"]
