import sys
from datetime import datetime
from zoneinfo import ZoneInfo

import psutil
import pytest

from landlord.solver import Position, puzzles
from tests.solver.test_search import FULL_DEAL
from tests.support.accounts import PASSWORD, call, register
from tests.support.players import deal, play_out, seat
from tests.support.server import Server

ZONE = "Pacific/Kiritimati"
EXAMPLE = {"hands": ["3455KK", "345522"]}
WITH_SMALL_LIMITS = """
from landlord.cli import main
from landlord.service.bots import solving
solving.QUICK_LIMIT, solving.DEEP_LIMIT = 5000, 10_000
main()
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server"), time_zone=ZONE) as running:
        yield running
    assert "Traceback" not in running.output, running.output


def ask(server, who, question, position=EXAMPLE, **more):
    return call(server, "POST", f"/positions/{question}", who, {"position": position, **more})


def refusal(server, path, who, body):
    status, reply = server.request("POST", f"/api/v1/{path}", who and who["token"], body)
    return status, reply["error"].get("reason"), reply["error"].get("text")


def solve(server, who, id, helped=False):
    moves = ask(server, who, "line", call(server, "GET", f"/puzzles/{id}")["position"])["moves"]
    return call(server, "POST", f"/puzzles/{id}/solutions", who, {"moves": moves, "helped": helped})["solved"]


def test_a_position_is_solved_defended_and_refuted(server):
    who = server.guest()
    verdict = ask(server, who, "solve")
    assert (verdict["wins"], sorted(verdict["moves"])) == (True, ["4", "5"])
    assert ask(server, who, "solve", moves=["3"])["wins"]  # now for the other side
    assert ask(server, who, "reply") == {"wins": True, "moves": []}
    for move, winner in ("4", 0), ("3", 1):
        reply, line = (ask(server, who, question, moves=[move]) for question in ("reply", "line"))
        assert reply == {"wins": winner == 0, "moves": line["moves"][:1]}
        assert line["wins"] == (winner == 0)
        assert Position.of(EXAMPLE["hands"]).after_all([move, *line["moves"]]).winner == winner
        assert ask(server, who, "reply", moves=[move, *line["moves"]]) == {"wins": winner == 0, "moves": []}


def test_the_solver_runs_behind_the_bots(server):
    ask(server, server.guest(), "solve")
    workers = psutil.Process(server.process.pid).children()
    assert max(worker.nice() for worker in workers if "--background" in worker.cmdline()) == 19


def test_what_cannot_occur_is_refused_with_its_reason(server):
    who = server.guest()
    for body, reason, text in [
        ({"position": {"hands": ["333", "33"]}}, "too_many", "3"),
        ({"position": {"hands": ["3", ""]}}, "empty_hand", ""),
        ({"position": {"hands": ["3", "4"], "turn": 2}}, "seats", ""),
        ({"position": {"hands": ["3", "4"], "beat": {"seat": 1, "ranks": "56"}}}, "not_a_play", "56"),
        ({"position": EXAMPLE, "moves": ["22"]}, "illegal_move", "22"),
        ({"position": EXAMPLE, "seat": 2}, "seats", None),
    ]:
        assert refusal(server, "positions/reply", who, body) == (400, reason, text)
    assert call(server, "POST", "/cards", body={"text": "１０, k♠ 小王"}) == {"ranks": "TKB"}
    assert refusal(server, "cards", None, {"text": "34x"}) == (400, "unknown", "X")
    assert ask(server, None, "solve") == (401, "unauthorized")


async def test_a_player_in_a_running_hand_gets_no_answer(server, connect):
    player = await connect(server)
    await seat([player], bots=2)
    assert ask(server, player.guest, "solve")["wins"]
    await deal([player])
    for question in ("solve", "reply", "line"):
        assert refusal(server, f"positions/{question}", player.guest, {"position": EXAMPLE})[:2] == (403, "seated")
    await play_out([player])
    assert ask(server, player.guest, "solve")["wins"]


def test_the_ladder_and_the_puzzle_of_the_day(server):
    before = datetime.now(ZoneInfo(ZONE)).date()
    ladder = call(server, "GET", "/puzzles")
    days = {day.isoformat(): puzzles.puzzle_of(day) for day in (before, datetime.now(ZoneInfo(ZONE)).date())}
    assert days[ladder["daily"]["day"]] == ladder["daily"]["id"]
    assert call(server, "GET", "/puzzles/daily")["id"] in days.values()
    first, second, *_, last = ladder["levels"]
    assert call(server, "GET", f"/puzzles/{first[-1]}")["next"] == second[0]
    assert call(server, "GET", f"/puzzles/{last[-1]}")["next"] is None
    assert call(server, "GET", "/puzzles/none") == (404, "not_found")


def test_only_a_win_counts_and_help_is_forgiven_once_solved_alone(server):
    who, id = server.guest(), next(iter(puzzles.ladder()))
    position = call(server, "GET", f"/puzzles/{id}")["position"]
    wrong = next(
        move
        for move in puzzles.ladder()[id].position.moves()
        if move not in ask(server, who, "solve", position)["moves"]
    )
    for moves in [], [wrong, *ask(server, who, "line", position, moves=[wrong])["moves"]]:
        assert refusal(server, f"puzzles/{id}/solutions", who, {"moves": moves})[:2] == (400, "not_won")
    assert call(server, "GET", "/me/puzzles", who) == {"solved": []}
    for helped, stored in (True, True), (True, True), (False, False), (True, False):
        assert solve(server, who, id, helped) == [{"id": id, "helped": stored}]


def test_progress_follows_the_account_and_goes_with_it(server):
    one, two, three, *_ = puzzles.ladder()
    owner, guest, other = register(server), server.guest(), register(server)
    solve(server, owner, one, helped=True)
    for who, id in (guest, one), (guest, two), (other, three):
        solve(server, who, id)
    call(server, "POST", "/sessions", other, owner["login"])  # Another account's puzzles stay its own.
    again = call(server, "POST", "/sessions", guest, owner["login"])
    server.kill()
    server.start()
    expected = [{"id": one, "helped": False}, {"id": two, "helped": False}]
    assert call(server, "GET", "/me/puzzles", again) == {"solved": expected}
    assert [each["id"] for each in call(server, "GET", "/me/export", again)["puzzles"]] == [one, two]
    call(server, "POST", "/me/deletion", again, {"password": PASSWORD})
    assert owner["player"]["id"].encode() not in b"".join(path.read_bytes() for path in server.folder.glob("test.db*"))


def test_a_transfer_brings_progress_and_keeps_what_the_new_device_had_solved(server):
    one, two, *_ = puzzles.ladder()
    old, new = server.guest(), server.guest()
    solve(server, old, one)
    solve(server, new, two, helped=True)
    moved = call(server, "POST", "/transfers", new, {"secret": call(server, "POST", "/me/transfer", old)["secret"]})
    expected = {"solved": [{"id": one, "helped": False}, {"id": two, "helped": True}]}
    assert call(server, "GET", "/me/puzzles", moved) == call(server, "GET", "/me/puzzles", old) == expected


def test_a_hard_position_is_given_up_and_limited_apart_from_easy_ones(tmp_path):
    with Server(tmp_path, [sys.executable, "-c", WITH_SMALL_LIMITS], rate_limits="true") as server:
        who, seen = server.guest(), set()
        while (answer := refusal(server, "positions/solve", who, {"position": {"hands": FULL_DEAL}}))[0] != 429:
            seen.add(answer)
        assert seen == {(400, "too_hard", None)}
        assert ask(server, who, "solve")["wins"]
