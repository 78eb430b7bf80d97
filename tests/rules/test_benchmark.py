import subprocess
import sys
from pathlib import Path


def test_the_benchmark_runs():
    script = Path(__file__).parents[2] / "benchmarks" / "legal_plays.py"
    table = subprocess.check_output([sys.executable, script, "--games", "5", "--rounds", "1"], encoding="utf-8")
    classic, wild = ([row.split()[0].rstrip(",") for row in part.splitlines()[1:]] for part in table.split("\n\n"))
    assert (classic, wild) == (["lead"] * 2 + ["follow"] * 3, ["1", "2", "4", "the"])
