import re
import signal
import subprocess

import numpy as np
import pytest
import torch
from filelock import FileLock
from typer.testing import CliRunner

from landlord.ai.champion.network import WEIGHTS, read_weights
from landlord.cli import train as command
from landlord.cli.errors import Failure
from tests.support.server import LANDLORD

TINY = ["--games", "8", "--width", "16", "--depth", "2"]


def train(folder, *options):
    return CliRunner().invoke(command.app, [str(folder), "--device", "cpu", *options], catch_exceptions=False).stdout


def decisions_in(output):
    return [int(count.replace(",", "")) for count in re.findall(r"([\d,]+) decisions", output)]


def test_a_run_stops_on_ctrl_c_resumes_and_ends_with_every_shipped_file(tmp_path):
    with subprocess.Popen([*LANDLORD, "train", tmp_path, "--device", "cpu", *TINY], stdout=subprocess.PIPE) as first:
        output = first.stdout.readline()
        first.send_signal(signal.SIGINT)
        output = (output + first.stdout.read()).decode()
    assert (first.returncode, output.splitlines()[-1]) == (0, "saved and stopped: run it again to go on")
    done = decisions_in(output)[-1]

    assert decisions_in(train(tmp_path, "--stop-after", "0")) == [done + 256]
    output = train(tmp_path, "--decisions", str(done + 512), "--fit-games", "20")
    assert decisions_in(output) == [done + 512]
    assert output.endswith(f"the champion's files are in {tmp_path / 'weights'}\n")
    assert {path.name for path in (tmp_path / "weights").iterdir()} == {path.name for path in WEIGHTS.glob("*.npz")}
    for path in WEIGHTS.glob("*.npz"):
        made = read_weights(tmp_path / "weights" / path.name)
        assert made.keys() == read_weights(path).keys()
        assert all(np.isfinite(array).all() for array in made.values())


def test_a_run_keeps_its_shape(tmp_path):
    train(tmp_path, *TINY, "--stop-after", "0")
    with pytest.raises(Failure, match="has --width 16; only --decisions can change"):
        train(tmp_path, "--width", "32")


@pytest.mark.parametrize(
    ("name", "cause"), [("checkpoint.pt", "not a readable checkpoint"), ("policy.npz", "would overwrite them")]
)
def test_files_that_are_not_a_runs_are_left_alone(tmp_path, name, cause):
    (tmp_path / name).write_text("mine")
    with pytest.raises(Failure, match=cause):
        train(tmp_path, *TINY)
    assert (tmp_path / name).read_text() == "mine"


def test_a_folder_serves_one_run_at_a_time(tmp_path):
    with FileLock(tmp_path / "lock"), pytest.raises(Failure, match="another run is using"):
        train(tmp_path, *TINY)


def test_a_file_is_no_folder(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(Failure, match="cannot use"):
        train(tmp_path / "file", *TINY)


def test_what_the_machine_lacks_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    with pytest.raises(Failure, match="sees no GPU"):
        train(tmp_path, "--device", "cuda")
    monkeypatch.setattr(command, "find_spec", lambda name: None)
    with pytest.raises(Failure, match="needs PyTorch"):
        train(tmp_path)
