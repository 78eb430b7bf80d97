import json
import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from typer.testing import CliRunner

from landlord.cli.arena import app
from landlord.cli.errors import Failure

LANDLORD = Path(sys.executable).with_name("landlord")
BOTS = """
import os, time
from pathlib import Path
from landlord.ai import suggest
from landlord.client import legal_answers

print("loading")
def first(view): print("thinking"); return legal_answers(view)[0]
def ranks(hand, role, kitty, history): return suggest(hand, role, kitty, history, "easy")
def raises(view): raise KeyError("x") if view["you"] else SystemExit("\\x1b[2J[bold]")
def slips(view): return legal_answers(view)[0] if view["hand"]["moves"] else raises(view)
def dies(view): os._exit(3)
def sleeps(view): Path(f"{os.getpid()}.pid").touch(); time.sleep(200)
"""


@pytest.fixture
def arena(tmp_path):
    (tmp_path / "mine.py").write_text(BOTS)

    def run(*arguments):
        command = [LANDLORD, "arena", "--decks", "2", "--workers", "1", *arguments]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")

    return run


def test_functions_of_either_kind_play_and_their_prints_stay_out_of_the_json(arena):
    done = arena("mine:first", "mine.py:ranks", "--bidding", "rob", "--doubling", "--json")
    report = json.loads(done.stdout)
    assert (report["overall"]["games"], report["bidding"], report["doubling"]) == (12, "rob", True)
    assert [(player["name"], player["forfeits"]) for player in report["players"]] == [
        ("mine:first", 0),
        ("mine.py:ranks", 0),
    ]
    assert "thinking" in done.stderr


@pytest.mark.parametrize(("decks", "heading", "intervals"), [(1, "1 deck,", 0), (20, "20 decks,", 6)])
def test_the_table_gives_each_role_the_figures_of_the_json(arena, decks, heading, intervals):
    contest = ("club", "network", "--decks", str(decks))
    report, shown = json.loads(arena(*contest, "--json").stdout), arena(*contest).stdout
    assert shown.startswith(f"club against network: {heading}")
    rows = re.findall(r"^ *(?:as )?(overall|landlord|peasants) (.*)", shown, re.MULTILINE)
    assert [role for role, _ in rows] == ["overall", "landlord", "peasants"]
    assert sum(cells.count("±") for _, cells in rows) == intervals
    for role, cells in rows:
        games, wp, adp = (report[role][column] for column in ("games", "wp", "adp"))
        figures = [figure for figure in (games, *wp.values(), *adp.values()) if figure is not None]
        assert [float(cell) for cell in cells.split() if cell != "±"] == pytest.approx(figures, abs=0.001)


def test_a_forfeit_is_shown_as_plain_text(arena):
    failed = arena("mine:raises", "easy")
    assert (failed.returncode, failed.stdout) == (1, "")
    assert r"The first cause: SystemExit: \x1b[2J[bold]" in failed.stderr
    assert r"first forfeit: SystemExit: \x1b[2J[bold]" in arena("mine:slips", "easy").stdout


def test_the_tables_of_a_round_robin_and_of_seats_name_each_player(arena):
    shown = arena("random", "rlcard", "mine:first").stdout
    assert shown.startswith("round robin of 3 players: 2 decks")
    assert re.search(r"rlcard +\+\d+.* 8 .*random against rlcard +4 ", shown, re.DOTALL)
    shown = arena("--seats", "easy", "random", "easy").stdout
    assert re.findall(r"(\w+ the )?landlord: (\w+)", shown) == [
        ("", "easy"),
        ("after the ", "random"),
        ("before the ", "easy"),
    ]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["grandmaster", "easy"], "no player named 'grandmaster'"),
        (["easy", "nowhere:bot"], "No module named 'nowhere'"),
        (["easy", "json:absent"], "no attribute 'absent'"),
        (["easy", "operator:add"], "must take (view) or (hand, role, kitty, history)"),
        (["easy", "program:./absent"], "no program to run"),
        (["easy", "program:'"], "cannot read the command"),
        (["easy", "broken.npz"], "not a policy's weights"),
        (["easy", "easy", "--doubling"], "--doubling needs --bidding"),
        (["easy", "easy", "--move-seconds", "nan"], "--move-seconds"),
    ],
)
def test_a_mistake_is_named(tmp_path, monkeypatch, arguments, cause):
    (tmp_path / "broken.npz").write_text("not weights")
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(Failure, match=re.escape(cause)):
        CliRunner().invoke(app, [*arguments, "--decks", "1"], catch_exceptions=False)


def test_a_worker_that_dies_ends_it_with_one_line(arena):
    done = arena("easy", "mine:dies", "--workers", "2")
    said = done.stderr.replace("loading", "").strip()  # two workers' prints may share a line
    assert (done.returncode != 0, done.stdout) == (True, "")
    assert re.fullmatch("landlord: a worker process died.*", said), said


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_workers_end_with_the_arena_even_in_mid_move(arena, tmp_path, ending):
    command = [LANDLORD, "arena", "mine:sleeps", "easy", "--workers", "2"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, start_new_session=True) as parent:
        while len(list(tmp_path.glob("*.pid"))) < 2:
            assert parent.poll() is None
            time.sleep(0.05)
        (os.killpg if ending == signal.SIGINT else os.kill)(parent.pid, ending)
        _, errors = parent.communicate(timeout=60)  # its pipe closes only when the workers' ends do too
    assert b"Traceback" not in errors
    assert parent.returncode in (130, -signal.SIGKILL)


def test_the_report_names_the_modes(arena):
    modes = ["--wild", "--no-shuffle", "--open-hands", "--super-double", "--cap", "64", "--bidding", "rob"]
    heading, *_, first, second = arena("mine:first", "club", *modes).stdout.splitlines()
    assert heading.endswith("rob bidding, doubling, wild, no shuffle, open hands, super double, cap 64")
    assert first.endswith(" 0 forfeited") and second.endswith(" 0 forfeited")


@pytest.mark.parametrize("player", ["landlord.ai:suggest", "network", "rlcard", "program:true", "program1:true"])
def test_a_player_that_is_told_no_readings_is_refused_with_wild_cards(player):
    error = CliRunner().invoke(app, [player, "easy", "--wild", "--workers", "1"]).exception
    assert isinstance(error, Failure)
    assert f"{player} cannot play with wild cards" in str(error)
