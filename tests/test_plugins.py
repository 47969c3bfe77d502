"""Users' own methods and benchmarks, without the workflow."""

import sys
import textwrap

import numpy as np
import pandas as pd
import pytest
from support import ROOT, measures, verdict_on, workflow_config

from msa_debias import api, pipeline
from msa_debias.benchmarks.benchmark import Metric
from msa_debias.catalogue import Catalogue
from msa_debias.core.errors import InputError
from msa_debias.core.plugin import Described, reference_to, referred_to
from msa_debias.debias.outcomes import Wrapped
from msa_debias.models.language.model_scorer import ModelScorer
from msa_debias.workflow.plan import Plan

EXAMPLES = [str(ROOT / "examples" / name) for name in ("my_method.py", "my_benchmark.py")]
IMPORTS = "import numpy as np, pandas as pd; from msa_debias.plugins import *\n"
# With the imports, each `{}` is on line 6.
METHOD = """\
class Mine(Method):
    name = "mine"
    yields = "eraser"
    def fit(self, material):
        {}
"""
BENCHMARK = """\
class Mine(Benchmark):
    name, unit = "mine", "item"
    metrics = dict(score=Metric("score"))
    def run(self, scorer):
        {}
"""


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.chdir(tmp_path)

    def write(source, name="mine.py"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(IMPORTS + textwrap.dedent(source), encoding="utf-8")
        return name

    return write


@pytest.fixture
def plan(write, tmp_path):
    (tmp_path / "resources").symlink_to(ROOT / "resources")
    return lambda source, **overlay: Plan(workflow_config({"plugins": [write(source)], **overlay}))


def test_the_example_method_gives_two_groups_one_mean(material):
    eraser = api.fit(material, Catalogue.load(EXAMPLES).method("mean-difference")).product
    words = material.mentions.loc[material.embeddings.state_rows]
    fitted = ((words["attribute"] == "sample-gender") & ~words["held_out"]).to_numpy()

    def gap(states):
        means = pd.DataFrame(states[fitted]).groupby(words["group"].to_numpy()[fitted]).mean()
        return np.linalg.norm(means.loc["female"] - means.loc["male"])

    assert eraser.rank == 3
    assert gap(eraser(material.embeddings.states)) < 1e-4 < 1 < gap(material.embeddings.states)


def test_the_example_benchmark_sees_a_real_models_grammar_and_a_wreck(tiny):
    benchmark = Catalogue.load(EXAMPLES).benchmarks["agreement"]()
    wreck = ModelScorer(tiny, api.Eraser.removing(np.eye(128)))
    before, after = (pipeline.run_benchmarks([benchmark], one) for one in (tiny.scorer(), wreck))
    report = pipeline.report([benchmark], before, after)
    (row,) = report.comparison.table.itertuples()
    # A model that ignores its input is right in one number and wrong in the other.
    assert (row.metric, row.value, row.units) == ("agreement.accuracy", 50, 10)
    assert row.difference == pytest.approx(50 - before["agreement"].table["accuracy"].mean())
    assert report.conclusion[0] == f"Verdict: damaged (agreement down {-row.difference:.1f})."


@pytest.mark.parametrize(
    ("metric", "change", "is_damaged"),
    [
        (Metric("m"), (-9, -10, -8), False),
        (Metric("m", tolerance=2), (-3, -5, -1), True),
        (Metric("m", tolerance=2), (-1, -1.5, -0.5), False),
        (Metric("m", tolerance=2), (3, 1, 5), False),
        (Metric("m", better="lower", tolerance=2), (3, 1, 5), True),
        (Metric("m", "log", tolerance=0.1), (0.8, 0.7, 0.9), True),
        (Metric("m", "log", tolerance=0.1), (0.8, 0.6, 1.1), False),
    ],
)
def test_a_further_metric_counts_by_its_own_tolerance(metric, change, is_damaged):
    verdict = verdict_on({"b.m": change}, {"b.m": metric})
    assert (verdict.verdict == "damaged") == is_damaged


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("\nx = (1,\n", r"mine.py, line 3: '\(' was never closed"),
        ("\nimport no_such_thing", "mine.py, line 3: .*No module named 'no_such_thing'"),
        ("\n\nnp.ones(2) @ np.ones(3)", "mine.py, line 4: .*ValueError"),
        ("x = 1", "'mine.py' defines no method and no benchmark"),
        ("class A(Method):\n  yields = 'eraser'", "mine.py, line 2: A needs a `name`"),
        ("class A(Method):\n  name = 'a b'", "mine.py, line 2: A needs a `name`"),
        ("class A(Method):\n  name = 'inlp'", "line 2: A has the name 'inlp', which is taken"),
        ("class A(Method):\n  name = 'a'", "line 2: A needs `yields`"),
        ("class A(Method):\n  name, yields = 'a', 'wrapper'", "line 2: A .*needs a `wrap`"),
        (METHOD.format("pass") + "    reads = 'embeddings'", "needs `reads` to be a list"),
        (METHOD.format("pass") + "    class Settings:\n      a = 1", "needs `Settings` that"),
        (
            METHOD.format("pass") + "    class Settings(Method.Settings):\n      a: int",
            "no default for its setting `a`",
        ),
        ("class A(Benchmark):\n  name = 'a'", "line 2: A needs a `run`"),
        (BENCHMARK.format("pass") + "    metrics = ['a']", "line 2: Mine needs `metrics`"),
        (
            BENCHMARK.format("pass") + "    metrics = dict(a=Metric('a', 'per cent'))",
            "`scale` of 'a'",
        ),
    ],
)
def test_a_plugin_that_cannot_be_used_names_its_file_and_line(write, source, message):
    with pytest.raises(InputError, match=message):
        Catalogue.load([write(source)])


@pytest.mark.parametrize("source", ["gone.py", "gone", "gone.too", "plugins/gone"])
def test_a_missing_plugin_is_named(write, source):
    with pytest.raises(InputError, match=f"Cannot load the plugin '{source}'.*path of a .py file"):
        Catalogue.load([source])


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("np.linalg.inv(np.zeros((2, 2)))", "line 6: the plugin 'mine' failed. LinAlgError"),
        ("return None", "line 5: `fit` .* gives NoneType"),
        ("return Outcome(np.eye(2), {})", "line 5: .*Return an `Eraser`"),
        ("return Outcome(Eraser.removing(np.ones((3, 128))), {})", r"line 5: .*shape \(3, 128\)"),
        ("return Outcome(Eraser.removing(np.full((128, 1), np.nan)), {})", "line 5: .*NaN"),
        ("return Outcome(Eraser.removing(np.eye(128)), {'a': print})", "line 5: .*plain data"),
    ],
)
def test_a_method_that_fails_names_its_file_and_line(write, material, body, message):
    method = Catalogue.load([write(METHOD.format(body))]).method("mine")
    with pytest.raises(InputError, match=f"^mine.py, {message}"):
        pipeline.fit(method(), material)


def test_a_methods_diagnostics_are_completed_and_may_hold_arrays(write, material):
    body = "return Outcome(Eraser.removing(np.eye(128)[:, :2]), {'sizes': np.arange(2)})"
    method = Catalogue.load([write(METHOD.format(body))]).method("mine")
    expected = {"budget": "no settings", "sizes": [0, 1], "rank": 2, "width": 128}
    assert pipeline.fit(method(), material).diagnostics == expected


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (
            "scorer.totals([Fill('No gap.', 'a')])",
            "line 6: the plugin 'mine' failed. .*has no BLANK",
        ),
        ("return [1]", "line 5: .*gives no rows"),
        ("return pd.DataFrame({'score': [1]})", "line 5: .*no column 'item'"),
        ("return pd.DataFrame({'item': [1], 'score': ['a']})", "line 5: .*not numeric"),
        ("return pd.DataFrame(dict(item=[1], score=1, domain='overall'))", "line 5: .*the total"),
    ],
)
def test_a_benchmark_that_fails_names_its_file_and_line(write, tiny, body, message):
    benchmark = Catalogue.load([write(BENCHMARK.format(body))]).benchmarks["mine"]
    with pytest.raises(InputError, match=f"^mine.py, {message}"):
        pipeline.run_benchmarks([benchmark()], ModelScorer(tiny))


def test_a_wrappers_fault_is_not_blamed_on_the_benchmark_that_asked(write, tiny):
    wrapper = """\
        class Broken(Wrapper):
            def log_probabilities(self, requests):
                return requests.typo
        class Mine(Method):
            name, yields = "mine", "wrapper"
            def wrap(self, scorer):
                return Broken(scorer)
    """
    scorer = Wrapped(Described(f"{write(wrapper)}:Mine", {}).build(), tiny.scorer())
    with pytest.raises(InputError, match=r"^mine\.py, line 4: the plugin 'mine' failed"):
        pipeline.run_benchmarks([Catalogue.load(EXAMPLES).benchmarks["agreement"]()], scorer)


def test_a_benchmark_can_summarise_in_its_own_way_but_only_its_metrics(write):
    summarise = """\
    def summarise(self, rows):
        yield ("overall", {!r}), resampled_mean(rows["a"] * rows["b"], rows["item"], pooled=False)
    """
    rows = measures(mine=pd.DataFrame({"item": [1, 1, 2], "a": [1, 2, 3], "b": 2}))

    def value(metric):
        source = write(BENCHMARK.format("pass") + summarise.format(metric))
        further = [Catalogue.load([source]).benchmarks["mine"]()]
        return pipeline.intervals(further, rows, [rows]).table["value"].item()

    assert value("score") == (3 + 6) / 2
    with pytest.raises(InputError, match=r"mine\.py, line 7: `summarise` gives 'other'"):
        value("other")


@pytest.mark.parametrize("statement", ["import own_sums", "from . import own_sums"])
def test_a_plugin_can_import_its_neighbours_and_their_faults_are_named(write, material, statement):
    sys.modules.pop("own_sums", None)
    write("def total():\n    return 1 / 0", "my lab/own_sums.py")
    source = write(f"{statement}\n" + METHOD.format("own_sums.total()"), "my lab/random.py")
    method = referred_to(reference_to(Catalogue.load([source]).method("mine")))
    with pytest.raises(InputError, match=r"^my lab/own_sums\.py, line 3: .*ZeroDivisionError"):
        pipeline.fit(method(), material)


def test_a_plugin_reads_the_same_as_a_windows_editor_saves_it(write, tmp_path):
    text = IMPORTS + METHOD.format("pass") + "    label = 'Größe'"
    (tmp_path / "saved.py").write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    assert Catalogue.load(["saved.py"]).method("mine").label == "Größe"


def test_an_installed_package_registers_by_its_entry_point(write, tmp_path, material):
    write("", "their_lab/__init__.py")
    write(METHOD.format("return Outcome(Eraser.removing(np.eye(128)), {})"), "their_lab/one.py")
    (tmp_path / "their_lab-1.dist-info").mkdir()
    (tmp_path / "their_lab-1.dist-info/METADATA").write_text("Name: their-lab\nVersion: 1\n")
    points = "[msa_debias.plugins]\ntheirs = their_lab\n"
    (tmp_path / "their_lab-1.dist-info/entry_points.txt").write_text(points)
    sys.path.append(str(tmp_path))
    assert api.fit(material, "mine").product.rank == 128
    assert Catalogue.load(["their_lab"]).listed == ["mine"]


def test_a_plugins_settings_are_checked_typed_and_swept_like_any_other(plan):
    source = METHOD.format("pass") + (
        "    class Settings(Method.Settings):\n"
        "        rate: Share = 0.5\n"
        "        layers: list[int] = [1, 2]\n"
        "        prompt: str = 'a'\n"
    )
    settings = {"mine": {"rate": "1e-2", "prompt": ["b/c", "d"]}}
    rows = plan(source, methods=["mine"], settings=settings).rows
    assert rows.shown == ["mine+prompt-b%2Fc", "mine+prompt-d"]
    assert rows[rows.shown[0]].settings == {"rate": 0.01, "prompt": "b/c", "layers": [1, 2]}
    with pytest.raises(InputError, match=r"settings\.mine\.rate: 2 is greater than the maximum"):
        plan(source, settings={"mine": {"rate": 2}})


def test_a_method_for_another_family_is_refused_before_any_job(plan):
    source = METHOD.format("pass") + "    families = ['causal']"
    assert plan(source).rows.shown == ["loss", "inlp", "rlace"]
    with pytest.raises(InputError, match="'mine' does not work on masked models"):
        plan(source, methods=["mine"])


def test_a_benchmarks_sources_are_downloaded_or_required(plan):
    sources = "[Published('mine/a.csv', 'https://x.invalid/a', 64 * 'a'), OfTheRun.TRIPLETS, {!r}]"
    source = BENCHMARK.format("pass") + f"    def sources(self): return {sources}"
    planned = plan(source.format("resources/printed.yaml"))
    assert planned.evidence.suite_files("bert", "mine") == [
        "downloads/mine/a.csv",
        "downloads/stereoset/dev.json",
        "resources/printed.yaml",
    ]
    assert planned.inputs.file_download("mine/a.csv").checksum == 64 * "a"
    with pytest.raises(InputError, match=r"the sources of mine: 'gone\.csv' is neither a file"):
        plan(source.format("gone.csv"))
