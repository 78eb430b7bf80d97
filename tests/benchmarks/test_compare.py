"""The whole comparison runs, briefly. Nothing here depends on how fast anything is."""

import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

ROOT = Path(__file__).parents[2]


@pytest.mark.timeout(600)  # It starts some twenty servers.
def test_every_server_plays_and_the_chart_is_drawn(tmp_path):
    command = [sys.executable, "-m", "benchmarks.compare", "--brief", "--chart", tmp_path / "chart.svg"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    rows = [[cell.strip() for cell in line.strip("|").split("|")] for line in done.stdout.splitlines()]
    runs = [row for row in rows if " desks, " in row[0]]
    assert len({row[1] for row in runs}) == 7 and {row[-1] for row in runs} == {"none"}
    assert [row[-3:] for row in rows if row[0] == "3"] == [["0", "0", "3"]]  # the restart
    assert "RLCard" in done.stdout
    labels = {node.text for node in ElementTree.parse(tmp_path / "chart.svg").iter()}
    assert {row[1] for row in runs if ":" not in row[1]} <= labels
    measured = [row for row in rows if row[0].startswith(("bytes a second", "a page", "export", "worst move"))]
    assert len(measured) == 6 and all(float(row[1].replace(",", "")) > 0 for row in measured)


def test_another_checkout_runs_its_own_code(tmp_path):
    (tmp_path / "landlord").mkdir()
    (tmp_path / "landlord" / "__init__.py").touch()
    (tmp_path / "landlord" / "__main__.py").write_text("print('the other one')")
    command = [sys.executable, "-m", "benchmarks.compare", "--brief", "--only", "lobby", "--against", tmp_path]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.stderr.strip() == "bench: the server did not start: the other one"
