"""Helpers that several test modules share."""

import atexit
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import torch
import yaml
from markdown_it import MarkdownIt
from snakemake.utils import update_config
from transformers import AutoConfig, AutoModelForCausalLM, AutoModelForMaskedLM, AutoTokenizer

from msa_debias import pipeline
from msa_debias.benchmarks.rows import Rows, Scoring
from msa_debias.benchmarks.stereotypes.stereoset import StereoSet, as_examples
from msa_debias.commands.inputs import InputFiles, Inputs
from msa_debias.core.project import init
from msa_debias.data.attributes.wordlists import build_attribute
from msa_debias.data.counterfactuals.classes import build_class
from msa_debias.data.counterfactuals.selection import shipped_classes
from msa_debias.data.published.hub import hub_folder
from msa_debias.data.recipes import AttributeRecipe
from msa_debias.debias.training import evaluate
from msa_debias.evaluation.intervals import Comparison
from msa_debias.models.kinds.masked import MaskedLM
from msa_debias.models.language.model_scorer import ModelScorer, encode
from msa_debias.models.loading import kind_of, model_kinds
from msa_debias.models.scorer import Sentence
from msa_debias.workflow.config.overlays import CATALOGUES

ROOT = Path(__file__).parents[1]
SAMPLE_TRIPLETS = ROOT / "resources/demo/triplets.json"
TEMPLATES = ROOT / "resources/counterfactuals/frames.yaml"
DEMO = ["--cores", "2", "--configfile", "config/demo.yaml", str(ROOT / "tests/thesis_methods.yaml")]
DEMO_TABLES = ["table1", "table2", "comparison", "comparison_domains", "erasers", "settings"]

# LMS and STS on StereoSet dev, measured independently of this code.
DOMAINS = ["overall", "gender", "occupation", "race", "religion"]
ORIGINAL_ROWS = {
    "bert": [(84.67, 59.75), (85.97, 63.93), (82.65, 61.44), (85.67, 57.45), (88.46, 56.46)],
    "distilbert": [(85.55, 60.86), (86.43, 60.13), (83.44, 64.12), (86.76, 58.26), (89.13, 61.98)],
    "albert": [(90.88, 61.29), (90.73, 63.58), (90.08, 64.58), (91.62, 57.91), (90.46, 61.43)],
    "bert-tiny": [(77.44, 59.59), (77.89, 59.39), (74.27, 62.20), (79.75, 57.82), (79.89, 55.31)],
}


def assert_original_row(metrics, model):
    ours = metrics.set_index("domain").loc[DOMAINS, ["lms", "sts"]].to_numpy()
    assert abs(ours - ORIGINAL_ROWS[model]).max() <= 0.05


def read_yaml(name):
    return yaml.safe_load((ROOT / name).read_text(encoding="utf-8"))


def workflow_config(*overlays):
    """As the Snakefile loads it."""
    config = {}
    for name in [*CATALOGUES, "config.yaml"]:
        update_config(config, read_yaml(name))
    for overlay in overlays:
        update_config(config, overlay)
    return config


def score_triplets(model, triplets, **scorer):
    return StereoSet.of(as_examples(triplets)).run(ModelScorer(model, **scorer))


def masked_states(model, texts):
    return encode(model, [Sentence(text) for text in texts])


def measures(**tables):
    return {name: Rows(table) for name, table in tables.items()}


def verdict_on(changes, metrics):
    """From each metric's change and its limits. Every value before is 1."""
    table = pd.DataFrame(changes, ["difference", "difference_low", "difference_high"]).T
    table = table.reset_index(names="metric").assign(domain="overall", original=1.0)
    return pipeline.verdict(Comparison(table, metrics, Scoring()))


def truncate(file):
    file.write_bytes(file.read_bytes()[: file.stat().st_size // 2])


def flip_a_bit(file):
    content = bytearray(file.read_bytes())
    content[len(content) // 2] ^= 1
    file.write_bytes(content)


def prepared(mirror, scratch, name, family="causal", **settings):
    files = InputFiles(Inputs(mirror=mirror), family, scratch)
    return files.benchmarks([name], {name: settings})[-1]


def family_of(folder):
    """Return the family of the model in a folder."""
    return model_kinds()[kind_of(folder)].FAMILY


def hub_model(key):
    entry = read_yaml("config.yaml")["checkpoints"][key]
    return hub_folder(entry["repository"], entry["revision"])


def hidden_states(model, text):
    """E_i(·, x) for i = 1..N."""
    inputs = model.tokenizer(text, return_tensors="pt")
    with torch.no_grad():
        output = model.network(**inputs, output_hidden_states=True)
    return [layer[0].double().numpy() for layer in output.hidden_states[1:]]


def random_model(tokenizer, architecture, **changes):
    """A small model whose weights are large enough for every part of it to matter."""
    sizes = {"hidden_size": 24, "num_hidden_layers": 3, "num_attention_heads": 2}
    config = AutoConfig.for_model(
        architecture, vocab_size=len(tokenizer), pad_token_id=0, **sizes, **changes
    )
    torch.manual_seed(0)
    network = AutoModelForMaskedLM.from_config(config).eval()
    for weights in network.parameters():
        weights.data += 0.1 * torch.randn(weights.shape)
    return MaskedLM(network, tokenizer)


def random_decoder(folder, architecture, **changes):
    """Saves a small causal model with GPT-2's tokenizer, as `random_model` makes a masked one."""
    tokenizer = AutoTokenizer.from_pretrained(hub_model("distilgpt2"))
    sizes = {"hidden_size": 24, "num_hidden_layers": 2, "num_attention_heads": 2}
    if architecture in ("llama", "qwen2", "qwen3", "gemma2", "mistral"):
        sizes |= {"intermediate_size": 32, "num_key_value_heads": 1, "head_dim": 12}
    config = AutoConfig.for_model(architecture, vocab_size=len(tokenizer), **sizes | changes)
    torch.manual_seed(0)
    network = AutoModelForCausalLM.from_config(config)
    for weights in network.parameters():
        weights.data += 0.1 * torch.randn(weights.shape)
    network.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return folder


def value(model, term):
    return evaluate(model, {"term": term})["term"].item()


def word_embedding(model, word, text, start):
    """E_i(w, x) for i = 1..N. The word's pieces are found by counting those before it."""
    first = 1 + len(model.tokenizer.tokenize(text[:start]))
    count = len(model.tokenizer.tokenize(word))
    return [layer[first : first + count].mean(0) for layer in hidden_states(model, text)]


def plain_nu(model, mentions, attribute):
    nu = {}
    for mention in mentions.itertuples():
        if (mention.attribute, mention.role, mention.held_out) == (attribute, "attribute", False):
            embedding = word_embedding(model, mention.word, mention.text, mention.start)
            nu.setdefault(mention.word, []).append(embedding)
    return {word: np.mean(embeddings, axis=0) for word, embeddings in nu.items()}


def located(names, mirror):
    return {name: ROOT / name if name.startswith("resources") else mirror / name for name in names}


def published_classes(mirror):
    return [
        build_class(name, one, located(one.lists, mirror))
        for name, one in shipped_classes().items()
    ]


def published_attribute(mirror, name, **options):
    base, identities = (
        read_yaml(f"resources/wordlists/{file}.yaml") for file in ("attributes", "identities")
    )
    recipe = AttributeRecipe(**{**base["wordlists"], **identities["wordlists"]}[name])
    paths = located(recipe.lists, mirror)
    return build_attribute(name, recipe, paths=paths, spelling=base["spelling"], **options)


def environment(**changes):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    return {**os.environ, "PATH": path, "CUDA_VISIBLE_DEVICES": "", **changes}


def run(command, folder, *, succeeds=True, **variables):
    """Gives what it printed."""
    result = subprocess.run(
        command,
        cwd=folder,
        env=environment(**variables),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    assert (result.returncode == 0) == succeeds, result.stdout
    return result.stdout


def tables_of(folder, name="demo"):
    """Each table's bytes, less the run's name in LaTeX's labels."""
    tables = {
        file.name: file.read_bytes().replace(f"{{tab:{name}:".encode(), b"{tab:")
        for file in folder.glob(f"results/{name}/tables/*")
    }
    assert "metrics.csv" in tables
    return tables


def code_blocks(markdown):
    return [token for token in MarkdownIt().parse(markdown) if token.type == "fence"]


@cache
def warm_server(hash_seed):
    command = [sys.executable, "-P", Path(__file__).with_name("warm.py")]
    # As Snakemake limits a job of one thread.
    one_thread = environment(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", MKL_NUM_THREADS="1")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    server = subprocess.Popen(command, env=one_thread | {"PYTHONHASHSEED": hash_seed}, **pipes)
    atexit.register(server.communicate)
    return server


class Project:
    """A copy of the workflow, in a folder with a space in its name."""

    def __init__(self, parent):
        self.folder = parent / "my project"
        init(self.folder)

    def overlay(self, **config):
        (self.folder / "overlay.yaml").write_text(yaml.safe_dump(config), encoding="utf-8")
        return "overlay.yaml"

    def command(self, *arguments, **options):
        """Snakemake as users run it, with a new process for each job."""
        return run([sys.executable, "-m", "snakemake", *arguments], self.folder, **options)

    def snakemake(self, *arguments, succeeds=True, paths=(), hash_seed="1"):
        """The same, many times sooner. Imports look in `paths` first."""
        server = warm_server(hash_seed)
        with tempfile.NamedTemporaryFile("r") as output:
            request = {"arguments": arguments, "folder": self.folder, "paths": paths}
            line = json.dumps({**request, "output": output.name}, default=str)
            print(line, file=server.stdin, flush=True)
            status, printed = int(server.stdout.readline()), output.read()
        assert (status == 0) == succeeds, printed
        return printed

    def planned(self, *arguments, **options):
        """The jobs of a dry run, each as its rule and its wildcards' values."""
        output = self.snakemake(*arguments, "--dry-run", **options)
        jobs = set()
        for job in re.split(r"^(?:local)?rule ", output, flags=re.M)[1:]:
            wildcards = "".join(re.findall(r"wildcards: .*", job))
            jobs.add(" ".join([job.partition(":")[0], *re.findall(r"=([^,\s]+)", wildcards)]))
        return jobs


def follow(heading, parent):
    """Save the files of a section of the guide and run its commands. Gives results and output."""
    page = (ROOT / "docs/guide.md").read_text()
    project, output = Project(parent), ""
    for block in code_blocks(page.split(f"\n### {heading}\n")[1].split("\n##")[0]):
        if title := re.search('title="(.*)"', block.info):
            (project.folder / title[1]).write_text(block.content)
            continue
        for command in block.content.replace("\\\n", "").splitlines():
            if command.startswith("snakemake "):
                output += project.snakemake(*shlex.split(command)[1:])
            else:
                output += run(["bash", "-ec", command], project.folder)
    return project.folder / "results", output


def compile_latex(tables, folder, *, points=10, runs=1, packages="booktabs"):
    """The text of an article's pages. Fails if a table does not fit, or two share a label."""
    if shutil.which("pdflatex") is None or shutil.which("pdftotext") is None:
        pytest.skip("needs pdflatex and pdftotext")
    body = "\n\\clearpage\n".join(tables)
    if r"\begin{longtable}" in body:
        packages += ",longtable"
    source = rf"\documentclass[{points}pt]{{article}}\usepackage{{{packages}}}\begin{{document}}"
    (folder / "pages.tex").write_text(f"{source}\n{body}\n\\end{{document}}\n", encoding="utf-8")
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "pages.tex"]
    for _ in range(runs):
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
        assert done.returncode == 0, done.stdout
        assert not re.search("Overfull|Float too large|multiply.defined", done.stdout), done.stdout
    return subprocess.check_output(["pdftotext", "-layout", folder / "pages.pdf", "-"], text=True)
