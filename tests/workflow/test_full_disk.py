import resource
import subprocess
from contextlib import contextmanager

import numpy as np
import pandas as pd
import pytest

from msa_debias import api
from msa_debias.core.eraser import Eraser
from msa_debias.core.errors import InputError
from msa_debias.core.files import write_text
from msa_debias.core.storage import save_frame
from msa_debias.data.published.downloads import fetch_file
from msa_debias.data.published.hub import fetch_model

ROOM = 64 * 1024
NOISE = np.random.default_rng(0).normal(size=(128, 256))


@contextmanager
def small_disk(folder):
    mount = ["mount", "-t", "tmpfs", "-o", f"size={ROOM}", "tmpfs", folder]
    if subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("needs the right to mount a small file system")
    try:
        yield
    finally:
        subprocess.run(["umount", "--lazy", folder], check=True)


@contextmanager
def size_limit(_):
    earlier = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (ROOM, earlier[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, earlier)


@pytest.mark.parametrize("limited", [small_disk, size_limit])
@pytest.mark.parametrize("kind", ["text", "frame", "arrays", "model", "export", "download", "hub"])
def test_a_write_without_room_leaves_nothing(tiny, tiny_folder, serve, tmp_path, limited, kind):
    url = f"{serve(tiny_folder).url}/vocab.txt"
    mirror, disk = tmp_path / "mirror", tmp_path / "disk"
    (mirror / "models").mkdir(parents=True)
    (mirror / "models/tiny").symlink_to(tiny_folder)
    write = {
        "text": lambda path: write_text(path, "x" * 2 * ROOM),
        "frame": lambda path: save_frame(path, "scores", pd.DataFrame({"x": NOISE.ravel()})),
        "arrays": Eraser(NOISE, NOISE).save,
        "model": tiny.save,
        "export": lambda path: api.export(tiny, path),
        "download": lambda path: fetch_file("vocab.txt", path, url=url, checksum=None),
        "hub": lambda path: fetch_model("tiny", path, revision="0", checksum=None, mirror=mirror),
    }[kind]
    disk.mkdir()
    with limited(disk):
        with pytest.raises(InputError, match=f"Cannot write {disk}/out: .*Free some space"):
            write(disk / "out")
        assert list(disk.iterdir()) == []
