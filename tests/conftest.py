import functools
import threading
import uuid
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
import torch
from hypothesis import settings
from sample_mirror import checksums, write_mirror
from support import DEMO, ROOT, TEMPLATES, Project, hub_model, read_yaml

from msa_debias import api
from msa_debias.data.attributes.mentions import extract_mentions
from msa_debias.data.attributes.wordlists import build_attribute
from msa_debias.data.counterfactuals.sample import sample_counterfactuals
from msa_debias.data.counterfactuals.templates import Templates
from msa_debias.data.published import downloads
from msa_debias.data.published.news_commentary import fetch_news
from msa_debias.data.recipes import AttributeRecipe
from msa_debias.data.text.sampling import held_out_sentences
from msa_debias.debias.embeddings import embed
from msa_debias.debias.method import Material
from msa_debias.models.kinds.masked import MaskedLM

pytest_plugins = ["quick_debias"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """The longest files start first, or one worker would wait for the other at the end."""
    longest = ("test_installation.py", "test_slurm.py", "test_tutorials.py")
    items.sort(key=lambda item: item.path.name not in longest)


@pytest.fixture(autouse=True)
def kept_scores(monkeypatch, tmp_path_factory):
    """The folder for unfinished audits' scores. No test carries on from another's."""
    cache = tmp_path_factory.getbasetemp() / uuid.uuid4().hex
    monkeypatch.setattr("msa_debias.commands.kept_scores.cache_folder", lambda: cache)
    return cache / "scores"


@pytest.fixture(scope="session")
def mirror(tmp_path_factory):
    """A tiny, model-written mirror of the published files.

    In this process its files are checked against their own checksums, and all other files against
    the publishers'. For the workflow, `sample_mirror.config_for` gives the config.
    """
    folder = tmp_path_factory.mktemp("mirror")
    write_mirror(folder, list(downloads.published_sources()))
    pins = {folder / name: checksum for name, checksum in checksums(folder).items()}
    verify = downloads.verify

    def verify_with_our_pins(path, checksum, **options):
        verify(path, pins.get(Path(path), checksum), **options)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(downloads, "verify", verify_with_our_pins)
        yield folder


@pytest.fixture(scope="session")
def shared():
    """The real files. Use them only to test published values, or those files' own content."""
    folder = ROOT.parent / "shared"
    if not (folder / "data").is_dir():
        pytest.skip("../shared, with the published data and reference scores, is absent")
    return folder


@pytest.fixture(scope="session")
def news(shared, tmp_path_factory):
    """News-Commentary v11."""
    fetch_news(path := tmp_path_factory.mktemp("news") / "news.txt", shared / "data")
    return path


@pytest.fixture(scope="session")
def tiny_folder():
    return hub_model("bert-tiny")


@pytest.fixture(scope="session")
def tiny(tiny_folder):
    return MaskedLM.load(tiny_folder)


@pytest.fixture(scope="session")
def material(tiny, tiny_folder):
    """The demo's sentences, embedded by BERT-Tiny."""
    demo = read_yaml("config/demo.yaml")
    attributes = [
        build_attribute(
            name, recipe, paths={path: ROOT / path for path in recipe.lists}, spelling={}
        )
        for name, recipe in (
            (name, AttributeRecipe(**one)) for name, one in demo["wordlists"].items()
        )
    ]
    mentions, *_ = extract_mentions(
        ROOT / demo["corpus"], attributes, max_per_word=99, max_per_group=99, max_words=99, seed=0
    )
    corpus, pairs = (
        ROOT / demo["corpus"],
        [("woman", "man"), ("girl", "boy"), ("sister", "brother")],
    )
    classes = [
        api.term_class("gender", pairs=pairs, keep=["she", "he", "her", "his"]),
        api.term_class(
            "occupation",
            terms=["nurse", "doctor", "engineer", "teacher", "pilot", "baker", "judge", "farmer"],
        ),
    ]
    return Material(
        mentions=mentions,
        embeddings=embed(tiny, mentions),
        checkpoint=tiny_folder,
        device=torch.device("cpu"),
        seed=0,
        counterfactuals=sample_counterfactuals(
            corpus, classes, Templates.read(TEMPLATES, classes), seed=0
        ),
        held_out=list(held_out_sentences(corpus, 99)["text"]),
    )


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    """A finished run of the demo."""
    project = Project(tmp_path_factory.mktemp("demo"))
    assert "slow" not in project.snakemake(*DEMO)
    return project


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


class Handler(SimpleHTTPRequestHandler):
    """Serves a folder, after acting out the server's list of `faults`."""

    def do_GET(self):
        self.server.requests.append(self.path)
        fault = self.server.faults.pop(0) if self.server.faults else None
        if fault is None:
            super().do_GET()
        elif fault == "truncate":
            self.send_response(200)
            self.send_header("Content-Length", "1000")
            self.end_headers()
            self.wfile.write(b"half")
        elif isinstance(fault, tuple):
            status, headers, body = fault
            self.send_response(status)
            for name, value in {**headers, "Content-Length": len(body)}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)
        else:
            self.send_error(fault)

    def log_message(self, *_):
        pass


@pytest.fixture
def serve():
    """Starts a loopback HTTP server for a folder."""
    servers = []

    def start(folder):
        server = ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Handler, directory=folder))
        server.requests, server.faults = [], []
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        servers.append(server)
        return server

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()
