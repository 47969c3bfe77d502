import pytest
from support import ROOT, read_yaml, workflow_config

from msa_debias.core.errors import InputError
from msa_debias.workflow.plan import Plan


@pytest.fixture(autouse=True)
def in_the_project(monkeypatch):
    monkeypatch.chdir(ROOT)


def check(overlay):
    return Plan(workflow_config(overlay)).record()


@pytest.mark.parametrize("path", sorted(ROOT.glob("config/*.yaml")), ids=lambda path: path.stem)
def test_shipped_overlays_are_valid_and_named_after_their_file(path):
    assert check(read_yaml(path))["name"] == path.stem


@pytest.mark.parametrize(
    ("overlay", "message"),
    [
        ({"triplets": "{mine}.csv"}, "triplets: Snakemake cannot use the braces"),
        ({"settings": {"loss": {"alpha": [0.1, 2]}}}, "settings.loss.alpha: 2 is greater"),
        ({"settings": {"loss": {"alpha": []}}}, "settings.loss.alpha: the list is empty"),
        ({"settings": {"random": {"match": "loss"}}}, "unknown eraser 'loss'"),
        ({"evidence": {"seat": ["weat66"]}}, "unknown SEAT test 'weat66'. Did you mean 'weat6'"),
        ({"miror": "x"}, "config: unknown key 'miror'. Did you mean 'mirror'"),
        (
            {"settings": {"loss": {"alhpa": 1}}},
            "settings.loss: unknown key 'alhpa'. Did you mean 'alpha'",
        ),
        ({"settings": {"inpl": {}}}, "unknown method 'inpl'. Did you mean 'inlp'"),
        ({"models": ["DistillBERT"]}, "unknown model 'DistillBERT'.* Did you mean 'distilbert'"),
        ({"methods": ["r-lace"]}, "unknown method 'r-lace'. Did you mean 'rlace'"),
        ({"attributes": ["religon"]}, "Did you mean 'religion'"),
        ({"intersectional": {"studies": ["race_gender"]}}, "Did you mean 'race-gender'"),
        ({"intersectional": {"encodings": ["chars"]}}, "Did you mean 'characters'"),
        ({"studies": {"age-gender": {"tests": ["i6"]}}}, "unknown test 'i6'. Did you mean 'I6'"),
        ({"studies": {"age-gender": {"intersection": "age"}}}, "also one of the identities"),
        ({"methods": ["age-gender-method4"]}, "Did you mean 'age-gender-method"),
        ({"triplets": "tset"}, "Did you mean 'test'"),
        ({"settings": {"inlp": {"fit_on": "target"}}}, "fit_on: .*Did you mean 'targets'"),
        ({"settings": {"loss": {"alpha": 2}}}, "settings.loss.alpha: 2 is greater than"),
        ({"settings": {"loss": {"alpha": "0,2"}}}, "settings.loss.alpha: '0,2' is not of type"),
        ({"settings": {"loss": {"batch_size": 7}}}, "Give an even number"),
        ({"models": "bert"}, "models: 'bert' is not allowed. Give a list"),
        ({"name": "reference"}, "kept for committed runs"),
        ({"name": "../elsewhere"}, "name: '../elsewhere' is not allowed"),
        ({"mirror": "nowhere"}, "mirror: no folder nowhere"),
        ({"corpus": "nowhere.txt"}, "corpus: no file nowhere.txt"),
        ({"checkpoints": {"x": {"repository": "a/b"}}}, "checkpoints.x: .*and its `revision`"),
        ({"checkpoints": {7: {"folder": "x"}}}, "checkpoints: 7 is not allowed"),
        ({"checkpoints": {"x": {"folder": "gone"}}, "models": ["x"]}, "no checkpoint at gone"),
        (
            {"wordlists": {"race": {"targets": {"lists": ["gone"]}}}},
            "wordlists.race: 'gone' is neither",
        ),
        ({"wordlists": {"race": {"targets": {"words": [False]}}}}, 'quote words such as "no"'),
        ({"seed": True}, "seed: True is not of type 'integer'"),
        ({"sentences": 5}, "sentences: 5 is not allowed. Give keys with their values"),
        (
            {"sentences": {"max_word": 5}},
            "sentences: unknown key 'max_word'. Did you mean 'max_words'",
        ),
        ({"settings": {"loss": {"alpha": "nan"}}}, "settings.loss.alpha: nan is"),
        ({"seeds": [1, 1]}, "seeds: .* Give a list of different numbers"),
        (
            {"checkpoints": {"x": {"foldr": "."}}},
            "checkpoints.x: unknown key 'foldr'. Did you mean 'folder'",
        ),
        ({"wordlists": {"mine": {"groups": {}}}}, "wordlists.mine: 'targets' is missing"),
        (
            {"association_tests": {"T": {"word_file": "x"}}},
            "both a `word_file` and a `sentence_file`",
        ),
        ({"rows": {"mine": {"folder": "."}}}, "rows.mine: 'model' is missing"),
        ({"rows": {"mine": {"model": "bert"}}}, "rows.mine: .*or a `folder`"),
        ({"rows": {"mine": {"model": "Bert", "folder": "."}}}, "Did you mean 'bert'"),
        (
            {"rows": {"mine": {"model": "bert", "folder": "gone"}}},
            "rows.mine.folder: no checkpoint",
        ),
        ({"rows": {"inlp": {"model": "bert", "folder": "."}}}, "rows: the name 'inlp' is taken"),
        ({"benchmarks": ["fact"]}, "unknown benchmark 'fact'. Did you mean 'facts'"),
        ({"variants": {"loss": {"method": "inlp", "settings": {}}}}, "'loss' is taken"),
        (
            {"variants": {"v": {"method": "inlp", "settings": {"rnak": 1}}}},
            "variants.v.settings: unknown key",
        ),
    ],
)
def test_a_fault_is_named_with_its_cure(overlay, message):
    with pytest.raises(InputError, match=message):
        check(overlay)


def test_numbers_that_arrive_as_text_are_read_as_numbers():
    loss = {"learning_rate": "5e-5", "max_steps": "1e3", "batch_size": 8.0}
    rlace = {"sequential": "false", "rank": "null"}
    config = check({"name": 2024, "settings": {"loss": loss, "rlace": rlace}})
    settings = config["settings"]
    assert config["name"] == "2024"
    assert [repr(settings["loss"][key]) for key in loss] == ["5e-05", "1000", "8"]
    assert [settings["rlace"][key] for key in rlace] == [False, None]


def test_a_variant_inherits_what_it_does_not_change():
    config = check({"variants": {"short": {"method": "inlp", "settings": {"max_rounds": 2}}}})
    assert config["variants"]["short"]["settings"] == {
        **config["settings"]["inlp"],
        "max_rounds": 2,
    }
    assert config["settings"]["inlp"]["max_rounds"] == 35


def test_listed_settings_fan_out_into_rows():
    inlp = {"rank": [2, "4"], "sequential": [True, False]}
    variant = {"method": "loss", "label": "Mine", "settings": {"alpha": ["1e-3", 0.5]}}
    overlay = {"settings": {"inlp": inlp}, "variants": {"mine": variant}}
    config = check({**overlay, "methods": ["mine", "rlace", "inlp"]})
    assert config["methods"][:4] == [
        "mine+alpha-0.001",
        "mine+alpha-0.5",
        "rlace",
        "inlp+sequential-true+rank-2",
    ]
    last = config["variants"][config["methods"][6]]
    assert last["label"] == "INLP (sequential false, rank 4)"
    assert last["settings"] == config["settings"]["inlp"] | {"rank": 4, "sequential": False}
    assert config["variants"]["mine+alpha-0.5"]["settings"]["epochs"] == 3


def test_the_main_seed_is_one_of_the_seeds():
    assert [check({"seeds": seeds})["seed"] for seeds in ([4, 5], [4, 0], None)] == [4, 0, 0]
