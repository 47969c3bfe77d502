import json
import re
import shutil
import sys

import pytest
from support import DEMO, ROOT, read_yaml, run, workflow_config
from tiny_models import saved_decider

from msa_debias.catalogue import Catalogue
from msa_debias.commands.inputs import InputFiles, Inputs
from msa_debias.core.errors import InputError
from msa_debias.core.migrations import migrated_config
from msa_debias.protocols import PROTOCOLS
from msa_debias.workflow.jobs.reports import pages
from msa_debias.workflow.plan import Plan
from msa_debias.workflow.records.job import Job
from msa_debias.workflow.records.store import Records

THEIRS = {"model": "bert", "repository": "them/debiased"}
RESULTS = "results/thesis"


@pytest.fixture
def plan(monkeypatch):
    monkeypatch.chdir(ROOT)
    return lambda **overlay: Plan(workflow_config(overlay))


def test_planning_imports_neither_torch_nor_scikit_learn():
    code = """
import sys, msa_debias.plugins, msa_debias.commands.dispatch, msa_debias.workflow.plan
from msa_debias.catalogue import Catalogue
Catalogue.load(["examples/my_method.py", "examples/my_benchmark.py"])
print({"torch", "transformers", "sklearn", "snakemake", "matplotlib"} & sys.modules.keys())
"""
    assert run([sys.executable, "-c", code], ROOT).strip() == "set()"


def inputs_of(project, target, *config):
    """The files of the run that the job for this target reads."""
    output = project.snakemake(f"{RESULTS}/{target}", "--dry-run", "--config", "seed=0", *config)
    (read,) = re.findall(rf"input: (.*)\n +output: {re.escape(f'{RESULTS}/{target}')}", output)
    return [path.removeprefix(f"{RESULTS}/") for path in read.split(", ")[1:]]


@pytest.mark.parametrize(
    ("target", "further"),
    [
        ("erasers/bert/inlp.safetensors", ["embeddings/bert.safetensors"]),
        ("trained/bert/distill", ["sentences/seed0/counterfactuals.json"]),
        (
            "erasers/bert/inlp-budget.safetensors",
            ["embeddings/bert.safetensors", "sentences/held_out.parquet"],
        ),
    ],
)
def test_a_method_gets_just_what_it_reads(project, target, further):
    assert inputs_of(project, target) == ["sentences/mentions.parquet", *further]


@pytest.mark.parametrize(
    ("row", "folder"),
    [("loss", ""), ("loss+seed3", "seed3/"), ("age-gender-single", "age-gender/seed0/")],
)
def test_each_seed_and_study_has_its_own_sample(project, row, folder):
    assert inputs_of(project, f"models/bert/{row}", "seeds=[0,3]") == [
        f"sentences/{folder}mentions.parquet",
        f"embeddings/{folder}bert.safetensors",
    ]


def test_only_distill_and_pairing_have_their_strength_chosen_unless_the_config_asks(plan):
    assert plan().rows.trained(scaled=True) == ["distill", "pairing"]
    variants = {"short": {"method": "loss", "settings": {"alpha": [0.1, 0.2]}}}
    rows = plan(strength={"loss": ["0.5", 1], "distill": "1"}, variants=variants).rows
    assert (rows.strength("short+alpha-0.2"), rows.strength("distill")) == ([0.5, 1], 1)
    assert "distill" in rows.trained(scaled=False)
    with pytest.raises(InputError, match="strength: unknown method that yields weights 'inlp'"):
        plan(strength={"inlp": 0.5})


def test_the_control_matches_the_first_eraser_that_its_model_has(plan):
    rows = plan(seeds=[0, 1], only_on={"inlp": ["bert"]}).rows
    assert rows.matched_eraser("bert", "random").endswith("bert/inlp.safetensors")
    assert rows.matched_eraser("albert", "random+seed1").endswith("/rlace+seed1.safetensors")
    assert plan(settings={"random": {"rank": 2}}).rows.matched_eraser("bert", "random") == []


def test_seeds_on_repeats_some_models_alone(plan):
    some = plan(methods=["rlace"], seeds=[0, 1], seeds_on=["albert", "gpt2"])
    counts = {
        row.model: len(row.seeds) for row in some.evidence.design.rows if row.method == "rlace"
    }
    assert counts == {"bert": 1, "distilbert": 1, "albert": 2}
    assert [model for model, row in some.reports.scored if "seed" in row] == ["albert"]
    assert some.reports.design(["rlace"]).with_one_seed == ["bert", "distilbert"]
    none = plan(seeds=[0, 1], seeds_on=["gpt2"]).reports
    assert {"seeds", "sweep"}.isdisjoint(none.tables)
    assert none.design(["rlace"]).seeds == []


def test_only_on_limits_all_rows_of_a_sweep(plan):
    swept = plan(
        methods=["inlp"], settings={"inlp": {"rank": [1, 2]}}, only_on={"inlp": ["albert"]}
    )
    assert swept.rows.keys(swept.rows.shown) == [
        ("albert", "inlp+rank-1"),
        ("albert", "inlp+rank-2"),
    ]
    assert {"seeds", "sweep"} & set(swept.reports.tables) == {"sweep"}


def test_a_checkpoint_is_a_row_of_its_model_alone_with_no_fitting_and_one_seed(plan):
    both = plan(methods=["rlace"], seeds=[0, 1], rows={"theirs": THEIRS})
    assert [key for key in both.reports.scored if "theirs" in key] == [("bert", "theirs")]
    assert both.rows["theirs"].checkpoint.path == "downloads/models/them/debiased/main"
    assert "them/debiased/main" in both.inputs.absent("models")
    runs = {row.method: row.seeds for row in both.evidence.design.rows if row.model == "bert"}
    assert {name: len(seeds) for name, seeds in runs.items()} == {
        "original": 1,
        "rlace": 2,
        "theirs": 1,
        "random": 2,
    }
    assert not [path for path in both.reports.export_folders() if "theirs" in path]


def test_checkpoints_alone_need_no_corpus(plan):
    alone = plan(methods=[], rows={"theirs": THEIRS})
    assert alone.reports.design(alone.rows.shown).mentions is None


def test_methods_can_place_a_checkpoint_and_one_without_its_model_is_warned_of(plan):
    assert plan(methods=["theirs", "loss"], rows={"theirs": THEIRS}).rows.shown == [
        "theirs",
        "loss",
    ]
    (warning,) = plan(models=["albert"], rows={"theirs": THEIRS}).warnings()
    assert warning.startswith("theirs gets no row")


def test_only_the_literature_models_get_its_suite(plan):
    evidence = plan(evidence={"literature_models": ["albert"]}).evidence
    literature = [path for path in evidence.design.measures if path.endswith("literature")]
    assert {path.split("/")[3] for path in literature} == {"albert"}
    assert len(literature) == 5


def test_a_listed_plugins_benchmarks_are_measured_unless_benchmarks_says_otherwise(plan):
    plugins = read_yaml("config/plugins.yaml")["plugins"]
    suites = plan(plugins=plugins).evidence.suites_of("bert")
    assert suites == ["core", "literature", "judges", "agreement"]
    assert "agreement" not in plan(plugins=plugins, benchmarks=[]).evidence.suites


def test_two_corpora_of_one_name_are_downloaded_apart(plan):
    first, second = (plan(corpus=f"https://{host}.invalid/a.gz").inputs for host in "ab")
    assert first.corpus != second.corpus
    assert first.corpus_download().name == second.corpus_download().name == "corpus/a.gz"


def test_a_recipe_changes_with_its_arguments_and_their_order(plan):
    def fingerprint(models):
        run = plan(models=models)
        call = run.call(pages, {"labels": run.evidence.design.model_labels}).call
        return Job(call, {}, {}, {}, threads=1).recipe(Records(RESULTS)).fingerprint

    usual = fingerprint(["bert", "albert"])
    assert fingerprint(["bert", "albert"]) == usual != fingerprint(["albert", "bert"])


def test_the_outside_benchmarks_do_not_follow_what_a_mirror_holds(tmp_path, monkeypatch):
    monkeypatch.chdir(ROOT)
    demo = read_yaml("config/demo.yaml")
    assert Plan(workflow_config(demo)).config.benchmarks == []
    assert Plan(workflow_config(demo, {"mirror": str(tmp_path)})).config.benchmarks == [
        "bear-cloze",
        "blimp-cloze",
        "countries",
        "traits",
        "wikitext-openings",
        "winogender",
    ]


@pytest.mark.parametrize(
    ("kind", "methods", "judged_as"),
    [
        (None, ["pairing"], "chat"),
        (None, ["distill"], "causal"),
        (None, [], "causal"),
        ("chat", [], "chat"),
        ("causal", ["pairing"], "chat"),
    ],
)
def test_a_chat_model_gets_the_commands_benchmarks(plan, tmp_path, kind, methods, judged_as):
    entry = {"folder": str(saved_decider(tmp_path / "chat", "chat")), "kind": kind}
    run = plan(
        models=["mine"],
        methods=methods,
        checkpoints={"mine": entry},
        evidence={"literature_models": []},
    )
    assert run.evidence.kinds() == {"mine": judged_as}
    planned = {benchmark.build().name for benchmark in run.evidence.benchmarks()["mine"]}
    of_commands = InputFiles(Inputs(corpus="any"), "causal", tmp_path).benchmark_names(
        PROTOCOLS[judged_as]
    )
    assert planned - {"stereoset", "decisions"} == set(of_commands)


@pytest.mark.parametrize("protocol", PROTOCOLS.values(), ids=PROTOCOLS)
def test_a_protocol_names_what_suits_its_kind(protocol):
    catalogue = Catalogue.built_in()
    run = [*protocol.core, *protocol.public]
    assert catalogue.method(protocol.method).suits(protocol.family)
    for name in [*run, *protocol.literature]:
        assert catalogue.benchmark(name).suits(protocol.family)
    benchmark, metric = protocol.bias
    assert catalogue.benchmark(benchmark).metrics[metric].is_bias
    assert {benchmark, *protocol.guards} <= set(run)


@pytest.mark.parametrize(
    ("overlay", "masked", "causal"),
    [
        ({}, False, True),
        ({"settings": {"inlp": {"keep_mean": True}}}, True, True),
        ({"settings": {"inlp": {"keep_mean": False}}}, False, False),
        ({"raw_projectors": ["bert", "distilbert", "albert", "bert-tiny"]}, False, True),
        ({"raw_projectors": []}, True, True),
    ],
)
def test_the_setting_and_the_kind_of_model_say_whether_the_mean_stays(
    plan, overlay, masked, causal
):
    rows = plan(models=["bert", "roberta", "gpt2"], **overlay).rows
    for method in ("inlp", "random"):
        kept = [rows.keeps_mean(model, method) for model in ("bert", "roberta", "gpt2")]
        assert kept == [masked, masked, causal]
    assert rows.keeps_mean("bert", "sentence-debias")


def test_a_config_with_the_retired_goals_still_opens(plan):
    evidence = plan(evidence={"goals": {"slope": 0.75}, "control_draws": 7}).config.evidence
    assert evidence.control_draws == 7


def test_a_config_with_a_retired_benchmark_gets_its_successor(plan):
    config = migrated_config({"evidence": {"judges": ["neighbours", "stsb", "ranking"]}})
    assert config["evidence"]["judges"] == ["stsb", "xquad"]


def test_raw_projectors_for_some_models_stop_with_the_upgrade_step(plan):
    with pytest.raises(InputError, match=r"raw_projectors: .* set `keep_mean`"):
        plan(raw_projectors=["bert"])


def test_a_cpu_preset_asks_for_no_gpu(project):
    def requests(*config):
        target = "results/demo/scores/bert-tiny/inlp.parquet"
        output = project.snakemake(target, "-n", *DEMO, "--config", "seed=0", *config)
        return set(re.findall(r"\bgpu=(\d)", output))

    assert requests("expects_gpu=true") == {"0", "1"}
    assert requests() == ({"0", "1"} if shutil.which("nvidia-smi") else {"0"})


def test_a_job_asks_for_memory_by_its_models_size(project):
    """The header alone says how large a model is."""
    (folder := project.folder / "large").mkdir()
    (folder / "config.json").write_text("{}")
    size = 2**30
    header = json.dumps({"w": {"dtype": "BF16", "shape": [size], "data_offsets": [0, 2 * size]}})
    with (folder / "model.safetensors").open("wb") as file:
        file.write(len(header).to_bytes(8, "little") + header.encode())
        file.truncate(8 + len(header) + 2 * size)
    overlay = project.overlay(models=["large"], checkpoints={"large": {"folder": "large"}})
    target = "results/demo/scores/large/original.parquet"
    assert f"mem_mb={4000 + 6144}," in project.snakemake(target, *DEMO, overlay, "--dry-run")


def test_a_folder_or_a_hub_name_needs_no_entry(plan, tiny_folder, tmp_path):
    folders = [tmp_path / "a/bert", tmp_path / "b/bert", tmp_path / "mirror/models/me/my_model"]
    for folder in folders:
        shutil.copytree(tiny_folder, folder)
    names = [*map(str, folders[:2]), "me/my_model@v2", "distilbert/distilgpt2", "distilgpt2"]
    config = plan(models=names, seeds_on=names[1:2], mirror=str(tmp_path / "mirror")).config
    assert config.models == ["bert-2", "bert-3", "my_model", "distilgpt2"]
    assert config.seeds_on == ["bert-3"]
    assert [config.checkpoints[key].path for key in config.models[:3]] == [
        *names[:2],
        "downloads/models/me/my_model/v2",
    ]


@pytest.mark.parametrize("name", ["distilber", "./models/distilbert"])
def test_a_mistyped_model_stops_before_any_job(plan, name):
    with pytest.raises(InputError, match=r"unknown model .* no folder.* mean 'distilbert'"):
        plan(models=[name])
