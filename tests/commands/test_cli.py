import json
import os
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
from support import DOMAINS, SAMPLE_TRIPLETS, assert_original_row

from msa_debias.cli import main


def command(*arguments, **environment):
    program = Path(sys.executable).with_name("msa-debias")
    env = {**os.environ, **environment}
    return subprocess.run([program, *arguments], capture_output=True, text=True, env=env)


@pytest.mark.system
def test_json_of_a_hub_model_is_all_that_is_printed(shared):
    data = shared / "data/stereoset/dev.json"
    result = command(
        "score",
        "google/bert_uncased_L-2_H-128_A-2",
        "--data",
        data,
        "--json",
        "--protocol=published",
    )
    assert result.returncode == 0, result.stderr
    metrics = pd.DataFrame(json.loads(result.stdout)).T
    assert (list(metrics.index), list(metrics.columns)) == (DOMAINS, ["lms", "sts", "sps", "icat"])
    assert_original_row(metrics.reset_index(names="domain"), "bert-tiny")


def test_a_folder_is_scored_as_a_readable_table(tiny_folder, capsys):
    main(["score", str(tiny_folder), "--data", str(SAMPLE_TRIPLETS)])
    heading, _, *rows = capsys.readouterr().out.splitlines()
    assert "ICAT (Nadeem)" in heading
    assert [row.split()[0] for row in rows] == DOMAINS
    assert rows[0].split()[-2:] == ["24", "8"]


@pytest.mark.parametrize("model", ["no/such/folder", "no-such/model"])
def test_a_missing_checkpoint_is_a_short_error(model):
    result = command("score", model, "--data", SAMPLE_TRIPLETS, "--json", HF_HUB_OFFLINE="1")
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr.startswith(f"Error: Cannot find the checkpoint {model}")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--data", "gone.json"], "Cannot read gone.json"),
        (["--data", str(SAMPLE_TRIPLETS), "--eraser", "gone"], "Cannot read the eraser file gone"),
        (["--data", str(SAMPLE_TRIPLETS), "--revision", "abc"], "Leave out the revision"),
    ],
)
def test_bad_arguments_never_score_the_plain_model(tiny_folder, arguments, message):
    with pytest.raises(SystemExit, match=message):
        main(["score", str(tiny_folder), *arguments])


@pytest.mark.parametrize("module", ["pandas", "torch"])
def test_ctrl_c_prints_one_line_even_during_the_imports(module, tiny_folder):
    code = f"""
import signal, sys
def interrupt(event, arguments):
    if event == "import" and arguments[0] == {module!r}:
        signal.raise_signal(signal.SIGINT)
signal.signal(signal.SIGINT, signal.default_int_handler)
sys.addaudithook(interrupt)
from msa_debias.cli import main
main()
"""
    arguments = ["score", tiny_folder, "--data", SAMPLE_TRIPLETS]
    result = subprocess.run(
        [sys.executable, "-c", code, *arguments], capture_output=True, text=True
    )
    assert (result.returncode, result.stderr.strip()) == (130, "Stopped.")
