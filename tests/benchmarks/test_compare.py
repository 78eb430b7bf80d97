"""The whole comparison runs, briefly. Nothing here depends on how fast anything is."""

import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path(__file__).parents[2]


def test_every_server_plays_and_the_chart_is_drawn(tmp_path):
    command = [sys.executable, "-m", "benchmarks.compare", "--brief", "--chart", tmp_path / "chart.svg"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    rows = [[cell.strip() for cell in line.strip("|").split("|")] for line in done.stdout.splitlines()]
    runs = [row for row in rows if " desks, " in row[0]]
    assert len({row[1] for row in runs}) == 4 and {row[-1] for row in runs} == {"none"}
    assert [row[-3:] for row in rows if row[0] == "3"] == [["0", "0", "3"]]  # the restart
    assert "RLCard" in done.stdout
    labels = {node.text for node in ElementTree.parse(tmp_path / "chart.svg").iter()}
    assert {row[1] for row in runs} <= labels
