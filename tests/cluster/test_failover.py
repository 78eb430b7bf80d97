"""Nodes, PostgreSQL and NATS go away in mid-hand."""

import asyncio
import signal

import asyncpg
import pytest

from landlord.cluster.nats_bus import NatsBus
from tests.cluster.helpers import back_at_the_desk, moves, owner, port
from tests.support.players import deal, play_out, seat, step, until
from tests.support.server import Server


async def mid_hand(connect, *nodes):
    """The first node owns the desk."""
    players = [await connect(node) for node in nodes]
    desk = (await seat(players))["desk"]
    await deal(players)
    for _ in range(3):
        await step(players)
    for player in players:
        await player.sync()
    return players, desk, moves(players[0].state)


async def test_a_killed_owners_hand_goes_on_with_a_fresh_clock(nodes, connect):
    a, b = nodes(2)
    players, desk, made = await mid_hand(connect, a, b, b)
    earlier = len(players[1].received("desk:state"))
    a.kill()
    assert await players[1].refusal("desk:sync") == "unavailable"
    state = await back_at_the_desk(players[1])
    assert moves(state) == made
    await players[1].event("presence", seat=0, online=False)
    await players[1].sync()
    clocks = [each["turn"]["ms_left"] for each in players[1].received("desk:state")[earlier:]]
    assert state["turn"]["ms_total"] - max(clocks) < 3000  # A sync may be answered just before the clock starts again.
    assert owner(b, desk) == port(b)
    await back_at_the_desk(players[0], b)
    assert sum((await play_out(players))["scores"]) == 0


async def test_a_frozen_owner_wakes_fenced_and_serves_its_players_again(nodes, connect):
    a, b = nodes(2)
    players, desk, made = await mid_hand(connect, a, b, b)
    while not players[0].has_turn:
        await step(players[1:]) if any(player.has_turn for player in players[1:]) else await asyncio.sleep(0.01)
    intent, payload = players[0].next_move()
    made = moves(players[0].state)
    a.process.send_signal(signal.SIGSTOP)
    stale = asyncio.create_task(players[0].ask(intent, **payload))  # it waits in the frozen node's socket
    await players[1].event("presence", seat=0, online=False)
    tab = await connect(b, guest=players[0].guest)
    await tab.move()
    a.process.send_signal(signal.SIGCONT)

    ack = await stale
    assert ack.get("duplicate") or ack["error"]["code"] == "unavailable"
    assert len(moves(await back_at_the_desk(players[0]))) == len(made) + 1
    assert owner(a, desk) == port(b)
    await tab.drop()
    await play_out(players)
    assert "lost its lease" in a.output


async def test_a_write_without_the_lease_is_refused_by_the_database(nodes, connect, postgres_url):
    """The node still believes in its lease here, so only the fence can stop it."""
    (a,) = nodes(1)
    players, _, made = await mid_hand(connect, a, a, a)
    intent, payload = (mover := next(player for player in players if player.has_turn)).next_move()
    database = await asyncpg.connect(postgres_url)
    async with database.transaction():
        await database.execute("DELETE FROM nodes")
        ack = asyncio.create_task(mover.ask(intent, **payload))
        await until(lambda: database.fetchval("SELECT count(*) >= 1 FROM pg_locks WHERE NOT granted"))
    await database.close()
    assert (await ack)["error"]["code"] == "unavailable"
    assert moves(await back_at_the_desk(mover)) == made


@pytest.mark.parametrize("name", ["nats", "postgres"])
async def test_play_pauses_for_a_restart_and_resumes_by_itself(nodes, connect, request, name):
    a, b = nodes(2)
    players, _, made = await mid_hand(connect, a, b, b)
    program = request.getfixturevalue(name)
    await asyncio.to_thread(program.stop)
    await until(lambda: a.request("GET", "/readyz")[0] == b.request("GET", "/readyz")[0] == 503)
    intent, payload = (mover := next(player for player in players if player.has_turn)).next_move()
    assert await mover.refusal(intent, **payload) == "unavailable"
    await asyncio.to_thread(program.start)
    await until(lambda: a.request("GET", "/readyz")[0] == b.request("GET", "/readyz")[0] == 200)
    for player in players:
        assert moves(await back_at_the_desk(player)) == made
    await play_out(players)
    assert [len(player.received("hello")) for player in players] == [1, 1, 1]


async def test_a_rolling_restart_and_a_full_stop_void_no_hand(nodes, connect):
    a, b = nodes(2)
    players, desk, _ = await mid_hand(connect, a, b, b)
    for leaving, staying in ((a, b), (b, a)):
        assert await asyncio.to_thread(leaving.stop) == 0
        for player in players:
            await back_at_the_desk(player, staying)
        assert owner(staying, desk) == port(staying)
        await step(players)
        if leaving is a:
            await asyncio.to_thread(a.start)
    assert "lost their leases" not in a.output + b.output  # handed over, not waited out

    made = moves(await players[0].sync())
    assert a.stop() == 0
    await asyncio.to_thread(b.start)
    for player in players:
        assert moves(await back_at_the_desk(player, b)) == made
    await play_out(players)


async def test_a_drained_node_hands_over_its_desks_and_keeps_its_players(nodes, connect):
    a, b = nodes(2)
    players, desk, made = await mid_hand(connect, a, a, a)
    names = {int(node["node"].split("-")[-2]): node["node"] for node in a.admin("GET", "/nodes")["nodes"]}
    b.admin("POST", f"/nodes/{names[port(a)]}/drain")
    await until(lambda: owner(a, desk) == port(b))
    assert a.request("GET", "/readyz")[0] == 503
    assert moves(await back_at_the_desk(players[0])) == made
    await play_out(players)
    assert not players[0].received("desk:event", type="presence")
    assert owner(a, (await (await connect(a)).ok("desk:create"))["desk"]) == port(b)
    assert b.request("POST", f"/api/v1/admin/nodes/{names[port(b)]}/drain", b.admin_token)[0] == 403


async def test_without_nats_a_server_keeps_the_database_to_itself(tmp_path, postgres_url, connect):
    with Server(tmp_path / "first", db=postgres_url) as first:
        players, _, made = await mid_hand(connect, first, first, first)
        second = Server(tmp_path / "second", db=postgres_url)
        second.launch()
        assert await asyncio.to_thread(second.process.wait) == 1
        assert second.output.splitlines() == [
            "landlord: another server is using this database; to run several, give each the same nats setting"
        ]
        first.kill()
        await asyncio.to_thread(first.start)
        assert moves(await back_at_the_desk(players[0], first)) == made


async def test_a_ban_whose_notice_was_lost_still_takes_hold(nodes, connect, postgres_url):
    player = await connect(*nodes(1))
    database = await asyncpg.connect(postgres_url)
    await database.execute("UPDATE players SET banned = true")
    await database.close()
    await until(lambda: not player.connected)


async def test_the_bus_returns_after_nats_has_closed_it(nats_url):
    heard, bus, other = [], NatsBus(nats_url), NatsBus(nats_url)
    for each in (bus, other):
        await each.start(lambda: None)
    bus.subscribe("greeting", lambda message, _: heard.append(message))
    bus.publish("x" * 10_000, b"")  # a protocol error, after which the library does not reconnect
    await until(lambda: not bus.connected)
    await until(lambda: other.publish("greeting", b"hello") or heard)
    await asyncio.gather(bus.close(), other.close())


def test_a_bad_nats_address_ends_with_one_line(tmp_path, postgres_url):
    server = Server(tmp_path, db=postgres_url, nats="nats://127.0.0.1:port")
    server.launch()
    assert server.process.wait() == 1
    assert [line[:25] for line in server.output.splitlines()] == ["landlord: cannot use nats"]


def test_nats_needs_postgresql(tmp_path):
    server = Server(tmp_path, nats="nats://127.0.0.1:1")
    server.launch()
    assert server.process.wait() == 1
    assert "nats needs db to be a postgresql:// URL" in server.output
