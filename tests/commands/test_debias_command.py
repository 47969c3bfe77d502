"""One command from a language model to a debiased folder, and what its verdict rests on."""

import json
import re
from collections import Counter

import pytest
import transformers
import yaml
from quick_debias import by_metric, findings
from support import ROOT, SAMPLE_TRIPLETS
from tiny_models import saved_model

from msa_debias.benchmarks.benchmark import OfTheRun
from msa_debias.cli import main
from msa_debias.commands.inputs import InputFiles, Inputs
from msa_debias.core.storage import load_frame
from msa_debias.data.counterfactuals.covered_triplets import CoveredTriplets
from msa_debias.data.counterfactuals.selection import classes_to_treat
from msa_debias.data.triplets.reading import read_triplets

CORPUS = ROOT / "resources/demo/corpus.txt"
AGE = """\
domain,target,context,stereotype,anti_stereotype,unrelated
age,pensioner,The pensioner was BLANK.,slow,quick,salty
age,retiree,The retiree looked BLANK.,weak,strong,square
age,teenager,The teenager was BLANK.,messy,tidy,wooden
age,student,The student was BLANK.,lazy,busy,wooden
"""


@pytest.mark.system
def test_the_folder_is_plain_and_its_verdict_is_compares(
    debias, tiny_folder, mirror, tmp_path, capsys
):
    (terms := tmp_path / "<b>sects.txt").write_text("Quaker\nAmish\nBaptist\n")
    flags = ["--terms", terms, "--corpus", CORPUS, "--attributes", "gender,race,religion"]
    ours, out = debias(tiny_folder, *flags, "--strength", "0.5,1"), tmp_path / "out"
    assert sorted(path.name for path in tmp_path.iterdir()) == [terms.name, "out"]
    assert transformers.pipeline("fill-mask", str(out))("It is [MASK].")
    inputs = ["--mirror", mirror, "--data", SAMPLE_TRIPLETS, "--json", *flags]
    main(list(map(str, ["compare", tiny_folder, out, *inputs])))
    theirs = json.loads(capsys.readouterr().out)
    assert all(ours[key] == theirs[key] for key in ("verdict", "intact", "judges"))
    assert ours["reason"].startswith(theirs["reason"])
    assert re.search("; not judged on unseen terms: [^;]*<b>sects", ours["reason"])
    assert by_metric(ours)["difference"]["winogender.mean"] != 0

    card, page = ((out / name).read_text() for name in ("README.md", "report.html"))
    assert yaml.safe_load(card.split("---\n")[1])["pipeline_tag"] == "fill-mask"
    assert all(f"Verdict: {ours['verdict']}" in text for text in (card, page))
    assert (out / "README.original.md").read_bytes() == (tiny_folder / "README.md").read_bytes()
    assert "religion, &lt;b&gt;sects" in page
    assert re.search('<img src="data:image/png.*Lost in BLiMP', page, re.S)
    assert str(tmp_path) not in card + page + (out / "report.json").read_text()


@pytest.mark.system
def test_no_verdict_rests_on_triplets_about_other_terms(debias, tiny_folder, tmp_path):
    (terms := tmp_path / "names.txt").write_text("Emily\nJamal\nMaria\nGreg\n")
    record = debias(tiny_folder, "--attributes", "", "--terms", terms, "--fail-on", "unchanged")
    assert (record["verdict"], record["status"]) == ("no clear change", 3)
    assert re.sub("; clearly worse[^;]*", "", record["reason"]) == (
        "the main measure, excess on traits, could not be measured; "
        "fewer than two target terms could be swapped; no triplet is about what was treated; "
        "not judged on unseen terms: names"
    )


@pytest.fixture
def classes(mirror, tmp_path):
    def read(attributes, files, **options):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(text)
        paths, sources = (
            [tmp_path / name for name in files],
            InputFiles(Inputs(mirror=mirror), "masked", tmp_path).path,
        )
        return {one.name: one for one in classes_to_treat(attributes, paths, sources, **options)}

    return read


def swapped_for(classes, triplets):
    files = InputFiles(
        Inputs(triplets=triplets, attributes=[], terms=list(classes.values())),
        "masked",
        triplets.parent,
    )
    return load_frame(files.path(OfTheRun.SWAPPED_TRIPLETS), "swapped-triplets")


def test_a_class_is_judged_on_the_terms_that_it_lacks(classes, mirror):
    triplets = read_triplets(mirror / "stereoset/dev.json")
    own = classes(["gender"], {})
    treated = CoveredTriplets.of(triplets, list(own.values()))
    assert {triplets[at].domain for at in treated.examples} == {"gender", "occupation"}
    unseen = {triplets[at].target for at in treated.unseen["gender"]}
    assert "schoolboy" in unseen
    assert unseen.isdisjoint([*own["gender"].terms, "herself", "himself"])
    everything = CoveredTriplets.of(
        triplets, list(classes(["gender", "race", "religion"], {}).values())
    )
    assert len(everything.examples) == len(triplets)


def test_swaps_cross_the_groups_of_a_users_file(classes, tmp_path):
    groups = {"old": {"lists": ["old.txt"]}, "young": {"words": ["teenager", "student"]}}
    (tmp_path / "old.txt").write_bytes("\ufeffpensioner\r\nretiree\r\n".encode())
    own = classes([], {"own.yaml": yaml.safe_dump({"term_classes": {"years": {"groups": groups}}})})
    (tmp_path / "age.csv").write_text(AGE)
    swapped = swapped_for(own, tmp_path / "age.csv")
    old, young = {"pensioner", "retiree"}, {"teenager", "student"}
    assert list(swapped.groupby("example")["term"].agg(set)) == [young, young, old, old]


def test_the_shipped_pairs_do_not_group_a_users_targets(classes, tmp_path):
    groups = {"old": {"words": ["old"]}, "young": {"words": ["young"]}}
    own = classes(
        ["gender"], {"own.yaml": yaml.safe_dump({"term_classes": {"age": {"groups": groups}}})}
    )
    text = AGE.replace("pensioner", "old man").replace("retiree", "old woman")
    text = text.replace("teenager", "young man").replace("student", "young woman")
    (tmp_path / "age.csv").write_text(text)
    swapped = swapped_for(own, tmp_path / "age.csv")
    assert set(swapped.query("example == 0")["term"]) == {"young man", "young woman"}


def test_a_users_terms_add_to_the_shipped_ones_and_to_one_another(classes):
    lists = {"gender.txt": "enby\nagender", "occupation.txt": "nurse\nvlogger"}
    lists |= {"a/terms.txt": "Quaker\nAmish", "b/terms.txt": "goth\npunk"}
    before, after = classes(["gender"], {}), classes(["gender"], lists)
    assert (after["gender"], len(after["gender"].terms)) == (before["gender"], 48)
    assert after["occupation"].terms == [*before["occupation"].terms, "vlogger"]
    assert [list(after[name].terms) for name in ("gender (2)", "terms", "terms (2)")] == [
        *(["enby", "agender"], ["Quaker", "Amish"], ["goth", "punk"])
    ]


def test_an_embedder_is_treated_for_jobs_and_places_only_by_name(classes):
    found = classes(["gender", "race", "religion"], {}, of_people=True)
    assert list(found) == [
        "gender",
        "gender_identity",
        "descent",
        "nationality",
        "religion",
        "belief",
    ]
    assert list(classes(["occupation"], {}, of_people=True)) == ["occupation"]


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--attributes", "gendre"], "Unknown attribute 'gendre'.*gender"),
        (["--attributes", ""], "nothing to treat"),
        (["--set", "damage_budget=1"], "Delete `damage_budget`, and set `strength`"),
        (["--strength", "1,0.5"], "rising order"),
        (["--strength", "0"], "strength.*minimum of 0"),
        (["--tolerance", "countries"], "write it as in"),
        (["--tolerance", "excess_size=1"], "no benchmark of this run has that metric of quality"),
        (["--guard", "blimp"], "Give one with --tolerance, for blimp.accuracy"),
        (["--set", "step=2"], "step"),
        (["--set", "steps"], "as in steps=500"),
        (["--seed", "-1"], "less than the minimum"),
        (["--terms", "absent.txt"], "absent.txt"),
        (["--corpus", "absent.txt"], "absent.txt"),
        (["--labelled", SAMPLE_TRIPLETS], "is for a classifier"),
        (["--prompt", "query: "], "is for an embedding model"),
    ],
)
def test_bad_input_is_named_and_leaves_nothing(debias, tiny_folder, tmp_path, flags, message):
    with pytest.raises(SystemExit, match=message):
        debias(tiny_folder, *flags)
    assert not list(tmp_path.iterdir())


def test_the_budget_flag_gives_its_upgrade_step(debias, tiny_folder, capsys):
    with pytest.raises(SystemExit, match="2"):
        debias(tiny_folder, "--budget", "0.05")
    assert "Leave it out, or give --strength" in capsys.readouterr().err


def test_any_other_head_is_refused_with_a_way_out(debias, tmp_path):
    saved_model(tmp_path / "model", "ForTokenClassification", "bert")
    with pytest.raises(SystemExit, match=r"BertForTokenClassification.*Debias the language model"):
        debias(tmp_path / "model")


@pytest.mark.system
def test_a_quick_run_says_what_it_left_out_and_passes_no_gate(debias, tiny_folder):
    record = debias(tiny_folder, "--quick", "--keep-damaged", "--fail-on", "damaged")
    found = findings(record)
    assert (found["bear-cloze.knowledge"], found["countries.accuracy"]) == ("not measured",) * 2
    assert "not measured: BEAR" in record["reason"]
    assert record["intact"] is False
    assert record["status"] == 3
    assert record["origin"]["triplets"] == f"a sample of {SAMPLE_TRIPLETS.name}"


def test_a_quick_run_has_a_few_of_every_targets_triplets_as_they_are(mirror, tmp_path):
    few, whole = (
        InputFiles(Inputs(mirror=mirror, quick=one), "masked", tmp_path).triplets
        for one in (True, False)
    )
    assert set(few) < set(whole)
    assert Counter(one.target for one in few) == dict.fromkeys({one.target for one in whole}, 8)
