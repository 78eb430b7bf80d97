"""Whole hands, quick match and the lobby, through stock Socket.IO clients."""

import asyncio
from collections import Counter

import pytest

from landlord.rules.cards import DECK
from tests.support.players import Player, Refused, deal, play_out, seat, step, until
from tests.support.server import Server


@pytest.mark.parametrize("transport", ["websocket", "polling"])
async def test_three_people_play_a_hand_and_see_only_their_own_cards(server, connect, transport):
    players = [await connect(server, transport=transport) for _ in range(3)]
    await seat(players)
    await deal(players)
    held = [set(player.state["hand"]["cards"]) for player in players]
    for player, own in zip(players, held, strict=True):
        assert {card for card in DECK if repr(card) in repr(player.messages)} == own
    assert len(set.union(*held)) == 51

    result = await play_out(players)
    assert sum(result["scores"]) == 0
    assert [seat["total"] for seat in (await players[1].sync())["seats"]] == result["scores"]
    status, record = server.request("GET", f"/api/v1/hands/{result['hand']}")
    assert (status, record["result"], [set(cards) for cards in record["hands"]]) == (200, result, held)


async def test_bots_of_each_level_play_a_hand(server, connect):
    player = await connect(server)
    await seat([player])
    await player.ok("desk:add_bot", level="club")
    await player.ok("desk:add_bot")
    assert [seat["player"].get("level") for seat in player.state["seats"]] == [None, "club", "champion"]
    await deal([player])
    await play_out([player])
    assert {event["by"] for event in player.received("desk:event", type="played") if event["seat"]} == {"bot"}


async def test_a_move_sent_again_is_a_duplicate_and_a_late_one_is_stale(server, connect):
    players = [await connect(server) for _ in range(3)]
    await seat(players)
    await deal(players)
    mover = next(player for player in players if player.has_turn)
    intent, payload = mover.next_move()
    acks = await asyncio.gather(mover.ask(intent, **payload), mover.ask(intent, **payload))
    assert acks == [{"ok": True}, {"ok": True, "duplicate": True}]
    await mover.connect()
    assert await mover.ask(intent, **payload) == {"ok": True, "duplicate": True}
    assert await mover.refusal(intent, **{**payload, "value": 1}) == "stale_turn"


async def test_hints_are_playable_and_only_for_the_seat_on_turn(server, connect):
    players = [await connect(server) for _ in range(3)]
    await seat(players)
    await deal(players)
    await step(players)
    leader = await until(
        lambda: next((each for each in players if each.has_turn and each.state["phase"] == "play"), None)
    )
    turn = leader.state["turn"]["id"]
    assert await players[leader.state["you"] - 1].refusal("hand:hint", turn=turn) == "not_your_turn"
    await leader.ok("hand:play", turn=turn, cards=(await leader.ok("hand:hint", turn=turn))["plays"][0])


async def test_connections_are_refused_by_name(server):
    player = Player(server, server.guest())
    for auth, code in [
        ({"token": "x", "protocol": 1}, "unauthorized"),
        ({"token": player.token}, "unsupported_protocol"),
    ]:
        with pytest.raises(Refused, match=code):
            await player.connect(auth)


async def test_thirty_who_arrive_at_once_fill_ten_desks_which_go_when_they_leave(tmp_path, connect):
    with Server(tmp_path) as server:
        players = [await connect(server) for _ in range(30)]
        acks = await asyncio.gather(*(player.ok("desk:quick") for player in players))
        assert list(Counter(ack["desk"] for ack in acks).values()) == [3] * 10

        await players[0].ok("desk:leave")
        await players[0].ok("lobby:watch")
        lobby = await players[0].message("lobby:state")
        assert (lobby["online"], len(lobby["desks"]), lobby["desks"][0]["desk"]) == (30, 10, acks[0]["desk"])
        await players[1].ok("lobby:watch", changes=True)
        whole = await players[1].message("lobby:changes", reset=True, online=30)
        assert [row["desk"] for row in whole["desks"]] == [row["desk"] for row in lobby["desks"]]
        first = server.admin("GET", "/desks?limit=6")
        rest = server.admin("GET", f"/desks?limit=6&cursor={first['next']}")
        assert {desk["desk"] for desk in first["desks"] + rest["desks"]} == {ack["desk"] for ack in acks}
        assert rest["next"] is None

        await asyncio.gather(*(player.ok("desk:leave") for player in players[1:]))
        await players[0].message("lobby:state", desks=[])
        await until(lambda: sum(len(step["gone"]) for step in players[1].received("lobby:changes")) == 10)
        assert not players[0].received("lobby:changes") and not players[1].received("lobby:state")
        assert server.admin("GET", "/desks") == {"desks": [], "next": None}


async def test_start_now_brings_bots_once_everyone_is_ready(server, connect):
    keen, slow = await connect(server), await connect(server)
    for player in (keen, slow):
        await player.ok("desk:quick")
    await keen.ok("desk:ready")
    waits = (await keen.sync())["waits"]
    assert (waits["idle"][0], waits["idle"][1] > 0, waits["bots"] > 0) == (None, True, True)
    assert await keen.refusal("desk:start") == "wrong_phase"
    await slow.ok("desk:ready")
    await keen.ok("desk:start")
    assert len(keen.state["hand"]["cards"]) == 17
    assert await keen.refusal("desk:chat", text="I hold both jokers") == "forbidden"
    await keen.ok("desk:phrase", phrase="good_luck")
    await slow.message("desk:phrase", seat=0, phrase="good_luck")
    await play_out([keen, slow])
    await keen.event("left", seat=2)


async def test_admin_routes_need_the_admin_token(server):
    for token, status in [(None, 401), ("wrong", 401), (server.guest()["token"], 403), (server.admin_token, 200)]:
        assert server.request("GET", "/api/v1/admin/desks", token)[0] == status
