"""A clock that runs out on a dead connection."""

import pytest

from tests.support.faulty_proxy import FaultyProxy
from tests.support.players import deal, seat, until
from tests.support.server import Server
from tests.support.silence import CLOCK, expect_a_drop_and_a_fresh_clock, fall_silent_on_turn


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server"), bid_seconds=CLOCK, turn_seconds=CLOCK) as running:
        yield running
    assert "Traceback" not in running.output, running.output


@pytest.mark.parametrize(("friends", "transport"), [(0, "websocket"), (1, "polling")])
async def test_it_is_a_drop_where_no_stranger_waits(server, connect, friends, transport):
    with FaultyProxy(server.url) as proxy:
        player = await connect(proxy, guest=server.guest(), transport=transport)
        people = [player] + [await connect(server) for _ in range(friends)]
        address = await seat(people, bots=2 - friends, private=bool(friends))
        await deal(people)
        await expect_a_drop_and_a_fresh_clock(player, proxy, server, address["desk"])


async def test_it_is_a_move_among_strangers(server, connect):
    with FaultyProxy(server.url) as proxy:
        people = [await connect(proxy, guest=server.guest()), await connect(server)]
        await seat(people, bots=1)
        await deal(people)
        await fall_silent_on_turn(people[0], proxy)
        await people[1].message("desk:event", seat=0, by="stand_in")
        assert not people[1].received("desk:event", type="presence", online=False)


@pytest.mark.parametrize("transport", ["websocket", "polling"])
async def test_it_is_a_move_if_the_connection_answers(server, connect, transport):
    player = await connect(server, transport=transport)
    await seat([player], bots=2)
    await deal([player])
    await player.message("desk:event", seat=0, by="stand_in")
    assert not player.received("desk:event", type="presence", online=False)


async def test_a_player_who_is_back_before_the_dead_connection_is_noticed_gets_a_fresh_clock(server, connect):
    with FaultyProxy(server.url) as proxy:
        player = await connect(proxy, guest=server.guest())
        await seat([player], bots=2)
        await deal([player])
        turn = await fall_silent_on_turn(player, proxy)
        again = await connect(server, guest=player.guest)
        await until(lambda: len(again.received("desk:state")) > 1)
        refilled = again.received("desk:state")[1]["turn"]
        assert (refilled["id"], refilled["ms_left"] > CLOCK * 500) == (turn, True)


async def test_a_ping_tells_what_the_connection_should_have_heard(server, connect):
    player = await connect(server)
    assert await player.ok("ping") == {"ok": True, "desk": None, "seq": 0}
    desk = (await seat([player], bots=1))["desk"]
    assert await player.ok("ping") == {"ok": True, "desk": desk, "seq": player.state["seq"]}
