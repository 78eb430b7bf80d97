"""A real server that is killed, stopped, or cut off from its storage, in the middle of play."""

import asyncio
import resource
import signal
import sqlite3
import time
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from tests.reliability.crowd import Crowd, query
from tests.reliability.raw import Polling, WebSocket
from tests.support.fold import comparable
from tests.support.players import deal, play_out, seat, step, until
from tests.support.server import Server


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path) as running:
        yield running
    assert "Traceback" not in running.output, running.output


@contextmanager
def full_disk(server):
    """The kernel refuses to let any of the server's files grow past where its write-ahead log now ends."""
    size = Path(f"{server.settings['db']}-wal").stat().st_size
    soft, hard = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size, hard))
    yield
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (soft, hard))


@contextmanager
def locked_database(server):
    with closing(sqlite3.connect(server.settings["db"], timeout=30)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


async def in_mid_hand(server, connect, moves=4):
    players = [await connect(server) for _ in range(3)]
    await seat(players)
    await deal(players)
    for _ in range(moves):
        await step(players)
    await until(lambda: len({player.state["seq"] for player in players}) == 1)
    return players


async def test_kills_under_load_lose_no_acknowledged_move_and_score_no_hand_twice(server, http):
    async with Crowd(server).playing(http, desks=4) as crowd:
        for moves in (20, 130, 60):
            await crowd.make_moves(moves)
            server.kill()
            await asyncio.to_thread(server.start)
        assert await crowd.finish_and_audit() >= 4


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT], ids=lambda number: number.name)
async def test_a_signal_ends_it_cleanly_within_5_seconds(number, server, http):
    async with Crowd(server).playing(http, desks=2) as crowd:
        for silent in (WebSocket, Polling):
            await (await silent(http, server).open()).login(server.guest())
        await crowd.make_moves(20)
        began = time.monotonic()
        assert await asyncio.to_thread(server.stop, number) == 0
        assert time.monotonic() - began < 5
        assert query(server, "SELECT count(*), sum(offline) FROM seats") == [(6, 0)]  # nobody counts as having dropped
        await asyncio.to_thread(server.start)
        assert await crowd.finish_and_audit() >= 2


@pytest.mark.parametrize("fault", [full_disk, locked_database])
async def test_while_storage_fails_nothing_moves_and_then_play_resumes(fault, server, connect):
    players = await in_mid_hand(server, connect)
    mover = next(player for player in players if player.has_turn)
    before, (intent, move) = comparable(mover.state), mover.next_move()
    with fault(server):
        assert [await mover.refusal(intent, **move) for _ in range(2)] == ["unavailable"] * 2
        assert [server.request("GET", path)[0] for path in ("/readyz", "/healthz")] == [503, 200]
        assert server.request("POST", "/api/v1/guests", body={"name": "late"})[0] == 503
        assert comparable(await mover.sync()) == before
    await until(lambda: server.request("GET", "/readyz")[0] == 200)
    assert await mover.ask(intent, **move) == {"ok": True}
    assert sum((await play_out(players))["scores"]) == 0


async def test_a_signal_ends_it_in_time_even_while_the_database_is_locked(server, connect):
    players = await in_mid_hand(server, connect)
    mover = next(player for player in players if player.has_turn)
    with locked_database(server):
        await mover.sio.emit(*mover.next_move())
        began = time.monotonic()
        assert await asyncio.to_thread(server.stop) == 0
        assert time.monotonic() - began < 5


async def test_a_desk_whose_commits_fail_holds_up_no_other(server, connect):
    unlucky, others = await in_mid_hand(server, connect), await in_mid_hand(server, connect)
    condition = f"NEW.desk_id = '{unlucky[0].state['desk']}'"
    query(server, f"CREATE TRIGGER jam BEFORE INSERT ON journal WHEN {condition} BEGIN SELECT raise(ABORT, 'no'); END")
    mover = next(player for player in unlucky if player.has_turn)
    intent, move = mover.next_move()
    code, result = await asyncio.gather(mover.refusal(intent, **move), play_out(others))
    assert code == "unavailable" and result
    assert server.request("GET", "/readyz")[0] == 200
    seen = len(mover.received("desk:state"))
    query(server, "DROP TRIGGER jam")
    await until(lambda: len(mover.received("desk:state")) > seen)
    assert await play_out(unlucky)


async def test_a_pause_resumes_like_a_restart(tmp_path, connect):
    with Server(tmp_path, turn_seconds=4, bid_seconds=4) as server:
        players = await in_mid_hand(server, connect, moves=0)
        mover = next(player for player in players if player.has_turn)
        intent, move = mover.next_move()
        server.process.send_signal(signal.SIGSTOP)
        await asyncio.sleep(4.2)
        server.process.send_signal(signal.SIGCONT)

        async def running_turn():
            turn = (await mover.sync())["turn"]
            return turn["ms_left"] and turn["id"]

        assert await until(running_turn) == move["turn"]
        assert await mover.ask(intent, **move) == {"ok": True}


async def test_desks_with_damaged_journals_are_voided_and_the_rest_load(server, connect):
    damages = [
        "UPDATE journal SET body = CAST(replace(CAST(body AS TEXT), 'player', 'stand_in') AS BLOB) WHERE desk_id = ?",
        "UPDATE journal SET body = x'00ff' WHERE desk_id = ? AND version = 1",
        "UPDATE journal SET body = 'text' WHERE desk_id = ? AND version = 3",
        "UPDATE journal SET body = 7 WHERE desk_id = ? AND version = 3",
        "UPDATE journal SET version = 'text' WHERE desk_id = ? AND version = 3",
        "DELETE FROM journal WHERE desk_id = ? AND version = 3",
        "DELETE FROM journal WHERE desk_id = ?",
    ]
    whole, *damaged = [await in_mid_hand(server, connect, moves=1) for _ in range(len(damages) + 1)]
    server.kill()
    ids = [players[0].state["desk"] for players in damaged]
    for damage, desk_id in zip(damages, ids, strict=True):
        query(server, damage, desk_id)
    await asyncio.to_thread(server.start)
    for players, desk_id in zip(damaged, ids, strict=True):
        assert any("damaged journal" in line and desk_id in line for line in server.output.splitlines())
        kept = query(server, "SELECT DISTINCT cause FROM set_aside WHERE desk_id = ?", desk_id)
        assert kept == ([] if desk_id == ids[-1] else [("damaged",)])  # the last has no row left to keep
        assert (await players[0].connect())["desk"] is None
        await players[0].ok("desk:create")
    for player in whole:
        await player.connect()
    assert await play_out(whole)


async def test_a_hand_of_a_later_format_outlives_a_release_that_cannot_read_it(server, connect):
    players = await in_mid_hand(server, connect)
    hand = (await players[0].sync())["hand"]
    server.kill()
    query(server, "UPDATE journal SET body = CAST('9' || CAST(body AS TEXT) AS BLOB)")
    await asyncio.to_thread(server.start)
    assert "this release cannot read" in server.output
    assert (await players[0].connect())["desk"] is None
    server.kill()
    query(server, "UPDATE set_aside SET body = substr(body, 2)")
    await asyncio.to_thread(server.start)
    for player in players:
        await player.connect()
    assert (await players[0].sync())["hand"] == hand
    assert await play_out(players)
