import csv
import gzip
import hashlib
import json
import shutil
import time
from functools import partial

import pytest
from huggingface_hub import snapshot_download
from support import read_yaml, run

from msa_debias.core.errors import InputError
from msa_debias.core.files import sha256
from msa_debias.data.published.downloads import ATTEMPTS, fetch_file
from msa_debias.data.published.hub import fetch_model, hub_folder

NAME, CONTENT = "lists/words.txt", b"nurse\n"
GZIPPED = gzip.compress(CONTENT)
CHECKSUM = hashlib.sha256(CONTENT).hexdigest()


@pytest.fixture
def origin(tmp_path):
    (tmp_path / "origin/lists").mkdir(parents=True)
    (tmp_path / "origin" / NAME).write_bytes(CONTENT)
    return tmp_path / "origin"


@pytest.fixture
def server(serve, origin, monkeypatch):
    monkeypatch.setattr(time, "sleep", lambda _: None)
    return serve(origin)


@pytest.fixture
def fetch(tmp_path, server):
    def fetch(name=NAME, checksum=CHECKSUM, mirror=None):
        destination = tmp_path / "out/words.txt"
        fetch_file(name, destination, url=f"{server.url}/{name}", checksum=checksum, mirror=mirror)
        return destination.read_bytes()

    return fetch


def test_passing_faults_are_retried(fetch, server):
    server.faults = [503, "truncate", 429]
    assert fetch() == CONTENT
    assert len(server.requests) == 4


@pytest.mark.parametrize(("fault", "requests"), [("truncate", ATTEMPTS), (500, ATTEMPTS), (404, 1)])
def test_a_failed_download_names_the_mirror_and_leaves_nothing(
    fetch, server, tmp_path, fault, requests
):
    server.faults = [fault] * 10
    with pytest.raises(InputError, match=f"Cannot download {NAME} from {server.url}.*`mirror`"):
        fetch(checksum=None)
    assert len(server.requests) == requests
    assert list((tmp_path / "out").iterdir()) == []


@pytest.mark.parametrize(
    ("asked", "seconds"),
    [("7", 7), ("9999", 300), ("soon", 0.5), ("Mon, 01 Jan 2001 00:00:00 GMT", 0.5)],
)
def test_a_server_that_asks_for_a_pause_gets_one(fetch, server, monkeypatch, asked, seconds):
    waits = []
    monkeypatch.setattr(time, "sleep", waits.append)
    server.faults = [(429, {"Retry-After": asked}, b"")]
    assert (fetch(), waits) == (CONTENT, [seconds])


@pytest.mark.parametrize(
    ("name", "sent", "kept"),
    [
        ("a.gz", GZIPPED, GZIPPED),
        ("a.gz", gzip.compress(GZIPPED), GZIPPED),
        ("a", GZIPPED, CONTENT),
    ],
    ids=["its own compression", "a second one", "plain text"],
)
def test_a_gzip_encoding_leaves_the_file_that_its_name_promises(server, tmp_path, name, sent, kept):
    server.faults = [(200, {"Content-Encoding": "gzip"}, sent)]
    fetch_file(name, tmp_path / name, url=f"{server.url}/{name}", checksum=None)
    assert (tmp_path / name).read_bytes() == kept


@pytest.mark.parametrize("page", [b"\n<!DOCTYPE html><p>Log in", b"\xef\xbb\xbf<HTML lang=en>"])
@pytest.mark.parametrize("is_encoded", [False, True])
def test_a_web_page_is_not_kept_as_the_file(server, tmp_path, page, is_encoded):
    server.faults = [
        (200, {"Content-Encoding": "gzip"}, gzip.compress(page)) if is_encoded else (200, {}, page)
    ]
    with pytest.raises(InputError, match=r"/a\.gz is a web page"):
        fetch_file("a.gz", tmp_path / "a.gz", url=f"{server.url}/a.gz", checksum=None)
    assert not (tmp_path / "a.gz").exists()


@pytest.fixture
def hub(server, monkeypatch, tmp_path):
    local = partial(snapshot_download, endpoint=server.url, cache_dir=tmp_path, token=False)
    monkeypatch.setattr("msa_debias.data.published.hub.snapshot_download", local)
    return server


def test_a_gated_model_says_how_to_log_in(hub):
    hub.faults = [(401, {"X-Error-Code": "GatedRepo"}, b"")] * 9
    with pytest.raises(InputError, match=r"them/model is gated.*`hf auth login`"):
        hub_folder("them/model")


def test_a_hub_that_falters_is_asked_again(hub):
    commit = "a" * 40
    model = json.dumps({"id": "them/model", "sha": commit}).encode()
    hub.faults = [503, "truncate", 429, (200, {}, model), (200, {}, b"[]")]
    assert hub_folder("them/model").name == commit


@pytest.mark.parametrize(("status", "requests"), [(503, ATTEMPTS), (403, 1), (404, 1)])
def test_a_hub_that_fails_has_its_answer_named(hub, status, requests):
    hub.faults = [status] * 9
    with pytest.raises(InputError, match=f"the hub gave HTTP {status}"):
        hub_folder("them/model")
    assert len(hub.requests) == requests


def test_a_part_in_the_cache_is_no_download(hub, tmp_path):
    commit, cache = "a" * 40, tmp_path / "models--them--model"
    (cache / "snapshots" / commit).mkdir(parents=True)
    (cache / "snapshots" / commit / "config.json").write_text("{}")
    (cache / "refs").mkdir()
    (cache / "refs/main").write_text(commit)
    for revision in ("main", commit):
        hub.faults = [503] * 99
        with pytest.raises(InputError, match="them/model"):
            fetch_model("them/model", tmp_path / "out/model", revision=revision, checksum=None)
    assert not (tmp_path / "out/model").exists()


@pytest.mark.parametrize(("remaining", "seconds"), [(0, 55), (9, 0.5)])
def test_the_hubs_own_header_asks_for_a_pause(hub, monkeypatch, remaining, seconds):
    waits = []
    monkeypatch.setattr(time, "sleep", waits.append)
    hub.faults = [(429, {"RateLimit": f'"api";r={remaining};t=55'}, b""), 404]
    with pytest.raises(InputError, match="HTTP 404"):
        hub_folder("them/model")
    assert waits == [seconds]


def test_a_sharded_model_is_pinned_as_sha256sum_says_and_copied_whole_or_not(tiny, tmp_path):
    folder = tmp_path / "mirror/models/me/mine"
    tiny.network.save_pretrained(folder, max_shard_size="1MB")
    printed = run(["sh", "-c", "sha256sum model-*.safetensors | sha256sum"], folder)
    fetch = partial(fetch_model, "me/mine", revision="0", mirror=tmp_path / "mirror")
    fetch(tmp_path / "first", checksum=printed.split()[0])
    last = max(folder.glob("model-*"))
    last.write_bytes(last.read_bytes()[:-1] + b"!")
    with pytest.raises(InputError, match="mismatch for the shards of"):
        fetch(tmp_path / "second", checksum=printed.split()[0])
    last.unlink()
    with pytest.raises(InputError, match=f"has no {last.name}, so nothing was stored"):
        fetch(tmp_path / "second", checksum=None)
    assert not (tmp_path / "second").exists()


def test_an_unreachable_server_names_the_file_and_the_mirror(fetch, server):
    server.shutdown()
    server.server_close()
    with pytest.raises(InputError, match=f"Cannot download {NAME}.*ConnectionError.*`mirror`"):
        fetch()


@pytest.mark.parametrize("mirrored", [False, True])
def test_a_checksum_mismatch_keeps_the_earlier_file(fetch, origin, tmp_path, mirrored):
    fetch()
    (origin / NAME).write_bytes(b"altered")
    with pytest.raises(InputError, match=f"Checksum mismatch for .*{NAME}: expected {CHECKSUM}"):
        fetch(mirror=origin if mirrored else None)
    assert [file.read_bytes() for file in (tmp_path / "out").iterdir()] == [CONTENT]


def test_a_mirror_replaces_the_network(fetch, server, origin):
    assert fetch(mirror=origin) == CONTENT
    with pytest.raises(InputError, match=r"has no other\.txt"):
        fetch("other.txt", mirror=origin)
    assert server.requests == []


def test_a_mirrored_model_is_copied_without_code_and_checked(tiny_folder, tmp_path):
    folder = shutil.copytree(tiny_folder, tmp_path / "mirror/models/me/mine")
    for name in ("modeling.py", "pytorch_model.bin"):
        (folder / name).touch()
    options = {"revision": "0", "mirror": tmp_path / "mirror"}
    with pytest.raises(InputError, match=r"mismatch for .*me/mine/model\.safetensors"):
        fetch_model("me/mine", tmp_path / "out/model", checksum="0" * 64, **options)
    assert list((tmp_path / "out").iterdir()) == []
    checksum = sha256(folder / "model.safetensors")
    fetch_model("me/mine", tmp_path / "out/model", checksum=checksum, **options)
    copied = {file.name for file in (tmp_path / "out/model").iterdir()}
    assert copied == {"README.md", "config.json", "model.safetensors", "vocab.txt"}


def test_the_pins_are_the_publishers(shared):
    with (shared / "data/sources.tsv").open() as file:
        listed = {row["path"]: row for row in csv.DictReader(file, delimiter="\t")}
    ours = read_yaml("resources/sources.yaml")["sources"]
    assert ours.keys() - listed.keys() == {"stereoset/test.json"}
    for name in ours.keys() & listed.keys():
        assert ours[name] == {"url": listed[name]["url"], "sha256": sha256(shared / "data" / name)}
