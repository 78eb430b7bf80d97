import subprocess
import sys
from pathlib import Path


def test_the_benchmark_runs():
    script = Path(__file__).parents[2] / "benchmarks" / "legal_plays.py"
    table = subprocess.check_output([sys.executable, script, "--games", "5", "--rounds", "1"], encoding="utf-8")
    assert [row.split()[0].rstrip(",") for row in table.splitlines()[1:]] == ["lead"] * 2 + ["follow"] * 3
