import html
import json
import os
import shutil
from concurrent.futures import ThreadPoolExecutor

import pandas as pd
import pytest
from markdown_it import MarkdownIt
from sample_mirror import WORD_LISTS, checksums, corpus_of, words
from support import (
    DEMO,
    DEMO_TABLES,
    DOMAINS,
    ROOT,
    SAMPLE_TRIPLETS,
    assert_original_row,
    compile_latex,
    read_yaml,
    tables_of,
)

from msa_debias.benchmarks.stereotypes.stereoset import summarise
from msa_debias.cli import main
from msa_debias.core.files import sha256
from msa_debias.core.storage import load_frame
from msa_debias.core.version import code_version

MODULE = """
from msa_debias.core.project import shipped

configfile: "config.yaml"

module debiasing:
    snakefile: str(shipped("workflow/Snakefile"))
    config: config["debiasing"]

use rule * from debiasing as debiasing_*

rule copy:
    default_target: True
    input: "results/demo/tables/table1.csv"
    output: "thesis.csv"
    shell: "cp {input} {output}"
"""


@pytest.fixture
def results(demo):
    return demo.folder / "results/demo"


def test_the_demo_writes_every_table_and_calls_it_sample_data(results):
    files = sorted((results / "tables").iterdir())
    kinds = ("md", "tex", "tabular.tex", "csv")
    expected = {f"{name}.{kind}" for name in [*DEMO_TABLES, "wordlists"] for kind in kinds}
    assert {file.name for file in files} == {*expected, "metrics.csv"}
    assert all("Sample data" in file.read_text() for file in files)
    metrics = pd.read_csv(results / "tables/metrics.csv")
    assert list(metrics.columns[:7]) == ["model", "method", "domain", "lms", "sts", "sps", "icat"]
    assert list(metrics["method"].unique()) == ["original", "loss", "inlp", "rlace"]
    assert list(metrics["domain"]) == DOMAINS * 4


def test_the_demos_latex_compiles(results, tmp_path):
    tables = [(results / f"tables/{name}.tex").read_text() for name in DEMO_TABLES]
    assert compile_latex(tables, tmp_path).count("Sample data") == len(DEMO_TABLES)


def test_each_row_is_the_score_of_what_its_method_stored(results, tiny_folder, capsys):
    metrics = pd.read_csv(results / "tables/metrics.csv").set_index(["method", "domain"])
    arguments = {
        "original": [tiny_folder],
        "loss": [results / "models/bert-tiny/loss"],
        "inlp": [tiny_folder, "--eraser", results / "erasers/bert-tiny/inlp.safetensors"],
        "rlace": [tiny_folder, "--eraser", results / "erasers/bert-tiny/rlace.safetensors"],
    }
    for method, model in arguments.items():
        main(["score", *map(str, model), "--data", str(SAMPLE_TRIPLETS), "--json", "--cpu"])
        for domain, values in json.loads(capsys.readouterr().out).items():
            assert values == pytest.approx(metrics.loc[(method, domain), list(values)].to_dict())
    scores = [pd.read_parquet(results / f"scores/bert-tiny/{name}.parquet") for name in arguments]
    assert len({frame["stereotype"].sum() for frame in scores}) == 4


def test_provenance_holds_the_config_inputs_revisions_and_versions(demo, results):
    record = json.loads((results / "provenance.json").read_text())
    tiny = read_yaml("config.yaml")["checkpoints"]["bert-tiny"]
    assert record["config"]["settings"]["loss"].items() >= {"alpha": 0.2, "max_steps": 30}.items()
    assert record["models"] == {"bert-tiny": tiny}
    assert tiny["sha256"] in record["inputs"].values()
    for name in ("corpus.txt", "triplets.json", "wordlists/traits.txt"):
        path = f"resources/demo/{name}"
        assert record["inputs"][path] == sha256(demo.folder / path)
    assert record["packages"]["msa-debias"] == code_version()
    assert record["packages"]["torch"].startswith("2.13.0")


@pytest.mark.system
def test_fresh_runs_side_by_side_give_the_same_bytes_whatever_the_hash_seed(demo, project):
    (project.folder / "downloads").symlink_to(demo.folder / "downloads")

    def finish(hash_seed):
        name = f"run{hash_seed}"
        project.snakemake(*DEMO, "--config", f"name={name}", hash_seed=hash_seed)
        return tables_of(project.folder, name)

    with ThreadPoolExecutor() as pool:
        first, second = pool.map(finish, "12")
    assert first == second == tables_of(demo.folder)
    for name in ("models/bert-tiny/loss/model.safetensors", "scores/bert-tiny/inlp.parquet"):
        assert sha256(project.folder / "results/run2" / name) == sha256(
            demo.folder / "results/demo" / name
        )


def test_users_text_stays_text_in_every_format(project, tmp_path):
    odd = "a_b & 5% | {c} $(d)"
    (project.folder / "a_b & $(c).csv").write_text(
        f"domain;target;context;stereotype;anti_stereotype;unrelated\n{odd};x;It is BLANK.;a;b;c\n"
    )
    gender = read_yaml("config/demo.yaml")["wordlists"]["sample-gender"]
    overlay = project.overlay(
        note=odd,
        triplets="a_b & $(c).csv",
        attributes=[odd],
        wordlists={odd: gender},
        checkpoints={"bert-tiny": {"label": odd}},
        methods=["mine"],
        variants={"mine": {"method": "rlace", "label": odd, "settings": {}}},
    )
    project.snakemake(*DEMO, overlay)
    tables = project.folder / "results/demo/tables"
    assert list(pd.read_csv(tables / "erasers.csv").iloc[0, :3]) == [odd] * 3
    page = html.unescape(MarkdownIt().enable("table").render((tables / "erasers.md").read_text()))
    assert page.count(f">{odd}</td>") == 3
    sources = [(tables / f"{name}.tex").read_text() for name in ("table1", "table2", "settings")]
    assert compile_latex(sources, tmp_path).count("& 5% | {c} $(d)") >= 12


@pytest.mark.parametrize("form", ["\ufeff{}", "\n\n{}\n \n", "---\n{}...\n"])
def test_a_config_reads_the_same_however_it_was_saved(demo, form):
    text = (demo.folder / "config/demo.yaml").read_text()
    (demo.folder / "saved.yaml").write_bytes(form.format(text).replace("\n", " \r\n").encode())
    assert demo.planned("--configfile", "saved.yaml", DEMO[-1]) == set()


@pytest.mark.parametrize("name", ["007", "2024_01"])
@pytest.mark.system
def test_a_name_that_would_be_read_as_another_number_must_be_quoted(project, name):
    def dry_run(*arguments, **options):
        return project.snakemake("-n", *DEMO, *arguments, **options)

    for value in (name, f"'{name}'"):
        output = dry_run("--config", f"name={value}", succeeds=False)
        assert f'Quote it: name: "{name}" in an overlay' in output
    (project.folder / "quoted.yaml").write_text(f'name: "{name}"')
    assert f"results/{name}/" in dry_run("quoted.yaml", "--config", "seed=1_0")
    (project.folder / "mine.yaml").write_text(f"seed: 1_0\nname: {name}")
    assert "mine.yaml, line 2" in dry_run("mine.yaml", succeeds=False)


def test_a_repeated_key_is_not_dropped_silently(project):
    (project.folder / "mine.yaml").write_text(
        "settings:\n  loss: {alpha: 1}\n  loss: {epochs: 1}\n"
    )
    output = project.snakemake(*DEMO, "mine.yaml", succeeds=False)
    assert "mine.yaml, line 3: 'loss' is also on line 2" in output


def run_the_full_command(project, serve, mirror, corpus):
    """Run the default config, with downloads from local servers. Return the overlay."""
    server, of_corpus = serve(mirror), serve(corpus.parent)
    pins = checksums(mirror)
    overlay = project.overlay(
        models=["bert-tiny"],
        threads=1,
        corpus=f"{of_corpus.url}/{corpus.name}",
        sources={
            name: {"url": f"{server.url}/{name}", "sha256": pins[name]}
            for name in read_yaml("resources/sources.yaml")["sources"].keys() & pins
        },
        sentences={"max_per_word": 40, "max_per_group": 100, "max_words": 24},
        settings={"loss": {"max_steps": 5}, "inlp": {"max_rounds": 3}},
    )
    output = project.snakemake("--cores", "8", "--resources", "gpu=1", "--configfile", overlay)
    assert output.index("config/cpu.yaml") < output.index("Building DAG")
    requests = [*server.requests, *of_corpus.requests]
    assert len(requests) == len(set(requests)) == 13
    return overlay


@pytest.mark.system
def test_the_full_command_gives_the_published_datas_numbers(project, shared, news, serve):
    run_the_full_command(project, serve, shared / "data", news)
    results = project.folder / "results/thesis"
    published = load_frame(results / "published_scores/bert-tiny/original.parquet", "scores")
    assert_original_row(summarise(published), "bert-tiny")
    table = "".join((results / f"tables/{name}.md").read_text() for name in ("table1", "settings"))
    assert all(fact in table for fact in ("278,974", "StereoSet dev (2,106"))


@pytest.mark.system
def test_the_full_command_downloads_and_builds_everything(project, mirror, serve, tmp_path):
    terms = sorted(set(words(" ".join(WORD_LISTS.values()))))
    (corpus := tmp_path / "news.txt").write_text(corpus_of(terms))
    overlay = run_the_full_command(project, serve, mirror, corpus)

    results = project.folder / "results/thesis"
    assert len(pd.read_csv(results / "tables/metrics.csv")) == 4 * 5
    table = "".join((results / f"tables/{name}.md").read_text() for name in ("table1", "settings"))
    for fact in (corpus.name, "StereoSet dev (90", "5 steps of 16 + 16"):
        assert fact in table
    coverage = pd.read_csv(results / "sentences/coverage.csv").set_index(["attribute", "word"])
    assert "attribute role wins" in coverage["note"]["gender", "waiter"]

    # A download that changes afterwards is caught by the next job that reads it.
    (project.folder / "downloads/wordlists/dev2020/ethnicities.txt").write_text("Martian\n")
    output = project.snakemake("--cores", "2", "--configfile", overlay, succeeds=False)
    assert "Checksum mismatch for downloads/wordlists/dev2020/ethnicities.txt" in output


def test_a_bad_config_stops_before_any_job(project):
    output = project.snakemake(*DEMO, "--config", "methods=[loss,r-lace]", succeeds=False)
    assert "unknown method 'r-lace'. Did you mean 'rlace'?" in output
    assert "Traceback" not in output
    assert not (project.folder / "results").exists()


def test_null_on_the_command_line_unsets_a_key(demo, tmp_path):
    overlay = demo.overlay(mirror=str(tmp_path), settings={"random": {"match": "rlace"}})
    unset = ["mirror=null", "settings={random: {match: null}}"]
    assert demo.planned(*DEMO, overlay, "--config", *unset) == set()


def test_a_mirror_that_lacks_a_needed_file_stops_before_any_job(project, tmp_path):
    overlay = project.overlay(mirror=str(tmp_path), corpus="news-commentary-v11", triplets="dev")
    output = project.snakemake("table1", *DEMO, overlay, succeeds=False)
    assert "has no corpus/news-commentary-v11.tgz, stereoset/dev.json. Copy" in output
    assert not (project.folder / "downloads").exists()


def test_the_catalogs_snakefile_plans_what_the_root_one_does(project):
    assert project.planned("-s", ROOT / "workflow/Snakefile", *DEMO) == project.planned(*DEMO)


def test_another_workflow_can_use_this_one_as_a_module(demo, project):
    shutil.rmtree(project.folder)
    project.folder.mkdir()
    (project.folder / "downloads").symlink_to(demo.folder / "downloads")
    (project.folder / "config.yaml").write_text(
        json.dumps({"theirs": 1, "debiasing": read_yaml("config/demo.yaml") | {"methods": []}})
    )
    (project.folder / "Snakefile").write_text(MODULE)
    project.snakemake("--cores", "2")
    copy, table = project.folder / "thesis.csv", "results/demo/tables/table1.csv"
    assert copy.read_text() == (project.folder / table).read_text()
    assert "BERT-Tiny,Original" in copy.read_text()
    assert project.planned() == set()
    # Its own rules still go by dates.
    os.utime(copy, (1, 1))
    shutil.rmtree(project.folder / ".snakemake")
    assert project.planned() == {"copy"}


def test_a_failed_download_names_the_file_and_the_mirror(project, serve, tmp_path):
    overlay = project.overlay(corpus=f"{serve(tmp_path).url}/news.gz")
    output = project.snakemake("sentences", *DEMO, overlay, succeeds=False)
    assert "set `mirror` to a folder that holds corpus/news.gz" in output
    assert "Traceback" not in output
    assert not list(project.folder.glob("downloads/**/*.gz"))


def test_a_local_model_can_be_scored_alone_and_never_without_its_head(project, tiny):
    tiny.save(project.folder / "my model")
    mine = {"label": "A_B & 5% | C", "folder": "my model"}
    overlay = project.overlay(models=["mine"], methods=[], checkpoints={"mine": mine})
    project.snakemake("table1", *DEMO, overlay)
    table = pd.read_csv(project.folder / "results/demo/tables/table1.csv")
    assert table.iloc[3:, :2].to_numpy().tolist() == [["A_B & 5% | C", "Original"]]

    tiny.network.base_model.save_pretrained(project.folder / "encoder")
    shutil.copy(project.folder / "encoder/model.safetensors", project.folder / "my model")
    output = project.snakemake("table1", *DEMO, overlay, succeeds=False)
    assert "my model lacks a masked-LM head" in output


def test_a_report_before_any_run_says_what_to_run(project):
    output = project.snakemake("evidence", *DEMO, "--report", "report.html", succeeds=False)
    assert "no results/demo/pages. Add --report-after-run" in output
    assert not (project.folder / "report.html").exists()
